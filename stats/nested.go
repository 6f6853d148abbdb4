package stats

// PAgainst is the F test of a fit against a smaller one of the same rows, whose terms it spans. It is that of R's anova.
func (m *Multiple) PAgainst(smaller *Multiple) Value {
	residualSS := func(f *Multiple) float64 { return f.ResidualSE.V * f.ResidualSE.V * float64(f.DF) }
	added := max(0, residualSS(smaller)-residualSS(m))
	return Parallel{added: added, separate: residualSS(m), addedDF: float64(smaller.DF - m.DF), separateDF: float64(m.DF)}.equalSlopesP()
}
