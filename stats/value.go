package stats

import "math"

// epsilon is the gap between 1 and the next float64.
const epsilon = 0x1p-52

// almostOne is the largest float64 below 1.
const almostOne = 1 - epsilon/2

// Reason is a code for why a figure does not exist. The empty Reason means that it does.
type Reason string

// The reasons for which a figure can be undefined.
const (
	NoPoints     Reason = "no_points"      // there are no points
	OnePoint     Reason = "one_point"      // there is only one point
	TwoPoints    Reason = "two_points"     // two points leave nothing to estimate the error from
	ThreePoints  Reason = "three_points"   // three points are too few
	TooFewPoints Reason = "too_few_points" // there are too few points to tell
	ConstantX    Reason = "constant_x"     // every x is the same
	ConstantY    Reason = "constant_y"     // every y is the same
	TwoXValues   Reason = "two_x_values"   // x takes only two values
	ExactLine    Reason = "exact_line"     // the points lie exactly on a line
	OthersExact  Reason = "others_exact"   // the other points lie exactly on a line
	FullLeverage Reason = "full_leverage"  // this point alone decides the slope
	OneSlope     Reason = "one_slope"      // fewer than two groups have a slope
	NoSlopes     Reason = "no_slopes"      // x does not vary within any group
	ExactGroups  Reason = "exact_groups"   // each group lies exactly on a line
	OutOfRange   Reason = "out_of_range"   // it is too large for a floating-point number

	CurveSlope     Reason = "curve_slope"       // a curve has no one slope
	NoCurve        Reason = "no_curve"          // the fit is a straight line
	NoR            Reason = "no_r"              // r describes only a straight line with a free intercept
	ThroughOrigin  Reason = "through_origin"    // the line is held to the origin
	FewXValues     Reason = "few_x_values"      // x takes too few distinct values for this curve
	NoSpareXValues Reason = "no_spare_x_values" // x takes too few distinct values to tell
	NoSparePoints  Reason = "no_spare_points"   // no points are left over to estimate the error from
	DecidesAlone   Reason = "decides_alone"     // the fit must pass through this point
	DecidesTerm    Reason = "decides_term"      // a control fits this row alone
	ExactFit       Reason = "exact_fit"         // the points lie exactly on the fit
	Collinear      Reason = "collinear"         // the other terms determine it
	NoCommonSlope  Reason = "no_common_slope"   // only straight lines with free intercepts can be parallel
	PlainOnly      Reason = "plain_only"        // it is worked out only for the plain line
	IgnoresWeights Reason = "ignores_weights"   // it would ignore the weights or counts
	Flat           Reason = "flat"              // the fit is level
	NeverReaches   Reason = "never_reaches"     // the curve never reaches that value
	NoScatter      Reason = "no_scatter"        // the values do not vary
	NoBand         Reason = "no_band"           // y has only two values, so it has no prediction band
	TooFewRuns     Reason = "too_few_runs"      // there are too few resamples for its ends
	NeverCloses    Reason = "never_closes"      // the prediction band never closes around that value
)

// Value is a finite number, or the reason why there is none.
type Value struct {
	V   float64 // NaN when undefined, so that a missed check cannot pass for 0
	Why Reason
}

// OK reports whether the value is defined.
func (v Value) OK() bool { return v.Why == "" }

// Times is the value multiplied by a factor. An undefined one keeps its reason.
func (v Value) Times(factor float64) Value {
	if !v.OK() {
		return v
	}
	return Defined(v.V * factor)
}

// Defined wraps a number. One that has overflowed becomes undefined.
func Defined(v float64) Value {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return Undefined(OutOfRange)
	}
	if v == 0 {
		v = 0 // not -0
	}
	return Value{V: v}
}

// Undefined is the value that does not exist for the given reason.
func Undefined(why Reason) Value { return Value{V: math.NaN(), Why: why} }

// Interval is a confidence or prediction interval, or the reason why there is none.
type Interval struct {
	Low, High float64
	Why       Reason
}

// OK reports whether the interval is defined.
func (i Interval) OK() bool { return i.Why == "" }

// Contains reports whether the interval is defined and holds v.
func (i Interval) Contains(v float64) bool { return i.OK() && i.Low <= v && v <= i.High }

func noInterval(why Reason) Interval { return Interval{math.NaN(), math.NaN(), why} }

func around(centre, halfWidth float64) Interval {
	low, high := Defined(centre-halfWidth), Defined(centre+halfWidth)
	if !low.OK() || !high.OK() {
		return noInterval(OutOfRange)
	}
	return Interval{Low: low.V, High: high.V}
}

// unlessNoise returns 0 for a v no larger than the rounding error behind it.
func unlessNoise(v, noise float64) float64 {
	if math.Abs(v) <= noise {
		return 0
	}
	return v
}
