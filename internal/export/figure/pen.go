package figure

import (
	"image/color"
	"math"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

// spot is a place on the page, and box a part of it, in points.
type (
	spot = chart.XY
	box  = chart.Window
)

func span(from, to float64) chart.Range { return chart.Range{Min: from, Max: to} }

func around(at spot, halfWidth, halfHeight float64) box {
	return box{X: span(at.X-halfWidth, at.X+halfWidth), Y: span(at.Y-halfHeight, at.Y+halfHeight)}
}

// point rounds to far less than a pixel, which keeps an SVG's numbers short.
func point(at spot) vg.Point {
	return vg.Point{X: vg.Length(math.Round(at.X*100) / 100), Y: vg.Length(math.Round(at.Y*100) / 100)}
}

func polyline(spots ...spot) (path vg.Path) {
	for i, at := range spots {
		if i == 0 {
			path.Move(point(at))
		} else {
			path.Line(point(at))
		}
	}
	return path
}

func polygon(spots ...spot) vg.Path {
	path := polyline(spots...)
	path.Close()
	return path
}

// rectangle runs anticlockwise, as every shape does, so that overlaps in one path leave no hole.
func rectangle(b box) vg.Path { return polygon(b.Corners()...) }

func level(y float64, x chart.Range) vg.Path {
	return polyline(spot{x.Min, y}, spot{x.Max, y})
}

func upright(x float64, y chart.Range) vg.Path {
	return polyline(spot{x, y.Min}, spot{x, y.Max})
}

// pen draws on one figure. It has its own fonts, and leaves gonum's cache alone.
type pen struct {
	surface       surface
	regular, bold *opentype.Font
}

func newPen(f Format) (p *pen, err error) {
	p = new(pen)
	p.surface, err = newSurface(f)
	if err != nil {
		return nil, err
	}
	p.regular, err = opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		return nil, err
	}
	p.bold, err = opentype.Parse(liberationsansbold.TTF)
	return p, err
}

func (p *pen) fill(path vg.Path, ink color.NRGBA) {
	if len(path) > 0 {
		p.surface.SetColor(ink)
		p.surface.Fill(path)
	}
}

func (p *pen) stroke(path vg.Path, s stroke) {
	if len(path) > 0 {
		p.surface.SetColor(s.ink)
		p.surface.SetLineWidth(vg.Length(s.width))
		p.surface.SetLineDash(s.dashes, 0)
		p.surface.Stroke(path)
	}
}
