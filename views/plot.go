package views

import (
	"math"

	"fulcrum/internal/chart"
)

// Plot is a chart laid out in a box. Whoever makes one counts the chart's
// clouds into Bins, on View, before it is drawn.
type Plot struct {
	Box     Rect
	Area    Rect // the cells that show data
	Chart   chart.Chart
	View    chart.Viewport
	Bins    *chart.Bins
	Title   string
	Notes   []string // for the top right, longest first
	Focused bool
	// Bare leaves the legend out.
	Bare bool
	// Pending says that Bins are of older data, and newer ones are on the way.
	Pending bool

	xTicks, yTicks []chart.Tick
	twin           *Plot // the other plot of a stack
	under          bool  // another plot ends at this one's top border
	foot           int   // rows below Area: none, the border with labels in it, or the border and labels
}

// roomyHeight is the height from which tick labels get a row of their own.
const roomyHeight = 22

func footRows(box Rect) int {
	if box.H >= roomyHeight {
		return 2
	}
	return 1
}

// NewPlot lays out one chart.
func NewPlot(box Rect, c chart.Chart) *Plot {
	p := newPlot(box, c, footRows(box))
	p.placeX(chart.LabelWidth(p.yTicks))
	return p
}

// NewEvenStack lays out two charts of one height that share an x axis.
func NewEvenStack(box Rect, upper, lower chart.Chart) (*Plot, *Plot) {
	return newStack(box, upper, lower, func(rows int) int { return rows / 2 })
}

// newStack gives the lower chart its share of the rows that show data.
func newStack(box Rect, upper, lower chart.Chart, share func(rows int) int) (*Plot, *Plot) {
	foot := footRows(box)
	rows := box.H - 2 - foot
	top, bottom := box.SplitY(1 + rows - share(rows))
	a, b := newPlot(top, upper, 0), newPlot(bottom, lower, foot)
	a.twin, b.twin, b.under = b, a, true
	gutter := max(chart.LabelWidth(a.yTicks), chart.LabelWidth(b.yTicks))
	a.placeX(gutter)
	b.placeX(gutter)
	return a, b
}

func newPlot(box Rect, c chart.Chart, foot int) *Plot {
	p := &Plot{Box: box, Chart: c, Title: c.Title, foot: foot}
	p.Area.Y, p.Area.H = box.Y+1, max(1, box.H-1-foot)
	p.View.Y, p.yTicks = chart.NewScale(c.Y, p.Area.H, chart.Spacing{Ideal: max(2, math.Sqrt(float64(p.Area.H))*0.8)})
	return p
}

func (p *Plot) placeX(gutter int) {
	if gutter > p.Box.W/3 { // a cut label would show a wrong number
		gutter, p.yTicks = 0, nil
	}
	p.Area.X, p.Area.W = p.Box.X+gutter+2, max(1, p.Box.W-gutter-3)
	p.View.X, p.xTicks = chart.NewScale(p.Chart.X, p.Area.W, chart.Spacing{Ideal: max(6, math.Sqrt(float64(p.Area.W))*1.3), Beside: true})
}

// Count bins the chart's clouds at once, and returns the plot.
func (p *Plot) Count() *Plot {
	p.Bins = chart.Count(p.Chart.Clouds, p.View)
	return p
}

// Cell is the chart's cell under a cell of the screen, which may lie outside it.
func (p *Plot) Cell(x, y int) chart.Cell { return chart.Cell{Col: x - p.Area.X, Row: y - p.Area.Y} }

// Pick returns the row drawn at a cell of the screen, or just beside it.
func (p *Plot) Pick(x, y int) (row int, ok bool) {
	if p.Bins == nil || !p.Area.Holds(x, y) {
		return chart.NoRow, false
	}
	return p.Bins.Pick(p.Cell(x, y), 1)
}

func (p *Plot) draw(f *Frame) {
	if p.Box.W < 6 || p.Box.H < 2+p.foot {
		return
	}
	p.drawAxes(f)
	if p.Chart.Empty != "" {
		lines := f.wrap(p.Chart.Empty, p.Area.W-2)
		for i, text := range lines[:min(len(lines), p.Area.H)] {
			spot := p.Area.Centred(f.width(text), len(lines))
			f.write(spot.X, spot.Y+i, spot.W, Span{text, Muted})
		}
	}
	c := newCanvas(f, p)
	c.drawBackdrop()
	c.drawLines()
	key := c.drawPoints()
	c.drawMarks()
	c.drawField()
	if !p.Bare {
		c.drawLegend(key)
	}
}

func (p *Plot) drawAxes(f *Frame) {
	ink, border := borderInk(p.Focused), f.glyphs.border
	base := p.Area.Y + p.Area.H
	outline := Rect{p.Box.X, p.Box.Y, p.Box.W, p.Area.H + 2}
	f.box(outline, ink)
	if p.under {
		f.divider(outline, p.Box.Y, ink)
	}
	notes := p.Notes
	if p.Pending {
		notes = []string{"updating…"}
	}
	f.caption(outline, p.Box.Y, Span{p.Title, Strong}, notes...)
	if p.Chart.Empty != "" && len(p.Chart.Clouds) == 0 {
		p = &Plot{Area: p.Area, View: p.View, foot: p.foot, xTicks: p.sharedTicks()}
	}

	f.fill(Rect{p.Area.X - 1, p.Area.Y, 1, p.Area.H}, first(border.Left), Muted)
	for _, tick := range p.yTicks {
		if at := p.View.Y.Position(tick.Value); at >= 0 && at < float64(p.Area.H) {
			y, width := base-1-int(at), f.width(tick.Label)
			f.write(p.Area.X-1-width, y, width, Span{tick.Label, Muted})
			f.put(p.Area.X-1, y, f.glyphs.yTick, Muted)
		}
	}
	if p.foot == 0 {
		return
	}
	f.put(p.Area.X-1, base, f.glyphs.xTick, ink)
	free := outline.X + 2
	for _, tick := range p.xTicks {
		at := p.View.X.Position(tick.Value)
		if !(at >= 0 && at < float64(p.Area.W)) {
			continue
		}
		x, label := p.Area.X+int(at), " "+tick.Label+" "
		if p.foot == 2 {
			f.put(x, base, f.glyphs.xTick, ink)
		}
		// A label at the very end may lose its trailing space and move in by one, but keeps the corner.
		width, corner := f.width(label), outline.X+outline.W-2+p.foot
		start := x - (width-1)/2
		if start+width > corner {
			label, width = label[:len(label)-1], width-1
			start = max(start-1, min(start, corner-width))
		}
		if start >= free-1 && start+width <= corner {
			free = f.write(start, base+p.foot-1, width, Span{label, Muted})
		}
	}
}

// sharedTicks is the x ticks that an empty plot still shows for the one above it.
func (p *Plot) sharedTicks() []chart.Tick {
	if p.under {
		return p.xTicks
	}
	return nil
}

// ShowsSelectedAt reports whether a single selected point is drawn at a cell of
// the screen, where it lies over any others.
func (p *Plot) ShowsSelectedAt(x, y int) bool {
	for _, m := range p.Chart.Marks {
		cell, _, side := p.View.Locate(m.XY)
		if (m.Role == chart.Selected || m.Role == chart.Dropped) && side == chart.Inside && cell == p.Cell(x, y) {
			return true
		}
	}
	return false
}
