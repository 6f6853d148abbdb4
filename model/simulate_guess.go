package model

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/stats"
	"fulcrum/views"
)

// guessing is the game of guessing the correlation.
type guessing struct {
	guess    int
	answered bool
	// guesses and truths have an entry for each round answered.
	guesses, truths []float64
}

func newGuessing() *guessing { return &guessing{guess: rSteps} }

func (*guessing) name() string        { return "guess" }
func (g *guessing) restart()          { *g = *newGuessing() }
func (g *guessing) clone() simulation { return new(*g) }

func (g *guessing) proceedLabel() string {
	if g.answered {
		return "next cloud"
	}
	return "answer"
}

func (g *guessing) controls(*Model) []control {
	if g.answered {
		return nil
	}
	return []control{rControl("guess", &g.guess)}
}

func (g *guessing) narration(m *Model) string {
	return fmt.Sprintf("What is r? Set your guess with left and right, then press %s.", m.keyFor("proceed"))
}

func (g *guessing) round() int {
	if g.answered {
		return len(g.truths) - 1
	}
	return len(g.truths)
}

func (g *guessing) cloud(m *Model) (r float64, x, y []float64) {
	random := sim.Random(m.seed, g.round())
	r = float64(random.IntN(197)-98) / 100
	x, y = sim.Cloud(sim.Oval, 50, r, random)
	return r, x, y
}

func (g *guessing) sample(m *Model) (x, y []float64) {
	_, x, y = g.cloud(m)
	return x, y
}

func (g *guessing) proceed(m *Model) {
	if !g.answered {
		r, _, _ := g.cloud(m)
		g.guesses, g.truths = append(slices.Clip(g.guesses), rAt(g.guess)), append(slices.Clip(g.truths), r)
	} else {
		g.guess = rSteps
	}
	g.answered = !g.answered
}

// guessPoints is 10 for a guess within 0.05, and one fewer for each 0.05 beyond.
func guessPoints(miss float64) int { return max(0, 10-int((miss-1e-9)/0.05)) }

func (g *guessing) compose(m *Model, b *body, area views.Rect) {
	r, x, y := g.cloud(m)
	c := cloudChart(fmt.Sprintf("round %d", g.round()+1), x, y)
	c.X.Range = c.Y.Range
	if g.answered {
		c.Title += ": r = " + twoDecimals(r)
		c.AddFit(new(stats.FitPoints(x, y)), "")
	}
	left, right := views.Beside(area)
	if left.W == 0 {
		left = right
	} else {
		whole := chart.Axis{Range: chart.Range{Min: -1, Max: 1}, Signed: true}
		record := chart.Chart{Title: "guess against truth", X: whole, Y: whole, Curves: []chart.Curve{chart.Diagonal()}}
		record.X.Name, record.Y.Name = "true r", "guess"
		record.AddCloud(chart.Dots(chart.Chosen, g.truths, g.guesses, nil), "")
		b.add(views.NewPlot(right, record).Count())
	}
	b.add(views.NewPlot(left, c).Count())

	var score int
	var miss, total float64
	for i, truth := range g.truths {
		miss = math.Abs(g.guesses[i] - truth)
		score, total = score+guessPoints(miss), total+miss
	}
	if rounds := len(g.truths); rounds == 0 {
		b.say("A guess within 0.05 scores 10, and each 0.05 beyond costs a point.")
	} else {
		b.say(fmt.Sprintf("Score: %d of %d. On average you are off by %s.", score, 10*rounds, twoDecimals(total/float64(rounds))))
	}
	if g.answered {
		b.message.Text = fmt.Sprintf("You said %s and r is %s: %s. %s", twoDecimals(rAt(g.guess)), twoDecimals(r), format.Plural(guessPoints(miss), "point"), b.message.Text)
	}
}
