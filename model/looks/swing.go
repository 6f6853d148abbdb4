package looks

import (
	"slices"
	"time"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/terminal/display"
	"fulcrum/views"
)

// A swing takes 200 ms.
const swingFrames, swingFrameTime = 6, time.Second / 30

// swing is the fitted lines on their way from where they were drawn to where they belong.
type swing struct {
	study      *explain.Study
	plots      []*views.Plot // as last composed
	offsets    []func(x float64) float64
	framesLeft int
	frameDue   bool
	editedAt   time.Time
}

// Swing starts or continues the swing of a page's fitted lines after an edit. It moves
// only what is drawn: the charts, and so every number and saved figure, are exact at once.
// A line follows a point that is being moved with no swing, and so it does
// through edits that come too fast for a swing to end, as from a key held down.
func (l *Looks) Swing(s *explain.Study, plots []*views.Plot, dragging bool) {
	w := &l.swing
	sameAxes := slices.EqualFunc(w.plots, plots, func(a, b *views.Plot) bool { return a.View == b.View })
	switch {
	case w.study == nil || l.choice.Still || bool(l.slow) || l.terminal.Colours == display.NoStyle || dragging ||
		!sameAxes || s.Loaded != w.study.Loaded || slices.ContainsFunc(plots, holdsPoint):
		w.framesLeft = 0
	case s.Set != w.study.Set || len(plots) > 0 && plots[0].LineOf != w.plots[0].LineOf:
		w.framesLeft = 0
		if time.Since(w.editedAt) >= swingFrames*swingFrameTime && w.aim(plots) && (l.MaySwing == nil || l.MaySwing()) {
			w.framesLeft = swingFrames
		}
		w.editedAt = time.Now()
	}
	w.study, w.plots = s, plots
	if w.framesLeft == 0 {
		return
	}
	// The share that is left falls as a square, so the line sets off at once and slows to a stop.
	left := float64(w.framesLeft) / (swingFrames + 1)
	for i, offset := range w.offsets {
		if offset != nil {
			plots[i].Swing = func(x float64) float64 { return left * left * offset(x) }
		}
	}
	if !w.frameDue {
		w.frameDue = true
		l.host.Jobs.After(swingFrameTime, func() { w.frameDue, w.framesLeft = false, max(0, w.framesLeft-1) })
	}
}

// aim notes how far each plot's line is from where it was, and reports whether any has moved.
func (w *swing) aim(plots []*views.Plot) (moved bool) {
	w.offsets = make([]func(float64) float64, len(plots))
	for i, p := range plots {
		if from, to := fittedLine(w.plots[i]), fittedLine(p); from != nil && to != nil {
			offset, span := func(x float64) float64 { return from(x) - to(x) }, p.View.X.Range()
			w.offsets[i], moved = offset, moved || offset(span.Min) != 0 || offset(span.Max) != 0
		}
	}
	return moved
}

// fittedLine is nil if the plot has none.
func fittedLine(p *views.Plot) func(x float64) float64 {
	if at := slices.IndexFunc(p.Chart.Curves, p.Swings); at >= 0 {
		return p.Chart.Curves[at].At
	}
	return nil
}

func holdsPoint(p *views.Plot) bool {
	return slices.ContainsFunc(p.Chart.Marks, func(m chart.Mark) bool { return m.Role == chart.Held })
}
