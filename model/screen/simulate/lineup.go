package simulate

import (
	"cmp"
	"fmt"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// lineUp hides the data's residual plot among five from a true line.
type lineUp struct {
	Round    int  `cbor:"round"`
	Pick     int  `cbor:"pick"`
	Answered bool `cbor:"answered"`
	Right    int  `cbor:"right"`
	Answers  int  `cbor:"answers"`
}

// roundKey is all that a round's plots depend on.
type roundKey struct {
	set    *points.Set
	number int
	seed   uint64
}

// lineUpRound is the plots of one round.
type lineUpRound struct {
	x         []float64
	residuals [][]float64 // nil if the data allow no line-up
	real      int
}

const (
	lineUpPlots = 6
	// maxInLineUp is about the most points in each plot; more are sampled.
	maxInLineUp = 300
)

func plotLetter(i int) string { return string(rune('A' + i)) }

func (key roundKey) draw() lineUpRound {
	x, y := key.set.Sample(maxInLineUp)
	round := lineUpRound{x: x}
	if fit := stats.FitPoints(x, y); key.set.Model().Plain() && fit.N >= 5 && fit.R.OK() && !fit.Exact {
		round.residuals, round.real = sim.LineUp(x, y, lineUpPlots, sim.Random(key.seed, key.number))
	}
	return round
}

func (s *Screen) lineUp() simulation {
	l, data := &s.LineUp, s.bench.Study
	if s.lineUpOf != data.Set {
		*l, s.lineUpOf = lineUp{Round: l.Round + 1}, data.Set
	}
	key := roundKey{data.Set, l.Round, s.bench.Seed}
	round := s.rounds.Current(s.host.Jobs, key, job.AtOnce, key.draw)
	game := simulation{
		instructions: "One of these is the residual plot of " + data.Source.Name +
			". The others come from a true line with normal errors. Which is yours?",
		proceed: func() { l.proceed(round) }, proceedLabel: "again",
		results: []doc.Result{{Label: "spotted", Figure: fmt.Sprintf("%d of %d", l.Right, l.Answers)}},
		compose: func(body *ui.Body, area views.Rect) { l.compose(body, area, round) },
	}
	if !l.Answered {
		game.proceedLabel = "pick"
		game.controls = []ui.Control{{Label: "plot", At: &l.Pick, Count: lineUpPlots, Show: plotLetter}}
	}
	if round.residuals == nil {
		const needs = "a line-up needs five or more points with some scatter about a line; press %s to open other data"
		game.whyNot = cmp.Or(data.WhyPlainOnly("the line-up"), s.host.Sprintf(needs, ui.ActOpen))
	} else {
		game.x, game.y = round.x, round.residuals[l.Pick]
	}
	return game
}

func (l *lineUp) proceed(round lineUpRound) {
	switch {
	case round.residuals == nil:
	case l.Answered:
		l.Answered, l.Round = false, l.Round+1
	default:
		l.Answered, l.Answers = true, l.Answers+1
		if l.Pick == round.real {
			l.Right++
		}
	}
}

func (l *lineUp) compose(body *ui.Body, area views.Rect, round lineUpRound) {
	boxes := area.Grid(3, 2)
	if area.W < 60 || area.H < 10 || body.Enlarged > 0 {
		boxes = []views.Rect{area}
	}
	charts := simchart.LineUp(round.x, round.residuals)
	for i, box := range boxes {
		if len(boxes) == 1 {
			i = l.Pick
		}
		charts[i].Title = ui.Either(i == l.Pick, "["+plotLetter(i)+"]", plotLetter(i))
		p := body.Plot(box, charts[i]).Count()
		p.Focused, p.Bare = i == l.Pick, true
		if l.Answered && i == round.real {
			p.Notes = []string{"real"}
		}
		body.OnClick(box, func(_, _ int) {
			if !l.Answered {
				l.Pick = i
			}
			l.proceed(round)
		})
	}
	if l.Answered {
		body.Say(simtext.LineUpText(plotLetter(l.Pick), plotLetter(round.real), l.Right, l.Answers))
	} else {
		body.Say("If yours is easy to spot, its residuals have a pattern that chance does not explain.")
	}
}
