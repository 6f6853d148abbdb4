package lesson

import (
	"cmp"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Pending stands in a lesson's text for a figure that is being worked out.
const Pending = "(…)"

// None is a figure that has nothing to be about, such as a residual with no point selected.
var None = Words(format.None)

// Facts is figures by name.
type Facts map[string]Fact

// AddEnds adds those of an interval, with _low and _high after a name.
func (f Facts) AddEnds(name string, interval stats.Interval, form func(float64) string) {
	f[name+"_low"], f[name+"_high"] = None, None
	if interval.OK() {
		f[name+"_low"], f[name+"_high"] = Shown(interval.Low, form), Shown(interval.High, form)
	}
}

// Sources has, for each figure's name, what works it out along with others.
type Sources map[string]func() Facts

// Known adds figures that are at hand.
func (s Sources) Known(facts Facts) {
	for name := range facts {
		s[name] = func() Facts { return facts }
	}
}

// Later adds figures that are worked out only when one of them is asked for. Their names have spaces between them.
// facts gives nil while they are pending, and leaves out any that is [None].
func (s Sources) Later(names string, facts func() Facts) {
	for name := range strings.FieldsSeq(names) {
		s[name] = facts
	}
}

// Fact works out a figure that has been added.
func (s Sources) Fact(name string) Fact {
	facts := s[name]()
	if facts == nil {
		return Words(Pending)
	}
	return cmp.Or(facts[name], None)
}
