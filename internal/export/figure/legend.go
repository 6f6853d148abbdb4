package figure

import (
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
)

// entry is one item of the legend: a sample of some width, and its text.
type entry struct {
	text   string
	width  float64
	sample func(b box)
	joined bool // belongs with the entry before it
}

// legend is the keys of all the charts, each once.
func (g *page) legend() []entry {
	return slices.Concat(g.roleEntries(), g.fieldEntries(), g.weightEntries())
}

// drawLegend writes entries in rows at the top of an area that no chart uses,
// shortening them to fit, and returns the bottom of the last row.
func (g *page) drawLegend(entries []entry, area box, maxRows float64) float64 {
	if len(entries) == 0 {
		return area.Y.Max
	}
	l := g.plain(15, black)
	var places []spot // a row and a distance along it
	for longest := min(320, area.X.Length()*lineFill-40); ; longest *= 0.8 {
		places = places[:0]
		at := spot{X: area.X.Min}
		for i := range entries {
			e := &entries[i]
			e.text = l.cut(e.text, longest)
			if i > 0 && !e.joined {
				at.X += 12
			}
			width := e.width + 5 + l.width(e.text)/lineFill
			if i > 0 && at.X+width > area.X.Max ||
				!e.joined && at.X > area.X.Min+12 && at.X+groupWidth(l, entries[i:]) > area.X.Max {
				at = spot{area.X.Min, at.Y + 1}
			}
			places = append(places, at)
			at.X += width + 8
		}
		if at.Y < maxRows || longest < 40 {
			break
		}
		l = g.plain(13, black)
	}
	height := l.height(1) + 5
	for i, e := range entries {
		x, y := places[i].X, area.Y.Max-(places[i].Y+0.5)*height
		if e.sample != nil {
			e.sample(box{X: span(x, x+e.width), Y: span(y-7, y+7)})
			x += e.width + 5
		}
		l.put(spot{x, y}, start, e.text)
	}
	return area.Y.Max - (places[len(places)-1].Y+1)*height
}

// groupWidth is the width of the first entry and those joined to it.
func groupWidth(l lettering, entries []entry) (width float64) {
	for i, e := range entries {
		if i > 0 && !e.joined {
			break
		}
		width += e.width + 13 + l.width(e.text)/lineFill
	}
	return width
}

func (g *page) roleEntries() (entries []entry) {
	var keys []chart.Key
	zones, beyond := false, chart.Inside
	for _, p := range g.panels {
		for _, key := range p.Legend {
			if !slices.Contains(keys, key) {
				keys, entries = append(keys, key), append(entries, g.keyEntry(p, key))
			}
		}
		zones = zones || slices.ContainsFunc(p.Zones,
			func(z chart.Range) bool { return z.Within(p.x.data).Length() > 0 })
		for _, l := range p.layers {
			for side, count := range l.bins.Outside {
				if count > 0 {
					beyond = chart.Side(side)
				}
			}
		}
	}
	if zones {
		entries = append(entries, entry{text: "outside the data", width: 24, sample: g.hatch})
	}
	if beyond != chart.Inside {
		entries = append(entries, entry{text: "off the chart", width: 14,
			sample: func(b box) { g.arrowhead(b.Middle(), beyond, 5) }})
	}
	return entries
}

// keyEntry shows a role as the chart uses it: for a band, bars, a line or marks.
func (g *page) keyEntry(p *panel, key chart.Key) entry {
	role, e := key.Role, entry{text: key.Text, width: 28}
	switch {
	case slices.ContainsFunc(p.Bands, func(b chart.Band) bool { return b.Role == role }):
		e.sample = func(b box) {
			g.fill(rectangle(b), bandInk(role))
			g.stroke(append(level(b.Y.Min, b.X), level(b.Y.Max, b.X)...), strokeOf(role, 1))
		}
	case slices.ContainsFunc(p.Bars, func(b chart.Bar) bool { return b.Role == role }):
		e.width, e.sample = 14, func(b box) { g.fill(rectangle(b), barInk(role)) }
	case role.IsLine():
		e.sample = func(b box) { g.stroke(level(b.Y.Middle(), b.X), strokeOf(role, 1)) }
	default:
		const radius = 5.5
		e.width, e.sample = 2.4*radius*symbolOf(role).size, func(b box) { g.symbol(role, b.Middle(), radius, 1) }
	}
	return e
}

func (g *page) fieldEntries() (entries []entry) {
	at := slices.IndexFunc(g.panels, func(p *panel) bool { return p.Field != nil })
	if at < 0 {
		return nil
	}
	field := g.panels[at].Field
	entries = []entry{{text: "a new point moves " + field.Name + " by at least"}}
	for _, shade := range fieldShades() {
		entries = append(entries, entry{format.Signed(format.Datum(field.Step(shade))), 18, func(b box) {
			for range max(shade, -shade) {
				g.fill(rectangle(b), fieldInk(shade))
			}
		}, true})
	}
	return entries
}

func (g *page) weightEntries() (entries []entry) {
	w := g.weights
	piled, dense, show := "coinciding points:", "points in a square, at least",
		func(v float64) string { return format.Count(int(v)) }
	between := chart.RoundBelow(math.Sqrt(2.5 * w.piles.Max))
	if w.size != nil {
		piled, dense, show = "total "+w.size.Name+":", "total "+w.size.Name+" in a square, at least", format.Number
		between = w.piles.Max
	}
	if w.piles.Length() > 0 {
		entries = append(entries, entry{text: piled})
		for _, weight := range slices.Compact([]float64{w.piles.Min, between, w.piles.Max}) {
			radius := w.pileRadius(weight)
			entries = append(entries, entry{show(weight), 2 * radius,
				func(b box) { g.symbol(w.tallestRole, b.Middle(), radius, 1) }, true})
		}
	}
	if len(w.steps) > 0 {
		entries = append(entries, entry{text: dense})
	}
	for i, step := range w.steps {
		entries = append(entries, entry{show(step), 14, func(b box) {
			for coat := range i + 1 {
				g.fill(rectangle(b), densityInk(w.densestRole, coat))
			}
		}, true})
	}
	return entries
}
