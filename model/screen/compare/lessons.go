package compare

import (
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/workbench"
	"fulcrum/stats"
)

// AddFacts implements [ui.FactSource].
func (c *Screen) AddFacts(f lesson.Facts) {
	s, none := c.bench.Study, lesson.Figure(lesson.NoValue(), nil)
	f.Count("compare_view", func() int { return int(c.View) + 1 })
	f["r_of_means"] = lesson.Later(c.bench.Groups, func(g *workbench.Groups) lesson.Fact {
		if g.Err != nil {
			return none
		}
		return lesson.Figure(g.Means.R, format.Unit)
	})
	for i, name := range []string{"group1_prediction", "group2_prediction"} {
		f[name] = lesson.Later(c.bench.Groups, func(g *workbench.Groups) lesson.Fact {
			if g.Err != nil || i >= len(g.All) || !c.bench.Predicting {
				return none
			}
			return lesson.Figure(g.All[i].Fit.Fitted(s.PlottedX(c.bench.PredictX)), format.Number)
		})
	}
	ofPartial := func(name string, form func(float64) string, value func(*explain.Partial) stats.Value) {
		f[name] = lesson.Later(c.bench.Partial,
			func(p *explain.Partial) lesson.Fact { return lesson.Figure(value(p), form) })
		if !c.hasControls() {
			f[name] = func() lesson.Fact { return none }
		}
	}
	ofPartial("partial_r", format.Unit, func(p *explain.Partial) stats.Value { return p.Fit.R })
	ofPartial("adjusted_slope", format.Number, func(p *explain.Partial) stats.Value { return p.Fit.Slope })
}
