package study

import (
	"slices"

	"fulcrum/internal/analysis/roworder"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

const strongRuns = 0.3 // lag-1 correlation; in a series it widens an interval by over a third

// MaxRowsForRuns is how many rows, from the first, are searched for runs.
const MaxRowsForRuns = 20_000

// checkRuns looks for residuals that go together in the order of the rows, where that is not known to be time.
// It changes no interval.
func (s *Study) checkRuns(d *Diagnosis, c *Check) {
	c.nothingToSay(NoTimeOrder, "")
	isDenied := s.Analysis.Series == dataset.SeriesNo || s.Fit.Model.HasCounts()
	if isDenied || d.shape == nil || !s.canJudgeSeries(d.shape) {
		return
	}
	first := func(yield func(stats.Sample) bool) {
		taken := 0
		s.inRowOrder(func(p stats.Sample) bool {
			taken++
			return taken <= MaxRowsForRuns && yield(p)
		})
	}
	memory := d.shape.Memory(first)
	if min(memory.Line, memory.Parabola, memory.Cubic) <= max(memory.ChanceLimit(), strongRuns) {
		return
	}
	var x, y []float64
	for p := range first {
		x, y = append(x, p.X), append(y, p.Y)
	}
	if d.sortingMakesRuns(x, y) {
		return
	}
	*c = Check{Condition: c.Condition}
	// The slope's variance grows with the product of the two lag-1 correlations.
	if stats.FitPoints(x[1:], x[:len(x)-1]).R.V*memory.Line < minMemory {
		c.Verdict, c.Remark, c.Lag = Seen, HarmlessRuns, memory.Line
		return
	}
	d.MayBeSeries = roworder.CouldBeTime(s.Snapshot)
	switch column := s.sortingCategory(); {
	case d.MayBeSeries || column == table.None:
		d.found(c, Finding{Kind: Runs, Size: memory.Line})
	case column == s.Analysis.Group:
		c.cannotTell(RunsOfGroups)
	default:
		d.found(c, Finding{Kind: Runs, Size: memory.Line, Role: &dataset.RoleGroup, Column: column})
	}
}

// sortingCategory is a column whose values come in long runs and between which the residuals differ, the group if
// it is one; or table.None.
func (s *Study) sortingCategory() int {
	found := table.None
	for _, g := range s.Groupings() {
		if g.Column == s.Analysis.X || g.Column == s.Analysis.Y || len(g.Names) > maxLevels ||
			5*g.Runs() > len(g.Codes) ||
			found != table.None && g.Column != s.Analysis.Group {
			continue
		}
		if sample := s.sampleOf(g.Rows); sample.fit.ResidualSE.V > 0 &&
			sample.differ(g, sample.beyondBends()).P.V < clusterAlarm {
			found = g.Column
		}
	}
	return found
}

// sortingMakesRuns reports whether independent rows would have runs in this order too. They
// do if they were sorted by y, even within groups or ties of x, or by x where the data bend.
func (d *Diagnosis) sortingMakesRuns(x, y []float64) bool {
	var rises, falls int // of y, where x repeats
	for i := 1; i < len(x); i++ {
		if x[i] == x[i-1] && y[i] > y[i-1] {
			rises++
		} else if x[i] == x[i-1] && y[i] < y[i-1] {
			falls++
		}
	}
	if rises+falls > len(x)/10 && isOneWay(rises, falls) {
		return true
	}
	if rises, falls, _ := roworder.Steps(slices.Values(x)); isOneWay(rises, falls) {
		_, bends := clearestBend(d.shape.Curve(), d.shape.Wave())
		return bends && min(rises, falls) == 0 // an x that starts again is one subject after another
	}
	rises, falls, _ = roworder.Steps(slices.Values(y))
	return isOneWay(rises, falls)
}

// isOneWay reports whether nine steps in ten go the same way.
func isOneWay(rises, falls int) bool { return 10*min(rises, falls) <= rises+falls }
