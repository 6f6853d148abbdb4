package resample

import (
	"math"
	"slices"

	"fulcrum/stats"
)

// Statistic is the figure that is taken from each sample.
type Statistic int

// The statistics.
const (
	Slope Statistic = iota
	R
)

// Tail says which shuffles count as at least as extreme as the data.
type Tail int

// The tails.
const (
	Both Tail = iota
	Above
	Below
)

// Summary is the distribution of one statistic over some runs. Slopes are as fitted, and so per day of a date.
type Summary struct {
	*Runs
	Statistic Statistic
	Observed  float64
	// Sorted lacks the runs that have no such figure, which Undefined counts.
	Sorted    []float64
	Undefined int
}

// Summarize sorts the runs.
func (r *Runs) Summarize(of Statistic) *Summary {
	s := &Summary{Runs: r, Statistic: of, Observed: r.Study.Fit.Slope.V, Sorted: make([]float64, 0, len(r.All))}
	if of == R {
		s.Observed = r.Study.Fit.R.V
	}
	for run := range r.All {
		if v := s.Value(run); !math.IsNaN(v) {
			s.Sorted = append(s.Sorted, v)
		}
	}
	slices.Sort(s.Sorted)
	s.Undefined = len(r.All) - len(s.Sorted)
	return s
}

// Value is a run's statistic, or NaN.
func (s *Summary) Value(run int) float64 {
	if s.Statistic == R {
		return s.All[run].R
	}
	return s.All[run].Slope
}

// Unit is the statistic's value at r = 1.
func (s *Summary) Unit() float64 {
	if s.Statistic == R {
		return 1
	}
	return s.Study.Fit.SDY.V / s.Study.Fit.SDX.V
}

// InTail reports whether a value is as extreme as the observed one. A tie counts, whatever rounding did to it.
func (s *Summary) InTail(v float64, tail Tail) bool {
	slack := 1e-11 * s.Unit()
	switch tail {
	case Above:
		return v >= s.Observed-slack
	case Below:
		return v <= s.Observed+slack
	}
	return math.Abs(v) >= math.Abs(s.Observed)-slack
}

// Hits counts the runs in the tail.
func (s *Summary) Hits(tail Tail) (hits int) {
	for _, v := range s.Sorted {
		if s.InTail(v, tail) {
			hits++
		}
	}
	return hits
}

// P is (hits + 1)/(runs + 1): the data count as one more shuffle, so it is never 0. It is NaN under clusters, since
// a shuffle breaks them up, and so is not what chance would give.
func (s *Summary) P(tail Tail) float64 {
	if s.Clusters != nil {
		return math.NaN()
	}
	return float64(s.Hits(tail)+1) / float64(len(s.All)+1)
}

// Percentiles is the interval that holds the middle share of the runs. It needs a run for each tail.
func (s *Summary) Percentiles(level float64) stats.Interval { return percentiles(s.Sorted, level) }

func percentiles(sorted []float64, level float64) stats.Interval {
	tail := (1 - level) / 2
	if float64(len(sorted))*tail < 1-1e-9 {
		return stats.Interval{Low: math.NaN(), High: math.NaN(), Why: stats.TooFewRuns}
	}
	return stats.Interval{Low: quantile(sorted, tail), High: quantile(sorted, 1-tail)}
}

// quantile is R's default, type 7, which gonum lacks.
func quantile(sorted []float64, p float64) float64 {
	whole, part := math.Modf(p * float64(len(sorted)-1))
	low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return low + part*(high-low)
}

// Band is the percentiles of the lines' heights at x, from the first 2,000 runs.
func (r *Runs) Band(x, level float64) stats.Interval {
	var heights []float64
	for run := range min(len(r.All), 2000) {
		if height := r.Line(run).At(x); !math.IsNaN(height) {
			heights = append(heights, height)
		}
	}
	slices.Sort(heights)
	return percentiles(heights, level)
}

// Split is the runs parted by whether they drew the watched row, and so any cluster that it is in.
type Split struct {
	Row           int
	With, Without float64 // the statistic's medians
	ShareWithout  float64
	// Wide is set when the middle 60% of one part lies wholly beyond that of the other.
	Wide bool
}

// Split is nil for a shuffle, and until each part has twenty runs.
func (s *Summary) Split() *Split {
	if s.Method != Bootstrap || s.watched < 0 {
		return nil
	}
	var with, without []float64
	for run := range s.All {
		switch v := s.Value(run); {
		case math.IsNaN(v):
		case s.All[run].HasWatched:
			with = append(with, v)
		default:
			without = append(without, v)
		}
	}
	if min(len(with), len(without)) < 20 {
		return nil
	}
	slices.Sort(with)
	slices.Sort(without)
	a, b := percentiles(with, 0.6), percentiles(without, 0.6)
	return &Split{
		Row: s.watched, With: quantile(with, 0.5), Without: quantile(without, 0.5),
		ShareWithout: float64(len(without)) / float64(len(s.Sorted)), Wide: a.High < b.Low || b.High < a.Low,
	}
}
