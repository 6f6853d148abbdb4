package panel

import (
	"cmp"
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// intervalRow shows an interval, or that it is being worked out.
func intervalRow(in *explain.Inference, label, interval string) doc.Block {
	if in.Pending {
		interval = doc.Pending
	}
	row := doc.Pair(label, interval)
	if row.Alone = cmp.Or(label, format.Percent(in.Level)); in.Adjusted() {
		row.Alone += ", not textbook"
	}
	return row
}

// OnlyIllustrative leads a conclusion from edited data, where there is no room for [explain.Illustrative].
const OnlyIllustrative = "Only illustrative."

// qualm follows an interval for one row at x. It names any fault after a lead, or else says if the data were edited.
func qualm(s *explain.Study, in *explain.Inference, lead string, x float64) []doc.Block {
	if fault := in.PredictionDoubt(x).Fault; !in.Pending && fault != study.NoFault {
		return []doc.Block{doc.Warn.Text(lead + " " + explain.FaultName(fault))}
	}
	return illustrative(s)
}

func illustrative(s *explain.Study) []doc.Block {
	if !s.Edited() {
		return nil
	}
	return []doc.Block{doc.Muted.Text("only illustrative")}
}

// levelTitle heads some intervals.
func levelTitle(s *explain.Study, in *explain.Inference, plain string) string {
	if s.Edited() {
		return format.Percent(in.Level) + ", only illustrative"
	}
	return format.Percent(in.Level) + plain
}

// SlopeItems is the slope's interval and test by the method that suits the data, and then the classical interval if
// that differs.
func SlopeItems(s *explain.Study, in *explain.Inference) []doc.Block {
	if !s.Fit.Model.HasSlope() {
		return curveItems(s, in)
	}
	if !in.Slope.P.OK() {
		return nil
	}
	named := func(method string, i stats.Interval) doc.Block { // on two lines if it must, so that the name is never cut
		return doc.Flow{{{method, doc.Muted}},
			{{s.RateInterval(i, func(v float64) string { return format.Digits(v, 3) }), doc.Plain}}}
	}
	items := []doc.Block{doc.Heading("Slope"), doc.Muted.Text(levelTitle(s, in, " interval"))}
	if s.UnadjustedText() != "" {
		items[0] = doc.Heading("Unadjusted slope")
	}
	if in.Pending {
		return append(items, doc.Muted.Text(doc.Pending))
	}
	items = append(items, named(explain.MethodLabel(in.Method), in.Slope.CI), doc.Plain.Text(format.PIs(in.Slope.P.V)))
	if in.Adjusted() {
		items = append(items, named("textbook", in.Classical.Slope.CI))
	}
	return items
}

// PredictionItems is a prediction with one interval, or in full with every one.
func PredictionItems(s *explain.Study, in *explain.Inference, p stats.Prediction, inFull bool) []doc.Block {
	y := s.Y.Resolving(p.Confidence)
	items := []doc.Block{
		doc.Heading("Prediction"), doc.Pair(format.Name(s.X.Column), s.X.Plain(p.X)),
		doc.Row{Label: doc.Span{"ŷ, predicted", doc.Strong}, Short: "ŷ",
			Cells: []doc.Span{{format.Value(p.Y, y.PlainEstimate), doc.Strong}}},
	}
	if !p.Confidence.OK() {
		return append(items, doc.Muted.Text("no intervals: "+s.Why(p.Confidence.Why, &s.Fit)))
	}
	title, show := " intervals", func(i stats.Interval) string { return format.Interval(i, y.PlainEstimate) }
	if !inFull {
		return append(items, oneInterval(s, in, p, show)...)
	}
	if in.Adjusted() {
		title += ", " + explain.MethodLabel(in.Method)
	}
	items = append(items, doc.Muted.Text(levelTitle(s, in, title)), intervalRow(in, "mean", show(p.Confidence)))
	if in.HasPredictionInterval() {
		items = append(items, intervalRow(in, "one y", show(p.Prediction)))
		if fault := in.PredictionDoubt(p.X).Fault; !in.Pending && fault != study.NoFault {
			items = append(items, doc.Warn.Text("one y "+explain.FaultName(fault)))
		}
	}
	if in.Adjusted() {
		p = in.Classical.Predict(p.X)
		items = append(items, doc.Muted.Text("textbook"), doc.Pair("mean", show(p.Confidence)))
		if in.HasPredictionInterval() {
			items = append(items, doc.Pair("one y", show(p.Prediction)))
		}
	}
	return items
}

// oneInterval is for a new row, or for the mean where y has only two values.
func oneInterval(s *explain.Study, in *explain.Inference, p stats.Prediction,
	show func(stats.Interval) string) []doc.Block {
	lead, interval := "%s of rows like this should lie within", p.Prediction
	if !in.HasPredictionInterval() {
		lead, interval = "With %s confidence, their mean lies within", p.Confidence
	}
	items := []doc.Block{doc.Muted.Text(fmt.Sprintf(lead, format.Percent(in.Level))), intervalRow(in, "", show(interval))}
	if in.Adjusted() { // or it would be copied into homework as the textbook's
		items = append(items, doc.Muted.Text(explain.Allowing(in.Method)+", unlike the textbook's"))
	}
	return append(items, qualm(s, in, "but that", p.X)...)
}

// SolutionItems is each value of y that is solved for, with its x and the interval.
func SolutionItems(s *explain.Study, in *explain.Inference) (items []doc.Block) {
	for _, at := range in.Solutions() {
		x := s.X.Resolving(at.Interval)
		items = append(items, doc.Heading("Solved for "+s.Y.Plain(at.Y)),
			doc.Pair(format.Name(x.Column), format.Value(at.X, x.PlainEstimate)))
		switch {
		case at.Interval.OK():
			items = append(items, intervalRow(in, format.Percent(in.Level),
				format.Interval(at.Interval, x.PlainEstimate)))
		case at.X.OK():
			items = append(items, doc.Warn.Text("no interval"))
		}
		if at.Extrapolation {
			items = append(items, doc.Warn.Text("outside the data"))
		} else if in.LeavesData(at) {
			items = append(items, doc.Warn.Text("interval leaves the data"))
		}
		if at.Interval.OK() {
			items = append(items, qualm(s, in, "interval", at.X.V)...)
		}
	}
	return items
}

// curveItems is a curve's test against the straight line.
func curveItems(s *explain.Study, in *explain.Inference) []doc.Block {
	if !in.AgainstLine.OK() {
		return nil
	}
	return append([]doc.Block{doc.Heading("Against a line"),
		intervalRow(in, "p, "+explain.MethodLabel(in.Method), format.P(in.AgainstLine.V))}, illustrative(s)...)
}
