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

// summary says what would mislead, what the line is, and how sure that is.
func (r *Report) summary() []sentence {
	s, in := r.study, r.inference
	if !s.Fit.Exists() {
		return []sentence{{line, format.Sentence("there is " + s.Missing(&s.Fit)), 0}, {line, r.leftOut, 0}}
	}
	// last is the last of the parts about the slope that was checked, and plain the one that tests the plain slope.
	reliance, last, plain := r.checked.inference.Reliance(), certainty, certainty
	verdict := cmp.Or(reliance.Verdict, format.Sentence(in.PlainVerdict()))
	if r.coupling != nil {
		verdict = changetext.NotZero
	}
	all := r.beforeAfterSentences()
	if p := r.partial; p != nil {
		all = append(all, sentence{adjusted, p.Text(), 0}, sentence{adjusted, p.SlopeText(r.options.Level), 0},
			sentence{adjusted, r.controlCaution(), 0})
	}
	if r.checked.study.IsHeld() {
		all, last, plain = append(all, sentence{line, "With nothing held fixed:", 0}), adjusted, line
		verdict = format.Sentence(in.PlainVerdict())
	}
	all = append(all, sentence{line, s.EquationText(), 0}, sentence{line, s.WeightsText(), 0},
		sentence{line, s.SlopeText(), 1}, sentence{line, s.StrengthText(), 2}, sentence{line, r.leftOut, 1})
	if s.Fit.RSquared.OK() {
		all = append(all, sentence{plain, in.IntervalText(), 2}, sentence{plain, verdict, 3},
			sentence{plain, in.TextbookText(), 2})
	}
	all = append(all, r.warnings(reliance, last)...)
	if s.Analysis.Solve != "" || r.predictions != nil {
		all = append(all, sentence{certainty, r.weightsOffer(), 2})
	}
	if s.Edited() {
		all = append(all, sentence{certainty, explain.Illustrative, 2})
	}
	return all
}

// warnings begins with the findings that may explain the others: those of another column, and then of rows. Those
// that would not mislead go at the end of another part.
func (r *Report) warnings(reliance explain.Reliance, aside part) (all []sentence) {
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
				all = append(all, sentence{aside, f.Text, 1})
			default:
				all = append(all, sentence{misleading, f.Text, 0}, sentence{misleading, r.adviceOn(f.Finding), 1})
			}
		}
	}
	add(study.Coupled, study.Reversal, study.Confounded, study.SharedTrend)
	all = append(all, sentence{misleading, reliance.Warning.Long, 0})
	add(study.Curve, study.Intercept)
	all = append(all, sentence{misleading, r.logsOffer(), 0}, sentence{misleading, r.study.ImpossibleSharesText(), 1})
	add(study.Serial, study.Runs, study.Clustered, study.Fan, study.NonNormal)
	if d.Has(study.Clustered) {
		all = append(all, sentence{misleading, reliance.Cluster.Long, 1})
	} else if c := d.Clusters; c != nil {
		place, dispensable := aside, 3
		if r.checked.inference.ClustersHideSlope() {
			place, dispensable = misleading, 0
		}
		all = append(all, sentence{place, d.Checks[study.Independence].Text.Long, dispensable},
			sentence{place, r.clusterOffer(c), dispensable}, sentence{aside, reliance.Cluster.Long, 3})
	}
	return append(all, sentence{aside, reliance.Aside.Long, 0})
}

func paragraphsOf(sentences []sentence) (paragraphs []string) {
	var parts [extras + 1]string
	for _, s := range sentences {
		parts[s.part] = explain.Join(parts[s.part], s.text)
	}
	return slices.DeleteFunc(parts[:], func(text string) bool { return text == "" })
}

func (r *Report) addSummary(p doc.Page, sentences []sentence) {
	p.Add(doc.Title(r.title()))
	for _, text := range paragraphsOf(sentences) {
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
		all = append(all, sentence{extras, s.CommonSlopeText(r.groups, r.options.Level), 4})
	}
	if r.groups != nil && r.groups.SlopesDiffer(r.options.Level) {
		all = append(all, sentence{extras, explain.Join(r.groups.EqualSlopesText(r.options.Level),
			s.GroupSlopesText(r.groups)), 3})
	}
	if found := r.options.Tipping; found != nil {
		all = append(all, sentence{extras, explain.Join(tippingtext.Headline(found.Paths[0]),
			tippingtext.Headline(found.Paths[1]), tippingtext.Caveat), 1})
	}
	if r.partial != nil && (s.Analysis.Solve != "" || r.predictions != nil ||
		r.options.Resampling != nil) {
		all = append(all, sentence{extras, "Nothing is held fixed in what follows.", 0})
	}
	for _, item := range r.inference.SolutionsReport() {
		all = append(all, sentence{extras, item, 3})
	}
	for _, prediction := range r.predictions {
		all = append(all, sentence{extras, r.inference.PredictionReport(prediction.X), 4})
	}
	if found := r.options.BeforeAfter; found != nil {
		all = append(all, sentence{asked, found.Basis(), 1})
	}
	if found := r.options.Resampling; found != nil {
		shuffle, bootstrap := resampletext.Sentences(found, r.diagnosis, r.inference)
		all = append(all, sentence{extras, explain.Join(shuffle, bootstrap, r.seedText()), 2})
	}

	lines := func(sentences []sentence) int {
		count := p.Lines(r.title())
		for _, text := range paragraphsOf(sentences) {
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
