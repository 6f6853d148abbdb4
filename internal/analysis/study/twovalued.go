package study

import (
	"math"

	"fulcrum/stats"
)

// IsTwoValued reports whether x or y has two values. It needs a few rows, because
// any two or three points may happen to share values.
func (s *Study) IsTwoValued(m stats.Margin) bool {
	return m.TwoValued() && (s.Fit.Cases() >= 5 || s.Fit.Cases() >= 3 && m.Min == 0 && m.Max == 1)
}

// IsBinary reports whether y has two values, so that the line estimates the share of rows with the higher.
func (s *Study) IsBinary() bool { return s.IsTwoValued(s.unheld().Fit.Y) }

// IsShare reports whether the line's height is that share itself.
func (s *Study) IsShare() bool {
	return s.IsBinary() && !s.Analysis.LogY && s.Fit.Y.Min == 0 && s.Fit.Y.Max == 1
}

// PercentOfRows turns a height of the line into a percentage of rows, for a two-valued y.
func (s *Study) PercentOfRows(y float64) float64 { return 100 * along(s.Fit.Y, y) }

// along is how far v lies from a variable's lowest value, as a share of its range. Halving keeps the range finite.
func along(m stats.Margin, v float64) float64 { return (v/2 - m.Min/2) / (m.Max/2 - m.Min/2) }

// ComparesMeans reports whether x has two values, and the line joins the plain means of y at them.
func (s *Study) ComparesMeans() bool {
	f := &s.Fit
	return s.IsTwoValued(f.X) && !f.Y.Constant() && f.Model.HasR() && !f.Model.HasPrecisions()
}

// CasesAtEachX counts the cases at the lower of two values of x, and at the higher.
func (s *Study) CasesAtEachX() (low, high int) {
	high = int(math.Round(float64(s.Fit.Cases()) * along(s.Fit.X, s.Fit.MeanX.V)))
	return s.Fit.Cases() - high, high
}

// ImpossibleShares gives the percentages between which the fit to a two-valued y runs within the data,
// if it leaves 0 to 100.
func (s *Study) ImpossibleShares() (low, high float64, found bool) {
	low, high = 100, 0
	for _, x := range s.Course() {
		share := s.PercentOfRows(s.Fit.Fitted(x).V)
		low, high = min(low, share), max(high, share)
	}
	return low, high, s.IsBinary() && (low < -1e-9 || high > 100+1e-9)
}
