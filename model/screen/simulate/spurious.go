package simulate

import (
	"strconv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// spurious searches unrelated random walks for the best match with one series.
type spurious struct {
	Length  int        `cbor:"length"` // a place in walkLengths
	Search  sim.Search `cbor:"search"`
	Pending int        `cbor:"pending"` // walks still to be tried
}

var walkLengths = []int{10, 20, 30, 50, 100}

func (p *spurious) restart() { p.Search, p.Pending = sim.Search{}, 0 }

func (s *Screen) search() sim.Search {
	search := s.Spurious.Search
	search.Seed, search.Steps = s.bench.Seed, walkLengths[s.Spurious.Length]
	return search
}

// searchOn starts slowly, so that the first improvements can be seen.
func (s *Screen) searchOn() {
	p := &s.Spurious
	batch := min(p.Pending, 1+p.Search.Tried/10)
	p.Search = s.search().Continued(batch)
	p.Pending -= batch
}

func (s *Screen) spurious() simulation {
	p, search := &s.Spurious, s.search()
	var x, y []float64
	best, text := "?", ""
	if search.Tried > 0 {
		x, y, best, text = search.Match(), search.Target(), format.Unit(search.R), simtext.SearchText(search)
	}
	return simulation{
		instructions: s.host.Sprintf("One series wanders at random. "+
			"Press %s to search other random series, which have nothing to do with it, for the best match.",
			actProceed),
		controls: []ui.Control{ui.Among("years", &p.Length, walkLengths, strconv.Itoa).Then(p.restart)},
		proceed:  func() { p.Pending = min(p.Pending+1000, 10_000) }, proceedLabel: "search 1000",
		results: []doc.Result{{Label: "best r", Figure: best},
			{Label: "series tried", Figure: format.Count(search.Tried)}},
		x: x, y: y,
		compose: func(body *ui.Body, area views.Rect) {
			overTime, paired := simchart.Walks(search)
			s.addBeside(body, area, overTime, paired)
			body.Say(text)
		},
	}
}
