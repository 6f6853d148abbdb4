package chart

import (
	"math"
	"strconv"
)

// Scale maps values to a row of cells and back. Position 0 is the outer edge of
// the first cell. Drawing and picking share it, so they cannot disagree.
type Scale struct {
	Cells    int
	anchor   float64 // a value,
	position float64 // its position,
	perUnit  float64 // and the cells to one unit
}

// Position is where a value lies, in cells.
func (s Scale) Position(v float64) float64 { return s.position + float64((v-s.anchor)*s.perUnit) }

// Value is the value at a position.
func (s Scale) Value(position float64) float64 { return s.anchor + (position-s.position)/s.perUnit }

// Range is the stretch from edge to edge.
func (s Scale) Range() Range { return Range{s.Value(0), s.Value(float64(s.Cells))} }

// CellSize is the length of one cell in data units.
func (s Scale) CellSize() float64 { return 1 / s.perUnit }

// Centre is a round value near the middle of a cell.
func (s Scale) Centre(cell int) float64 { return s.Round(s.Value(float64(cell) + 0.5)) }

// Round drops the digits that are far finer than a cell.
func (s Scale) Round(v float64) float64 { return roundTo(v, s.CellSize()/2) }

// powerBelow is the largest power of ten that does not exceed v > 0.
func powerBelow(v float64) float64 { return math.Pow10(int(math.Floor(math.Log10(v)))) }

// FineStep is a round distance of at most half a cell.
func (s Scale) FineStep() float64 { return RoundBelow(s.CellSize() / 2) }

// RoundBelow is the largest 1, 2 or 5 times a power of ten that does not exceed v > 0.
func RoundBelow(v float64) float64 {
	v *= 1 + 1e-9
	unit := powerBelow(v)
	switch {
	case v >= 5*unit:
		return 5 * unit
	case v >= 2*unit:
		return 2 * unit
	}
	return unit
}

// Tidy removes the noise that binary arithmetic leaves in a decimal: 0.1 + 0.2 becomes 0.3.
func Tidy(v float64) float64 {
	if v == math.Trunc(v) {
		return v + 0
	}
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
	return tidy
}

// Spacing is how many cells apart ticks should be.
type Spacing struct {
	Ideal float64
	// Beside is set when labels stand side by side, and need their own width between them.
	Beside bool
}

// tickMultiples are the first digits of a step between ticks. The less round cost
// a scale more of its score, which is mainly the share of the axis that it fills.
var tickMultiples = [...]struct{ times, cost float64 }{{5, 0}, {4, 0.2}, {3, 0.25}, {2.5, 0.08},
	{2, 0}, {1.5, 0.25}, {1, 0}}

// shortOfTicks is what a scale loses from its score for having fewer than three ticks.
func shortOfTicks(count int) float64 { return 0.6 * float64(max(0, 3-count)) }

