// Package resample shuffles and bootstraps a study's rows. Each run has a generator of its own, made
// from the seed and its number, so that results do not depend on the cores, and any run can be made again.
package resample

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// The limits on the work of one method.
const (
	MostRuns  = 1_000_000
	MostDraws = 1_000_000_000 // runs times rows
)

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

// source is the rows in the fit.
type source struct {
	rows    []int
	x, y    []float64
	z       []zScores
	watched int // an index, or −1
}

type zScores struct{ x, y float64 }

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
	workers := parallel.Workers((count - from) * max(1, len(r.z)/1000))
	spares := make([][]float64, workers)
	var done atomic.Int64
	batch := max(1, 50_000/len(r.z)) // of runs, between two looks at the context
	parallel.Each((count-from+batch-1)/batch, workers, func(worker, b int) {
		if ctx.Err() != nil {
			return
		}
		first, end := from+b*batch, min(from+(b+1)*batch, count)
		for run := first; run < end; run++ {
			if setup.Method == Shuffle {
				r.All[run] = r.shuffled(run, &spares[worker])
			} else {
				r.All[run] = r.bootstrapped(run)
			}
		}
		progress(int64(from)+done.Add(int64(end-first)), int64(count))
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return r, nil
}

func newSource(setup Setup) *source {
	s, src := setup.Study, &source{}
	src.rows, src.x, src.y = s.FitPoints()
	src.z = make([]zScores, len(src.x))
	// The second centring takes out what rounding left in the means, which matters at a large offset.
	var sum zScores
	for i := range src.z {
		src.z[i] = zScores{(src.x[i] - s.Fit.MeanX.V) / s.Fit.SDX.V, (src.y[i] - s.Fit.MeanY.V) / s.Fit.SDY.V}
		sum = zScores{sum.x + src.z[i].x, sum.y + src.z[i].y}
	}
	for i, z := range src.z {
		src.z[i] = zScores{z.x - sum.x/float64(len(src.z)), z.y - sum.y/float64(len(src.z))}
	}
	watched := setup.Watched
	if !s.Set.At(watched).InFit() && setup.Method == Bootstrap {
		if ranked := s.Extremes(1).Influential; len(ranked) > 0 {
			watched = ranked[0].Row
		}
	}
	src.watched = slices.Index(src.rows, watched)
	return src
}

// First is the first runs, up to all of them.
func (r *Runs) First(count int) *Runs {
	first := *r
	first.All = r.All[:min(count, len(r.All))]
	return &first
}

// shuffled needs only Σ zx·zy, since a shuffle keeps the means and the spreads.
func (r *Runs) shuffled(run int, spare *[]float64) Run {
	y := slices.Grow((*spare)[:0], len(r.z))[:len(r.z)]
	for i, z := range r.z {
		y[i] = z.y
	}
	*spare = y
	r.generator(run).shuffle(y)
	var sum float64
	for i, z := range r.z {
		sum += z.x * y[i]
	}
	fit, correlation := &r.Study.Fit, max(-1, min(sum/float64(len(y)-1), 1))
	if math.Abs(correlation) < 1e-14 {
		correlation = 0
	}
	return Run{Slope: correlation * (fit.SDY.V / fit.SDX.V), R: correlation, Height: fit.MeanY.V}
}

// bootstrapped sums z-scores in one pass. Where centring would then cancel, as for a sample that
// lacks a huge outlier or has one x, it fits the sample's own points instead.
func (r *Runs) bootstrapped(run int) Run {
	var sx, sy, sxx, sxy, syy float64
	var result Run
	g, points, watched := r.generator(run), r.z, r.watched
	for range points {
		i := g.below(len(points))
		z := points[i]
		sx, sy, sxx, sxy, syy = sx+z.x, sy+z.y, sxx+z.x*z.x, sxy+z.x*z.y, syy+z.y*z.y
		if i == watched {
			result.HasWatched = true
		}
	}
	fit, n := &r.Study.Fit, float64(len(points))
	cxx, cxy, cyy := sxx-sx*sx/n, sxy-sx*sy/n, syy-sy*sy/n
	if cxx <= 1e-4*sxx || cyy <= 1e-4*syy {
		sample := r.Sample(run)
		exact := stats.FitPoints(sample.X, sample.Y)
		result.Slope, result.R, result.Height = exact.Slope.V, exact.R.V, exact.Fitted(fit.MeanX.V).V
		return result
	}
	result.Slope, result.R = cxy/cxx*(fit.SDY.V/fit.SDX.V), max(-1, min(cxy/math.Sqrt(cxx*cyy), 1))
	result.Height = fit.MeanY.V + fit.SDY.V*(sy-cxy/cxx*sx)/n
	return result
}

// Sample is the points of one run.
type Sample struct {
	X, Y []float64
	// Rows is the row that each x came from, and Times how often that row was drawn; Times is nil for a shuffle.
	Rows, Times []int
	// Unused is the rows that a bootstrap did not draw, in order.
	Unused []int
}

// Sample makes a run's points again. It walks the data.
func (r *Runs) Sample(run int) *Sample {
	g, n := r.generator(run), len(r.x)
	if r.Method == Shuffle {
		y := slices.Clone(r.y)
		g.shuffle(y)
		return &Sample{X: r.x, Y: y, Rows: r.rows}
	}
	times := make([]int, n)
	for range n {
		times[g.below(n)]++
	}
	s := &Sample{}
	for i, count := range times {
		if count == 0 {
			s.Unused = append(s.Unused, r.rows[i])
		}
		for range count {
			s.X, s.Y, s.Rows, s.Times = append(s.X, r.x[i]), append(s.Y, r.y[i]), append(s.Rows, r.rows[i]), append(s.Times, count)
		}
	}
	return s
}

// Data is the points as they are, in the order of a shuffle's.
func (r *Runs) Data() *Sample { return &Sample{X: r.x, Y: r.y, Rows: r.rows} }

// Line is a run's.
func (r *Runs) Line(run int) stats.Line {
	return stats.Line{X0: r.Study.Fit.MeanX.V, Y0: r.All[run].Height, Slope: r.All[run].Slope}
}
