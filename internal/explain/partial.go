package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"fulcrum/internal/analysis/design"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Partial is the fit with columns held fixed, and its sentences.
type Partial struct {
	*study.Partial
	Control string // the controls' names, safe to show
	Why     string // why there is no adjusted slope; "" if there is one

	study *Study
}

// Partial holds the control columns fixed. At least one must be chosen. It walks the data.
func (s *Study) Partial() *Partial {
	controls := s.Analysis.Controls()
	p := &Partial{Partial: s.Study.Partial(), Control: format.Some(controls, len(controls), s.noun), study: s}
	p.Why = p.problemText()
	return p
}

// Held is the study of the adjusted slope: see [study.Partial.Held].
func (p *Partial) Held() *Study { return &Study{*p.Partial.Held(), p.study.X, p.study.Y} }

func (p *Partial) variable(column int) Variable { return NewVariable(p.study.Snapshot, column) }

// WhyNoControls says why no column can be held fixed under the chosen fit; "" if one can.
func WhyNoControls(m stats.Model) string {
	if m.HasR() {
		return ""
	}
	return "columns are held fixed only for a straight line with a free intercept, and the fit is a " + ShapeName(m)
}

func (p *Partial) problemText() string {
	const nothingLeft = "nothing is left of %s with %s held fixed"
	switch s := p.study; p.Problem {
	case study.NeedsFreeLine:
		return WhyNoControls(s.Fit.Model)
	case study.TooManyTerms:
		return fmt.Sprintf("%s has %s different values, and at most %d terms can be held fixed",
			p.variable(p.Crowded.Column).Name, format.Count(len(p.Crowded.Levels)), design.MaxTerms)
	case study.ConstantControls:
		return fmt.Sprintf("every %s is the same", p.Control)
	case study.NoSpareRows:
		return Reason(stats.TooFewPoints)
	case study.ConstantX:
		return s.Why(stats.ConstantX, &p.Plain)
	case study.NothingLeftOfX:
		return fmt.Sprintf(nothingLeft, s.X.Noun, p.columnsOf(p.Determining))
	case study.NothingLeftOfY:
		return fmt.Sprintf(nothingLeft, s.Y.Noun, p.Control)
	}
	return ""
}

var slopeChanges = map[study.Change]string{
	study.NeverClear:           "Either slope could be chance.",
	study.NowClear:             "Only now is the slope more than chance.",
	study.MostlyGoneAndUnclear: "Most of the slope goes, and the rest could be chance.",
	study.NowUnclear:           "The slope could now be chance.",
	study.ChangesSign:          "The slope changes sign.",
	study.MostlyGone:           "Most of the slope goes, but not all.",
	study.AboutTheSame:         "The slope changes little.",
	study.PartlyGone:           "Part of the slope goes.",
	study.Steeper:              "The slope steepens.",
}

// Summary compares the partial r with the plain one, and says what becomes of the slope.
func (p *Partial) Summary() format.Phrase {
	if p.Why != "" {
		return format.Words("no partial r: " + p.Why).Sentence()
	}
	return format.Phrasef("With %s held fixed, %s (the partial r).", p.heldText(), plainR.shift(p.Plain.R, p.Fit.R)).
		Then(p.lackingText(), slopeChanges[p.Change()])
}

// Text is the Summary in full.
func (p *Partial) Text() string { return p.Summary().Long }

// TrendText warns against trusting a slope that is left once a time is held fixed as a line; "" for any other.
func (p *Partial) TrendText() string {
	column, found := p.SteadyTime()
	if !found {
		return ""
	}
	return fmt.Sprintf("Holding %s fixed takes out only a steady trend. Unrelated series often still match, "+
		"if they wander or were picked from many, so a small p-value is weak evidence of a link.",
		p.study.noun(column))
}

// CodesText gives the other conclusion, if a control's numbers stand for groups. There must be Codes.
func (p *Partial) CodesText() string {
	s, c := p.study, p.Codes
	return fmt.Sprintf("If the %d values of %s stand for groups, the adjusted slope is instead %s (95%% interval %s).",
		c.Count, s.noun(c.Column), format.Signed(s.SlopeFigure(c.Slope.Estimate.V)),
		s.RateInterval(c.Slope.CI, format.Number))
}

