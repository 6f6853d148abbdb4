package views

import (
	"slices"

	"fulcrum/internal/doc"
)

// PointList is the line on which points are typed, under as many of the latest rows
// (number, x and y; newest first) as fit. It takes the side panel's place.
func PointList(t *Theme, area Rect, count, x, y string, latest [][3]string, line doc.Field, note doc.Text) *Panel {
	p := &Panel{Title: "New points", Note: count, Focused: true, Items: []doc.Block{line, note}}
	_, side, folded := WithCard(area)
	if folded {
		p.Box = area
		p.Box.H = min(area.H, p.Height(t))
		return p
	}
	p.Box, p.Items = side, []doc.Block{doc.Gap(), line, doc.Gap(), note}
	row := func(cells [3]string, ink doc.Ink) doc.Block {
		return doc.Row{Label: doc.Span{cells[0], doc.Muted}, Cells: []doc.Span{{cells[1], ink}, {cells[2], ink}}}
	}
	heading := row([3]string{"row", t.cut(x, 9), t.cut(y, 9)}, doc.Muted)
	p.Items = slices.Insert(p.Items, 0, heading)
	for _, cells := range latest {
		next := row(cells, doc.Plain)
		if p.Height(t)+len(t.lines(next, p.inside().W)) > side.H {
			break
		}
		p.Items = slices.Insert(p.Items, 1, next)
	}
	return p
}
