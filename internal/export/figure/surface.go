package figure

import (
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"fulcrum/internal/format"
)

// The page, in points from its bottom left corner.
const (
	pageWidth, pageHeight = 960, 540
	pixelsPerPoint        = 2
)

// anchor is the part of a line of text that is put at its place, as SVG names it.
type anchor string

const (
	start  anchor = "start"
	middle anchor = "middle"
	end    anchor = "end"
)

// surface is a canvas with the things that the formats do differently.
type surface interface {
	vg.Canvas
	write(face font.Face, at vg.Point, a anchor, text string)
	save(w io.Writer) error
}

func newSurface(f Format) (surface, error) {
	switch f {
	case SVG:
		return &vector{Canvas: vgsvg.New(pageWidth, pageHeight)}, nil
	case PNG:
		return &raster{Canvas: vgimg.NewWith(vgimg.UseWH(pageWidth, pageHeight), vgimg.UseDPI(72*pixelsPerPoint))}, nil
	}
	return nil, fmt.Errorf("there is no figure format %q", f)
}

type raster struct {
	*vgimg.Canvas
	missing []rune // characters that were written, and that the font lacks
}

func (r *raster) write(face font.Face, at vg.Point, a anchor, text string) {
	// It stands for a control character, and is no letter.
	text = strings.ReplaceAll(text, string(unicode.ReplacementChar), "?")
	runs, width := runsOf(face, text), vg.Length(0)
	for _, run := range runs {
		r.missing = append(r.missing, lacking(face, run.text)...)
		width += run.face.Width(run.text)
	}
	switch a {
	case middle:
		at.X -= width / 2
	case end:
		at.X -= width
	}
	for _, run := range runs {
		r.FillString(run.face, vg.Point{X: at.X, Y: at.Y + run.rise}, run.text)
		at.X += run.face.Width(run.text)
	}
}

// run is text in one size, on one baseline.
type run struct {
	face font.Face
	rise vg.Length
	text string
}

// runsOf builds the signs that the font lacks from those that it has: ℃ from °C, and ⁻ from a small, raised minus.
func runsOf(face font.Face, text string) (runs []run) {
	const scriptSize = 0.65
	for _, r := range norm.NFC.String(text) {
		next := run{face, 0, string(r)}
		if lacking(face, next.text) != nil {
			next.text = strings.NewReplacer("⋅", "·", "∙", "·").Replace(norm.NFKC.String(next.text))
			if r >= '⁰' && r <= 'ₜ' {
				next.face.Font.Size *= scriptSize
				next.rise = 0.3 * face.Font.Size
			}
			if r >= '₀' && r <= 'ₜ' {
				next.rise = -0.15 * face.Font.Size
			}
		}
		if last := len(runs) - 1; last >= 0 && runs[last].rise == next.rise {
			runs[last].text += next.text
		} else {
			runs = append(runs, next)
		}
	}
	return runs
}

// save writes nothing if a name could not be read in the picture.
func (r *raster) save(w io.Writer) error {
	if len(r.missing) > 0 {
		slices.Sort(r.missing)
		some := format.Cut(string(slices.Compact(r.missing)), 12, "…")
		return fmt.Errorf("the font for PNG figures lacks %s; save the figure as .svg, which keeps every letter", some)
	}
	return png.Encode(w, r.Image())
}

type vector struct {
	*vgsvg.Canvas
	anchors []anchor // of each text element, in order
}

func (v *vector) write(face font.Face, at vg.Point, a anchor, text string) {
	v.anchors = append(v.anchors, a)
	v.FillString(face, at, text)
}

// save adds what vgsvg cannot say, and a viewer without the font needs: anchors,
// and other families with the same widths. Users' text cannot match either
// pattern, because its angle brackets and quotes are escaped.
func (v *vector) save(w io.Writer) error {
	var plain, out strings.Builder
	if _, err := v.WriteTo(&plain); err != nil {
		return err
	}
	const family = `style="font-family:Liberation Sans`
	parts := strings.Split(strings.ReplaceAll(plain.String(), family, family+",Arial,Helvetica,sans-serif"), "<text ")
	out.WriteString(parts[0])
	for i, part := range parts[1:] {
		fmt.Fprintf(&out, `<text xml:space="preserve" text-anchor="%s" %s`, v.anchors[i], part)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
