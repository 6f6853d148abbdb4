package views

import (
	"math"
	"strings"

	ntcanvas "github.com/NimbleMarkets/ntcharts/canvas"
	"github.com/NimbleMarkets/ntcharts/canvas/graph"
	"github.com/charmbracelet/lipgloss"

	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
	"fulcrum/views/scheme"
)

// bar is so many cells long, to an eighth of one where the look has such blocks. A track in an ink follows it to
// the width.
func (t *Theme) bar(length float64, width int, track doc.Ink) []doc.Span {
	if t.Look.Glyphs != display.Braille {
		length = math.Round(length)
	}
	row := ntcanvas.New(max(1, width), 1)
	graph.DrawRows(&row, ntcanvas.Point{}, []float64{max(0, min(length, float64(width)))}, lipgloss.Style{})
	var drawn []rune
	for x := 0; x < width && row.Cell(ntcanvas.Point{X: x}).Rune != 0; x++ {
		drawn = append(drawn, row.Cell(ntcanvas.Point{X: x}).Rune)
	}
	return []doc.Span{{strings.ReplaceAll(string(drawn), "█", t.Glyphs.Filled), doc.FitInk},
		{strings.Repeat(t.Glyphs.Empty, max(0, width-len(drawn))), track}}
}

func (t *Theme) split(s doc.Split, width int) []line {
	return []line{
		{spans: t.bar(s.Share*float64(width), width, doc.PointInk)},
		{spans: []doc.Span{{s.Left, doc.FitInk}, {spaces(max(1, width-t.width(s.Left+s.Right))), doc.Plain},
			{s.Right, doc.PointInk}}},
	}
}

func (t *Theme) large(l doc.Large, width int) []line {
	fonts := []scheme.Font{t.SmallFont()}
	if l.Tall {
		fonts = []scheme.Font{t.TallFont(), t.SmallFont()}
	}
	for _, f := range fonts {
		if rows, ok := f.Set(l.Figure); ok && t.width(rows[0]) <= width {
			lines := t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Aside, doc.Picked}}},
				width)
			for _, row := range rows {
				lines = append(lines, line{spans: []doc.Span{{spaces(width-t.width(row)) + row, doc.Strong}}})
			}
			return lines
		}
	}
	return t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Figure, doc.Strong}}}, width)
}
