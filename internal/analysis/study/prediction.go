package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/stats"
)

const maxForPrediction = 2000 // more rows are sampled

// trial is a row as the fit of the others would predict it: its x, and its studentized residual.
type trial struct{ x, t float64 }

// judgePredictions keeps what predictions need to know of the rows. It takes a bounded time.
func (s *Study) judgePredictions(d *Diagnosis) {
	if d.weights = s.weightTrend(); s.whyNoResiduals() != "" || s.IsBinary() {
		return
	}
	d.WeightPower = s.findWeightPower(d)
	// A counted row is tried once for each case, or in that proportion if there are too many.
	perCase := min(1, maxForPrediction/float64(s.Fit.Cases())*max(1, float64(s.Fit.N)/maxForPrediction))
	var due float64
	for p := range s.Set.Sampled(maxForPrediction) {
		influence := s.Influence(p.Row)
		t := influence.Studentized
		if t.Why == stats.OthersExact {
			t = stats.Defined(math.Copysign(math.MaxFloat64, influence.Residual.V))
		}
		times := 1.0
		if s.Fit.Model.HasCounts() {
			times = s.Set.Weight(p.Row) * perCase
		}
		for due += times; due >= 1; due-- {
			if t.OK() && len(d.trials) < 2*maxForPrediction {
				d.trials = append(d.trials, trial{p.X, t.V})
			}
		}
	}
	slices.SortFunc(d.trials, func(a, b trial) int { return cmp.Compare(a.x, b.x) })
}

// Fault is a way in which a prediction interval does not suit the rows near its x.
type Fault int

// The faults, the worst last.
const (
	NoFault Fault = iota
	TooWide
	TooNarrow
	TooLow  // the rows lie above the fit
	TooHigh // they lie below it
)

// Doubt is the fault of the prediction interval at X. Of the Near rows that were judged, Missed lie outside the
// interval that the other rows give them.
type Doubt struct {
	Fault        Fault
	X            float64
	Near, Missed int
}

const (
	minNear, maxNear = 6, 200 // rows; between them, a quarter of all

	// Each of the three tests runs at nearAlarm, or at confirmAlarm where a finding has shown its fault already.
	nearAlarm, confirmAlarm = 0.01, 0.25

	// A fault needs a size that matters, in standard errors of a prediction.
	minBias     = 0.5
	minWidening = 1.25 // a 95% interval then misses 12% of the time
	maxNarrowed = 0.5
	maxPull     = 3 // of one row, so that an outlier does not speak for its neighbours
)

// PredictionDoubt judges the prediction interval at x by how the nearest rows fall within their own leave-one-out
// intervals. It takes a bounded time.
func (in *Inference) PredictionDoubt(x float64) Doubt { return in.doubtAt(x, 1) }

// BandDoubt is the worst doubt at the ends and quartiles of x.
func (in *Inference) BandDoubt() (worst Doubt) {
	const places = 5
	trials := in.diagnosis.trials
	for i := 0; i < places && trials != nil; i++ {
		if doubt := in.doubtAt(trials[i*(len(trials)-1)/(places-1)].x, places); doubt.Fault > worst.Fault {
			worst = doubt
		}
	}
	return worst
}

// doubtAt shares its false alarms among so many places.
func (in *Inference) doubtAt(x, places float64) Doubt {
	d, doubt := in.diagnosis, Doubt{X: x}
	if len(d.trials) < minNear || !in.HasBands() {
		return doubt
	}
	near := nearest(d.trials, x, max(minNear, min(len(d.trials)/4, maxNear)))
	x = max(near[0].x, min(x, near[len(near)-1].x))
	widened := max(1, width(in.Inference.Predict(x).Prediction)/width(in.Classical.Predict(x).Prediction))
	var squares float64
	xs, ts := make([]float64, len(near)), make([]float64, len(near))
	for i, row := range near {
		xs[i], ts[i] = row.x, max(-maxPull, min(row.t, maxPull))
		squares += ts[i] * ts[i]
		if math.Abs(row.t) > widened*in.Classical.CriticalT() {
			doubt.Missed++
		}
	}
	doubt.Near = len(near)
	alarmFor := func(isFound bool) float64 {
		if isFound {
			return confirmAlarm
		}
		return nearAlarm / places
	}
	n, spreadAlarm := float64(len(near)), alarmFor(d.Unequal)
	spread, chance := math.Sqrt(squares/n), distuv.ChiSquared{K: n}
	bias, p := localMean(xs, ts, x)
	switch isBiased := math.Abs(bias) >= minBias*widened && p < alarmFor(d.Has(Curve) || d.Has(Intercept)); {
	case isBiased && bias > 0:
		doubt.Fault = TooLow
	case isBiased:
		doubt.Fault = TooHigh
	case float64(doubt.Missed) > max(1, (1-in.Level)*n) && spread >= minWidening*widened &&
		chance.Survival(squares) < spreadAlarm:
		doubt.Fault = TooNarrow
	case spread <= maxNarrowed && chance.CDF(squares) < spreadAlarm:
		doubt.Fault = TooWide
	}
	return doubt
}

// nearest is the count trials that lie nearest to x, with any that tie with them. The trials are in order of x.
func nearest(trials []trial, x float64, count int) []trial {
	from, _ := slices.BinarySearchFunc(trials, x, func(t trial, x float64) int { return cmp.Compare(t.x, x) })
	to := from
	for to-from < count {
		if to == len(trials) || from > 0 && x-trials[from-1].x <= trials[to].x-x {
			from--
		} else {
			to++
		}
	}
	for from > 0 && trials[from-1].x == trials[from].x {
		from--
	}
	for to < len(trials) && trials[to].x == trials[to-1].x {
		to++
	}
	return trials[from:to]
}

// localMean is the height at x of a line through some points, or their mean if they share one x, with its p-value.
func localMean(xs, ys []float64, x float64) (mean, p float64) {
	fit := stats.FitPoints(xs, ys)
	test := fit.MeanYTest(DefaultLevel)
	if fit.Exists() {
		test = new(fit.Infer(DefaultLevel)).Term(0, x)
	}
	if !test.P.OK() {
		return test.Estimate.V, 0
	}
	return test.Estimate.V, test.P.V
}
