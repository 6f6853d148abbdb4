package chart

import "math"

// farthest bounds what an axis shows, so that its length cannot overflow.
const farthest = 1e305

// Range is a stretch of an axis.
type Range struct {
	Min float64 `cbor:"min"`
	Max float64 `cbor:"max"`
}

// NoRange is the range that holds nothing, ready to be extended.
func NoRange() Range { return Range{math.Inf(1), math.Inf(-1)} }

// RangeOf is the smallest range that holds the values.
func RangeOf(values ...float64) Range { return NoRange().With(values...) }

// IsEmpty reports whether the range holds nothing.
func (r Range) IsEmpty() bool { return !(r.Min <= r.Max) }

// Length is Max − Min.
func (r Range) Length() float64 { return r.Max - r.Min }

// Middle is halfway along.
func (r Range) Middle() float64 { return r.Min/2 + r.Max/2 }

// Holds reports whether v lies in the range.
func (r Range) Holds(v float64) bool { return r.Min <= v && v <= r.Max }

// Clamp is the value in the range nearest to v.
func (r Range) Clamp(v float64) float64 { return max(r.Min, min(v, r.Max)) }

// With extends the range to hold the values. NaNs are passed over.
func (r Range) With(values ...float64) Range {
	for _, v := range values {
		if v < r.Min {
			r.Min = v
		}
		if v > r.Max {
			r.Max = v
		}
	}
	return r
}

// Union is the smallest range that holds both.
func (r Range) Union(other Range) Range {
	return Range{min(r.Min, other.Min), max(r.Max, other.Max)}
}

// Within is the part of the range inside bounds.
func (r Range) Within(bounds Range) Range {
	return Range{max(r.Min, bounds.Min), min(r.Max, bounds.Max)}
}

// Drawable returns the nearest range that an axis can show: finite, and long
// enough for floats to tell its parts apart.
func (r Range) Drawable() Range {
	if r.IsEmpty() {
		return Range{0, 10}
	}
	r = Range{min(max(r.Min, -farthest), farthest), min(max(r.Max, -farthest), farthest)}
	size := math.Abs(r.Middle())
	half := max(size*1e-15, 1e-300)
	if r.Min == r.Max {
		half = max(size/10, 1e-300)
		if size == 0 {
			half = 1
		}
	}
	if r.Length() < 2*half {
		return Range{r.Middle() - half, r.Middle() + half}
	}
	return r
}

// Padded adds a share of the length at each end.
func (r Range) Padded(share float64) Range {
	if r.IsEmpty() {
		return r.Drawable()
	}
	r = r.Drawable()
	return r.Zoomed(1+2*share, r.Middle())
}

// Zoomed multiplies the length by factor, keeping the value about in place.
func (r Range) Zoomed(factor, about float64) Range {
	return Range{about + (r.Min-about)*factor, about + (r.Max-about)*factor}.Drawable()
}

// Shifted moves the range along.
func (r Range) Shifted(by float64) Range { return Range{r.Min + by, r.Max + by}.Drawable() }

// Window is the part of the plane that a chart shows.
type Window struct {
	X Range `cbor:"x"`
	Y Range `cbor:"y"`
}

// noWindow holds nothing, ready to be extended.
func noWindow() Window { return Window{NoRange(), NoRange()} }

// Padded adds a share of each length at each end.
func (w Window) Padded(share float64) Window { return Window{w.X.Padded(share), w.Y.Padded(share)} }

// Holds reports whether a place lies in the window.
func (w Window) Holds(at XY) bool { return w.X.Holds(at.X) && w.Y.Holds(at.Y) }

// Middle is the window's centre.
func (w Window) Middle() XY { return XY{w.X.Middle(), w.Y.Middle()} }

// Clamp is the nearest place in the window.
func (w Window) Clamp(at XY) XY { return XY{w.X.Clamp(at.X), w.Y.Clamp(at.Y)} }

// Corners run anticlockwise from the bottom left.
func (w Window) Corners() []XY {
	return []XY{{w.X.Min, w.Y.Min}, {w.X.Max, w.Y.Min}, {w.X.Max, w.Y.Max}, {w.X.Min, w.Y.Max}}
}

// Union is the smallest window that holds both.
func (w Window) Union(other Window) Window { return Window{w.X.Union(other.X), w.Y.Union(other.Y)} }

// Axis says what an axis must show and how it is labelled. A renderer may show a little more.
type Axis struct {
	Name string
	// Caption replaces Name in a figure, whose reader has not seen the file.
	Caption string
	Range   Range
	Log     bool // values are base-10 logarithms, and ticks are in the data's units
	Date    bool // values are days since 1970-01-01
	Clock   bool // they are durations or times of day instead
	Signed  bool // positive ticks carry a plus
	Whole   bool // ticks fall on whole numbers
	Counts  bool // of a histogram: 0 is the very floor, and a bar as high as a tick fills that tick's cell
	// Padded says that Range has Padding at each end, most of which may go if that lets round ticks fill the axis.
	Padded bool
	// When Spread is set, ticks are z-scores: (v − Centre)/Spread.
	Centre, Spread float64
	// Named replaces the ticks.
	Named []Tick
}

// Tick is a labelled value.
type Tick struct {
	Value float64
	Label string
}

// Clip returns the part of a segment inside the window (Liang and Barsky,
// 1984). ok is false if there is none, or an end is not finite.
func (w Window) Clip(a, b XY) (from, to XY, ok bool) {
	dx, dy := b.X-a.X, b.Y-a.Y
	if sum := dx + dy; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return a, b, false
	}
	enter, leave := 0.0, 1.0
	for _, edge := range [4][2]float64{{-dx, a.X - w.X.Min}, {dx, w.X.Max - a.X}, {-dy, a.Y - w.Y.Min},
		{dy, w.Y.Max - a.Y}} {
		switch toward, room := edge[0], edge[1]; {
		case toward < 0:
			enter = max(enter, room/toward)
		case toward > 0:
			leave = min(leave, room/toward)
		case room < 0:
			return a, b, false
		}
	}
	at := func(t float64) XY { return w.Clamp(XY{a.X + t*dx, a.Y + t*dy}) }
	return at(enter), at(leave), enter <= leave
}
