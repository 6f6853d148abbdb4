package job

import (
	"math"
	"time"
)

// Step is roughly the nanoseconds that a kind of work takes for each row.
type Step int64

// The kinds of work. Those that grow faster than the rows are rated at the size where they stop being quick.
const (
	Bin    Step = 5       // counting points into cells
	Draw   Step = 6       // one row of one resample
	Pick   Step = 30      // testing where each point lies
	Walk   Step = 200     // a pass with arithmetic
	Sort   Step = 2_000   // or several passes
	Pair   Step = 30_000  // each row against many others
	Search Step = 100_000 // refitting as each row is taken out
)

// Cost is an estimate of the time that some work takes. It decides where the work is done.
type Cost time.Duration

// The costs of work that does not go by the rows.
const (
	AtOnce Cost = 0
	Slow   Cost = math.MaxInt64
)

// Times is the cost of so many rows.
func (s Step) Times(rows int) Cost { return Cost(s) * Cost(rows) }

// Quick reports whether the work fits in the event loop, between two frames.
func (c Cost) Quick() bool { return c <= Cost(6*time.Millisecond) }

// SampleSize is how many rows stand in for all of them while a screen waits for its work, which is few
// enough to sort at once. It is 0 if the wait is too short to notice.
func SampleSize(rows int) int {
	if rows <= 200_000 {
		return 0
	}
	return 3_000
}

// IsLarge reports whether a result with something for each row is too large to keep while it is not on show.
func IsLarge(rows int) bool { return !Bin.Times(rows).Quick() }
