package page

import (
	"io"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
)

// Text leaves a margin at the right of a terminal, and has lines no longer than are easy to read.
const margin, minWidth, maxWidth = 2, 38, 100

// OnTerminal fits text to a terminal of so many columns. Its styles are bold, faint and, if coloured, the
// terminal's own cyan, which suit any background.
func (o Options) OnTerminal(columns int, coloured bool) Options {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	styles := layout.NewStyles(renderer)
	plain := styles[doc.Plain]
	styles[doc.Strong], styles[doc.Muted] = plain.Bold(true), plain.Faint(true)
	if coloured {
		styles[doc.Accent] = plain.Foreground(lipgloss.Color("6"))
	}
	styles[doc.Key] = styles[doc.Accent].Bold(true)
	o.Width, o.Styles = max(minWidth, min(columns-margin, maxWidth)), styles
	return o
}
