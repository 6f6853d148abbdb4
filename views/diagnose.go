package views

import "fulcrum/internal/doc"

// DiagnosePanels counts the five charts and the checks.
const DiagnosePanels = 6

// DiagnoseBoxes is a box for each panel, or one box if a panel is to fill the
// area or there is no room for six.
func DiagnoseBoxes(area Rect, full bool) []Rect {
	if full || area.W < 72 || area.H < 14 {
		return []Rect{area}
	}
	return area.Grid(3, 2)
}

// Overflows reports whether a title would be cut in a box.
func (t *Theme) Overflows(title string, box Rect) bool { return t.width(title) > box.W-4 }

// Checks is a panel of the full blocks, or of the brief ones where those do not fit.
func Checks(t *Theme, box Rect, note string, full, brief []doc.Block) *Panel {
	p := &Panel{Box: box, Title: "Checks", Note: note, Items: full}
	if t.Overflows(p.Title+"  "+p.Note, box) {
		p.Note = ""
	}
	if p.Height(t) > box.H && box.W < 60 {
		p.Items = brief
	}
	return p
}
