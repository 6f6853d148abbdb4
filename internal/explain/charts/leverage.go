package charts

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// againstLeverage is the studentized residuals against leverage, with contours
// of Cook's D. A row with no studentized residual is shown as
// beyond the edge, as its influence is beyond any contour. It walks the data.
func againstLeverage(s *explain.Study) Diagnostic {
	d := Diagnostic{Chart: chart.Chart{Title: "residual against leverage"}}
	switch {
	case !s.Fit.Exists():
		d.Empty = noResiduals(s)
	case s.ModelDF() < 2:
		d.Empty = "No scaled residuals: " + explain.Reason(stats.TooFewPoints)
	case s.Fit.Exact:
		d.Empty = "No scaled residuals: " + s.ExactText()
	}
	if d.Empty != "" {
		return d
	}
	d.Place = func(p points.Point) chart.XY {
		if !p.InFit() {
			return chart.Nowhere()
		}
		var h, t [1]float64
		s.Studentize(s.Set.RunOf(p.Row), h[:], t[:])
		return chart.XY{h[0], t[0]}
	}
	d.Clouds = []chart.Cloud{computedCloud(s.Set, s.Studentize)}
	d.Curves = []chart.Curve{chart.Level(chart.Guide, 0)}
	w := chart.Extent(computedCloud(s.Set, func(run points.Run, h, t []float64) {
		s.Studentize(run, h, t)
		for i := range t {
			if math.IsInf(t[i], 0) {
				t[i] = 0
			}
		}
	}))
	d.X = chart.Axis{Name: "leverage", Range: w.X.With(0).Padded(chart.Padding)}
	d.Y = chart.Axis{Name: "studentized residual", Range: w.Y.With(-2, 2).Padded(chart.Padding), Signed: true}
	d.showCounts(s)
	if !s.Fit.Model.HasCounts() { // with counts the leverage is a row's and the residual one case's
		d.addCooksContours(s)
	}
	return d
}

// addCooksContours draws where Cook's D is 1, and names it if it comes into view.
func (d *Diagnostic) addCooksContours(s *explain.Study) {
	for _, sign := range []float64{1, -1} {
		contour := func(h float64) float64 { return sign * s.CooksContour(h) }
		d.AddCurve(chart.Curve{Role: chart.Contrast, At: contour, Span: chart.Range{Max: 1}}, "")
	}
	if h := d.X.Range.Max; h >= 1 || s.CooksContour(h) < max(d.Y.Range.Max, -d.Y.Range.Min) {
		d.AddKey(chart.Contrast, "Cook's D 1")
	}
}
