package compare

import "fulcrum/views"

// multipleBoxes is the boxes for a page of small multiples: as few as hold every
// group, or as many as stay legible.
func multipleBoxes(area views.Rect, groups int) []views.Rect {
	maxCols, maxRows := max(1, min(6, area.W/36)), max(1, min(4, area.H/7))
	cols, rows := 1, 1
	for cols*rows < groups && (cols < maxCols || rows < maxRows) {
		// Split whichever way leaves the boxes nearer to square.
		if cols < maxCols && (rows == maxRows || area.W/cols >= 3*area.H/rows) {
			cols++
		} else {
			rows++
		}
	}
	return area.Grid(cols, rows)
}

// slopesPerPage is how many groups the table of slopes has room for, above its sentences.
func slopesPerPage(area views.Rect) int {
	if area.W < 76 { // each row becomes a list
		return max(1, (area.H-10)/3)
	}
	return max(1, area.H-10)
}
