package diagnose

import (
	"fulcrum/internal/doc"
	"fulcrum/views"
)

// panelCount counts the five charts and the checks.
const panelCount = 6

// panelBoxes is a box for each panel, or one box if a panel is to fill the
// area or there is no room for six.
func panelBoxes(area views.Rect, full bool) []views.Rect {
	if full || area.W < 72 || area.H < 14 {
		return []views.Rect{area}
	}
	return area.Grid(3, 2)
}

// newChecks is a panel of the full blocks, or of the brief ones where those do not fit.
func newChecks(t *views.Theme, box views.Rect, note string, full, brief []doc.Block) *views.Panel {
	p := &views.Panel{Box: box, Title: "Checks", Note: note, Items: full}
	if t.Overflows(p.Title+"  "+p.Note, box) {
		p.Note = ""
	}
	if p.Height(t) > box.H && box.W < 60 {
		p.Items = brief
	}
	return p
}
