package work

import (
	"fulcrum/internal/format"
	"fulcrum/views"
)

// Results implements [ui.Presenter]: what the view's sums lead to.
func (w *Screen) Results(views.Rect) []views.Result {
	if w.whyNotByHand() != "" {
		return nil
	}
	s := w.bench.Study
	r, r2 := views.ResultOf("r", s.Fit.R, format.Unit), views.ResultOf(s.RSquaredName(), s.Fit.RSquared, format.Unit)
	switch w.View {
	case zScores:
		return []views.Result{r}
	case residuals:
		return []views.Result{views.ResultOf("sum of squared residuals", s.Fit.SSResidual, format.Fixed), r2}
	case variation:
		p := views.Result{Label: "the slope's p-value"}
		if !s.Fit.Model.HasSlope() {
			p.Label = "the curve's p-value"
		}
		if in := w.bench.Inference(); !in.Pending {
			p.Figure = format.Value(in.P, format.P)
			if in.P.OK() && in.P.V < 0.001 { // an exponent has no large form
				p.Figure = "< 0.001"
			}
		}
		return []views.Result{r2, p}
	}
	return []views.Result{
		r, views.ResultOf(s.SlopeName(), s.Rate(s.Fit.Slope), format.Fixed),
		views.ResultOf(s.InterceptName(), s.Fit.Fitted(s.InterceptX()), s.Y.Mean),
	}
}
