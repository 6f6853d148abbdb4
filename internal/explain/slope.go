package explain

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
)

// event names the rows that a two-valued y counts.
func (s *Study) event() string { return "rows " + s.Y.where(s.Fit.Y.Max) }

// step is a change in x that is natural to speak of, with the phrase for it.
func (v Variable) step() (size float64, phrase string) {
	span := v.max - v.min
	switch {
	case v.Log && span >= math.Log10(2):
		return math.Log10(2), "each doubling of " + v.Noun
	case v.Log:
		return math.Log10(1.01), "each 1% rise in " + v.Noun
	case v.Date && dataset.IsTimeName(v.Noun):
		return v.Per.Days, "each additional " + v.Per.Name.One()
	case v.Date:
		return v.Per.Days, "each additional " + v.Per.Name.One() + " in " + v.Noun
	}

	size = 1
	unit, named := v.Unit, format.Measure(strings.ToLower(v.Noun))
	switch {
	case named.One() == "year" && span < 3000:
	case span >= 300:
		size = math.Pow10(int(math.Log10(span / 30)))
	case span > 0 && span < 2:
		size = math.Pow10(int(math.Floor(math.Log10(span / 2))))
	}
	number, of := format.Number(size), " of "+v.Noun
	if size >= 1 && size < 1e10 {
		number = format.Grouped(int(size))
	}
	if named.IsWord() && (unit == "" || unit.One() == named.One()) { // the column is named for its unit
		unit, of = named, ""
	}
	unit = cmp.Or(unit, "unit")
	switch {
	case v.counted && size > 1:
		return size, "each additional " + number + " " + v.Noun
	case size == 1 && (unit.IsWord() || unit.IsPercent()):
		return size, "each additional " + unit.Step() + of
	case size < 1 && unit == "unit":
		return size, "each additional " + number + of
	}
	return size, "each additional " + unit.Difference(number) + of
}

// ratioText reads a difference of base-10 logarithms: "12% higher", "3.2 times as high".
func ratioText(logRatio float64) string {
	switch change := math.Expm1(logRatio * math.Ln10); {
	case change >= 1:
		return format.Digits(1+change, 3) + " times as high"
	case change > 0:
		return format.Digits(100*change, 3) + "% higher"
	default:
		return format.Percent(min(-change, 1-1e-9)) + " lower"
	}
}

// changeText says what a change in the line's height means.
func (s *Study) changeText(change float64) string {
	y, amount := s.Y, format.Number(math.Abs(change)/s.Y.Per.Days)
	switch {
	case change == 0:
		return "the predicted " + y.quantity() + " is no different"
	case s.IsBinary():
		points := format.Measure("%").Difference(format.Number(math.Abs(100 * (change / (s.Fit.Y.Max - s.Fit.Y.Min)))))
		return fmt.Sprintf("that share is predicted to be %s %s", points, Variable{}.direction(change))
	case y.Log:
		return "the predicted " + y.quantity() + " is " + ratioText(change)
	case y.counted:
		return fmt.Sprintf("the line predicts %s %s %s", amount, y.direction(change), y.Noun)
	}
	return fmt.Sprintf("the predicted %s is %s %s", y.quantity(), y.size(math.Abs(change)), y.direction(change))
}

// SlopeText reads the slope with the columns' names and units.
func (s *Study) SlopeText() string {
	f := &s.Fit
	switch {
	case f.Exists() && !f.Model.HasSlope():
		return s.curveText()
	case !f.Slope.OK():
		return format.Sentence("there is no slope: " + s.Why(f.Slope.Why, f))
	case s.ComparesMeans():
		return s.differenceText()
	}
	size, step := s.X.step()
	average := "on average"
	if s.Y.Log && !s.IsBinary() {
		average = "as a geometric mean"
	}
	text := fmt.Sprintf("For %s, %s, %s.", step, s.changeText(size*f.Slope.V), average)
	if s.IsBinary() {
		return fmt.Sprintf("As %s has only two values, the line estimates the share of %s. %s",
			s.Y.Noun, s.event(), text)
	}
	return text + s.doublingText()
}

// slopeInUnits puts the units of y and of x on a slope, if y has any: "3.9 ft per mph".
func (s *Study) slopeInUnits(rate float64, form func(float64) string) string {
	x, y, slope := s.X, s.Y, form(rate)
	switch {
	case x.Log || y.Log || y.Unit == "" && !y.Date:
		return slope + s.RateUnit()
	case !y.Date:
		slope = y.Unit.Difference(y.Unit.Figure(rate, form))
	}
	slope += s.RateUnit()
	switch named := format.Measure(strings.ToLower(x.Noun)); {
	case x.Date:
		return slope
	case x.Unit != "" || named.IsWord():
		return slope + " per " + cmp.Or(x.Unit, named).Step()
	}
	return slope + " per unit of " + x.Noun
}

