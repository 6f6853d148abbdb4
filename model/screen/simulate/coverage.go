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

func coverageSizes(s *Screen) []int {
	return s.bench.Limits.Sizes(5, 10, 15, 30, 100, 300, 1000, 3000, 10_000, 30_000)
}

func (*coverage) name() string         { return "coverage" }
func (*coverage) proceedLabel() string { return "draw once" }
func (c *coverage) restart()           { c.Estimates, c.Pending = nil, 0 }
func (c *coverage) running() bool      { return c.Pending > 0 }

func (c *coverage) population(s *Screen) sim.Population {
	sizes := coverageSizes(s)
	return sim.Population{N: sizes[min(c.Size, len(sizes)-1)], Slope: trueSlopes[c.Slope], Level: levels[c.Level]}
}

func (c *coverage) controls(s *Screen) []ui.Control {
	return []ui.Control{
		ui.Among("n", &c.Size, coverageSizes(s), strconv.Itoa).Then(c.restart),
		ui.Among("true slope", &c.Slope, trueSlopes, format.Number).Then(c.restart),
		ui.Among("level", &c.Level, levels, format.Percent).Then(c.restart),
	}
}

func (c *coverage) instructions(*Screen) string {
	return fmt.Sprintf("Each sample from the true line gives its own slope and %s interval. "+
		"How often does that hold the true slope? Then try a tiny slope with a huge n.",
		format.Percent(levels[c.Level]))
}

func (c *coverage) proceed(s *Screen) {
	if len(c.Estimates) >= maxRuns {
		c.Pending = 0
		s.host.Sayf("That is %d samples, the most that are kept. Press %s to start again.", maxRuns, actNewSeed)
		return
	}
	c.Estimates = append(c.Estimates, c.population(s).Estimate(s.bench.Seed, len(c.Estimates)))
}

func (c *coverage) advance(s *Screen) {
	c.Pending--
	c.proceed(s)
}

func (c *coverage) sample(s *Screen) (x, y []float64) {
	if len(c.Estimates) == 0 {
		return nil, nil
	}
	return c.population(s).Sample(s.bench.Seed, len(c.Estimates)-1)
}

func (c *coverage) compose(s *Screen, body *ui.Body, area views.Rect) {
	charts := simchart.Coverage{Population: c.population(s), Estimates: c.Estimates}
	left, right := area.SplitX(area.W * 3 / 8)
	if area.W < 60 && !s.bench.IsEnlarged() {
		right = area
	} else {
		body.Add(body.Plot(left, charts.Lines(c.sample(s))).Count())
	}
	top, bottom := right.SplitY((right.H + 1) * 5 / 9)
	intervals := body.Plot(top, charts.IntervalAxes())
	latest := charts.AddIntervals(&intervals.Chart, intervals.View.X)
	body.Add(intervals, body.Plot(bottom, charts.Slopes()))

	if len(c.Estimates) == 0 {
		body.Say(s.host.Sprintf("Press %s to draw a sample of %d, or %s to draw a hundred.", actProceed, charts.N, actDrawMany))
		return
	}
	misses := len(latest) - sim.CountCovering(latest)
	intervals.Notes = []string{
		fmt.Sprintf("the latest %d; %d missed, in bold", len(latest), misses),
		fmt.Sprintf("%d of %d missed", misses, len(latest)),
	}
	body.Say(simtext.CoverageText(c.Estimates))
}

func (c *coverage) results(*Screen) []doc.Result {
	share := "?"
	if len(c.Estimates) > 0 {
		share = format.Percent(float64(sim.CountCovering(c.Estimates)) / float64(len(c.Estimates)))
	}
	return []doc.Result{{Label: "held the true slope", Figure: share},
		{Label: "samples", Figure: format.Count(len(c.Estimates))}}
}
