package page

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fulcrum/internal/doc"
)

type markdownPage struct{ page }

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
	return blockMarkup.ReplaceAllStringFunc(markup.ReplaceAllStringFunc(strings.TrimSpace(p.Pen.Spell(text)), quote), quote)
}

// Add implements [doc.Page].
func (p *markdownPage) Add(blocks ...doc.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Title:
			fmt.Fprintf(p.out, "# %s\n", p.escape(string(b)))
		case doc.Heading:
			fmt.Fprintf(p.out, "\n## %s\n", p.escape(string(b)))
		case doc.Text:
			fmt.Fprintf(p.out, "\n%s\n", p.escape(b.Text))
		case doc.List:
			fmt.Fprintln(p.out)
			for _, item := range b {
				fmt.Fprintf(p.out, "- %s\n", p.escape(item))
			}
		case doc.Table:
			p.table(b)
		case doc.Charts:
			fmt.Fprintf(p.out, "\n```text\n%s```\n", p.draw(b))
		}
	}
}

func (p *markdownPage) table(t doc.Table) {
	if t.Part <= 1 {
		fmt.Fprintln(p.out)
		p.row(t.Headings)
		fmt.Fprintf(p.out, "|---|%s\n", strings.Repeat("--:|", len(t.Headings)-1))
	}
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
