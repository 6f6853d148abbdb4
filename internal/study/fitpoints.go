package study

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
