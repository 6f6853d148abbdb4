package model

import (
	"fmt"
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/stats"
	"fulcrum/views"
)

// eye is the user's own line, fitted by eye.
type eye struct {
	line     stats.Line // held at the middle of the data
	reach    float64    // from there to either end
	revealed bool
	errors   errorStyle

	// A drag moves the line by a height at grabbedAt, about a pivot if it has one.
	before           stats.Line
	grabbedAt, pivot float64
}

type errorStyle int

const (
	asSegments errorStyle = iota
	asSquares
	unmarked
	errorStyles
)

// mostErrors is the most residuals that are drawn; more would be a solid block.
const mostErrors = 150

// conceals reports whether the least-squares line must not be given away.
func (y *eye) conceals() bool { return y != nil && !y.revealed }

func (e *explore) eyeActions() []action {
	active := func() bool { return e.eye != nil }
	return []action{
		{id: "steer-line", help: "Raise or lower your line; left and right tilt it", steer: e.steerLine, when: active},
		{id: "reveal-line", keys: keys("enter"), help: "Reveal the least-squares line, or hide it", run: func() { e.eye.revealed = !e.eye.revealed }, when: active},
		{id: "errors", keys: keys("r"), help: "Show your residuals as segments, as squares, or not", run: func() { e.eye.errors = (e.eye.errors + 1) % errorStyles }, when: active},
		{id: "leave-eye", keys: keys("esc", "y"), help: "Stop fitting by eye", when: active, run: func() {
			e.eye = nil
			e.residuals = chart.ResidualRange(e.m.study, e.window.Y)
		}},
	}
}

func (e *explore) startEye() {
	s := e.m.study
	span := chart.Range{Min: s.Fit.X.Min, Max: s.Fit.X.Max}
	e.eye = &eye{line: stats.Line{X0: span.Middle(), Y0: e.scatter.View.Y.Round(s.Fit.MeanY.V)}, reach: span.Length() / 2}
	e.residuals = e.eye.residualRange(s)
	e.m.choose()
}

func (y *eye) residualRange(s *study.Study) chart.Range {
	r := chart.Extent(chart.ResidualsAbout(s, y.line, chart.Window{}).Clouds...).Y.With(0)
	return r.With(-r.Min, -r.Max).Padded(chart.Padding)
}

func (e *explore) steerLine(s step) {
	tilt, rise := s.times(5)
	stride, line := e.scatter.View.Y.FineStep()/2, &e.eye.line
	line.Y0 = shifted(line.Y0, float64(rise)*stride)
	line.Slope = shifted(line.Slope, float64(tilt)*chart.RoundBelow(2*stride/e.eye.reach))
}

// grab takes the line at a column: in the middle third to raise it, and elsewhere
// to tilt it about the far end.
func (y *eye) grab(plot *views.Plot, column int) {
	y.before, y.grabbedAt, y.pivot = y.line, plot.View.X.Centre(plot.Cell(column, 0).Col), math.NaN()
	if from := y.grabbedAt - y.line.X0; math.Abs(from) > y.reach/3 {
		y.pivot = y.line.X0 - math.Copysign(y.reach, from)
	}
}

func (y *eye) drag(rise float64) {
	y.line = y.before
	if math.IsNaN(y.pivot) {
		y.line.Y0 += rise
		return
	}
	tilt := rise / (y.grabbedAt - y.pivot)
	y.line.Slope, y.line.Y0 = y.line.Slope+tilt, y.line.Y0+tilt*(y.line.X0-y.pivot)
}

// excess is the user's sum of squares as a multiple of the least possible.
func (y *eye) excess(fit *stats.Fit) stats.Value {
	return stats.Defined(fit.SumOfSquares(y.line).V / fit.SSResidual.V)
}

func (y *eye) message(fit *stats.Fit) string {
	switch excess := y.excess(fit); {
	case !y.revealed:
		return "Make the sum of squared residuals as small as you can. Up and down raise your line, left and right tilt it; or drag its middle or an end."
	case !excess.OK():
		return "The least-squares line is the one line with the smallest sum of squared residuals."
	case excess.V < 2:
		return fmt.Sprintf("Your sum of squares is %s above the least possible. No line beats the least-squares line.", format.Percent(excess.V-1))
	default:
		return fmt.Sprintf("Your sum of squares is %s times the least possible. No line beats the least-squares line.", format.Digits(excess.V, 3))
	}
}

// drawErrors adds the residuals of the user's line to the laid-out scatter plot,
// whose scales say what is square.
func (e *explore) drawErrors() {
	m, s := e.m, e.m.study
	if e.eye == nil || e.eye.errors == unmarked || m.hidden.points {
		return
	}
	sample := e.errorSample.current(m, s, true, func() (sample []chart.XY) {
		x, y := s.Set.Sample(mostErrors)
		for i := range x {
			sample = append(sample, chart.XY{X: x[i], Y: y[i]})
		}
		return sample
	})
	const cellAspect = 2 // a cell is about twice as high as it is wide
	view, line := e.scatter.View, e.eye.line
	for _, p := range sample {
		foot := chart.XY{X: p.X, Y: line.At(p.X)}
		path := []chart.XY{p, foot}
		if e.eye.errors == asSquares {
			side := math.Abs(p.Y-foot.Y) / view.Y.CellSize() * cellAspect * view.X.CellSize()
			far := p.X - math.Copysign(side, p.X-line.X0)
			path = append(path, chart.XY{X: far, Y: foot.Y}, chart.XY{X: far, Y: p.Y}, p)
		}
		e.scatter.Chart.Paths = append(e.scatter.Chart.Paths, chart.Path{Role: chart.Error, Points: path})
	}
}
