package compare

import (
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// Results implements [ui.Presenter]: the figure for all the rows, beside the one that the view sets against it.
func (c *Screen) Results(views.Rect) []views.Result {
	s := c.bench.Study
	if c.holdsFixed() {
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
	g := c.bench.Groups()
	switch {
	case g == nil:
		return []views.Result{{Label: "pooled"}}
	case g.Err != nil || len(g.All) == 0:
		return nil
	case c.View == groupMeans:
		name, rows := s.Strength(&g.Pooled)
		_, means := s.Strength(&g.Means)
		return []views.Result{
			views.ResultOf(name+" of the rows", rows, format.Unit), views.ResultOf(name+" of the means", means, format.Unit),
		}
	case !s.Fit.Model.HasR():
		return []views.Result{views.ResultOf("pooled "+s.RSquaredName(), g.Pooled.RSquared, format.Unit)}
	}
	return []views.Result{
		views.ResultOf("pooled "+s.SlopeName(), s.Rate(g.Pooled.Slope), format.Fixed),
		views.ResultOf("within groups", s.Rate(g.Parallel(c.bench.Level).Slope.Estimate), format.Fixed),
	}
}
