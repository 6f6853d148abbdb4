package compare

import (
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

// AddFacts implements [ui.FactSource].
func (c *Screen) AddFacts(f lesson.Facts) {
	s, none := c.bench.Study, lesson.Figure(lesson.NoValue(), nil)
	f.Count("compare_view", func() int { return int(c.View) + 1 })
	f["r_of_means"] = lesson.Later(c.currentGroups, func(g *grouping) lesson.Fact {
		if g.err != nil {
			return none
		}
		return lesson.Figure(g.Means.R, format.Unit)
	})
	for i, name := range []string{"group1_prediction", "group2_prediction"} {
		f[name] = lesson.Later(c.currentGroups, func(g *grouping) lesson.Fact {
			if g.err != nil || i >= len(g.All) || !c.bench.Predicting {
				return none
			}
			return lesson.Figure(g.All[i].Fit.Fitted(s.PlottedX(c.bench.PredictX)), format.Number)
		})
	}
	f["partial_r"] = lesson.Later(c.currentPartial, func(p *study.Partial) lesson.Fact { return lesson.Figure(p.Fit.R, format.Unit) })
	if s.Analysis.Control == table.None {
		f["partial_r"] = func() lesson.Fact { return none }
	}
}
