package simulate

import (
	"strconv"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/doc"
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

func (*dial) name() string         { return "dial" }
func (*dial) proceedLabel() string { return "new cloud" }
func (d *dial) proceed(*Screen)    { d.Draw++ }
func (d *dial) restart()           { d.Draw = 0 }
func (d *dial) shape() sim.Shape   { return sim.Shapes()[d.Shape] }

func (d *dial) controls(*Screen) []ui.Control {
	// Each shape starts at the r that makes its point.
	start := func() { d.R = rSteps + []int{12, 0, 12, 17, 16}[d.Shape] }
	return []ui.Control{
		rControl("r", &d.R),
		ui.Among("shape", &d.Shape, sim.Shapes(), func(s sim.Shape) string { return string(s) }).Then(start),
		ui.Among("n", &d.Size, dialSizes, strconv.Itoa),
	}
}

func (*dial) instructions(*Screen) string {
	return "Turn r with left and right. The sample's r is exactly the dial's."
}

func (d *dial) cloud(s *Screen) (x, y []float64) {
	return sim.Cloud(d.shape(), dialSizes[d.Size], rAt(d.R), sim.Random(s.bench.Seed, d.Draw))
}

// sample is the whole cloud or, for a restricted range, its top third in x.
func (d *dial) sample(s *Screen) (x, y []float64) {
	allX, allY := d.cloud(s)
	if d.shape() != sim.Restricted {
		return allX, allY
	}
	for _, i := range sim.Ranking(allX, false)[:len(allX)/3] {
		x, y = append(x, allX[i]), append(y, allY[i])
	}
	return x, y
}

func (d *dial) compose(s *Screen, body *ui.Body, area views.Rect) {
	x, y := d.cloud(s)
	c := simchart.Cloud("y against x, in z-scores", x, y)
	if d.shape() == sim.Restricted {
		x, y = d.sample(s)
		simchart.Restrict(&c, rAt(d.R), x, y)
	}
	drawn := explain.OfPoints(x, y)
	c.AddFit(&drawn.Fit, "")
	plots, side, folded := views.WithCard(area)
	body.Add(body.Plot(plots, c).Count(), views.CardSide(s.host.Theme, panel.FitCard{Study: drawn}.Card(),
		side, folded, nil))
	body.Say(simtext.ShapeText(d.shape(), rAt(d.R), drawn.Fit.R))
}

func (d *dial) results(s *Screen) []doc.Result {
	return panel.FitCard{Study: explain.OfPoints(d.sample(s))}.Card().Results()
}
