// Package chart says what to draw, in data units and roles, and maps it to
// cells. The terminal, SVG and PNG all draw the same [Chart].
package chart

import "math"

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

// Diagonal is the line y = x.
func Diagonal() Curve { return Curve{Guide, func(x float64) float64 { return x }, Everywhere()} }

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

// Upright is a vertical line across the chart.
func Upright(role Role, x float64) Path {
	return Path{role, []XY{{x, math.Inf(-1)}, {x, math.Inf(1)}}}
}

// Area is a rectangle that is picked out, behind the points. It may reach to infinity.
type Area struct {
	Role Role
	Window
}

// Bar is a column of a histogram.
type Bar struct {
	Role   Role
	Span   Range
	Height float64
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
func (f *Field) Shade(x, y float64) int {
	v, depth := f.At(x, y), 0
	for depth < len(f.Steps) && math.Abs(v) >= f.Steps[depth] {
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

// AddCurve adds a curve and, if it has a name, its key.
func (c *Chart) AddCurve(curve Curve, name string) {
	c.Curves = append(c.Curves, curve)
	if name != "" {
		c.Legend = append(c.Legend, Key{curve.Role, name})
	}
}

// AddCloud adds a cloud and, if it has a name, its key.
func (c *Chart) AddCloud(cloud Cloud, name string) {
	c.Clouds = append(c.Clouds, cloud)
	if name != "" {
		c.Legend = append(c.Legend, Key{cloud.Role, name})
	}
}
