package study

import (
	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// weightTrend is nil unless the rows have weights for precision that follow x. It takes a bounded time.
func (s *Study) weightTrend() *stats.WeightTrend {
	if !s.Fit.Model.HasPrecisions() {
		return nil
	}
	var x, w []float64
	for p := range s.Set.Sampled(maxForPrediction) {
		x, w = append(x, p.X), append(w, s.Set.Weight(p.Row))
	}
	return stats.FitWeightTrend(x, w, !s.Analysis.LogX)
}

// findWeightPower is the k, 1 or 2, of the weights 1/xᵏ that would even out a spread that grows with x; 0 if neither
// would. It takes a bounded time.
func (s *Study) findWeightPower(d *Diagnosis) int {
	canDivide := s.Fit.X.Min > 0 && !s.Analysis.LogX && s.Column(s.Analysis.X).Kind != table.Date
	if !canDivide || s.IsWeighted() || s.IsBinary() || !d.Unequal || d.Has(Curve) {
		return 0
	}
	x, y := s.Set.Sample(maxForLogs)
	return scales.WeightPower(s.Fit.Model, x, y, func(fan stats.Test) bool { return fires(fan, waveAlarm) })
}

// SuggestedWeights is the computed column 1/xᵏ that the diagnosis suggests, named by its formula; ok is false
// if it suggests none.
func (s *Study) SuggestedWeights(d *Diagnosis) (column dataset.Definition, ok bool) {
	text := "1/" + formula.Spell(s.Column(s.Analysis.X).Name)
	if d.WeightPower == 2 {
		text += "^2"
	}
	return dataset.Definition{Name: text, Formula: text}, d.WeightPower > 0
}
