package explain

import "fulcrum/stats"

// Reason words a code, as a phrase. [Study.Why] also names the column.
func Reason(why stats.Reason) string { return reasons[why] }

var reasons = map[stats.Reason]string{
	stats.NoPoints:       "there are no points",
	stats.OnePoint:       "there is only one point",
	stats.TwoPoints:      "two points leave nothing to estimate the error from",
	stats.ThreePoints:    "three points are too few",
	stats.TooFewPoints:   "there are too few points to tell",
	stats.ConstantX:      "every x is the same",
	stats.ConstantY:      "every y is the same",
	stats.TwoXValues:     "x takes only two values",
	stats.ExactLine:      "the points lie exactly on a line",
	stats.OthersExact:    "the other points lie exactly on a line",
	stats.FullLeverage:   "this point alone decides the slope",
	stats.OneSlope:       "fewer than two groups have a slope",
	stats.NoSlopes:       "x does not vary within any group",
	stats.ExactGroups:    "each group lies exactly on a line",
	stats.OutOfRange:     "it is too large for a floating-point number",
	stats.CurveSlope:     "a curve has no one slope",
	stats.NoCurve:        "the fit is a straight line",
	stats.NoR:            "r describes only a straight line with a free intercept",
	stats.ThroughOrigin:  "the line is held to the origin",
	stats.FewXValues:     "x takes too few distinct values for this curve",
	stats.NoSpareXValues: "x takes too few distinct values to tell",
	stats.NoSparePoints:  "no points are left over to estimate the error from",
	stats.DecidesAlone:   "the fit must pass through this point",
	stats.DecidesTerm:    "a control fits this row alone",
	stats.ExactFit:       "the points lie exactly on the fit",
	stats.Collinear:      "the other terms determine it",
	stats.NoCommonSlope:  "only straight lines with free intercepts can be parallel",
	stats.PlainOnly:      "it is worked out only for the plain line",
	stats.IgnoresWeights: "it would ignore the weights or counts",
	stats.Flat:           "the fit is level",
	stats.NeverReaches:   "the curve never reaches that value",
	stats.NoScatter:      "the values do not vary",
	stats.NoBand:         "y has only two values, so it has no prediction band",
	stats.TooFewRuns:     "there are too few resamples for its ends",
	stats.NeverCloses:    "the prediction band never closes around that value",
}
