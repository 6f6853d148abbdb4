// Package charts turns a study into charts and sheets of them.
package charts

import (
	"cmp"
	"fmt"
	"math"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// axisOf is the axis for a plotted column.
func axisOf(v explain.Variable, r chart.Range) chart.Axis {
	return chart.Axis{Name: v.AxisName(), Caption: v.Caption(), Range: r, Padded: true, Date: v.Date,
		Clock: v.Clock, Log: v.Log}
}

// against is an empty chart of y against x. The titles end in the suffix.
func against(s *explain.Study, w chart.Window, suffix string) chart.Chart {
	return chart.Chart{
		Title: s.AxesTitle() + suffix, Caption: s.Title() + suffix,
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

// addBands draws the confidence and prediction bands, if there are any; or only the one for a new row.
func addBands(c *chart.Chart, in *explain.Inference, both bool) {
	if !in.HasBands() {
		return
	}
	add := func(role chart.Role, name string, at func(stats.Prediction) stats.Interval) {
		c.Bands = append(c.Bands, chart.Band{Role: role, At: func(x float64) chart.Range {
			i := at(in.Predict(x))
			return chart.Range{Min: i.Low, Max: i.High}
		}})
		c.AddKey(role, fmt.Sprintf(name, format.Percent(in.Level)))
	}
	if name := "%s for one y"; in.HasPredictionInterval() {
		if !both {
			name = "where %s of rows lie"
		}
		if in.BandDoubt().Fault != study.NoFault {
			name = "about " + name
		}
		add(chart.PredictionBand, name, func(p stats.Prediction) stats.Interval { return p.Prediction })
	}
	if both || !in.HasPredictionInterval() {
		add(chart.ConfidenceBand, "%s for the mean", func(p stats.Prediction) stats.Interval { return p.Confidence })
	}
}

// AddPrediction marks a fit's prediction of y, and the zones that lie outside the data.
func AddPrediction(c *chart.Chart, y explain.Variable, fit *stats.Fit, p stats.Prediction) {
	if !p.Y.OK() {
		return
	}
	c.Zones = []chart.Range{{Min: math.Inf(-1), Max: fit.X.Min}, {Min: fit.X.Max, Max: math.Inf(1)}}
	c.AddPath(chart.Guide, chart.XY{p.X, math.Inf(-1)}, chart.XY{p.X, p.Y.V})
	c.AddMark(chart.Target, chart.XY{p.X, p.Y.V}, y.Resolving(p.Confidence).EstimateWithUnit(p.Y.V))
}

// addRobust draws the Theil–Sen line, if there is one.
func addRobust(c *chart.Chart, line stats.Resistant) {
	if line.Slope.OK() && line.Intercept.OK() {
		at := stats.Line{Y0: line.Intercept.V, Slope: line.Slope.V}.At
		c.AddFunction(chart.Resistant, at, "Theil–Sen"+estimate(line.Estimated))
	}
}

// addSmooth draws a LOWESS curve.
func addSmooth(c *chart.Chart, smooth *resistant.Smooth) {
	name := "LOWESS"
	if smooth.Unweighted {
		name = "unweighted LOWESS"
	}
	var places []chart.XY
	for i, x := range smooth.X {
		places = append(places, chart.XY{x, smooth.Y[i]})
	}
	c.AddPath(chart.Smooth, places...)
	c.AddKey(chart.Smooth, name+estimate(smooth.Estimated))
}

func estimate(estimated bool) string {
	if estimated {
		return " (estimate)"
	}
	return ""
}

// markBySign redraws the points by the sign of their product of z-scores, with
// lines at both means.
func markBySign(c *chart.Chart, s *explain.Study) {
	if s.Fit.N == 0 {
		return
	}
	meanX, meanY := s.Fit.MeanX.V, s.Fit.MeanY.V
	withSign := func(sign int) chart.Placement {
		return func(p points.Point) chart.XY {
			if cmp.Compare(p.X, meanX)*cmp.Compare(p.Y, meanY) != sign {
				return chart.Nowhere()
			}
			return chart.XY{p.X, p.Y}
		}
	}
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Point, s.Set, withSign(0))}
	c.AddCloud(chart.InFit(chart.Positive, s.Set, withSign(1)), "pulls r up")
	c.AddCloud(chart.InFit(chart.Negative, s.Set, withSign(-1)), "pulls r down")
	c.AddCurve(chart.Level(chart.Guide, meanY), "")
	c.AddUpright(chart.Guide, meanX)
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
