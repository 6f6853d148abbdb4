package explore

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
)

// AddQuickFacts implements [ui.Explorer].
func (e *Screen) AddQuickFacts(f lesson.Sources) {
	excess := lesson.None
	if e.Manual != nil {
		excess = lesson.Figure(e.bench.Study.ManualFitExcess(e.Manual.Line), format.Number)
	}
	f.Known(lesson.Facts{"eye_excess": excess})
}

// AddFacts implements [ui.FactSource].
func (e *Screen) AddFacts(f lesson.Sources) {
	f.Later("spearman resistant_slope", func() lesson.Facts {
		r := e.currentRobust()
		if r == nil {
			return nil
		}
		return lesson.Facts{
			"spearman":        lesson.Figure(r.Spearman, format.Unit),
			"resistant_slope": lesson.Figure(r.TheilSen.Slope, format.Number),
		}
	})
	f.Later("tipping_rows tipping_usual tipping_out tipping_slope tipping_p", func() lesson.Facts {
		s := e.currentStage()
		if s == nil {
			return ui.Either(e.showsTipping(), nil, lesson.Facts{})
		}
		return lesson.Facts{
			"tipping_rows":  ui.Either(s.Found(), lesson.Count(len(s.Rows)), lesson.None),
			"tipping_usual": ui.Either(s.Usual > 0, lesson.Count(s.Usual), lesson.None),
			"tipping_out":   lesson.Count(len(s.Out)),
			"tipping_slope": lesson.Figure(explain.Of(s.Study()).Rate(s.Fit.Slope), format.Number),
			"tipping_p":     lesson.Figure(s.P, format.P),
		}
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
