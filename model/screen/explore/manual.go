package explore

import (
	"math"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// manualFit is the user's own line, fitted by eye. It stays while points are selected and edited.
type manualFit struct {
	Line     stats.Line `cbor:"line"`     // held at the middle of the data
	Reach    float64    `cbor:"reach"`    // from there to either end
	Revealed bool       `cbor:"revealed"` // the least-squares line shows too
	Errors   errorStyle `cbor:"errors"`
}

// errorStyle is how the residuals of a manual fit are drawn.
type errorStyle int

const (
	asSegments errorStyle = iota
	asSquares
	unmarked
	errorStyles
)

// maxErrors is the most residuals that are drawn; more would be a solid block.
const maxErrors = 150

// conceals reports whether the least-squares line must not be given away.
func (m *manualFit) conceals() bool { return m != nil && !m.Revealed }

func (m *manualFit) residualRange(s *explain.Study) chart.Range {
	r := chart.Extent(charts.ResidualsAbout(s, m.Line, chart.Window{}).Clouds...).Y.With(0)
	return r.With(-r.Min, -r.Max).Padded(chart.Padding)
}

func (e *Screen) startManualFit() {
	s := e.bench.Study
	span := chart.Range{Min: s.Fit.X.Min, Max: s.Fit.X.Max}
	e.Manual = &manualFit{Line: stats.Line{X0: span.Middle(), Y0: e.scatter.View.Y.Round(s.Fit.MeanY.V)},
		Reach: span.Length() / 2}
	e.Residuals = e.Manual.residualRange(s)
	e.bench.Select()
}

// typeLine asks for the user's line as an equation.
func (e *Screen) typeLine() {
	s := e.bench.Study
	intro := "Such as y = 3 + 2x, or y = 0.5x - 1."
	if s.X.Date || s.Y.Date || s.X.Log || s.Y.Log {
		intro = "Keep this form, and change the numbers."
	}
	equation := strings.NewReplacer("ŷ", "y", "·", "*").Replace(s.LineEquation(e.Manual.Line))
	dialog.Ask(e.host, "Your line", intro).Field("equation", equation, func(typed string) error {
		line, err := formula.ParseLine(typed, s.X.Notation(), s.Y.Notation(), s.Fit.X.Min, s.Fit.X.Max)
		if err != nil || e.Manual == nil { // in a class, the teacher may have ended the fit meanwhile
			return err
		}
		e.Manual.Line.Y0, e.Manual.Line.Slope = line.At(e.Manual.Line.X0), line.Slope
		e.Residuals = e.Manual.residualRange(s)
		return nil
	})
}

// drawErrors adds the residuals of the user's line to the scatter plot once it is
// laid out, since its scales say what is square.
func (e *Screen) drawErrors() {
	if e.Manual == nil || e.Manual.Errors == unmarked || !e.bench.Shown().Points {
		return
	}
	s := e.bench.Study
	sample := e.errorSample.Current(e.host.Jobs, s, job.AtOnce, func() (sample []chart.XY) {
		x, y := s.Set.Sample(maxErrors)
		for i := range x {
			sample = append(sample, chart.XY{X: x[i], Y: y[i]})
		}
		return sample
	})
	e.scatter.Chart.AddErrors(sample, e.Manual.Line, e.scatter.View, e.Manual.Errors == asSquares)
}

// isFittingLine reports whether the arrows and the mouse move the user's own line.
func (e *Screen) isFittingLine() bool {
	return e.Manual != nil && e.kind == resting && (e.pointer == nil || e.pointer.line != nil)
}

func (e *Screen) steerLine(s ui.Step) {
	tilt, rise := s.Times(5)
	stride, line := e.scatter.View.Y.FineStep()/2, &e.Manual.Line
	line.Y0 = shifted(line.Y0, float64(rise)*stride)
	line.Slope = shifted(line.Slope, float64(tilt)*chart.RoundBelow(2*stride/e.Manual.Reach))
}

// dragLine raises a line that was taken in its middle third, and otherwise tilts it about its far end.
func (e *Screen) dragLine(p *pointer) {
	line, rise, x, reach := *p.line, p.distance().Y, p.start().X, e.Manual.Reach
	if math.Abs(x-line.X0) > reach/3 {
		pivot := line.X0 - math.Copysign(reach, x-line.X0)
		tilt := rise / (x - pivot)
		line.Slope, rise = line.Slope+tilt, tilt*(line.X0-pivot)
	}
	line.Y0 += rise
	e.Manual.Line = line
}

func (e *Screen) leaveManualFit() {
	e.Manual, e.Residuals = nil, charts.ResidualRange(e.bench.Study, e.Window.Y)
}
