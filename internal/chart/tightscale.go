package chart

import "math"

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
