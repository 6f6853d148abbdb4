package lesson

import (
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Pending stands in a lesson's text for a figure that is being worked out.
const Pending = "(…)"

// Facts is figures by name, each worked out when it is asked for.
type Facts map[string]func() Fact

// Figure adds a value that is shown in some form.
func (f Facts) Figure(name string, form func(float64) string, value func() stats.Value) {
	f[name] = func() Fact { return Figure(value(), form) }
}

// Count adds a whole number.
func (f Facts) Count(name string, count func() int) {
	f[name] = func() Fact { return Count(count()) }
}

// Count is a whole number.
func Count(n int) Fact { return Fact{Value: float64(n), Text: format.Count(n)} }

// Words adds a phrase.
func (f Facts) Words(name string, text func() string) {
	f[name] = func() Fact { return Words(text()) }
}

// Truth adds a condition.
func (f Facts) Truth(name string, holds bool) {
	f[name] = func() Fact { return Truth(holds) }
}

// Later is a figure of a result that is nil while it is being worked out.
func Later[T any](result func() *T, fact func(*T) Fact) func() Fact {
	return func() Fact {
		if r := result(); r != nil {
			return fact(r)
		}
		return Words(Pending)
	}
}

// NoValue is the value of a figure that has nothing to be about, such as a residual with no point selected.
func NoValue() stats.Value { return stats.Undefined(stats.NoPoints) }
