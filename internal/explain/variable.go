package explain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/samples"
	"fulcrum/stats"
)

// Variable is a plotted column.
type Variable struct {
	Name   string // safe to show, and says so if it is a logarithm
	Column string // the name that the user gave the axis, or else the column's as it was read
	Date   bool
	Log    bool
	// Clock is set for a Date column that holds times of day or durations.
	Clock bool

	// Noun is what sentences call the column, without its unit.
	Noun string
	Unit format.Measure
	// Per is the period in which differences of a Date are told; 1 day, with no name, for a number.
	Per Period

	symbol   string // its name in an equation
	counted  bool   // the noun is a plural: "5 drownings"
	ownUnit  bool   // the unit is no part of the column's name
	digits   int    // of an estimate
	origin   float64
	min, max float64 // of the data as loaded, so that words hold still through edits
}

// Period is a length of time.
type Period struct {
	Name format.Measure
	Days float64
}

var (
	year   = Period{"year", 365.25}
	day    = Period{"day", 1}
	hour   = Period{"hour", 1.0 / 24}
	minute = Period{"minute", 1.0 / (24 * 60)}
	second = Period{"second", 1.0 / format.SecondsPerDay}
)

// These keep a sentence about a column with a long header readable.
const maxNoun, maxUnit = 48, 24

// NewVariable describes a column of the data on a linear scale, with the unit that its header or cells give.
func NewVariable(data dataset.Snapshot, column int) Variable {
	c := data.Column(column)
	name := cmp.Or(data.Analysis.NameOf(column), c.Name)
	v := Variable{Name: format.Name(name), Column: name, Date: c.Kind == table.Date, Per: Period{Days: 1}, digits: 4}
	v.symbol, v.Unit = format.SplitUnit(v.Name)
	v.symbol = format.Cut(v.symbol, maxNoun, "…")
	v.Noun = v.symbol
	if term, found := samples.TermOf(c.Name); found && data.Source.Kind == dataset.FromSample {
		if name == c.Name {
			v.Noun, v.Unit, v.counted = term.Noun, format.Measure(term.Unit), term.Counted
		} else if v.Unit == "" {
			v.setUnit(term.Unit)
		}
	}
	if _, ofHeader := format.SplitUnit(format.Name(c.Name)); v.Unit == "" { // another name keeps the header's unit
		v.setUnit(string(ofHeader))
	}
	if v.Unit == "" {
		v.setUnit(c.Unit)
	}
	if v.Date { // its unit is its period
		v.Unit = ""
	}
	return v
}

// CheckName says why the user cannot give an axis this name.
func CheckName(name string) error {
	if format.Width(format.Clean(name)) > maxNoun {
		return fmt.Errorf("a name has at most %d characters", maxNoun)
	}
	return nil
}

// CheckUnit says why the user cannot give a column this unit.
func CheckUnit(unit string, isDate bool) error {
	switch {
	case format.Width(format.Clean(unit)) > maxUnit:
		return fmt.Errorf("a unit has at most %d characters", maxUnit)
	case isDate && unit != "":
		return errors.New("dates and times take no unit; their slope is per year, day or hour as suits the data")
	}
	return nil
}

// setUnit gives a number a unit from outside its name, unless that is empty.
func (v *Variable) setUnit(unit string) {
	unit = strings.TrimSpace(format.Name(unit))
	if unit != "" && !v.Date {
		v.Unit, v.ownUnit, v.counted = format.Measure(format.Cut(unit, maxUnit, "…")), true, false
	}
}

// plotted completes a variable for an axis. Differences of dates are told in the
// first of the periods that the data span so many times.
func (v Variable) plotted(log bool, unit string, m stats.Margin, times float64, periods ...Period) Variable {
	v.setUnit(unit)
	v.Log, v.min, v.max = log, m.Min, m.Max
	span := m.Max - m.Min
	switch {
	case log:
		v.Name = "log10(" + v.Name + ")"
	case v.Date:
		// Times and durations count from day 0, 1970-01-01. Real dates so near it would be whole days.
		wholeDays := m.Min == math.Trunc(m.Min) && m.Max == math.Trunc(m.Max)
		v.Clock = m.Min >= 0 && m.Max < 1 || m.Min > -30 && m.Max < 30 && !wholeDays
		for _, v.Per = range periods {
			if span >= 0.995*times*v.Per.Days || span == 0 && v.Per == day {
				break
			}
		}
		if !v.Clock || m.Min > span { // a duration counts from 0
			v.origin = v.periodStart(m.Min)
		}
	default:
		v.digits = format.DigitsToResolve(max(math.Abs(m.Min), math.Abs(m.Max)), span/100)
		if span > 0 && min(math.Abs(m.Min), math.Abs(m.Max)) > 10*span {
			v.origin = roundestBetween(m.Min, m.Max)
		}
	}
	return v
}

