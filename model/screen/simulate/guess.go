package simulate

import (
	"fmt"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// guessing is the game of guessing the correlation.
type guessing struct {
	Guess    int         `cbor:"guess"`
	Answered bool        `cbor:"answered"`
	Record   sim.Guesses `cbor:"record"`
}

func (*guessing) name() string { return "guess" }
func (g *guessing) restart()   { *g = guessing{Guess: rSteps} }

func (g *guessing) proceedLabel() string {
	if g.Answered {
		return "next cloud"
	}
	return "answer"
}

func (g *guessing) controls(*Screen) []ui.Control {
	if g.Answered {
		return nil
	}
	return []ui.Control{rControl("guess", &g.Guess)}
}

func (*guessing) instructions(s *Screen) string {
	return s.host.Sprintf("What is r? Set your guess with left and right, then press %s.", actProceed)
}

func (g *guessing) round() int {
	if g.Answered {
		return len(g.Record.Truths) - 1
	}
	return len(g.Record.Truths)
}

func (g *guessing) cloud(s *Screen) (r float64, x, y []float64) {
	random := sim.Random(s.bench.Seed, g.round())
	r = float64(random.IntN(197)-98) / 100
	x, y = sim.Cloud(sim.Oval, 50, r, random)
	return r, x, y
}

func (g *guessing) sample(s *Screen) (x, y []float64) {
	_, x, y = g.cloud(s)
	return x, y
}

func (g *guessing) proceed(s *Screen) {
	if g.Answered {
		g.Guess = rSteps
	} else {
		r, _, _ := g.cloud(s)
		g.Record = g.Record.With(rAt(g.Guess), r)
	}
	g.Answered = !g.Answered
}

func (g *guessing) compose(s *Screen, body *ui.Body, area views.Rect) {
	r, x, y := g.cloud(s)
	c := simchart.Cloud(fmt.Sprintf("round %d", g.round()+1), x, y)
	c.X.Range = c.Y.Range
	text := simtext.ScoreText(g.Record)
	if g.Answered {
		c.Title += ": r = " + simtext.TwoDecimals(r)
		c.AddFit(new(stats.FitPoints(x, y)), "")
		text = simtext.LastText(g.Record) + " " + text
	}
	s.addBeside(body, area, c, simchart.GuessRecord(g.Record))
	body.Say(text)
}

func (g *guessing) results(s *Screen) []doc.Result {
	truth := "?"
	if r, _, _ := g.cloud(s); g.Answered {
		truth = simtext.TwoDecimals(r)
	}
	return []doc.Result{{Label: "your guess", Figure: simtext.TwoDecimals(rAt(g.Guess))}, {Label: "r", Figure: truth}}
}
