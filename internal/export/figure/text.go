package figure

import (
	"image/color"
	"math"
	"sort"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"fulcrum/internal/format"
)

// Measures of type, as shares of its size.
const (
	leading   = 1.25
	capHeight = 0.7
)

// longestText is more bytes than any part of the page can hold.
const longestText = 2000

// lettering is a style of text.
type lettering struct {
	*pen
	face font.Face
	size float64
	ink  color.NRGBA
}

func (p *pen) plain(size float64, ink color.NRGBA) lettering {
	return lettering{p, font.Face{Font: font.Font{Size: vg.Length(size)}, Face: p.regular}, size, ink}
}

func (p *pen) strong(size float64) lettering {
	return lettering{p, font.Face{Font: font.Font{Size: vg.Length(size), Weight: xfont.WeightBold}, Face: p.bold},
		size, black}
}

// clean leaves only characters that XML allows and that can be seen.
func clean(text string) string { return format.Clean(text[:min(len(text), longestText)]) }

// lacking lists the characters of the text that the font does not have.
func lacking(face font.Face, text string) (missing []rune) {
	for _, r := range text {
		index, err := face.Face.GlyphIndex(nil, r)
		if err != nil || index == 0 {
			missing = append(missing, r)
		}
	}
	return missing
}

// width allows a little over an em for a character that an SVG viewer must find in another font.
func (l lettering) width(text string) float64 {
	text = clean(text)
	missing := lacking(l.face, text)
	for _, r := range missing {
		text = strings.Replace(text, string(r), "", 1)
	}
	return l.face.Width(text).Points() + 1.05*l.size*float64(len(missing))
}

func (l lettering) height(lines int) float64 { return leading * l.size * float64(lines) }

// head is the longest start of the text that fits a width with an ending after it.
func (l lettering) head(text, ending string, width float64) string {
	runes := []rune(text)
	return string(runes[:sort.Search(len(runes),
		func(i int) bool { return l.width(string(runes[:i+1])+ending) > width })])
}

// cut shortens text to a width.
func (l lettering) cut(text string, width float64) string {
	text = clean(text)
	if l.width(text) <= width {
		return text
	}
	return strings.TrimRight(l.head(text, "…", width), " ") + "…"
}

// wrap breaks text into at most so many lines, between words where it can, and shortens the last.
func (l lettering) wrap(text string, width float64, most int) (lines []string) {
	for text = clean(text); len(lines) < most-1 && l.width(text) > width; {
		line := l.head(text, "", width)
		if space := strings.LastIndexByte(line, ' '); space > len(line)/3 {
			line = line[:space]
		}
		lines, text = append(lines, line), strings.TrimLeft(text[len(line):], " ")
	}
	if text != "" {
		lines = append(lines, l.cut(text, width))
	}
	return lines
}

// put writes one line, with the middle of its capitals at the height given.
func (l lettering) put(at spot, a anchor, text string) {
	if text != "" {
		l.surface.SetColor(l.ink)
		l.surface.write(l.face, point(spot{at.X, at.Y - capHeight*l.size/2}), a, clean(text))
	}
}

// putLines writes lines downwards from a top edge, and returns their bottom edge.
func (l lettering) putLines(top spot, a anchor, lines []string) float64 {
	for i, line := range lines {
		l.put(spot{top.X, top.Y - l.height(i) - l.height(1)/2}, a, line)
	}
	return top.Y - l.height(len(lines))
}

// putUpright writes one line that reads upwards, centred on a place.
func (l lettering) putUpright(at spot, text string) {
	l.surface.Push()
	l.surface.Translate(point(at))
	l.surface.Rotate(math.Pi / 2)
	l.put(spot{}, middle, text)
	l.surface.Pop()
}
