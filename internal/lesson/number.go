package lesson

import (
	"math"

	"fulcrum/internal/format"
)

// Accepts reports whether a number is near enough to the expected one.
func (s *Step) Accepts(given, expected float64) bool {
	const rounding = 1e-12 // 0.8 − 0.75 is a little over 0.05
	return math.Abs(given-expected) <= *s.Tolerance+rounding*math.Abs(expected)
}

// Expected is the step's number, shown with enough digits that it would itself be right.
func (s *Step) Expected(world World) (Fact, error) {
	expected, err := Evaluate(s.Number, world)
	for digits := 5; digits <= 17 && err == nil && !math.IsNaN(expected.Value); digits++ {
		if shown, unread := ReadNumber(expected.Text); unread == nil && s.Accepts(shown, expected.Value) {
			break
		}
		expected.Text = format.Digits(expected.Value, digits)
	}
	return expected, err
}

// FromShownFigures is what a user would get by working from the figures as the screen rounds them.
func (s *Step) FromShownFigures(world World) float64 {
	fact, _ := Evaluate(s.Number, asShown{world}) // Expected reports a mistake
	return fact.Value
}

type asShown struct{ World }

func (w asShown) Fact(name string, atStart bool) (Fact, error) {
	fact, err := w.World.Fact(name, atStart)
	if shown, unread := ReadNumber(fact.Text); unread == nil {
		fact.Value = shown
	}
	return fact, err
}

// ReplyTo is the feedback for a wrong number that is one of the step's likely mistakes; "" for any other.
// A mistake may be far larger than the answer, so it is also recognised to within 1%.
func (s *Step) ReplyTo(given float64, world World) string {
	for _, m := range s.Mistakes {
		likely, _ := Evaluate(m.Number, world) // checked before the lesson starts
		if s.Accepts(given, likely.Value) || math.Abs(given/likely.Value-1) <= 0.01 {
			return m.Feedback
		}
	}
	return ""
}
