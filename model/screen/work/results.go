package work

import (
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/views"
)

// Results implements [ui.Presenter]: what the view's sums lead to.
func (w *Screen) Results(views.Rect) []doc.Result {
	if w.whyNotByHand() != "" {
		return nil
	}
	s := w.bench.Study
	r, r2 := panel.ResultOf("r", s.Fit.R, format.Unit), panel.ResultOf(s.RSquaredName(), s.Fit.RSquared, format.Unit)
	switch w.View {
	case zScores:
		return []doc.Result{r}
	case residuals:
		return []doc.Result{panel.ResultOf("sum of squared residuals", s.Fit.SSResidual, format.Fixed), r2}
	case variation:
		p := doc.Result{Label: "the slope's p-value"}
		if !s.Fit.Model.HasSlope() {
			p.Label = "the curve's p-value"
		}
		if in := w.bench.Inference(); !in.Pending {
			p.Figure = format.Value(in.P, format.P)
			if in.P.OK() && in.P.V < 0.001 { // an exponent has no large form
				p.Figure = "< 0.001"
			}
		}
		return []doc.Result{r2, p}
	}
	return []doc.Result{
		r, panel.ResultOf(s.SlopeName(), s.Rate(s.Fit.Slope), format.Fixed),
		panel.ResultOf(s.InterceptName(), s.Fit.Fitted(s.InterceptX()), s.Y.Mean),
	}
}
