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
	count  int
	weight float64 // the sum of their sizes, or else count
}

// layer is all of a chart's points in one role: piles if they are few, or else counts in cells.
type layer struct {
	role  chart.Role
	bins  *chart.Bins
	count int
	dense bool
	sized bool // its weights are sizes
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
	for _, whole := range clouds {
		for _, cloud := range whole.Parts() {
			role := cloud.Role
			cloud.Role = chart.Point // Count gives some roles no weight
			byRole[role] = append(byRole[role], cloud)
		}
	}
	total := 0
	for _, role := range slices.Sorted(maps.Keys(byRole)) {
		l := layer{role: role, sized: byRole[role][0].Size != nil, bins: chart.Count(byRole[role], view)}
		for _, bin := range l.bins.Cells() {
			l.count += int(bin.Count)
		}
		layers, total = append(layers, l), total+l.count
	}
	most := max(1000, int(width*height/areaPerMark))
	for i := range layers {
		l := &layers[i]
		l.dense = total > most && l.count > most/10
		if !l.dense && l.count > 0 {
			l.piles = pilesOf(byRole[l.role], w)
		}
	}
	return layers
}

func pilesOf(clouds []chart.Cloud, w chart.Window) (piles []pile) {
	index := map[chart.XY]int{}
	for _, cloud := range clouds {
		for row, at := range cloud.All() {
			if !w.Holds(at) {
				continue
			}
			if _, seen := index[at]; !seen {
				index[at], piles = len(piles), append(piles, pile{XY: at})
			}
			p, weight := &piles[index[at]], 1.0
			if cloud.Size != nil {
				weight = cloud.Size.Of(row)
			}
			p.count, p.weight = p.count+1, p.weight+weight
		}
	}
	return piles
}

// weights is how numbers of points, or their sizes, are shown. All the charts of a page share it.
type weights struct {
	size      *chart.Size // nil if points are counted
	radius    float64     // of the lightest pile
	piles     chart.Range // their weights
	growth    float64     // a pile's radius is the lightest one's × its relative weight^growth
	steps     []float64   // the weights at which density gets another coat
	maxPoints int         // the most points on one chart

	tallestRole, densestRole chart.Role // which the legend's samples take
}

// shows reports whether a layer's marks grow with their weight. Where they do not, only depth of ink shows a pile.
func (w weights) shows(l layer) bool { return l.role != chart.Dropped && l.sized == (w.size != nil) }

func weigh(panels []*panel) weights {
	w, cells := weights{piles: chart.Range{Min: 1, Max: 1}, maxPoints: 1}, chart.NoWeights()
	for _, p := range panels {
		if size := p.Size(); size != nil {
			w.size, w.piles = size, chart.NoRange()
		}
	}
	for _, p := range panels {
		count := 0
		for _, l := range p.layers {
			count += l.count
			w.measure(l, &cells)
		}
		w.maxPoints = max(w.maxPoints, count)
	}
	scale := panels[0].scale()
	w.radius = scale * span(2.6, 6).Clamp(10*math.Pow(float64(w.maxPoints), -0.17))
	if w.size != nil && w.piles.Length() > 0 {
		w.radius *= 0.7
	}
	// Area is in proportion to weight, unless the largest pile would then cover its neighbours.
	w.growth = min(0.5, math.Log(12*scale/w.radius)/math.Log(w.relative(w.piles.Max)))
	switch {
	case cells.IsEmpty():
	case w.size != nil:
		w.steps = cells.SizeSteps(6)
	default:
		w.steps = roundSteps(cells.Max, 6)
	}
	return w
}

// measure takes in the weights of a layer's piles, or of its cells if it is dense.
func (w *weights) measure(l layer, cells *chart.Weights) {
	for _, pile := range l.piles {
		if !w.shows(l) {
			break
		}
		if pile.weight > w.piles.Max {
			w.tallestRole = l.role
		}
		w.piles = w.piles.With(pile.weight)
	}
	if !l.dense || l.sized != (w.size != nil) {
		return
	}
	for _, bin := range l.bins.Cells() {
		if bin.Weight > cells.Max {
			w.densestRole = l.role
		}
		if bin.Count > 0 {
			cells.Add(bin.Weight)
		}
	}
}

// relative is a weight as a multiple of the lightest pile's. Sizes that are not all positive are spread from 1 to 9.
func (w weights) relative(weight float64) float64 {
	switch {
	case !(w.piles.Length() > 0):
		return 1
	case w.piles.Min <= 0:
		return 1 + 8*(weight-w.piles.Min)/w.piles.Length()
	}
	return weight / w.piles.Min
}

// roundSteps is at most n round counts that rise from 1 towards most in about equal ratios.
func roundSteps(most float64, n int) (steps []float64) {
	for i := range n {
		steps = append(steps, chart.RoundBelow(math.Pow(most, float64(i)/(float64(n)-0.6))))
	}
	return slices.Compact(steps)
}

func (w weights) pileRadius(weight float64) float64 {
	return w.radius * math.Pow(w.relative(weight), w.growth)
}

// densityInk is the colour of coat i, one of the translucent fills that add up to show density.
// The first is strong enough to be seen alone.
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
		if !w.shows(l) {
			p.symbol(l.role, at, w.radius, pile.count)
		} else {
			p.symbol(l.role, at, w.pileRadius(pile.weight), 1)
		}
		p.onPoints = append(p.onPoints, at)
	}
	if l.dense {
		p.drawDensity(l, w)
	}
	for row := range l.bins.View.Y.Cells {
		for col := range l.bins.View.X.Cells {
			if side := l.bins.At(chart.Cell{Col: col, Row: row}).Beyond; side != chart.Inside {
				b := p.cells(l.bins.View, span(float64(col), float64(col+1)), row)
				p.arrowhead(b.Middle(), side, 5*p.scale())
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
	steps := w.steps
	if steps == nil { // only a layer without the sizes is dense
		steps = []float64{1}
	}
	for coat, step := range steps {
		var path vg.Path
		for row := range view.Y.Cells {
			reaches := func(col int) bool {
				bin := l.bins.At(chart.Cell{Col: col, Row: row})
				return bin.Count > 0 && (coat == 0 || bin.Weight >= step && l.sized == (w.size != nil))
			}
			for run := range runs(view.X.Cells, reaches) {
				b := p.cells(view, run, row)
				switch {
				case run.Length() > 1 || !lone(int(run.Min), row):
					path = append(path, rectangle(b)...)
				case coat == 0 && count(int(run.Min), row) == 1:
					p.symbol(l.role, b.Middle(), 1.15*w.radius, 1)
				default:
					path = append(path, s.shape(b.Middle(), 2*w.radius)...)
				}
			}
		}
		p.fill(path, densityInk(l.role, coat))
	}
}
