package views

import (
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/samples"
	"fulcrum/stats"
)

// PointItems describes one row.
func PointItems(s *study.Study, p points.Point) []Item {
	title := "Row " + strconv.Itoa(p.Row+1)
	if label := format.Name(s.Label(p.Row)); label != "" {
		title += " · " + label
	}
	items := append([]Item{Heading(title)}, PlaceItems(s, chart.XY{X: p.X, Y: p.Y})...)
	if !p.InFit() {
		return append(items, Pair("off the line", format.Value(s.Fit.Residual(p.X, p.Y), format.Change)), Text{
			"dropped from the fit", Muted,
		})
	}
	in := s.Influence(p.Row)
	items = append(items,
		Pair("residual", format.Value(in.Residual, format.Change)),
		Pair("leverage", format.Value(in.Leverage, format.Leverage)),
		Pair("Cook's D", format.Value(in.CooksD, format.Fixed)))
	if !in.CooksD.OK() {
		items = append(items, Text{s.Why(in.CooksD.Why, &s.Fit), Muted})
	}
	return items
}

// WordItems reads the fit in words.
func WordItems(s *study.Study) []Item {
	return []Item{Heading("In words"), Text{s.SlopeText(), Plain}, Gap(), Text{s.RSquaredText(), Plain}}
}

// DroppedItems lists the dropped rows, which a crowded chart may not show.
func DroppedItems(s *study.Study) []Item {
	const mostNamed = 5
	if count := s.Set.DroppedCount(); count > mostNamed {
		return []Item{Heading("Dropped"), Text{format.Plural(count, "row"), Plain}}
	}
	items := []Item{Heading("Dropped")}
	for _, row := range s.Set.Dropped() {
		items = append(items, Line{{s.Name(row), Plain}})
	}
	return items
}

// SampleItems says what a sample shows, and credits it.
func SampleItems(sample samples.Sample) []Item {
	heading := "About"
	if sample.Origin != samples.Measured {
		heading = "About: " + string(sample.Origin)
	}
	return []Item{Heading(heading), Text{format.Sentence(sample.Shows), Plain}, Text{sample.Credit, Muted}}
}

// PlaceItems gives a place's x and y under their columns' names.
func PlaceItems(s *study.Study, at chart.XY) []Item {
	return []Item{Pair(s.X.Name, s.X.Show(at.X)), Pair(s.Y.Name, s.Y.Show(at.Y))}
}

// PredictionItems is a prediction with both intervals.
func PredictionItems(s *study.Study, p stats.Prediction, level float64) []Item {
	items := []Item{
		Heading("Prediction"), Pair(format.Name(s.X.Column), s.X.Plain(p.X)),
		Pair(format.Name(s.Y.Column), format.Value(p.Y, s.Y.PlainEstimate)),
	}
	if !p.Confidence.OK() {
		return append(items, Text{"no intervals: " + s.Why(p.Confidence.Why, &s.Fit), Muted})
	}
	title := format.Percent(level) + " intervals"
	if s.Edited() {
		title = format.Percent(level) + ", only illustrative"
	}
	return append(items, Text{title, Muted},
		Pair("mean", format.Interval(p.Confidence, s.Y.PlainEstimate)), Pair("one y", format.Interval(p.Prediction, s.Y.PlainEstimate)))
}

// RobustItems is the resistant figures now and for the data as loaded. Each is nil while it is pending.
func RobustItems(now, loaded *study.Robust) []Item {
	rank, slope := Row{Label: Span{"Spearman", Plain}}, Row{Label: Span{"Theil–Sen", Plain}}
	heading, both := Heading("Resistant"), []*study.Robust{now}
	if loaded != now {
		heading, both = "Resistant: now, loaded", append(both, loaded)
	}
	for i, r := range both {
		ink := []Ink{Strong, Muted}[i]
		if r == nil {
			rank.Cells, slope.Cells = append(rank.Cells, Span{Pending, ink}), append(slope.Cells, Span{Pending, ink})
			continue
		}
		estimate := format.Value(r.TheilSen.Slope, format.Fixed)
		if r.TheilSen.Estimated {
			estimate = "≈" + estimate
		}
		rank.Cells, slope.Cells = append(rank.Cells, Span{
			format.Value(r.Spearman, format.Unit), ink,
		}), append(slope.Cells, Span{estimate, ink})
	}
	rank.CellWidth, slope.CellWidth = 9, 9
	return []Item{heading, rank, slope}
}

// OwnLineItems scores the user's line, and once it is revealed the best one too.
func OwnLineItems(fit *stats.Fit, own stats.Line, revealed bool) []Item {
	best := "?"
	if revealed {
		best = format.Value(fit.SSResidual, format.Fixed)
	}
	return []Item{
		Heading("Your line"), Text{study.Equation(stats.Defined(own.At(0)), own.Slope, "x"), Strong},
		Text{"sum of squared residuals", Muted},
		Pair("yours", format.Value(fit.SumOfSquares(own), format.Fixed)), Pair("least possible", best),
	}
}

// FieldItems is the legend of an influence map.
func FieldItems(t *Theme, field *chart.Field) []Item {
	items := []Item{Heading("One new point moves " + field.Name)}
	for depth := 3; depth >= 1; depth-- {
		step := format.Number(field.Steps[depth-1])
		items = append(items, Line{shadeSample(depth), {" up ", Muted}, shadeSample(-depth), {" down ≥", Muted}, {step, Plain}})
	}
	return append(items, Line{{" " + string(t.glyphs.single[chart.MeanPoint]), Strong}, {"  the mean point", Muted}})
}
