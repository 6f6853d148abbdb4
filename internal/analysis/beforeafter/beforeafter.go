package beforeafter

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/analysis/coupling"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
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
	Change                float64
	Split
	Verdict Verdict
	Doubt   Doubt

	// Comparisons are of each later group with Reference, the first, over all their rows.
	Reference   string
	Comparisons []Comparison
	// Groups counts those in the fit, unless there is a GroupsError. Comparisons need two.
	Groups      int
	GroupsError error

	// LooksCutOff is set when the rows seem to be only the chosen, and no population's mean was given.
	LooksCutOff bool
	// Bends is set when a straight line does not suit the data, even with the step.
	Bends bool
	// ExtraWithBend is the step beside a parabola, if there is a step and the data bend.
	ExtraWithBend *stats.Coefficient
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
	IsChange   study.Problem = "is_change"   // y is the change, and not the second score
	TwoScores  study.Problem = "two_scores"  // the step and the slope cannot be told apart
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
	} else if coupling.IsChange(s) {
		return nil, IsChange
	}
	m := &model{Question: q, set: s.Set, scale: asPlotted}
	fits, shape := m.fitSides(), shapeOf(s)
	rest := fits[others]
	m.hasStep = rest.N > 0 && (!q.HasPopulationMean || rest.X.Min <= q.PopulationMean && q.PopulationMean <= rest.X.Max)
	switch {
	case fits[chosen].N == 0:
		return nil, NoneChosen
	case rest.N == 0 && !q.HasPopulationMean:
		return nil, OnlyChosen
	case m.hasStep && rest.X.Constant() && fits[chosen].X.Constant():
		return nil, TwoScores
	}
	r := &Result{Question: q, Study: s, Level: level, Chosen: fits[chosen].N, FirstMean: fits[chosen].MeanX.V,
		Change: fits[chosen].MeanY.V, LooksCutOff: !q.HasPopulationMean && shape.looksCutOff(&s.Fit)}
	if d != nil && d.Clusters.CanAllow() {
		r.Clusters = d.Clusters
	}
	r.SecondMean, r.Split = r.FirstMean+r.Change, r.split(m, fits)
	if !stats.Defined(r.Rest()).OK() || !r.FromRegression.Estimate.OK() || !r.Shift.Estimate.OK() {
		return nil, OutOfRange
	}
	var logs *Split
	if r.Bends = d != nil && d.Has(study.Curve); m.hasStep { // a step may pass for a bend, and a slight bend for a step
		r.ExtraWithBend = m.stepWithBend(r.Mean, level)
		r.Bends = r.ExtraWithBend != nil
	}
	if m.scale = shape.logarithm(s, m); m.scale != nil {
		logs = new(r.split(m, m.fitSides()))
	}
	r.judge(logs)
	if s.Analysis.Group != table.None {
		r.compareGroups()
	}
	return r, ""
}

// Rest is the change less regression's part.
func (r *Result) Rest() float64 { return r.Change - r.FromRegression.Estimate.V }

// FallsBack reports whether extreme first scores go with less extreme second ones, which is a slope under 1.
func (r *Result) FallsBack() bool { return r.Slope < 0 }

// Predicted is the second score on the line of those who were not chosen, or of all the rows if there is no step.
func (r *Result) Predicted(first float64) float64 {
	return first + r.Shift.Estimate.V + r.Slope*(first-r.Mean)
}

func subtract(y, x []float64) []float64 {
	changes := make([]float64, len(x))
	for i := range x {
		changes[i] = change(x[i], y[i])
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
	slope, sdX, sdY := stats.Estimate(r.Slope+1, r.SlopeSE, fit.N-3, 0.99).CI, fit.SDX.V, fit.SDY.V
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
