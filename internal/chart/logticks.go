package chart

import (
	"math"
	"slices"

	"fulcrum/internal/format"
)

// logScale lays an axis of logarithms along the cells of plain, and labels it in
// the data's units: at powers of ten if it spans several, else at 1, 2 and 5
// times them, and on a short axis at any round values.
func logScale(axis Axis, plain Scale, spacing Spacing) (Scale, []Tick) {
	if r := plain.Range(); r.Length() < 2.5 && r.Min > -300 && r.Max < 300 {
		return plain, ticksWithinDecades(plain, spacing)
	}
	axis.Log, axis.Whole = false, true
	scale, ticks := NewScale(axis, plain.Cells, spacing)
	for i, t := range ticks {
		ticks[i].Label = logLabel(1, int(t.Value))
	}
	return scale, thinned(scale, ticks, spacing)
}

// logLabel writes multiple × 10^power as the other axes would.
func logLabel(multiple float64, power int) string {
	if power < -4 || power > 11 {
		return format.Number(multiple) + "e" + format.Count(power)
	}
	suffix := [...]string{"", "k", "M", "B"}[max(0, power)/3]
	if power > 3 {
		return format.Number(multiple*math.Pow10(power%3)) + suffix
	}
	return format.Number(multiple * math.Pow10(power))
}

func ticksWithinDecades(s Scale, spacing Spacing) []Tick {
	r := s.Range()
	var ticks []Tick
	for power := int(math.Floor(r.Min)); float64(power) <= r.Max; power++ {
		for _, multiple := range []float64{1, 2, 5} {
			if at := float64(power) + math.Log10(multiple); r.Holds(at) {
				ticks = append(ticks, Tick{at, logLabel(multiple, power)})
			}
		}
	}
	if len(ticks) >= 3 {
		return thinned(s, ticks, spacing)
	}
	values := Range{math.Pow(10, r.Min), math.Pow(10, r.Max)}.Drawable()
	ticks = roundTicks(values, RoundBelow(values.Length()/3), false)
	for i, t := range ticks {
		ticks[i].Value = math.Log10(t.Value)
	}
	return thinned(s, slices.DeleteFunc(ticks, func(t Tick) bool { return !r.Holds(t.Value) }), spacing)
}

// thinned leaves out each tick that would crowd the one before.
func thinned(s Scale, ticks []Tick, spacing Spacing) (kept []Tick) {
	room := max(1, spacing.Ideal/4)
	if spacing.Beside {
		room = float64(LabelWidth(ticks) + 2)
	}
	for _, t := range ticks {
		if len(kept) == 0 || s.Position(t.Value)-s.Position(kept[len(kept)-1].Value) >= room-1e-9 {
			kept = append(kept, t)
		}
	}
	return kept
}
