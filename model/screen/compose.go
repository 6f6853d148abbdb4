package screen

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// ChartActions apply on every screen that has a chart.
func (s *Set) ChartActions(menu ui.Menu) {
	bench := s.Bench
	whyNot := func() string {
		if !bench.IsEnlarged() && len(views.Plots(s.last.Widgets)) == 0 {
			return "there is no chart here"
		}
		return ""
	}
	// Diagnose enlarges the panel in focus, be it a chart or not.
	notDiagnosing := func() bool { return !s.On(ui.Diagnose) }
	next := func() {
		if s.last.Enlarged < len(s.last.Plots) || !bench.IsEnlarged() {
			bench.Enlarged++
		} else {
			bench.Enlarged = 0
		}
	}
	menu.When(notDiagnosing).InGesture().Unless(whyNot).Add(ui.ActEnlarge, "F", "Enlarge a chart; again for the next",
		next)
	escIsFree := func() bool { return bench.IsEnlarged() && (len(bench.Selection()) == 0 || !s.ShowsData()) }
	menu.When(escIsFree).Add(ui.ActShrink, "esc", "Go back to all the charts", func() { bench.Enlarged = 0 })
}

// Update brings the active screen up to date. Call it before Compose.
func (s *Set) Update() {
	s.releaseHidden()
	s.update(s.active)
}

func (s *Set) update(tab int) {
	if updater, ok := s.screens[tab].(ui.Updater); ok {
		updater.Update()
	}
	s.Bench.LineIsAside = s.otherSubject() != ""
}

// LayOut brings a screen up to date and composes it apart from any page.
func (s *Set) LayOut(tab int, area views.Rect) []views.Widget {
	s.update(tab)
	return s.composeTab(tab, area, ui.Body{}).Widgets
}

func (s *Set) composeTab(tab int, area views.Rect, body ui.Body) *ui.Body {
	body.Theme, body.Bins = s.host.Theme, &s.bins[tab]
	s.screens[tab].Compose(&body, area)
	body.Bins.EndPage(s.Bench.IsLarge())
	return &body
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
	var besideStatus views.Rect
	if status := s.status(); status != nil {
		var line views.Widget
		line, rest, besideStatus = views.WithStatus(s.host.Theme, rest, status)
		around = append(around, line)
	}
	body := s.composeActive(rest, besideStatus, bench.Enlarged)
	s.estimate(&body, rest)
	body.Add(around...)
	if !bench.Shown().Conclusions {
		body.Say("")
	}
	s.area, s.last = area, body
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

func (s *Set) composeActive(area, besideStatus views.Rect, enlarged int) ui.Body {
	body := ui.Body{Enlarged: enlarged, Whole: area, BesideStatus: besideStatus}
	if _, has := s.Active().(ui.Controlled); has { // the settings stay under an enlarged chart
		body.Whole.H--
	}
	body = *s.composeTab(s.active, area, body)
	switch {
	case enlarged == 0 || len(body.Plots) == 0:
		if len(views.Plots(body.Widgets)) > 0 {
			body.Hints = append(body.Hints, ui.ActEnlarge.As("enlarge"))
		}
	case enlarged > len(body.Plots): // the screen has fewer charts than it had
		return s.composeActive(area, besideStatus, len(body.Plots))
	default:
		body.Hints = slices.Insert(body.Hints, 0,
			ui.ActEnlarge.As(ui.Either(enlarged < len(body.Plots), "next chart", "back")))
		body.KeepEnlarged()
	}
	return body
}

// Mouse gives an event to the screen as it was last composed.
func (s *Set) Mouse(e tea.MouseEvent) { s.last.Mouse(e) }
