package views

import (
	"slices"

	"fulcrum/internal/doc"
)

// CardSide is a card as a side panel, with more blocks below it. Any room that is left goes to the extra sections, in
// order; each is a heading and blocks that are shown whole.
func CardSide(t *Theme, c *doc.Card, box Rect, folded bool, below []doc.Block, extra ...[]doc.Block) Widget {
	var figures []doc.Block
	if folded {
		for i, h := range c.Headlines {
			if i == 0 && h.Other.Label != "" { // it says what all the brackets hold
				h.Other.Figure = h.Other.Labelled()
			}
			figures = append(figures, h.Row())
		}
		return Side(box, true, "", slices.Insert(figures, len(c.Main()), below...)) // what was asked for comes first
	}
	p := &Panel{Box: box, Title: c.Title, Note: c.Note, More: "…"}
	if c.Kind != "" && !t.Overflows(p.Title+": "+c.Kind+"  "+c.Note, box) {
		p.Title += ": " + c.Kind
	}
	// As many large figures as fit, in the largest digits that do.
	for count := len(c.Main()); t.Present && count > 0; count-- {
		p.Items = largeCardBlocks(c, count, box.H >= 28)
		if p.Height(t) <= box.H+1 {
			p.Items, p.More = append(p.Items, below...), ""
			p.fillWith(t, extra)
			return p
		}
	}
	for _, h := range c.Headlines {
		figures = append(figures, h)
	}
	p.Items = slices.Concat(figures, []doc.Block{c.Equation}, c.Notes, c.Cautions, below)
	if p.Height(t) > box.H { // what was asked for comes first
		p.Items = slices.Concat(figures[:len(c.Main())], []doc.Block{c.Equation}, c.Cautions, below)
	}
	p.fillWith(t, extra)
	return p
}

// largeCardBlocks is a card's headlines, the first count of them in large digits.
func largeCardBlocks(c *doc.Card, count int, tall bool) (blocks []doc.Block) {
	for i, h := range c.Main() {
		if i >= count {
			blocks = append(blocks, h.Row())
			continue
		}
		large := doc.Large{Result: h.Result, Tall: tall}
		if h.Other.Label != "" {
			large.Aside = h.Other.Labelled()
		}
		blocks = append(blocks, large)
	}
	return append(append(blocks, c.Equation), c.Cautions...)
}
