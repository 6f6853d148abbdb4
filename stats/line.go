package stats

// Line is a straight line, held as a slope and a point near the data so that
// it keeps its digits however far the data lie from the origin. That of a
// polynomial [Fit] also bends, and its Slope is the one at X0.
type Line struct {
	X0, Y0, Slope float64
	shift         float64 // what Y0 cannot hold
	bend          *bend   // nil if it is straight
}

// bend is a polynomial's higher terms, in u = (x − X0)·perX.
type bend struct{ perX, square, cube float64 }

func (b *bend) at(dx float64) float64 {
	if b == nil {
		return 0
	}
	u := dx * b.perX
	return u * u * (b.square + b.cube*u)
}

// At is the line's height at x.
func (l Line) At(x float64) float64 { return l.Y0 + (l.Slope*(x-l.X0) + l.shift + l.bend.at(x-l.X0)) }

// Residual is how far (x, y) lies above the line.
func (l Line) Residual(x, y float64) float64 { return l.straightResidual(x, y) - l.bend.at(x-l.X0) }

func (l *Line) straightResidual(x, y float64) float64 { return (y - l.Y0) - l.Slope*(x-l.X0) - l.shift }

// Residuals sets into[i] to the residual of (x[i], y[i]).
func (l Line) Residuals(into, x, y []float64) {
	into, y = into[:len(x)], y[:len(x)]
	x0, y0, slope, shift := l.X0, l.Y0, l.Slope, l.shift // as locals they stay in registers
	for i := range x {
		into[i] = (y[i] - y0) - slope*(x[i]-x0) - shift
	}
	for i := 0; l.bend != nil && i < len(x); i++ {
		into[i] -= l.bend.at(x[i] - l.X0)
	}
}
