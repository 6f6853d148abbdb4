package study

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// Text compares the partial r with the plain one, and says what becomes of the slope.
func (p *Partial) Text() string {
	if p.Why != "" {
		return format.Sentence("no partial r: " + p.Why)
	}
	change := fmt.Sprintf("With %s held fixed, %s (the partial r).", p.heldText(), rShift(p.Plain.R, p.Fit.R))
	return Join(change, p.lackingText(), p.verdict())
}

// heldText names the controls, and says how those that hold numbers enter the model.
func (p *Partial) heldText() string {
	var names, lines []string
	for _, c := range p.design.controls {
		switch {
		case !c.grouped:
			lines = append(lines, c.Noun)
		case p.study.Column(c.column).Kind == table.Text:
			names = append(names, c.Noun)
		default:
			names = append(names, c.Noun+" (as groups)")
		}
	}
	switch last := len(lines) - 1; {
	case last < 0:
	case last == 0:
		lines[last] += " (as a straight line)"
	case names == nil:
		lines[last] += " (as straight lines)"
	default:
		lines[last] += fmt.Sprintf(" (the last %d as straight lines)", len(lines))
	}
	return format.List(append(names, lines...), len(p.design.controls))
}

func (p *Partial) lackingText() string {
	if p.Lacking == 0 {
		return ""
	}
	lack := "no number for " + p.Control
	if len(p.design.controls) > 1 {
		lack = "a control missing"
	} else if p.design.controls[0].grouped {
		lack = "no " + p.Control
	}
	return fmt.Sprintf("Both are for the same %s, leaving out %s with %s.", format.Plural(p.Plain.N, "row"), format.Count(p.Lacking), lack)
}

// verdict follows the adjusted slope's size against the plain one, and its interval.
func (p *Partial) verdict() string {
	adjusted := p.Adjusted(DefaultLevel).Slope
	wasClear, isClear := p.wasClear, adjusted.CI.OK() && !adjusted.CI.Contains(0)
	switch kept := adjusted.Estimate.V / p.Plain.Slope.V; {
	case !adjusted.CI.OK():
		return ""
	case !wasClear && !isClear:
		return "Either slope could be chance."
	case !wasClear:
		return "Only now is the slope more than chance."
	case !isClear && math.Abs(kept) < 0.5:
		return "Most of the slope goes, and the rest could be chance."
	case !isClear:
		return "The slope could now be chance."
	case kept < 0:
		return "The slope changes sign."
	case kept < 0.5:
		return "Most of the slope goes, but not all."
	case isAboutTheSame(kept):
		return "The slope changes little."
	case kept < 1:
		return "Part of the slope goes."
	}
	return "The slope steepens."
}

// TrendText warns against trusting a slope that is left once a time is held fixed as a line; "" for any other.
func (p *Partial) TrendText() string {
	i := slices.IndexFunc(p.design.controls, func(c control) bool { return !c.grouped && c.ordersRows(c.values) })
	if i < 0 || p.Why != "" || !(p.Adjusted(DefaultLevel).Slope.P.V < alarm) {
		return ""
	}
	return fmt.Sprintf("Holding %s fixed takes out only a steady trend. Unrelated series often still match, "+
		"if they wander or were picked from many, so a small p-value is weak evidence of a link.", p.design.controls[i].Noun)
}

// SlopeText gives the adjusted slope with its interval, beside the slope of the same rows with nothing held fixed; "" if there is none.
func (p *Partial) SlopeText(level float64) string {
	s, a := p.study, p.Adjusted(level)
	if a == nil {
		return ""
	}
	slope := a.ClassicalSlope()
	text := "The adjusted slope is " + s.SlopeFigure(slope.Estimate.V)
	if slope.P.OK() {
		text += fmt.Sprintf(" (%s; %s for the whole model)", s.testText(slope, p.allowance, level),
			format.Is("R²", format.Unit(a.RSquared.V)))
	}
	return text + ", against " + s.SlopeFigure(p.Plain.Slope.V) + " with nothing held fixed."
}

