package model

import (
	"slices"
	"time"

	"fulcrum/model/ui"
	"fulcrum/views"
)

// compose brings everything up to date, and makes the next page.
func (m *Model) compose() {
	defer m.host.Jobs.Sweep()
	m.screens.Bench().Refresh()
	m.class.Sync()
	m.class.Attend()
	m.class.AskBeforeSharing()
	m.tutor.Update()
	m.screens.Current.Update()
	m.library.Keep()
	p := &m.page
	m.overlay, m.hinted = nil, nil
	*p = views.Page{Width: p.Width, Height: p.Height}
	p.Banner = slices.Concat(m.library.Banner(p.Width), m.class.Banner(p.Width), m.columns.Banner(p.Width))
	if p.TooSmall() {
		return
	}
	if m.host.Theme.Present {
		p.LastKey = m.lastKey
	}
	body := m.class.WithVote(p.BodyArea(), m.composeBody)
	for _, s := range m.screens.Current.All() {
		p.Tabs = append(p.Tabs, s.Title())
	}
	p.Active, p.Body, p.Message = m.screens.Current.Tab(), body.Widgets, m.host.MessageOver(body.Message)
	if m.host.Dialog == nil {
		m.composeFooter(body.Hints)
	} else {
		m.composeDialog()
	}
	m.looks.Swing(m.screens.Bench().Study, views.Plots(p.Body), !m.screens.Current.Still())
	m.animate()
	m.class.Publish()
	m.class.Report(*p)
}

func (m *Model) composeBody(area views.Rect) ui.Body {
	switch {
	case m.library.Empty() && m.host.Dialog != nil: // the first data have yet to arrive
		return ui.Body{}
	case m.class.Following():
		return m.class.ComposeFollowed(area)
	case m.tutor.InLesson():
		return m.tutor.Compose(area)
	}
	return m.screens.Current.Compose(area, nil)
}

// narrowFooter is the width below which a second hint for the arrows would crowd out Enter.
const narrowFooter = 60

func (m *Model) composeFooter(hints []ui.Hint) {
	if m.library.OffersWork() && m.screens.Current.ShowsRows() {
		hints = append([]ui.Hint{ui.ActResume.As("resume")}, hints...)
	}
	m.page.Last = views.Hint{Key: "?", Label: "help"}
	actions := m.keymap.Active()
	for _, h := range hints {
		if m.page.Width < narrowFooter && m.hinted != nil && m.hinted[len(m.hinted)-1].ID == h.ID {
			continue
		}
		if a := ui.Named(actions, h.ID); a != nil && m.keymap.whyNot(a) == "" {
			m.hinted = append(m.hinted, h)
			m.page.Hints = append(m.page.Hints, views.Hint{Key: h.KeyName(a), Label: h.Label})
		}
	}
}

func (m *Model) composeDialog() {
	p, o := &m.page, ui.NewOverlay(m.host, m.page.BodyArea())
	m.host.Dialog.Compose(o)
	p.Dialog, p.Hints, p.Last, p.Message = o.Widgets, o.Hints, views.Hint{Key: "esc", Label: o.Esc}, m.host.Notice
	m.overlay = o
}

// frameTime is the time between the frames of an animation.
const frameTime = time.Second / 30

// animate asks for the next frame while the screen is moving, and for nothing when it is still.
// A follower's frames come from the teacher.
func (m *Model) animate() {
	if m.frameDue || m.class.Following() || !m.screens.Current.Animating() {
		return
	}
	m.frameDue = true
	m.host.Jobs.After(frameTime, func() {
		m.frameDue = false
		if !m.class.Following() {
			m.screens.Current.Advance()
		}
	})
}
