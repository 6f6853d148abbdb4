package tipping

import (
	"fmt"
	"strconv"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// Caveat goes with every result.
const Caveat = "Any result can be tipped by choosing rows, so this measures how fragile it is, and is no reason to remove them. " +
	"A smaller set may exist."

// aim is what the removal is to do: "flip the slope's sign".
func (p *Path) aim() string {
	if p.Goal == Sign {
		return "flip the slope's sign"
	}
	if p.isOnlyClassical() {
		return "take the classical " + p.Name()
	}
	return "take " + p.Name()
}

// Name labels the goal: "sign", or "p above 0.05".
func (p *Path) Name() string {
	switch {
	case p.Goal == Sign:
		return "sign"
	case p.isSignificant(&p.study.Fit):
		return "p above " + format.Number(1-p.level)
	}
	return "p below " + format.Number(1-p.level)
}

// CountText is the size of the set.
func (p *Path) CountText() string {
	if !p.Found() {
		return "not found"
	}
	return format.Count(len(p.Rows))
}

// UsualText is the size of the set for clean data.
func (p *Path) UsualText() string {
	switch {
	case p.Trace == nil:
		return format.None
	case p.Usual == 0:
		return "over half"
	}
	return format.Count(p.Usual)
}

// Headline gives the count, beside what is usual.
func (p *Path) Headline() string {
	if !p.Found() {
		return format.Sentence(p.Why)
	}
	return study.Join(format.Sentence(p.claim()), p.comparison())
}

func (p *Path) claim() string {
	return fmt.Sprintf("removing %s of %s is enough to %s", format.Count(len(p.Rows)), format.Plural(p.study.Fit.N, "row"), p.aim())
}

// refitText gives the p-values that the sentences use, with all the rows and without the set; "" if both are classical.
func (p *Path) refitText() string {
	if !p.Found() || !p.isOnlyClassical() {
		return ""
	}
	test := func(in *study.Inference) string {
		if !in.Slope.P.OK() {
			return "no p"
		}
		return format.PIs(in.Slope.P.V) + " (" + in.MethodName() + ")"
	}
	lead := "The conclusion changes too: "
	switch {
	case p.ConclusionStands() && p.All.DoubtsIndependence():
		lead = "If the rows are independent, the conclusion stands: "
	case p.ConclusionStands():
		lead = "But the conclusion stands: "
	}
	return lead + test(p.All) + " becomes " + test(p.Rest) + "."
}

func (p *Path) comparison() string {
	if p.ConclusionStands() {
		return p.refitText()
	}
	usual := "about " + p.UsualText()
	if p.Usual == 0 {
		usual = p.UsualText()
	}
	if p.IsUnusual() {
		return "That is few: clean data of this size and strength give " + usual + "."
	}
	return "Clean data of this size and strength give " + usual + ", so that is not unusually few."
}

// Text is the Headline with the refit and the first rows.
func (p *Path) Text() string {
	if !p.Found() {
		return p.Headline()
	}
	rows := "It is " + p.study.Name(p.Rows[0]) + "."
	if len(p.Rows) > 1 {
		const mostNamed = 10
		var numbers []string
		for _, row := range p.Rows[:min(len(p.Rows), mostNamed)] {
			numbers = append(numbers, strconv.Itoa(row+1))
		}
		rows = "In order of removal they are rows " + format.List(numbers, len(p.Rows)) + "."
	}
	var changes string
	if !p.ConclusionStands() { // or else the comparison has said it
		changes = p.refitText()
	}
	return study.Join(format.Sentence(p.claim()+": "+p.shift(&p.Without)), rows, p.comparison(), changes)
}

// shift goes from the study's figure to a fit's. A p-value comes with R².
func (p *Path) shift(fit *stats.Fit) string {
	s := p.study
	if p.Goal == Sign || !p.P(fit).OK() {
		return fmt.Sprintf("the slope goes from %s to %s", s.SlopeFigure(s.Fit.Slope.V), s.SlopeFigure(fit.Slope.V))
	}
	test := func(f *stats.Fit) string {
		return format.PIs(p.P(f).V) + " (" + format.Is("R²", format.Unit(f.RSquared.V)) + ")"
	}
	if p.isOnlyClassical() {
		return "classical " + format.PIs(p.P(&s.Fit).V) + " becomes " + test(fit)
	}
	return test(&s.Fit) + " becomes " + test(fit)
}

// Text says what the rows taken out so far have done.
func (s *Stage) Text() string {
	if len(s.Out) == 0 {
		return s.Headline()
	}
	without := s.study.Name(s.Out[0])
	if len(s.Out) > 1 {
		without = "these " + format.Plural(len(s.Out), "row")
	}
	text := format.Sentence("without " + without + ", " + s.shift(&s.Fit))
	switch {
	case len(s.Out) < len(s.Rows):
		return text
	case s.Found() && s.isOnlyClassical():
		classical := format.Sentence("without " + without + ", classical " + format.PIs(s.P(&s.Fit).V))
		return study.Join(classical, s.refitText())
	case s.Found():
		return text + " That shows how fragile it is, and is no reason to remove any."
	}
	return text + " The search stops here."
}

// MethodCaution says that the search used the classical p-value, if that does not suit the data; else "".
func MethodCaution(in *study.Inference) string {
	switch {
	case in.Pending || !in.Slope.P.OK():
		return ""
	case in.DoubtsIndependence():
		return "The search supposes independent rows, and here neighbours go together, so its p-values may be far too small."
	case !in.Adjusted():
		return ""
	}
	return fmt.Sprintf("The search uses classical p-values and intervals; %s, all the rows give %s.",
		in.Allowance(), format.PIs(in.Slope.P.V))
}
