package report

import (
	"cmp"
	"fmt"
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/format"
)

// briefLines is the most lines of a brief report.
const briefLines = 24

// sentence is a part of the summary. When a brief report would be too long, the most dispensable go first.
type sentence struct {
	text        string
	dispensable int // 0 for one that must stay
}

// summary is the analysis as one paragraph.
func (r *Report) summary() []sentence {
	s, in := r.study, r.inference
	if !s.Fit.Exists() {
		return []sentence{{format.Sentence("there is " + s.Missing(&s.Fit)), 0}, {r.leftOut, 0}}
	}
	all := []sentence{{s.EquationText(), 0}, {s.WeightsText(), 0}, {s.SlopeText(), 1}, {s.ImpossibleSharesText(), 1}, {s.StrengthText(), 2}}
	if s.Fit.RSquared.OK() {
		all = append(all, sentence{format.Sentence(in.Verdict()), 3}, sentence{in.IntervalText(), 2})
	}
	for _, f := range r.findings {
		all = append(all, sentence{cmp.Or(f.Brief, f.Text), 0}, sentence{r.adviceOn(f.Finding), 1})
	}
	all = append(all, sentence{r.logsOffer(), 0}, sentence{r.leftOut, 1})
	if s.Analysis.Solve != "" || r.predictions != nil {
		all = append(all, sentence{r.weightsOffer(), 2})
	}
	if s.Edited() {
		all = append(all, sentence{explain.Illustrative, 2})
	}
	if p := r.partial; p != nil {
		all = append(all, sentence{p.Text(), 0}, sentence{p.SlopeText(r.options.Level), 0}, sentence{r.controlCaution(), 0})
	}
	return all
}

func paragraphOf(sentences []sentence) string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.text
	}
	return explain.Join(texts...)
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
	if r.groups != nil && r.groups.Finding == nil && s.Fit.Slope.OK() {
		all = append(all, sentence{s.CommonSlopeText(r.groups, r.options.Level), 4})
	}
	if r.groups != nil && r.groups.SlopesDiffer(r.options.Level) {
		all = append(all, sentence{r.groups.EqualSlopesText(r.options.Level), 3})
	}
	if r.partial != nil && (s.Analysis.Solve != "" || r.predictions != nil || r.options.Trust != (Trust{})) {
		all = append(all, sentence{"Nothing is held fixed in what follows.", 0})
	}
	for _, item := range r.inference.SolutionsReport() {
		all = append(all, sentence{item, 3})
	}
	for _, prediction := range r.predictions {
		all = append(all, sentence{r.inference.PredictionReport(prediction.X), 4})
	}
	if found := r.options.Tipping; found != nil {
		all = append(all, sentence{explain.Join(tippingtext.Headline(found.Paths[0]), tippingtext.Headline(found.Paths[1]), tippingtext.Caveat), 2})
	}
	if found := r.options.BeforeAfter; found != nil {
		all = append(all, sentence{
			explain.Join(found.Caution(), found.SplitText(), found.Verdict(), found.ComparisonText(), found.Basis()), 1,
		})
	}
	if found := r.options.Resampling; found != nil {
		shuffle, bootstrap := resampletext.Sentences(found, r.diagnosis, r.inference)
		all = append(all, sentence{explain.Join(shuffle, bootstrap, r.seedText()), 2})
	}

	const more = " The full report has more."
	room := briefLines - p.Lines(r.title()) - 1
	text := paragraphOf(all)
	for p.Lines(text) > room && len(all) > 1 {
		last := 0
		for i := range all {
			if all[i].dispensable >= all[last].dispensable {
				last = i
			}
		}
		all = slices.Delete(all, last, last+1)
		text = paragraphOf(all) + more
	}
	p.Add(doc.Title(r.title()), doc.Plain.Text(text))
}
