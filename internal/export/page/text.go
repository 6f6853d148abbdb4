package page

import (
	"fmt"
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/format"
)

// textPage has no rules or boxes apart from the charts, so that a screen reader can follow it.
type textPage struct {
	page
	headed bool  // a heading has been written
	widths []int // of the columns of a table in parts
}

// Add implements [doc.Page].
func (p *textPage) Add(blocks ...doc.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Title:
			p.paragraph("", string(b), doc.Strong)
		case doc.Heading:
			p.headed = true
			fmt.Fprintln(p.out)
			p.paragraph("", string(b), doc.Key)
		case doc.Text:
			p.text(b)
		case doc.List:
			p.list(b)
		case doc.Table:
			p.table(b)
		case doc.Charts:
			fmt.Fprint(p.out, p.draw(b))
		}
	}
}

func (p *textPage) write(indent string, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(p.out, "%s%s\n", indent, strings.TrimRight(line, " "))
	}
}

func (p *textPage) paragraph(indent, text string, ink doc.Ink) {
	for _, line := range layout.Paragraph(p.Pen.Spell(text), p.Width()-len(indent)) {
		p.write(indent, []string{p.Styles[ink].Render(line)})
	}
}

func (p *textPage) text(t doc.Text) {
	if p.headed {
		p.paragraph("  ", t.Text, t.Ink)
		return
	}
	fmt.Fprintln(p.out)
	p.paragraph("", t.Text, t.Ink)
}

func (p *textPage) list(items []string) {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = p.Pen.Spell(item)
	}
	if len(items) > 0 {
		p.write("  ", layout.List(spelled, p.Width()-2, p.Styles))
	}
}

func (p *textPage) table(t doc.Table) {
	const indent = "    "
	if t.Part > 0 {
		p.write(indent, p.part(t))
		return
	}
	if p.Options.Width == 0 || format.Width(indent+layout.Table(t, p.Pen.Spell, layout.Plain)[0]) <= p.Width()+margin {
		p.write(indent, layout.Table(t, p.Pen.Spell, p.Styles))
		return
	}
	var items []string
	for _, row := range t.Rows {
		var phrases []string
		for _, phrase := range t.Phrases(row)[1:] {
			phrases = append(phrases, strings.TrimSpace(phrase[0].Text)+" "+strings.TrimSpace(phrase[1].Text))
		}
		items = append(items, row[0]+": "+strings.Join(phrases, "; "))
	}
	p.list(items)
}

// part aligns a part of a long table with those before it. Lip Gloss needs a table whole, and takes
// microseconds for each cell, which a million rows cannot spare.
func (p *textPage) part(t doc.Table) (lines []string) {
	rows := t.Rows
	if t.Part == 1 {
		rows, p.widths = append([][]string{t.Headings}, rows...), make([]int, len(t.Headings))
	}
	for _, row := range rows {
		for i, cell := range row {
			p.widths[i] = max(p.widths[i], format.Width(p.Pen.Spell(cell)))
		}
	}
	for _, row := range rows {
		var line []byte
		for i, cell := range row {
			cell = p.Pen.Spell(cell)
			pad := strings.Repeat(" ", p.widths[i]-format.Width(cell))
			if i == 0 {
				line = append(line, cell+pad...)
			} else {
				line = append(line, "  "+pad+cell...)
			}
		}
		lines = append(lines, string(line))
	}
	return lines
}
