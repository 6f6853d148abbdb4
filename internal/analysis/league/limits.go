package league

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Outer is the level of a funnel's outer limits (Spiegelhalter, 2005).
const Outer = 0.998

// atMost is the binomial chance of so many events or fewer at the pooled rate. Between whole numbers it runs smoothly.
func (t *Table) atMost(events, trials float64) float64 {
	switch {
	case events <= -1:
		return 0
	case events >= trials:
		return 1
	}
	return mathext.RegIncBeta(trials-events, events+1, 1-t.Pooled)
}

// Side is 1 or −1 if a unit lies above or below the exact limits at a level, and else 0.
func (t *Table) Side(u Unit, level float64) int {
	tail, away := (1-level)/2, u.Rate-t.Pooled
	// The normal limit is off by about (z² + 3)/6 events (Cornish and Fisher), so only units near it need the exact
	// test.
	z := -mathext.NormalQuantile(tail)
	beyond := u.Trials * (math.Abs(away) - z*math.Sqrt(t.noise(u.Trials)))
	switch doubt := (z*z + 3) / 2; {
	case beyond < -doubt:
	case beyond > doubt:
		return int(math.Copysign(1, away))
	case away < 0 && t.atMost(u.Events, u.Trials) < tail:
		return -1
	case away > 0 && t.atMost(u.Events-1, u.Trials) > 1-tail:
		return 1
	}
	return 0
}

// Limits is the rates beyond which [Table.Side] is not 0, for a unit of some size.
func (t *Table) Limits(trials, level float64) (low, high float64) {
	quantile := func(p float64) float64 {
		below, above := -1.0, trials
		for above-below > 1e-4*math.Sqrt(1+trials*t.Pooled) {
			if middle := (below + above) / 2; t.atMost(middle, trials) < p {
				below = middle
			} else {
				above = middle
			}
		}
		return above
	}
	tail := (1 - level) / 2
	return max(0, quantile(tail)/trials), min(1, (quantile(1-tail)+1)/trials)
}
