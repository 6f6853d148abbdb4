package explain

import (
	"os"
	"regexp"
	"testing"

	"fulcrum/stats"
)

func TestEveryReasonHasWords(t *testing.T) {
	source, err := os.ReadFile("../../stats/value.go")
	codes := regexp.MustCompile(`Reason = "(\w+)"`).FindAllSubmatch(source, -1)
	if err != nil || len(codes) != len(reasons) {
		t.Errorf("%d codes and %d phrases: %v", len(codes), len(reasons), err)
	}
	for _, code := range codes {
		if Reason(stats.Reason(code[1])) == "" {
			t.Errorf("%s has no words", code[1])
		}
	}
}
