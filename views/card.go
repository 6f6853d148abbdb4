package views

import (
	"slices"

	"fulcrum/internal/doc"
)

// CardSide is a card as a side panel, with more blocks below it. The card gives up its gauges and gaps to make room
// for them. Any room that is left goes to the extra sections, in order; each is a heading and blocks that are shown
// whole.
func CardSide(t *Theme, c *doc.Card, box Rect, folded bool, below []doc.Block, extra ...[]doc.Block) Widget {
	if folded {
		return Side(box, true, "", append(cardBlocks(c, box, 0), below...))
	}
	p := &Panel{Box: box, Title: c.Title, Note: c.Note, More: "…"}
	if c.Kind != "" && !t.Overflows(p.Title+": "+c.Kind+"  "+c.Note, box) {
		p.Title += ": " + c.Kind
	}
	// As many large figures as fit, in the largest digits that do.
	for count := 3; t.Present && count > 0; count-- {
		p.Items = largeCardBlocks(c, count, box.H >= 28)
		if p.Height(t) <= box.H+1 {
			p.Items, p.More = append(p.Items, below...), ""
			p.fillWith(t, extra)
			return p
		}
	}
	p.Items = append(cardBlocks(c, box, 0), below...)
	if spare := box.H - p.Height(t); spare >= 2 { // else nothing more would fit
		p.Items = append(cardBlocks(c, box, spare), below...)
		p.fillWith(t, extra)
	}
	return p
}

// twoColumns keeps a card's first column, and the one of the other two that it prefers.
func twoColumns(c *doc.Card, row doc.Row) doc.Row {
	second := row.Cells[2]
	if c.PrefersChange {
		second = row.Cells[1]
	}
	row.Cells = []doc.Span{row.Cells[0], second}
	return row
}

// cardBlocks may take spare rows beyond the figures and the equation.
func cardBlocks(c *doc.Card, side Rect, spare int) (blocks []doc.Block) {
	for _, row := range append([]doc.Row{c.Headings}, c.Rows...) {
		if side.W < 44 {
			row = twoColumns(c, row)
		}
		blocks = append(blocks, row)
	}
	if spare >= 4 {
		blocks = append(blocks, doc.Gap())
	}
	blocks = slices.Concat(blocks, []doc.Block{c.Equation}, c.Notes, c.Cautions)
	if spare >= 3 {
		blocks = append(blocks, doc.Gap())
	}
	if spare >= 2 {
		blocks = append(blocks, c.Gauges...)
	}
	return blocks
}

// largeCardBlocks is a card's main figures, the first count of them in large digits.
func largeCardBlocks(c *doc.Card, count int, tall bool) (blocks []doc.Block) {
	for i, row := range c.Main() {
		row = twoColumns(c, row)
		if i >= count {
			blocks = append(blocks, doc.Row{Label: doc.Span{row.Label.Text, doc.Strong}, Cells: row.Cells})
			continue
		}
		large := doc.Large{Result: doc.Result{Label: row.Label.Text, Figure: row.Cells[0].Text}, Tall: tall}
		if beside := row.Cells[1].Text; beside != "" {
			large.Aside = twoColumns(c, c.Headings).Cells[1].Text + " " + beside
		}
		blocks = append(blocks, large)
	}
	return append(append(blocks, c.Equation), c.Cautions...)
}