// heldText names the controls, and says how those that hold numbers enter the model.
func (p *Partial) heldText() string {
	var names, lines []string
	for _, c := range p.Design.Controls {
		switch noun := p.study.noun(c.Column); {
		case !c.Grouped:
			lines = append(lines, noun)
		case p.study.Column(c.Column).Kind == table.Text:
			names = append(names, noun)
		default:
			names = append(names, noun+" (as groups)")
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
	return format.And(append(names, lines...))
}

func (p *Partial) lackingText() string {
	if p.Lacking == 0 {
		return ""
	}
	lack := "no number for " + p.Control
	if len(p.Design.Controls) > 1 {
		lack = "a control missing"
	} else if p.Design.Controls[0].Grouped {
		lack = "no " + p.Control
	}
	return fmt.Sprintf("Both are for the same %s, leaving out %s with %s.",
		format.Plural(p.Plain.N, "row"), format.Count(p.Lacking), lack)
}

// SlopeText gives the adjusted slope with its interval, beside the slope of the same rows with nothing held fixed;
// "" if there is none.
func (p *Partial) SlopeText(level float64) string {
	s, a := p.study, p.Adjusted(level)
	if a == nil {
		return ""
	}
	slope := a.ClassicalSlope()
	text := "The adjusted slope is " + s.SlopeFigure(slope.Estimate.V)
	if slope.P.OK() {
		text += fmt.Sprintf(" (%s; %s for the whole model)", s.testText(slope, p.Allowance(), level),
			format.Is("R²", format.Unit(a.RSquared.V)))
	}
	return text + ", against " + s.SlopeFigure(p.Plain.Slope.V) + " with nothing held fixed."
}

// Table is the coefficients, of which there must be some. It has no t, so that it fits 80 columns.
func (p *Partial) Table(level float64) doc.Table {
	withoutT := func(row []string) []string { return slices.Delete(row, 3, 4) }
	t := doc.Table{Headings: withoutT(coefficientHeadings(level))}
	if !p.Allowance().IsClassical() {
		t.Headings[3], t.Headings[4] = "classical p", "classical "+format.Percent(level)
	}
	for _, e := range p.Adjusted(level).Estimates {
		name, per := p.termName(e.Of)
		t.Rows = append(t.Rows, withoutT(coefficientRow(name, e.Coefficient, per.Days/p.study.Y.Per.Days)))
	}
	return t
}

// BasesText says what the categories in the table are compared with; "" if there are none.
func (p *Partial) BasesText() string {
	var bases []string
	for _, t := range p.Design.Terms {
		if t.Level != "" {
			bases = append(bases, format.Name(p.ColumnOf(t))+" "+format.Name(t.Base))
		}
	}
	if bases == nil {
		return ""
	}
	return "Categories are compared with " + format.And(slices.Compact(bases)) + "."
}

// ColumnOf is the name of a term's column, as it was read or given; "" for the intercept.
func (p *Partial) ColumnOf(t design.Term) string {
	if t.Column == table.None {
		return ""
	}
	return p.variable(t.Column).Column
}

// columnsOf names the columns of some terms, each once.
func (p *Partial) columnsOf(terms []int) string {
	var names []string
	for _, j := range terms {
		names = append(names, format.Name(p.ColumnOf(p.Design.Terms[j])))
	}
	return format.And(slices.Compact(names))
}

// termName labels a term, and gives the period that its coefficient is shown for.
func (p *Partial) termName(t design.Term) (name string, per Period) {
	if t.Column == table.None {
		return "intercept", Period{Days: 1}
	}
	v := p.variable(t.Column)
	if t.IsX {
		v = p.study.X
	}
	name, per = v.symbol, v.Per
	if v.Log {
		name = v.Name
	}
	switch {
	case t.Level != "":
		name += ": " + format.ShortName(t.Level, 24)
	case v.Date:
		name += ", per " + cmp.Or(per.Name, day.Name).One()
	}
	return name, per
}

// CollinearText names the controls that others determine, wholly or nearly; "" if there are none.
func (p *Partial) CollinearText() string {
	const maxNamed = 3
	var sentences []string
	found := p.Collinearity()
	aliased := slices.Sorted(maps.Keys(found.Aliased))
	for _, j := range aliased[:min(len(aliased), maxNamed)] {
		name, _ := p.termName(p.Design.Terms[j])
		sentence := fmt.Sprintf("The control %s never varies, so it is left out.", name)
		if others := found.Aliased[j]; others != nil {
			sentence = fmt.Sprintf("The control %s is collinear with %s, so it is left out.", name, p.columnsOf(others))
		}
		sentences = append(sentences, sentence)
	}
	if more := len(aliased) - maxNamed; more > 0 {
		sentences = append(sentences, fmt.Sprintf("That also holds for %s.", format.Plural(more, "more term")))
	}
	if found.OfX > 0 {
		sentences = append(sentences, fmt.Sprintf(
			"The controls account for %s of the variation in %s, so little is left to give a slope (VIF %s).",
			format.Percent(1-1/found.OfX), p.study.X.Noun, format.Digits(found.OfX, 3)))
	}
	if found.Near != nil {
		sentences = append(sentences, fmt.Sprintf(
			"Nearly collinear with other terms (VIF %d or more), so imprecisely estimated: %s.",
			study.NotableInflation, p.columnsOf(found.Near)))
	}
	return Join(sentences...)
}
