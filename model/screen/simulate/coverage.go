package simulate

import (
	"fmt"
	"strconv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// coverage draws sample after sample from a known line.
type coverage struct {
	Size      int            `cbor:"size"` // places in the controls' lists
	Slope     int            `cbor:"slope"`
	Level     int            `cbor:"level"`
	Estimates []sim.Estimate `cbor:"estimates"`
	Pending   int            `cbor:"pending"` // samples still to be drawn
}

// maxRuns bounds the samples that are remembered.
const maxRuns = 2000

var (
	trueSlopes = []float64{0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2}
	levels     = []float64{0.5, 0.8, 0.9, 0.95, 0.99}
)

func (c *coverage) restart() { c.Estimates, c.Pending = nil, 0 }

func (s *Screen) coverageSizes() []int {
	return s.bench.Limits.Sizes(5, 10, 15, 30, 100, 300, 1000, 3000, 10_000, 30_000)
}

func (s *Screen) population() sim.Population {
	c, sizes := &s.Coverage, s.coverageSizes()
	return sim.Population{N: sizes[min(c.Size, len(sizes)-1)], Slope: trueSlopes[c.Slope], Level: levels[c.Level]}
}

func (s *Screen) drawEstimate() {
	c := &s.Coverage
	if len(c.Estimates) >= maxRuns {
		c.Pending = 0
		s.host.Sayf("That is %d samples, the most that are kept. Press %s to start again.", maxRuns, actNewSeed)
		return
	}
	c.Estimates = append(c.Estimates, s.population().Estimate(s.bench.Seed, len(c.Estimates)))
}

func (s *Screen) coverage() simulation {
	c, share := &s.Coverage, "?"
	var x, y []float64
	if runs := len(c.Estimates); runs > 0 {
		x, y = s.population().Sample(s.bench.Seed, runs-1)
		share = format.Percent(float64(sim.CountCovering(c.Estimates)) / float64(runs))
	}
	return simulation{
		instructions: "Each sample from the true line gives its own slope and " + format.Percent(levels[c.Level]) +
			" interval. How often does that hold the true slope? Then try a tiny slope with a huge n.",
		controls: []ui.Control{
			ui.Among("n", &c.Size, s.coverageSizes(), strconv.Itoa).Then(c.restart),
			ui.Among("true slope", &c.Slope, trueSlopes, format.Number).Then(c.restart),
			ui.Among("level", &c.Level, levels, format.Percent).Then(c.restart),
		},
		proceed: s.drawEstimate, proceedLabel: "draw once",
		results: []doc.Result{
			{Label: "held the true slope", Figure: share}, {Label: "samples", Figure: format.Count(len(c.Estimates))},
		},
		x: x, y: y,
		compose: func(body *ui.Body, area views.Rect) { s.composeCoverage(body, area, x, y) },
	}
}

func (s *Screen) composeCoverage(body *ui.Body, area views.Rect, x, y []float64) {
	charts := simchart.Coverage{Population: s.population(), Estimates: s.Coverage.Estimates}
	left, right := area.SplitX(area.W * 3 / 8)
	if area.W < 60 && !s.bench.IsEnlarged() {
		right = area
	} else {
		body.Plot(left, charts.Lines(x, y)).Count()
	}
	top, bottom := right.SplitY((right.H + 1) * 5 / 9)
	intervals := body.Plot(top, charts.IntervalAxes())
	latest := charts.AddIntervals(&intervals.Chart, intervals.View.X)
	body.Plot(bottom, charts.Slopes())
	if x == nil {
		body.Say(s.host.Sprintf("Press %s to draw a sample of %d, or %s to draw a hundred.",
			actProceed, charts.N, actDrawMany))
		return
	}
	misses := len(latest) - sim.CountCovering(latest)
	intervals.Notes = []string{
		fmt.Sprintf("the latest %d; %d missed, in bold", len(latest), misses),
		fmt.Sprintf("%d of %d missed", misses, len(latest)),
	}
	body.Say(simtext.CoverageText(charts.Estimates))
}
