package compare

import (
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/views"
)

// Results implements [ui.Presenter]: the figure for all the rows, beside the one that the view sets against it.
func (c *Screen) Results(views.Rect) []doc.Result {
	s := c.bench.Study
	if c.holdsFixed() {
		p := c.bench.Partial()
		if p == nil {
			return []doc.Result{{Label: "r"}}
		}
		return []doc.Result{
			panel.ResultOf("r", p.Plain.R, format.Unit),
			panel.ResultOf("r, "+p.Control+" held fixed", p.Fit.R, format.Unit),
		}
	}
	if c.View == heldFixed || s.Analysis.Group == table.None {
		return nil
	}
	g := c.bench.Groups()
	switch {
	case g == nil:
		return []doc.Result{{Label: "pooled"}}
	case g.Err != nil || len(g.All) == 0:
		return nil
	case c.View == groupMeans:
		name, rows := s.Strength(&g.Pooled)
		_, means := s.Strength(&g.Means)
		return []doc.Result{
			panel.ResultOf(name+" of the rows", rows, format.Unit),
			panel.ResultOf(name+" of the means", means, format.Unit),
		}
	case !s.Fit.Model.HasR():
		return []doc.Result{panel.ResultOf("pooled "+s.RSquaredName(), g.Pooled.RSquared, format.Unit)}
	}
	return []doc.Result{
		panel.ResultOf("pooled "+s.SlopeName(), s.Rate(g.Pooled.Slope), format.Fixed),
		panel.ResultOf("within groups", s.Rate(g.Parallel(c.bench.Level).Slope.Estimate), format.Fixed),
	}
}
