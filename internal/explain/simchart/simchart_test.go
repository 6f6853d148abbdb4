package simchart

import (
	"math"
	"testing"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain/simtext"
)

func TestAnIntervalIsAMissJustWhenItLacksTheTruth(t *testing.T) {
	v := Coverage{Population: sim.Population{N: 10, Slope: 0.5, Level: 0.5}}
	for run := range 40 {
		v.Estimates = append(v.Estimates, v.Estimate(1, run))
	}
	c := v.IntervalAxes()
	columns, _ := chart.NewScale(c.X, 60, chart.Spacing{})
	v.AddIntervals(&c, columns)
	misses := 0
	for _, path := range c.Paths {
		covers := path.Points[0].Y <= 0.5 && 0.5 <= path.Points[1].Y
		if covers == (path.Role == chart.Miss) {
			t.Errorf("%v has the role %v", path.Points, path.Role)
		}
		if !covers {
			misses++
		}
	}
	if len(c.Paths) != 40 || misses == 0 || misses == 40 {
		t.Errorf("%d of %d intervals miss", misses, len(c.Paths))
	}
}

// In z-scores the line is y = r·x. Here r = 0.8, and the top row goes from 1.5 to 0.5 over an SD of √(5/3).
func TestTheRetestMovesFromTheDiagonalToTheFittedLine(t *testing.T) {
	r := Retest{Retest: simtext.Retest{Retest: sim.Retest{
		Stage: sim.StageRetest, Study: study.OfPoints([]float64{1, 2, 3, 4}, []float64{1, 2, 4, 3}), Rows: 1,
	}}}
	r.Group = r.GroupKey().Choose()
	for progress, want := range map[float64]struct{ slope, end float64 }{0: {1, 1.5}, 0.5: {0.9, 1}, 1: {0.8, 0.5}} {
		r.Progress = progress
		slope := r.Scatter().Curves[1].At(1)
		end := r.Journey("", r.Group.Chosen, 10).Paths[0].Points[1].Y * math.Sqrt(5.0/3)
		if !(math.Hypot(slope-want.slope, end-want.end) < 1e-12) {
			t.Errorf("at %v the slope is %v and the row is at %v, want %v", progress, slope, end, want)
		}
	}
}
