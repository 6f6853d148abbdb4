package report

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
)

// pointsSection writes the table a few runs of rows at a time, so that its memory does not grow with the data.
func (r *Report) pointsSection(p doc.Page) {
	const runsAtOnce, maxReasons = 4, 3
	s := r.study
	p.Add(doc.Heading("Every point"))
	figures := slices.DeleteFunc(slices.Clone(explain.RowFigures),
		func(f explain.Figure) bool { return f.Has != nil && !f.Has(s.Fit.Model) })
	headings := []string{"row", "x", "y"}
	for _, f := range figures {
		if f.Scale == explain.Rate {
			f.Label = s.SlopeName() + " without"
		}
		headings = append(headings, f.Label)
	}
	headings = r.withLabel(headings, "label")
	var reasons []string
	for first := 0; first == 0 || first < s.Set.Runs(); first += runsAtOnce {
		count := min(runsAtOnce, s.Set.Runs()-first)
		rows, lacks := make([][][]string, count), make([][]string, count)
		parallel.Each(count, parallel.Cores(count),
			func(_, i int) { rows[i], lacks[i] = r.pointRows(first+i, figures) })
		reasons = append(reasons, slices.Concat(lacks...)...)
		reasons = reasons[:min(len(reasons), maxReasons)]
		p.Add(doc.Table{Headings: headings, Rows: slices.Concat(rows...), Part: 1 + first/runsAtOnce})
		r.wrote((first + count) * points.BlockSize)
	}
	if len(reasons) > 0 {
		p.Add(doc.List(reasons))
	}
}

func (r *Report) wrote(rows int) {
	if all := r.study.Set.Len(); r.options.Progress != nil {
		r.options.Progress(int64(min(rows, all)), int64(all))
	}
}

// pointRows gives the rows of one run that are in the fit, and why the first few lack figures.
func (r *Report) pointRows(run int, figures []explain.Figure) (rows [][]string, reasons []string) {
	s := r.study
	for row := run * points.BlockSize; row < (run+1)*points.BlockSize; row++ {
		point := s.Set.At(row)
		if !point.InFit() {
			continue
		}
		in := s.Influence(row)
		cells := append(make([]string, 0, len(figures)+4), strconv.Itoa(row+1), s.X.Show(point.X), s.Y.Show(point.Y))
		for _, f := range figures {
			cells = append(cells, s.Show(f.Scale, f.OfRow(&in)))
		}
		rows = append(rows, r.withLabel(cells, format.Name(s.Label(row))))
		if !in.Studentized.OK() && len(reasons) < 3 {
			reasons = append(reasons, fmt.Sprintf("Row %d lacks some figures: %s.",
				row+1, s.Why(in.Studentized.Why, &s.Fit)))
		}
	}
	return rows, reasons
}

func (r *Report) withLabel(cells []string, label string) []string {
	if r.study.Analysis.Label != table.None {
		cells = append(cells, label)
	}
	return cells
}
