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

func centre(b box) spot { return spot{X: b.X.Middle(), Y: b.Y.Middle()} }

func holds(b box, at spot) bool { return b.X.Holds(at.X) && b.Y.Holds(at.Y) }

func clamp(v float64, r chart.Range) float64 { return max(r.Min, min(v, r.Max)) }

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
func rectangle(b box) vg.Path {
	return polygon(spot{X: b.X.Min, Y: b.Y.Min}, spot{X: b.X.Max, Y: b.Y.Min}, spot{X: b.X.Max, Y: b.Y.Max}, spot{X: b.X.Min, Y: b.Y.Max})
}

func level(y float64, x chart.Range) vg.Path {
	return polyline(spot{X: x.Min, Y: y}, spot{X: x.Max, Y: y})
}

func upright(x float64, y chart.Range) vg.Path {
	return polyline(spot{X: x, Y: y.Min}, spot{X: x, Y: y.Max})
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
