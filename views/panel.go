package views

import (
	"math"
	"strings"

	"fulcrum/stats"
)

// Item is a part of a panel.
type Item interface {
	lines(t *Theme, width int) []line
}

type line struct {
	spans   []Span
	heading bool // written into a divider
}

// Panel is a titled box of items.
type Panel struct {
	Box     Rect
	Title   string
	Note    string
	Items   []Item
	Scroll  int // lines hidden above
	Focused bool
	// More names the way to the lines that do not fit; with "" they are left out unmarked.
	More string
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
		all = append(all, item.lines(t, p.inside().W)...)
	}
	return all
}

// Height is the height of the box that would show every item.
func (p *Panel) Height(t *Theme) int { return len(p.lines(t)) + 2 }

// fillWith adds as much of each section as fits, and no heading without an item.
func (p *Panel) fillWith(t *Theme, sections [][]Item) {
	room := p.Box.H - p.Height(t)
	for _, section := range sections {
		fitting, height := 0, 0
		for _, item := range section {
			lines := len(item.lines(t, p.inside().W))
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

func borderInk(focused bool) Ink {
	if focused {
		return Accent
	}
	return Muted
}

func (p *Panel) draw(f *Frame) {
	if p.Box.W < 4 || p.Box.H < 2 {
		return
	}
	f.fill(p.Box, blank, Plain)
	f.box(p.Box, borderInk(p.Focused))
	f.caption(p.Box, p.Box.Y, Span{p.Title, Strong}, p.Note)
	in, lines := p.inside(), p.lines(f.Theme)
	lines = lines[max(0, min(p.Scroll, len(lines))):]
	for i, l := range lines[:min(len(lines), in.H)] {
		if !l.heading {
			f.write(in.X, in.Y+i, in.W, l.spans...)
		} else if i < in.H-1 {
			f.divider(p.Box, in.Y+i, borderInk(p.Focused))
			f.caption(p.Box, in.Y+i, l.spans[0])
		}
	}
	if len(lines) > in.H {
		f.caption(p.Box, p.Box.Y+p.Box.H-1, Span{}, p.More)
	}
}

// Text is a paragraph.
type Text Span

func (p Text) lines(t *Theme, width int) []line {
	var lines []line
	for _, text := range t.wrap(p.Text, width) {
		lines = append(lines, line{spans: []Span{{text, p.Ink}}})
	}
	return lines
}

// Lines pads an item to at least so many lines, so that its box holds still as it changes.
func Lines(item Item, least int) Item { return padded{item, least} }

type padded struct {
	Item
	least int
}

func (p padded) lines(t *Theme, width int) []line {
	lines := p.Item.lines(t, width)
	return append(lines, make([]line, max(0, p.least-len(lines)))...)
}

// Gap is an empty line.
func Gap() Item { return Text{} }

// Line is spans on one line, cut if they are too long.
type Line []Span

func (l Line) lines(*Theme, int) []line { return []line{{spans: l}} }

// Heading starts a new part of a panel.
type Heading string

func (h Heading) lines(*Theme, int) []line { return []line{{[]Span{{string(h), Strong}}, true}} }

// Row is a label and figures. Each figure ends at a fixed column, so that it
// holds its place as it changes.
type Row struct {
	Label Span
	// Short, if set, stands for a label that would be cut.
	Short string
	Cells []Span
	// CellWidth is the width of a column; 0 for the usual.
	CellWidth int
}

// Pair is a row with one figure.
func Pair(label, value string) Row {
	return Row{Label: Span{label, Muted}, Cells: []Span{{value, Plain}}}
}

func (r Row) lines(t *Theme, width int) []line {
	column := r.CellWidth
	if column == 0 {
		column = max(10, min(11, (width-9)/max(1, len(r.Cells))))
	}
	// Lay the figures from the right. A long one pushes its neighbours aside.
	var spans []Span
	used := 0
	for i := len(r.Cells) - 1; i >= 0; i-- {
		pad := (len(r.Cells)-1-i)*column - used
		if used > 0 {
			pad = max(pad, 1)
		}
		spans = append([]Span{r.Cells[i], {spaces(pad), Plain}}, spans...)
		used += t.width(r.Cells[i].Text) + max(pad, 0)
	}
	if last := len(r.Cells) - 1; last > 0 && r.Cells[last].Text == "" && t.width(r.Label.Text) >= width-used {
		r.Cells = r.Cells[:last] // an empty column gives way before the label is cut
		return r.lines(t, width)
	}
	if r.Short != "" && t.width(r.Label.Text) >= width-used {
		r.Label.Text = r.Short
	}
	if room := width - used - 1; room < min(t.width(r.Label.Text), 5) { // no figure is ever cut
		lines := []line{{spans: []Span{r.Label}}}
		for _, c := range r.Cells {
			lines = append(lines, line{spans: []Span{{spaces(width - t.width(c.Text)), Plain}, c}})
		}
		return lines
	}
	label := Span{t.cut(r.Label.Text, width-used-1), r.Label.Ink}
	return []line{{spans: append([]Span{label, {spaces(width - used - t.width(label.Text)), Plain}}, spans...)}}
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Meter is a share from 0 to 1, as a bar.
type Meter struct {
	Label string
	Share stats.Value
}

func (m Meter) lines(t *Theme, width int) []line {
	length, filled := max(0, width-t.width(m.Label)), 0
	if m.Share.OK() {
		filled = int(math.Round(max(0, min(1, m.Share.V)) * float64(length)))
	}
	return Line{
		{m.Label, Muted}, {strings.Repeat(t.glyphs.filled, filled), orange}, {strings.Repeat(t.glyphs.empty, length-filled), Muted},
	}.lines(t, width)
}

// Dial is a value from −1 to 1, as a knob on a track.
type Dial struct {
	Label string
	Value stats.Value
}

func (d Dial) lines(t *Theme, width int) []line {
	label := d.Label + "-1 "
	length := max(1, width-t.width(label)-3)
	at, knob := length/2, Span{t.glyphs.track, Muted}
	if d.Value.OK() {
		at, knob = int(math.Round((max(-1, min(1, d.Value.V))+1)/2*float64(length-1))), Span{t.glyphs.knob, orange}
	}
	return Line{
		{label + strings.Repeat(t.glyphs.track, at), Muted}, knob, {strings.Repeat(t.glyphs.track, length-1-at) + " +1", Muted},
	}.lines(t, width)
}

// Strip is items with no box round them.
type Strip struct {
	Box   Rect
	Items []Item
}

func (s Strip) draw(f *Frame) {
	y := s.Box.Y
	for _, item := range s.Items {
		for _, l := range item.lines(f.Theme, s.Box.W) {
			if y < s.Box.Y+s.Box.H {
				f.write(s.Box.X, y, s.Box.W, l.spans...)
			}
			y++
		}
	}
}

// Flow is phrases that run on from line to line, and break only between phrases.
type Flow [][]Span

func (w Flow) lines(t *Theme, width int) []line {
	lines, used := []line{{}}, 0
	for _, phrase := range w {
		length := t.SpansWidth(phrase)
		if used > 0 && used+length > width {
			lines, used = append(lines, line{}), 0
		}
		last := &lines[len(lines)-1]
		last.spans, used = append(append(last.spans, phrase...), Span{"  ", Plain}), used+length+2
	}
	return lines
}
