package views

import "fulcrum/internal/doc"

type line struct {
	spans   []doc.Span
	heading bool // written into a divider
}

// Panel is a titled box of items.
type Panel struct {
	Box     Rect
	Title   string
	Note    string
	Items   []doc.Block
	Scroll  int // lines hidden above
	Focused bool
	// More names the way to the lines that do not fit; with "" they are left out unmarked.
	More string
}

// NewPanel shows a doc, and marks the lines that do not fit.
func NewPanel(box Rect, d doc.Doc) *Panel {
	return &Panel{Box: box, Title: d.Title, Note: d.Note, Items: d.Blocks, More: "…"}
}

// inside leaves a margin, where the panel is wide enough to spare it.
func (p *Panel) inside() Rect {
	if p.Box.W > narrowSide {
		return p.Box.Inset(2, 1)
	}
	return p.Box.Inset(1, 1)
}

func (p *Panel) lines(t *Theme) []line {
	var all []line
	for _, item := range p.Items {
		all = append(all, t.lines(item, p.inside().W)...)
	}
	return all
}

// Height is the height of the box that would show every item.
func (p *Panel) Height(t *Theme) int { return len(p.lines(t)) + 2 }

// fillWith adds as much of each section as fits, and no heading without an item.
func (p *Panel) fillWith(t *Theme, sections [][]doc.Block) {
	room := p.Box.H - p.Height(t)
	for _, section := range sections {
		fitting, height := 0, 0
		for _, item := range section {
			lines := len(t.lines(item, p.inside().W))
			if height+lines > room {
				break
			}
			fitting, height = fitting+1, height+lines
		}
		if fitting > 1 {
			p.Items, room = append(p.Items, section[:fitting]...), room-height
		}
	}
}

func focusInk(focused bool) doc.Ink {
	if focused {
		return doc.Accent
	}
	return doc.Muted
}

func (p *Panel) draw(f *Frame) {
	if p.Box.W < 4 || p.Box.H < 2 {
		return
	}
	f.fill(p.Box, blank, doc.Plain)
	f.box(p.Box, focusInk(p.Focused))
	f.caption(p.Box, p.Box.Y, doc.Span{p.Title, doc.Strong}, p.Note)
	in, lines := p.inside(), p.lines(f.Theme)
	lines = lines[max(0, min(p.Scroll, len(lines))):]
	for i, l := range lines[:min(len(lines), in.H)] {
		if !l.heading {
			f.write(in.X, in.Y+i, in.W, l.spans...)
		} else if i < in.H-1 {
			f.divider(p.Box, in.Y+i, focusInk(p.Focused))
			f.caption(p.Box, in.Y+i, l.spans[0])
		}
	}
	if len(lines) > in.H {
		f.caption(p.Box, p.Box.Y+p.Box.H-1, doc.Span{}, p.More)
	}
}

// Strip is items with no box round them.
type Strip struct {
	Box   Rect
	Items []doc.Block
}

func (s Strip) draw(f *Frame) {
	y := s.Box.Y
	for _, item := range s.Items {
		for _, l := range f.lines(item, s.Box.W) {
			if y < s.Box.Y+s.Box.H {
				f.write(s.Box.X, y, s.Box.W, l.spans...)
			}
			y++
		}
	}
}

// Overflows reports whether a title would be cut in a box.
func (t *Theme) Overflows(title string, box Rect) bool { return t.width(title) > box.W-4 }

// Dialog is a panel in the middle of an area, as tall as its items need.
func Dialog(t *Theme, area Rect, title string, items []doc.Block) *Panel {
	p := &Panel{Box: area.Centred(min(64, area.W), area.H), Title: title, Items: items, Focused: true}
	p.Box = area.Centred(p.Box.W, p.Height(t))
	return p
}
