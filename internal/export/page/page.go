// Package page writes a report as text, Markdown or JSON.
package page

import (
	"bufio"
	"cmp"
	"io"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
)

// Form is a way of writing a report.
type Form int

// The forms.
const (
	Text Form = iota
	Markdown
	JSON
)

// Pen spells text for its reader, and draws charts as text.
type Pen interface {
	Spell(text string) string
	DrawSheet(sheet chart.Sheet, width, height int) string
}

// usualWidth is that of text in a file or a pipe, and of the charts in Markdown.
const usualWidth = 78

// Options says how to write.
type Options struct {
	Form Form
	Pen  Pen
	// Width and Styles are for text on a terminal. With a Width, a table that is wider becomes a list.
	Width  int
	Styles *layout.Styles
}

// page is what the text and Markdown forms share.
type page struct {
	Options
	out *bufio.Writer // which keeps its first error for Flush
}

// Width implements [doc.Page].
func (p *page) Width() int { return cmp.Or(p.Options.Width, usualWidth) }

// Lines implements [doc.Page].
func (p *page) Lines(text string) int { return len(layout.Paragraph(p.Pen.Spell(text), usualWidth)) }

func (p *page) draw(charts doc.Charts) string {
	return p.Pen.DrawSheet(charts.Sheet, p.Width(), charts.Height)
}

// Write writes a report as it is composed.
func Write(w io.Writer, report doc.Report, options Options) error {
	options.Styles = cmp.Or(options.Styles, layout.Plain)
	p := page{options, bufio.NewWriter(w)}
	switch options.Form {
	case JSON:
		encoder{p.out, options.Pen.Spell("é") != "é"}.object(report.Object(), "")
		_ = p.out.WriteByte('\n')
	case Markdown:
		report.Compose(&markdownPage{p})
	default:
		report.Compose(&textPage{page: p})
	}
	return p.out.Flush()
}
