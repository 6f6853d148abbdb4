package explore

import (
	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/stats"
)

// AddQuickFacts implements [ui.QuickFactSource].
func (e *Screen) AddQuickFacts(f lesson.Facts) {
	f.Figure("eye_excess", format.Number, func() stats.Value {
		if e.Manual == nil {
			return lesson.NoValue()
		}
		return e.bench.Study.ManualFitExcess(e.Manual.Line)
	})
}

// AddFacts implements [ui.FactSource].
func (e *Screen) AddFacts(f lesson.Facts) {
	e.addTippingFacts(f)
	f["spearman"] = lesson.Later(e.currentRobust,
		func(r *resistant.Robust) lesson.Fact { return lesson.Figure(r.Spearman, format.Unit) })
	f["resistant_slope"] = lesson.Later(e.currentRobust, func(r *resistant.Robust) lesson.Fact {
		return lesson.Figure(r.TheilSen.Slope, format.Number)
	})
}

// RunCommand implements [ui.Commander], for "line INTERCEPT SLOPE" and "axes X1 X2 Y1 Y2".
func (e *Screen) RunCommand(verb string, v []float64) bool {
	switch {
	case verb == "line" && len(v) == 2 && e.Manual != nil:
		line := &e.Manual.Line
		line.Y0, line.Slope = v[0]+v[1]*line.X0, v[1]
	case verb == "axes" && len(v) == 4 && v[0] < v[1] && v[2] < v[3]:
		e.sync()
		e.Window = chart.Window{X: chart.Range{Min: v[0], Max: v[1]}.Drawable(),
			Y: chart.Range{Min: v[2], Max: v[3]}.Drawable()}
		e.Residuals = e.Residuals.With(-e.Window.Y.Length()/2, e.Window.Y.Length()/2)
		e.Cursor = e.Window.Middle()
	default:
		return false
	}
	return true
}
