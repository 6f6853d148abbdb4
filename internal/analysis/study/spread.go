package study

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

const (
	minForSpread = 15
	maxForSpread = 5000 // more are sampled
)

// fitSpread models the spread of points about their line; nil if they have no scatter.
func fitSpread(x, y []float64) *stats.Spread {
	fit := stats.FitPoints(x, y)
	if !(fit.ResidualSE.V > 0) {
		return nil
	}
	return stats.FitSpread(&fit, x, y)
}

// fanDistance is how far a row lies from the fit of the others, in the spread
// that they have at its x. ok is false unless they clearly spread wider there.
// The rows in apart, itself among them, have no say. It takes a bounded time.
func (s *Study) fanDistance(row int, apart points.Rows) (distance float64, ok bool) {
	if s.Fit.N < minForSpread || s.Fit.Model.HasCounts() {
		return 0, false
	}
	others := s.Dropping(apart)
	fit := &others.Fit
	if !fit.Exists() {
		return 0, false
	}
	// Whatever the fit, its weighted residuals lie about a line.
	residual := func(p points.Point) float64 { return fit.Line.Residual(p.X, p.Y) * math.Sqrt(s.Set.Weight(p.Row)) }
	var x, y []float64
	for p := range others.Set.Sampled(maxForSpread) {
		x, y = append(x, p.X), append(y, residual(p))
	}
	spread, p := fitSpread(x, y), s.Set.At(row)
	if spread == nil || fit.Exact || spread.Unequal.P.V >= alarm {
		return 0, false
	}
	return spread.Distance(p.X, residual(p))
}

// usualInFan is the Bonferroni test of a fanDistance. The spread at the wide end
// rests on few points, so the test has few degrees of freedom.
func (s *Study) usualInFan(distance float64) bool {
	return float64(s.Fit.N)*stats.TwoSidedP(distance, max(8, s.Fit.N/25)) >= alarm
}

// withinFan reports whether the other points fan out towards a row so widely that it is no outlier there.
func (s *Study) withinFan(row int) bool {
	distance, ok := s.fanDistance(row, points.Rows{row})
	return ok && s.usualInFan(distance)
}

// groupWithinFan is withinFan for a hidden group, by its nearest row. A fan
// scatters to both sides of the line, so it does not explain three or more rows
// that lie together well off it, beyond every other x.
func (s *Study) groupWithinFan(g *Contrast, nearest int) bool {
	distance, ok := s.fanDistance(nearest, g.Rows)
	amongOthers := slices.ContainsFunc(g.Rows, func(row int) bool {
		x := s.Set.At(row).X
		return g.Fit.X.Min <= x && x <= g.Fit.X.Max
	})
	apart := len(g.Rows) >= 3 && !amongOthers && distance >= 2
	return ok && !apart && s.usualInFan(distance)
}

// isUnequal reports whether the spread is so, in any pattern.
func (r *remainder) isUnequal() bool {
	return fires(r.shape.Fan(), shapeAlarm) || hc3Disagrees(r.shape, r.Fit.N)
}

func (r *remainder) checkVariance(d *Diagnosis, c *Check) {
	switch {
	case !r.canJudge(c):
	case d.Has(Curve) && !d.Checks[Linearity].Findings[0].IsSlight():
		c.cannotTell(ShapedByBend)
	case !r.fan.P.OK():
		c.nothingToSay(Untestable, r.fan.P.Why)
	case fires(r.fan, shapeAlarm):
		d.found(c, Finding{Kind: Fan, Size: r.fan.Size})
	case d.Unequal && r.isUnequal() && !d.Has(Clustered):
		c.cannotTell(SpreadWithoutFan)
	}
}

// spreadIsUnequal decides for HC3: when the residuals fan out, or HC3 disagrees
// widely, since the test for a fan is weak in small samples and blind to a bow
// tie. A bend leaves large residuals at the ends too, so then HC3 must double the error.
func (s *Study) spreadIsUnequal(d *Diagnosis, rest *remainder) bool {
	ratio := d.shape.HC3Ratio()
	switch {
	case s.IsHeld():
		return s.partial.Allowance().Method == stats.HC3
	case !ratio.OK() || d.Memory != nil:
		return false
	case fires(d.shape.Fan(), shapeAlarm) || fires(rest.fan, shapeAlarm):
		return true
	}
	return hc3Disagrees(d.shape, s.Fit.N) && (ratio.V >= 2 || !d.Has(Curve))
}
