// Package resample shuffles and bootstraps a study's rows. Each run has a generator of its own, made
// from the seed and its number, so that results do not depend on the cores, and any run can be made again.
package resample

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// The limits on the work of one method.
const (
	MostRuns  = 1_000_000
	MostDraws = 1_000_000_000 // runs times rows
)

// mostHeld is about the most values that the workers hold between them.
const mostHeld = 20_000_000

// Method is a way of making a sample from the data.
type Method int

// The methods.
const (
	Shuffle   Method = iota // pairs each x with a y at random
	Bootstrap               // draws whole rows, with replacement
)

// Setup is all that a run depends on but its number. It is comparable.
type Setup struct {
	Study  *study.Study
	Method Method
	Seed   uint64
	// Watched is the row whose part in the bootstrap is followed. Any row that is not in the fit stands for the most influential.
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

// Check says why a study cannot be resampled so often. mostDraws lowers [MostDraws], unless it is 0.
func Check(s *study.Study, runs, mostDraws int) error {
	if mostDraws == 0 {
		mostDraws = MostDraws
	}
	switch n := s.Fit.N; {
	case !s.Fit.Model.Plain():
		return errors.New(s.WhyPlainOnly("resampling"))
	case !s.Fit.R.OK():
		return errors.New("these data cannot be resampled: there is " + s.Missing(&s.Fit))
	case n < 3:
		return errors.New("resampling needs at least 3 rows")
	case !s.Fit.SDX.OK() || !s.Fit.SDY.OK() || !stats.Defined(s.Fit.SDY.V/s.Fit.SDX.V).OK():
		return errors.New("these data cannot be resampled: their spread is too large for a floating-point number")
	case !stats.Defined(1 / min(s.Fit.SDX.V, s.Fit.SDY.V)).OK():
		return errors.New("these data cannot be resampled: their spread is too small for a floating-point number")
	case runs > min(MostRuns, mostDraws/n):
		return fmt.Errorf("%s can be resampled at most %s times", format.Plural(n, "row"), format.Grouped(min(MostRuns, mostDraws/n)))
	}
	return nil
}

// Draw is the one way in. It makes the first count runs, and takes over any that earlier, which may be nil, has of the same setup.
func Draw(ctx context.Context, setup Setup, count int, earlier *Runs, progress func(done, total int64)) (*Runs, error) {
	if err := Check(setup.Study, count, 0); err != nil {
		return nil, err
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
	workers := min(parallel.Workers((count-from)*max(1, r.n/1000)), max(2, mostHeld/r.n))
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
			if setup.Method == Shuffle {
				r.All[run] = r.fitShuffled(r.shuffledY(run, spares[worker]))
			} else {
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
