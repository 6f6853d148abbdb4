package charts

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// DiagnosticKinds names the charts of Diagnostics, in order.
func DiagnosticKinds() []Kind {
	return []Kind{KindFitted, KindOrder, KindLeverage, KindHistogram, KindQQ}
}

// Diagnostics is the five charts of residuals. It walks and sorts the data.
func Diagnostics(s *explain.Study) []Diagnostic {
	sorted := resistant.SortResiduals(&s.Study)
	return []Diagnostic{againstFitted(s), againstOrder(s), againstLeverage(s), residualHistogram(s, sorted),
		normalQQ(s, sorted)}
}

// Diagnostic is a chart of residuals, with the way to find any row on it.
type Diagnostic struct {
	chart.Chart
	Place chart.Placement
}

// residualsAgainst is a chart of the weighted residuals. across gives the place of each row along the other axis.
func residualsAgainst(s *explain.Study, name string, x chart.Axis, across func(row int, x float64) float64) Diagnostic {
	d := Diagnostic{Chart: chart.Chart{Title: weightedAxis(s).Name + " against " + name, X: x, Y: weightedAxis(s)}}
	d.Place = func(p points.Point) chart.XY {
		return chart.XY{across(p.Row, p.X), s.WeightedResidual(p.Row, p.X, p.Y)}
	}
	if !s.Fit.Exists() {
		d.Empty = noResiduals(s)
		return d
	}
	inFit := computedCloud(s.Set, func(run points.Run, x, y []float64) {
		s.WeightedResiduals(run, y)
		for i := range x {
			x[i] = across(run.First+i, run.X[i])
		}
	})
	d.Clouds, d.Curves = []chart.Cloud{chart.DroppedOf(s.Set, d.Place), inFit},
		[]chart.Curve{chart.Level(chart.Guide, 0)}
	w := chart.Extent(d.Clouds...)
	d.X.Range, d.Y.Range = w.X.Padded(chart.Padding), w.Y.With(0).Padded(chart.Padding)
	d.showCounts(s)
	return d
}

// computedCloud is InFit with a whole run placed at once, which is several times as quick.
func computedCloud(set *points.Set, place func(run points.Run, x, y []float64)) chart.Cloud {
	return chart.Cloud{Role: chart.Point, Runs: set.Runs(), Run: func(k int, spare *chart.Run) chart.Run {
		run := set.FitRun(k)
		spare.X, spare.Y = slices.Grow(spare.X, len(run.X))[:len(run.X)], slices.Grow(spare.Y, len(run.X))[:len(run.X)]
		place(run, spare.X, spare.Y)
		return chart.Run{X: spare.X, Y: spare.Y, First: run.First}
	}}
}

// showCounts sizes the marks of rows that stand for many cases. Weights need no sizes, since they scale the residuals.
func (d *Diagnostic) showCounts(s *explain.Study) {
	if s.Fit.Model.HasCounts() {
		sizeMarks(&d.Chart, s)
	}
}

// weightedAxis is for residuals as they would be at the mean weight.
func weightedAxis(s *explain.Study) chart.Axis {
	axis := residualAxis(s, chart.Range{})
	if s.Fit.Model.HasPrecisions() {
		axis.Name, axis.Caption = "weighted "+axis.Name, "weighted "+cmp.Or(axis.Caption, axis.Name)
	}
	return axis
}

// againstFitted is the residuals against the fitted values or, with columns held fixed, against x, along which the
// checks look. It walks the data.
func againstFitted(s *explain.Study) Diagnostic {
	if s.IsHeld() {
		along := s.AlongX().Set
		return residualsAgainst(s, s.X.AxisName(), axisOf(s.X, chart.Range{}),
			func(row int, _ float64) float64 { return along.At(row).X })
	}
	fitted := axisOf(s.Y, chart.Range{})
	fitted.Name, fitted.Caption = "fitted "+fitted.Name, "fitted "+fitted.Caption
	return residualsAgainst(s, "fitted", fitted, func(_ int, x float64) float64 { return s.Fit.Line.At(x) })
}

// againstOrder is the residuals against their row numbers. It walks the data.
func againstOrder(s *explain.Study) Diagnostic {
	return residualsAgainst(s, "row", chart.Axis{Name: "row", Whole: true},
		func(row int, _ float64) float64 { return float64(row + 1) })
}

// normalQQ is the sorted residuals against normal scores, with the line that
// normal residuals would follow.
func normalQQ(s *explain.Study, r *resistant.Residuals) Diagnostic {
	n := len(r.Sorted)
	d := Diagnostic{Chart: chart.Chart{Title: "normal Q-Q", X: chart.Axis{Name: "normal score", Signed: true},
		Y: weightedAxis(s)}}
	d.Place = func(p points.Point) chart.XY {
		if n == 0 || !p.InFit() {
			return chart.Nowhere()
		}
		var own [1]float64
		s.WeightedResiduals(s.Set.RunOf(p.Row), own[:]) // rounded just as it was for sorting
		e := own[0]
		rank := sort.Search(n, func(i int) bool { return r.Sorted[i] > e || r.Sorted[i] == e && int(r.Rows[i]) >= p.Row })
		if rank == n || int(r.Rows[rank]) != p.Row {
			return chart.Nowhere()
		}
		return chart.XY{r.NormalScore(rank), e}
	}
	if n == 0 {
		d.Empty = noResiduals(s)
		return d
	}
	d.Clouds = []chart.Cloud{chart.Generated(chart.Point, n,
		func(i int) (int, chart.XY) { return int(r.Rows[i]), chart.XY{r.NormalScore(i), r.Sorted[i]} })}
	d.X.Range = chart.Range{Min: r.NormalScore(0), Max: r.NormalScore(n - 1)}.Padded(chart.Padding)
	d.Y.Range = chart.Range{Min: r.Sorted[0], Max: r.Sorted[n-1]}.With(0).Padded(chart.Padding)
	d.showCounts(s)
	// Through the quartiles, as in R's qqline.
	const upperQuartile = 0.6744897501960817
	low, high := r.Quantile(0.25), r.Quantile(0.75)
	d.Curves = []chart.Curve{{Role: chart.Ghost,
		At: stats.Line{Y0: (low + high) / 2, Slope: (high - low) / (2 * upperQuartile)}.At, Span: chart.Everywhere()}}
	return d
}

// residualHistogram counts the residuals into bars.
func residualHistogram(s *explain.Study, r *resistant.Residuals) Diagnostic {
	d := Diagnostic{Chart: chart.Chart{Title: "histogram of residuals", X: weightedAxis(s),
		Y: chart.Axis{Name: "rows", Counts: true}}}
	d.Place = func(p points.Point) chart.XY {
		if p.State != points.Active {
			return chart.Nowhere()
		}
		return chart.XY{s.WeightedResidual(p.Row, p.X, p.Y), 1e-3}
	}
	if len(r.Sorted) == 0 {
		d.Empty = noResiduals(s)
		return d
	}
	span := chart.Range{Min: r.Sorted[0], Max: r.Sorted[len(r.Sorted)-1]}.Drawable()
	sturges := math.Ceil(math.Log2(float64(len(r.Sorted)))) + 1
	d.X.Range = chart.NoRange()
	if r.Counts != nil {
		d.Y.Name = "cases"
	}
	d.AddHistogram(chart.Point, r.Sorted, r.Counts, chart.RoundBelow(1.4*span.Length()/min(sturges, 12)))
	return d
}
