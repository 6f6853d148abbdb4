package report

import (
	"fmt"
	"regexp"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
)

func TestNumericGroupsRiseInTheReportAndKeepTheirOrderInJSON(t *testing.T) {
	data := dataset.FromColumns("test", table.Numbers("x", []float64{1, 2, 3, 4, 5, 6}),
		table.Numbers("y", []float64{1, 2, 3, 5, 9, 15}),
		table.Numbers("cyl", []float64{6, 4, 12, 6, 4, 12}))
	data.SetAnalysis(data.Analysis().With(dataset.RoleGroup, 2))
	s := explain.New(data.Now())
	if text := prose(t, s, Options{}); !regexp.MustCompile(` 4 2 2.333 .* 6 2 1.333 .* 12 2 4[. ]`).MatchString(text) {
		t.Errorf("the groups 4, 6 and 12 do not follow one another with the slopes 7/3, 4/3 and 4:\n%s", text)
	}
	got := decoded[struct{ Groups []struct{ Name string } }](t, s, Options{})
	if fmt.Sprint(got.Groups) != "[{6} {4} {12}]" {
		t.Errorf("the JSON has the groups %v", got.Groups)
	}
}