// Table is the coefficients, of which there must be some. It has no t, so that it fits 80 columns.
func (p *Partial) Table(level float64) Table {
	withoutT := func(row []string) []string { return slices.Delete(row, 3, 4) }
	t := Table{Headings: withoutT(coefficientHeadings(level))}
	if !p.allowance.IsClassical() {
		t.Headings[3], t.Headings[4] = "classical p", "classical "+format.Percent(level)
	}
	for _, e := range p.Adjusted(level).Estimates {
		t.Rows = append(t.Rows, withoutT(coefficientRow(e.name, e.Coefficient, e.per.Days/p.study.Y.Per.Days)))
	}
	return t
}

// BasesText says what the categories in the table are compared with; "" if there are none.
func (p *Partial) BasesText() string {
	var bases []string
	for _, t := range p.design.terms {
		if t.Level != "" {
			bases = append(bases, format.Name(t.Column)+" "+format.Name(t.Base))
		}
	}
	if bases == nil {
		return ""
	}
	bases = slices.Compact(bases)
	return "Categories are compared with " + format.List(bases, len(bases)) + "."
}

// notableInflation is the variance inflation factor from which terms are called nearly collinear.
const notableInflation = 10

// CollinearText names the controls that others determine, wholly or nearly; "" if there are none.
func (p *Partial) CollinearText() string {
	if p.model == nil {
		return ""
	}
	const mostNamed = 3
	var sentences []string
	aliased := slices.Sorted(maps.Keys(p.model.Aliased))
	for _, j := range aliased[:min(len(aliased), mostNamed)] {
		why := "is collinear with " + p.columnsOf(p.model.Aliased[j])
		if p.model.Aliased[j] == nil {
			why = "never varies"
		}
		sentences = append(sentences, fmt.Sprintf("The control %s %s, so it is left out.", p.design.terms[j].Name, why))
	}
	if more := len(aliased) - mostNamed; more > 0 {
		sentences = append(sentences, fmt.Sprintf("That also holds for %s.", format.Plural(more, "more term")))
	}
	var near []int
	_, terms := p.model.Coefficients(DefaultLevel)
	last := len(terms) - 1
	for j, t := range terms[:last] {
		if t.Inflation >= notableInflation && p.design.terms[j].Level == "" { // a small base category inflates the others harmlessly
			near = append(near, j)
		}
	}
	if inflation := terms[last].Inflation; inflation >= notableInflation {
		sentences = append(sentences, fmt.Sprintf(
			"The controls account for %s of the variation in %s, so little is left to give a slope (VIF %s).",
			format.Percent(1-1/inflation), p.study.X.Noun, format.Digits(inflation, 3)))
	}
	if near != nil {
		sentences = append(sentences, fmt.Sprintf("Nearly collinear with other terms (VIF %d or more), so imprecisely estimated: %s.",
			notableInflation, p.columnsOf(near)))
	}
	return Join(sentences...)
}

// Shift says how the adjusted slope and the partial r differ in another partial, as a phrase.
func (p *Partial) Shift(to *Partial) string {
	if to.Why != "" {
		return "there is no adjusted slope: " + to.Why
	}
	return p.study.namedSlopeShift("the adjusted slope", &p.Fit, &to.Fit) + " and " +
		shift("the partial r", p.Fit.R, to.Fit.R, format.Unit, "strengthens", "weakens")
}

// ToggleText says what some rows do to the adjusted slope. other is their [Study.PartialToggling].
func (p *Partial) ToggleText(rows points.Rows, other *Partial) string {
	s, word := p.study, "without "
	if len(rows) == 1 && !p.design.isComplete(rows[0]) {
		return format.Sentence(s.Name(rows...) + " lacks a value of a control, so it has no part in the adjusted slope")
	}
	if s.AllDropped(rows) {
		word = "with "
	}
	return format.Sentence(word + s.Name(rows...) + " " + p.Shift(other))
}

// Slope is the adjusted slope.
func (p *Partial) Slope() stats.Value {
	if p.Why != "" {
		return stats.Undefined(stats.Reason(p.Why))
	}
	return p.Fit.Slope
}
