package chart

import (
	"cmp"
	"math"

	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// FitWindow holds a study's points, with room for what its fit is about: the origin, or a curve's course beyond the data.
func FitWindow(s *explain.Study) Window {
	w := DataWindow(s.Set)
	switch {
	case !s.Fit.Exists():
	case !s.Fit.Model.HasIntercept():
		return w.widenedTo(Window{w.X.With(0), w.Y.With(0)})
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
func pivot(s *explain.Study) Mark {
	if !s.Fit.Model.HasIntercept() {
		return Mark{Role: MeanPoint, Label: "origin"}
	}
	return Mark{Role: MeanPoint, XY: XY{s.Fit.MeanX.V, s.Fit.MeanY.V}, Label: "mean"}
}

// addSolutions leads from each y across to the fit and down to its x. A bar at that y spans the interval.
func (c *Chart) addSolutions(x explain.Variable, solutions []stats.Solution) {
	hasInterval := false
	for _, at := range solutions {
		if !at.X.OK() {
			c.Curves = append(c.Curves, Level(Guide, at.Y))
			continue
		}
		c.Paths = append(c.Paths, Path{Guide, []XY{{c.X.Range.Min, at.Y}, {at.X.V, at.Y}, {at.X.V, math.Inf(-1)}}})
		if i := at.Interval; i.OK() {
			ends := []XY{{i.Low, math.Inf(-1)}, {i.Low, at.Y}, {i.High, at.Y}, {i.High, math.Inf(-1)}}
			c.Paths, hasInterval = append(c.Paths, Path{Emphasis, ends}), true
		}
		c.Marks = append(c.Marks, Mark{Target, XY{at.X.V, at.Y}, x.Resolving(at.Interval).EstimateWithUnit(at.X.V)})
	}
	if hasInterval {
		c.Legend = append(c.Legend, Key{Emphasis, "interval for x"})
	}
}

// WithSolutions widens the window, if it must, to show solutions. An interval far wider than the window is left to run off it.
func (w Window) WithSolutions(solutions []stats.Solution) Window {
	wider := w
	for _, at := range solutions {
		wider = Window{wider.X.With(at.X.V), wider.Y.With(at.Y)}
		if at.Interval.High-at.Interval.Low < 3*w.X.Length() {
			wider.X = wider.X.With(at.Interval.Low, at.Interval.High)
		}
	}
	return w.widenedTo(wider)
}

// widenedTo pads a wider window, and leaves the same one as it is.
func (w Window) widenedTo(wider Window) Window {
	if wider == w {
		return w
	}
	return wider.Padded(Padding)
}
