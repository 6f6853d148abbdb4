// Package beforeafter splits the change in a chosen group into regression to the mean and the
// rest (Mee and Chua, 1991; Barnett, van der Pols and Dobson, 2005). x is the first score and y the second.
package beforeafter

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Side says who is chosen.
type Side int

// The sides of a cut-off, which is itself included.
const (
	Everyone Side = iota
	Above
	Below
)

// Question is who was chosen, and from what population. Its values are as plotted.
type Question struct {
	Side   Side
	CutOff float64
	// PopulationMean is of the first score. Without it the rows are taken to be the population, or a random sample
	// of it.
	HasPopulationMean bool
	PopulationMean    float64
}

// Chooses reports whether a first score is one of the chosen.
func (q Question) Chooses(first float64) bool {
	return q.Side == Everyone || q.Side == Above && first >= q.CutOff || q.Side == Below && first <= q.CutOff
}

// Result is the answer to a Question.
type Result struct {
	Question
	Study *study.Study
	Level float64

	Chosen                int
	FirstMean, SecondMean float64 // of the chosen
	Mean                  float64 // μ, the population's mean first score
	// Change = FromRegression + Rest, where FromRegression = (slope − 1)·(FirstMean − μ).
	Change, FromRegression, Rest float64
	// Shift is the change that an average person would show.
	Shift   stats.Value
	ShiftCI stats.Interval

	// Comparisons are of each later group with Reference, the first, over all their rows.
	Reference   string
	Comparisons []Comparison
	// Groups counts those in the fit, unless there is a GroupsError. Comparisons need two.
	Groups      int
	GroupsError error

	// LooksCutOff is set when the rows seem to be only the chosen, and no population's mean was given.
	LooksCutOff bool
	// Bends is set when the diagnosis found that a straight line does not suit the data.
	Bends bool
	// Clusters is those that the intervals allow for, or nil.
	Clusters *study.Clusters
}

// Comparison is how much more a group changed than the reference: Plain is the naive difference in mean changes.
type Comparison struct {
	Name string // as it was read
	N    int
	stats.Difference
}

// The problems of a question.
const (
	NoSlope    study.Problem = "no_slope"
	OneLog     study.Problem = "one_log"  // only one axis is a logarithm
	OneDate    study.Problem = "one_date" // only one holds dates
	NoneChosen study.Problem = "none_chosen"
	OnlyChosen study.Problem = "only_chosen" // so the rows cannot give the population's mean
	OutOfRange study.Problem = "out_of_range"
)

// Check says why a study cannot be read as before and after, whoever is chosen.
func Check(s *study.Study) study.Problem {
	isDate := func(column int) bool { return s.Column(column).Kind == table.Date }
	switch a := s.Analysis; {
	case !s.Fit.Model.Plain():
		return study.NeedsPlainLine
	case !s.Fit.Slope.OK():
		return NoSlope
	case a.LogX != a.LogY:
		return OneLog
	case isDate(a.X) != isDate(a.Y):
		return OneDate
	}
	return ""
}

// Answer is the one way in. It walks the data. d is the study's diagnosis, or nil while that is pending.
func Answer(s *study.Study, d *study.Diagnosis, q Question, level float64) (*Result, study.Problem) {
	if problem := Check(s); problem != "" {
		return nil, problem
	}
	r := &Result{Question: q, Study: s, Level: level, Mean: s.Fit.MeanX.V, Bends: d != nil && d.Has(study.Curve)}
	r.LooksCutOff = !q.HasPopulationMean && looksCutOff(s)
	all, chosen, seconds := fitChanges(s.Set, q)
	switch {
	case chosen.N == 0:
		return nil, NoneChosen
	case q.HasPopulationMean:
		// The line of the changes is the line of y less x, so its height at μ is the shift.
		in := all.Infer(level)
		at := in.Predict(q.PopulationMean)
		r.Mean, r.Shift, r.ShiftCI = q.PopulationMean, at.Y, at.Confidence
	case chosen.N == s.Fit.N:
		return nil, OnlyChosen
	default:
		paired := all.MeanYTest(level)
		r.Shift, r.ShiftCI = paired.Estimate, paired.CI
	}
	r.Chosen, r.FirstMean, r.SecondMean, r.Change = chosen.N, chosen.MeanX.V, seconds.MeanY.V, chosen.MeanY.V
	r.FromRegression = stats.Defined(all.Slope.V * (r.FirstMean - r.Mean)).V // the changes' slope is the slope less 1
	r.Rest = r.Change - r.FromRegression
	if !stats.Defined(r.Rest).OK() || !r.Shift.OK() {
		return nil, OutOfRange
	}
	if d != nil && d.Clusters.CanAllow() {
		r.Clusters = d.Clusters
		r.shiftByCluster()
	}
	if s.Analysis.Group != table.None {
		r.compareGroups()
	}
	return r, ""
}

