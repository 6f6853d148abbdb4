package chart

import (
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Padding is the share of an axis left free at each end of the data.
const Padding = 0.03

// axisOf is the axis for a plotted column.
func axisOf(v explain.Variable, r Range) Axis {
	return Axis{Name: v.AxisName(), Caption: v.Caption(), Range: r, Padded: true, Date: v.Date, Clock: v.Clock, Log: v.Log}
}

// against is an empty chart of y against x. The titles end in the suffix.
func against(s *explain.Study, w Window, suffix string) Chart {
	return Chart{
		Title: s.Y.AxisName() + " against " + s.X.AxisName() + suffix, Caption: s.Title() + suffix,
		X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y),
	}
}

// DataWindow holds a set's visible points, with padding. It walks the dropped ones.
func DataWindow(set *points.Set) Window {
	w, m := noWindow(), set.Moments()
	if set.DroppedCount() > 0 {
		w = Extent(DroppedOf(set, nil))
	}
	if m.N > 0 {
		w = Window{w.X.With(m.X.Min, m.X.Max), w.Y.With(m.Y.Min, m.Y.Max)}
	}
	return w.Padded(Padding)
}

// Scatter is the points of a study in a window, without a line.
func Scatter(s *explain.Study, w Window) Chart {
	c := against(s, w, "")
	c.Clouds = []Cloud{DroppedOf(s.Set, nil), InFit(Point, s.Set, nil)}
	c.sizeMarks(s)
	return c
}

// AddLine draws a fit's line across the chart, if it has one.
func (c *Chart) AddLine(role Role, fit *stats.Fit, name string) {
	if fit.Exists() {
		c.AddCurve(Curve{role, fit.Line.At, Everywhere()}, name)
	}
}

// AddFit draws a fit's line, solid over its data and broken beyond them.
func (c *Chart) AddFit(fit *stats.Fit, name string) {
	if !fit.Exists() {
		return
	}
	c.AddCurve(Curve{Extrapolated, fit.Line.At, Range{math.Inf(-1), fit.X.Min}}, "")
	c.AddCurve(Curve{Extrapolated, fit.Line.At, Range{fit.X.Max, math.Inf(1)}}, "")
	c.AddCurve(Curve{Fit, fit.Line.At, Range{fit.X.Min, fit.X.Max}}, name)
}

// addBands draws the confidence and prediction bands, if there are any.
func (c *Chart) addBands(in *explain.Inference) {
	if !in.HasBands() {
		return
	}
	span := func(i stats.Interval) Range { return Range{i.Low, i.High} }
	level := format.Percent(in.Level)
	forMean, forOne := level+" for the mean", level+" for one y"
	if in.Adjusted() {
		forMean = level + " mean (" + explain.MethodName(in.Method) + ")"
	}
	if in.PredictionCaution() != "" {
		forOne = level + " one y (unreliable)"
	}
	c.Legend = append(c.Legend, Key{ConfidenceBand, forMean})
	if in.HasPredictionInterval() {
		c.Bands = append(c.Bands, Band{PredictionBand, func(x float64) Range { return span(in.Predict(x).Prediction) }})
		c.Legend = append(c.Legend, Key{PredictionBand, forOne})
	}
	c.Bands = append(c.Bands, Band{ConfidenceBand, func(x float64) Range { return span(in.Predict(x).Confidence) }})
}

// AddPrediction marks a fit's prediction of y, and the zones that lie outside the data.
func (c *Chart) AddPrediction(y explain.Variable, fit *stats.Fit, p stats.Prediction) {
	if !p.Y.OK() {
		return
	}
	c.Zones = []Range{{math.Inf(-1), fit.X.Min}, {fit.X.Max, math.Inf(1)}}
	c.Paths = append(c.Paths, Path{Guide, []XY{{p.X, math.Inf(-1)}, {p.X, p.Y.V}}})
	c.Marks = append(c.Marks, Mark{Target, XY{p.X, p.Y.V}, y.Resolving(p.Confidence).EstimateWithUnit(p.Y.V)})
}

// WithPrediction widens the window, if it must, to show a prediction and its interval.
func (w Window) WithPrediction(p stats.Prediction) Window {
	return w.widenedTo(Window{w.X.With(p.X), w.Y.With(p.Y.V, p.Prediction.Low, p.Prediction.High)})
}

// addRobust draws the Theil–Sen line, if there is one.
func (c *Chart) addRobust(line stats.Resistant) {
	if line.Slope.OK() && line.Intercept.OK() {
		at := stats.Line{Y0: line.Intercept.V, Slope: line.Slope.V}.At
		c.AddCurve(Curve{Resistant, at, Everywhere()}, "Theil–Sen"+estimate(line.Estimated))
	}
}

// AddSmooth draws a LOWESS curve.
func (c *Chart) AddSmooth(smooth *study.Smooth) {
	path, name := Path{Role: Smooth}, "LOWESS"
	if smooth.Unweighted {
		name = "unweighted LOWESS"
	}
	for i, x := range smooth.X {
		path.Points = append(path.Points, XY{x, smooth.Y[i]})
	}
	c.Paths, c.Legend = append(c.Paths, path), append(c.Legend, Key{Smooth, name + estimate(smooth.Estimated)})
}

func estimate(estimated bool) string {
	if estimated {
		return " (estimate)"
	}
	return ""
}

// where keeps the points that pass a test in their own places.
func where(test func(points.Point) bool) Placement {
	return func(p points.Point) XY {
		if test(p) {
			return XY{p.X, p.Y}
		}
		return nowhere()
	}
}

// markBySign redraws the points by the sign of their product of z-scores, with
// lines at both means.
func (c *Chart) markBySign(s *explain.Study) {
	if s.Fit.N == 0 {
		return
	}
	meanX, meanY := s.Fit.MeanX.V, s.Fit.MeanY.V
	withSign := func(sign float64) Placement {
		return where(func(p points.Point) bool {
			if p.X == meanX || p.Y == meanY {
				return sign == 0
			}
			return sign != 0 && (p.X > meanX == (p.Y > meanY)) == (sign > 0)
		})
	}
	c.Clouds, c.Legend = []Cloud{DroppedOf(s.Set, nil), InFit(Point, s.Set, withSign(0))}, nil
	c.AddCloud(InFit(Positive, s.Set, withSign(1)), "pulls r up")
	c.AddCloud(InFit(Negative, s.Set, withSign(-1)), "pulls r down")
	c.Curves, c.Paths = append(c.Curves, Level(Guide, meanY)), append(c.Paths, Upright(Guide, meanX))
}
