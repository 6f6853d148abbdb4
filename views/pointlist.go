package views

import (
	"slices"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// PointList is the line on which points are typed, under as many of the latest rows
// (number, x and y; newest first) as fit. It takes the side panel's place.
func PointList(t *Theme, area Rect, s *explain.Study, latest [][3]string, line Field, note Text) *Panel {
	p := &Panel{Title: "New points", Note: s.Count(), Focused: true, Items: []Item{line, note}}
	_, side, folded := WithSide(area)
	if folded {
		p.Box = area
		p.Box.H = min(area.H, p.Height(t))
		return p
	}
	p.Box, p.Items = side, []Item{Gap(), line, Gap(), note}
	row := func(cells [3]string, ink Ink) Item {
		return Row{Label: Span{cells[0], Muted}, Cells: []Span{{cells[1], ink}, {cells[2], ink}}}
	}
	heading := row([3]string{"row", t.cut(format.Name(s.X.Column), 9), t.cut(format.Name(s.Y.Column), 9)}, Muted)
	p.Items = slices.Insert(p.Items, 0, heading)
	for _, cells := range latest {
		next := row(cells, Plain)
		if p.Height(t)+len(next.lines(t, p.inside().W)) > side.H {
			break
		}
		p.Items = slices.Insert(p.Items, 1, next)
	}
	return p
}
