package figure

import (
	"math"

	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

// shape is an outline of about the area of a disc with the given radius.
type shape func(at spot, radius float64) vg.Path

func disc(at spot, radius float64) (path vg.Path) {
	mid, r := point(at), vg.Length(math.Round(radius*100)/100)
	path.Move(vg.Point{X: mid.X + r, Y: mid.Y})
	path.Arc(mid, r, 0, 2*math.Pi)
	path.Close()
	return path
}

// radial has corners evenly spaced from a first angle in degrees, at each of the reaches in turn.
func radial(corners int, first float64, reaches ...float64) shape {
	return func(at spot, radius float64) vg.Path {
		spots := make([]spot, corners)
		for i := range spots {
			sin, cos := math.Sincos((first/360 + float64(i)/float64(corners)) * 2 * math.Pi)
			reach := radius * reaches[i%len(reaches)]
			spots[i] = spot{at.X + reach*cos, at.Y + reach*sin}
		}
		return polygon(spots...)
	}
}

func triangle(pointing float64) shape { return radial(3, pointing, 1.45) }

// cross is the outline of a plus, turned by an angle in degrees.
func cross(turn float64) shape {
	return func(at spot, radius float64) vg.Path {
		var spots []spot
		for arm := range 4 {
			sin, cos := math.Sincos((turn/90 + float64(arm)) * math.Pi / 2)
			for _, corner := range [3][2]float64{{1.35, -0.36}, {1.35, 0.36}, {0.36, 0.36}} {
				along, across := radius*corner[0], radius*corner[1]
				spots = append(spots, spot{at.X + along*cos - across*sin, at.Y + along*sin + across*cos})
			}
		}
		return polygon(spots...)
	}
}

func minus(at spot, radius float64) vg.Path { return rectangle(around(at, 1.35*radius, 0.42*radius)) }

func crossedRing(at spot, radius float64) vg.Path {
	b := around(at, radius, radius)
	return append(append(disc(at, radius), level(at.Y, b.X)...), upright(at.X, b.Y)...)
}

// symbol is how a role's points are drawn.
type symbol struct {
	shape   shape
	size    float64 // as a multiple of a plain point's
	opacity float64 // of the filling
	outline float64 // in points
}

func symbolOf(role chart.Role) symbol {
	s := symbol{shape: disc, size: 1, opacity: 0.72}
	switch role {
	case chart.NoRole: // a label on a point that is drawn already
		s.opacity = 0
	case chart.Dropped:
		return symbol{cross(45), 1.15, 0, 0.9}
	case chart.Faint:
		s.size, s.opacity = 0.75, 0.4
	case chart.Positive:
		s.shape, s.opacity = cross(0), 0.85
	case chart.Negative:
		s.shape, s.opacity = minus, 0.85
	case chart.Group(1):
		s.shape = triangle(90)
	case chart.Group(2):
		s.shape = radial(4, 45, 1.25)
	case chart.Group(3):
		s.shape = radial(4, 0, 1.3)
	case chart.Group(4):
		s.shape = triangle(270)
	case chart.Group(5):
		s.shape = radial(10, 90, 1.55, 0.7)
	case chart.Chosen:
		return symbol{disc, 1.3, 0.55, 1.25}
	case chart.Noteworthy:
		return symbol{triangle(90), 1.35, 1, 0}
	case chart.Selected:
		return symbol{disc, 1.7, 0.15, 2}
	case chart.Held:
		return symbol{radial(4, 0, 1.3), 1.7, 0.15, 2}
	case chart.MeanPoint:
		return symbol{crossedRing, 1.6, 0, 1.75}
	case chart.Target:
		return symbol{radial(4, 0, 1.3), 1.3, 1, 0}
	case chart.Cursor:
		return symbol{cross(0), 1.5, 1, 0}
	}
	return s
}

// symbol draws a role's mark as if so many were printed on one another.
func (p *pen) symbol(role chart.Role, at spot, radius float64, coats int) {
	s, ink := symbolOf(role), inkOf(role)
	path := s.shape(at, radius*s.size)
	if s.opacity > 0 {
		p.fill(path, faded(ink, 1-math.Pow(1-s.opacity, float64(coats))))
	}
	if s.outline > 0 {
		p.stroke(path, solid(ink, s.outline))
	}
}

// arrowhead points off the chart, from its edge, at something that lies beyond.
func (p *pen) arrowhead(at spot, side chart.Side, radius float64) {
	pointing := [...]float64{chart.Above: 90, chart.Below: 270, chart.Left: 180, chart.Right: 0}[side]
	p.fill(radial(6, pointing, 1.5, 0.75, 1.5, 0.1, 1.5, 0.75)(at, radius), red)
}
