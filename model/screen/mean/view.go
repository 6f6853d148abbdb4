package mean

import (
	"fulcrum/model/ui"
	"fulcrum/views"
)

// view is one of the screen's three subjects.
type view int

const (
	experiment view = iota
	beforeAfter
	leagueTable
)

var viewNames = []string{"experiment", "before and after", "league table"}

const actNextView ui.ActionID = "next-view"

func (m *Screen) viewActions(menu ui.Menu) {
	menu.Add(actNextView, "v", "Go to the experiment, before and after, or a league table",
		func() { m.show((m.view() + 1) % view(len(viewNames))) })
	menu.Add("before-after", "", "Before and after in your data: was the change real?", func() { m.show(beforeAfter) })
	menu.Add("league", "", "A league table of your data: who is really best?", func() { m.show(leagueTable) })
}

func (m *Screen) view() view {
	switch {
	case m.OnData && m.League.Shown:
		return leagueTable
	case m.OnData && m.Change.Shown:
		return beforeAfter
	}
	return experiment
}

func (m *Screen) in(v view) func() bool { return func() bool { return m.view() == v } }

func (m *Screen) show(v view) {
	m.OnData = v != experiment
	if stages := m.stages(); m.OnData {
		m.enter(stages[len(stages)-1])
	} else {
		m.enter(stages[0])
	}
	m.Change.Shown, m.League.Shown, m.League.Step = v == beforeAfter, v == leagueTable, 0
}

// composeViews offers the choice wherever one of them begins, and gives the area that is left.
func (m *Screen) composeViews(body *ui.Body, area views.Rect) views.Rect {
	const leastHeight = 16
	if !m.bench.Shown().Guidance || m.view() == experiment && m.step() > 0 || area.H < leastHeight {
		return area
	}
	return body.AddTabs(area, viewNames, int(m.view()), func(i int) { m.show(view(i)) })
}

func (m *Screen) viewHint() ui.Hint {
	return actNextView.As(viewNames[(int(m.view())+1)%len(viewNames)])
}