// fitChanges fits the change on the first score, for all the rows and for the chosen, and then the chosen's second
// score.
func fitChanges(set *points.Set, q Question) (all, chosen, seconds stats.Fit) {
	var total [3]stats.Moments
	for _, part := range parallel.Map(set.Runs(), func(k int) [3]stats.Moments {
		run := set.FitRun(k)
		changes, x := subtract(run.Y, run.X), slices.Clone(run.X)
		for i := range x {
			if !q.Chooses(x[i]) {
				x[i] = math.NaN()
			}
		}
		return [3]stats.Moments{stats.Summarize(run.X, changes), stats.Summarize(x, changes), stats.Summarize(x, run.Y)}
	}) {
		for i := range total {
			total[i] = total[i].Merge(part[i])
		}
	}
	return stats.NewFit(total[0]), stats.NewFit(total[1]), stats.NewFit(total[2])
}

// subtract gives y − x, held within the range of floats.
func subtract(y, x []float64) []float64 {
	changes := make([]float64, len(x))
	for i := range x {
		changes[i] = max(-math.MaxFloat64, min(y[i]-x[i], math.MaxFloat64))
	}
	return changes
}

// compareGroups fits the changes, not y: at equal x the two differ alike, and the plain difference is then the
// naive one.
func (r *Result) compareGroups() {
	groups, err := r.Study.Groups()
	if err != nil {
		r.GroupsError = err
		return
	}
	var fits []*stats.Fit
	var names []string
	var members [][]int
	for _, g := range groups.All {
		if len(g.Rows) > 0 {
			members = append(members, g.Rows)
			fits, names = append(fits, new(stats.FitPoints(g.X, subtract(g.Y, g.X)))), append(names, g.Name)
		}
	}
	if r.Groups = len(fits); r.Groups < 2 {
		return
	}
	r.Reference = names[0]
	for i, difference := range stats.Differences(fits, r.Level) {
		r.Comparisons = append(r.Comparisons, Comparison{names[i+1], fits[i+1].N, difference})
	}
	if r.Clusters != nil {
		r.compareByCluster(members)
	}
}

// Largest is at most so many comparisons, in falling order of the size of the adjusted difference.
func (r *Result) Largest(most int) []Comparison {
	sorted := slices.SortedStableFunc(slices.Values(r.Comparisons), func(a, b Comparison) int {
		return cmp.Compare(math.Abs(b.Adjusted.Estimate.V), math.Abs(a.Adjusted.Estimate.V))
	})
	return sorted[:min(most, len(sorted))]
}

// looksCutOff reports whether the first scores are a tail of a distribution and the second are not:
// the first are narrower, and skewed where the second hardly are.
func looksCutOff(s *study.Study) bool {
	fit := &s.Fit
	if fit.N < 15 || fit.SDY.V < 1.3*fit.SDX.V {
		return false
	}
	var skewX, skewY float64
	for p := range s.Set.All() {
		if p.InFit() {
			zx, zy := (p.X-fit.MeanX.V)/fit.SDX.V, (p.Y-fit.MeanY.V)/fit.SDY.V
			skewX, skewY = skewX+zx*zx*zx/float64(fit.N), skewY+zy*zy*zy/float64(fit.N)
		}
	}
	return math.Abs(skewX) > 0.4+math.Abs(skewY)
}

// Unlikeness is a sign that x and y are not one measurement taken twice.
type Unlikeness int

// The signs.
const (
	Alike Unlikeness = iota
	SlopesDown
	SlopesAway // from the mean
	UnlikeSpreads
	UnlikeMeans
)

// Unlikeness judges the chosen alone only by their slope, as they have a narrow x and a shifted y.
func (r *Result) Unlikeness() Unlikeness {
	fit := &r.Study.Fit
	slope, sdX, sdY := fit.Infer(0.99).Slope.CI, fit.SDX.V, fit.SDY.V
	switch {
	case slope.High < 0:
		return SlopesDown
	case slope.Low > 1.25:
		return SlopesAway
	case r.HasPopulationMean:
		return Alike
	case max(sdX, sdY) > (2+10/float64(fit.N))*min(sdX, sdY):
		return UnlikeSpreads
	case math.Abs(fit.MeanY.V-fit.MeanX.V) > 4*max(sdX, sdY):
		return UnlikeMeans
	}
	return Alike
}

// ShowsChange reports whether the shift's interval leaves out 0.
func (r *Result) ShowsChange() bool { return r.ShiftCI.OK() && !r.ShiftCI.Contains(0) }
