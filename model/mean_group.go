package model

import (
	"maps"
	"math"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/sim"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// chosenGroup is two scores for everyone, in standard deviations, and the people picked out by one of them.
type chosenGroup struct {
	sim.Cohort
	rows           []int // of each person, in the user's data
	chosen, others []int
	fit            stats.Fit // of the other score on the one chosen by
	r              float64   // the population's, or the data's own
	// The group's mean on the score that it was chosen by, and on the other.
	chosenBy, other float64
	outlasting      int
	asked           int // how many the share calls for, ties aside
	splitsTie       bool
	bars            []chart.Bar // of the score chosen by
	trial           sim.Trial
}

type groupKey struct {
	trialKey
	study     *study.Study // nil for simulated people
	few       int
	backwards bool
}

type trialKey struct {
	design sim.Design
	effect float64
	seed   uint64
}

func (x *mean) trialKey() trialKey { return trialKey{x.design(), x.trueEffect(), x.m.seed} }

// currentGroup is nil while it is pending, or if the user's data have no r.
func (x *mean) currentGroup() *chosenGroup {
	key := groupKey{trialKey: x.trialKey(), backwards: x.stage == stageBackwards}
	if x.own {
		if key.study, key.few = x.m.study, x.few+1; whyNoRetest(key.study) != "" {
			return nil
		}
	}
	return x.group.current(x.m, key, !x.own || x.m.within(quickToWalk), key.choose)
}

func (k groupKey) choose() *chosenGroup {
	g := &chosenGroup{r: k.design.Rho}
	if k.study == nil {
		g.trial = k.design.Treat(k.effect, sim.Random(k.seed, 0))
		g.Cohort = g.trial.Cohort
	} else {
		g.standardise(k.study)
	}
	by, other := g.scores(k.backwards)
	order, count := sim.Ranking(by, k.design.Bottom), k.design.Count()
	if n := len(order); k.study != nil && n <= fewRows {
		count = min(k.few, n/2)
	} else if k.study != nil {
		g.asked = max(1, int(math.Round(k.design.Share*float64(n))))
		count = wholeTies(by, order, g.asked)
	}
	g.chosen, g.others, g.splitsTie = order[:count], order[count:], by[order[count-1]] == by[order[count]]
	g.chosenBy, g.other, g.fit = sim.MeanOf(by, g.chosen), sim.MeanOf(other, g.chosen), stats.FitPoints(by, other)
	g.outlasting = sim.Outlasting(by, other, g.chosen, k.design.Bottom)
	g.countBars(by, -k.design.Better())
	return g
}

func (g *chosenGroup) standardise(s *study.Study) {
	g.r, g.rows, g.First, g.Second = s.Fit.R.V, make([]int, 0, s.Fit.N), make([]float64, 0, s.Fit.N), make([]float64, 0, s.Fit.N)
	for p := range s.Set.All() {
		if p.InFit() {
			g.rows = append(g.rows, p.Row)
			g.First, g.Second = append(g.First, (p.X-s.Fit.MeanX.V)/s.Fit.SDX.V), append(g.Second, (p.Y-s.Fit.MeanY.V)/s.Fit.SDY.V)
		}
	}
}

// scores is the score that people are chosen by, and the other.
func (g *chosenGroup) scores(backwards bool) (by, other []float64) {
	if backwards {
		return g.Second, g.First
	}
	return g.First, g.Second
}

// wholeTies moves a cut to the nearer end of the tie that it falls in, leaving someone on each side.
func wholeTies(scores []float64, order []int, count int) int {
	tied := func(person int) bool { return scores[person] == scores[order[count-1]] }
	before := slices.IndexFunc(order, tied)
	after := count
	for after < len(order) && tied(order[after]) {
		after++
	}
	if before == 0 || after < len(order) && after-count <= count-before {
		return after
	}
	return before
}

// countBars piles up scores so that an edge falls where the chosen begin; outward is their side, ±1.
func (g *chosenGroup) countBars(scores []float64, outward float64) {
	width := (g.fit.X.Max - g.fit.X.Min) / min(24, 4+math.Sqrt(float64(g.fit.N)))
	edge, counts := scores[g.chosen[len(g.chosen)-1]], map[int]float64{}
	place := func(person int) int { return int(math.Floor(outward * (scores[person] - edge) / width)) }
	for _, person := range g.chosen {
		counts[place(person)]++
	}
	for _, person := range g.others {
		counts[min(-1, place(person))]++
	}
	for _, at := range slices.Sorted(maps.Keys(counts)) {
		bar := chart.Bar{Role: chart.Point, Height: counts[at]}
		bar.Span = chart.NoRange().With(edge+outward*float64(at)*width, edge+outward*float64(at+1)*width)
		if at >= 0 {
			bar.Role = chart.Chosen
		}
		g.bars = append(g.bars, bar)
	}
}
