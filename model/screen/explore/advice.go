package explore

import (
	"slices"
	"unicode/utf8"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
)

// reliance is the findings if it may be said what the fit rests on; nil if not, or not yet.
func (e *Screen) reliance() *explain.Diagnosis {
	if shown := e.bench.Shown(); !shown.Guidance || !shown.Previews || !shown.Points || !shown.Line {
		return nil
	}
	return e.bench.Findings()
}

// advice is the first of these that there is: what would explain the rest, the rows that change the result, what else
// would mislead, how to read the fit, and the row that matters most.
func (e *Screen) advice() doc.Message {
	bench, s := e.bench, e.bench.Study
	plain := func(text string) doc.Message { return doc.Message{Text: text} }
	var cause, caution, bend, headline, exact doc.Message
	if e.isOwnData() || s.Source.Kind == dataset.Drawn || bench.Coupling() != nil {
		cause = doc.Warn.Message(bench.Cause())
		caution, headline = plain(bench.Caution()), plain(e.headline())
		if offer := bench.CurveOffer(); offer != "" && headline.Text == "" {
			bend = plain("The residuals bend. " + offer)
		}
	}
	if found := bench.GroupFinding(); found != nil && cause.Text == "" && bench.Shown().LineNumbers {
		press := e.host.Sprintf("Press %s to see each group's line.", ui.Compare)
		cause = doc.Warn.Message(format.Phrase{Long: found.Text,
			Short: ui.Either(found.Kind == study.Reversal, "Within the groups the trend reverses (Simpson's paradox).",
				"The trend lies mostly between the groups.")}.Then(press))
	}
	if s.Fit.Exact {
		exact = plain("The points lie exactly on a line." +
			ui.Either(e.host.Theme.Present, "", " Drag one, or click an empty place to add one, and watch r."))
	}
	warning, cluster, aside := e.restsOn()
	for _, a := range []doc.Message{cause, warning, caution, plain(e.curveText()), bend, plain(s.ModelText()), cluster,
		headline, exact, aside} {
		if a.Text != "" {
			return a
		}
	}
	if e.host.Theme.Present {
		return doc.Message{}
	}
	return plain(e.host.Sprintf("Try it: press %s to find the point that matters most, then %s to drop it. "+
		"Or drag any point, or click an empty place to add one.", ui.ActInfluential, ui.ActDrop))
}

// maxShort is what two lines of 80 columns hold, wherever they break.
const maxShort = 145

// restsOn gives each sentence of the reliance the key that selects its rows.
func (e *Screen) restsOn() (warning, cluster, aside doc.Message) {
	d := e.reliance()
	if d == nil || d.Most == nil {
		return warning, cluster, aside
	}
	say := func(ink doc.Ink, text format.Phrase, key ui.ActionID, them string) doc.Message {
		if text.Long == "" {
			return doc.Message{}
		}
		if e.host.Theme.Present { // an audience has no keys
			return ink.Message(text)
		}
		press := e.host.Sprintf("Press %s to select %s", key, them)
		all := text.Then(press + ", or drag any point.")
		if utf8.RuneCountInString(all.Short) > maxShort {
			all.Short = text.Short + " " + press + "."
		}
		return ink.Message(all)
	}
	r := d.Reliance
	switch {
	case r.ClusterLeads:
		warning = say(doc.Warn, r.Cluster, ui.ActHiddenGroup, "it")
	case slices.Equal(r.Rows, d.Most.Rows):
		warning = say(doc.Warn, r.Warning, ui.ActInfluential, "it")
	default:
		warning = say(doc.Warn, r.Warning, ui.ActHiddenGroup, ui.Either(len(r.Rows) == 1, "it", "them"))
	}
	if d.Has(study.Clustered) {
		cluster = say(doc.Warn, r.Cluster, ui.ActHiddenGroup, "it")
	}
	if d.Rows() != nil { // the long form may begin with other rows than the key selects
		r.Aside.Long = r.Aside.Short
	}
	return warning, cluster, say(doc.Plain, r.Aside, ui.ActInfluential, "it")
}

// curveText judges a curve; "" for a line.
func (e *Screen) curveText() string {
	if e.bench.Study.Fit.Model.HasSlope() {
		return ""
	}
	if offer := e.bench.CurveOffer(); offer != "" {
		return "The parabola still leaves a bend in the residuals. " + offer
	}
	if in := e.bench.Inference(); !in.Pending {
		return in.AgainstLineText()
	}
	return "Working" + doc.Pending
}
