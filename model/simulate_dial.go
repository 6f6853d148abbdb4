package model

import (
	"fmt"
	"math"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/sim"
	"fulcrum/internal/study"
	"fulcrum/stats"
	"fulcrum/views"
)

// A setting of r runs from −1 to 1 in this many steps to each side.
const rSteps = 20

func rAt(i int) float64 { return float64(i-rSteps) / rSteps }

func rControl(label string, at *int) control {
	return control{label: label, at: at, count: 2*rSteps + 1, show: func(i int) string { return twoDecimals(rAt(i)) }}
}

// cloudChart is points in z-scores, on axes that hold still as r changes.
func cloudChart(title string, x, y []float64) chart.Chart {
	reach := 2.5
	for i := range x {
		reach = max(reach, math.Abs(x[i]), math.Abs(y[i]))
	}
	reach = math.Ceil(max(reach, 3))
	return chart.Chart{
		Title:  title,
		X:      chart.Axis{Name: "x", Range: chart.NoRange().With(x...).Padded(chart.Padding), Signed: true},
		Y:      chart.Axis{Name: "y", Range: chart.Range{Min: -reach, Max: reach}, Signed: true},
		Clouds: []chart.Cloud{chart.Dots(chart.Point, x, y, nil)},
	}
}

// dial morphs one cloud as r turns.
type dial struct{ r, shape, size, draw int }

func newDial() *dial { return &dial{r: rSteps + 12, size: 2} }

func (*dial) name() string         { return "dial" }
func (*dial) proceedLabel() string { return "new cloud" }
func (d *dial) proceed(*Model)     { d.draw++ }
func (d *dial) restart()           { d.draw = 0 }
func (d *dial) clone() simulation  { return new(*d) }

func dialSizes() []int { return []int{10, 30, 60, 100, 300, 1000} }

func (d *dial) theShape() sim.Shape { return sim.Shapes()[d.shape] }

func (d *dial) controls(*Model) []control {
	// Each shape starts at the r that makes its point.
	start := func() { d.r = rSteps + []int{12, 0, 12, 17, 16}[d.shape] }
	return []control{
		rControl("r", &d.r),
		among("shape", &d.shape, sim.Shapes(), func(s sim.Shape) string { return string(s) }).then(start),
		among("n", &d.size, dialSizes(), strconv.Itoa),
	}
}

func (d *dial) narration(*Model) string {
	return "Turn r with left and right. The sample's r is exactly the dial's. Down picks another setting, such as the shape."
}

func (d *dial) all(m *Model) (x, y []float64) {
	return sim.Cloud(d.theShape(), dialSizes()[d.size], rAt(d.r), sim.Random(m.seed, d.draw))
}

// sample is the whole cloud or, for a restricted range, its top third in x.
func (d *dial) sample(m *Model) (x, y []float64) {
	allX, allY := d.all(m)
	if d.theShape() != sim.Restricted {
		return allX, allY
	}
	for _, i := range sim.Ranking(allX, false)[:len(allX)/3] {
		x, y = append(x, allX[i]), append(y, allY[i])
	}
	return x, y
}

func (d *dial) compose(m *Model, b *body, area views.Rect) {
	x, y := d.all(m)
	c := cloudChart("y against x, in z-scores", x, y)
	x, y = d.sample(m)
	fit := stats.FitPoints(x, y)
	if d.theShape() == sim.Restricted {
		c.Clouds[0].Role = chart.Faint
		c.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
		c.AddCurve(chart.Curve{Role: chart.Ghost, At: stats.Line{Slope: rAt(d.r)}.At, Span: chart.Everywhere()}, "everyone")
	}
	c.AddFit(&fit, "")
	charts, side, folded := views.WithSide(area)
	b.add(views.NewPlot(charts, c).Count(), views.FitCard{Study: &study.Study{Fit: fit}}.Side(m.theme, side, folded, nil))
	b.say(map[sim.Shape]string{
		sim.Oval:       "r says how closely the points follow a straight line, and which way it tilts.",
		sim.Curve:      "At r = 0 this y follows x almost perfectly. r only sees straight lines.",
		sim.Fan:        "The same r as an even cloud would have, but the line predicts far better at the left than at the right.",
		sim.Clusters:   "The two clusters make the r. Within each one there is much less.",
		sim.Restricted: fmt.Sprintf("r is %s for everyone, and %s in the top third of x. A narrow range usually weakens r.", twoDecimals(rAt(d.r)), format.Value(fit.R, twoDecimals)),
	}[d.theShape()])
}
