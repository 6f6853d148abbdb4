package simulate

import (
	"strconv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// A setting of r runs from −1 to 1 in this many steps to each side.
const rSteps = 20

func rAt(i int) float64 { return float64(i-rSteps) / rSteps }

func rControl(label string, at *int) ui.Control {
	return ui.Control{Label: label, At: at, Count: 2*rSteps + 1,
		Show: func(i int) string { return simtext.TwoDecimals(rAt(i)) }}
}

// dial reshapes one cloud as r turns. Draw counts the clouds, and the rest are places in the controls' lists.
type dial struct {
	R     int `cbor:"r"`
	Shape int `cbor:"shape"`
	Size  int `cbor:"size"`
	Draw  int `cbor:"draw"`
}

var dialSizes = []int{10, 30, 60, 100, 300, 1000}

func (s *Screen) dial() simulation {
	d := &s.Dial
	shape, r := sim.Shapes()[d.Shape], rAt(d.R)
	x, y := sim.Cloud(shape, dialSizes[d.Size], r, sim.Random(s.bench.Seed, d.Draw))
	c := simchart.Cloud("y against x, in z-scores", x, y)
	if shape == sim.Restricted {
		x, y = topThird(x, y)
		simchart.Restrict(&c, r, x, y)
	}
	drawn := explain.OfPoints(x, y)
	c.AddFit(&drawn.Fit, "")
	card := panel.FitCard{Study: drawn}.Card()

	// Each shape starts at the r that makes its point.
	start := func() { d.R = rSteps + []int{12, 0, 12, 17, 16}[d.Shape] }
	return simulation{
		instructions: "Turn r with left and right. The sample's r is exactly the dial's.",
		controls: []ui.Control{
			rControl("r", &d.R),
			ui.Among("shape", &d.Shape, sim.Shapes(), func(s sim.Shape) string { return string(s) }).Then(start),
			ui.Among("n", &d.Size, dialSizes, strconv.Itoa),
		},
		proceed: func() { d.Draw++ }, proceedLabel: "new cloud",
		results: card.Results(), x: x, y: y,
		compose: func(body *ui.Body, area views.Rect) {
			plots, side, folded := views.WithCard(area)
			body.Plot(plots, c).Count()
			body.Add(views.CardSide(body.Theme, card, side, folded, nil))
			body.Say(simtext.ShapeText(shape, r, drawn.Fit.R))
		},
	}
}

// topThird is the points with the highest x.
func topThird(allX, allY []float64) (x, y []float64) {
	for _, i := range sim.Ranking(allX, false)[:len(allX)/3] {
		x, y = append(x, allX[i]), append(y, allY[i])
	}
	return x, y
}
