package figure

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

// markRoom is the room, in points, between an axis's range and the frame, so that marks at its ends fit.
const markRoom = 7

// fewPoints is the most points that are drawn over the lines rather than under them.
const fewPoints = 50

// panel is one chart on the page.
type panel struct {
	*pen
	chart.Chart
	x, y           ruler
	xTicks, yTicks []chart.Tick
	gutter         float64 // the width of the y axis's labels and name
	size           float64 // of its type
	layers         []layer
	// A label must keep off the points that are drawn singly, and should keep off the lines.
	onPoints, onLines []spot
}

// newPanel counts a chart's points for a frame of about the given size.
func newPanel(p *pen, c chart.Chart, size, width, height float64) *panel {
	c.Title, c.X.Name, c.Y.Name = cmp.Or(c.Caption, c.Title), cmp.Or(c.X.Caption, c.X.Name),
		cmp.Or(c.Y.Caption, c.Y.Name)
	if c.Empty != "" {
		c = chart.Chart{Title: c.Title, X: c.X, Y: c.Y, Empty: c.Empty}
	}
	if c.Hue != chart.NoRole {
		c.Clouds = slices.Clone(c.Clouds)
		for i := range c.Clouds {
			if c.Clouds[i].Role == chart.Point {
				c.Clouds[i].Role = c.Hue
			}
		}
	}
	x, y := c.X.Range.Padded(markRoom/820.0), c.Y.Range.Padded(markRoom/max(height, 120))
	if len(c.Bars) > 0 && c.Y.Range.Min == 0 {
		y.Min = 0 // bars stand on the axis
	}
	return &panel{
		pen: p, Chart: c, size: size,
		x: ruler{x, span(0, width)}, y: ruler{y, span(0, height)},
		layers: countLayers(c.Clouds, chart.Window{X: x, Y: y}, width, height),
	}
}

func (p *panel) frame() box { return box{X: p.x.page, Y: p.y.page} }

func (p *panel) place(at chart.XY) spot { return spot{p.x.place(at.X), p.y.place(at.Y)} }

// scale thins the lines of small charts.
func (p *panel) scale() float64 { return p.size / 17 }

func (p *panel) draw(w weights) {
	if p.Empty != "" {
		p.drawEmpty()
		return
	}
	p.drawZones()
	p.drawAreas()
	p.drawGrid()
	p.drawField()
	p.drawBars()
	for _, band := range p.Bands {
		p.drawBand(band)
	}
	// A line would hide one of a few points, and be hidden by a crowd.
	lines := p.lines()
	over := slices.IndexFunc(lines, func(l line) bool { return l.role >= chart.Extrapolated })
	if over < 0 || w.maxPoints <= fewPoints {
		over = len(lines)
	}
	p.drawLines(lines[:over], false)
	for _, l := range p.layers {
		p.drawLayer(l, w)
	}
	p.drawLines(lines[over:], true)
	p.drawMarks(w.radius)
}

func (p *panel) drawEmpty() {
	p.fill(rectangle(p.frame()), faded(hairline, 0.45))
	l := p.plain(p.size, slate)
	lines := l.wrap(p.Empty, p.x.page.Length()*0.85, max(1, int(p.y.page.Length()/l.height(1))))
	l.putLines(spot{p.x.page.Middle(), p.y.page.Middle() + l.height(len(lines))/2}, middle, lines)
}

func (p *panel) drawGrid() {
	var grid vg.Path
	for _, t := range p.yTicks {
		grid = append(grid, level(p.y.place(t.Value), p.x.page)...)
	}
	if len(p.Bars) == 0 {
		for _, t := range p.xTicks {
			grid = append(grid, upright(p.x.place(t.Value), p.y.page)...)
		}
	}
	p.stroke(grid, solid(hairline, 0.75))
	x, y := p.x.page, p.y.page
	p.stroke(polyline(spot{x.Min, y.Max}, spot{x.Min, y.Min}, spot{x.Max, y.Min}), solid(grey, 1))
}

func (p *panel) drawAreas() {
	for _, area := range p.Areas {
		if b := (box{X: p.x.within(area.X), Y: p.y.within(area.Y)}); !b.X.IsEmpty() && !b.Y.IsEmpty() {
			p.fill(rectangle(b), faded(inkOf(area.Role), 0.08))
		}
	}
}

func (p *panel) drawZones() {
	for _, zone := range p.Zones {
		if x := p.x.within(zone); x.Length() > 0 {
			p.hatch(box{X: x, Y: p.y.page})
		}
	}
}

// hatch marks a part of the page as outside the data.
func (p *pen) hatch(b box) {
	const gap = 9
	var stripes vg.Path
	for x := b.X.Min - b.Y.Length(); x < b.X.Max; x += gap {
		if from, to, ok := b.Clip(spot{x, b.Y.Min}, spot{x + b.Y.Length(), b.Y.Max}); ok {
			stripes = append(stripes, polyline(from, to)...)
		}
	}
	p.fill(rectangle(b), faded(grey, 0.06))
	p.stroke(stripes, solid(faded(grey, 0.25), 0.75))
}

// drawField gives each depth of shade one more coat, in strips a point high.
func (p *panel) drawField() {
	if p.Field == nil {
		return
	}
	columns, rows := int(2*p.x.page.Length()), int(p.y.page.Length())
	cellX := ruler{span(0, float64(columns)), p.x.page}
	cellY := ruler{span(0, float64(rows)), p.y.page}
	coats, shades := map[int]vg.Path{}, make([]int, columns)
	for row := range rows {
		y := p.y.value(cellY.place(float64(row) + 0.5))
		for col := range shades {
			shades[col] = p.Field.Shade(p.x.value(cellX.place(float64(col)+0.5)), y)
		}
		for _, coat := range fieldShades() {
			for run := range runs(columns, func(col int) bool { return shades[col]/coat >= 1 }) {
				strip := box{X: cellX.within(run), Y: cellY.within(span(float64(row), float64(row+1)))}
				coats[coat] = append(coats[coat], rectangle(strip)...)
			}
		}
	}
	for _, coat := range fieldShades() {
		p.fill(coats[coat], fieldInk(coat))
	}
}

func fieldShades() [6]int { return [6]int{-3, -2, -1, 1, 2, 3} }

func (p *panel) drawBars() {
	for _, bar := range p.Bars {
		b := box{X: p.x.within(bar.Span), Y: p.y.within(span(min(0, bar.Height), max(0, bar.Height)))}
		if bar.Lying {
			b.Y = p.y.within(span(bar.Height-0.2, bar.Height+0.2))
		}
		if !(b.X.Length() > 0 && b.Y.Length() > 0) {
			continue
		}
		gap := min(0.75, b.X.Length()/8)
		// One row among millions still has a bar that can be seen.
		b = box{X: span(b.X.Min+gap, b.X.Max-gap), Y: b.Y.With(b.Y.Min + 2)}
		p.fill(rectangle(b), barInk(bar.Role))
	}
}
