package simchart

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/stats"
)

// Cloud is points in z-scores, on axes that hold still as r changes.
func Cloud(title string, x, y []float64) chart.Chart {
	reach := 3.0
	for i := range x {
		reach = max(reach, math.Abs(x[i]), math.Abs(y[i]))
	}
	reach = math.Ceil(reach)
	return chart.Chart{
		Title:  title,
		X:      chart.Axis{Name: "x", Range: chart.RangeOf(x...).Padded(chart.Padding), Signed: true},
		Y:      chart.Axis{Name: "y", Range: chart.RangeOf(-reach, reach), Signed: true},
		Clouds: []chart.Cloud{chart.Dots(chart.Point, x, y, nil)},
	}
}

// Restrict fades a Cloud whose correlation is r, and picks out some of its points.
func Restrict(c *chart.Chart, r float64, x, y []float64) {
	c.Clouds[0].Role = chart.Faint
	c.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
	c.AddFunction(chart.Ghost, stats.Line{Slope: r}.At, "everyone")
}

// GuessRecord is each guess of r against the truth.
func GuessRecord(g sim.Guesses) chart.Chart {
	whole := chart.Axis{Range: chart.RangeOf(-1, 1), Signed: true}
	c := chart.Chart{Title: "guess against truth", X: whole, Y: whole}
	c.AddFunction(chart.Guide, chart.Diagonal, "")
	c.X.Name, c.Y.Name = "true r", "guess"
	c.AddCloud(chart.Dots(chart.Chosen, g.Truths, g.Guessed, nil), "")
	return c
}

// LineUp is untitled residual plots on one scale, with no ticks that could tell them apart.
func LineUp(x []float64, residuals [][]float64) []chart.Chart {
	window := chart.Window{X: chart.RangeOf(x...),
		Y: chart.RangeOf(slices.Concat(residuals...)...)}.Padded(chart.Padding)
	var charts []chart.Chart
	for _, y := range residuals {
		charts = append(charts, chart.Chart{
			X:      chart.Axis{Range: window.X, Named: []chart.Tick{}},
			Y:      chart.Axis{Range: window.Y, Named: []chart.Tick{}},
			Curves: []chart.Curve{chart.Level(chart.Guide, 0)},
			Clouds: []chart.Cloud{chart.Dots(chart.Point, x, y, nil)},
		})
	}
	return charts
}

// Walks is a search's series and its best match over time, and one against the other.
func Walks(search sim.Search) (overTime, paired chart.Chart) {
	c := chart.Chart{
		Title: "over time",
		X:     chart.Axis{Name: "year", Range: chart.Range{Min: 1, Max: float64(search.Steps)}, Whole: true},
		Y:     chart.Axis{Name: "z-score", Range: chart.RangeOf(-2.5, 2.5), Signed: true},
	}
	add := func(role chart.Role, name string, walk []float64) {
		var places []chart.XY
		for i, v := range walk {
			places = append(places, chart.XY{float64(i + 1), v})
		}
		c.AddPath(role, places...)
		c.AddKey(role, name)
		c.Y.Range = c.Y.Range.With(walk...)
	}
	target := search.Target()
	add(chart.Own, "the series", target)
	if search.Tried == 0 {
		return c, chart.Chart{Empty: "No search yet"}
	}
	match := search.Match()
	add(chart.Fit, "best match", match)
	paired = Cloud("series against match", match, target)
	paired.AddFit(new(stats.FitPoints(match, target)), "")
	return c, paired
}
