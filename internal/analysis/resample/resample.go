// Package resample shuffles and bootstraps a study's rows. Each run has a generator of its own, made
// from the seed and its number, so that results do not depend on the cores, and any run can be made again.
package resample

import (
	"cmp"
	"context"
	"sync/atomic"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// The limits on the work of one method.
const (
	MaxRuns  = 1_000_000
	MaxDraws = 1_000_000_000 // runs times rows
)

// maxHeld is about the most values that the workers hold between them.
const maxHeld = 20_000_000

// Method is a way of making a sample from the data.
type Method int

// The methods.
const (
	Shuffle   Method = iota // pairs each x with a y at random
	Bootstrap               // draws whole rows, or whole clusters, with replacement
)

// Setup is all that a run depends on but its number. It is comparable.
type Setup struct {
	Study  *study.Study
	Method Method
	Seed   uint64
	// Watched is the row whose part in the bootstrap is followed. Any row that is not in the fit stands for the
	// most influential.
	Watched int
}

// Run is the line of one sample. Slope and R are NaN where it has none.
type Run struct {
	Slope, R float64
	Height   float64 // at the study's mean x
	// HasWatched says that the watched row was drawn.
	HasWatched bool
}

// Runs is the first runs of a setup. It never changes.
type Runs struct {
	Setup
	All []Run
	*source
}

// The problems of resampling.
const (
	NoR            study.Problem = "no_r"
	TooFewRows     study.Problem = "too_few_rows"
	SpreadTooLarge study.Problem = "spread_too_large"
	SpreadTooSmall study.Problem = "spread_too_small"
	TooManyRuns    study.Problem = "too_many_runs"
)

// RunsAllowed is the most runs of a study, which must have rows. maxDraws lowers [MaxDraws], unless it is 0.
func RunsAllowed(s *study.Study, maxDraws int) int {
	return min(MaxRuns, cmp.Or(maxDraws, MaxDraws)/s.Fit.N)
}

// Check says why a study cannot be resampled so often.
func Check(s *study.Study, runs, maxDraws int) study.Problem {
	switch fit := &s.Fit; {
	case !fit.Model.Plain():
		return study.NeedsPlainLine
	case !fit.R.OK():
		return NoR
	case fit.N < 3:
		return TooFewRows
	case !fit.SDX.OK() || !fit.SDY.OK() || !stats.Defined(fit.SDY.V/fit.SDX.V).OK():
		return SpreadTooLarge
	case !stats.Defined(1 / min(fit.SDX.V, fit.SDY.V)).OK():
		return SpreadTooSmall
	case runs > RunsAllowed(s, maxDraws):
		return TooManyRuns
	}
	return ""
}

// Draw is the one way in. It makes the first count runs, and takes over any that earlier, which may be nil, has of
// the same setup.
func Draw(ctx context.Context, setup Setup, count int, earlier *Runs, progress func(done, total int64)) (*Runs, error) {
	if problem := Check(setup.Study, count, 0); problem != "" {
		return nil, problem
	}
	if count == 0 { // no copy of the points is needed yet
		return &Runs{Setup: setup, source: &source{watched: -1}}, nil
	}
	if earlier == nil || earlier.Setup != setup || len(earlier.All) == 0 {
		earlier = &Runs{source: newSource(setup)}
	}
	r := &Runs{Setup: setup, All: make([]Run, count), source: earlier.source}
	from := copy(r.All, earlier.All)
	// Each worker on a shuffle holds a copy of y.
	workers := min(parallel.Workers((count-from)*max(1, r.n/1000)), max(2, maxHeld/r.n))
	spares, room := make([][]float64, workers), r.n
	if setup.Method == Bootstrap {
		room = 2 * min(r.n, points.BlockSize)
	}
	var done atomic.Int64
	batch := max(1, 50_000/r.n) // of runs, between two looks at the context
	err := parallel.Run(ctx, (count-from+batch-1)/batch, workers, func(worker, b int) {
		if spares[worker] == nil {
			spares[worker] = make([]float64, room)
		}
		first, end := from+b*batch, min(from+(b+1)*batch, count)
		for run := first; run < end; run++ {
			switch {
			case setup.Method == Shuffle:
				r.All[run] = r.fitShuffled(r.shuffledY(run, spares[worker]))
			case r.Clusters != nil:
				r.All[run] = r.bootstrappedClusters(run)
			default:
				r.All[run] = r.bootstrapped(run, spares[worker])
			}
		}
		progress(int64(from)+done.Add(int64(end-first)), int64(count))
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// First is the first runs, up to all of them.
func (r *Runs) First(count int) *Runs {
	first := *r
	first.All = r.All[:min(count, len(r.All))]
	return &first
}

// Line is a run's.
func (r *Runs) Line(run int) stats.Line {
	return stats.Line{X0: r.Study.Fit.MeanX.V, Y0: r.All[run].Height, Slope: r.All[run].Slope}
}

// Pair is a shuffle and a bootstrap of one study, as a report has them.
type Pair struct{ Shuffles, Resamples *Runs }

// FewRows is the count of rows, or of clusters, under which percentile intervals are clearly too narrow.
const FewRows = 30
