package screen

import (
	"slices"

	"fulcrum/internal/doc"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// ChartActions apply on every screen that has a chart.
func (s *Set) ChartActions() []ui.Action {
	bench := s.Bench
	whyNot := func() string {
		if !bench.IsEnlarged() && len(views.Plots(s.widgets)) == 0 {
			return "there is no chart here"
		}
		return ""
	}
	next := func() {
		bench.Enlarged++
		if bench.Enlarged > max(1, len(bench.Enlargement.Plots)) {
			bench.Enlarged = 0
		}
	}
	return ui.InSection("Charts",
		ui.Action{
			ID: ui.ActEnlarge, Keys: ui.Keys("F"), Help: "Enlarge a chart; again for the next",
			Run: next, WhyNot: whyNot, KeepsGesture: true,
			When: func() bool { return !s.On(ui.Diagnose) }, // which enlarges the panel in focus, be it a chart or not
		},
		ui.Action{
			ID: ui.ActShrink, Keys: ui.Keys("esc"), Help: "Go back to all the charts",
			Run:  func() { bench.Enlarged = 0 },
			When: func() bool { return bench.IsEnlarged() && (len(bench.Selection()) == 0 || !s.ShowsData()) },
		},
	)
}

// Compose lays the active screen out in the room that a lesson's card leaves; card may be nil.
func (s *Set) Compose(area views.Rect, card *views.LessonCard) ui.Body {
	bench, rest := s.Bench, area
	var around []views.Widget
	if card != nil {
		var panel *views.Panel
		panel, rest = card.LayOut(s.host.Theme, area)
		around = append(around, panel)
	}
	if results := s.results(rest); results != nil {
		var band views.Widget
		band, rest = views.WithResults(rest, results)
		around = append(around, band)
	}
	bench.SpareLine = views.Rect{}
	if status := s.status(); status != nil {
		var line views.Widget
		line, rest, bench.SpareLine = views.WithStatus(s.host.Theme, rest, status)
		around = append(around, line)
	}
	s.releaseHidden()
	body := s.estimate(rest, s.composeActive(rest))
	body.Add(around...)
	if !bench.Shown().Conclusions {
		body.Say("")
	}
	s.area, s.widgets = area, body.Widgets
	return body
}

// results is the active screen's main figures, while presenting and if there is room for them.
func (s *Set) results(area views.Rect) []doc.Result {
	presenter, ok := s.Active().(ui.Presenter)
	if !ok || !s.host.Theme.Present || area.H < views.LeastForResults {
		return nil
	}
	results := presenter.Results(area)
	for i := range results {
		if !s.Bench.Shown().Numbers || !s.Bench.Shown().Conclusions && !s.On(ui.Explore) {
			results[i].Figure = "?"
		}
	}
	return results
}

// status says how the data behind a screen differ from those loaded. Explore says so in its own borders.
func (s *Set) status() []string {
	if !s.ShowsData() || s.On(ui.Explore) {
		return nil
	}
	return s.Bench.Status()
}

func (s *Set) composeActive(area views.Rect) ui.Body {
	bench, whole := s.Bench, area
	if _, has := s.Active().(ui.Controlled); has { // the settings stay under an enlarged chart
		whole.H--
	}
	bench.Enlargement = workbench.Enlargement{Body: whole}
	body := s.Active().Compose(area)
	plots := bench.Enlargement.Plots
	switch {
	case len(plots) == 0:
		if len(views.Plots(body.Widgets)) > 0 {
			body.Hints = append(body.Hints, ui.ActEnlarge.As("enlarge"))
		}
		return body
	case bench.Enlarged > len(plots): // the screen has fewer charts than it had
		bench.Enlarged = len(plots)
		return s.composeActive(area)
	}
	shown, hint := plots[bench.Enlarged-1], ui.ActEnlarge.As("back")
	if bench.Enlarged < len(plots) {
		hint.Label = "next chart"
	}
	body.Hints = slices.Insert(body.Hints, 0, hint)
	body.Widgets = slices.DeleteFunc(body.Widgets, func(w views.Widget) bool {
		_, isControls := w.(views.Controls)
		p, _ := w.(*views.Plot)
		return p != shown && !isControls
	})
	for _, p := range plots {
		if p != shown {
			p.Area = views.Rect{} // out of the mouse's reach
		}
	}
	return body
}

// Mouse gives an event to the active screen, unless it is a press on tabs that an enlarged chart covers.
func (s *Set) Mouse(e tea.MouseEvent) {
	enlarged := &s.Bench.Enlargement
	if len(enlarged.Plots) == 0 || e.Action != tea.MouseActionPress || e.Y != enlarged.Body.Y {
		s.Active().Mouse(e)
	}
}
