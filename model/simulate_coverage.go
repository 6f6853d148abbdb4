package model

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/stats"
	"fulcrum/views"
)

// coverage draws sample after sample from a known line.
type coverage struct {
	size, slope, level int
	estimates          []sim.Estimate
	pending            int // samples still to be drawn
}

// mostRuns bounds the samples that are remembered.
const mostRuns = 2000

func newCoverage() *coverage { return &coverage{size: 2, slope: 5, level: 3} }

func (*coverage) name() string         { return "coverage" }
func (*coverage) proceedLabel() string { return "draw one" }
func (c *coverage) restart()           { c.estimates, c.pending = nil, 0 }
func (c *coverage) isRunning() bool    { return c.pending > 0 }

func (c *coverage) clone() simulation {
	clone := *c
	clone.estimates = slices.Clip(c.estimates)
	return &clone
}

func coverageSizes(m *Model) []int {
	return m.sizes(5, 10, 15, 30, 100, 300, 1000, 3000, 10_000, 30_000)
}
func trueSlopes() []float64 { return []float64{0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2} }
func levels() []float64     { return []float64{0.5, 0.8, 0.9, 0.95, 0.99} }

func (c *coverage) population(m *Model) sim.Population {
	sizes := coverageSizes(m)
	return sim.Population{N: sizes[min(c.size, len(sizes)-1)], Slope: trueSlopes()[c.slope], Level: levels()[c.level]}
}

func (c *coverage) controls(m *Model) []control {
	return []control{
		among("n", &c.size, coverageSizes(m), strconv.Itoa).then(c.restart),
		among("true slope", &c.slope, trueSlopes(), format.Number).then(c.restart),
		among("level", &c.level, levels(), format.Percent).then(c.restart),
	}
}

func (c *coverage) narration(m *Model) string {
	return fmt.Sprintf("Each sample from the true line gives its own slope and %s interval. How often does that hold the true slope? Then try a tiny slope with a huge n.",
		format.Percent(c.population(m).Level))
}

func (c *coverage) proceed(m *Model) {
	if len(c.estimates) >= mostRuns {
		c.pending = 0
		m.say(fmt.Sprintf("That is %d samples, the most that are kept. Press %s to start again.", mostRuns, m.keyFor("new-seed")))
		return
	}
	c.estimates = append(c.estimates, c.population(m).Estimate(m.seed, len(c.estimates)))
}

func (c *coverage) advance(m *Model) {
	c.pending--
	c.proceed(m)
}

func (c *coverage) sample(m *Model) (x, y []float64) {
	if len(c.estimates) == 0 {
		return nil, nil
	}
	return c.population(m).Sample(m.seed, len(c.estimates)-1)
}

func (c *coverage) covered() (count int) {
	for _, e := range c.estimates {
		if e.Covers {
			count++
		}
	}
	return count
}

func (c *coverage) compose(m *Model, b *body, area views.Rect) {
	p := c.population(m)
	left, right := area.SplitX(area.W * 3 / 8)
	if area.W < 60 {
		right = area
	} else {
		b.add(views.NewPlot(left, c.linesChart(m, p)).Count())
	}

	// A slope's standard error is about 1/√(n − 3), and an interval reaches a few of them further.
	reach := 4.5 / math.Sqrt(float64(p.N-3))
	slopes := chart.Axis{Name: "slope", Range: chart.Range{Min: p.Slope - reach, Max: p.Slope + reach}}
	truth := chart.Upright(chart.Emphasis, p.Slope)
	pile := chart.Chart{Title: "their slopes", X: slopes, Y: chart.Axis{Name: "samples", Range: chart.Range{Max: 4}, Counts: true}, Paths: []chart.Path{truth}}
	var values []float64
	for _, e := range c.estimates {
		values = append(values, e.Line.Slope)
	}
	pile.AddHistogram(chart.Point, values, chart.RoundBelow(reach/6))
	pile.X = slopes
	top, bottom := right.SplitY((right.H + 1) * 5 / 9)
	b.add(c.intervalsPlot(top, slopes, p.Slope), views.NewPlot(bottom, pile))

	if len(c.estimates) == 0 {
		b.say(fmt.Sprintf("Press %s to draw a sample of %d, or %s to draw a hundred.", m.keyFor("proceed"), p.N, m.keyFor("draw-many")))
		return
	}
	last, runs := c.estimates[len(c.estimates)-1], len(c.estimates)
	b.say(fmt.Sprintf("Holding the true slope: %d of %s (%s). The latest: slope %s, interval %s, %s, R² = %s.",
		c.covered(), format.Plural(runs, "interval"), format.Percent(float64(c.covered())/float64(runs)), format.Number(last.Line.Slope),
		format.Interval(last.CI, format.Number), format.PIs(last.P.V), format.Number(last.RSquared.V)))
}

// intervalsPlot stands the latest intervals side by side, one to a column.
func (c *coverage) intervalsPlot(box views.Rect, slopes chart.Axis, truth float64) *views.Plot {
	p := views.NewPlot(box, chart.Chart{
		Title: "intervals", X: chart.Axis{Range: chart.Range{Max: 1}, Named: []chart.Tick{}}, Y: slopes,
		Curves: []chart.Curve{chart.Level(chart.Trail, truth)}, // in their ink, so that it joins them where they cross
	})
	const room = 8 // for the truth's label
	latest, misses := c.estimates[max(0, len(c.estimates)-max(1, p.Area.W-room)):], 0
	p.Chart.Marks = []chart.Mark{{Role: chart.Target, XY: chart.XY{X: p.View.X.Centre(p.Area.W - room + 1), Y: truth}, Label: "truth"}}
	for i, e := range latest {
		role, x := chart.Trail, p.View.X.Value(float64(i)+0.25)
		if !e.Covers {
			role, misses = chart.Miss, misses+1
		}
		p.Chart.Paths = append(p.Chart.Paths, chart.Path{Role: role, Points: []chart.XY{{X: x, Y: e.CI.Low}, {X: x, Y: e.CI.High}}})
	}
	if len(latest) > 0 {
		p.Notes = []string{fmt.Sprintf("the latest %d; %d missed, in bold", len(latest), misses), fmt.Sprintf("%d of %d missed", misses, len(latest))}
	}
	return p
}

func (c *coverage) linesChart(m *Model, p sim.Population) chart.Chart {
	const mostLines = 30
	reach := 3 * math.Hypot(1, p.Slope)
	lines := chart.Chart{
		Title: "the samples' lines",
		X:     chart.Axis{Name: "x", Range: chart.Range{Min: -3, Max: 3}, Signed: true},
		Y:     chart.Axis{Name: "y", Range: chart.Range{Min: -reach, Max: reach}, Signed: true},
	}
	for _, e := range c.estimates[max(0, len(c.estimates)-mostLines):] {
		lines.AddCurve(chart.Curve{Role: chart.Trail, At: e.Line.At, Span: chart.Everywhere()}, "")
	}
	lines.AddCurve(chart.Curve{Role: chart.Emphasis, At: stats.Line{Slope: p.Slope}.At, Span: chart.Everywhere()}, "true line")
	if x, y := c.sample(m); x != nil {
		lines.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
		if p.N >= 1000 {
			lines.X.Range, lines.Y.Range = lines.X.Range.Zoomed(1.5, 0), lines.Y.Range.Zoomed(1.5, 0)
		}
	}
	return lines
}
