package study

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Partial is what is left of x and y once a line in the control column is taken
// out of each.
type Partial struct {
	Control string      // safe to show
	Left    *points.Set // the two residuals, by row
	Fit     stats.Fit   // of Left; its R is the partial correlation
	// Same is x and y in the rows that have a value of the control, and Plain their
	// fit: what the partial r is compared with. Lacking counts the other rows.
	Same    *points.Set
	Plain   stats.Fit
	Lacking int
	Why     string // why there is no partial r; "" if there is one
}

// Partial holds the control column, which must be chosen, fixed. It walks the data.
func (s *Study) Partial() *Partial {
	control := s.Values(s.Analysis.Control)
	p := &Partial{Control: NewVariable(s.Snapshot, s.Analysis.Control).Noun, Same: s.Set}
	x, y := make([]float64, len(control)), make([]float64, len(control))
	for point := range s.Set.All() {
		if !point.InFit() || math.IsNaN(control[point.Row]) {
			point.X, point.Y = math.NaN(), math.NaN()
		}
		x[point.Row], y[point.Row] = point.X, point.Y
	}
	p.Plain = stats.FitPoints(x, y)
	p.Lacking = s.Fit.N - p.Plain.N
	if p.Lacking > 0 {
		p.Same = points.NewSet(slices.Clone(x), slices.Clone(y))
	}
	for i, values := range [][]float64{x, y} {
		fit := stats.FitPoints(control, values)
		switch {
		case fit.Slope.Why == stats.ConstantX:
			p.Why = fmt.Sprintf("every %s is the same", p.Control)
		case fit.N < 4:
			p.Why = string(stats.TooFewPoints)
		case fit.Exact:
			p.Why = fmt.Sprintf("nothing is left of %s once %s is held fixed", []Variable{s.X, s.Y}[i].Noun, p.Control)
		}
		fit.Line.Residuals(values, control, values)
	}
	if p.Why != "" {
		x, y = nil, nil
	}
	p.Left = points.NewSet(x, y)
	p.Fit = stats.NewFit(p.Left.Moments())
	return p
}

// Text compares the partial r with the plain one.
func (p *Partial) Text() string {
	if p.Why != "" {
		return format.Sentence("no partial r: " + p.Why)
	}
	text := fmt.Sprintf("With %s held fixed, %s (the partial r).", p.Control, rShift(p.Plain.R, p.Fit.R))
	if p.Lacking > 0 {
		text += fmt.Sprintf(" Both are for the same %s, leaving out %s with no %s.",
			format.Plural(p.Plain.N, "row"), format.Count(p.Lacking), p.Control)
	}
	switch plain, partial := p.Plain.R.V, p.Fit.R.V; {
	case math.Abs(plain) < 0.1: // there is little to share
	case math.Abs(plain-partial) < 0.05:
		return text + fmt.Sprintf(" Little of the association is shared with %s.", p.Control)
	case math.Abs(partial) < math.Abs(plain)/3:
		return text + fmt.Sprintf(" Most of the association is shared with %s.", p.Control)
	case plain*partial > 0 && math.Abs(partial) < math.Abs(plain):
		return text + fmt.Sprintf(" Part of the association is shared with %s.", p.Control)
	}
	return text
}
