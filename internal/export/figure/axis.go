package figure

import (
	"math"
	"slices"

	"fulcrum/internal/chart"
)

// ruler lays a range of data along a stretch of the page.
type ruler struct{ data, page chart.Range }

// place is finite for everything but NaN, so that lines to infinity can be clipped.
func (r ruler) place(v float64) float64 {
	const far = 1e9
	return r.page.Min + r.page.Length()*span(-far, far).Clamp((v-r.data.Min)/r.data.Length())
}

func (r ruler) value(place float64) float64 {
	return r.data.Min + r.data.Length()*((place-r.page.Min)/r.page.Length())
}

// within is the part of a range that is on the chart, on the page.
func (r ruler) within(data chart.Range) chart.Range {
	return span(r.place(data.Min), r.place(data.Max)).Within(r.page)
}

// ticks are round values about gap points apart. It widens the gap until every
// label has the room that it needs; where that fails it leaves labels out.
func (r ruler) ticks(axis chart.Axis, gap float64, room func(label string) float64) []chart.Tick {
	const cells = 300 // fine enough that aligning ticks to cells does not affect the step
	axis.Range = r.data
	var ticks []chart.Tick
	for try := range 6 {
		share := min(gap/r.page.Length(), 1.0/3) * math.Pow(1.35, float64(try))
		_, found := chart.NewScale(axis, cells, chart.Spacing{Ideal: share * cells})
		found = slices.DeleteFunc(slices.Clone(found), func(t chart.Tick) bool { return !r.data.Holds(t.Value) })
		if try > 0 && len(found) < 2 {
			break
		}
		ticks = found
		if r.roomy(ticks, room) {
			return ticks
		}
	}
	for every := 2; ; every++ {
		var kept []chart.Tick
		for i := 0; i < len(ticks); i += every {
			kept = append(kept, ticks[i])
		}
		if r.roomy(kept, room) {
			return kept
		}
	}
}

func (r ruler) roomy(ticks []chart.Tick, room func(label string) float64) bool {
	for i := 1; i < len(ticks); i++ {
		a, b := ticks[i-1], ticks[i]
		if math.Abs(r.place(b.Value)-r.place(a.Value)) < (room(a.Label)+room(b.Label))/2 {
			return false
		}
	}
	return true
}

// shortened cuts an axis's named ticks to a width.
func shortened(axis chart.Axis, l lettering, width float64) chart.Axis {
	axis.Named = slices.Clone(axis.Named)
	for i := range axis.Named {
		axis.Named[i].Label = l.cut(axis.Named[i].Label, width)
	}
	return axis
}

func sameAxis(a, b chart.Axis) bool {
	return a.Name == b.Name && a.Range == b.Range && a.Date == b.Date && a.Log == b.Log &&
		a.Centre == b.Centre && a.Spread == b.Spread && slices.Equal(a.Named, b.Named)
}
