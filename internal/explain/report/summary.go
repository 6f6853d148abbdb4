package report

import (
	"cmp"
	"fmt"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/format"
)

// briefLines is the most lines of a brief report.
const briefLines = 24

// part is a paragraph of the summary.
type part int

// The parts, in their order.
const (
	asked part = iota // the answer to what a flag asked
	misleading
	adjusted
	line
	certainty
	extras
)

// sentence is a piece of the summary. When a brief report would be too long, the most dispensable go first.
type sentence struct {
	part        part
	text        string
	dispensable int // 0 for one that must stay
}

// summary is sentences, in the order in which each part has them.
type summary []sentence

func (all *summary) say(p part, dispensable int, texts ...string) {
	for _, text := range texts {
		*all = append(*all, sentence{p, text, dispensable})
	}
}

// summary says what would mislead, what the line is, and how sure that is.
func (r *Report) summary() (all summary) {
	s, in := r.study, r.inference
	if !s.Fit.Exists() {
		all.say(line, 0, format.Sentence("there is "+s.Missing(&s.Fit)), r.leftOut)
		return all
	}
	// last is the last of the parts about the slope that was checked, and plain the one that tests the plain slope.
	reliance, last, plain := r.checked.inference.Reliance(), certainty, certainty
	verdict := cmp.Or(reliance.Verdict, format.Sentence(in.PlainVerdict()))
	if r.coupling != nil {
		verdict = changetext.NotZero
	}
	if found := r.options.BeforeAfter; found != nil {
		all.say(asked, 0, s.UnadjustedText(), found.Caution(), found.ComparisonText().Long)
		if found.Comparisons != nil {
			all.say(asked, 0, "With the groups taken together:")
		}
		all.say(asked, 0, found.VerdictText().Long, found.SplitText(), found.ShapeText())
	}
	if p := r.partial; p != nil {
		all.say(adjusted, 0, p.Text(), p.SlopeText(r.options.Level), r.controlCaution())
	}
	if r.checked.study.IsHeld() {
		all.say(line, 0, "With nothing held fixed:")
		last, plain, verdict = adjusted, line, format.Sentence(in.PlainVerdict())
	}
	all.say(line, 0, s.EquationText(), s.WeightsText())
	all.say(line, 1, s.SlopeText())
	all.say(line, 2, s.StrengthText())
	all.say(line, 1, r.leftOut)
	if s.Fit.RSquared.OK() {
		all.say(plain, 2, in.IntervalText())
		all.say(plain, 3, verdict)
		all.say(plain, 2, in.TextbookText())
	}
	r.addWarnings(&all, reliance, last)
	if s.Analysis.Solve != "" || r.predictions != nil {
		all.say(certainty, 2, r.weightsOffer())
	}
	if s.Edited() {
		all.say(certainty, 2, explain.Illustrative)
	}
	return all
}

// addWarnings begins with the findings that may explain the others: those of another column, and then of rows. Those
// that would not mislead go at the end of another part.
func (r *Report) addWarnings(all *summary, reliance explain.Reliance, aside part) {
	d := r.checked.diagnosis
	add := func(kinds ...study.FindingKind) {
		for _, f := range r.findings {
			isMinor := f.IsSlight() && !r.checked.study.IsHeld() ||
				f.Kind == study.Runs && !d.MayBeSeries && f.Role == nil ||
				f.Kind == study.Fan || f.Kind == study.NonNormal
			switch {
			case !slices.Contains(kinds, f.Kind):
			// It is the step.
			case f.Kind == study.Curve && r.options.BeforeAfter != nil && !r.options.BeforeAfter.Bends:
			case isMinor:
				all.say(aside, 1, f.Text)
			default:
				all.say(misleading, 0, f.Text)
				all.say(misleading, 1, r.adviceOn(f.Finding))
			}
		}
	}
	add(study.Coupled, study.Reversal, study.Confounded, study.SharedTrend)
	all.say(misleading, 0, reliance.Warning.Long)
	add(study.Curve, study.Intercept)
	all.say(misleading, 0, r.logsOffer())
	all.say(misleading, 1, r.study.ImpossibleSharesText())
	add(study.Serial, study.Runs, study.Clustered, study.Fan, study.NonNormal)
	if d.Has(study.Clustered) {
		all.say(misleading, 1, reliance.Cluster.Long)
	} else if c := d.Clusters; c != nil {
		place, dispensable := aside, 3
		if r.checked.inference.ClustersHideSlope() {
			place, dispensable = misleading, 0
		}
		all.say(place, dispensable, d.Checks[study.Independence].Text.Long, r.clusterOffer(c))
		all.say(aside, 3, reliance.Cluster.Long)
	}
	all.say(aside, 0, reliance.Aside.Long)
}

func (all summary) paragraphs() []string {
	var parts [extras + 1]string
	for _, s := range all {
		parts[s.part] = explain.Join(parts[s.part], s.text)
	}
	return explain.Said(parts[:]...)
}

func (r *Report) addSummary(p doc.Page, sentences summary) {
	p.Add(doc.Title(r.title()))
	for _, text := range sentences.paragraphs() {
		addText(p, text)
	}
}

func (r *Report) title() string {
	s, what := r.study, r.study.Title()
	if name := s.FitName(); name != "" {
		what += ", " + name
	}
	return fmt.Sprintf("%s: %s, %s", s.DataTitle(), what, s.Count())
}

// composeBrief writes the summary, with what the options asked for, in at most briefLines lines of text.
func (r *Report) composeBrief(p doc.Page) {
	s, all := r.study, r.summary()
	if r.groups != nil && (r.groups.Finding == nil || r.groups.Finding.Kind == study.Reversal) && s.Fit.Slope.OK() {
		all.say(extras, 4, s.CommonSlopeText(r.groups, r.options.Level))
	}
	if r.groups != nil && r.groups.SlopesDiffer(r.options.Level) {
		all.say(extras, 3, explain.Join(r.groups.EqualSlopesText(r.options.Level),
			s.GroupSlopesText(r.groups)))
	}
	if found := r.options.Tipping; found != nil {
		all.say(extras, 1, explain.Join(tippingtext.Headline(found.Paths[0]),
			tippingtext.Headline(found.Paths[1]), tippingtext.Caveat))
	}
	if r.partial != nil && (s.Analysis.Solve != "" || r.predictions != nil ||
		r.options.Resampling != nil) {
		all.say(extras, 0, "Nothing is held fixed in what follows.")
	}
	all.say(extras, 3, r.inference.SolutionsReport()...)
	all.say(extras, 4, r.predictions...)
	if found := r.options.BeforeAfter; found != nil {
		all.say(asked, 1, found.Basis())
	}
	if found := r.options.Resampling; found != nil {
		shuffle, bootstrap := resampletext.Sentences(found, r.diagnosis, r.inference)
		all.say(extras, 2, explain.Join(shuffle, bootstrap, r.seedText()))
	}

	lines := func(sentences summary) int {
		count := p.Lines(r.title())
		for _, text := range sentences.paragraphs() {
			count += 1 + p.Lines(text)
		}
		return count
	}
	shown := all
	for lines(shown) > briefLines && len(all) > 1 {
		last := 0
		for i := range all {
			if all[i].dispensable >= all[last].dispensable {
				last = i
			}
		}
		all = slices.Delete(all, last, last+1)
		final := slices.MaxFunc(all, func(a, b sentence) int { return cmp.Compare(a.part, b.part) }).part
		shown = append(slices.Clip(all), sentence{final, "The full report has more.", 0})
	}
	r.addSummary(p, shown)
}
