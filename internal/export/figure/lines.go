package figure

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

// sampleGap is the distance, in points, between the places at which a curve is worked out.
const sampleGap = 2

// line is a curve or path on the page, not yet clipped. A NaN breaks it.
type line struct {
	role  chart.Role
	spots []spot
}

// runs yields each stretch of 0 to n in which every index passes a test.
func runs(n int, test func(i int) bool) iter.Seq[chart.Range] {
	return func(yield func(chart.Range) bool) {
		for i := 0; i < n; i++ {
			from := i
			for i < n && test(i) {
				i++
			}
			if i > from && !yield(span(float64(from), float64(i))) {
				return
			}
		}
	}
}

// lines returns the curves and paths in the order of their roles.
func (p *panel) lines() (lines []line) {
	for _, curve := range p.Curves {
		lines = append(lines, line{curve.Role, p.trace(curve.At, curve.Span)})
	}
	for _, path := range p.Paths {
		l := line{role: path.Role}
		for _, at := range path.Points {
			l.spots = append(l.spots, p.place(at))
		}
		lines = append(lines, l)
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.role, b.role) })
	return lines
}

// samples are evenly spaced values of x over the part of a range that is on the chart.
func (p *panel) samples(over chart.Range) (xs []float64) {
	over = over.Within(p.x.data)
	if !(over.Length() > 0) {
		return nil
	}
	steps := math.Ceil(p.x.within(over).Length()/sampleGap) + 1
	for i := range int(steps) + 1 {
		xs = append(xs, over.Min+over.Length()*(float64(i)/steps))
	}
	return xs
}

// trace follows a function right up to each gap, where it may be running off the chart.
func (p *panel) trace(f func(float64) float64, over chart.Range) (spots []spot) {
	xs := p.samples(over)
	for i, x := range xs {
		y := f(x)
		if i > 0 && math.IsNaN(y) != math.IsNaN(spots[len(spots)-1].Y) {
			defined, gap := x, xs[i-1]
			if math.IsNaN(y) {
				defined, gap = gap, defined
			}
			for range 30 {
				if half := defined/2 + gap/2; math.IsNaN(f(half)) {
					gap = half
				} else {
					defined = half
				}
			}
			spots = append(spots, p.place(chart.XY{defined, f(defined)}))
		}
		spots = append(spots, p.place(chart.XY{x, y}))
	}
	return spots
}

// clipped is the part of a line inside the frame.
func (p *panel) clipped(spots []spot) (path vg.Path) {
	for i := 1; i < len(spots); i++ {
		from, to, ok := p.frame().Clip(spots[i-1], spots[i])
		if !ok || point(from) == point(to) {
			continue
		}
		if len(path) == 0 || path[len(path)-1].Pos != point(from) {
			path.Move(point(from))
		}
		path.Line(point(to))
		steps := math.Ceil(math.Hypot(to.X-from.X, to.Y-from.Y) / (2 * sampleGap))
		for step := range int(steps) {
			t := float64(step) / steps
			p.onLines = append(p.onLines, spot{from.X + t*(to.X-from.X), from.Y + t*(to.Y-from.Y)})
		}
	}
	return path
}

// drawLines gives lines that lie over the points a pale edge, to stand out from them.
func (p *panel) drawLines(lines []line, edged bool) {
	for _, l := range lines {
		path, s := p.clipped(l.spots), strokeOf(l.role, p.scale())
		if edged && s.dashes == nil {
			p.stroke(path, solid(faded(white, 0.5), s.width+1.5))
		}
		p.stroke(path, s)
	}
}

func (p *panel) drawBand(band chart.Band) {
	var low, high []spot
	for _, x := range p.samples(chart.Everywhere()) {
		y := band.At(x)
		low, high = append(low, p.place(chart.XY{x, y.Min})), append(high, p.place(chart.XY{x, y.Max}))
	}
	for run := range runs(len(low), func(i int) bool { return low[i].Y <= high[i].Y }) {
		from, to := int(run.Min), int(run.Max)
		outline := slices.Concat(low[from:to], high[from:to])
		slices.Reverse(outline[to-from:])
		for i := range outline {
			outline[i].Y = p.y.page.Clamp(outline[i].Y)
		}
		p.fill(polygon(outline...), bandInk(band.Role))
	}
	p.drawLines([]line{{band.Role, low}, {band.Role, high}}, false)
}
