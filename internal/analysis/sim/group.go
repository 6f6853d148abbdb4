package sim

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/stats"
)

// FewRows is the most rows that are chosen one by one; more are chosen by share.
const FewRows = 50

// Group is two scores for everyone, in standard deviations, and the people picked out by one of them.
type Group struct {
	Cohort
	Rows           []int32 // of each person in a study; nil for simulated people
	Chosen, Others []int
	Fit            stats.Fit // of the other score on the one chosen by
	R              float64   // the population's, or the study's own
	// The group's mean on the score that it was chosen by, and on the other.
	ChosenBy, Other float64
	Outlasting      int
	Outcome         []float64 // the other score, with the remedy's effect for those who had it
	Piles           [2]Pile
	Trial           Trial

	SplitsTie bool // a tie at the cut went to the earlier rows
	KeepsTie  bool // the cut moved from the share that was asked for, to keep a tie together

	edge, width float64 // of the piles' bins
}

// GroupKey is all that a [Group] depends on. It is comparable.
type GroupKey struct {
	TrialSetup
	study     *study.Study
	rows      int
	backwards bool
	view      View
}

// GroupKey identifies the stage's group.
func (r Retest) GroupKey() GroupKey {
	return GroupKey{r.TrialSetup, r.Study, r.Rows, r.Backwards(), r.Stage.View()}
}

// Choose picks the group out. A study must pass [CheckRetest].
func (k GroupKey) Choose() *Group {
	g := &Group{R: k.Design.Rho}
	if k.study == nil {
		g.Trial = k.Design.treat(k.Effect, Random(k.Seed, 0))
		g.Cohort = g.Trial.Cohort
	} else {
		g.standardise(k.study)
	}
	by, other := g.Scores(k.backwards)
	count, asked := k.Design.Count(), 0
	if n := len(by); k.study != nil && n <= FewRows {
		count = min(k.rows, n/2)
	} else if k.study != nil {
		asked = max(1, int(math.Round(k.Design.Share*float64(n))))
		count = asked
	}
	order := rankFirst(by, k.Design.Bottom, count)
	if asked > 0 {
		count = wholeTies(by, order, asked)
		g.KeepsTie = count != asked
	}
	g.Chosen, g.Others = order[:count], order[count:]
	g.SplitsTie = by[order[count-1]] == by[order[count]]
	g.ChosenBy, g.Other = MeanOf(by, g.Chosen), MeanOf(other, g.Chosen)
	g.Fit = stats.FitPoints(by, other)
	g.Outlasting = outlasting(by, other, g.Chosen, k.Design.Bottom)
	g.Outcome = other
	if treated, ok := map[View][]int{Remedy: g.Trial.Chosen, Lottery: g.Trial.Treated}[k.view]; ok {
		g.Outcome = slices.Clone(other)
		for _, person := range treated {
			g.Outcome[person] += k.Design.better() * k.Effect
		}
	}
	g.pileUp(k.view, by, -k.Design.better())
	return g
}

func (g *Group) standardise(s *study.Study) {
	fit := &s.Fit
	g.R, g.Rows = fit.R.V, make([]int32, 0, fit.N)
	g.First, g.Second = make([]float64, 0, fit.N), make([]float64, 0, fit.N)
	for p := range s.Set.All() {
		if p.InFit() {
			g.Rows = append(g.Rows, int32(p.Row))
			g.First = append(g.First, (p.X-fit.MeanX.V)/fit.SDX.V)
			g.Second = append(g.Second, (p.Y-fit.MeanY.V)/fit.SDY.V)
		}
	}
}

// Scores is the score that people are chosen by, and the other.
func (g *Group) Scores(backwards bool) (by, other []float64) {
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
