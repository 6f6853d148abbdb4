package model

import (
	"fmt"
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
		HideAll: m.hidden.numbers, HideLine: e.eye.conceals(),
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
	names := []string{s.Source.Title() + ", " + s.Count(), s.Source.Name + ", " + s.Count(), s.Count()}
	if e.alone || box.H < 12 {
		e.scatter, e.lower = views.NewPlot(box, upper), nil
	} else {
		e.scatter, e.lower = views.NewFitStack(box, upper, e.residualChart())
		lowerKey := exploreClouds{selected: key.selected}
		if e.eye != nil {
			e.lower.Title, lowerKey.line = "your residuals", e.eye.line
		}
		e.lowerBins.fill(m, e.lower, lowerKey, m.within(quickToBin))
	}
	e.scatter.Notes = names
	e.drawErrors()
	e.scatterBins.fill(m, e.scatter, key, m.within(quickToWalk) || m.within(quickToBin) && len(upper.Clouds) <= 3)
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
		extra = append(extra, views.FieldItems(field)...)
	}
	if e.resistant && !card.HideAll {
		extra = append(extra, views.RobustItems(e.currentRobust())...)
	}
	if (e.trace || e.hand.walks()) && !card.HideAll {
		extra = append(extra, views.TraceItems(e.hand.traceAfter(m.data), max(1, (box.H-24)/5))...)
	}
	switch p, one := m.only(); {
	case one && !card.HideAll && !card.HideLine:
		extra = append(extra, views.PointItems(s, p)...)
	case len(m.selection.rows) > 1:
		extra = append(extra, views.Heading("Selection"), views.Pair("points", format.Count(len(m.selection.rows))))
	case e.cursorShown && e.eye == nil && m.predict == nil:
		extra = append(append(extra, views.Heading("Cursor")), views.PlaceItems(s, e.cursorPlace())...)
	case len(extra) == 0 && !m.narrated && !m.theme.Present && s.Source.Kind == dataset.FromSample:
		extra = views.SampleItems(s.Source.Sample)
	}
	return card.Side(m.theme, box, folded, extra)
}

func (e *explore) currentRobust() *study.Robust {
	return e.robust.current(e.m, e.m.study, e.m.within(quickToPair), e.m.study.Robust)
}

func (e *explore) message(field *chart.Field, in *stats.Inference) views.Span {
	m, s := e.m, e.m.study
	prediction, predicting := m.prediction(in)
	var text string
	switch {
	case e.eye != nil:
		text = e.eye.message(&s.Fit)
	case e.corner != nil:
		text = m.selectionText()
		if text == "" {
			text = "Stretch the box over some points, with the arrows or by dragging."
		}
	case m.hidden.numbers:
		text = m.selectionText()
	case e.hand != nil && !e.hand.moved:
		text = fmt.Sprintf("Holding %s. The arrows move it finely, and farther with Shift.", s.Name(e.hand.row))
	case e.hand != nil:
		text = format.Sentence("moving " + s.Name(e.hand.row) + ": " + s.Shift(m.before, &s.Fit))
	case len(m.selection.rows) > 0:
		text = m.selectionText()
	case predicting && prediction.Extrapolation:
		return views.Span{Text: s.PredictionText(prediction), Ink: views.Warn}
	case predicting:
		text = s.PredictionText(prediction)
	case field != nil && e.influence == chart.OfR:
		text = "Shades show how far one new point would move r: toward ±1 far along the line, and toward 0 far off it."
	case field != nil:
		text = "Shades show how far one new point would move the slope. Straight above or below the mean point it does not tilt the line, which pivots there."
	case e.signs:
		text = "Each point adds the product of its two z-scores to r: positive where x and y lie on the same side of their means, negative where they differ."
	case e.standardised:
		text = "In z-scores, standard deviations from the mean, the slope is r and the line passes through (0, 0)."
	default:
		text = e.invitation()
	}
	return views.Span{Text: text}
}

// invitation says what to try when nothing else is going on.
func (e *explore) invitation() string {
	m, s := e.m, e.m.study
	if s.Fit.N < 2 {
		return fmt.Sprintf("Click to add points, or move the cursor with the arrows and press %s. Two points make a line.", m.keyFor("add"))
	}
	if missing := s.Missing(&s.Fit); missing != "" {
		return format.Sentence("there is " + missing)
	}
	if e.previews() {
		return fmt.Sprintf("The dotted line and the \"if added\" column show the fit with a new point at the cursor. Press %s to add it.", m.keyFor("add"))
	}
	if m.narrated {
		return ""
	}
	if d := m.currentDiagnosis(); d != nil && d.Hidden != nil {
		return fmt.Sprintf("%s Press %s to select them.", s.HiddenText(d.Hidden), m.keyFor("hidden-group"))
	}
	if s.Fit.Exact {
		return "The points lie exactly on a line. Drag one, or click an empty place to add one, and watch r."
	}
	return fmt.Sprintf("Try it: press %s to find the point that matters most, then %s to drop it. Or drag any point, or click an empty place to add one.",
		m.keyFor("influential"), m.keyFor("drop"))
}

func (e *explore) hints() []hint {
	m := e.m
	var hints []hint
	switch {
	case e.eye != nil:
		return []hint{{"steer-line", "raise, tilt"}, {"reveal-line", "reveal best"}, {"errors", "squares"}, {"leave-eye", "leave"}}
	case e.hand != nil:
		hints = []hint{{"carry", "move it"}, {"put-down", "put down"}, {"put-back", "put back"}}
	case e.corner != nil:
		return []hint{{"cursor", "stretch"}, {"close-box", "done"}, m.toDrop(), {"cancel-box", "cancel"}}
	case len(m.selection.rows) > 1:
		hints = []hint{m.toDrop(), {"delete", "remove"}, m.undoHint(), {"deselect", "select nothing"}}
	case len(m.selection.rows) == 1:
		hints = []hint{m.toDrop(), {"pick-up", "move"}, m.undoHint(), {"next", "next"}, {"influential", "most influential"}, {"type", "type"}, {"walk-y", "walk"}}
	case m.predict != nil:
		hints = []hint{{"slide", "slide"}, {"predict", "type x"}, {"stop-predicting", "stop predicting"}}
	case m.study.Fit.N < 3:
		hints = []hint{{"add", "add"}, {"cursor", "cursor"}, {"type", "type a point"}, m.undoHint(), {"open", "open"}, {"quit", "quit"}}
	default:
		hints = []hint{{"influential", "most influential"}, {"next", "select"}, {"add", "add"}, m.undoHint(), {"map", "map"}, {"open", "open"},
			{"quit", "quit"}, {"box", "box"}, {"predict", "predict"}, {"eye", "fit by eye"}, {"columns", "columns"}, {"save", "save"}}
	}
	for _, p := range []*views.Plot{e.scatter, e.lower} {
		if p != nil && p.Bins != nil && p.Bins.Hidden() > 0 {
			return append([]hint{{"fit-axes", "fit axes"}}, hints...)
		}
	}
	return hints
}
