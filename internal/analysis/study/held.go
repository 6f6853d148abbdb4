package study

import (
	"math"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Held is the study of the adjusted slope. Its points are those of the added-variable plot, so its fit has that slope,
// the partial r and the whole model's residuals. Its influence, checks and inference are of the whole model, and
// leaving rows out fits the controls again. With a Problem it has no points.
func (p *Partial) Held() *Study {
	held := &Study{Snapshot: p.study.Snapshot, Fit: p.Fit}
	held.Set = p.Left
	if p.Problem == "" {
		held.partial = p
	}
	return held
}

// IsHeld reports whether the study is one that [Partial.Held] gave.
func (s *Study) IsHeld() bool { return s.partial != nil }

// unheld is the study with nothing held fixed.
func (s *Study) unheld() *Study {
	if s.IsHeld() {
		return s.partial.study
	}
	return s
}

// AlongX has the study's slope and residuals at the data's own x, which is where a bend or a fan shows. With columns
// held fixed it is the partial-residual plot, and may walk the data.
func (s *Study) AlongX() *Study {
	if s.IsHeld() {
		return s.partial.alongX()
	}
	return s
}

func (p *Partial) partialResiduals() *Study {
	x, y := make([]float64, p.Left.Len()), make([]float64, p.Left.Len())
	for at := range p.Left.All() {
		x[at.Row] = p.study.Set.At(at.Row).X
		y[at.Row] = p.Plain.MeanY.V + p.Fit.Slope.V*(x[at.Row]-p.Plain.MeanX.V) + p.Fit.Line.Residual(at.X, at.Y)
	}
	data := p.study.Snapshot
	data.Set = p.study.setOf(x, y)
	return New(data)
}

// setOf gives other values the study's weights and dropped rows.
func (s *Study) setOf(x, y []float64) *points.Set {
	fitting := points.Fitting{Model: s.Set.Model()}
	if s.IsWeighted() {
		fitting.Weights = s.Values(s.Analysis.WeightColumn())
	}
	return points.NewFittedSet(x, y, nil, fitting).WithState(s.Set.Dropped(), points.Dropped)
}

// terms counts the coefficients of the whole model.
func (s *Study) terms() int {
	if s.IsHeld() {
		return s.partial.model.Terms()
	}
	return s.Fit.Model.Terms()
}

// ModelDF is the degrees of freedom of the residuals, with any controls in the model.
func (s *Study) ModelDF() int { return s.Fit.Cases() - s.terms() }

// ModelRSquared is R², with any controls in the model.
func (s *Study) ModelRSquared() stats.Value {
	if s.IsHeld() {
		return s.partial.model.RSquared
	}
	return s.Fit.RSquared
}

// Influence describes a row that is in the fit.
func (s *Study) Influence(row int) stats.Influence {
	p, w := s.Set.At(row), s.Set.Weight(row)
	if s.IsHeld() {
		return s.partial.model.Influence(&s.Fit, stats.Leftover{X: p.X, Y: p.Y, Leverage: s.partial.leverage[row]}, w)
	}
	return s.Fit.Influence(p.X, p.Y, w, func() stats.Moments { return s.Set.Without(row) })
}

// Measure is [stats.Fit.Measure] for a run, with the whole model's leverage. A row that a control fits alone, as in a
// category of one, has no residual.
func (s *Study) Measure(leverage, residual []float64, run points.Run) {
	s.Fit.Measure(leverage, residual, run.X, run.Y, run.W)
	if !s.IsHeld() {
		return
	}
	scale := math.Sqrt(float64(s.ModelDF()) / float64(s.Fit.DF()))
	for i, whole := range s.partial.leverage[run.First:][:len(run.X)] {
		if whole > 1-1e-10 && math.Abs(run.X[i]) < 1e-6*s.Fit.SDX.V {
			residual[i] = math.NaN()
		}
		leverage[i], residual[i] = whole, residual[i]*scale
	}
}
