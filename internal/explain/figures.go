package explain

import (
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Figure is a number about a fit or about one of its rows, declared once for panels, reports, JSON and lessons.
type Figure struct {
	// Key names it in JSON, and ID in lessons, where an interval is ID_low and ID_high. Either may be "".
	Key, ID string
	// Label names it on screens and in tables, and Short where that would be cut.
	Label, Short string
	Scale        Scale
	// Has reports whether a kind of fit has the figure; nil if all do. JSON and lessons give it anyway, with no value.
	Has func(stats.Model) bool

	// Exactly one of these gives it.
	OfFit    func(*stats.Fit) stats.Value
	OfTest   func(*stats.Inference) stats.Value
	Interval func(*stats.Inference) stats.Interval
	OfRow    func(*stats.Influence) stats.Value
}

// Of is a figure of a fit: a [stats.Value], or a [stats.Interval].
func (f Figure) Of(fit *stats.Fit, in *stats.Inference) any {
	switch {
	case f.OfFit != nil:
		return f.OfFit(fit)
	case f.OfTest != nil:
		return f.OfTest(in)
	}
	return f.Interval(in)
}

// Scale says what kind of number a figure is, and so how it is shown.
type Scale uint8

// The scales.
const (
	AnySize     Scale = iota
	UpToOne           // r and R²
	Probability       // a p-value
	Whole             // a count
	Exact             // in all its digits
	Hat               // a leverage
	Deviations        // signed, in standard deviations
	Rate              // y for each unit of x
	YLevel            // a value of y
	YChange           // a signed difference in y
	YSize             // a distance in y
)

// The figures that panels and tables pick out.
var (
	R = Figure{Key: "r", ID: "r", Label: "r", Scale: UpToOne, OfFit: func(f *stats.Fit) stats.Value { return f.R }}

	RSquared = Figure{
		Key: "r_squared", ID: "r2", Label: "R²", Scale: UpToOne,
		OfFit: func(f *stats.Fit) stats.Value { return f.RSquared },
	}
	Slope = Figure{
		Key: "slope", ID: "slope", Label: "slope", Scale: Rate,
		OfFit: func(f *stats.Fit) stats.Value { return f.Slope },
	}
	Intercept = Figure{
		Key: "intercept", ID: "intercept", Label: "intercept", Short: "icpt", Scale: YLevel,
		OfFit: func(f *stats.Fit) stats.Value { return f.Intercept },
	}
	N = Figure{ID: "n", Label: "n", Scale: Whole, OfFit: func(f *stats.Fit) stats.Value { return whole(f.N) }}

	Cases = Figure{ID: "cases", Label: "cases", Scale: Whole,
		OfFit: func(f *stats.Fit) stats.Value { return whole(f.Cases()) }}

	TypicalMiss  = Figure{Label: "typ. miss", Short: "miss", Scale: YSize, OfFit: study.TypicalMiss}
	LineRSquared = Figure{
		Label: "a line's R²", Short: "line R²", Scale: UpToOne,
		OfFit: func(f *stats.Fit) stats.Value { return stats.NewFit(f.Unbent()).RSquared },
	}

	Residual = Figure{
		Key: "residual", ID: "residual", Label: "residual", Scale: YChange,
		OfRow: func(in *stats.Influence) stats.Value { return in.Residual },
	}
	Leverage = Figure{
		Key: "leverage", ID: "leverage", Label: "leverage", Scale: Hat,
		OfRow: func(in *stats.Influence) stats.Value { return in.Leverage },
	}
)

func whole(n int) stats.Value { return stats.Defined(float64(n)) }

// FitFigures is every figure of a fit, in the order of the JSON.
var FitFigures = []Figure{
	N, Cases,
	{Key: "mean_x", ID: "mean_x", OfFit: func(f *stats.Fit) stats.Value { return f.MeanX }},
	{Key: "mean_y", ID: "mean_y", OfFit: func(f *stats.Fit) stats.Value { return f.MeanY }},
	{Key: "sd_x", ID: "sd_x", OfFit: func(f *stats.Fit) stats.Value { return f.SDX }},
	{Key: "sd_y", ID: "sd_y", OfFit: func(f *stats.Fit) stats.Value { return f.SDY }},
	{ID: "min_x", OfFit: func(f *stats.Fit) stats.Value { return stats.Defined(f.X.Min) }},
	{ID: "max_x", OfFit: func(f *stats.Fit) stats.Value { return stats.Defined(f.X.Max) }},
	{ID: "sxx", OfFit: func(f *stats.Fit) stats.Value { return f.Sxx }},
	{ID: "sxy", OfFit: func(f *stats.Fit) stats.Value { return f.Sxy }},
	{Key: "covariance", OfFit: func(f *stats.Fit) stats.Value { return f.Covariance }},
	R,
	{Key: "r_ci", ID: "r", Scale: UpToOne, Interval: func(in *stats.Inference) stats.Interval { return in.RCI }},
	RSquared,
	{Key: "adj_r_squared", OfFit: func(f *stats.Fit) stats.Value { return f.AdjRSquared }},
	Slope,
	{Key: "slope_se", ID: "slope_se", Scale: Rate,
		OfTest: func(in *stats.Inference) stats.Value { return in.Slope.SE }},
	{Key: "slope_t", ID: "t", OfTest: func(in *stats.Inference) stats.Value { return in.Slope.T }},
	{Key: "slope_p", ID: "slope_p", Scale: Probability,
		OfTest: func(in *stats.Inference) stats.Value { return in.Slope.P }},
	{Key: "slope_ci", ID: "slope", Interval: func(in *stats.Inference) stats.Interval { return in.Slope.CI }},
	Intercept,
	{Key: "intercept_se", ID: "intercept_se", OfTest: func(in *stats.Inference) stats.Value { return in.Intercept.SE }},
	{Key: "intercept_t", OfTest: func(in *stats.Inference) stats.Value { return in.Intercept.T }},
	{Key: "intercept_p", OfTest: func(in *stats.Inference) stats.Value { return in.Intercept.P }},
	{Key: "intercept_ci", ID: "intercept", Interval: func(in *stats.Inference) stats.Interval { return in.Intercept.CI }},
	{Key: "slope_p_greater", OfTest: func(in *stats.Inference) stats.Value { return in.Slope.PGreater }},
	{Key: "slope_p_less", OfTest: func(in *stats.Inference) stats.Value { return in.Slope.PLess }},
	{Key: "residual_se", ID: "residual_se", OfFit: func(f *stats.Fit) stats.Value { return f.ResidualSE }},
	{Key: "ss_regression", OfFit: func(f *stats.Fit) stats.Value { return f.SSRegression }},
	{Key: "ss_residual", ID: "sse", OfFit: func(f *stats.Fit) stats.Value { return f.SSResidual }},
	{Key: "ss_total", ID: "syy", OfFit: func(f *stats.Fit) stats.Value { return f.SSTotal }},
	{Key: "f", OfTest: func(in *stats.Inference) stats.Value { return in.F }},
	{ID: "df", Scale: Exact, OfTest: func(in *stats.Inference) stats.Value { return stats.Defined(in.DF) }},
}

// RowFigures is every figure of a row, in the order of the JSON and of the table of points.
var RowFigures = []Figure{
	{Key: "fitted", ID: "fitted", Label: "fitted", Scale: YLevel,
		OfRow: func(in *stats.Influence) stats.Value { return in.Fitted }},
	Residual, Leverage,
	{
		Key: "standardized", Label: "standardized", Scale: Deviations,
		OfRow: func(in *stats.Influence) stats.Value { return in.Standardized },
	},
	{
		Key: "studentized", Label: "studentized", Scale: Deviations,
		OfRow: func(in *stats.Influence) stats.Value { return in.Studentized },
	},
	{
		Key: "cooks_d", ID: "cooks_d", Label: "Cook's D",
		OfRow: func(in *stats.Influence) stats.Value { return in.CooksD },
	},
	{
		Key: "slope_without", ID: "slope_without", Label: "slope without", Scale: Rate, Has: stats.Model.HasSlope,
		OfRow: func(in *stats.Influence) stats.Value { return in.SlopeWithout },
	},
	{
		Key: "r_without", ID: "r_without", Label: "r without", Scale: UpToOne, Has: stats.Model.HasR,
		OfRow: func(in *stats.Influence) stats.Value { return in.RWithout },
	},
}

// MainFigures is what the card of a fit shows.
func (s *Study) MainFigures() []Figure {
	model, slope, intercept, rSquared, count := s.Fit.Model, Slope, Intercept, RSquared, N
	slope.Label, intercept.OfFit = s.ShortSlopeName(),
		func(f *stats.Fit) stats.Value { return f.Fitted(s.InterceptX()) }
	if s.X.Date {
		slope.Short, intercept.Label, intercept.Short = "/"+s.X.Per.Name.One(), "at start", "start"
	}
	if model.HasCounts() {
		count = Cases
	}
	switch {
	case model.HasR():
		return []Figure{R, rSquared, slope, intercept, count}
	case model.HasSlope():
		rSquared.Label, rSquared.Short = s.RSquaredName(), "R² (0)"
		return []Figure{slope, TypicalMiss, rSquared, count}
	}
	return []Figure{rSquared, TypicalMiss, LineRSquared, count}
}

// ShortSlopeName heads a narrow column of slopes: "slope", "slope/year", "slope, days".
func (s *Study) ShortSlopeName() string {
	name := "slope"
	if s.Y.Date {
		name = "slope, " + s.Y.Per.Name.Many()
	}
	if s.X.Date {
		name += "/" + s.X.Per.Name.One()
	}
	return name
}

// Bare shows a value as lessons do: as JSON has it, with dates in days, and with no trailing zeros.
func (scale Scale) Bare(v float64) string {
	switch scale {
	case UpToOne:
		return format.Unit(v)
	case Probability:
		return format.P(v)
	case Whole:
		return format.Count(int(v))
	case Exact:
		return format.Datum(v)
	case Hat:
		return format.Leverage(v)
	}
	return format.Number(v)
}

// Show shows a value in a column of figures, in the study's units.
func (s *Study) Show(scale Scale, v stats.Value) string {
	form := scale.Bare
	switch scale {
	case AnySize, Rate, YSize:
		v, form = s.inPeriods(scale, v), format.Fixed
	case Deviations:
		form = format.Change
	case YLevel:
		form = s.Y.Mean
	case YChange:
		form = s.Y.Change
	}
	return format.Value(v, form)
}

// ShowChange shows how a value has moved, with its sign.
func (s *Study) ShowChange(scale Scale, from, to float64) string {
	moved := to - from
	if math.Abs(moved) < 1e-12*math.Abs(to) {
		moved = 0
	}
	switch size := math.Abs(moved); {
	case scale == Whole:
		return format.Signed(format.Count(int(moved)))
	case scale == UpToOne && size < 0.0005 && size > 1e-12:
		return format.Signed(format.Digits(moved, 1))
	case scale == UpToOne:
		return format.Signed(format.Decimals(moved, 3))
	}
	return format.Value(s.inPeriods(scale, stats.Defined(moved)), format.Change)
}

// inPeriods turns the days in which dates are counted into the periods in which they are shown.
func (s *Study) inPeriods(scale Scale, v stats.Value) stats.Value {
	switch scale {
	case Rate:
		return s.Rate(v)
	case YLevel, YSize:
		v.V /= s.Y.Per.Days
	}
	return v
}
