package panel

import (
	"slices"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// WordItems reads the fit in words.
func WordItems(s *explain.Study) []doc.Block {
	return []doc.Block{doc.Heading("In words"), doc.Plain.Text(s.SlopeText()), doc.Plain.Text(s.InterceptText()),
		doc.Plain.Text(s.RSquaredText())}
}

// RobustItems is the resistant figures now and for the data as loaded. Each is nil while it is pending.
func RobustItems(s *explain.Study, now, loaded *resistant.Robust) []doc.Block {
	if s.IsWeighted() {
		return []doc.Block{doc.Heading("Resistant"), doc.Muted.Text("none: " + explain.Reason(stats.IgnoresWeights))}
	}
	rank, slope := doc.Row{Label: doc.Span{"Spearman", doc.Plain}}, doc.Row{Label: doc.Span{"Theil–Sen", doc.Plain}}
	heading, both := doc.Heading("Resistant"), []*resistant.Robust{now}
	if loaded != now {
		heading, both = "Resistant: now, loaded", append(both, loaded)
	}
	for i, r := range both {
		ink := []doc.Ink{doc.Strong, doc.Muted}[i]
		spearman, estimate := doc.Pending, doc.Pending
		if r != nil {
			spearman, estimate = format.Value(r.Spearman, format.Unit), s.Show(explain.Rate, r.TheilSen.Slope)
		}
		if r != nil && r.TheilSen.Estimated {
			estimate = "≈" + estimate
		}
		rank.Cells = append(rank.Cells, doc.Span{spearman, ink})
		slope.Cells = append(slope.Cells, doc.Span{estimate, ink})
	}
	rank.CellWidth, slope.CellWidth = 9, 9
	return []doc.Block{heading, rank, slope}
}

// OwnLineItems scores the user's line, and once it is revealed the best one too.
func OwnLineItems(s *explain.Study, own stats.Line, revealed bool) []doc.Block {
	fit, best := &s.Fit, "?"
	if revealed {
		best = format.Value(fit.SSResidual, format.Fixed)
	}
	return []doc.Block{
		doc.Heading("Your line"), doc.Equation{Terms: s.LineEquationTerms(own), Ink: doc.Strong},
		doc.Muted.Text("sum of squared residuals"),
		doc.Pair("yours", format.Value(fit.SumOfSquares(own), format.Fixed)), doc.Pair("least possible", best),
	}
}

// TippingItems gives the stage's p-value, and for each goal the rows that are enough beside what is usual.
func TippingItems(r *tipping.Result, stage *tipping.Stage) []doc.Block {
	items := []doc.Block{row("textbook p", doc.Plain, format.Value(stage.P, format.P), doc.OtherFitInk)}
	if s := explain.Of(stage.Study()); s.IsHeld() {
		slope := s.Show(explain.Rate, stage.Fit.Slope)
		items = slices.Insert(items, 0, doc.Block(row(s.SlopeNoun(), doc.Plain, slope, doc.OtherFitInk)))
	}
	for _, path := range []*tipping.Path{stage.Path, r.Paths[1-stage.Goal]} { // a low panel loses the other goal
		heading, ink := "To get "+tippingtext.Name(path), doc.Plain
		if path.Goal == tipping.Sign {
			heading = "To flip the sign"
		}
		if path == stage.Path {
			heading = "[" + heading + "]"
		}
		if path.IsUnusual() {
			ink = doc.Warn
		}
		items = append(items, doc.Heading(heading),
			row("rows to take out", doc.Muted, tippingtext.CountText(path), ink),
			doc.Row{Label: doc.Span{"usual for this n, r", doc.Muted}, Short: "usual number",
				Cells: []doc.Span{{tippingtext.UsualText(path), doc.Plain}}})
	}
	return items
}
