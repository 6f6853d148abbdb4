package study

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// These sentences describe and never explain: no "effect", no "causes", and no
// advice to remove a point.

// Illustrative marks inference on data that have been edited.
const Illustrative = "The data have been edited or rows dropped, so p-values and intervals are only illustrative."

// Lurking is the reminder that belongs with every correlation.
const Lurking = "A correlation does not show why two things go together. A lurking variable may drive both, the influence may run the other way, or it may be chance."

// Equation writes a fit's line with the given name for x, or says why there is none.
func (s *Study) Equation(fit *stats.Fit, x string) string {
	if !fit.Slope.OK() {
		return "no line: " + s.Why(fit.Slope.Why, fit)
	}
	return Equation(fit.Intercept, fit.Slope.V, x)
}

// Equation writes a line: "ŷ = 3.002 + 0.4997·x".
func Equation(intercept stats.Value, slope float64, x string) string {
	sign := "+"
	if slope < 0 {
		sign = "-"
	}
	return fmt.Sprintf("ŷ = %s %s %s·%s", format.Value(intercept, format.Number), sign, format.Number(math.Abs(slope)), x)
}

func shift(name string, from, to stats.Value, form func(float64) string) string {
	switch {
	case !to.OK():
		return "there is no " + strings.TrimPrefix(name, "the ")
	case !from.OK():
		return name + " is " + form(to.V)
	case form(from.V) == form(to.V):
		return name + " stays at " + form(to.V)
	case from.V*to.V < 0:
		return fmt.Sprintf("%s turns from %s to %s", name, format.Signed(form(from.V)), format.Signed(form(to.V)))
	case to.V < from.V:
		return fmt.Sprintf("%s falls from %s to %s", name, form(from.V), form(to.V))
	}
	return fmt.Sprintf("%s rises from %s to %s", name, form(from.V), form(to.V))
}

func (s *Study) slopeShift(from, to *stats.Fit) string {
	if !to.Slope.OK() {
		return s.Why(to.Slope.Why, to) + " and no slope exists"
	}
	return shift("the slope", from.Slope, to.Slope, format.Number)
}

// Shift says how the slope and r differ between two fits, as a phrase.
func (s *Study) Shift(from, to *stats.Fit) string {
	text := s.slopeShift(from, to)
	switch {
	case !to.Slope.OK():
		return text
	case !to.R.OK():
		return text + " and there is no r: " + s.Why(to.R.Why, to)
	}
	return text + " and " + shift("r", from.R, to.R, format.Unit)
}

func (s *Study) contrastText(c Contrast, name string) string {
	word := "without "
	if c.With {
		word = "with "
	}
	return word + name + " " + s.Shift(&s.Fit, &c.Fit)
}

// Describe says what kind of point the rows are and what they do to the fit.
func (s *Study) Describe(c Contrast) string {
	if len(c.Rows) != 1 {
		return format.Sentence(s.contrastText(c, s.Name(c.Rows...)))
	}
	row := c.Rows[0]
	kind := "dropped"
	switch {
	case c.With:
	case s.Fit.Slope.OK():
		kind = s.kind(Ranked{row, s.Influence(row)})
	default:
		return format.Sentence(s.Missing(&s.Fit))
	}
	return format.Sentence(s.Name(row)+" is "+kind) + " " + format.Sentence(s.contrastText(c, "it"))
}

// DroppedText compares the fit with the one that has the dropped rows back.
func (s *Study) DroppedText(c Contrast) string {
	return format.Sentence("without " + s.Name(c.Rows...) + " " + s.Shift(&c.Fit, &s.Fit))
}

// NotPositiveText names the rows that a logarithm leaves out.
func NotPositiveText(rows points.Rows) string {
	numbers := make([]string, min(len(rows), 8))
	for i := range numbers {
		numbers[i] = fmt.Sprint(rows[i] + 1)
	}
	return fmt.Sprintf("Left out because zero and negative values have no logarithm: %s (%s).",
		format.Plural(len(rows), "row"), format.List(numbers, len(rows)))
}

// RText describes r in words.
func (s *Study) RText() string {
	r := s.Fit.R
	if !r.OK() {
		return format.Sentence("there is no r: " + s.Why(r.Why, &s.Fit))
	}
	strength, sign, goes := "a weak", "positive", "higher"
	switch size := math.Abs(r.V); {
	case s.Fit.Exact:
		strength = "a perfect"
	case size >= 0.7:
		strength = "a strong"
	case size >= 0.4:
		strength = "a moderate"
	case size < 0.1:
		return fmt.Sprintf("%s: little or no linear association, though there may be a pattern of another shape.", format.Is("r", format.Unit(r.V)))
	}
	if r.V < 0 {
		sign, goes = "negative", "lower"
	}
	return fmt.Sprintf("%s: %s %s linear association. Higher %s tends to go with %s %s.", format.Is("r", format.Unit(r.V)), strength, sign, s.X.Name, goes, s.Y.Name)
}

