// Package chart says what to draw, in data units and roles, and maps it to
// cells. The terminal, SVG and PNG all draw the same [Chart].
package chart

import (
	"math"
	"slices"
)

// Role is what a mark or line means. A renderer gives each role a shape and a
// colour; later roles are drawn over earlier ones.
type Role uint8

// Roles of lines.
const (
	NoRole Role = iota
	Guide       // y = x, zero, the means, a contour
	Trail       // one of many faint lines
	Error       // a residual's segment or square
	PredictionBand
	ConfidenceBand
	Ghost        // the line before any edit
	Extrapolated // the fit, outside the data
	Resistant
	Smooth
	Contrast // the line with or without some points
	Emphasis // a line that the text speaks of
	Miss     // an interval that misses
	Fit
	Own // the user's line
)

// Roles of marks.
const (
	Dropped Role = iota + Own + 1
	Faint
	Point
	Ungrouped // in none of the groups on the chart
	Positive
	Negative
	firstGroup
	Chosen Role = iota + Own + GroupRoles // picked out in an experiment
	Noteworthy
	Selected
	MeanPoint
	Target // a prediction or a guess
	Held
	Cursor
	Roles // how many there are
)

// GroupRoles is the number of groups that can be told apart on one chart.
const GroupRoles = 6

// Group is the role of the marks and the line of group i.
func Group(i int) Role { return firstGroup + Role(i%GroupRoles) }

// GroupIndex is the i for which the role is Group(i), if there is one.
func (r Role) GroupIndex() (i int, ok bool) {
	return int(r) - int(firstGroup), r >= firstGroup && r < firstGroup+GroupRoles
}

// IsLine reports whether the role is one of lines.
func (r Role) IsLine() bool { return r < Dropped }

// IsBand reports whether the role is that of a confidence or prediction band.
func (r Role) IsBand() bool { return r == ConfidenceBand || r == PredictionBand }

// IsWeighed reports whether the role's marks show how many points they hold.
func (r Role) IsWeighed() bool { return r >= Faint && r <= Chosen }

// highlights reports whether the role marks points that another cloud has already counted.
func (r Role) highlights() bool { return r == Selected || r == Noteworthy }

// isCategory reports whether the role is a group or a sign, none of which lies on top of another.
func (r Role) isCategory() bool { return r >= Ungrouped && r < Chosen }

// XY is a place in data units.
type XY = struct {
	X float64 `cbor:"x"`
	Y float64 `cbor:"y"`
}

// Chart is a description of one plot.
type Chart struct {
	Title string
	// Caption replaces Title in a figure.
	Caption string
	X, Y    Axis
	Field   *Field
	Zones   []Range // stretches of x outside the data
	Areas   []Area
	Bars    []Bar
	Bands   []Band
	Curves  []Curve
	Paths   []Path
	Clouds  []Cloud
	Marks   []Mark
	Legend  []Key
	// Hue, if set, is the role whose colour the plain points take, such as the one group that they belong to.
	Hue Role
	// Empty says why there is nothing to draw.
	Empty string
}

// Curve is y as a function of x, drawn over Span. NaN leaves a gap.
type Curve struct {
	Role Role
	At   func(x float64) float64
	Span Range
}

// Everywhere is the span of a curve that crosses the whole chart.
func Everywhere() Range { return Range{math.Inf(-1), math.Inf(1)} }

// Level is a horizontal line.
func Level(role Role, y float64) Curve {
	return Curve{role, func(float64) float64 { return y }, Everywhere()}
}

// Diagonal is the function y = x.
func Diagonal(x float64) float64 { return x }

// Band is the stretch of y that belongs to each x.
type Band struct {
	Role Role
	At   func(x float64) Range
}

// Path is straight segments between places. A y of ±Inf is the chart's edge.
type Path struct {
	Role   Role
	Points []XY
}

// Area is a rectangle that is picked out, behind the points. It may reach to infinity.
type Area struct {
	Role Role
	Window
}

