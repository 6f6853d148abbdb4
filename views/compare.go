package views

import (
	"fmt"

	"fulcrum/internal/doc"
)

// Multiples is the boxes for a page of small multiples: as few as hold every
// group, or as many as stay legible.
func Multiples(area Rect, groups int) []Rect {
	mostCols, mostRows := max(1, min(6, area.W/36)), max(1, min(4, area.H/7))
	cols, rows := 1, 1
	for cols*rows < groups && (cols < mostCols || rows < mostRows) {
		// Split whichever way leaves the boxes nearer to square.
		if cols < mostCols && (rows == mostRows || area.W/cols >= 3*area.H/rows) {
			cols++
		} else {
			rows++
		}
	}
	return area.Grid(cols, rows)
}

// SlopesPerPage is how many groups Slopes has room for, above its sentences.
func SlopesPerPage(area Rect) int {
	if area.W < 76 { // each row becomes a list
		return max(1, (area.H-10)/3)
	}
	return max(1, area.H-10)
}

// GroupKey explains the marks of groups that are told apart by letters; nil if they have colours.
func (t *Theme) GroupKey() []doc.Block {
	if t.HasHues() {
		return nil
	}
	return []doc.Block{doc.Gap(), doc.Muted.Text(fmt.Sprintf("A capital is a heavier mark, and %c a mix of groups.", t.glyphs.mixed))}
}
