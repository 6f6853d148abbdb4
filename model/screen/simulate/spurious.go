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

func (*spurious) name() string         { return "spurious" }
func (*spurious) proceedLabel() string { return "search 1000" }
func (p *spurious) restart()           { p.Search, p.Pending = sim.Search{}, 0 }
func (p *spurious) running() bool      { return p.Pending > 0 }
func (p *spurious) proceed(*Screen)    { p.Pending = min(p.Pending+1000, 10_000) }

func (p *spurious) controls(*Screen) []ui.Control {
	return []ui.Control{ui.Among("years", &p.Length, walkLengths, strconv.Itoa).Then(p.restart)}
}

func (*spurious) instructions(s *Screen) string {
	return s.host.Sprintf("One series wanders at random. "+
		"Press %s to search other random series, which have nothing to do with it, for the best match.", actProceed)
}

func (p *spurious) current(s *Screen) sim.Search {
	search := p.Search
	search.Seed, search.Steps = s.bench.Seed, walkLengths[p.Length]
	return search
}

// advance starts slowly, so that the first improvements can be seen.
func (p *spurious) advance(s *Screen) {
	batch := min(p.Pending, 1+p.Search.Tried/10)
	p.Search = p.current(s).Continued(batch)
	p.Pending -= batch
}

func (p *spurious) sample(s *Screen) (x, y []float64) {
	if p.Search.Tried == 0 {
		return nil, nil
	}
	return p.current(s).Match(), p.current(s).Target()
}

func (p *spurious) compose(s *Screen, body *ui.Body, area views.Rect) {
	search := p.current(s)
	overTime, paired := simchart.Walks(search)
	s.addBeside(body, area, overTime, paired)
	if search.Tried > 0 {
		body.Say(simtext.SearchText(search))
	}
}

func (p *spurious) results(*Screen) []doc.Result {
	best := "?"
	if p.Search.Tried > 0 {
		best = format.Unit(p.Search.R)
	}
	return []doc.Result{{Label: "best r", Figure: best}, {Label: "series tried", Figure: format.Count(p.Search.Tried)}}
}
