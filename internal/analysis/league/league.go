// Package league ranks units by their rates, and forecasts each with allowance for its size (Efron and Morris, 1975).
// x is a unit's trials and y its events.
package league

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// Table is a league table.
type Table struct {
	Study *study.Study
	Level float64
	Units int // the rows in the fit that have any trials
	// Pooled is all the events over all the trials, and Mean the centre that forecasts move toward.
	Pooled, Mean float64
	// Spread is τ, the standard deviation of the true rates (DerSimonian and Laird, 1986).
	Spread float64
	// RealShare is the part of the rates' variance that is not chance: τ² over τ² plus the mean noise.
	RealShare float64
	// ChanceP is that of the chi-squared test that every true rate is the same.
	ChanceP float64
	// Later is the column of later rates, or table.None. Compared counts the units that have one, and RawError and
	// ForecastError are their sums of squared errors.
	Later, Compared         int
	RawError, ForecastError float64
	// MeanError is that of giving every unit the mean, and LaterMean the mean of the later rates.
	MeanError, LaterMean float64

	later        []float64
	meanVariance float64
	critical     float64 // the normal quantile of Level
}

// Unit is one row of the table.
type Unit struct {
	Row                            int
	Trials, Events, Rate, Forecast float64
	Later                          float64 // NaN if there is none
}

// The problems of a table. Those of one row come in a [Refusal].
const (
	Logarithm  study.Problem = "logarithm"
	TooFew     study.Problem = "too_few"
	NoVariety  study.Problem = "no_variety" // no trial is an event, or every one is
	Negative   study.Problem = "negative"
	NotWhole   study.Problem = "not_whole"
	TooMany    study.Problem = "too_many"
	NotARate   study.Problem = "not_a_rate"
	NoneLater  study.Problem = "none_later"
	OutOfRange study.Problem = "out_of_range"
)

// Refusal is a problem, and the row that has it, if one does.
type Refusal struct {
	Problem study.Problem
	Row     int
}

// maxTrials keeps counts exact in a float.
const maxTrials = 1e15

// New walks the data. later is a numeric column or table.None, and laterScale the value in it that stands for a rate of
// 1.
func New(s *study.Study, later int, laterScale, level float64) (*Table, Refusal) {
	t := &Table{Study: s, Level: level, Later: later, critical: distuv.UnitNormal.Quantile(0.5 + level/2)}
	if later != table.None {
		t.later = slices.Clone(s.Values(later))
		for i := range t.later {
			t.later[i] /= laterScale
		}
	}
	if refusal := t.pool(); refusal.Problem != "" {
		return nil, refusal
	}
	// With weights w = 1/noise, Q = Σw(rate − pooled)² has mean k − 1 + τ²(Σw − Σw²/Σw).
	var q, weights, squares, noises float64
	for u := range t.All {
		noise := t.noise(u.Trials)
		away := u.Rate - t.Pooled
		q, weights, squares, noises = q+away*away/noise, weights+1/noise, squares+1/(noise*noise), noises+noise
	}
	k := float64(t.Units)
	variance := max(0, (q-(k-1))/(weights-squares/weights))
	t.Spread, t.RealShare = math.Sqrt(variance), variance/(variance+noises/k)
	t.ChanceP = distuv.ChiSquared{K: k - 1}.Survival(q)
	var sum, precision float64
	for u := range t.All {
		w := 1 / (t.noise(u.Trials) + variance)
		sum, precision = sum+w*u.Rate, precision+w
	}
	t.Mean, t.meanVariance = sum/precision, 1/precision
	if later == table.None {
		return t, Refusal{}
	}
	for u := range t.All {
		if !math.IsNaN(u.Later) {
			t.Compared++
			t.LaterMean += (u.Later - t.LaterMean) / float64(t.Compared)
			t.MeanError += (t.Mean - u.Later) * (t.Mean - u.Later)
			t.RawError += (u.Rate - u.Later) * (u.Rate - u.Later)
			t.ForecastError += (u.Forecast - u.Later) * (u.Forecast - u.Later)
		}
	}
	if t.Compared == 0 {
		return nil, Refusal{Problem: NoneLater}
	}
	return t, Refusal{}
}

