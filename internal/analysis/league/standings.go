package league

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
)

// Standings is a table in order, from the highest rate.
type Standings struct {
	*Table
	ByRate, ByForecast Order
	// Outside counts the units beyond the limits at the table's level, and Beyond lists those beyond the Outer ones,
	// the farthest first.
	Outside int
	Beyond  []Unit
	// The ends of the units' trials and later rates.
	Smallest, Largest, LeastLater, MostLater float64
}

// Order is the units' rows, from the highest of some value.
type Order struct {
	Rows    []int32
	negated []float64
}

// Rank is a value's place from 1. Ties share the first of theirs.
func (o Order) Rank(value float64) int { return sort.SearchFloat64s(o.negated, -value) + 1 }

// Standings sorts the data.
func (t *Table) Standings() *Standings {
	order := func(value func(Unit) float64) (o Order) {
		o.Rows, o.negated = t.Study.Set.SortedBy(func(run points.Run, keys []float64) {
			for i, x := range run.X {
				if keys[i] = math.NaN(); x > 0 {
					keys[i] = -value(t.Of(points.Point{Row: run.First + i, X: x, Y: run.Y[i]}))
				}
			}
		})
		return o
	}
	s := &Standings{Table: t, Smallest: math.Inf(1), LeastLater: t.Mean, MostLater: t.Mean,
		ByRate:     order(func(u Unit) float64 { return u.Rate }),
		ByForecast: order(func(u Unit) float64 { return u.Forecast })}
	for u := range t.All {
		s.Smallest, s.Largest = min(s.Smallest, u.Trials), max(s.Largest, u.Trials)
		if !math.IsNaN(u.Later) {
			s.LeastLater, s.MostLater = min(s.LeastLater, u.Later), max(s.MostLater, u.Later)
		}
	}
	s.findOutside()
	return s
}

func (s *Standings) findOutside() {
	type found struct {
		outside int
		beyond  []Unit
	}
	for _, part := range parallel.Map(s.Study.Set.Runs(), func(k int) (part found) {
		for u := range s.InRun(k) {
			isOutside := s.Side(u, s.Level) != 0
			if isOutside {
				part.outside++
			}
			if (isOutside || s.Level > Outer) && s.Side(u, Outer) != 0 {
				part.beyond = append(part.beyond, u)
			}
		}
		return part
	}) {
		s.Outside, s.Beyond = s.Outside+part.outside, append(s.Beyond, part.beyond...)
	}
	distance := func(u Unit) float64 { return math.Abs(u.Rate-s.Pooled) * math.Sqrt(u.Trials) }
	slices.SortFunc(s.Beyond, func(a, b Unit) int { return cmp.Or(cmp.Compare(distance(b), distance(a)), a.Row-b.Row) })
}

// Place is a unit's own place by rate, from 0, with ties in file order.
func (s *Standings) Place(u Unit) int {
	o, first := s.ByRate, s.ByRate.Rank(u.Rate)-1
	return first + sort.Search(len(o.Rows)-first, func(i int) bool {
		return o.negated[first+i] > -u.Rate || int(o.Rows[first+i]) >= u.Row
	})
}

// At is the unit at a place in an order, from 0, or from −1 for the last.
func (s *Standings) At(o Order, place int) Unit {
	return s.Of(s.Study.Set.At(int(o.Rows[(place+len(o.Rows))%len(o.Rows)])))
}

// Ends is at most so many units, by rate: those nearest to the top or the bottom of either order.
func (s *Standings) Ends(count int) (units []Unit) {
	taken, orders := map[int]bool{}, []Order{s.ByRate, s.ByForecast}
	if s.Spread == 0 { // the forecasts are all the same, and so have no order
		orders = orders[:1]
	}
	for place := 0; len(units) < min(count, s.Units); place++ {
		for _, o := range orders {
			for _, u := range []Unit{s.At(o, place), s.At(o, -1-place)} {
				if !taken[u.Row] && len(units) < count {
					taken[u.Row], units = true, append(units, u)
				}
			}
		}
	}
	slices.SortFunc(units, func(a, b Unit) int {
		return cmp.Or(cmp.Compare(b.Rate, a.Rate), cmp.Compare(b.Forecast, a.Forecast), a.Row-b.Row)
	})
	return units
}
