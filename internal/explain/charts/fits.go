package charts

import (
	"cmp"
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// FitWindow holds a study's points, with room for what its fit is about: the origin, or a curve's course beyond the data.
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

// pivot marks the point that the line turns about: the mean point, or the origin if it is held there.
func pivot(s *explain.Study) chart.Mark {
	if !s.Fit.Model.HasIntercept() {
		return chart.Mark{Role: chart.MeanPoint, Label: "origin"}
	}
	return chart.Mark{Role: chart.MeanPoint, XY: chart.XY{s.Fit.MeanX.V, s.Fit.MeanY.V}, Label: "mean"}
}

// addSolutions leads from each y across to the fit and down to its x. A bar at that y spans the interval.
func addSolutions(c *chart.Chart, x explain.Variable, solutions []stats.Solution) {
	hasInterval := false
	for _, at := range solutions {
		if !at.X.OK() {
			c.Curves = append(c.Curves, chart.Level(chart.Guide, at.Y))
			continue
		}
		c.Paths = append(c.Paths, chart.Path{Role: chart.Guide, Points: []chart.XY{{c.X.Range.Min, at.Y}, {at.X.V, at.Y}, {at.X.V, math.Inf(-1)}}})
		if i := at.Interval; i.OK() {
			ends := []chart.XY{{i.Low, math.Inf(-1)}, {i.Low, at.Y}, {i.High, at.Y}, {i.High, math.Inf(-1)}}
			c.Paths, hasInterval = append(c.Paths, chart.Path{Role: chart.Emphasis, Points: ends}), true
		}
		c.Marks = append(c.Marks, chart.Mark{Role: chart.Target, XY: chart.XY{at.X.V, at.Y}, Label: x.Resolving(at.Interval).EstimateWithUnit(at.X.V)})
	}
	if hasInterval {
		c.Legend = append(c.Legend, chart.Key{Role: chart.Emphasis, Text: "interval for x"})
	}
}
