package chart

import (
	"math"
	"time"

	"fulcrum/internal/format"
)

// LabelWidth is the width of the longest label.
func LabelWidth(ticks []Tick) (width int) {
	for _, t := range ticks {
		width = max(width, format.Width(t.Label))
	}
	return width
}

// roundTicks labels the multiples of step in a range, all in one form.
func roundTicks(r Range, step float64, signed bool) []Tick {
	largest := max(math.Abs(r.Min), math.Abs(r.Max))
	unit, suffix := 1.0, ""
	switch {
	case largest >= 1e12:
	case largest >= 1e9 && step >= 1e8:
		unit, suffix = 1e9, "B"
	case largest >= 1e6 && step >= 1e5:
		unit, suffix = 1e6, "M"
	case largest >= 1e4 && step >= 1e3:
		unit, suffix = 1e3, "k"
	}
	decimals := 0
	for shifted := step / unit; math.Abs(shifted-math.Round(shifted)) > 1e-6*shifted; shifted *= 10 {
		decimals++
	}
	scientific := largest >= 1e12 && step >= 1e6 || largest < 1e-4

	var ticks []Tick
	first := math.Ceil(r.Min / step)
	for i := range int(math.Floor(r.Max/step)-first) + 1 {
		v := Tidy((first + float64(i)) * step)
		label := format.Decimals(v/unit, decimals) + suffix
		if scientific {
			label = format.Digits(v, 2+max(0, int(math.Log10(largest/step))+1))
		}
		if v == 0 {
			label = "0"
		} else if signed {
			label = format.Signed(label)
		}
		ticks = append(ticks, Tick{v, label})
	}
	return ticks
}

// period is a step between date ticks: so many seconds, or so many months.
type period struct {
	seconds, months int
	layout          string
}

func periods() []period {
	const minute, hour, day = 60, 3600, format.SecondsPerDay
	var all []period
	for _, n := range []int{1, 5, 15, 30} {
		all = append(all, period{seconds: n, layout: time.TimeOnly})
	}
	for _, n := range []int{minute, 5 * minute, 15 * minute, 30 * minute, hour, 3 * hour, 6 * hour, 12 * hour} {
		all = append(all, period{seconds: n, layout: "15:04"})
	}
	for _, n := range []int{1, 2, 7, 14} {
		all = append(all, period{seconds: n * day, layout: "2 Jan"})
	}
	for _, n := range []int{1, 2, 3, 6} {
		all = append(all, period{months: n, layout: "Jan 2006"})
	}
	for _, n := range []int{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000} {
		all = append(all, period{months: 12 * n, layout: "2006"})
	}
	return all
}

// dateTicks puts ticks where days, months or years begin. It returns nil for a
// range that the calendar does not cover. On a clock, the hours run on past 24.
func dateTicks(s Scale, spacing Spacing, clock bool) []Tick {
	r := s.Range()
	from, fromOK := format.Time(r.Min)
	if _, toOK := format.Time(r.Max); !fromOK || !toOK {
		return nil
	}
	for _, p := range periods() {
		gap := (float64(p.seconds)/format.SecondsPerDay + 30.4*float64(p.months)) * s.perUnit
		if gap < spacing.Ideal*0.6 || spacing.Beside && gap < float64(max(len(p.layout)+2, 8)) {
			continue
		}
		t := from.Truncate(time.Duration(p.seconds) * time.Second)
		if p.months > 0 {
			month := 12*from.Year() + int(from.Month()) - 1
			t = time.Date(0, time.Month(month-month%p.months+1), 1, 0, 0, 0, 0, time.UTC)
		}
		ticks := []Tick{}
		for ; ; t = t.AddDate(0, p.months, 0).Add(time.Duration(p.seconds) * time.Second) {
			v, layout := float64(t.Unix())/format.SecondsPerDay, p.layout
			if v >= r.Max {
				return ticks
			}
			if p.months == 0 && v == math.Trunc(v) {
				layout = "2 Jan"
			}
			label := t.Format(layout)
			if clock {
				label = format.Clock(v)
			}
			if v >= r.Min {
				ticks = append(ticks, Tick{v, label})
			}
		}
	}
	return nil
}
