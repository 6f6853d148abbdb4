package views

import (
	"slices"
	"testing"

	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
)

func TestAMessageIsShortenedOnlyByItsOwnShortForm(t *testing.T) {
	theme := NewTheme(display.Look{})
	shift := doc.Message{Text: "r falls from 0.93 to 0.65.", Short: "r falls 0.93 → 0.65."}
	for _, c := range []struct {
		message doc.Message
		width   int
		want    string
	}{
		{shift, 26, shift.Text},
		{shift, 25, shift.Short},
		{doc.Message{Text: "Ages run from 18 to 65; none is missing."}, 36, "Ages run from 18 to 65 …"},
	} {
		if got := theme.fitMessage(c.message, c.width, 1); !slices.Equal(got, []string{c.want}) {
			t.Errorf("in %d columns: got %q, want %q", c.width, got, c.want)
		}
	}
}
