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

// The top row of four goes from 1.5 to 0.5 above the mean, over an SD of √(5/3).
func TestThePilesHoldEveryoneWhileTheMeanOfTheChosenMoves(t *testing.T) {
	r := Retest{Retest: simtext.Retest{Retest: sim.Retest{
		Stage: sim.StageRetest, Study: study.OfPoints([]float64{1, 2, 3, 4}, []float64{1, 2, 4, 3}), Rows: 1,
	}}}
	r.Group = r.GroupKey().Choose()
	for progress, want := range map[float64]float64{0: 1.5, 0.5: 1, 1: 0.5} {
		r.Progress = progress
		upper, lower := r.Piles()
		if at := lower.Marks[0].X * math.Sqrt(5.0/3); !(math.Abs(at-want) < 1e-12) {
			t.Errorf("at %v the mean is at %v, want %v", progress, at, want)
		}
		for _, c := range []chart.Chart{upper, lower} {
			people := map[chart.Role]float64{}
			for _, bar := range c.Bars {
				people[bar.Role] += bar.Height
			}
			if people[chart.Faint] != 4 || people[chart.Chosen] != 1 || c.X.Range != upper.X.Range {
				t.Errorf("at %v, %q holds %v", progress, c.Title, people)
			}
		}
	}
}
