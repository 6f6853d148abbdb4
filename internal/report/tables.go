package report

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

func (r *Report) groupSection(p page) {
	const mostListed = 30
	s, g := r.study, r.groups
	p.heading("By " + g.Column)
	if s.Fit.Model.FreeLine() && s.Fit.Exists() && len(g.All) > 1 {
		p.paragraph(study.Join(s.CommonSlopeText(g, r.options.Level), g.EqualSlopesText(r.options.Level)))
	}
	listed := g.All[:min(mostListed, len(g.All))]
	t := s.GroupTable(listed, r.options.Level)
	for _, x := range r.options.Predict {
		t.Headings = append(t.Headings, "ŷ at "+table.FormatValue(s.Column(s.Analysis.X).Kind, x))
	}
	var notes []string
	for i := range listed {
		f, name := &listed[i].Fit, format.Name(listed[i].Name)
		for _, prediction := range r.predictions {
			cell := format.Value(f.Fitted(prediction.X), s.Y.PlainEstimate)
			if f.Exists() && (prediction.X < f.X.Min || prediction.X > f.X.Max) {
				cell += " (outside its data)"
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
		if s.Missing(f) != "" {
			notes = append(notes, fmt.Sprintf("Group %s has %s.", name, s.Missing(f)))
		}
	}
	p.table(t)
	if len(g.All) > mostListed {
		notes = append(notes, fmt.Sprintf("These are the first %d of %s; the JSON report has them all.",
			mostListed, format.Plural(len(g.All), "group")))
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
	t := study.Table{Headings: []string{"row", "x", "y", "fitted", "residual", "leverage", "standardized", "studentized", "Cook's D",
		s.SlopeName() + " without", "r without"}}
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
		row := []string{strconv.Itoa(point.Row + 1), s.X.Show(point.X), s.Y.Show(point.Y), format.Value(in.Fitted, s.Y.Mean),
			format.Value(in.Residual, s.Y.Change), format.Value(in.Leverage, format.Leverage), format.Value(in.Standardized, format.Change),
			format.Value(in.Studentized, format.Change), format.Value(in.CooksD, format.Fixed),
			format.Value(s.Rate(in.SlopeWithout), format.Fixed), format.Value(in.RWithout, format.Unit)}
		if labelled {
			row = append(row, format.Name(s.Label(point.Row)))
		}
		t.Rows = append(t.Rows, row)
		if !in.Studentized.OK() && len(reasons) < 3 {
			reasons = append(reasons, fmt.Sprintf("Row %d lacks some figures: %s.", point.Row+1, s.Why(in.Studentized.Why, &s.Fit)))
		}
	}
	if !s.Fit.Model.FreeLine() { // it has no r, and a curve no slope
		const slopeWithout, rWithout = 9, 10
		from := map[bool]int{true: slopeWithout, false: rWithout}[s.Fit.Model.Curved()]
		t.Headings = slices.Delete(t.Headings, from, rWithout+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, from, rWithout+1)
		}
	}
	p.table(t)
	if len(reasons) > 0 {
		p.list(reasons)
	}
}
