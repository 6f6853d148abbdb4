package views

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/views/scheme"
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
	// KeyBox, if set, is a line outside the plot that holds its key.
	KeyBox Rect
	// Pending says that Bins are of older data, and newer ones are on the way.
	Pending bool

	// Swing, if set, is how far the fitted line is drawn from its place at each x.
	Swing func(x float64) float64
	// LineOf, if set, is the points of the Contrast line, which then swings in place of the fit when they change.
	LineOf *points.Set

	xTicks, yTicks []chart.Tick
	above          *Plot // the upper plot of a stack, for the lower
	foot           foot
	shades         *shades // shared with the page's other plots, while it is drawn
	key            []entry // what the upper plot of a stack leaves for the lower to show
}

// foot is what lies below a plot's data, and also the number of its rows.
type foot int

const (
	footless        foot = iota // the upper plot of a stack
	labelsInBorder              // the border is the axis, and a key goes beside the title
	labelsInAxis                // the axis, and then the border, which holds the key
	labelsUnderAxis             // the same, with a row for the labels
)

// footFor makes room for a key to the points or bands. The names of lines come and go
// with each edit, and take no room, so that the axes hold still.
func footFor(box Rect, c *chart.Chart) foot {
	needsKey := c.Size() != nil || c.Field != nil || slices.ContainsFunc(c.Legend,
		func(key chart.Key) bool { return !isNamedInPlace(key) })
	switch {
	case box.H >= 30:
		return labelsUnderAxis
	case box.H >= 23 || needsKey && box.H >= 10:
		return labelsInAxis
	}
	return labelsInBorder
}

// NewPlot lays out one chart.
func NewPlot(box Rect, c chart.Chart) *Plot {
	p := newPlot(box, c, footFor(box, &c))
	p.placeX(chart.LabelWidth(p.yTicks))
	return p
}

// NewEvenStack lays out two charts of one height that share an x axis.
func NewEvenStack(box Rect, upper, lower chart.Chart) (*Plot, *Plot) {
	spare := (box.H - int(footFor(box, &upper))) % 2
	_, box = box.SplitY(spare)
	return newStack(box, upper, lower, func(rows int) int { return rows / 2 })
}

// newStack gives the lower chart its share of the rows that show data.
func newStack(box Rect, upper, lower chart.Chart, share func(rows int) int) (*Plot, *Plot) {
	foot := footFor(box, &upper)
	rows := box.H - 2 - int(foot)
	top, bottom := box.SplitY(1 + rows - share(rows))
	a, b := newPlot(top, upper, footless), newPlot(bottom, lower, foot)
	b.above = a
	gutter := max(chart.LabelWidth(a.yTicks), chart.LabelWidth(b.yTicks))
	a.placeX(gutter)
	b.placeX(gutter)
	return a, b
}

func newPlot(box Rect, c chart.Chart, foot foot) *Plot {
	p := &Plot{Box: box, Chart: c, Title: c.Title, foot: foot}
	p.Area.Y, p.Area.H = box.Y+1, max(1, box.H-1-int(foot))
	p.View.Y, p.yTicks = chart.NewScale(c.Y, p.Area.H, chart.Spacing{Ideal: max(2, math.Sqrt(float64(p.Area.H))*0.8)})
	return p
}

func (p *Plot) placeX(gutter int) {
	if gutter > p.Box.W/3 { // a cut label would show a wrong number
		gutter, p.yTicks = 0, nil
	}
	p.Area.X, p.Area.W = p.Box.X+gutter+2, max(1, p.Box.W-gutter-3)
	p.View.X, p.xTicks = chart.NewScale(p.Chart.X, p.Area.W,
		chart.Spacing{Ideal: max(6, math.Sqrt(float64(p.Area.W))*1.3), Beside: true})
}

// Swings reports whether a line of the plot is one that swings to its new place.
func (p *Plot) Swings(c chart.Curve) bool {
	if p.LineOf != nil && slices.ContainsFunc(p.Chart.Curves,
		func(other chart.Curve) bool { return other.Role == chart.Contrast }) {
		return c.Role == chart.Contrast
	}
	return c.Role == chart.Fit || c.Role == chart.Extrapolated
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
	if p.Box.W < 6 || p.Box.H < 2+int(p.foot) {
		return
	}
	free, c := p.drawAxes(f), newCanvas(f, p)
	c.drawGround()
	lines := f.wrap(p.Chart.Empty, p.Area.W-2)
	for i, text := range lines[:min(len(lines), p.Area.H)] {
		place := Rect{0, 0, p.Area.W, p.Area.H}.Centred(f.width(text), len(lines))
		c.label(chart.Cell{Col: place.X, Row: place.Y + i}, doc.Span{text, scheme.Ink(chart.Guide)})
	}
	c.drawLines()
	mixed := c.drawPoints()
	c.drawMarks()
	if !p.Bare {
		p.drawKey(c, cmp.Or(p.KeyBox, free), mixed)
	}
	c.drawFieldFigures()
}

// drawKey names the lines and explains the marks. A stack has one key, which its lower plot draws.
func (p *Plot) drawKey(c *canvas, free Rect, mixed bool) {
	p.key = c.nameLines()
	if field := p.Chart.Field; field != nil {
		for i, way := range []string{" up", " down"} {
			shade := shadeSample(3 - 6*i)
			p.key = append(p.key, entry{swatch: swatch{shade.Text, c.Styles[shade.Ink]}, text: field.Name + way})
		}
	}
	if mixed && !c.shades.mixKeyed {
		c.shades.mixKeyed = true
		p.key = append(p.key, entry{swatch: swatch{string(c.Glyphs.Mixed), c.Styles[doc.Muted]}, text: "= mix"})
	}
	switch {
	case p.above != nil:
		c.drawKey(free, slices.Concat(p.above.key, p.key))
	case p.foot != footless:
		c.drawKey(free, p.key)
	}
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
