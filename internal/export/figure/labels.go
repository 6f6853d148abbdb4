package figure

import (
	"math"

	"fulcrum/internal/chart"
)

// drawMarks draws the single marks, and then their labels.
func (p *panel) drawMarks(radius float64) {
	radius = max(radius, 5*p.scale())
	var taken []box
	var labelled []chart.Mark
	for _, m := range p.Marks {
		at := p.place(m.XY)
		if math.IsNaN(at.X) || math.IsNaN(at.Y) {
			continue
		}
		m.XY = p.frame().Clamp(at)
		switch {
		case at.Y > m.Y:
			p.arrowhead(m.XY, chart.Above, radius)
		case at.Y < m.Y:
			p.arrowhead(m.XY, chart.Below, radius)
		case at.X > m.X:
			p.arrowhead(m.XY, chart.Right, radius)
		case at.X < m.X:
			p.arrowhead(m.XY, chart.Left, radius)
		default:
			p.symbol(m.Role, at, radius, 1)
		}
		taken = append(taken, around(m.XY, radius, radius))
		if m.Label != "" {
			labelled = append(labelled, m)
		}
	}
	l := p.strong(p.size - 1)
	for _, m := range labelled {
		text := l.cut(m.Label, p.x.page.Length()/3)
		if b, ok := p.labelPlace(m, 1.6*radius, l.width(text)/2+3, l.size*0.6, taken); ok {
			p.drawLeader(m.XY, b, radius)
			p.fill(rectangle(b), faded(white, 0.6))
			l.put(b.Middle(), middle, text)
			taken = append(taken, b)
		}
	}
}

// drawLeader joins a mark to its label, if they are too far apart to be read together.
func (p *panel) drawLeader(mark spot, label box, radius float64) {
	to := label.Clamp(mark)
	if length := math.Hypot(to.X-mark.X, to.Y-mark.Y); length > 2.5*radius {
		from := spot{mark.X + (to.X-mark.X)*radius/length, mark.Y + (to.Y-mark.Y)*radius/length}
		p.stroke(polyline(from, to), solid(black, 0.75))
	}
}

func countIn(b box, spots []spot) (count int) {
	for _, at := range spots {
		if b.Holds(at) {
			count++
		}
	}
	return count
}

// labelPlace finds the box beside a mark that covers least ink, inside the frame and clear of those taken.
func (p *panel) labelPlace(m chart.Mark, gap, halfWidth, halfHeight float64, taken []box) (best box, ok bool) {
	at, least := m.XY, math.MaxInt
	sides := [8][2]float64{{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	if m.Role == chart.NoRole { // with no symbol to point to, only its height says what it labels
		sides[0], sides[1] = sides[1], sides[0]
	}
	for ring := range 5 {
	search:
		for _, side := range sides {
			reach := (gap + float64(ring)*halfHeight) / math.Hypot(side[0], side[1])
			mid := spot{at.X + side[0]*(reach+halfWidth), at.Y + side[1]*(reach+halfHeight)}
			b, wider := around(mid, halfWidth, halfHeight), around(mid, halfWidth+6, halfHeight+6)
			if b.X.Within(p.x.page) != b.X || b.Y.Within(p.y.page) != b.Y {
				continue
			}
			for _, other := range taken {
				if !b.X.Within(other.X).IsEmpty() && !b.Y.Within(other.Y).IsEmpty() {
					continue search
				}
			}
			const perRing, perPoint = 6, 100 // against 1 for each stretch of line
			covered := perRing*ring + perPoint*countIn(wider, p.onPoints) + countIn(b, p.onLines)
			if ring > 0 { // a point on the way to the label could be taken for the mark
				end := b.Clamp(at)
				covered += perPoint * countIn(around(spot{(at.X + 3*end.X) / 4, (at.Y + 3*end.Y) / 4}, gap, gap),
					p.onPoints)
			}
			if covered < least {
				best, least, ok = b, covered, true
			}
		}
	}
	return best, ok
}
