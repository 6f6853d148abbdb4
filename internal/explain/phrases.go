package explain

import (
	"cmp"
	"regexp"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// amount is a plotted value with its unit.
func (v Variable) amount(value float64) string { return v.Unit.Amount(v.plainFigure(value)) }

func (v Variable) plainFigure(value float64) string {
	if v.Log {
		return v.Plain(value)
	}
	return v.Unit.Figure(value, v.Plain)
}

// Between writes an interval of plotted values in the column's own units.
func (v Variable) Between(i stats.Interval) string {
	if !i.OK() {
		return format.None
	}
	v = v.Resolving(i)
	return v.Unit.Between(v.PlainEstimate(i.Low), v.PlainEstimate(i.High))
}

// gap is the size of a difference between two values, already in periods if they are dates.
func (v Variable) gap(number string) string { return cmp.Or(v.Per.Name, v.Unit).Difference(number) }

// size is gap for a difference as plotted.
func (v Variable) size(difference float64) string {
	return v.gap(v.Unit.Figure(difference/v.Per.Days, format.Number))
}

// direction is the word for more of the variable, or for less.
func (v Variable) direction(sign float64) string {
	words := [2]string{"higher", "lower"}
	switch {
	case v.counted:
		words = [2]string{"more", "fewer"}
	case v.Date && !v.Clock:
		words = [2]string{"later", "earlier"}
	}
	if sign < 0 {
		return words[1]
	}
	return words[0]
}

// where names a plotted value: "where speed is 21 mph".
func (v Variable) where(value float64) string {
	if v.counted {
		return "with " + v.Plain(value) + " " + v.Noun
	}
	return "where " + v.Noun + " is " + v.amount(value)
}

// predicted states a prediction: "the predicted distance is 65 ft".
func (v Variable) predicted(value float64, shape string) string {
	if v.counted {
		return "the " + shape + " predicts " + v.PlainEstimate(value) + " " + v.Noun
	}
	return "the predicted " + v.quantity() + " is " + v.EstimateWithUnit(value)
}

var plural = regexp.MustCompile(`(?i)\pL[^\Wsiu_]s$`)

// quantity is the noun in a form that can follow "the mean" or "the predicted".
func (v Variable) quantity() string {
	switch {
	case v.counted:
		return "number of " + v.Noun
	case plural.MatchString(v.Noun): // "the predicted sales is" would not do
		return "value of " + v.Noun
	}
	return v.Noun
}

// onScale is the noun for the values that the line is fitted to.
func (v Variable) onScale() string {
	if v.Log {
		return "the logarithm of " + v.Noun
	}
	return v.Noun
}