// pool checks every row, and counts the units.
func (t *Table) pool() Refusal {
	s := t.Study
	switch {
	case !s.Fit.Model.Plain():
		return Refusal{Problem: study.NeedsPlainLine}
	case s.Analysis.LogX || s.Analysis.LogY:
		return Refusal{Problem: Logarithm}
	}
	var trials, events float64
	for p := range s.Set.All() {
		switch {
		case !p.InFit() || p.X == 0 && p.Y == 0:
			continue
		case p.Y < 0:
			return Refusal{Negative, p.Row}
		case math.Abs(p.Y-math.Round(p.Y)) > 1e-9*p.Y: // a formula may leave rounding errors
			return Refusal{NotWhole, p.Row}
		case p.Y > p.X:
			return Refusal{TooMany, p.Row}
		case p.X > maxTrials || p.X < 1/maxTrials:
			return Refusal{OutOfRange, p.Row}
		case t.later != nil && (t.later[p.Row] < 0 || t.later[p.Row] > 1):
			return Refusal{NotARate, p.Row}
		}
		t.Units, trials, events = t.Units+1, trials+p.X, events+p.Y
	}
	switch t.Pooled = events / trials; {
	case t.Units < 2:
		return Refusal{Problem: TooFew}
	case events == 0 || events == trials:
		return Refusal{Problem: NoVariety}
	}
	return Refusal{}
}

// ErrorRatio is above 1 if the forecasts foretold the later rates better than the raw rates did.
func (t *Table) ErrorRatio() float64 { return t.RawError / t.ForecastError }

// Holds reports whether a point is one of the units.
func Holds(p points.Point) bool { return p.InFit() && p.X > 0 }

// All yields the units in file order.
func (t *Table) All(yield func(Unit) bool) {
	for k := range t.Study.Set.Runs() {
		for u := range t.InRun(k) {
			if !yield(u) {
				return
			}
		}
	}
}

// InRun yields the units in one run of the study's points.
func (t *Table) InRun(k int) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		run := t.Study.Set.FitRun(k)
		for i, x := range run.X {
			if x > 0 && !math.IsNaN(run.Y[i]) && !yield(t.Of(points.Point{Row: run.First + i, X: x, Y: run.Y[i]})) {
				return
			}
		}
	}
}

// noise is the variance that chance gives a rate.
func (t *Table) noise(trials float64) float64 { return t.Pooled * (1 - t.Pooled) / trials }

// kept is the share of its distance from the mean that a unit's forecast keeps.
func (t *Table) kept(trials float64) float64 {
	signal := t.Spread * t.Spread * trials
	return signal / (signal + t.Pooled*(1-t.Pooled))
}

// Of is the unit of a point that the table [Holds].
func (t *Table) Of(p points.Point) Unit {
	u := Unit{Row: p.Row, Trials: p.X, Events: math.Round(p.Y), Rate: p.Y / p.X, Later: math.NaN()}
	u.Forecast = t.Mean + t.kept(p.X)*(u.Rate-t.Mean)
	if p.Row < len(t.later) {
		u.Later = t.later[p.Row]
	}
	return u
}

// Interval is for a unit's true rate. Its variance allows that the mean and τ are estimates (Morris, 1983), and it is
// even on the logit scale, so that it stays within 0 and 1.
func (t *Table) Interval(u Unit) stats.Interval {
	k, binomial := float64(t.Units), u.Forecast*(1-u.Forecast)
	lost, away := (1-t.kept(u.Trials))*max(0, k-3)/(k-1), u.Rate-t.Mean
	variance := (1-lost)*binomial/u.Trials + lost*lost*(t.meanVariance+2*away*away/max(1, k-3))
	factor := math.Exp(t.critical * math.Sqrt(variance) / binomial) // on the odds
	end := func(factor float64) float64 { return u.Forecast / (u.Forecast + (1-u.Forecast)/factor) }
	return stats.Interval{Low: end(1 / factor), High: end(factor)}
}