// Bar is a column of a histogram. A later one stands in front of an earlier.
type Bar struct {
	Role   Role
	Span   Range
	Height float64
	// Lying makes it a thin bar along its Span, at its Height.
	Lying bool
}

// Mark is one place that is drawn by itself, over the clouds. With NoRole it only labels a point of theirs.
type Mark struct {
	Role Role
	XY
	Label string
}

// Field shades the plane by a signed quantity.
type Field struct {
	Name string
	At   func(x, y float64) float64
	// Steps are the rising sizes at which the shade deepens; below the first there is none.
	Steps [3]float64
}

// Shade is the depth at a place, from 0 to 3, with the quantity's sign.
func (f *Field) Shade(x, y float64) int { return shadeOf(f.At(x, y), f.Steps) }

// Step is the signed value at which a shade other than 0 begins.
func (f *Field) Step(shade int) float64 {
	return math.Copysign(f.Steps[max(shade, -shade)-1], float64(shade))
}

// shadeOf counts the steps that |v| reaches, with v's sign.
func shadeOf(v float64, steps [3]float64) (depth int) {
	for depth < len(steps) && math.Abs(v) >= steps[depth] {
		depth++
	}
	if v < 0 {
		return -depth
	}
	return depth
}

// Key is one entry of a legend.
type Key struct {
	Role Role
	Text string
}

// AddKey adds an entry to the legend, unless its text is empty.
func (c *Chart) AddKey(role Role, text string) {
	if text != "" {
		c.Legend = append(c.Legend, Key{role, text})
	}
}

// AddCurve adds a curve and, if it has a name, its key.
func (c *Chart) AddCurve(curve Curve, name string) {
	c.Curves = append(c.Curves, curve)
	c.AddKey(curve.Role, name)
}

// AddFunction adds a curve that crosses the whole chart.
func (c *Chart) AddFunction(role Role, at func(x float64) float64, name string) {
	c.AddCurve(Curve{role, at, Everywhere()}, name)
}

// AddPath joins places by straight segments.
func (c *Chart) AddPath(role Role, places ...XY) { c.Paths = append(c.Paths, Path{role, places}) }

// AddUpright draws a vertical line across the chart.
func (c *Chart) AddUpright(role Role, x float64) {
	c.AddPath(role, XY{x, math.Inf(-1)}, XY{x, math.Inf(1)})
}

// AddMark adds a mark. It leaves alone the chart that this one was copied from.
func (c *Chart) AddMark(role Role, at XY, label string) {
	c.Marks = append(slices.Clip(c.Marks), Mark{role, at, label})
}

// AddBar adds a bar, and extends the axes to hold it.
func (c *Chart) AddBar(role Role, span Range, height float64) {
	c.Bars = append(c.Bars, Bar{Role: role, Span: span, Height: height})
	c.X.Range, c.Y.Range = c.X.Range.Union(span), c.Y.Range.With(0, height)
}

// AddCloud adds a cloud and, if it has a name, its key. It leaves alone the clouds of the chart that this one was
// copied from.
func (c *Chart) AddCloud(cloud Cloud, name string) {
	c.Clouds = append(slices.Clip(c.Clouds), cloud)
	c.AddKey(cloud.Role, name)
}

// AddHistogram counts values into bars that start at multiples of width, and extends the axes to hold them.
// Each value counts as so many cases, or as one if cases is nil.
func (c *Chart) AddHistogram(role Role, values, cases []float64, width float64) {
	span := RangeOf(values...)
	first := math.Floor(span.Min / width)
	bars := math.Floor(span.Max/width) - first + 1
	if !(bars >= 1 && bars < 1e4) {
		return
	}
	counts := make([]float64, int(bars))
	for i, v := range values {
		switch bar := int(math.Floor(v/width) - first); {
		case math.IsNaN(v):
		case cases == nil:
			counts[bar]++
		default:
			counts[bar] += cases[i]
		}
	}
	for i, count := range counts {
		c.AddBar(role, Range{(first + float64(i)) * width, (first + float64(i) + 1) * width}, count)
	}
}
