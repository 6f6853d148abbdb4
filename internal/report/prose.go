package report

import (
	"fmt"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// compose writes the report as an answer to the usual assignment.
func (r *Report) compose(p page) {
	s := r.study
	p.title(fmt.Sprintf("%s: %s against %s, %s", s.Source.Title(), s.Y.Name, s.X.Name, s.Count()))
	p.heading("Data")
	p.list(s.Provenance())
	if s.Fit.N > 1 {
		p.table(s.SummaryTable())
	}
	r.fitSection(p)
	if len(r.dropped) > 0 {
		r.droppedSection(p)
	}
	if s.Fit.Slope.OK() {
		r.inferenceSection(p)
		r.checksSection(p)
	}
	if len(r.predictions) > 0 {
		r.predictionSection(p)
	}
	if r.robust != nil {
		r.robustSection(p)
	}
	if r.groups != nil {
		r.groupSection(p)
	}
	if r.partial != nil {
		p.heading("Holding " + r.partial.Control + " fixed")
		p.paragraph(r.partial.Text())
	}
	p.heading("Caution")
	p.paragraph(study.Lurking)
	if r.options.Points {
		r.pointsSection(p)
	}
	// The charts come last, so that a screen reader has had everything else before them.
	if s.Fit.N > 0 {
		p.heading("Charts")
		p.paragraph(fmt.Sprintf("A scatter plot with the line, and below it the residuals. %s runs from %s to %s, and %s from %s to %s. The rest of the report is only these two pictures.",
			s.X.Name, s.X.Show(s.Fit.X.Min), s.X.Show(s.Fit.X.Max), s.Y.Name, s.Y.Show(s.Fit.Y.Min), s.Y.Show(s.Fit.Y.Max)))
		sheet, _ := chart.NewSheet(s, chart.KindFit, chart.Extras{Level: r.options.Level, Named: r.diagnosis.Rows()}) // this kind cannot fail
		p.charts(sheet)
	}
}

func (r *Report) fitSection(p page) {
	s := r.study
	p.heading("The line")
	if !s.Fit.Slope.OK() {
		p.paragraph(format.Sentence("there is " + s.Missing(&s.Fit)))
		return
	}
	x := s.X.Name
	if s.X.Clock {
		x = "(" + x + " as a fraction of a day)"
	} else if s.X.Date {
		x = "(" + x + " in days since 1970-01-01)"
	}
	p.paragraph(fmt.Sprintf("%s, where ŷ is the predicted %s.", s.Equation(&s.Fit, x), s.Y.Name))
	p.list([]string{
		fmt.Sprintf("The slope is %s. %s", format.Number(s.Fit.Slope.V), s.SlopeText()),
		s.InterceptText(), s.RText(), s.RSquaredText(),
	})
	for _, f := range r.findings {
		if warning := map[study.FindingKind]string{
			study.Curve:       "But the data bend, so a straight line describes them poorly: see Checks.",
			study.Influential: "But these figures depend heavily on " + s.Name(f.Rows...) + ": see Checks.",
			study.Reversal:    "But within groups the trend runs the other way: see below.",
		}[f.Kind]; warning != "" {
			p.paragraph(warning)
		}
	}
}

func (r *Report) droppedSection(p page) {
	s := r.study
	with := s.Contrast(r.dropped)
	row := func(name string, f *stats.Fit) []string {
		return []string{name, format.Count(f.N), format.Value(f.Slope, format.Fixed), format.Value(f.Intercept, format.Fixed),
			format.Value(f.R, format.Unit), format.Value(f.RSquared, format.Unit)}
	}
	p.heading("With and without the dropped rows")
	p.paragraph(s.DroppedText(with))
	p.table(study.Table{Headings: []string{"fit", "n", "slope", "intercept", "r", "R²"}, Rows: [][]string{row("with", &with.Fit), row("without", &s.Fit)}})
}

func (r *Report) inferenceSection(p page) {
	s, in := r.study, &r.inference
	p.heading("Inference")
	if s.Edited() {
		p.paragraph(study.Illustrative)
	}
	p.paragraph(s.TestText(in))
	if !in.Slope.T.OK() {
		return
	}
	p.table(s.CoefficientTable(in))
	p.paragraph("The analysis of variance splits the variation in " + s.Y.Name + ":")
	p.table(s.ANOVATable(in))
	level := format.Percent(in.Level)
	interval := fmt.Sprintf("The %s interval for r is %s.", level, format.Interval(in.RCI, format.Unit))
	if !in.RCI.OK() {
		interval = format.Sentence("r has no interval: " + string(in.RCI.Why))
	}
	p.paragraph(fmt.Sprintf("%s The residual standard error, a typical miss, is %s on %s of freedom.",
		interval, format.Value(s.Fit.ResidualSE, format.Number), format.Plural(s.Fit.N-2, "degree")))
}

func (r *Report) checksSection(p page) {
	s := r.study
	p.heading("Checks")
	var items []string
	for _, c := range r.diagnosis.Checks {
		items = append(items, fmt.Sprintf("%s (%s): %s", c.Condition, c.Verdict, c.Text))
	}
	p.list(items)

	ranked := r.diagnosis.Influential[:min(3, len(r.diagnosis.Influential))]
	if len(ranked) == 0 {
		return
	}
	p.heading("The most influential rows")
	items = nil
	for _, row := range ranked {
		text := s.Describe(s.Contrast([]int{row.Row}))
		if row.CooksD.OK() {
			text += fmt.Sprintf(" Its Cook's D is %s.", format.Number(row.CooksD.V))
		}
		items = append(items, text)
	}
	p.list(items)
}

func (r *Report) predictionSection(p page) {
	s := r.study
	p.heading("Predictions")
	var items []string
	for _, prediction := range r.predictions {
		text := s.PredictionText(prediction)
		if prediction.Confidence.OK() {
			text += fmt.Sprintf(" The %s confidence interval, for the %s %s there, is %s; the prediction interval, for one new row, is %s.",
				format.Percent(r.options.Level), map[bool]string{false: "mean", true: "geometric mean"}[s.Y.Log], format.Name(s.Y.Column),
				format.Interval(prediction.Confidence, s.Y.PlainEstimate), format.Interval(prediction.Prediction, s.Y.PlainEstimate))
		} else if prediction.Y.OK() {
			text += " " + format.Sentence("there are no intervals: "+string(prediction.Confidence.Why))
		}
		items = append(items, text)
	}
	p.list(items)
}

func (r *Report) robustSection(p page) {
	s, line := r.study, r.robust.TheilSen
	p.heading("Resistant to outliers")
	rank := "There is no Spearman's rank correlation: " + s.Why(r.robust.Spearman.Why, &s.Fit) + "."
	if r.robust.Spearman.OK() {
		rank = fmt.Sprintf("Spearman's rank correlation is %s, beside r = %s.", format.Unit(r.robust.Spearman.V), format.Value(s.Fit.R, format.Unit))
	}
	resistant := "There is no Theil–Sen line: " + s.Why(line.Slope.Why, &s.Fit) + "."
	if line.Slope.OK() {
		resistant = fmt.Sprintf("The Theil–Sen line is %s, beside a least-squares slope of %s.",
			study.Equation(line.Intercept, line.Slope.V, s.X.Name), format.Value(s.Fit.Slope, format.Number))
	}
	if line.Estimated {
		resistant += fmt.Sprintf(" Above %d points it is a seeded estimate from a sample of the pairs.", stats.TheilSenExactLimit)
	}
	p.list([]string{rank, resistant})
}

func (r *Report) groupSection(p page) {
	const mostListed = 30
	s, g := r.study, r.groups
	p.heading("By " + g.Column)
	if g.Reversal != nil {
		p.paragraph(g.Reversal.Text)
	}
	t := study.Table{Headings: []string{"group", "n", "slope", "intercept", "r", "R²"}}
	for _, x := range r.options.Predict {
		t.Headings = append(t.Headings, "ŷ at "+table.FormatValue(s.Column(s.Analysis.X).Kind, x))
	}
	var notes []string
	for i := range g.All[:min(mostListed, len(g.All))] {
		f, name := &g.All[i].Fit, format.Name(g.All[i].Name)
		row := []string{name, format.Count(f.N), format.Value(f.Slope, format.Fixed), format.Value(f.Intercept, format.Fixed),
			format.Value(f.R, format.Unit), format.Value(f.RSquared, format.Unit)}
		for _, prediction := range r.predictions {
			cell := format.Value(f.Fitted(prediction.X), s.Y.Estimate)
			if f.Slope.OK() && (prediction.X < f.X.Min || prediction.X > f.X.Max) {
				cell += " (outside its data)"
			}
			row = append(row, cell)
		}
		if t.Rows = append(t.Rows, row); s.Missing(f) != "" {
			notes = append(notes, fmt.Sprintf("Group %s has %s.", name, s.Missing(f)))
		}
	}
	p.table(t)
	if len(g.All) > mostListed {
		notes = append(notes, fmt.Sprintf("These are the first %d of %s; the JSON report has them all.", mostListed, format.Plural(len(g.All), "group")))
	}
	if left := len(g.Ungrouped.Rows); left > 0 {
		notes = append(notes, fmt.Sprintf("In no group: %s.", format.Plural(left, "row")))
	}
	if g.Means.N >= 5 {
		notes = append(notes, s.MeansText(g))
	}
	if len(notes) > 0 {
		p.list(notes)
	}
}

func (r *Report) pointsSection(p page) {
	s := r.study
	p.heading("Every point")
	t := study.Table{Headings: []string{"row", "x", "y", "fitted", "residual", "leverage", "standardized", "studentized", "Cook's D", "slope without", "r without"}}
	labelled := s.Analysis.Label != table.None
	if labelled {
		t.Headings = append(t.Headings, "label")
	}
	var reasons []string
	for point := range s.Set.All() {
		if !point.InFit() {
			continue
		}
		in := s.Influence(point.Row)
		row := []string{strconv.Itoa(point.Row + 1), s.X.Show(point.X), s.Y.Show(point.Y), format.Value(in.Fitted, format.Fixed),
			format.Value(in.Residual, format.Change), format.Value(in.Leverage, format.Leverage), format.Value(in.Standardized, format.Change),
			format.Value(in.Studentized, format.Change), format.Value(in.CooksD, format.Fixed), format.Value(in.SlopeWithout, format.Fixed), format.Value(in.RWithout, format.Unit)}
		if labelled {
			row = append(row, format.Name(s.Label(point.Row)))
		}
		if t.Rows = append(t.Rows, row); !in.Studentized.OK() && len(reasons) < 3 {
			reasons = append(reasons, fmt.Sprintf("Row %d lacks some figures: %s.", point.Row+1, s.Why(in.Studentized.Why, &s.Fit)))
		}
	}
	p.table(t)
	if len(reasons) > 0 {
		p.list(reasons)
	}
}
