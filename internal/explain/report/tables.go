package report

import (
	"fmt"

	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

func (r *Report) groupSection(p doc.Page) {
	const maxListed = 30
	s, g := r.study, r.groups
	p.Add(doc.Heading("By " + g.Column))
	if s.Fit.Model.HasR() && s.Fit.Exists() && len(g.All) > 1 {
		addText(p, s.CommonSlopeText(g, r.options.Level), g.EqualSlopesText(r.options.Level))
	}
	listed := g.All[:min(maxListed, len(g.All))]
	t := s.GroupTable(listed, r.options.Level)
	for _, x := range r.options.Predict {
		t.Headings = append(t.Headings, "ŷ at "+table.FormatValue(s.Column(s.Analysis.X).Kind, x))
	}
	var notes []string
	for i := range listed {
		f, name := &listed[i].Fit, format.Name(listed[i].Name)
		for _, x := range r.options.Predict {
			x = s.PlottedX(x)
			cell := format.Value(f.Fitted(x), s.Y.PlainEstimate)
			if f.Exists() && (x < f.X.Min || x > f.X.Max) {
				cell += " (outside its data)"
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
		if s.Missing(f) != "" {
			notes = append(notes, fmt.Sprintf("Group %s has %s.", name, s.Missing(f)))
		}
	}
	p.Add(t)
	if len(g.All) > maxListed {
		notes = append(notes, fmt.Sprintf("These are the first %d of %s; the JSON report has them all.",
			maxListed, format.Plural(len(g.All), "group")))
	}
	if left := len(g.Ungrouped.Rows); left > 0 {
		notes = append(notes, fmt.Sprintf("In no group: %s.", format.Plural(left, "row")))
	}
	if g.Means.N >= 5 {
		notes = append(notes, s.MeansText(g))
	}
	if len(notes) > 0 {
		p.Add(doc.List(notes))
	}
}
