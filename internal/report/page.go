package report

import (
	"bufio"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// Pen spells text for its reader, and draws charts as text.
type Pen interface {
	Spell(text string) string
	DrawSheet(sheet chart.Sheet, width, height int) string
}

// pageWidth is the width of the text form, and of the charts in both.
const pageWidth = 78

// page is a form that a report can be written in.
type page interface {
	title(text string)
	heading(text string)
	paragraph(text string) // under a heading
	body(text string)      // a paragraph straight under the title
	list(items []string)
	table(t explain.Table)
	moreRows(t explain.Table) // of the last table
	charts(sheet chart.Sheet, height int)
}

// textPage has no rules or boxes apart from the charts, so that a screen reader can follow it.
type textPage struct {
	out    *bufio.Writer
	pen    Pen
	widths []int // of the last table's columns
}

// wrap breaks text into lines, and never beside the sign in "r = 0.9".
func wrap(text string, width int) []string {
	const glue = "\u00a0" // clean text has none of its own
	lines := format.Wrap(strings.NewReplacer(" = ", glue+"="+glue, "p < ", "p"+glue+"<"+glue).Replace(text), width)
	for i := range lines {
		lines[i] = strings.ReplaceAll(lines[i], glue, " ")
	}
	return lines
}

func (p *textPage) lines(first, rest, text string) {
	for _, line := range wrap(p.pen.Spell(text), pageWidth-len(rest)) {
		fmt.Fprintf(p.out, "%s%s\n", first, line)
		first = rest
	}
}

func (p *textPage) title(text string) { p.lines("", "", text) }

func (p *textPage) heading(text string) { fmt.Fprintf(p.out, "\n%s\n", p.pen.Spell(text)) }

func (p *textPage) paragraph(text string) { p.lines("  ", "  ", text) }

func (p *textPage) body(text string) {
	fmt.Fprintln(p.out)
	p.lines("", "", text)
}

func (p *textPage) list(items []string) {
	for _, item := range items {
		p.lines("  - ", "    ", item)
	}
}

func (p *textPage) table(t explain.Table) {
	p.widths = make([]int, len(t.Headings))
	p.tableLines(t.AlignedTo(p.pen.Spell, p.widths))
}

func (p *textPage) moreRows(t explain.Table) { p.tableLines(t.AlignedTo(p.pen.Spell, p.widths)[1:]) }

func (p *textPage) tableLines(lines []string) {
	for _, line := range lines {
		fmt.Fprintf(p.out, "    %s\n", strings.TrimRight(line, " "))
	}
}

func (p *textPage) charts(sheet chart.Sheet, height int) {
	fmt.Fprint(p.out, p.pen.DrawSheet(sheet, pageWidth, height))
}

type markdownPage struct {
	out *bufio.Writer
	pen Pen
}

// What Markdown, or a renderer's links, mathematics and emoji, could act on:
// anywhere in a line, and at its start. An underscore within a word is safe.
var (
	markup      = regexp.MustCompile("[\\\\`*\\[\\]<>|&~$#@^{}]|\\b_+|_+\\b|:[/\\w]|(?i:www)\\.")
	blockMarkup = regexp.MustCompile(`^\s*([-+=]|\d+[.)])(\s|$|[-=])`)
	punctuation = regexp.MustCompile(`[[:punct:]]`)
)

func (p *markdownPage) escape(text string) string {
	if _, err := strconv.ParseFloat(text, 64); err == nil && !strings.HasSuffix(text, ".") && !strings.Contains(text, "_") {
		return text // as most of a long table's cells are
	}
	quote := func(match string) string { return punctuation.ReplaceAllString(match, `\$0`) }
	return blockMarkup.ReplaceAllStringFunc(markup.ReplaceAllStringFunc(strings.TrimSpace(p.pen.Spell(text)), quote), quote)
}

func (p *markdownPage) title(text string) { fmt.Fprintf(p.out, "# %s\n", p.escape(text)) }

func (p *markdownPage) heading(text string) { fmt.Fprintf(p.out, "\n## %s\n", p.escape(text)) }

func (p *markdownPage) paragraph(text string) { fmt.Fprintf(p.out, "\n%s\n", p.escape(text)) }

func (p *markdownPage) body(text string) { p.paragraph(text) }

func (p *markdownPage) list(items []string) {
	fmt.Fprintln(p.out)
	for _, item := range items {
		fmt.Fprintf(p.out, "- %s\n", p.escape(item))
	}
}

func (p *markdownPage) table(t explain.Table) {
	fmt.Fprintln(p.out)
	p.row(t.Headings)
	fmt.Fprintf(p.out, "|---|%s\n", strings.Repeat("--:|", len(t.Headings)-1))
	p.moreRows(t)
}

func (p *markdownPage) moreRows(t explain.Table) {
	for _, cells := range t.Rows {
		p.row(cells)
	}
}

func (p *markdownPage) row(cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(p.out, "| %s ", p.escape(cell))
	}
	fmt.Fprintln(p.out, "|")
}

func (p *markdownPage) charts(sheet chart.Sheet, height int) {
	fmt.Fprintf(p.out, "\n```text\n%s```\n", p.pen.DrawSheet(sheet, pageWidth, height))
}
