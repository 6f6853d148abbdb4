package study

import (
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Ranked is a row with its influence.
type Ranked struct {
	Row int
	stats.Influence
}

// Extremes is the rows that stand out most.
type Extremes struct {
	// Influential is in falling order of Cook's D or, with columns held fixed, of the change in the adjusted slope.
	// A row that decides the slope alone comes first. It is empty when no row matters more than another.
	Influential []Ranked
	// LargestD is the first by Cook's D in any case.
	LargestD Ranked
	// Farthest has the few largest studentized residuals, in falling order.
	Farthest []Ranked
}

// Extremes finds up to most influential rows. It walks the data.
func (s *Study) Extremes(most int) Extremes {
	if !s.Fit.Exists() || s.Fit.N <= s.terms() {
		return Extremes{}
	}
	rows := s.shortlist(most)
	var pulls, shifts, distances []float64
	for _, row := range rows {
		r := Ranked{row, s.Influence(row)}
		pull, shift := s.pull(r), math.Abs(r.SlopeWithout.V-s.Fit.Slope.V)
		if !s.IsHeld() || !r.CooksD.OK() || !s.Fit.Sxx.OK() {
			shift = pull
		}
		pulls, shifts, distances = append(pulls, pull), append(shifts, shift), append(distances, r.distance())
	}
	top := func(scores []float64, count int) (ranked []Ranked) {
		for _, i := range stats.Ranking(scores, count) {
			ranked = append(ranked, Ranked{rows[i], s.Influence(rows[i])})
		}
		return ranked
	}
	e := Extremes{Influential: top(shifts, most), Farthest: top(distances, maxOutliers)}
	if e.Influential != nil {
		e.LargestD = top(pulls, 1)[0]
	}
	return e
}

// leaders keeps the highest scores, in falling order. Unlike [stats.Highest], it carries its floor from one block of
// rows to the next, which saves a tenth of a large report's time.
type leaders struct {
	best  []scored
	most  int
	floor float64 // a score must pass this to enter
}

// consider offers a score that passes the floor.
func (l *leaders) consider(row int, score float64) {
	if score > l.floor {
		l.offer(row, score)
	}
}

func (l *leaders) offer(row int, score float64) {
	at := slices.IndexFunc(l.best, func(s scored) bool { return s.score < score })
	if at < 0 {
		at = len(l.best)
	}
	l.best = slices.Insert(l.best, at, scored{row, score})
	if len(l.best) >= l.most {
		l.best = l.best[:l.most]
		l.floor = l.best[l.most-1].score
	}
}

// shortlist screens every row by the closed forms, which are quick but lose
// digits at high leverage; so rows of high leverage are always on the list.
func (s *Study) shortlist(most int) points.Rows {
	workers, hasCounts := parallel.Workers(s.Set.Runs()), s.Fit.Model.HasCounts()
	byCooks := slices.Repeat([]leaders{{most: most + 2, floor: -1}}, workers)
	bySlope := slices.Clone(byCooks)
	byDistance := slices.Repeat([]leaders{{most: maxOutliers, floor: -1}}, workers)
	parallel.Each(s.Set.Runs(), workers, func(worker, k int) {
		run, cooks, distance := s.Set.FitRun(k), byCooks[worker], byDistance[worker]
		var leverage, residual [points.BlockSize]float64
		s.Measure(leverage[:], residual[:], run)
		for i, h := range leverage[:len(run.X)] {
			e := residual[i]
			switch rest := 1 - h; {
			case math.IsNaN(e):
			case rest < 0.01:
				cooks.offer(run.First+i, math.Inf(1))
			default:
				if e*e*h > cooks.floor*rest*rest {
					cooks.offer(run.First+i, e*e*h/(rest*rest))
				}
				if hasCounts { // the distance is that of one case
					e, rest = e/math.Sqrt(run.W[i]), 1-h/run.W[i]
				}
				if e*e > distance.floor*rest {
					distance.offer(run.First+i, e*e/rest)
				}
			}
		}
		for i := 0; s.IsHeld() && i < len(run.X); i++ {
			bySlope[worker].consider(run.First+i,
				math.Abs(run.X[i]*residual[i])*math.Sqrt(run.Weight(i))/(1-leverage[i]))
		}
		byCooks[worker], byDistance[worker] = cooks, distance
	})
	var rows []int
	for _, l := range slices.Concat(byCooks, bySlope, byDistance) {
		for _, leader := range l.best {
			rows = append(rows, leader.row)
		}
	}
	return points.RowsOf(rows...)
}

// pull orders rows by influence. It is NaN for a row that has none.
func (s *Study) pull(r Ranked) float64 {
	switch {
	case r.CooksD.OK():
		return r.CooksD.V
	case r.CooksD.Why == stats.DecidesAlone, s.Fit.Slope.OK() && !r.SlopeWithout.OK():
		return math.Inf(1)
	}
	// The fit looks exact. That can be the doing of one value so huge that the
	// others' scatter is lost in its rounding; the fit without it tells.
	if r.Leverage.V > 0.99 && !s.IsHeld() && !s.FitWithout(r.Row).Exact {
		return math.Inf(1)
	}
	return math.NaN()
}

// sway is the Cook's D by which a row is judged. D shares a row's effect among all the terms, so with columns held
// fixed it is at least what the adjusted slope would give as one of a line's two: (Δb/SE)²/2.
func (s *Study) sway(r Ranked) float64 {
	if !s.IsHeld() {
		return r.CooksD.V
	}
	shift := (r.SlopeWithout.V - s.Fit.Slope.V) / s.partial.classicalSlope().SE.V
	return max(r.CooksD.V, shift*shift/2)
}

// Sway grades a row's influence: 0 if it has none, then 1 for small, 2 for notable and 3 for large. The change in r
// counts too, since a wild row in the middle of x inflates the errors by which its own D is measured.
func (s *Study) Sway(row int) int {
	r := Ranked{row, s.Influence(row)}
	switch d, shift := s.sway(r), math.Abs(r.RWithout.V-s.Fit.R.V); {
	case math.IsNaN(s.pull(r)):
		return 0
	case !(d <= 1) || shift > 0.25:
		return 3
	case d >= notableCooksD || shift > 0.1:
		return 2
	}
	return 1
}

// distance is the size of the studentized residual; NaN if there is none.
func (r Ranked) distance() float64 {
	if r.Studentized.Why == stats.OthersExact {
		return math.Inf(1)
	}
	return math.Abs(r.Studentized.V)
}

// failsBonferroni tests a row's studentized residual, which means nothing if y has two values.
func (s *Study) failsBonferroni(r Ranked) bool {
	return s.ModelDF() >= 3 && !s.IsBinary() && r.distance() > 0 &&
		float64(s.Fit.Cases())*stats.TwoSidedP(r.distance(), s.ModelDF()-1) < alarm
}

// isOutlier is the one meaning of "far off the line", so that no two sentences disagree.
func (s *Study) isOutlier(r Ranked) bool {
	return s.failsBonferroni(r) && !s.AlongX().withinFan(r.Row)
}

// notableCooksD is the Cook's D from which a row is worth a comment, though not a finding.
const notableCooksD = 0.5

// Standing is how a row stands out.
type Standing int

// The standings.
const (
	Ordinary        Standing = iota
	FarOffAndOut             // an outlier that is far out in x
	FarOff                   // an outlier
	WithinFan                // it would be an outlier, but the spread is wide there
	FarOut                   // in x
	PullsLittle              // it has a notable Cook's D, yet hardly moves the figures
	PullsHard                // it has a notable Cook's D
	OffWithinChance          // 2.5 studentized residuals off, or more
)

// Standing judges a row of the fit. Far out in x is three times the mean leverage
// 2/n (for a row of the mean weight, and more with more terms), or 0.8 in a small sample.
func (s *Study) Standing(row int) Standing {
	r := Ranked{row, s.Influence(row)}
	off := s.isOutlier(r)
	n, terms := float64(s.Fit.N), s.terms()
	atMeanWeight := r.Leverage.V * (s.Fit.Weight() / n / s.Set.Weight(r.Row))
	out := s.Fit.N > terms+1 && atMeanWeight > min(3*float64(terms)/n, 0.8)
	switch {
	case off && out:
		return FarOffAndOut
	case off:
		return FarOff
	case s.failsBonferroni(r):
		return WithinFan
	case out:
		return FarOut
	case s.sway(r) >= notableCooksD && !s.moves(r, 0.1):
		return PullsLittle
	case s.sway(r) >= notableCooksD:
		return PullsHard
	case r.distance() >= 2.5 && !s.IsBinary():
		return OffWithinChance
	}
	return Ordinary
}
