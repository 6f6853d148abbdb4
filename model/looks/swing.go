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
	still := l.choice.Still || bool(l.slow) || l.terminal.Colours == display.NoStyle
	if w.study != nil && s.Set != w.study.Set {
		still, w.editedAt = still || time.Since(w.editedAt) < swingFrames*swingFrameTime, time.Now()
	}
	switch {
	case still || dragging || !sameAxes || w.study == nil || s.Loaded != w.study.Loaded ||
		slices.ContainsFunc(plots, holdsPoint):
		w.framesLeft = 0
	case s.Set != w.study.Set || len(plots) > 0 && plots[0].LineOf != w.plots[0].LineOf:
		w.start(plots)
		if w.framesLeft > 0 && l.MaySwing != nil && !l.MaySwing() {
			w.framesLeft = 0
		}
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

func (w *swing) start(plots []*views.Plot) {
	w.offsets, w.framesLeft = make([]func(float64) float64, len(plots)), 0
	for i, p := range plots {
		from, to := drawnLine(w.plots[i]), drawnLine(p)
		if from == nil || to == nil {
			continue
		}
		// Neither is more than a cubic, so four places give the offset, with no chain of earlier swings to work
		// through.
		span := p.View.X.Range()
		var gaps [4]float64
		for k := range gaps {
			x := span.Min + span.Length()*float64(k)/3
			gaps[k] = from(x) - to(x)
		}
		if gaps != [4]float64{} {
			w.offsets[i] = func(x float64) float64 { return cubicThrough(gaps, 3*(x-span.Min)/span.Length()) }
			w.framesLeft = swingFrames
		}
	}
}

// cubicThrough is Lagrange's polynomial through the heights at 0, 1, 2 and 3.
func cubicThrough(h [4]float64, t float64) float64 {
	return (t-2)*(t-3)*(3*h[1]*t-h[0]*(t-1))/6 + t*(t-1)*(h[3]*(t-2)-3*h[2]*(t-3))/6
}

// drawnLine is where a plot draws its fitted line; nil if it has none.
func drawnLine(p *views.Plot) func(x float64) float64 {
	at := slices.IndexFunc(p.Chart.Curves, p.Swings)
	switch {
	case at < 0:
		return nil
	case p.Swing == nil:
		return p.Chart.Curves[at].At
	}
	return func(x float64) float64 { return p.Chart.Curves[at].At(x) + p.Swing(x) }
}

func holdsPoint(p *views.Plot) bool {
	return slices.ContainsFunc(p.Chart.Marks, func(m chart.Mark) bool { return m.Role == chart.Held })
}
