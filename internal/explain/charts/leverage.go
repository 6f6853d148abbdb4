package charts

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// againstLeverage is the studentized residuals against leverage, with contours
// of Cook's D. A row with no studentized residual is shown as
// beyond the edge, as its influence is beyond any contour. It walks the data.
func againstLeverage(s *explain.Study) Diagnostic {
	d := Diagnostic{Chart: chart.Chart{Title: "studentized against leverage"}}
	switch {
	case !s.Fit.Exists():
		d.Empty = noResiduals(s)
	case s.Fit.DF() < 2:
		d.Empty = "No studentized residuals: " + explain.Reason(stats.TooFewPoints)
	case s.Fit.Exact:
		d.Empty = "No studentized residuals: " + s.ExactText()
	}
	if d.Empty != "" {
		return d
	}
	d.Place = func(p points.Point) chart.XY {
		if !p.InFit() {
			return chart.Nowhere()
		}
		var h, t [1]float64
		studentize(s, s.Set.RunOf(p.Row), h[:], t[:])
		return chart.XY{h[0], t[0]}
	}
	d.Clouds = []chart.Cloud{computedCloud(s.Set, func(run points.Run, h, t []float64) { studentize(s, run, h, t) })}
	d.Curves = []chart.Curve{chart.Level(chart.Guide, 0)}
	w := chart.Extent(computedCloud(s.Set, func(run points.Run, h, t []float64) {
		studentize(s, run, h, t)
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
		d.addCooksContours(&s.Fit)
	}
	return d
}

// studentize gives each point's leverage h and studentized residual t = e·√((df − 1)/(df(1 − h) − e²)),
// with e in residual standard errors. Where that would cancel, it asks for the point's exact influence.
func studentize(s *explain.Study, run points.Run, leverage, studentized []float64) {
	df, isCounted := float64(s.Fit.DF()), s.Fit.Model.HasCounts()
	s.Fit.Measure(leverage, studentized, run.X, run.Y, run.W)
	for i := range run.X {
		h, e := leverage[i], studentized[i]
		if math.IsNaN(e) || !isCounted && h < 0.99 && e*e < 0.99*df*(1-h) {
			studentized[i] = e * math.Sqrt((df-1)/(df*(1-h)-e*e))
			continue
		}
		switch in := s.Influence(run.First + i); in.Studentized.Why {
		case stats.FullLeverage, stats.DecidesAlone:
			leverage[i], studentized[i] = 1, math.Inf(1)
		case stats.OthersExact:
			leverage[i], studentized[i] = in.Leverage.V, math.Copysign(math.Inf(1), e)
		default:
			leverage[i], studentized[i] = in.Leverage.V, in.Studentized.V
		}
	}
}

// addCooksContours draws where Cook's D is 1, which takes a squared standardized residual of terms·(1 − h)/h.
func (d *Diagnostic) addCooksContours(fit *stats.Fit) {
	df, terms := float64(fit.DF()), float64(fit.Model.Terms())
	for _, sign := range []float64{1, -1} {
		contour := func(h float64) float64 {
			squared := terms * (1 - h) / h
			return sign * math.Sqrt(squared*(df-1)/(df-squared))
		}
		d.Curves = append(d.Curves, chart.Curve{Role: chart.Contrast, At: contour, Span: chart.Range{Min: 0, Max: 1}})
	}
	if h := d.X.Range.Max; h >= 1 || d.Curves[1].At(h) < max(d.Y.Range.Max, -d.Y.Range.Min) {
		d.Legend = []chart.Key{{Role: chart.Contrast, Text: "Cook's D 1"}}
	}
}
