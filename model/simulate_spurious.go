package model

import (
	"fmt"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/sim"
	"fulcrum/stats"
	"fulcrum/views"
)

// spurious searches unrelated random walks for the best match with one series.
type spurious struct {
	length  int
	search  sim.Search
	pending int // walks still to be tried
}

func newSpurious() *spurious { return &spurious{length: 1} }

func walkLengths() []int { return []int{10, 20, 30, 50, 100} }

func (*spurious) name() string         { return "spurious" }
func (*spurious) proceedLabel() string { return "search 1000" }
func (s *spurious) restart()           { s.search, s.pending = sim.Search{}, 0 }
func (s *spurious) clone() simulation  { return new(*s) }
func (s *spurious) isRunning() bool    { return s.pending > 0 }
func (s *spurious) proceed(*Model)     { s.pending = min(s.pending+1000, 10_000) }

func (s *spurious) controls(*Model) []control {
	return []control{among("years", &s.length, walkLengths(), strconv.Itoa).then(s.restart)}
}

func (s *spurious) narration(m *Model) string {
	return fmt.Sprintf("One series wanders at random. Press %s to search other random series, which have nothing to do with it, for the best match.", m.keyFor("proceed"))
}

func (s *spurious) current(m *Model) sim.Search {
	search := s.search
	search.Seed, search.Steps = m.seed, walkLengths()[s.length]
	return search
}

// advance starts slowly, so that the first improvements can be seen.
func (s *spurious) advance(m *Model) {
	batch := min(s.pending, 1+s.search.Tried/10)
	s.search, s.pending = s.current(m).Continued(batch), s.pending-batch
}

func (s *spurious) sample(m *Model) (x, y []float64) {
	if s.search.Tried == 0 {
		return nil, nil
	}
	return s.search.Match(), s.search.Target()
}

func (s *spurious) compose(m *Model, b *body, area views.Rect) {
	search := s.current(m)
	series := chart.Chart{
		Title: "over time",
		X:     chart.Axis{Name: "year", Range: chart.Range{Min: 1, Max: float64(search.Steps)}, Whole: true},
		Y:     chart.Axis{Name: "z-score", Range: chart.Range{Min: -2.5, Max: 2.5}, Signed: true},
	}
	add := func(role chart.Role, name string, walk []float64) {
		path := chart.Path{Role: role}
		for i, v := range walk {
			path.Points = append(path.Points, chart.XY{X: float64(i + 1), Y: v})
		}
		series.Paths, series.Legend, series.Y.Range = append(series.Paths, path), append(series.Legend, chart.Key{Role: role, Text: name}), series.Y.Range.With(walk...)
	}
	add(chart.Own, "the series", search.Target())
	pairs := chart.Chart{Empty: "No search yet"}
	if x, y := s.sample(m); x != nil {
		add(chart.Fit, "best match", x)
		pairs = cloudChart("series against match", x, y)
		pairs.AddFit(new(stats.FitPoints(x, y)), "")
		b.say(search.Text())
	}
	left, right := views.Beside(area)
	if left.W == 0 {
		left = right
	} else {
		b.add(views.NewPlot(right, pairs).Count())
	}
	b.add(views.NewPlot(left, series))
}
