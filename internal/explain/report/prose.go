package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Compose writes the report as an answer to the usual assignment. A section with nothing to say is left out.
func (r *Report) Compose(p doc.Page) {
	r.leftOut = r.study.LeftOutText()
	if r.options.League != nil {
		r.composeLeague(p)
		return
	}
	if r.options.Brief {
		r.composeBrief(p)
		return
	}
	s := r.study
	r.addSummary(p, r.summary())
	p.Add(doc.Heading("Data"), doc.List(provenance.Notes(s)))
	if s.Fit.N > 1 {
		p.Add(s.SummaryTable())
	}
	if s.Fit.Exists() {
		r.lineSection(p)
	}
	if len(r.dropped) > 0 {
		r.droppedSection(p)
	}
	if r.inference.P.OK() {
		r.inferenceSection(p)
	}
	r.checksSection(p)
	r.unadjustedList(p, "Predictions", r.predictions)
	r.unadjustedList(p, "Solved for "+s.X.Noun, r.inference.SolutionsReport())
	if r.robust != nil {
		r.unadjustedList(p, "Resistant to outliers", s.RobustTexts(r.robust))
	}
	if r.groups != nil {
		r.groupSection(p)
	}
	if r.partial != nil {
		r.controlSection(p)
	}
	if r.options.Tipping != nil {
		r.tippingSection(p)
	}
	if r.options.BeforeAfter != nil {
		r.beforeAfterSection(p)
	}
	if r.options.Resampling != nil {
		r.resamplingSection(p)
	}
	if r.options.Points {
		r.pointsSection(p)
	}
	// The charts come last, so that a screen reader has had everything else before them.
	if s.Fit.N > 0 {
		r.chartSection(p)
	}
	if r.options.BeforeAfter != nil {
		r.beforeAfterCharts(p)
	}
	if r.options.Resampling != nil {
		r.resamplingCharts(p)
	}
}

func (r *Report) chartSection(p doc.Page) {
	s, height := r.study, 23
	if s.Fit.N <= 10 {
		height = 14
	}
	// This kind cannot fail.
	sheet, _ := charts.NewSheet(s, charts.KindFit, charts.Extras{Level: r.options.Level, Diagnosis: r.diagnosis})
	said := append(r.inference.SolutionTexts(), s.ModelText())
	for _, sentence := range r.summary() {
		said = append(said, sentence.text)
	}
	notes := slices.DeleteFunc(sheet.Notes, func(note string) bool { return slices.Contains(said, note) })
	p.Add(doc.Heading("Charts: the scatter plot, then its residuals"))
	addText(p, notes...)
	p.Add(doc.Charts{Sheet: sheet, Height: height})
}

func (r *Report) lineSection(p doc.Page) {
	s := r.study
	p.Add(doc.Heading("The " + s.Shape()))
	items := []string{s.InterceptText()}
	if s.Fit.ResidualSE.V > 0 {
		items = append(items, s.ScatterText())
	}
	if math.Abs(s.Fit.R.V) >= 0.1 || !s.Fit.Model.HasR() {
		items = append(items, explain.Lurking)
	}
	p.Add(doc.List(items))
}

func (r *Report) droppedSection(p doc.Page) {
	s := r.study
	with := s.Contrast(r.dropped)
	r.unadjustedHeading(p, "With and without the dropped rows")
	addText(p, s.DroppedText(with))
	p.Add(s.FitTable("fit", []string{"with", "without"}, []*stats.Fit{&with.Fit, &s.Fit}, r.options.Level))
}

func (r *Report) inferenceSection(p doc.Page) {
	s, in := r.study, r.inference
	p.Add(doc.Heading("Inference"))
	if in.Adjusted() {
		addText(p, in.MethodText())
	}
	p.Add(in.CoefficientTable())
	if s.Fit.Model.HasSlope() {
		addText(p, in.OneSidedText(), in.RIntervalText())
	}
	p.Add(s.ANOVATable(&in.Classical))
}

// checksSection gives each check that had something to work on, and the others together.
func (r *Report) checksSection(p doc.Page) {
	var items, idle []string
	var lastIdle string
	for _, c := range r.checked.diagnosis.Checks {
		item := fmt.Sprintf("%s (%s): %s", c.Name, c.VerdictName, c.Text.Long)
		if c.Condition == study.Independence && r.checked.diagnosis.Has(study.Runs) {
			item = explain.Join(item, r.adviceOn(study.Finding{Kind: study.Runs}))
		}
		if c.Idle {
			idle, lastIdle = append(idle, strings.ToLower(c.Name)), item
		} else {
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		return
	}
	items = append(items, explain.Said(cmp.Or(r.logsOffer(), r.curveOffer()), r.weightsOffer(),
		format.Sentence(r.study.WhyPlainOnly("the search for rows that hide one another")))...)
	if len(idle) == 1 {
		items = append(items, lastIdle)
	} else if len(idle) > 1 {
		items = append(items, "Not checked, as these data cannot show it: "+format.And(idle)+".")
	}
	heading := "Checks"
	if r.checked.study.IsHeld() {
		heading += ", with " + r.partial.Control + " held fixed"
	}
	p.Add(doc.Heading(heading), doc.List(items))
}

// unadjustedList is a section of some items, if there are any.
func (r *Report) unadjustedList(p doc.Page, heading string, items []string) {
	if len(items) > 0 {
		r.unadjustedHeading(p, heading)
		p.Add(doc.List(items))
	}
}

// addText adds the sentences as one paragraph, unless they are all empty.
func addText(p doc.Page, sentences ...string) {
	if text := explain.Join(sentences...); text != "" {
		p.Add(doc.Plain.Text(text))
	}
}
