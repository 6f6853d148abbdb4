package model

import (
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/stats"
	"fulcrum/views"
)

// explore is the scatter plot with its residuals, where points are handled.
type explore struct {
	m *Model
	exploreState
	pressed *press

	scatter, lower         *views.Plot
	scatterBins, lowerBins binsMemo[exploreClouds]
	robust                 memo[*study.Study, *study.Robust]
	robustAsLoaded         memo[*points.Set, *study.Robust]
	smooth                 memo[*study.Study, *study.Smooth]
	errorSample            memo[*study.Study, []chart.XY]
}

type exploreState struct {
	// The axes hold still until the user moves them, or these change.
	source *dataset.Source
	loaded *points.Set

	window    chart.Window
	residuals chart.Range
	predicted float64 // the x that the window was last widened for

	cursor      chart.XY
	cursorShown bool
	cursorOn    *selection // the selection that the cursor last went to
	hand        *hand
	corner      *chart.XY // of a box being drawn; the cursor is the other
	eye         *eye
	overlays
}

// overlays is what is drawn besides the points and the line.
type overlays struct {
	influence                              chart.Quantity // "" for no map
	trace, resistant, lowess, bands, signs bool
	standardised, alone                    bool
	zScores                                stats.Fit // the fit whose z-scores label the axes
}

type exploreClouds struct {
	selected
	signs bool
	line  stats.Line
}

func newExplore(m *Model) *explore { return &explore{m: m} }

func (*explore) title() string { return "Explore" }

func (e *explore) state() any { return e.clone() }

func (e *explore) adopt(state any) { e.exploreState = state.(exploreState).clone() }

func (s exploreState) clone() exploreState {
	if s.hand != nil {
		s.hand = new(*s.hand)
		s.hand.trail = slices.Clone(s.hand.trail)
	}
	if s.hand.walks() {
		s.hand.walk = new(*s.hand.walk)
	}
	if s.eye != nil {
		s.eye = new(*s.eye)
	}
	return s
}

// follow starts afresh on other data, and fits the axes to other columns.
func (e *explore) follow() {
	s := e.m.study
	if s.Source != e.source {
		e.exploreState, e.pressed = exploreState{source: s.Source}, nil
	}
	if s.Loaded != e.loaded {
		e.loaded, e.eye, e.corner = s.Loaded, nil, nil
		e.fitAxes()
		e.cursor, e.cursorShown = chart.XY{X: e.window.X.Middle(), Y: e.window.Y.Middle()}, s.Set.Len() == 0
	}
	if p, ok := e.m.only(); ok && e.cursorOn != e.m.selection {
		e.cursor, e.cursorOn = chart.XY{X: p.X, Y: p.Y}, e.m.selection
		if e.hand == nil && e.pressed == nil && !e.m.justEdited {
			e.reveal(e.cursor)
		}
	}
	if e.hand == nil {
		e.zScores = s.Fit
	}
}

func (e *explore) compose(area views.Rect) body {
	e.follow()
	m, s := e.m, e.m.study
	in := s.Fit.Infer(m.Level)
	prediction, predicting := m.prediction(&in)
	if predicting && prediction.X != e.predicted {
		e.window, e.predicted = e.window.WithPrediction(prediction), prediction.X
	}

	card := views.FitCard{
		Study: s, Before: m.before, JustEdited: m.justEdited, Standardised: e.standardised,
		HideAll: m.hidden.numbers, HideLine: e.eye.conceals(), Terse: m.narrated,
	}
	card.Other, card.OtherName = e.otherFit()
	upper := e.scatterChart(card, &in)
	charts, side, folded := views.WithSide(area)
	e.layOut(charts, upper)

	b := body{message: e.message(upper.Field, &in), hints: e.hints()}
	if p, one := m.only(); m.inClass() && e.hand == nil && e.eye == nil && e.corner == nil {
		text, hints := m.classPlotBody()
		if b.hints = hints; len(m.selection.rows) == 0 && !predicting {
			b.say(text)
		} else if one && p.Row == m.room.Plot.Mine {
			b.message.Text = "Your point. " + b.message.Text
		}
	}
	b.add(e.scatter)
	if e.lower != nil {
		b.add(e.lower)
	}
	b.add(e.sidePanel(side, folded, card, upper.Field, &in))
	return b
}

