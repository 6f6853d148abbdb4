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

func (s *Screen) guess() simulation {
	g := &s.Guessing
	round := len(g.Record.Truths) - ui.Either(g.Answered, 1, 0)
	random := sim.Random(s.bench.Seed, round)
	r := float64(random.IntN(197)-98) / 100
	x, y := sim.Cloud(sim.Oval, 50, r, random)

	c := simchart.Cloud(fmt.Sprintf("round %d", round+1), x, y)
	c.X.Range = c.Y.Range
	text := simtext.ScoreText(g.Record)
	game := simulation{
		instructions: s.host.Sprintf("What is r? Set your guess with left and right, then press %s.", actProceed),
		results: []doc.Result{
			{Label: "your guess", Figure: simtext.TwoDecimals(rAt(g.Guess))},
			{Label: "r", Figure: ui.Either(g.Answered, simtext.TwoDecimals(r), "?")},
		},
		x: x, y: y,
		compose: func(body *ui.Body, area views.Rect) {
			s.addBeside(body, area, c, simchart.GuessRecord(g.Record))
			body.Say(text)
		},
	}
	if g.Answered {
		c.Title += ": r = " + simtext.TwoDecimals(r)
		c.AddFit(new(stats.FitPoints(x, y)), "")
		text = simtext.LastText(g.Record) + " " + text
		game.proceedLabel, game.proceed = "next cloud", func() { g.Guess, g.Answered = rSteps, false }
	} else {
		game.controls = []ui.Control{rControl("guess", &g.Guess)}
		game.proceedLabel, game.proceed = "answer",
			func() { g.Record, g.Answered = g.Record.With(rAt(g.Guess), r), true }
	}
	return game
}
