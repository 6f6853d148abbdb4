package class

import (
	"slices"

	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Publish gives the teacher's scene to those who follow it.
func (m *Member) Publish() {
	if m.state.Teacher && m.state.Followers > 0 {
		set := m.screens.Current
		m.room.Show(&Scene{data: set.Bench.Data.Clone(), state: set.State(), card: m.tutor.Card(), isPlot: m.onPlot()})
	}
}

// Following reports whether the teacher's screen is on show.
func (m *Member) Following() bool { return m.own != nil }

func (m *Member) follow() {
	m.own, m.followed = m.screens.Current, nil
	m.screens.ShowNew(nil).Bench.ViewOnly = true
	m.tutor.Pause(true)
}

func (m *Member) unfollow() {
	if m.Following() {
		m.screens.Current, m.own, m.followed = m.own, nil, nil
		m.tutor.Pause(false)
	}
}

func (m *Member) showScene(scene *Scene) {
	if scene == nil || scene == m.followed {
		return
	}
	m.followed = scene
	if m.canShowScene() {
		m.screens.Current.Adopt(scene.data.Clone(), scene.state)
	}
}

// canShowScene reports whether there is a scene, and its data are within the user's limit.
func (m *Member) canShowScene() bool {
	most := m.screens.Bench().Limits.Rows
	return m.followed != nil && (most == 0 || m.followed.data.Source().Table.Rows <= most)
}

// FollowingActions take the place of all others while following.
func (m *Member) FollowingActions() []ui.Action {
	return []ui.Action{
		{ID: actUnfollow, Keys: ui.Keys("V", "esc"), Help: "Go back to your own explorer", Run: m.unfollow},
		{ID: ui.ActTakeCopy, Keys: ui.Keys("t"), Help: "Take a copy of what is shown, to play with", Run: m.takeCopy},
		{ID: actClassPlot, Keys: ui.Keys("C"), Help: "Go to the class plot", Run: func() {
			m.unfollow()
			m.togglePlot()
		}},
	}
}

// ComposeFollowed lays out the teacher's screen.
func (m *Member) ComposeFollowed(area views.Rect) ui.Body {
	var body ui.Body
	switch {
	case m.followed == nil:
		body.Add(views.Notice(area, "Waiting for the teacher's screen…"))
	case !m.canShowScene():
		body.Add(views.Notice(area, "The teacher's data are too large to show here."))
	default:
		body = m.screens.Current.Compose(area, m.followed.card)
	}
	body.Hints = []ui.Hint{ui.ActTakeCopy.As("take a copy"), actUnfollow.As("your own explorer")}
	if m.followed != nil && m.followed.isPlot {
		body.Say("This is the class plot. Press " + m.host.KeyFor(actClassPlot) + " to add your own point.")
		body.Hints = slices.Insert(body.Hints, 0, actClassPlot.As("add your point"))
	}
	return body
}

func (m *Member) takeCopy() {
	if !m.canShowScene() {
		m.host.Warn("There is nothing to copy.")
		return
	}
	scene := m.followed
	m.unfollow()
	m.tutor.Leave()
	set := m.screens.Current
	set.Adopt(scene.data.Clone(), scene.state)
	set.Bench.Hidden = workbench.Hidden{}
	set.EndGesture()
	m.library.HoldCopy(set.Bench.Data)
	m.host.Say("This copy is yours to play with. Press " + m.host.KeyFor(ui.ActOpen) + " for data that you edited earlier.")
}