// otherFit is the fit that the next action would give, and its heading.
func (e *explore) otherFit() (*stats.Fit, string) {
	m := e.m
	switch c := m.selectionContrast(); {
	case c != nil && c.With:
		return &c.Fit, "with"
	case c != nil:
		return &c.Fit, "without"
	case e.previews():
		at := e.cursorPlace()
		fit := stats.NewFit(m.study.Fit.Add(at.X, at.Y))
		return &fit, "if added"
	}
	return nil, ""
}

func (e *explore) previews() bool {
	return e.cursorShown && len(e.m.selection.rows) == 0 && e.corner == nil && e.eye == nil && e.m.predict == nil
}

func (e *explore) layOut(box views.Rect, upper chart.Chart) {
	m, s := e.m, e.m.study
	key := exploreClouds{selected: m.selectedMany(), signs: e.signs}
	quick := m.within(quickToWalk) || m.within(quickToBin) && len(upper.Clouds) <= 3 && len(m.selection.rows) <= quickToWalk
	names := []string{s.Source.Title() + ", " + s.Count(), s.Source.Name + ", " + s.Count(), s.Count()}
	if e.alone || box.H < 12 {
		e.scatter, e.lower = views.NewPlot(box, upper), nil
	} else {
		e.scatter, e.lower = views.NewFitStack(box, upper, e.residualChart())
		lowerKey := exploreClouds{selected: key.selected}
		if e.eye != nil {
			e.lower.Title, lowerKey.line = "your residuals", e.eye.line
		}
		e.lowerBins.fill(m, e.lower, lowerKey, quick)
	}
	e.scatter.Notes = names
	e.drawErrors()
	e.scatterBins.fill(m, e.scatter, key, quick)
}

func (e *explore) sidePanel(box views.Rect, folded bool, card views.FitCard, field *chart.Field, in *stats.Inference) views.Widget {
	m, s := e.m, e.m.study
	var extra []views.Item
	if e.eye != nil {
		extra = append(extra, views.OwnLineItems(&s.Fit, e.eye.line, e.eye.revealed)...)
	}
	if p, ok := m.prediction(in); ok && !card.HideAll && !card.HideLine {
		extra = append(extra, views.PredictionItems(s, p, m.Level)...)
	}
	if field != nil {
		extra = append(extra, views.FieldItems(m.theme, field)...)
	}
	if e.resistant && !card.HideAll {
		extra = append(extra, views.RobustItems(e.currentRobust(), e.loadedRobust())...)
	}
	// A tall panel has room for the trace unasked, once there is something to trace.
	if unasked := box.H >= 40 && m.before != nil; (e.trace != unasked || e.hand.walks()) && !card.HideAll {
		extra = append(extra, views.TraceItems(e.hand.traceAfter(m.data), max(1, (box.H-24)/5))...)
	}
	switch p, one := m.only(); {
	case one && !card.HideAll && !card.HideLine:
		extra = append(extra, views.PointItems(s, p)...)
	case len(m.selection.rows) > 1:
		extra = append(extra, views.Heading("Selection"), views.Pair("points", format.Count(len(m.selection.rows))))
	case e.cursorShown && e.eye == nil && m.predict == nil:
		extra = append(append(extra, views.Heading("Cursor")), views.PlaceItems(s, e.cursorPlace())...)
	case len(extra) == 0 && s.Set.DroppedCount() > 0:
		extra = views.DroppedItems(s)
	case len(extra) == 0 && !m.narrated && !m.theme.Present && s.Source.Kind == dataset.FromSample:
		extra = views.SampleItems(s.Source.Sample)
	}
	return card.Side(m.theme, box, folded, extra)
}

func (e *explore) currentRobust() *study.Robust {
	return e.robust.current(e.m, e.m.study, e.m.within(quickToPair), e.m.study.Robust)
}

func (e *explore) loadedRobust() *study.Robust {
	loaded := e.m.study.Snapshot
	if loaded.Set == loaded.Loaded || !e.m.within(quickToBin) { // ranking millions of rows once is work enough
		return e.currentRobust()
	}
	loaded.Set = loaded.Loaded
	return e.robustAsLoaded.current(e.m, loaded.Set, e.m.within(quickToPair), study.New(loaded).Robust)
}
