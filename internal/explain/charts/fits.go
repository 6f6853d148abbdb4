package charts

import (
	"cmp"
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// FitWindow holds a study's points, with room for what its fit is about: the origin, or a curve's course beyond the
// data.
func FitWindow(s *explain.Study) chart.Window {
	w := chart.DataWindow(s.Set)
	switch {
	case !s.Fit.Exists():
	case !s.Fit.Model.HasIntercept():
		return w.WidenedTo(chart.Window{X: w.X.With(0), Y: w.Y.With(0)})
	case !s.Fit.Model.HasSlope():
		w.X = w.X.With(s.Beyond(s.Fit.X.Min), s.Beyond(s.Fit.X.Max))
	}
	return w
}

// fitName is FitLabel, but names the plain line too where there are others.
func fitName(s *explain.Study, amongOthers bool) string {
	if amongOthers {
		return cmp.Or(s.FitLabel(), "least squares")
	}
	return s.FitLabel()
}

// addPivot marks the point that the line turns about: the mean point, or the origin if it is held there.
func addPivot(c *chart.Chart, fit *stats.Fit) {
	if fit.Model.HasIntercept() {
		c.AddMark(chart.MeanPoint, chart.XY{fit.MeanX.V, fit.MeanY.V}, "mean")
	} else {
		c.AddMark(chart.MeanPoint, chart.XY{}, "origin")
	}
}

// addSolutions leads from each y across to the fit and down to its x. A bar at that y spans the interval.
func addSolutions(c *chart.Chart, x explain.Variable, solutions []stats.Solution) {
	floor, key := math.Inf(-1), ""
	for _, at := range solutions {
		if !at.X.OK() {
			c.Curves = append(c.Curves, chart.Level(chart.Guide, at.Y))
			continue
		}
		c.AddPath(chart.Guide, chart.XY{c.X.Range.Min, at.Y}, chart.XY{at.X.V, at.Y}, chart.XY{at.X.V, floor})
		if i := at.Interval; i.OK() {
			c.AddPath(chart.Emphasis, []chart.XY{{i.Low, floor}, {i.Low, at.Y}, {i.High, at.Y}, {i.High, floor}}...)
			key = "interval for x"
		}
		c.AddMark(chart.Target, chart.XY{at.X.V, at.Y}, x.Resolving(at.Interval).EstimateWithUnit(at.X.V))
	}
	c.AddKey(chart.Emphasis, key)
}
