// Package figure draws a sheet of charts as a 16:9 slide, in SVG or PNG.
//
// It draws on gonum/plot's canvases and lays the page out itself, so that the
// ticks are those of the terminal and the axes of neighbouring charts align.
package figure

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"fulcrum/internal/chart"
)

// Format is a kind of picture file, named by its extension.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
)

// FormatOf returns the format that a path's extension names, in any case.
func FormatOf(path string) (Format, bool) {
	if f := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); f == SVG || f == PNG {
		return f, true
	}
	return "", false
}

// Write draws the sheet: 960 by 540 points in SVG, 1920 by 1080 pixels in PNG.
// It refuses a PNG whose text has characters that the font lacks. It walks the clouds.
func Write(w io.Writer, sheet chart.Sheet, f Format) error {
	if sheet.Tiles != nil && len(sheet.Tiles.Rows) > maxTiles {
		return fmt.Errorf("a figure holds the correlations of %d columns at most, not %d",
			maxTiles, len(sheet.Tiles.Rows))
	}
	if n := len(sheet.Charts); n < 1 && sheet.Tiles == nil || n > chart.MaxMultiples {
		return fmt.Errorf("a figure holds 1 to %d charts, not %d", chart.MaxMultiples, n)
	}
	p, err := newPen(f)
	if err != nil {
		return err
	}
	p.fill(rectangle(box{X: span(0, pageWidth), Y: span(0, pageHeight)}), white)
	if sheet.Tiles != nil {
		(&page{pen: p, sheet: sheet}).drawTiles()
	} else {
		newPage(p, sheet).draw()
	}
	return p.surface.save(w)
}
