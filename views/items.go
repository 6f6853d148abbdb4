package views

import (
	"strings"

	"fulcrum/internal/explain"
)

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
	// cellWidth is the width of a column; 0 for the usual.
	cellWidth int
}

// Pair is a row with one figure.
func Pair(label, value string) Row {
	return Row{Label: Span{label, Muted}, Cells: []Span{{value, Plain}}}
}

func (r Row) lines(t *Theme, width int) []line {
	column := r.cellWidth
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

type lead struct {
	first Span
	rest  string
}

// Lead is a paragraph whose first words have an ink of their own.
func Lead(first Span, rest string) Item { return lead{first, rest} }

func (l lead) lines(t *Theme, width int) (lines []line) {
	left := len(t.text(l.first.Text))
	if left > 0 {
		l.first.Text += " "
	}
	for _, text := range t.wrap(l.first.Text+l.rest, width) {
		cut := max(0, min(left, len(text)))
		lines, left = append(lines, line{spans: []Span{{text[:cut], l.first.Ink}, {text[cut:], Plain}}}), left-len(text)-1
	}
	return lines
}

// together is items that are shown all or not at all.
type together []Item

func (all together) lines(t *Theme, width int) (lines []line) {
	for _, item := range all {
		lines = append(lines, item.lines(t, width)...)
	}
	return lines
}

// Section is a paragraph under a heading; nil if there is no text.
func Section(heading, text string) []Item {
	if text == "" {
		return nil
	}
	return []Item{Heading(heading), Text{text, Plain}}
}

// grid is a small table. Where it is too wide, each row becomes a list.
type grid explain.Table

func (g grid) lines(t *Theme, width int) (lines []line) {
	aligned := explain.Table(g).Aligned(t.text)
	if t.width(aligned[0]) <= width {
		for _, text := range aligned {
			lines = append(lines, line{spans: []Span{{text, Plain}}})
		}
		lines[0].spans[0].Ink = Muted
		return lines
	}
	for _, row := range g.Rows {
		phrases := Flow{{{row[0] + ":", Strong}}}
		for i := 1; i < len(row); i++ {
			if row[i] != "" {
				phrases = append(phrases, []Span{{g.Headings[i] + " ", Muted}, {row[i], Plain}})
			}
		}
		lines = append(lines, phrases.lines(t, width)...)
	}
	return lines
}
