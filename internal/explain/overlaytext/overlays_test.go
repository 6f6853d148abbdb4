package overlaytext

import (
	"strings"
	"testing"

	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// Both slopes are 1/2. The least sum of squares is 3/2, and that about the line y = 2 is 2.
func TestOtherLinesAreComparedWithTheFit(t *testing.T) {
	x, y := []float64{1, 2, 3}, []float64{1, 3, 2}
	s := explain.OfPoints(x, y)
	for got, want := range map[string]string{
		SwapText(explain.OfPoints(y, x), &s.Fit): "its slope is 0.5, where the old line turned on its side would have 2.",
		ManualFitText(s, stats.Line{Y0: 2}):      "33.3% above the least possible",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}
