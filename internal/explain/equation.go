package explain

import (
	"math"
	"strconv"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// significant is v as format.Digits shows it.
func significant(v float64, digits int) float64 {
	shown, _ := strconv.ParseFloat(format.Digits(v, digits), 64)
	return shown
}

// toWithin shows v in four significant digits, or as many more as keep its error within tolerance.
func toWithin(v, tolerance float64) string {
	digits := 4
	for digits < 17 && math.Abs(significant(v, digits)-v) > tolerance {
		digits++
	}
	return format.Digits(v, digits)
}

// tolerance is how far a printed equation may miss the fitted values: a
// five-hundredth of the range of y, and a twentieth of the residual standard error.
func tolerance(fit *stats.Fit) float64 {
	allowed := (fit.Y.Max/2 - fit.Y.Min/2) / 250
	if miss := study.TypicalMiss(fit).V; miss > 0 {
		allowed = min(allowed, miss/20)
	}
	return max(allowed, 1e-15*math.Abs(fit.MeanY.V))
}

// Equation writes a fit's line, or says why there is none: "ŷ = 3.002 + 0.4997·x".
// Over the data, the printed figures give the fitted values.
func (s *Study) Equation(fit *stats.Fit) string { return Join(s.EquationTerms(fit)...) }

// EquationTerms is Equation in the parts between which a line may break.
func (s *Study) EquationTerms(fit *stats.Fit) []string { return s.fitEquation(fit, "x") }

// NamedEquation is Equation with the column's name for x.
func (s *Study) NamedEquation(fit *stats.Fit) string { return Join(s.fitEquation(fit, s.X.symbol)...) }

func (s *Study) fitEquation(fit *stats.Fit, x string) []string {
	switch {
	case !fit.Exists():
		return []string{"no " + s.Shape() + ": " + s.Why(fit.Why, fit)}
	case !fit.Model.HasIntercept():
		return []string{s.originEquation(fit, x)}
	case fit.Model.HasSlope():
		return s.equation(fit, x, fit.Fitted(s.X.origin).V, fit.Slope.V)
	}
	coefficients := make([]float64, fit.Model.Terms())
	for j := range coefficients {
		coefficients[j] = fit.Coefficient(j, s.X.origin).V
	}
	return s.equation(fit, x, coefficients...)
}

func (s *Study) originEquation(fit *stats.Fit, x string) string {
	farthest := max(math.Abs(fit.X.Min), math.Abs(fit.X.Max))
	text := "ŷ = " + toWithin(s.rate(fit.Slope.V), s.rate(tolerance(fit)/farthest)) + "·" + x
	if s.X.Date {
		text += ", with " + x + " in " + s.X.Per.Name.Many()
	}
	if s.Y.Date {
		text += ", ŷ in " + s.Y.Per.Name.Many()
	}
	return text
}

// LineEquation writes any other line through the study's points.
func (s *Study) LineEquation(line stats.Line) string { return Join(s.LineEquationTerms(line)...) }

// LineEquationTerms is LineEquation in parts.
func (s *Study) LineEquationTerms(line stats.Line) []string {
	return s.equation(&s.Fit, "x", line.At(s.X.origin), line.Slope)
}

// equation counts x, and a date for y, from their origins. The coefficients are about the origin of x, from the
// constant up.
func (s *Study) equation(fit *stats.Fit, x string, coefficients ...float64) []string {
	height, share := coefficients[0], tolerance(fit)/float64(len(coefficients))/s.Y.Per.Days
	farthest := max(math.Abs(fit.X.Min-s.X.origin), math.Abs(fit.X.Max-s.X.origin)) / s.X.Per.Days
	y, unit := "ŷ", ""
	switch {
	case s.Y.Log:
		y = "log10(ŷ)"
	case s.Y.Date:
		height, unit = (height-s.Y.origin)/s.Y.Per.Days, ", in "+s.Y.sinceOrigin()
	}
	terms := []string{y + " = " + toWithin(height, share)}
	for j := 1; j < len(coefficients); j++ {
		sign, size := "+", math.Abs(s.perPower(j, coefficients[j]))
		if coefficients[j] < 0 {
			sign = "-"
		}
		figure := toWithin(size, share/math.Pow(farthest, float64(j)))
		terms = append(terms, sign+" "+figure+"·"+s.X.term(x)+powerSigns[j])
	}
	terms[len(terms)-1] += unit
	return terms
}

func (v Variable) sinceOrigin() string {
	if v.Clock && v.origin == 0 {
		return v.Per.Name.Many()
	}
	return v.Per.Name.Many() + " since " + v.Show(v.origin)
}

// Notation is how equations write the variable, for reading one that the user types.
func (v Variable) Notation() formula.Axis {
	axis := formula.Axis{Symbol: v.symbol, Log: v.Log}
	if v.Date {
		axis.Counts, axis.Origin, axis.Days = v.sinceOrigin(), v.origin, v.Per.Days
	}
	return axis
}

// term is the variable as the slope multiplies it.
func (v Variable) term(name string) string {
	switch {
	case v.Log:
		return "log10(" + name + ")"
	case v.Date:
		return "(" + v.sinceOrigin() + ")"
	case v.origin > 0:
		return "(" + name + " - " + format.Digits(v.origin, 15) + ")"
	case v.origin < 0:
		return "(" + name + " + " + format.Digits(-v.origin, 15) + ")"
	}
	return name
}

// EquationText is the named equation, with what its symbols stand for.
func (s *Study) EquationText() string {
	y := "the predicted " + s.Y.quantity()
	switch {
	case s.IsShare():
		y = "the predicted share of " + s.event()
	case s.Y.Unit != "":
		y += " in " + s.Y.Unit.Many()
	case s.IsBinary():
		y = "the predicted mean of " + s.Y.Noun
	}
	text := s.NamedEquation(&s.Fit) + ", where ŷ is " + y
	switch {
	case s.X.Date && !dataset.IsTimeName(s.X.Noun):
		text += " and the " + s.X.Per.Name.Many() + " are those of " + s.X.Noun
	case s.X.Unit != "" && s.X.symbol == s.X.Noun:
		text += " and " + s.X.symbol + " is in " + s.X.Unit.Many()
	}
	return text + "."
}

// rate puts a slope, which counts dates in days, into the periods in which it is shown.
func (s *Study) rate(slope float64) float64 { return slope * s.X.Per.Days / s.Y.Per.Days }

// Rate is a slope, or its standard error, in the units that SlopeName gives.
func (s *Study) Rate(slope stats.Value) stats.Value { return slope.Times(s.rate(1)) }

// RateInterval shows an interval for a slope in the same units.
func (s *Study) RateInterval(i stats.Interval, form func(float64) string) string {
	i.Low, i.High = s.rate(i.Low), s.rate(i.High)
	return format.Interval(i, form)
}

// RateUnit follows a slope that involves a date: " per year", " days per year". It is "" for any other.
func (s *Study) RateUnit() string {
	var unit string
	if s.Y.Date {
		unit = " " + s.Y.Per.Name.Many()
	}
	if s.X.Date {
		unit += " per " + s.X.Per.Name.One()
	}
	return unit
}

// SlopeName heads a column of slopes: "slope", or "slope per year".
func (s *Study) SlopeName() string {
	if s.Y.Date {
		return "slope in" + s.RateUnit()
	}
	return "slope" + s.RateUnit()
}

// SlopeFigure shows a slope in a sentence.
func (s *Study) SlopeFigure(slope float64) string { return format.Number(s.rate(slope)) + s.RateUnit() }

// InterceptX is where the intercept is shown: at 0, or for dates at the moment from which the equation counts.
func (s *Study) InterceptX() float64 {
	if s.X.Date && s.Fit.Model.HasIntercept() {
		return s.X.origin
	}
	return 0
}

// InterceptName heads a column of intercepts.
func (s *Study) InterceptName() string {
	if s.X.Date && s.Fit.Model.HasIntercept() {
		return "ŷ at " + s.X.Show(s.X.origin)
	}
	return "intercept"
}

// Intercept shows a fit's height at InterceptX.
func (s *Study) Intercept(fit *stats.Fit) string {
	return format.Value(fit.Fitted(s.InterceptX()), s.Y.Mean)
}
