package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Compose writes the report as an answer to the usual assignment. A section with nothing to say is left out.
func (r *Report) Compose(p doc.Page) {
	r.leftOut = r.study.LeftOutText()
	if r.options.Brief {
		r.composeBrief(p)
		return
	}
	s := r.study
	p.Add(doc.Title(r.title()), doc.Plain.Text(paragraphOf(r.summary())))
	p.Add(doc.Heading("Data"), doc.List(s.Provenance()))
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
	if len(r.predictions) > 0 {
		r.predictionSection(p)
	}
	if items := r.inference.SolutionsReport(); items != nil {
		r.unadjustedHeading(p, "Solved for "+s.X.Noun)
		p.Add(doc.List(items))
	}
	if r.robust != nil {
		r.robustSection(p)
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
	sheet, _ := chart.NewSheet(s, chart.KindFit, chart.Extras{Level: r.options.Level, Diagnosis: r.diagnosis}) // this kind cannot fail
	said := explain.Join(paragraphOf(r.summary()), explain.Join(r.inference.SolutionsReport()...), s.ModelText())
	notes := slices.DeleteFunc(sheet.Notes, func(note string) bool { return strings.Contains(said, note) })
	p.Add(doc.Heading("Charts: the scatter plot, then its residuals"))
	if len(notes) > 0 {
		p.Add(doc.Plain.Text(explain.Join(notes...)))
	}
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
	p.Add(doc.Plain.Text(s.DroppedText(with)))
	p.Add(s.FitTable("fit", []string{"with", "without"}, []*stats.Fit{&with.Fit, &s.Fit}, r.options.Level))
}

func (r *Report) inferenceSection(p doc.Page) {
	s, in := r.study, r.inference
	p.Add(doc.Heading("Inference"))
	if in.Adjusted() {
		p.Add(doc.Plain.Text(in.MethodText()))
	}
	p.Add(in.CoefficientTable())
	kind := format.Percent(in.Level)
	if in.Adjusted() {
		kind = "classical " + kind
	}
	interval := fmt.Sprintf("The %s interval for r is %s.", kind, format.Interval(in.RCI, format.Unit))
	if !in.RCI.OK() {
		interval = format.Sentence("r has no interval: " + explain.Reason(in.RCI.Why))
	}
	switch {
	case !s.Fit.Model.HasIntercept():
		p.Add(doc.Plain.Text(in.OneSidedText()))
	case s.Fit.Model.HasSlope():
		p.Add(doc.Plain.Text(explain.Join(in.OneSidedText(), interval)))
	}
	p.Add(s.ANOVATable(&in.Classical))
}

// checksSection gives each check that had something to work on, and the others together.
func (r *Report) checksSection(p doc.Page) {
	var items, idle []string
	var lastIdle string
	for _, c := range r.diagnosis.Checks {
		item := fmt.Sprintf("%s (%s): %s", c.Name, c.VerdictName, c.Text.Long)
		if c.Condition == study.Independence && r.diagnosis.Has(study.Runs) {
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
	items = append(items, r.influentialRows()...)
	if offer := cmp.Or(r.logsOffer(), r.curveOffer()); offer != "" {
		items = append(items, offer)
	}
	if why := r.study.WhyPlainOnly("the search for rows that hide one another"); why != "" {
		items = append(items, format.Sentence(why))
	}
	if len(idle) == 1 {
		items = append(items, lastIdle)
	} else if len(idle) > 1 {
		items = append(items, "Not checked, as these data cannot show it: "+format.List(idle, len(idle))+".")
	}
	p.Add(doc.Heading("Checks"), doc.List(items))
}

// influentialRows describes the rows that pull hard on the line, and that no finding has named.
func (r *Report) influentialRows() (items []string) {
	s := r.study
	for _, row := range r.diagnosis.Notable() {
		items = append(items, fmt.Sprintf("%s Its Cook's D is %s.",
			s.Describe(s.Contrast([]int{row.Row})).Long, format.Number(row.CooksD.V)))
	}
	return items
}

func (r *Report) predictionSection(p doc.Page) {
	r.unadjustedHeading(p, "Predictions")
	var items []string
	for _, prediction := range r.predictions {
		items = append(items, r.inference.PredictionReport(prediction.X))
	}
	p.Add(doc.List(items))
}

func (r *Report) robustSection(p doc.Page) {
	s, line := r.study, r.robust.TheilSen
	r.unadjustedHeading(p, "Resistant to outliers")
	rank := "There is no Spearman's rank correlation: " + s.Why(r.robust.Spearman.Why, &s.Fit) + "."
	if r.robust.Spearman.OK() && !s.Fit.Model.HasR() {
		rank = "Spearman's rank correlation is " + format.Unit(r.robust.Spearman.V) + "."
	} else if r.robust.Spearman.OK() {
		rank = fmt.Sprintf("Spearman's rank correlation is %s, beside r = %s.",
			format.Unit(r.robust.Spearman.V), format.Value(s.Fit.R, format.Unit))
	}
	resistant := "There is no Theil–Sen line: " + s.Why(line.Slope.Why, &s.Fit) + "."
	if line.Slope.OK() && !s.Fit.Model.HasR() {
		resistant = "The Theil–Sen line, which is straight and has a free intercept, is " +
			s.LineEquation(stats.Line{Y0: line.Intercept.V, Slope: line.Slope.V}) + "."
	} else if line.Slope.OK() {
		resistant = fmt.Sprintf("The Theil–Sen line is %s, beside a least-squares slope of %s%s.",
			s.LineEquation(stats.Line{
				Y0: line.Intercept.V, Slope: line.Slope.V,
			}), format.Value(s.Rate(s.Fit.Slope), format.Number), s.RateUnit())
	}
	if line.Estimated {
		resistant += fmt.Sprintf(" Above %d points it is a seeded estimate from a sample of the pairs.", stats.TheilSenExactLimit)
	}
	p.Add(doc.List{rank, resistant})
}
