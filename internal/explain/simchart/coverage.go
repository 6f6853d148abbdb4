package simchart

import (
	"math"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/stats"
)

// Coverage draws samples from a known line.
type Coverage struct {
	sim.Population
	Estimates []sim.Estimate
}

// reach is how far from the truth the slope axis goes. A slope's standard error
// is about 1/√(n − 3), and an interval reaches a few of them further.
func (v Coverage) reach() float64 { return 4.5 / math.Sqrt(float64(v.N-3)) }

func (v Coverage) slopeAxis() chart.Axis {
	return chart.Axis{Name: "slope", Range: chart.Range{Min: v.Slope - v.reach(), Max: v.Slope + v.reach()}}
}

// Lines is the latest samples' lines about the true one, with the points x and y, which may be nil.
func (v Coverage) Lines(x, y []float64) chart.Chart {
	const maxLines = 30
	reach := 3 * math.Hypot(1, v.Slope)
	c := chart.Chart{
		Title: "the samples' lines",
		X:     chart.Axis{Name: "x", Range: chart.RangeOf(-3, 3), Signed: true},
		Y:     chart.Axis{Name: "y", Range: chart.RangeOf(-reach, reach), Signed: true},
	}
	for _, e := range v.Estimates[max(0, len(v.Estimates)-maxLines):] {
		c.AddFunction(chart.Trail, e.Line.At, "")
	}
	c.AddFunction(chart.Emphasis, stats.Line{Slope: v.Slope}.At, "true line")
	if x == nil {
		return c
	}
	c.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
	if v.N >= 1000 {
		c.X.Range, c.Y.Range = c.X.Range.Zoomed(1.5, 0), c.Y.Range.Zoomed(1.5, 0)
	}
	return c
}

// Slopes is the histogram of the samples' slopes.
func (v Coverage) Slopes() chart.Chart {
	c := chart.Chart{
		Title: "their slopes", X: v.slopeAxis(),
		Y: chart.Axis{Name: "samples", Range: chart.Range{Max: 4}, Counts: true},
	}
	c.AddUpright(chart.Emphasis, v.Slope)
	var slopes []float64
	for _, e := range v.Estimates {
		slopes = append(slopes, e.Line.Slope)
	}
	c.AddHistogram(chart.Point, slopes, nil, chart.RoundBelow(v.reach()/6))
	c.X = v.slopeAxis()
	return c
}

// IntervalAxes is the chart that AddIntervals fills once its width is known.
func (v Coverage) IntervalAxes() chart.Chart {
	return chart.Chart{
		Title: "intervals", X: chart.Axis{Range: chart.Range{Max: 1}, Named: []chart.Tick{}}, Y: v.slopeAxis(),
		// In their ink, so that it joins them where they cross.
		Curves: []chart.Curve{chart.Level(chart.Trail, v.Slope)},
	}
}

// AddIntervals stands the latest intervals side by side, one to a column, and returns them.
func (v Coverage) AddIntervals(c *chart.Chart, columns chart.Scale) []sim.Estimate {
	const room = 8 // for the truth's label
	latest := v.Estimates[max(0, len(v.Estimates)-max(1, columns.Cells-room)):]
	c.AddMark(chart.Target, chart.XY{columns.Centre(columns.Cells - room + 1), v.Slope}, "truth")
	for i, e := range latest {
		role, x := chart.Trail, columns.Value(float64(i)+0.25)
		if !e.Covers {
			role = chart.Miss
		}
		c.AddPath(role, chart.XY{x, e.CI.Low}, chart.XY{x, e.CI.High})
	}
	return latest
}
