package views

import (
	"math"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
)

// Ranges of the height levels within a cell.
const (
	upperHalf, lowerHalf  = 0b111000, 0b000111
	topThird, middleThird = 0b110000, 0b001100
)

// weight is the mark of a cell with at least so many points.
type weight struct {
	from uint32
	char rune
}

// weighting is how a plot shows the points that share a cell. The zero value
// gives each stack its count as a digit.
type weighting struct {
	// steps shade a cell by its count. Below the first, a point is drawn at its height.
	steps []weight
	// dense is set when most cells hold several points.
	dense bool
	// heavy gives each point a whole cell, when presenting points too sparse to merge.
	heavy bool
}

// isPair reports whether a bin's two points can each have a half cell.
func (t *Theme) isPair(bin chart.Bin) bool {
	return bin.Count == 2 && bin.Levels&upperHalf != 0 && bin.Levels&lowerHalf != 0 && !t.ASCII
}

// weigh chooses one weighting for a plot and the one stacked with it, so that one key serves both.
func (t *Theme) weigh(plots ...*Plot) weighting {
	var most uint32
	var stacks int
	var touching, crowded bool
	for _, p := range plots {
		if p == nil || p.Bins == nil {
			continue
		}
		var count, occupied int
		var afterStack bool
		for _, bin := range p.Bins.Cells() {
			isStack := bin.Role == chart.Point && bin.Count > 1 && !t.isPair(bin)
			if isStack {
				count, most, touching = count+1, max(most, bin.Count), touching || afterStack
			}
			afterStack, occupied = isStack, occupied+int(min(bin.Count, 1))
		}
		stacks, crowded = max(stacks, count), crowded || occupied > len(p.Bins.Cells())/16
	}

	g := t.glyphs
	switch {
	case most >= 100:
		return weighting{steps: spread(g.shades, most), dense: true}
	case stacks > 24:
		return weighting{steps: spread(g.dots, most), dense: true}
	case touching || most > 9: // digits side by side would read as one number
		steps := []weight{{2, g.shades[2]}, {4, g.shades[3]}, {10, g.shades[4]}}
		for steps[len(steps)-1].from > most {
			steps = steps[:len(steps)-1]
		}
		return weighting{steps: steps}
	}
	return weighting{heavy: t.Present && !crowded}
}

// spread gives a ramp of marks to the counts up to most, at round steps that are even in the logarithm.
func spread(ramp []rune, most uint32) []weight {
	steps := []weight{{1, ramp[0]}, {2, ramp[1]}}
	for i := 2; i < len(ramp); i++ {
		step := 2 * math.Pow(float64(most)/2, float64(i-1)/(float64(len(ramp))-1.4))
		unit := math.Pow10(int(math.Log10(step)))
		if from := max(steps[len(steps)-1].from+1, uint32(math.Round(step/unit)*unit)); from <= most {
			steps = append(steps, weight{from, ramp[i]})
		}
	}
	return steps
}

// mark is how a bin of plain points is drawn, and whether that is as a count.
func (w weighting) mark(t *Theme, bin chart.Bin) (char rune, counted bool) {
	for _, step := range w.steps {
		if bin.Count >= step.from {
			char = step.char
		}
	}
	heights := t.glyphs.heights
	switch {
	case char != 0:
		return char, false
	case bin.Count > 1 && !t.isPair(bin):
		return '0' + rune(bin.Count), true
	case bin.Count > 1 || w.heavy:
		return t.glyphs.whole, false
	case bin.Levels&topThird != 0:
		return heights[0], false
	case bin.Levels&middleThird != 0:
		return heights[1], false
	}
	return heights[2], false
}

// isDeep reports whether a bin has one of the two deepest of five shades.
func (w weighting) isDeep(bin chart.Bin) bool {
	return len(w.steps) == 5 && bin.Count >= w.steps[3].from
}

// key explains the shades.
func (w weighting) key() string {
	var parts []string
	for i, step := range w.steps {
		count := format.Count(int(step.from))
		if step.from%1000 == 0 {
			count = format.Count(int(step.from/1000)) + "k"
		}
		if i+1 == len(w.steps) || w.steps[i+1].from > step.from+1 {
			count += "+"
		}
		parts = append(parts, string(step.char)+" "+count)
	}
	if len(parts) < 4 {
		parts = append(parts, "points")
	}
	return strings.Join(parts, " ")
}
