package figure

import (
	"cmp"
	"strings"

	"fulcrum/internal/chart"
)

const (
	margin    = 30
	tickReach = 5 // the length of a tick
	// lineFill is the share of a line that is filled, since a viewer's font may be wider than ours.
	lineFill = 0.94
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
	g := &page{pen: p, sheet: sheet, columns: max(1, min(sheet.Columns, n)), titled: n > 1 &&
		!stacked, sharedX: true, sharedY: !stacked}
	g.sheet.Stacked = stacked
	if stacked {
		g.columns = 1
	}
	for _, c := range sheet.Charts {
		g.sharedX = g.sharedX && (stacked || sameAxis(c.X, first.X))
		g.sharedY = g.sharedY && sameAxis(c.Y, first.Y)
	}
	// More rows or columns than these would leave no room between the labels.
	maxRows, maxColumns := 3, 6
	if g.sharedX {
		maxRows = 5
	}
	g.columns = min(max(g.columns, (n+maxRows-1)/maxRows), maxColumns)
	g.rows = (n + g.columns - 1) / g.columns
	g.size = 17
	if g.titled {
		g.size = [...]float64{2: 15, 3: 13, 4: 12, 5: 11, 6: 10}[max(g.columns, g.rows)]
	} else {
		g.sheet.Title = cmp.Or(sheet.Title, first.Caption, first.Title)
	}
	for i, c := range sheet.Charts {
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
	area := g.drawHeadings()
	entries, last := g.legend(), len(g.panels)-1
	if vacant := len(g.panels) < g.columns*g.rows; vacant && g.rows == 2 && g.columns <= 3 && !g.sharedX {
		area.Y.Max -= 8
		g.arrange(area)
		g.drawLegend(entries, box{X: g.panels[last+1-g.columns].x.page, Y: g.panels[last].y.page}, 6)
	} else {
		area.Y.Max = g.drawLegend(entries, area, 3) - 10
		g.arrange(area)
	}
	for i, p := range g.panels {
		p.draw(g.weights)
		if g.titled {
			g.labelTitle(p)
		}
		g.labelX(i)
		g.labelY(i)
	}
}

// drawHeadings writes the title, subtitle, notes and credit, and returns the room between them.
func (g *page) drawHeadings() box {
	const width = (pageWidth - 2*margin) * 0.86 // leaves room for a viewer's font to be a fifth wider
	title, subtitle, credit := g.strong(28), g.plain(18, slate), g.plain(11, slate)
	if title.width(g.sheet.Title) > width {
		title = g.strong(22)
	}
	if subtitle.width(g.sheet.Subtitle) > width {
		subtitle = g.plain(15, slate)
	}
	top := title.putLines(spot{margin, pageHeight - 20}, start, title.wrap(g.sheet.Title, width, 2))
	top = subtitle.putLines(spot{margin, top - 1}, start, subtitle.wrap(g.sheet.Subtitle, width, 2))
	lines := credit.wrap(g.sheet.Credit, width, 2)
	bottom := 12 + credit.height(len(lines))
	credit.putLines(spot{margin, bottom}, start, lines)
	note := g.plain(13, black)
	lines = note.wrap(strings.Join(g.sheet.Notes, " "), width, 5)
	bottom += note.height(len(lines))
	note.putLines(spot{margin, bottom}, start, lines)
	return box{X: span(margin, pageWidth-margin), Y: span(bottom+6, top-4)}
}
