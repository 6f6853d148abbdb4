package class

import (
	"slices"

	"fulcrum/internal/data/guest"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Following reports whether the teacher's screen is on show.
func (m *Member) Following() bool { return m.own != nil }

func (m *Member) follow() {
	m.followsFromLesson = m.tutor.InLesson()
	m.tutor.Pause(true)
	m.own, m.followed = m.screens.Current, nil
	m.screens.ShowNew(nil).Bench.ViewOnly = true
}

func (m *Member) unfollow() {
	if m.Following() {
		m.screens.Current, m.own, m.followed = m.own, nil, nil
		m.tutor.Pause(!m.followsFromLesson)
	}
}

func (m *Member) showScene(scene *Scene) {
	if scene == nil || scene == m.followed {
		return
	}
	m.followed = scene
	if scene.withheld == "" {
		m.screens.Current.Adopt(scene.data.Clone(), scene.state)
		m.screens.Bench().Narration = scene.narration
	}
}

// FollowingActions take the place of all others while following.
func (m *Member) FollowingActions(menu ui.Menu) {
	menu.Add(actUnfollow, "V esc", "Go back to your own explorer", m.unfollow)
	menu.Unless(m.whyNoCopy).Add(ui.ActTakeCopy, "t", "Take a copy of what is shown, to play with", m.takeCopy)
	menu.Unless(m.needsPlot).Add(actClassPlot, "C", "Go to the class plot", func() {
		m.unfollow()
		m.enterPlot()
	})
	m.votingActions(menu)
}

// ComposeFollowed lays out the teacher's screen.
func (m *Member) ComposeFollowed(area views.Rect) ui.Body {
	var body ui.Body
	switch {
	case m.followed == nil:
		body.Notice(area, "Waiting for the teacher's screen…")
	case m.followed.withheld != "":
		body.Notice(area, m.followed.withheld)
	default:
		body = m.screens.Current.Compose(area, m.followed.card)
	}
	body.Hints = []ui.Hint{ui.ActTakeCopy.As("take a copy"), actUnfollow.As("your own explorer")}
	if m.followed != nil && m.followed.isPlot {
		body.Say(m.host.Sprintf("This is the class plot. Press %s to add your own point.", actClassPlot))
		body.Hints = slices.Insert(body.Hints, 0, actClassPlot.As("add your point"))
	}
	return body
}

func (m *Member) whyNoCopy() string {
	if m.followed == nil || m.followed.withheld != "" {
		return "there is nothing to copy"
	}
	bench := m.screens.Bench()
	hidden := bench.Hidden
	hidden.Line = hidden.Line || bench.FitByEye
	if what := hiddenText(hidden); what != "" {
		return "there are no copies while the teacher is hiding " + what
	}
	return ""
}

// takeCopy gives the user the rows that are shown, with no history.
func (m *Member) takeCopy() {
	scene, shown := m.followed, m.screens.Bench().Data.Now()
	data := guest.Copy(shown, guest.EveryColumn(shown.Source))
	m.unfollow()
	m.tutor.Leave()
	set, state := m.screens.Current, scene.state
	state.Settings.Before, state.Settings.JustEdited = nil, false
	if scene.rewritten || data.Now().Set.Len() != shown.Set.Len() { // the rows' numbers may differ too
		state = screen.State{Settings: state.Settings, Active: state.Active}
	}
	set.Adopt(data, state)
	set.EndGesture()
	m.imposed = workbench.Hidden{}
	m.library.HoldCopy(data)
	m.host.Sayf("This copy is yours to play with. Press %s for data that you edited earlier.", ui.ActOpen)
}
