package figure

import (
	"cmp"
	"slices"

	"fulcrum/internal/chart"
)

const (
	margin    = 30
	tickReach = 5 // the length of a tick
	// slack is the share of a line that is filled, since a viewer's font may be wider than ours.
	slack = 0.94
)

// page is a sheet being laid out.
type page struct {
	*pen
	sheet         chart.Sheet
	panels        []*panel
	columns, rows int
	// titled is set when each chart shows its own title; sharedX and sharedY when one axis serves all.
	titled, sharedX, sharedY bool
	size                     float64 // of the type on axes
	weights                  weights
}

func newPage(p *pen, sheet chart.Sheet) *page {
	n, first := len(sheet.Charts), sheet.Charts[0]
	stacked := sheet.Stacked && n == 2
	g := &page{pen: p, sheet: sheet, columns: max(1, min(sheet.Columns, n)), titled: n > 1 && !stacked, sharedX: true, sharedY: !stacked}
	if g.sheet.Stacked = stacked; stacked {
		g.columns = 1
	}
	// More rows or columns than these would leave no room between the labels.
	g.columns = min(max(g.columns, (n+4)/5), 6)
	g.rows = (n + g.columns - 1) / g.columns
	g.size = 17
	if g.titled {
		g.size = [...]float64{2: 15, 3: 13, 4: 12, 5: 11, 6: 10}[max(g.columns, g.rows)]
	} else {
		g.sheet.Title = cmp.Or(sheet.Title, first.Title)
	}
	for i, c := range sheet.Charts {
		g.sharedX = g.sharedX && (stacked || sameAxis(c.X, first.X))
		g.sharedY = g.sharedY && sameAxis(c.Y, first.Y)
		if stacked {
			c.X = first.X
		}
		g.panels = append(g.panels, newPanel(p, c, g.size, 820/float64(g.columns), 340*g.share(i/g.columns)))
	}
	g.weights = weigh(g.panels)
	return g
}

// share is a row's part of the height of all the charts.
func (g *page) share(row int) float64 {
	if g.sheet.Stacked {
		return [2]float64{0.7, 0.3}[row]
	}
	return 1 / float64(g.rows)
}

func (g *page) draw() {
	g.fill(rectangle(box{X: span(0, pageWidth), Y: span(0, pageHeight)}), rgb(white))
	area := g.drawHeadings()
	area.Y.Max = g.drawLegend(area) - 10
	g.arrange(area)
	for i, p := range g.panels {
		p.draw(g.weights)
		g.label(i, area)
	}
}

// drawHeadings writes the title, subtitle and credit, and returns the room between them.
func (g *page) drawHeadings() box {
	const width = (pageWidth - 2*margin) * slack
	title, subtitle, credit := g.strong(28), g.plain(18, rgb(slate)), g.plain(11, rgb(slate))
	if title.width(g.sheet.Title) > width {
		title = g.strong(22)
	}
	if subtitle.width(g.sheet.Subtitle) > width {
		subtitle = g.plain(15, rgb(slate))
	}
	top := title.putLines(spot{X: margin, Y: pageHeight - 20}, start, title.wrap(g.sheet.Title, width, 2))
	top = subtitle.putLines(spot{X: margin, Y: top - 1}, start, subtitle.wrap(g.sheet.Subtitle, width, 2))
	lines := credit.wrap(g.sheet.Credit, width, 2)
	bottom := 12 + credit.height(len(lines))
	credit.putLines(spot{X: margin, Y: bottom}, start, lines)
	return box{X: span(margin, pageWidth-margin), Y: span(bottom+6, top-4)}
}

func (g *page) tickType() lettering { return g.plain(g.size-1, rgb(slate)) }

// nameType is for the name of an axis, which stays large if it serves every chart.
func (g *page) nameType(shared bool) lettering {
	if shared {
		return g.plain(18, rgb(black))
	}
	return g.plain(g.size+1, rgb(black))
}

