// Package layout sets paragraphs, lists and tables as lines of text, with Lip Gloss.
package layout

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/lipgloss/list"
	"github.com/charmbracelet/lipgloss/table"

	"fulcrum/internal/doc"
)

// Styles gives each ink its style.
type Styles [doc.Inks]lipgloss.Style

// NewStyles leaves every ink unstyled.
func NewStyles(r *lipgloss.Renderer) *Styles {
	var styles Styles
	for ink := range styles {
		styles[ink] = r.NewStyle()
	}
	return &styles
}

// Plain writes no escape sequence.
var Plain = NewStyles(lipgloss.NewRenderer(io.Discard))

// Lip Gloss breaks a line at any space or hyphen, which would part a number from its sign. So those that must not
// break are swapped meanwhile for private characters, of which clean text has none.
var (
	hideHyphens = strings.NewReplacer("-", "\ue000")
	hideSigns   = strings.NewReplacer(" = ", "\ue001=\ue001", "p < ", "p\ue001<\ue001")
	unhide      = strings.NewReplacer("\ue000", "-", "\ue001", " ")
)

func linesOf(block string) []string {
	lines := strings.Split(unhide.Replace(block), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func wrapped(text string, width int) string {
	return Plain[doc.Plain].Width(width).Render(hideHyphens.Replace(text))
}

// Wrap breaks clean text into lines of at most width cells, between words where it can.
func Wrap(text string, width int) []string {
	if len(text) <= width || width < 2 {
		return []string{text}
	}
	return linesOf(wrapped(text, width))
}

// Paragraph is Wrap, but never breaks beside the sign in "r = 0.9".
func Paragraph(text string, width int) []string {
	return linesOf(wrapped(hideSigns.Replace(text), width))
}

// List sets paragraphs of clean text after dashes.
func List(items []string, width int, styles *Styles) []string {
	l := list.New().Enumerator(list.Dash).EnumeratorStyle(styles[doc.Accent].PaddingRight(1)).ItemStyle(styles[doc.Plain])
	for _, item := range items {
		l.Item(wrapped(hideSigns.Replace(item), width-2))
	}
	return linesOf(l.String())
}

// Table sets the first column to the left and the rest to the right, in lines of one width.
// Each cell first passes through spell.
func Table(t doc.Table, spell func(string) string, styles *Styles) []string {
	set := table.New().Border(lipgloss.Border{}).BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).
		BorderColumn(false).BorderHeader(false)
	for _, row := range append([][]string{t.Headings}, t.Rows...) {
		cells := make([]string, len(row))
		for i := range row {
			cells[i] = strings.ReplaceAll(spell(row[i]), " ", "\ue001") // spaces at a cell's ends align its figure
		}
		set.Row(cells...)
	}
	set.StyleFunc(func(row, column int) lipgloss.Style {
		style := styles[doc.Plain]
		if row == 0 {
			style = styles[doc.Muted]
		}
		if column == 0 {
			return style
		}
		return style.PaddingLeft(2).Align(lipgloss.Right)
	})
	return strings.Split(unhide.Replace(set.BorderHeader(true).String()), "\n")[:1+len(t.Rows)]
}

// Beside sets a name in a column of its own, and clean text beside it.
func Beside(name string, nameWidth int, text string, width int, styles *Styles) []string {
	name = styles[doc.Key].Width(max(nameWidth, len(name)+1)).Render(hideHyphens.Replace(name))
	return linesOf(lipgloss.JoinHorizontal(lipgloss.Top, name, wrapped(text, width-lipgloss.Width(name))))
}
