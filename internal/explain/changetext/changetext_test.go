package changetext

import (
	"strings"
	"testing"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/explain"
)

func TestUnlikeColumnsAreNamed(t *testing.T) {
	x := []float64{1, 2, 3, 4, 5, 6, 7, 8}
	for want, y := range map[string][]float64{
		"go with lower":       {8, 7, 6, 5, 5, 3, 2, 1},
		"move away":           {10, 21, 29, 40, 52, 60, 69, 80},
		"standard deviations": {4.1, 4.3, 4.2, 4.4, 4.6, 4.5, 4.8, 4.7},
		"far apart":           {101, 103, 102, 104, 106, 105, 108, 107},
	} {
		s := explain.OfPoints(x, y)
		r, err := Answer(s, nil, beforeafter.Question{Side: beforeafter.Above, CutOff: 6}, 0.95)
		if err != nil || !strings.Contains(r.Caution(), want) || !strings.HasPrefix(r.VerdictText().Long, "No verdict") {
			t.Errorf("%s: %v, %q, %q", want, err, r.Caution(), r.VerdictText().Long)
		}
	}
}
