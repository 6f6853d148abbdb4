package study

import (
	"fulcrum/internal/dataset"
	"fulcrum/internal/table"
)

// OfPoints is the study of bare points, named x and y.
func OfPoints(x, y []float64) *Study {
	return New(dataset.FromColumns("points", table.Numbers("x", x), table.Numbers("y", y)).Now())
}

// FitPoints copies out the points that are in the fit, in the order of their rows. It walks the data.
func (s *Study) FitPoints() (rows []int, x, y []float64) {
	n := s.Fit.N
	rows, x, y = make([]int, 0, n), make([]float64, 0, n), make([]float64, 0, n)
	for p := range s.Set.All() {
		if p.InFit() {
			rows, x, y = append(rows, p.Row), append(x, p.X), append(y, p.Y)
		}
	}
	return rows, x, y
}