// NewScale lays an axis along cells, at least one. Each tick is a round value
// at the very centre of a cell, a whole number of cells from the next; of the
// scales that allow it, it takes the one that the range fills best. Residuals on a few rows may get a tightScale.
func NewScale(axis Axis, cells int, spacing Spacing) (Scale, []Tick) {
	want := axis.Range.Drawable()
	plain := Scale{Cells: cells, anchor: want.Min, position: 0.25, perUnit: (float64(cells) - 0.5) / want.Length()}
	if axis.Named != nil {
		return plain, axis.Named
	}
	if axis.Counts {
		return countScale(max(want.Max, 1), cells, spacing)
	}
	if axis.Date {
		if ticks := dateTicks(plain, spacing, axis.Clock); ticks != nil {
			return plain, ticks
		}
	}

	if axis.Log {
		return logScale(axis, plain, spacing)
	}

	if axis.Padded {
		want = want.Padded(-0.8 * Padding)
	}
	centre, spread := 0.0, 1.0
	if axis.Spread > 0 {
		centre, spread = axis.Centre, axis.Spread
		want = Range{(want.Min - centre) / spread, (want.Max - centre) / spread}.Drawable()
	}
	best, bestTicks, bestScore := plain, []Tick(nil), math.Inf(-1)
	power := int(math.Floor(math.Log10(want.Length())))
	// Coarse steps come first, so that the fine ones lose before their many labels are made.
	for exponent := power; exponent >= power-2; exponent-- {
		for _, multiple := range tickMultiples {
			step := multiple.times * math.Pow10(exponent)
			scale, gap, ok := aligned(want, step, cells)
			if !ok || axis.Whole && step != math.Trunc(step) {
				continue
			}
			score := want.Length()*scale.perUnit/float64(cells) - 0.1*math.Abs(math.Log2(gap/spacing.Ideal)) - multiple.cost
			if score <= bestScore {
				continue
			}
			ticks := roundTicks(scale.Range(), step, axis.Signed)
			score -= shortOfTicks(len(ticks))
			if score > bestScore && (!spacing.Beside || gap >= float64(LabelWidth(ticks)+2)) {
				best, bestTicks, bestScore = scale, ticks, score
			}
		}
	}
	if bestTicks == nil {
		return plain, nil
	}
	wastesRows := !spacing.Beside && cells <= fewRows && want.Length()*best.perUnit < 0.75*float64(cells)
	if wastesRows && axis.Signed && axis.Spread == 0 && want.Min < 0 && want.Max > 0 {
		if tight, ticks := tightScale(want, cells); ticks != nil && tight.perUnit > best.perUnit {
			return tight, ticks
		}
	}
	best.anchor, best.perUnit = centre+best.anchor*spread, best.perUnit/spread
	for i := range bestTicks {
		bestTicks[i].Value = centre + bestTicks[i].Value*spread
	}
	return best, bestTicks
}

// aligned finds the widest whole gap between multiples of step that still shows all of want.
func aligned(want Range, step float64, cells int) (scale Scale, gap float64, ok bool) {
	const margin = 0.02
	anchor := Tidy(math.Round(want.Middle()/step) * step)
	if anchor+step/2 == anchor { // finer than a float can hold
		return Scale{}, 0, false
	}
	for gap = math.Floor(float64(cells) * (step / want.Length())); gap >= 1; gap-- {
		scale = Scale{Cells: cells, anchor: anchor, perUnit: gap / step}
		scale.position = math.Floor(float64(cells)/2-scale.Position(want.Middle())) + 0.5
		if scale.Position(want.Min) >= margin && scale.Position(want.Max) <= float64(cells)-margin {
			return scale, gap, true
		}
	}
	return Scale{}, 0, false
}

// countScale runs from 0 at the outer edge, with ticks at the far edges of cells.
func countScale(most float64, cells int, spacing Spacing) (Scale, []Tick) {
	const justInside = -1e-9
	best, bestStep, bestScore := Scale{Cells: cells, position: justInside, perUnit: float64(cells) / most},
		most, math.Inf(-1)
	for step := RoundBelow(most); step >= 1; step = RoundBelow(step * 0.9) {
		gap := math.Floor(float64(cells) * step / most)
		score := most*gap/step/float64(cells) - 0.1*math.Abs(math.Log2(gap/spacing.Ideal)) - shortOfTicks(cells/int(max(1, gap)))/3
		if gap >= 1 && score > bestScore {
			best.perUnit, bestStep, bestScore = gap/step, step, score
		}
	}
	if best.perUnit*bestStep < 1.5 && cells > 5 { // a label on every row is too dense to read
		bestStep *= 2
	}
	return best, roundTicks(Range{0, best.Range().Max}, bestStep, false)
}

// fewRows is the most on which residuals need every row to show their pattern.
const fewRows = 8

// tightScale gives each cell the least round size that still shows a range about 0, with a tick in
// every other cell. It allows less round ticks than NewScale, such as 8. They are nil if there would be under three.
func tightScale(want Range, cells int) (Scale, []Tick) {
	power := powerBelow(want.Length() / float64(cells))
	for _, multiple := range [...]float64{1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10, 15} {
		size := multiple * power
		below := math.Ceil(-want.Min/size - 0.48) // the cells under that of 0
		scale := Scale{Cells: cells, position: below + 0.5, perUnit: 1 / size}
		if scale.Position(want.Max) > float64(cells)-0.02 {
			continue
		}
		if ticks := roundTicks(scale.Range(), 2*size, true); len(ticks) >= 3 {
			return scale, ticks
		}
	}
	return Scale{}, nil
}
