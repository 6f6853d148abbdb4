package model

import (
	"fmt"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/stats"
	"fulcrum/views"
)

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
	if m.following {
		return ""
	}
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
		return []hint{{"steer-line", "raise, tilt"}, {"reveal-line", map[bool]string{false: "reveal best", true: "hide best"}[e.eye.revealed]},
			{"errors", []string{"squares", "no marks", "segments"}[e.eye.errors]}, {"leave-eye", "stop"}}
	case e.hand != nil:
		hints = []hint{{"carry", "move it"}, {"put-down", "put down"}, {"put-back", "put back"}, {"trace", "trace"}, {"resistant", "resistant"}}
	case e.corner != nil:
		return []hint{{"cursor", "stretch"}, {"close-box", "done"}, m.toDrop(), {"cancel-box", "cancel"}}
	case len(m.selection.rows) > 1:
		hints = []hint{m.toDrop(), {"delete", "remove"}, m.undoHint(), {"deselect", "select nothing"}}
	case len(m.selection.rows) == 1:
		hints = []hint{m.toDrop(), {"pick-up", "move"}, m.undoHint(), {"next", "next"}, {"influential", "most influential"}, {"walk-y", "walk"}, {"type", "type"},
			{"walk-x", "walk in x"}, {"trace", "trace"}, {"resistant", "resistant line"}}
	case m.predict != nil:
		hints = []hint{{"slide", "slide"}, {"predict", "type x"}, {"stop-predicting", "stop predicting"}}
	case m.study.Fit.N < 3 || !m.study.Fit.Slope.OK():
		hints = []hint{{"add", "add"}, {"cursor", "cursor"}, {"type", "type a point"}, m.undoHint(), {"open", "open"}, {"quit", "quit"}}
	default:
		hints = []hint{{"influential", "most influential"}, {"next", "select"}, {"add", "add"}, m.undoHint(), {"map", "map"}, {"open", "open"},
			{"quit", "quit"}, {"box", "box"}, {"predict", "predict"}, {"resistant", "resistant line"}, {"eye", "fit by eye"}, {"columns", "columns"}, {"save", "save"}}
	}
	for _, p := range []*views.Plot{e.scatter, e.lower} {
		if p != nil && p.Bins != nil && p.Bins.Hidden() > 0 {
			return append([]hint{{"fit-axes", "fit axes"}}, hints...)
		}
	}
	return hints
}
