package figure

import "slices"

func (g *page) tickType() lettering { return g.plain(g.size-1, slate) }

// nameType is for the name of an axis, which stays large if it serves every chart.
func (g *page) nameType(shared bool) lettering {
	if shared {
		return g.plain(18, black)
	}
	return g.plain(g.size+1, black)
}

// titles sets the charts' titles in one size, on one line if a little shrinking allows it.
func (g *page) titles(width float64) (l lettering, lines int) {
	if !g.titled {
		return g.strong(g.size), 0
	}
	for size := g.size + 1; size >= max(g.size-2, 10); size-- {
		l = g.strong(size)
		if !slices.ContainsFunc(g.panels, func(p *panel) bool { return l.width(p.Title) > width*lineFill }) {
			return l, 1
		}
	}
	return l, 2
}

// arrange gives every chart its frame and ticks. Frames are of one width, and align in rows and columns.
func (g *page) arrange(area box) {
	ticks, gap := g.tickType(), g.size
	below := tickReach + ticks.height(1) + g.nameType(g.sharedX).height(1) + 4
	between := gap
	if g.titled {
		between = gap / 2
	}
	if !g.sharedX {
		between += below
	}
	// The ticks of y decide the widths, the widths the titles, and the titles the heights.
	// The heights decide the ticks of y, so there are two passes.
	for range 2 {
		title, lines := g.titles(g.panels[0].x.page.Length())
		above := title.height(lines) + 4*float64(min(lines, 1))
		height := area.Y.Length() - below - float64(g.rows)*above - float64(g.rows-1)*between
		top, widest := area.Y.Max, 0.0
		for i, p := range g.panels {
			tall := max(10, height*g.share(i/g.columns))
			p.y.page = span(top-above-tall, top-above)
			named := shortened(p.Y, ticks, max(100, 240/float64(g.columns+1)))
			p.yTicks = p.y.ticks(named, 3.4*g.size, func(string) float64 { return ticks.height(1) })
			for _, t := range p.yTicks {
				widest = max(widest, ticks.width(t.Label))
			}
			if (i+1)%g.columns == 0 {
				top = p.y.page.Min - between
			}
		}
		beside := g.nameType(g.sharedY).height(1) + 6 + widest + 2*tickReach
		apart := gap * 1.3
		if !g.sharedY {
			apart += beside
		}
		width := max(20, (area.X.Length()-beside-float64(g.columns-1)*apart)/float64(g.columns))
		for i, p := range g.panels {
			left := area.X.Min + beside + float64(i%g.columns)*(width+apart)
			p.x.page, p.gutter = span(left, left+width), beside
		}
	}
	for _, p := range g.panels {
		named := shortened(p.X, ticks, max(p.x.page.Length()/float64(len(p.X.Named)+1), 5*g.size))
		p.xTicks = p.x.ticks(named, 6*g.size, func(label string) float64 { return ticks.width(label) + g.size })
	}
}

func (g *page) labelTitle(p *panel) {
	title, most := g.titles(p.x.page.Length())
	lines := title.wrap(p.Title, p.x.page.Length()*lineFill, most)
	title.putLines(spot{p.x.page.Min, p.y.page.Max + 3 + title.height(len(lines))}, start, lines)
}

// all is the box that holds every frame.
func (g *page) all() box {
	first, last := g.panels[0], g.panels[len(g.panels)-1]
	return box{X: first.x.page.Union(g.panels[g.columns-1].x.page), Y: first.y.page.Union(last.y.page)}
}

// labelX writes the x axis of chart i, unless it leaves that to the chart below.
func (g *page) labelX(i int) {
	p, ticks, name := g.panels[i], g.tickType(), g.nameType(g.sharedX)
	if g.sharedX && i+g.columns < len(g.panels) || p.Empty != "" && (!g.sharedX || len(g.panels) == 1) {
		return
	}
	// A label may reach past the frame, halfway to its neighbour or nearly to the edge of the page.
	x, foot, room := p.x.page, p.y.page.Min-tickReach, span(6, pageWidth-6)
	if i%g.columns > 0 {
		room.Min = (g.panels[i-1].x.page.Max+x.Min)/2 + 2
	}
	if (i+1)%g.columns > 0 && i+1 < len(g.panels) {
		room.Max = (g.panels[i+1].x.page.Min+x.Max)/2 - 2
	}
	for _, t := range p.xTicks {
		if at, half := p.x.place(t.Value), ticks.width(t.Label)/2; room.Holds(at-half) && room.Holds(at+half) {
			g.stroke(upright(at, span(foot, foot+tickReach)), solid(grey, 1))
			ticks.putLines(spot{at, foot - 1}, middle, []string{t.Label})
		}
	}
	if g.sharedX {
		x = g.all().X
	}
	if !g.sharedX || i == len(g.panels)-1 {
		name.putLines(spot{x.Middle(), foot - ticks.height(1) - 3}, middle, name.wrap(p.X.Name, x.Length()*lineFill, 1))
	}
}

// labelY writes the y axis of chart i, unless it leaves that to the chart on its left.
func (g *page) labelY(i int) {
	p, ticks, name := g.panels[i], g.tickType(), g.nameType(g.sharedY)
	if g.sharedY && i%g.columns > 0 || p.Empty != "" && (!g.sharedY || len(g.panels) == 1) {
		return
	}
	y, left := p.y.page, p.x.page.Min
	for _, t := range p.yTicks {
		at := p.y.place(t.Value)
		g.stroke(level(at, span(left-tickReach, left)), solid(grey, 1))
		ticks.put(spot{left - tickReach - 3, at}, end, t.Label)
	}
	if g.sharedY {
		y = g.all().Y
	}
	if !g.sharedY || i == 0 {
		at, room := spot{left - p.gutter + name.height(1)/2, y.Middle()}, y.Length()+0.6*g.size
		for name.size > 11 && name.width(p.Y.Name) > room { // smaller type is better than a unit cut off
			name = g.plain(name.size-1, name.ink)
		}
		name.putUpright(at, name.cut(p.Y.Name, room))
	}
}
