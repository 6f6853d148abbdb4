package compare

import (
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// Results implements [ui.Presenter]: the figure for all the rows, beside the one that the view sets against it.
func (c *Screen) Results(views.Rect) []views.Result {
	s := c.bench.Study
	if c.View == heldFixed && s.Analysis.Control != table.None {
		p := c.currentPartial()
		if p == nil {
			return []views.Result{{Label: "r"}}
		}
		return []views.Result{
			views.ResultOf("r", p.Plain.R, format.Unit), views.ResultOf("r, "+p.Control+" held fixed", p.Fit.R, format.Unit),
		}
	}
	if c.View == heldFixed || s.Analysis.Group == table.None {
		return nil
	}
	g := c.currentGroups()
	switch {
	case g == nil:
		return []views.Result{{Label: "pooled"}}
	case g.err != nil || len(g.All) == 0:
		return nil
	case c.View == groupMeans:
		return []views.Result{
			views.ResultOf("r of the rows", g.Pooled.R, format.Unit), views.ResultOf("r of the means", g.Means.R, format.Unit),
		}
	}
	return []views.Result{
		views.ResultOf("pooled "+s.SlopeName(), s.Rate(g.Pooled.Slope), format.Fixed),
		views.ResultOf("within groups", s.Rate(g.Parallel(c.bench.Level).Slope.Estimate), format.Fixed),
	}
}
