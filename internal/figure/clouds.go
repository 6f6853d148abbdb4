package figure

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"fulcrum/internal/chart"
)

const (
	cellSide = 3.5 // of a square of density, in points
	// areaPerMark is the least part of a frame, in square points, for each point that is drawn singly.
	areaPerMark = 55
)

// pile is the points that share a place exactly.
type pile struct {
	chart.XY
	count int
}

// layer is all of a chart's points in one role: piles if they are few, or else counts in cells.
type layer struct {
	role  chart.Role
	bins  *chart.Bins
	count int
	dense bool
	piles []pile
}

// countLayers walks the clouds, and returns their layers from the bottom up.
func countLayers(clouds []chart.Cloud, w chart.Window, width, height float64) (layers []layer) {
	cells := func(r chart.Range, length float64) chart.Scale {
		// With named ticks, a scale is not stretched to round ones.
		scale, _ := chart.NewScale(chart.Axis{Range: r, Named: []chart.Tick{}}, int(length/cellSide), chart.Spacing{})
		return scale
	}
	view, byRole := chart.Viewport{X: cells(w.X, width), Y: cells(w.Y, height)}, map[chart.Role][]chart.Cloud{}
	for _, cloud := range clouds {
		role := cloud.Role
		cloud.Role = chart.Point // Count gives some roles no weight
		byRole[role] = append(byRole[role], cloud)
	}
	total := 0
	for _, role := range slices.Sorted(maps.Keys(byRole)) {
		l := layer{role: role, bins: chart.Count(byRole[role], view)}
		for _, bin := range l.bins.Cells() {
			l.count += int(bin.Count)
		}
		layers, total = append(layers, l), total+l.count
	}
	most := max(1000, int(width*height/areaPerMark))
	for i := range layers {
		l := &layers[i]
		if l.dense = total > most && l.count > most/10; !l.dense && l.count > 0 {
			l.piles = pilesOf(byRole[l.role], w)
		}
	}
	return layers
}

func pilesOf(clouds []chart.Cloud, w chart.Window) (piles []pile) {
	index := map[chart.XY]int{}
	for _, cloud := range clouds {
		for _, at := range cloud.All() {
			if i, seen := index[at]; seen {
				piles[i].count++
			} else if holds(w, at) {
				index[at], piles = len(piles), append(piles, pile{at, 1})
			}
		}
	}
	return piles
}

// sized reports whether a role's size already has a meaning, so that only its depth of ink can show a pile.
func sized(role chart.Role) bool {
	return role == chart.Small || role == chart.Medium || role == chart.Large || role == chart.Dropped
}

// weights is how numbers of points are shown. All the charts of a page share it.
type weights struct {
	radius  float64 // of a single point
	tallest int     // the largest pile
	growth  float64 // a pile's radius is that of a point × count^growth
	steps   []int   // the counts at which density gets another coat
	crowd   int     // the most points on one chart

	tallestRole, densestRole chart.Role // which the legend's samples take
}

func weigh(panels []*panel) weights {
	w, densest := weights{tallest: 1, crowd: 1}, 0
	for _, p := range panels {
		count := 0
		for _, l := range p.layers {
			count += l.count
			for _, pile := range l.piles {
				if !sized(l.role) && pile.count > w.tallest {
					w.tallest, w.tallestRole = pile.count, l.role
				}
			}
			for _, bin := range l.bins.Cells() {
				if l.dense && int(bin.Count) > densest {
					densest, w.densestRole = int(bin.Count), l.role
				}
			}
		}
		w.crowd = max(w.crowd, count)
	}
	scale := panels[0].scale()
	w.radius = scale * clamp(10*math.Pow(float64(w.crowd), -0.17), span(2.6, 6))
	// Area is in proportion to count, unless the largest pile would then cover its neighbours.
	w.growth = min(0.5, math.Log(12*scale/w.radius)/math.Log(float64(w.tallest)))
	if densest > 0 {
		w.steps = roundSteps(densest, 6)
	}
	return w
}

// roundSteps is at most n round counts that rise from 1 towards most in about equal ratios.
func roundSteps(most, n int) (steps []int) {
	for i := range n {
		steps = append(steps, int(chart.RoundBelow(math.Pow(float64(most), float64(i)/(float64(n)-0.6)))))
	}
	return slices.Compact(steps)
}

func (w weights) pileRadius(count int) float64 { return w.radius * math.Pow(float64(count), w.growth) }

// densityInk is coat i of a role's density. The first is strong enough to be seen alone.
func densityInk(role chart.Role, i int) color.NRGBA {
	opacity := 0.36
	if role == chart.Faint || role == chart.Dropped {
		opacity = 0.22
	}
	return faded(darkened(inkOf(role), 0.12*float64(max(0, i-1))), opacity)
}

func (p *panel) drawLayer(l layer, w weights) {
	for _, pile := range l.piles {
		at := p.place(pile.XY)
		if sized(l.role) {
			p.symbol(l.role, at, w.radius, pile.count)
		} else {
			p.symbol(l.role, at, w.pileRadius(pile.count), 1)
		}
		p.inked = append(p.inked, at)
	}
	if l.dense {
		p.drawDensity(l, w)
	}
	for row := range l.bins.View.Y.Cells {
		for col := range l.bins.View.X.Cells {
			if side := l.bins.At(chart.Cell{Col: col, Row: row}).Beyond; side != chart.Inside {
				b := p.cells(l.bins.View, span(float64(col), float64(col+1)), row)
				p.arrowhead(centre(b), side, 5*p.scale())
			}
		}
	}
}

// cells is the part of the page that some columns of one row cover.
func (p *panel) cells(view chart.Viewport, columns chart.Range, row int) box {
	// Each end of a scale lies a quarter of a cell outside the range that it was made for.
	x := ruler{span(0.25, float64(view.X.Cells)-0.25), p.x.page}
	y := ruler{span(0.25, float64(view.Y.Cells)-0.25), p.y.page}
	return box{X: x.within(columns), Y: y.within(span(float64(view.Y.Cells-row-1), float64(view.Y.Cells-row)))}
}

// drawDensity gives each cell a coat for every step that its count reaches. A
// cell with no neighbours is drawn as a mark, so that an outlier is not a speck.
func (p *panel) drawDensity(l layer, w weights) {
	view, s := l.bins.View, symbolOf(l.role)
	count := func(col, row int) int { return int(l.bins.At(chart.Cell{Col: col, Row: row}).Count) }
	lone := func(col, row int) bool {
		for i := range 25 {
			if i != 12 && count(col+i%5-2, row+i/5-2) > 0 {
				return false
			}
		}
		return true
	}
	for coat, step := range w.steps {
		var path vg.Path
		for row := range view.Y.Cells {
			for run := range runs(view.X.Cells, func(col int) bool { return count(col, row) >= step }) {
				b := p.cells(view, run, row)
				switch {
				case run.Length() > 1 || !lone(int(run.Min), row):
					path = append(path, rectangle(b)...)
				case coat == 0 && count(int(run.Min), row) == 1:
					p.symbol(l.role, centre(b), 1.15*w.radius, 1)
				default:
					path = append(path, s.shape(centre(b), 2*w.radius)...)
				}
			}
		}
		p.fill(path, densityInk(l.role, coat))
	}
}
