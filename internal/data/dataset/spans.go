package dataset

import (
	"cmp"
	"math"
	"slices"
)

// Span is the range of some values.
type Span struct{ Low, High float64 }

// IsWide reports whether the values differ.
func (s Span) IsWide() bool { return s.High > s.Low }

// Spans is the spans of some groups.
type Spans []Span

// Spans gives the range of the values in each group that has any. There is a value, or NaN, for each code.
func (g *Grouping) Spans(values []float64) (spans Spans) {
	for code := range g.Names {
		s := Span{math.Inf(1), math.Inf(-1)}
		for _, i := range g.Members(code) {
			if !math.IsNaN(values[i]) {
				s = Span{min(s.Low, values[i]), max(s.High, values[i])}
			}
		}
		if s.Low <= s.High {
			spans = append(spans, s)
		}
	}
	return spans
}

// AreBands reports whether the spans follow one another, as those of age groups do. It sorts them.
func (s Spans) AreBands() bool {
	slices.SortFunc(s, func(a, b Span) int { return cmp.Or(cmp.Compare(a.Low, b.Low), cmp.Compare(a.High, b.High)) })
	for i := 1; i < len(s); i++ {
		if s[i].Low <= s[i-1].High && (s[i].IsWide() || s[i-1].IsWide()) {
			return false
		}
	}
	return true
}
