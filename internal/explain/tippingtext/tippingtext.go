// Package tippingtext words the search for rows that tip a conclusion.
package tippingtext

import (
	"cmp"
	"errors"
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Caveat goes with every result.
const Caveat = "Any result can be tipped by choosing rows, so this measures how fragile it is, " +
	"and is no reason to remove them. " +
	"A smaller set may exist."

// aim is what the removal is to do: "flip the slope's sign".
func aim(p *tipping.Path) string {
	s := explain.Of(p.Study())
	switch {
	case p.Goal == tipping.Sign:
		return "flip the " + s.SlopeNoun() + "'s sign"
	case s.IsHeld() && p.IsOnlyClassical():
		return "take the adjusted slope's textbook " + Name(p)
	case s.IsHeld():
		return "take the adjusted slope's " + Name(p)
	case p.IsOnlyClassical():
		return "take the textbook " + Name(p)
	}
	return "take " + Name(p)
}

// Name labels the goal: "sign", or "p above 0.05".
func Name(p *tipping.Path) string {
	switch {
	case p.Goal == tipping.Sign:
		return "sign"
	case p.IsSignificant(p.Start):
		return "p above " + format.Number(1-p.Level)
	}
	return "p below " + format.Number(1-p.Level)
}

// CountText is the size of the set.
func CountText(p *tipping.Path) string {
	if !p.Found() {
		return "not found"
	}
	return format.Count(len(p.Rows))
}

// UsualText is the size of the set for clean data.
func UsualText(p *tipping.Path) string {
	switch {
	case p.Trace == nil:
		return format.None
	case p.Usual == 0:
		return "over half"
	}
	return format.Count(p.Usual)
}

// Headline gives the count, beside what is usual.
func Headline(p *tipping.Path) string {
	if !p.Found() {
		return format.Sentence(Why(p))
	}
	return explain.Join(format.Sentence(claim(p)), comparison(p))
}

func claim(p *tipping.Path) string {
	return fmt.Sprintf("removing %s of %s is enough to %s",
		format.Count(len(p.Rows)), format.Plural(p.Study().Fit.N, "row"), aim(p))
}

// refitText gives the p-values that the sentences use, with all the rows and without the set; "" if both are classical.
func refitText(p *tipping.Path) string {
	if !p.Found() || !p.IsOnlyClassical() {
		return ""
	}
	test := func(in *study.Inference) string {
		if !in.Slope.P.OK() {
			return "no p"
		}
		return format.PIs(in.Slope.P.V) + " (" + explain.MethodLabel(in.Method) + ")"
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

func comparison(p *tipping.Path) string {
	if p.ConclusionStands() {
		return refitText(p)
	}
	usual := "about " + UsualText(p)
	if p.Usual == 0 {
		usual = UsualText(p)
	}
	if p.IsUnusual() {
		return "That is few: clean data of this size and strength give " + usual + "."
	}
	return "Clean data of this size and strength give " + usual + ", so that is not unusually few."
}

// Text is the Headline with the refit and the first rows.
func Text(p *tipping.Path) string {
	if !p.Found() {
		return Headline(p)
	}
	rows := "It is " + explain.Of(p.Study()).Name(p.Rows[0]) + "."
	if len(p.Rows) > 1 {
		const maxNamed = 10
		rows = "In order of removal they are rows " + format.Some(p.Rows, maxNamed, explain.RowNumber) + "."
	}
	var changes string
	if !p.ConclusionStands() { // or else the comparison has said it
		changes = refitText(p)
	}
	return explain.Join(format.Sentence(claim(p)+": "+shift(p, p.Without).Long), rows, comparison(p), changes)
}

// shift goes from the study's figure to a fit's. A p-value comes with R².
func shift(p *tipping.Path, to tipping.Outcome) format.Phrase {
	s := explain.Of(p.Study())
	if p.Goal == tipping.Sign || !to.P.OK() || format.PIs(to.P.V) == format.PIs(p.Start.P.V) {
		goes := format.Phrase{Long: "the %s goes from %s to %s", Short: "the %s goes %s → %s"}
		return goes.Fill(s.SlopeNoun(), s.SlopeFigure(s.Fit.Slope.V), s.SlopeFigure(to.Fit.Slope.V))
	}
	test := func(o tipping.Outcome) string {
		return format.PIs(o.P.V) + " (" + format.Is("R²", format.Unit(o.RSquared.V)) + ")"
	}
	if p.IsOnlyClassical() {
		return format.Phrasef("textbook %s becomes %s", format.PIs(p.Start.P.V), test(to))
	}
	return format.Phrasef("%s becomes %s", test(p.Start), test(to))
}

// StageText says what the rows taken out so far have done.
func StageText(s *tipping.Stage) format.Phrase {
	if len(s.Out) == 0 {
		return format.Words(Headline(s.Path))
	}
	without := explain.Of(s.Study()).Name(s.Out[0])
	if len(s.Out) > 1 {
		without = "these " + format.Plural(len(s.Out), "row")
	}
	if s.Study().IsHeld() && s.Goal == tipping.Significance {
		without += " and with controls fixed"
	}
	text := format.Phrasef("Without %s, %s.", without, shift(s.Path, s.Outcome))
	switch {
	case len(s.Out) < len(s.Rows):
		return text
	case s.Found() && s.IsOnlyClassical():
		p := "textbook " + format.PIs(s.P.V) + "."
		return format.Phrase{Long: "Without " + without + ", " + p, Short: "Now " + p}.Then(refitText(s.Path))
	case s.Found():
		return text.Then("That shows how fragile it is, and is no reason to remove any.")
	}
	return text.Then("The search stops here.")
}

// MethodCaution says that the search used the classical p-value, if that does not suit the data; else "".
func MethodCaution(r *tipping.Result) string {
	in := r.Paths[tipping.Significance].All
	switch {
	case in == nil || !in.Slope.P.OK():
		return ""
	case in.Method == stats.Cluster:
		return "The search treats rows as independent, but they are in clusters, and one whole cluster may do more. " +
			"Allowing for them, " + format.PIs(in.Slope.P.V) + "."
	case in.DoubtsIndependence():
		return "The search supposes independent rows, and here neighbours go together, " +
			"so its p-values may be far too small."
	case !in.Adjusted():
		return ""
	}
	return fmt.Sprintf("The search uses textbook p-values and intervals; %s, all the rows give %s.",
		explain.Allowing(in.Method), format.PIs(in.Slope.P.V))
}

// Check says why a study is not searched. maxRows lowers [tipping.MaxRows], unless it is 0.
func Check(s *explain.Study, maxRows int) error {
	maxRows = cmp.Or(maxRows, tipping.MaxRows)
	switch tipping.Check(&s.Study, maxRows) {
	case study.NeedsPlainLine:
		return errors.New(s.WhyPlainOnly("the tipping point"))
	case tipping.TooManyRows:
		return fmt.Errorf("the tipping point is searched for in at most %s rows, and these data have %s",
			format.Grouped(maxRows), format.Grouped(s.Fit.N))
	}
	return nil
}

// Why says why no set was found; "" if one was.
func Why(p *tipping.Path) string {
	switch s := explain.Of(p.Study()); p.Problem {
	case tipping.NoSlope:
		return "there is " + s.Missing(&s.Fit)
	case tipping.NoPValue:
		return "there is no p-value to change: " + s.Why(p.Start.P.Why, &s.Fit)
	case tipping.NoSign:
		return "the slope is 0, so it has no sign to flip"
	case tipping.ExactLine:
		return "no removal flips the sign: " + explain.Reason(stats.ExactLine)
	case tipping.NotFound:
		return "no set of up to half the rows was found to " + aim(p)
	}
	return ""
}