// SlopeText reads the slope with the columns' names.
func (s *Study) SlopeText() string {
	f := &s.Fit
	if !f.Slope.OK() {
		return format.Sentence("there is no slope: " + s.Why(f.Slope.Why, f))
	}
	step, change := "One more "+s.X.Name, f.Slope.V
	switch {
	case s.X.Log:
		step = "Ten times the " + format.Name(s.X.Column)
	case s.X.Date && f.X.Max-f.X.Min >= 2*365:
		step, change = "One year later in "+s.X.Name, change*365.25
	case s.X.Date && f.X.Max-f.X.Min < 2.0/24:
		step, change = "One minute later in "+s.X.Name, change/(24*60)
	case s.X.Date && f.X.Max-f.X.Min < 1:
		step, change = "One hour later in "+s.X.Name, change/24
	case s.X.Date:
		step = "One day later in " + s.X.Name
	}
	amount, name := format.Number(math.Abs(change)), s.Y.Name
	if s.Y.Date {
		amount += " days"
	}
	switch factor := math.Pow(10, change); {
	case change == 0:
		amount = "that is no different"
	case s.Y.Log && factor > 0 && !math.IsInf(factor, 0):
		times, _ := format.Apart(factor, 1, format.Number)
		amount, name = times+" times as large", format.Name(s.Y.Column)
	case change < 0:
		amount += " lower"
	default:
		amount += " higher"
	}
	return fmt.Sprintf("%s goes with a predicted %s %s, on average.", step, name, amount)
}

// InterceptText reads the intercept, and says when it lies outside the data.
func (s *Study) InterceptText() string {
	f := &s.Fit
	if !f.Intercept.OK() {
		return format.Sentence("there is no intercept: " + s.Why(f.Intercept.Why, f))
	}
	text := fmt.Sprintf("The intercept, %s, is the predicted %s where %s is %s.", s.Y.Estimate(f.Intercept.V), s.Y.Name, s.X.Name, s.X.Show(0))
	if f.X.Min > 0 || f.X.Max < 0 {
		text += fmt.Sprintf(" That lies outside the data (%s), so it may mean nothing by itself.", s.xSpan())
	}
	return text
}

func (s *Study) xSpan() string { return s.X.Show(s.Fit.X.Min) + " to " + s.X.Show(s.Fit.X.Max) }

// RSquaredText reads R².
func (s *Study) RSquaredText() string {
	r2 := s.Fit.RSquared
	if !r2.OK() {
		return format.Sentence("there is no R²: " + s.Why(r2.Why, &s.Fit))
	}
	return fmt.Sprintf("%s: the line accounts for %s of the variation in %s.", format.Is("R²", format.Unit(r2.V)), format.Percent(r2.V), s.Y.Name)
}

// TestText reads the slope's test. A p-value always comes with R².
func (s *Study) TestText(in *stats.Inference) string {
	p := in.Slope.P
	if !p.OK() {
		return format.Sentence("the slope cannot be tested: " + s.Why(p.Why, &s.Fit))
	}
	verdict := "A slope of 0 is within what chance would give"
	if p.V < 1-in.Level {
		verdict = "Chance alone would rarely give a slope this far from 0"
	}
	return fmt.Sprintf("%s (%s), and the line accounts for %s of the variation (%s).",
		verdict, format.PIs(p.V), format.Percent(s.Fit.RSquared.V), format.Is("R²", format.Unit(s.Fit.RSquared.V)))
}

// PredictionText reads a prediction, and warns outside the data.
func (s *Study) PredictionText(p stats.Prediction) string {
	if !p.Y.OK() {
		return format.Sentence("no prediction: " + s.Why(p.Y.Why, &s.Fit))
	}
	text := fmt.Sprintf("At %s = %s the line predicts %s.", format.Name(s.X.Column), s.X.Plain(p.X), s.Y.predicted(p.Y.V))
	if p.Extrapolation {
		text += fmt.Sprintf(" That is an extrapolation outside the data (%s): the pattern may not hold.", s.X.Plain(s.Fit.X.Min)+" to "+s.X.Plain(s.Fit.X.Max))
	}
	return text
}

func (v Variable) predicted(value float64) string {
	text := v.Name + " = " + v.Estimate(value)
	if v.Log {
		text += fmt.Sprintf(", or %s = %s", format.Name(v.Column), v.PlainEstimate(value))
	}
	return text
}
