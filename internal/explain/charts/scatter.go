// Package charts turns a study into charts and sheets of them.
package charts

import (
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// axisOf is the axis for a plotted column.
func axisOf(v explain.Variable, r chart.Range) chart.Axis {
	return chart.Axis{Name: v.AxisName(), Caption: v.Caption(), Range: r, Padded: true, Date: v.Date, Clock: v.Clock, Log: v.Log}
}

// against is an empty chart of y against x. The titles end in the suffix.
func against(s *explain.Study, w chart.Window, suffix string) chart.Chart {
	return chart.Chart{
		Title: s.Y.AxisName() + " against " + s.X.AxisName() + suffix, Caption: s.Title() + suffix,
		X: axisOf(s.X, w.X), Y: axisOf(s.Y, w.Y),
	}
}

// Scatter is the points of a study in a window, without a line.
func Scatter(s *explain.Study, w chart.Window) chart.Chart {
	c := against(s, w, "")
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Point, s.Set, nil)}
	sizeMarks(&c, s)
	return c
}

// addBands draws the confidence and prediction bands, if there are any.
func addBands(c *chart.Chart, in *explain.Inference) {
	if !in.HasBands() {
		return
	}
	span := func(i stats.Interval) chart.Range { return chart.Range{Min: i.Low, Max: i.High} }
	level := format.Percent(in.Level)
	forMean, forOne := level+" for the mean", level+" for one y"
	if in.Adjusted() {
		forMean = level + " mean (" + explain.MethodName(in.Method) + ")"
	}
	if in.PredictionCaution() != "" {
		forOne = level + " one y (unreliable)"
	}
	c.Legend = append(c.Legend, chart.Key{Role: chart.ConfidenceBand, Text: forMean})
	if in.HasPredictionInterval() {
		c.Bands = append(c.Bands, chart.Band{Role: chart.PredictionBand, At: func(x float64) chart.Range { return span(in.Predict(x).Prediction) }})
		c.Legend = append(c.Legend, chart.Key{Role: chart.PredictionBand, Text: forOne})
	}
	c.Bands = append(c.Bands, chart.Band{Role: chart.ConfidenceBand, At: func(x float64) chart.Range { return span(in.Predict(x).Confidence) }})
}

// AddPrediction marks a fit's prediction of y, and the zones that lie outside the data.
func AddPrediction(c *chart.Chart, y explain.Variable, fit *stats.Fit, p stats.Prediction) {
	if !p.Y.OK() {
		return
	}
	c.Zones = []chart.Range{{Min: math.Inf(-1), Max: fit.X.Min}, {Min: fit.X.Max, Max: math.Inf(1)}}
	c.Paths = append(c.Paths, chart.Path{Role: chart.Guide, Points: []chart.XY{{p.X, math.Inf(-1)}, {p.X, p.Y.V}}})
	c.Marks = append(c.Marks, chart.Mark{Role: chart.Target, XY: chart.XY{p.X, p.Y.V}, Label: y.Resolving(p.Confidence).EstimateWithUnit(p.Y.V)})
}

// addRobust draws the Theil–Sen line, if there is one.
func addRobust(c *chart.Chart, line stats.Resistant) {
	if line.Slope.OK() && line.Intercept.OK() {
		at := stats.Line{Y0: line.Intercept.V, Slope: line.Slope.V}.At
		c.AddCurve(chart.Curve{Role: chart.Resistant, At: at, Span: chart.Everywhere()}, "Theil–Sen"+estimate(line.Estimated))
	}
}

// AddSmooth draws a LOWESS curve.
func AddSmooth(c *chart.Chart, smooth *study.Smooth) {
	path, name := chart.Path{Role: chart.Smooth}, "LOWESS"
	if smooth.Unweighted {
		name = "unweighted LOWESS"
	}
	for i, x := range smooth.X {
		path.Points = append(path.Points, chart.XY{x, smooth.Y[i]})
	}
	c.Paths, c.Legend = append(c.Paths, path), append(c.Legend, chart.Key{Role: chart.Smooth, Text: name + estimate(smooth.Estimated)})
}

func estimate(estimated bool) string {
	if estimated {
		return " (estimate)"
	}
	return ""
}

// where keeps the points that pass a test in their own places.
func where(test func(points.Point) bool) chart.Placement {
	return func(p points.Point) chart.XY {
		if test(p) {
			return chart.XY{p.X, p.Y}
		}
		return chart.Nowhere()
	}
}

// markBySign redraws the points by the sign of their product of z-scores, with
// lines at both means.
func markBySign(c *chart.Chart, s *explain.Study) {
	if s.Fit.N == 0 {
		return
	}
	meanX, meanY := s.Fit.MeanX.V, s.Fit.MeanY.V
	withSign := func(sign float64) chart.Placement {
		return where(func(p points.Point) bool {
			if p.X == meanX || p.Y == meanY {
				return sign == 0
			}
			return sign != 0 && (p.X > meanX == (p.Y > meanY)) == (sign > 0)
		})
	}
	c.Clouds, c.Legend = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Point, s.Set, withSign(0))}, nil
	c.AddCloud(chart.InFit(chart.Positive, s.Set, withSign(1)), "pulls r up")
	c.AddCloud(chart.InFit(chart.Negative, s.Set, withSign(-1)), "pulls r down")
	c.Curves, c.Paths = append(c.Curves, chart.Level(chart.Guide, meanY)), append(c.Paths, chart.Upright(chart.Guide, meanX))
}

// Preview is a scatter plot that is quick to draw.
func Preview(s *explain.Study) chart.Chart {
	c := Scatter(s, chart.DataWindow(s.Set))
	if s.Set.Len() > previewLimit {
		x, y := s.Set.Sample(previewLimit)
		c.Title, c.Clouds = "a sample of "+c.Title, []chart.Cloud{chart.Dots(chart.Point, x, y, nil)}
	}
	c.AddFit(&s.Fit, "")
	return c
}

// previewLimit is about the most points that a preview draws.
const previewLimit = 20_000
