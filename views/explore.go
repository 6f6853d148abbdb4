package views

import (
	"strconv"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/samples"
	"fulcrum/stats"
)

// PointItems describes one row.
func PointItems(s *explain.Study, p points.Point, withInfluence bool) []Item {
	title := "Row " + strconv.Itoa(p.Row+1)
	if label := format.Name(s.Label(p.Row)); label != "" {
		title += " · " + label
	}
	items := append([]Item{Heading(title)}, PlaceItems(s, chart.XY{X: p.X, Y: p.Y})...)
	if s.IsWeighted() {
		items = append(items, Pair(s.WeightName(), format.Datum(s.Set.Weight(p.Row))))
	}
	if !p.InFit() {
		off := format.Value(s.Fit.Residual(p.X, p.Y), s.Y.Change)
		return append(items, Pair("off the "+s.Shape(), off), Text{"dropped from the fit", Muted})
	}
	in := s.Influence(p.Row)
	items = append(items,
		Pair("residual", format.Value(in.Residual, s.Y.Change)),
		Pair("leverage", format.Value(in.Leverage, format.Leverage)))
	if !withInfluence {
		return items
	}
	items = append(items, Pair("Cook's D", format.Value(in.CooksD, format.Fixed)))
	if !in.CooksD.OK() {
		items = append(items, Text{s.Why(in.CooksD.Why, &s.Fit), Muted})
	}
	return items
}

// WordItems reads the fit in words.
func WordItems(s *explain.Study) []Item {
	return []Item{Heading("In words"), Text{s.SlopeText(), Plain}, Text{s.RSquaredText(), Plain}}
}

// DroppedItems lists the dropped rows, which a crowded chart may not show.
func DroppedItems(s *explain.Study) []Item {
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
func SampleItems(s *explain.Study) []Item {
	sample, heading := s.Source.Sample, "About"
	if sample.Origin != samples.Measured {
		heading = "About: " + string(sample.Origin)
	}
	items := []Item{Heading(heading)}
	if shows := s.SampleShows(); shows != "" {
		items = append(items, Text{shows, Plain})
	}
	return append(items, Text{sample.Credit, Muted})
}

// PlaceItems gives a place's x and y under their columns' names, in their own units.
func PlaceItems(s *explain.Study, at chart.XY) []Item {
	return []Item{Pair(format.Name(s.X.Column), s.X.Plain(at.X)), Pair(format.Name(s.Y.Column), s.Y.Plain(at.Y))}
}

// intervalRow shows an interval, or that it is being worked out.
func intervalRow(in *explain.Inference, label, interval string) Item {
	if in.Pending {
		interval = Pending
	}
	return Pair(label, interval)
}

// OnlyIllustrative leads a conclusion from edited data, where there is no room for [explain.Illustrative].
const OnlyIllustrative = "Only illustrative."

// levelTitle heads some intervals.
func levelTitle(s *explain.Study, in *explain.Inference, plain string) string {
	if s.Edited() {
		return format.Percent(in.Level) + ", only illustrative"
	}
	return format.Percent(in.Level) + plain
}

// SlopeItems is the slope's interval and test by the method that suits the data, and then the classical interval if that differs.
func SlopeItems(s *explain.Study, in *explain.Inference) []Item {
	if !s.Fit.Model.HasSlope() {
		return curveItems(s, in)
	}
	if !in.Slope.P.OK() {
		return nil
	}
	named := func(method string, i stats.Interval) Item { // on two lines if it must, so that the name is never cut
		return Flow{{{method, Muted}}, {{s.RateInterval(i, func(v float64) string { return format.Digits(v, 3) }), Plain}}}
	}
	items := []Item{Heading("Slope"), Text{levelTitle(s, in, " interval"), Muted}}
	if in.Pending {
		return append(items, Text{Pending, Muted})
	}
	if in.TooFewRows() {
		items = append(items, Text{"too few independent rows", Warn})
	} else {
		items = append(items, named(explain.MethodName(in.Method), in.Slope.CI), Text{format.PIs(in.Slope.P.V), Plain})
	}
	if in.Adjusted() {
		items = append(items, named("classical", in.Classical.Slope.CI))
	}
	return items
}

// PredictionItems is a prediction with both intervals.
func PredictionItems(s *explain.Study, in *explain.Inference, p stats.Prediction) []Item {
	y := s.Y.Resolving(p.Confidence)
	items := []Item{
		Heading("Prediction"), Pair(format.Name(s.X.Column), s.X.Plain(p.X)),
		Pair(format.Name(y.Column), format.Value(p.Y, y.PlainEstimate)),
	}
	if !p.Confidence.OK() {
		return append(items, Text{"no intervals: " + s.Why(p.Confidence.Why, &s.Fit), Muted})
	}
	title, show := " intervals", func(i stats.Interval) string { return format.Interval(i, y.PlainEstimate) }
	if in.Adjusted() {
		title += ", " + explain.MethodName(in.Method)
	}
	items = append(items, Text{levelTitle(s, in, title), Muted}, intervalRow(in, "mean", show(p.Confidence)))
	if in.HasPredictionInterval() {
		items = append(items, intervalRow(in, "one y", show(p.Prediction)))
		if !in.Pending && in.PredictionCaution() != "" {
			items = append(items, Text{"one y: unreliable", Warn})
		}
	}
	if in.Adjusted() {
		items = append(items, Text{"classical", Muted}, Pair("mean", show(in.Classical.Predict(p.X).Confidence)))
	}
	return items
}

// RobustItems is the resistant figures now and for the data as loaded. Each is nil while it is pending.
func RobustItems(s *explain.Study, now, loaded *study.Robust) []Item {
	if s.IsWeighted() {
		return []Item{Heading("Resistant"), Text{"none: " + explain.Reason(stats.IgnoresWeights), Muted}}
	}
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
		estimate := format.Value(s.Rate(r.TheilSen.Slope), format.Fixed)
		if r.TheilSen.Estimated {
			estimate = "≈" + estimate
		}
		rank.Cells = append(rank.Cells, Span{format.Value(r.Spearman, format.Unit), ink})
		slope.Cells = append(slope.Cells, Span{estimate, ink})
	}
	rank.cellWidth, slope.cellWidth = 9, 9
	return []Item{heading, rank, slope}
}

// OwnLineItems scores the user's line, and once it is revealed the best one too.
func OwnLineItems(s *explain.Study, own stats.Line, revealed bool) []Item {
	fit, best := &s.Fit, "?"
	if revealed {
		best = format.Value(fit.SSResidual, format.Fixed)
	}
	return []Item{
		Heading("Your line"), equationText{s.LineEquation(own), Strong},
		Text{"sum of squared residuals", Muted},
		Pair("yours", format.Value(fit.SumOfSquares(own), format.Fixed)), Pair("least possible", best),
	}
}

// FieldItems is the legend of an influence map.
func FieldItems(t *Theme, s *explain.Study, field *chart.Field) []Item {
	items := []Item{Heading("One new point moves " + field.Name)}
	for depth := 3; depth >= 1; depth-- {
		step := format.Number(field.Steps[depth-1])
		items = append(items, Line{shadeSample(depth), {" up ", Muted}, shadeSample(-depth), {" down ≥", Muted}, {step, Plain}})
	}
	pivot := "the mean point"
	if !s.Fit.Model.HasIntercept() {
		pivot = "the origin"
	}
	return append(items, Line{{" ", Plain}, t.sample(chart.MeanPoint), {"  " + pivot, Muted}})
}