// periodStart is the round moment, at or before the first, from which an equation counts.
func (v Variable) periodStart(first float64) float64 {
	t, ok := format.Time(first)
	switch {
	case !ok:
		return math.Floor(first)
	case v.Per == year:
		t = time.Date(t.Year(), 1, 1, 0, 0, 0, 0, time.UTC)
	default:
		t = t.Truncate(time.Duration(math.Round(max(v.Per.Days, minute.Days)*format.SecondsPerDay)) * time.Second)
	}
	return float64(t.Unix()) / format.SecondsPerDay
}

// roundestBetween is the multiple of the largest power of ten that lies from low to high, nearest their middle.
func roundestBetween(low, high float64) float64 {
	middle := low/2 + high/2
	for place := int(math.Log10(math.Abs(middle))) + 1; place >= -300; place-- {
		if round := format.Rounding(place).Round(middle); low <= round && round <= high {
			return round
		}
	}
	return 0
}

// AxisName is the column's name, with any unit that the name lacks.
func (v Variable) AxisName() string {
	if v.ownUnit {
		return v.withScale(v.symbol + " (" + string(v.Unit) + ")")
	}
	return v.withScale(format.Name(v.Column))
}

// Caption names the variable for a reader who has not seen the file: "speed (mph)".
func (v Variable) Caption() string {
	if v.Unit == "" {
		return v.withScale(v.Noun)
	}
	return v.withScale(v.Noun + " (" + string(v.Unit) + ")")
}

func (v Variable) withScale(name string) string {
	if v.Log {
		return name + ", log scale"
	}
	return name
}

// Show formats a plotted value.
func (v Variable) Show(value float64) string {
	switch {
	case v.Clock:
		return format.Clock(value)
	case v.Date:
		return format.Date(value)
	case v.Log:
		return format.Number(value)
	}
	return format.Datum(value)
}

// estimate formats a computed value, such as a mean or a prediction.
func (v Variable) estimate(value float64) string {
	if !v.Date {
		return v.Unit.Figure(value, func(value float64) string { return format.Digits(value, max(4, v.digits)) })
	}
	switch {
	case v.max-v.min >= 14:
		value = math.Round(value)
	case v.max-v.min >= 2*hour.Days:
		value = math.Round(value/minute.Days) * minute.Days
	}
	return v.Show(value)
}

// Mean is Estimate with its trailing zeros, for means that stand side by side.
func (v Variable) Mean(value float64) string {
	if v.Date || v.digits > 4 {
		return v.estimate(value)
	}
	return format.Fixed(value)
}

// Change formats a signed difference, such as a residual. One of dates is in their period.
func (v Variable) Change(gap float64) string {
	return v.Per.Name.Amount(format.Change(gap / v.Per.Days))
}

// Plain formats a plotted value in the column's own units, undoing a logarithm.
func (v Variable) Plain(value float64) string {
	if v.Log {
		return format.Digits(math.Pow(10, value), 8)
	}
	return v.Show(value)
}

// PlainEstimate is Estimate in the column's own units.
func (v Variable) PlainEstimate(value float64) string {
	if v.Log {
		value = math.Pow(10, value)
	}
	return v.estimate(value)
}

// EstimateWithUnit is PlainEstimate with the unit: "65 ft".
func (v Variable) EstimateWithUnit(value float64) string {
	return v.Unit.Amount(v.PlainEstimate(value))
}

// Resolving returns the variable with the digits that keep an estimate inside its interval once both are rounded.
func (v Variable) Resolving(i stats.Interval) Variable {
	if v.Log {
		i.Low, i.High = math.Pow(10, i.Low), math.Pow(10, i.High)
	}
	v.digits = max(v.digits, digitsFor(i))
	return v
}

func digitsFor(i stats.Interval) int {
	return format.DigitsToResolve(max(math.Abs(i.Low), math.Abs(i.High)), (i.High-i.Low)/5)
}

// Unplotted puts a plotted value into the column's own units.
func (v Variable) Unplotted(value stats.Value) stats.Value {
	if !v.Log || !value.OK() {
		return value
	}
	return stats.Defined(math.Pow(10, value.V))
}

// UnplottedInterval is Unplotted for both ends.
func (v Variable) UnplottedInterval(i stats.Interval) stats.Interval {
	if !i.OK() {
		return i
	}
	low, high := v.Unplotted(stats.Defined(i.Low)), v.Unplotted(stats.Defined(i.High))
	return stats.Interval{Low: low.V, High: high.V, Why: cmp.Or(low.Why, high.Why)}
}