// doublingText gives the stretch of x over which y doubles or halves, if the data are that long.
func (s *Study) doublingText() string {
	stretch, ok := s.DoublingStretch()
	if !ok {
		return ""
	}
	word, unit, of := "doubling", cmp.Or(s.X.Per.Name, s.X.Unit, "units"), " of "+s.X.Noun
	if s.Fit.Slope.V < 0 {
		word = "halving"
	}
	if named := format.Measure(strings.ToLower(s.X.Noun)); unit == "units" && named.IsWord() {
		unit, of = named, ""
	}
	if dataset.IsTimeName(s.X.Noun) && unit != "units" {
		of = ""
	}
	return fmt.Sprintf(" That is a %s every %s%s.", word, unit.Difference(format.Digits(stretch/s.X.Per.Days, 3)), of)
}

// differenceText reads a line through two values of x, which joins the two means.
func (s *Study) differenceText() string {
	f, y := &s.Fit, s.Y
	low, high := f.Fitted(f.X.Min).V, f.Fitted(f.X.Max).V
	kind, subject := "means", "the mean "+y.quantity()
	var first, second, gap string
	switch {
	case s.IsBinary():
		kind, subject = "shares", "the share of "+s.event()
		first, second, gap = Variable{Unit: "%"}.difference(s.PercentOfRows(low), s.PercentOfRows(high))
	case y.Log:
		kind, subject = "means on the log scale", "the geometric mean "+y.quantity()
		first, second, gap = y.EstimateWithUnit(low), y.EstimateWithUnit(high), ratioText(high-low)
	case y.Date:
		first, second = y.estimate(low), y.estimate(high)
		gap = "about " + y.gap(format.Digits(math.Abs(high-low)/y.Per.Days, 3)) + " " + y.direction(high-low)
	default:
		first, second, gap = y.difference(low, high)
	}
	if f.Slope.V == 0 {
		gap = "no different"
	}
	atLow, atHigh := s.CasesAtEachX()
	row := "row"
	if s.IsWeighted() {
		row = "case"
	}
	return fmt.Sprintf("As %s has only two values, the line shows a difference of %s: "+
		"%s is %s %s (%s) and %s %s (%s), which is %s.",
		s.X.Noun, kind, subject, first, s.X.where(f.X.Min), format.Plural(atLow, row),
		second, s.X.where(f.X.Max), format.Plural(atHigh, row), gap)
}

// difference shows two values, and the gap from the first to the second, so that they add up.
func (v Variable) difference(from, to float64) (first, second, gap string) {
	r := v.Unit.RoundingFor(max(math.Abs(from), math.Abs(to)), to-from)
	show := func(value float64) string { return v.Unit.Figure(value, r.Show) }
	size := show(math.Abs(r.Round(to) - r.Round(from)))
	return v.Unit.Amount(show(from)), v.Unit.Amount(show(to)), v.gap(size) + " " + v.direction(to-from)
}

// InterceptText reads the intercept, and says when it lies outside the data.
func (s *Study) InterceptText() string {
	f, x := &s.Fit, s.InterceptX()
	height := f.Fitted(x)
	switch {
	case !height.OK():
		return format.Sentence("there is no intercept: " + s.Why(height.Why, f))
	case !f.Model.HasIntercept():
		return "The intercept is not estimated: the line is held to pass through (0, 0)."
	case s.X.Date:
		return fmt.Sprintf("The equation counts from %s, where %s.", s.X.Show(x), s.predicted(s.Y, height.V))
	}
	lead := "The intercept"
	if s.Y.Log || s.IsBinary() { // the prediction is on another scale
		lead += ", " + s.Y.estimate(height.V) + ","
	}
	text := fmt.Sprintf("%s says that %s, %s.", lead, s.X.where(x), s.predicted(s.Y, height.V))
	if f.X.Min > 0 || f.X.Max < 0 {
		text += fmt.Sprintf(" That value of %s lies outside the data (%s), "+
			"so the intercept may mean nothing by itself.",
			s.X.Noun, s.xSpan())
	}
	return text
}

// predicted states a height of the line, as a share if y has two values.
func (s *Study) predicted(y Variable, height float64) string {
	if !s.IsBinary() {
		return y.predicted(height, s.Shape())
	}
	share := s.PercentOfRows(height)
	text := fmt.Sprintf("the predicted share of %s is %s%%", s.event(), format.Number(share))
	if share < 0 || share > 100 {
		text += ", which no share can be"
	}
	return text
}

func (s *Study) xSpan() string {
	return s.X.Unit.Between(s.X.Plain(s.Fit.X.Min), s.X.Plain(s.Fit.X.Max))
}

// ImpossibleSharesText warns of a fit to a two-valued y that leaves 0% to 100% within the data; "" for any other.
func (s *Study) ImpossibleSharesText() string {
	low, high, found := s.ImpossibleShares()
	if !found {
		return ""
	}
	return fmt.Sprintf("Within the data the %s runs from %s%% to %s%%, beyond what a share can be, "+
		"so it is only a rough guide.",
		s.Shape(), format.Digits(low, 3), format.Digits(high, 3))
}
