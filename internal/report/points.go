package report

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// pointsSection writes the table a few runs of rows at a time, so that its memory does not grow with the data.
func (r *Report) pointsSection(p page) {
	const runsAtOnce, mostReasons = 4, 3
	s := r.study
	p.heading("Every point")
	headings := r.pointCells([]string{
		"row", "x", "y", "fitted", "residual", "leverage", "standardized", "studentized", "Cook's D", s.SlopeName() + " without",
		"r without",
	}, "label")
	var reasons []string
	for first := 0; first == 0 || first < s.Set.Runs(); first += runsAtOnce {
		count := min(runsAtOnce, s.Set.Runs()-first)
		rows, lacks := make([][][]string, count), make([][]string, count)
		parallel.Each(count, parallel.Cores(count), func(_, i int) { rows[i], lacks[i] = r.pointRows(first + i) })
		reasons = append(reasons, slices.Concat(lacks...)...)
		reasons = reasons[:min(len(reasons), mostReasons)]
		if t := (explain.Table{Headings: headings, Rows: slices.Concat(rows...)}); first == 0 {
			p.table(t)
		} else {
			p.moreRows(t)
		}
		r.wrote((first + count) * points.BlockSize)
	}
	if len(reasons) > 0 {
		p.list(reasons)
	}
}

func (r *Report) wrote(rows int) {
	if all := r.study.Set.Len(); r.options.Progress != nil {
		r.options.Progress(int64(min(rows, all)), int64(all))
	}
}

// pointRows gives the rows of one run that are in the fit, and why the first few lack figures.
func (r *Report) pointRows(run int) (rows [][]string, reasons []string) {
	s := r.study
	for row := run * points.BlockSize; row < (run+1)*points.BlockSize; row++ {
		point := s.Set.At(row)
		if !point.InFit() {
			continue
		}
		in := s.Influence(row)
		rows = append(rows, r.pointCells([]string{
			strconv.Itoa(row + 1), s.X.Show(point.X), s.Y.Show(point.Y), format.Value(in.Fitted, s.Y.Mean),
			format.Value(in.Residual, s.Y.Change), format.Value(in.Leverage, format.Leverage), format.Value(in.Standardized, format.Change),
			format.Value(in.Studentized, format.Change), format.Value(in.CooksD, format.Fixed),
			format.Value(s.Rate(in.SlopeWithout), format.Fixed), format.Value(in.RWithout, format.Unit),
		}, format.Name(s.Label(row))))
		if !in.Studentized.OK() && len(reasons) < 3 {
			reasons = append(reasons, fmt.Sprintf("Row %d lacks some figures: %s.", row+1, s.Why(in.Studentized.Why, &s.Fit)))
		}
	}
	return rows, reasons
}

// pointCells leaves out the last cells if the fit has no r, or no slope either, and adds any label.
func (r *Report) pointCells(cells []string, label string) []string {
	switch model := r.study.Fit.Model; {
	case !model.HasSlope():
		cells = cells[:len(cells)-2]
	case !model.HasR():
		cells = cells[:len(cells)-1]
	}
	if r.study.Analysis.Label != table.None {
		cells = append(cells, label)
	}
	return cells
}
