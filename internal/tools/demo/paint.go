package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavusansmonobold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"fulcrum/internal/tools/emulator"
)

// Sizes in pixels. The font's advance is 0.6 of its size.
const (
	cellWidth, cellHeight = 12, 24
	fontSize, baseline    = 20, 19
	margin                = 12
)

// tones is the number of steps from paper to ink: enough for smooth edges, and
// few enough for every ink to fit in a GIF's palette.
const tones = 10

type glyph struct {
	text string
	bold bool
}

// painter draws screens as a dark terminal shows them.
type painter struct {
	regular, bold font.Face
	ink, paper    color.RGBA
	masks         map[glyph]*image.Alpha
}

func newPainter() (*painter, error) {
	regular, err := newFace(dejavusansmono.TTF)
	if err != nil {
		return nil, err
	}
	bold, err := newFace(dejavusansmonobold.TTF)
	return &painter{
		regular: regular, bold: bold, masks: map[glyph]*image.Alpha{},
		ink: color.RGBA{0xe6, 0xe8, 0xeb, 0xff}, paper: color.RGBA{0x10, 0x12, 0x16, 0xff},
	}, err
}

func newFace(ttf []byte) (font.Face, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72})
}

func (p *painter) paint(cells screen) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, len(cells[0])*cellWidth+2*margin, len(cells)*cellHeight+2*margin))
	draw.Draw(picture, picture.Rect, image.NewUniform(p.paper), image.Point{}, draw.Src)
	for row, line := range cells {
		for column, cell := range line {
			mask, err := p.mask(glyph{cell.Text, cell.Bold})
			if err != nil {
				return nil, err
			}
			ink, paper := p.colours(cell)
			for y := range cellHeight {
				for x := range cellWidth {
					tone := (int(mask.AlphaAt(x, y).A)*tones + 127) / 255
					picture.SetRGBA(margin+column*cellWidth+x, margin+row*cellHeight+y, blend(paper, ink, tone))
				}
			}
		}
	}
	return picture, nil
}

func (p *painter) colours(cell emulator.Cell) (ink, paper color.RGBA) {
	ink, paper = p.ink, p.paper
	if cell.Foreground != nil {
		ink = color.RGBAModel.Convert(cell.Foreground).(color.RGBA)
	}
	if cell.Background != nil {
		paper = color.RGBAModel.Convert(cell.Background).(color.RGBA)
	}
	if cell.Faint {
		ink = blend(paper, ink, tones/2)
	}
	if cell.Reverse {
		return paper, ink
	}
	return ink, paper
}

func blend(paper, ink color.RGBA, tone int) color.RGBA {
	mix := func(from, to uint8) uint8 { return uint8((int(from)*(tones-tone) + int(to)*tone) / tones) }
	return color.RGBA{mix(paper.R, ink.R), mix(paper.G, ink.G), mix(paper.B, ink.B), 0xff}
}

// mask is how much of each of a cell's pixels the glyph covers.
func (p *painter) mask(g glyph) (*image.Alpha, error) {
	if mask, known := p.masks[g]; known {
		return mask, nil
	}
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	for _, r := range g.text { // a letter, then any accents
		if s := shapeOf(r); s != nil {
			s.fill(mask)
			continue
		}
		face := p.regular
		if _, has := p.bold.GlyphAdvance(r); has && g.bold {
			face = p.bold
		} else if _, has := face.GlyphAdvance(r); !has {
			return nil, fmt.Errorf("the font has no %#U", r)
		}
		pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}
		pen.DrawString(string(r))
	}
	p.masks[g] = mask
	return mask, nil
}
