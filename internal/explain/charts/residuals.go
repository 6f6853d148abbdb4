package charts

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// aboutLine places a point at its x and its distance above a line.
func aboutLine(line stats.Line) chart.Placement {
	return func(p points.Point) chart.XY { return chart.XY{p.X, line.Residual(p.X, p.Y)} }
}

// AboutFit places a point at its x and its residual.
func AboutFit(fit *stats.Fit) chart.Placement {
	return func(p points.Point) chart.XY { return chart.XY{p.X, fit.Residual(p.X, p.Y).V} }
}

// ResidualsAbout is the distances from any line, against x.
func ResidualsAbout(s *explain.Study, line stats.Line, w chart.Window) chart.Chart {
	c := chart.Chart{
		Title: "residual against " + s.X.AxisName(), Caption: "residual against " + s.X.Noun,
		X: axisOf(s.X, w.X), Y: residualAxis(s, w.Y),
		Curves: []chart.Curve{chart.Level(chart.Guide, 0)},
	}
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, aboutLine(line)),
		computedCloud(s.Set, func(run points.Run, x, y []float64) {
			copy(x, run.X)
			line.Residuals(y, run.X, run.Y)
		})}
	sizeMarks(&c, s)
	return c
}

// Residuals is the fit's residuals against x.
func Residuals(s *explain.Study, w chart.Window) chart.Chart {
	c := ResidualsAbout(s, s.Fit.Line, w)
	switch {
	case !s.Fit.Exists():
		c.Clouds, c.Curves, c.Empty = nil, nil, noResiduals(s)
	case s.Fit.Exact || s.Fit.N <= points.BlockSize: // where rounding noise about zero would show
		c.Clouds[1].Run = chart.InFit(chart.Point, s.Set, AboutFit(&s.Fit)).Run
	}
	return c
}

func noResiduals(s *explain.Study) string { return "No residuals: " + s.Why(s.Fit.Why, &s.Fit) }

// ResidualRange holds the residuals. Where they are all zero it leaves room in
// proportion to y, the range of the scatter plot. It walks the data.
func ResidualRange(s *explain.Study, y chart.Range) chart.Range {
	r := chart.Extent(Residuals(s, chart.Window{}).Clouds...).Y.With(0)
	if r.Length() == 0 {
		return chart.Range{Min: -y.Length() / 4, Max: y.Length() / 4}
	}
	return r.Padded(0.01)
}

// residualAxis is in the periods of a date, and otherwise as plotted.
func residualAxis(s *explain.Study, r chart.Range) chart.Axis {
	axis := chart.Axis{Name: "residual", Range: r, Signed: true}
	switch y := s.Y; {
	case y.Log:
		axis.Caption = "residual (log10)"
	case y.Date:
		axis.Caption, axis.Spread = "residual ("+y.Per.Name.Many()+")", y.Per.Days
	case y.Unit != "":
		axis.Caption = "residual (" + string(y.Unit) + ")"
	}
	return axis
}

// BulkResidualRange leaves out the few largest residuals, if they would squeeze the rest into under half of all.
func BulkResidualRange(s *explain.Study, all chart.Range) chart.Range {
	var residuals []float64
	for p := range s.Set.Sampled(2000) {
		residuals = append(residuals, s.Fit.Residual(p.X, p.Y).V)
	}
	slices.SortFunc(residuals, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	bulk := chart.RangeOf(residuals[:len(residuals)-(len(residuals)+20)/30]...).With(0)
	if bulk.Length() > 0 && bulk.Length() < all.Length()/2 {
		return bulk.Padded(0.01)
	}
	return all
}
