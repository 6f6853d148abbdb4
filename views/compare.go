package views

import (
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Multiples is the boxes for a page of small multiples: as few as hold every
// group, or as many as stay legible.
func Multiples(area Rect, groups int) []Rect {
	mostCols, mostRows := max(1, min(6, area.W/36)), max(1, min(4, area.H/7))
	cols, rows := 1, 1
	for cols*rows < groups && (cols < mostCols || rows < mostRows) {
		// Split whichever way leaves the boxes nearer to square.
		if cols < mostCols && (rows == mostRows || area.W/cols >= 3*area.H/rows) {
			cols++
		} else {
			rows++
		}
	}
	return area.Grid(cols, rows)
}

// GroupNotes is a group's figures for a border of some width, longest first.
func GroupNotes(width int, s *explain.Study, fit *stats.Fit) []string {
	figures := chart.GroupFigures(s, fit)
	name, strength := s.Strength(fit)
	if !strength.OK() {
		return []string{figures, "no " + name}
	}
	notes := []string{fmt.Sprintf("%s, n %s", figures, format.Count(fit.N)), figures}
	if width >= 60 {
		longest := fmt.Sprintf("%s %s, %s, n %s", name, format.Unit(strength.V), s.Equation(fit), format.Count(fit.N))
		return append([]string{longest}, notes...)
	}
	return notes
}

// GroupItems is each group's r and slope over the pooled and common ones. predictions is
// nil, or has one for each group and then the pooled one.
func GroupItems(t *Theme, s *explain.Study, groups []study.Group, common stats.Parallel, predictions []stats.Prediction) []Item {
	columns := 2
	if !s.Fit.Model.HasSlope() { // it has no slope
		columns = 1
	}
	name, _ := s.Strength(&s.Fit)
	items := []Item{Row{Cells: []Span{{name, Muted}, {shortSlopeName(s), Muted}}[:columns]}}
	var predicted []Item
	for i := range len(groups) + 1 {
		label, fit := Span{string(first(t.lineSample(chart.Own))) + " pooled", Strong}, &s.Fit
		if i < len(groups) {
			role := chart.Group(i)
			label, fit = Span{t.sample(role).Text + " " + format.Name(groups[i].Name), inkOf(role)}, &groups[i].Fit
		}
		_, strength := s.Strength(fit)
		items = append(items, Row{Label: label, cellWidth: 9, Cells: []Span{{format.Value(strength, format.Unit), Plain},
			{format.Value(s.Rate(fit.Slope), format.Fixed), Plain}}[:columns]})
		if predictions != nil {
			value := Span{format.Value(predictions[i].Y, s.Y.PlainEstimate), Strong}
			if predictions[i].Extrapolation && predictions[i].Y.OK() {
				value = Span{"outside data " + value.Text, Warn}
			}
			predicted = append(predicted, Row{Label: label, Cells: []Span{value}})
		}
	}
	if predictions == nil && !s.Fit.Model.HasR() {
		return items
	}
	if predictions == nil {
		items = append(items, Pair("common slope", format.Value(s.Rate(common.Slope.Estimate), format.Fixed)),
			Row{
				Label: Span{"equal slopes p", Muted}, Short: "equal p",
				Cells: []Span{{format.Value(common.EqualSlopesP, format.P), Plain}},
			})
		if t.HasHues() {
			return items
		}
		return append(items, Gap(), Text{fmt.Sprintf("A capital is a heavier mark, and %c a mix of groups.", t.glyphs.mixed), Muted})
	}
	return append(append(items, Heading("Predicted at "+s.X.Plain(predictions[0].X))), predicted...)
}

// SlopesPerPage is how many groups Slopes has room for, above its sentences.
func SlopesPerPage(area Rect) int {
	if area.W < 76 { // each row becomes a list
		return max(1, (area.H-10)/3)
	}
	return max(1, area.H-10)
}

// Slopes is the common slope and the test of equal slopes, over a table of a page of the groups.
func Slopes(box Rect, s *explain.Study, groups *explain.Groups, page []study.Group, level float64) *Panel {
	p := &Panel{Box: box, Title: "Slopes by " + groups.Column, Note: s.Count(), More: "…"}
	if s.Edited() {
		p.Note += ", only illustrative"
	}
	p.Items = []Item{
		grid(s.GroupTable(page, level)), Gap(), Text{s.CommonSlopeText(groups, level), Plain}, Text{groups.EqualSlopesText(level), Plain},
	}
	return p
}

// TwoFits is the main figures of two fits side by side.
func TwoFits(s *explain.Study, leftName string, left *stats.Fit, rightName string, right *stats.Fit) []Item {
	items := []Item{Row{Cells: []Span{{leftName, Muted}, {rightName, otherFitInk}}}}
	for _, fig := range (FitCard{Study: s}).figures() {
		items = append(items, Row{Label: Span{fig.label, Plain}, Short: fig.short,
			Cells: []Span{{format.Value(fig.of(left), fig.form), Strong}, {format.Value(fig.of(right), fig.form), otherFitInk}}})
	}
	return items
}