// titles sets the charts' titles in one size, on one line if a little shrinking allows it.
func (g *page) titles(width float64) (l lettering, lines int) {
	if !g.titled {
		return g.strong(g.size), 0
	}
	for size := g.size + 1; size >= max(g.size-2, 10); size-- {
		l = g.strong(size)
		if !slices.ContainsFunc(g.panels, func(p *panel) bool { return l.width(p.Title) > width*slack }) {
			return l, 1
		}
	}
	return l, 2
}

// arrange gives every chart its frame and ticks. Frames are of one width, and align in rows and columns.
func (g *page) arrange(area box) {
	ticks, gap := g.tickType(), g.size
	below := tickReach + ticks.height(1) + g.nameType(g.sharedX).height(1) + 4
	between := gap * 0.8
	if !g.sharedX {
		between += below
	}
	// The ticks of y decide the widths, the widths the titles, and the titles the heights: so go round twice.
	for range 2 {
		_, lines := g.titles(g.panels[0].x.page.Length())
		above := g.strong(g.size + 1).height(lines)
		height := area.Y.Length() - below - float64(g.rows)*above - float64(g.rows-1)*between
		top, widest := area.Y.Max, 0.0
		for i, p := range g.panels {
			tall := height * g.share(i/g.columns)
			p.y.page = span(top-above-tall, top-above)
			p.yTicks = p.y.ticks(shortened(p.Y, ticks, 240/float64(g.columns+1)), 3.4*g.size, func(string) float64 { return ticks.height(1) })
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

// label writes around chart i whatever it does not leave to its neighbours.
func (g *page) label(i int, area box) {
	p, ticks := g.panels[i], g.tickType()
	x, y := p.x.page, p.y.page
	if title, most := g.titles(x.Length()); g.titled {
		lines := title.wrap(p.Title, x.Length()*slack, most)
		title.putLines(spot{X: x.Min, Y: y.Max + 2 + title.height(len(lines))}, start, lines)
	}
	last := g.panels[len(g.panels)-1]
	alone := p.Empty != "" && !g.sheet.Stacked // with no axes to show

	if lowest := i+g.columns >= len(g.panels); (lowest || !g.sharedX) && !alone {
		overhang := 0.4 * g.size
		if g.columns == 1 {
			overhang = margin - 6
		}
		for _, t := range p.xTicks {
			at, half := p.x.place(t.Value), ticks.width(t.Label)/2
			g.stroke(upright(at, span(y.Min-tickReach, y.Min)), solid(rgb(grey), 1))
			if at-half >= x.Min-overhang && at+half <= x.Max+overhang {
				ticks.putLines(spot{X: at, Y: y.Min - tickReach - 1}, middle, []string{t.Label})
			}
		}
	}
	if g.sharedX {
		x = x.Union(g.panels[g.columns-1].x.page)
	}
	if name := g.nameType(g.sharedX); (!g.sharedX || p == last) && (!alone || g.sharedX && g.titled) {
		x = x.Union(span(x.Min, x.Min))
		if g.sharedX {
			x.Min = g.panels[0].x.page.Min
		}
		name.putLines(spot{X: x.Middle(), Y: y.Min - tickReach - ticks.height(1) - 4}, middle, name.wrap(p.X.Name, x.Length()*slack, 1))
	}

	if p.Empty != "" && (!g.sharedY || !g.titled) {
		return
	}
	left := p.x.page.Min
	if i%g.columns == 0 || !g.sharedY {
		for _, t := range p.yTicks {
			at := p.y.place(t.Value)
			g.stroke(level(at, span(left-tickReach, left)), solid(rgb(grey), 1))
			ticks.put(spot{X: left - tickReach - 3, Y: at}, end, t.Label)
		}
	}
	if g.sharedY {
		y = y.Union(last.y.page)
	}
	if name := g.nameType(g.sharedY); !g.sharedY || i == 0 {
		length := min(y.Length()+g.size*0.7, area.Y.Length())
		name.putUpright(spot{X: left - p.gutter + name.height(1)/2, Y: y.Middle()}, name.cut(p.Y.Name, length))
	}
}
