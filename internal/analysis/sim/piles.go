package sim

import (
	"math"

	"fulcrum/stats"
)

// View is what a stage's two piles hold.
type View int

// The views.
const (
	Scores  View = iota // the score chosen by, and the other
	Luck                // each of those less the person's skill
	Remedy              // as Scores, with all the chosen treated
	Lottery             // the second scores of the treated half, and of the untreated
)

// View is that of the stage.
func (s Stage) View() View {
	return map[Stage]View{StageLuck: Luck, StageRemedy: Remedy, StageControl: Lottery}[s]
}

// Pile is everyone's scores in bins, with some people picked out.
type Pile struct {
	All, Picked [2*reach + 1]int // by bin
	Mean, SD    float64          // of everyone
	// From is the mean of those picked out on the score that they were chosen by, and To their mean here.
	From, To float64
}

// reach is the most bins to either side of the cut-off.
const reach = 30

// Edges is those of a bin, in either order.
func (g *Group) Edges(bin int) (float64, float64) {
	return g.edge + g.width*float64(bin-reach), g.edge + g.width*float64(bin-reach+1)
}

// pileUp bins scores so that an edge falls where the chosen begin; outward is their side, ±1.
func (g *Group) pileUp(view View, by []float64, outward float64) {
	const maxBins = 24
	before, after, picked := by, g.Outcome, [2][]int{g.Chosen, g.Chosen}
	g.edge = by[g.Chosen[len(g.Chosen)-1]]
	switch view {
	case Luck:
		before, after = make([]float64, len(by)), make([]float64, len(by))
		for i, skill := range g.Skill {
			before[i], after[i] = by[i]-skill, g.Outcome[i]-skill
		}
		g.edge = 0
	case Lottery:
		picked = [2][]int{g.Trial.Treated, g.Trial.Controls}
	}
	both := stats.FitPoints(before, after)
	span := max(both.X.Max, both.Y.Max, 0.5) - min(both.X.Min, both.Y.Min, -0.5)
	g.width = outward * span / min(maxBins, 6+math.Sqrt(float64(len(by))))
	for i, scores := range [2][]float64{before, after} {
		pile, mean, sd := &g.Piles[i], both.MeanX.V, both.SDX.V
		if i == 1 || view == Lottery {
			scores, mean, sd = after, both.MeanY.V, both.SDY.V
		}
		*pile = Pile{Mean: mean, SD: sd, From: MeanOf(before, picked[i]), To: MeanOf(scores, picked[i])}
		bin := func(person int) int {
			return reach + int(max(-reach, min(reach, math.Floor((scores[person]-g.edge)/g.width))))
		}
		for person := range scores {
			pile.All[bin(person)]++
		}
		for _, person := range picked[i] {
			pile.Picked[bin(person)]++
		}
	}
}
