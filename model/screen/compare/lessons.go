package compare

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
)

// AddFacts implements [ui.FactSource].
func (c *Screen) AddFacts(f lesson.Sources) {
	f.Known(lesson.Facts{"compare_view": lesson.Count(int(c.View) + 1)})
	f.Later("r_of_means group1_prediction group2_prediction", func() lesson.Facts {
		g := c.bench.Groups()
		if g == nil {
			return nil
		} else if g.Err != nil {
			return lesson.Facts{}
		}
		facts := lesson.Facts{"r_of_means": lesson.Figure(g.Means.R, format.Unit)}
		for i := range min(2, len(g.All)) {
			if p, ok := c.predictionOf(&g.All[i].Fit); ok {
				facts[fmt.Sprintf("group%d_prediction", i+1)] = lesson.Figure(p.Y, format.Number)
			}
		}
		return facts
	})
	f.Later("partial_r adjusted_slope", func() lesson.Facts {
		p := c.bench.Partial()
		if p == nil {
			return ui.Either(c.hasControls(), nil, lesson.Facts{})
		}
		return lesson.Facts{
			"partial_r":      lesson.Figure(p.Fit.R, format.Unit),
			"adjusted_slope": lesson.Figure(p.Fit.Slope, format.Number),
		}
	})
}
