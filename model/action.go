package model

import (
	"slices"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/views"
)

// action is one thing that a user can do. Dispatch, the footer, help, lessons
// and docs/keys.md all derive from it.
type action struct {
	id   string
	keys []string // as Bubble Tea names them; none for an action that is run from help
	help string
	// An action has run, or else steer and takes the arrow keys.
	run   func()
	steer func(step)
	// when says whether the action applies now; if not, its keys fall to the next action.
	when func() bool
	// whyNot says why the action is unavailable; "" if it is available.
	whyNot func() string
	// holds is set when the action leaves a held point in the hand.
	holds bool
	// private is set when a lesson may not run the action.
	private bool
}

// step is an arrow key: one of x and y is ±1, and y is up.
type step struct {
	x, y  int
	large bool
}

// times scales a large step.
func (s step) times(large int) (x, y int) {
	if s.large {
		return s.x * large, s.y * large
	}
	return s.x, s.y
}

func stepOf(key string) (step, bool) {
	for _, d := range []struct {
		arrow, letter string
		x, y          int
	}{{"left", "h", -1, 0}, {"down", "j", 0, -1}, {"up", "k", 0, 1}, {"right", "l", 1, 0}} {
		switch key {
		case d.arrow, d.letter:
			return step{d.x, d.y, false}, true
		case "shift+" + d.arrow, strings.ToUpper(d.letter):
			return step{d.x, d.y, true}, true
		}
	}
	return step{}, false
}

func keys(names ...string) []string { return names }

func (a *action) applies() bool { return a.when == nil || a.when() }

func (a *action) unavailable() string {
	if a.whyNot == nil {
		return ""
	}
	return a.whyNot()
}

// keyName is the action's main key, as the user reads it.
func (a *action) keyName() string {
	if a.steer != nil {
		return "arrows"
	}
	if len(a.keys) == 0 {
		return ""
	}
	return keyName(a.keys[0])
}

func keyName(key string) string {
	for _, pair := range [...][2]string{{" ", "space"}, {"ctrl+", "ctrl-"}, {"shift+", "shift-"}, {"pgdown", "pgdn"}} {
		key = strings.ReplaceAll(key, pair[0], pair[1])
	}
	return key
}

// actions lists what can be done now; an earlier action takes a key from a later one.
func (m *Model) actions() []action {
	if m.following {
		return m.followingActions()
	}
	var course []action
	if m.course != nil {
		course = m.course.actions
	}
	return slices.Concat(course, m.actionsOf[m.active], m.general)
}

func (m *Model) findAction(match func(*action) bool) *action {
	all := m.actions()
	for i := range all {
		if a := &all[i]; match(a) && a.applies() {
			return a
		}
	}
	return nil
}

func (m *Model) actionNamed(id string) *action {
	return m.findAction(func(a *action) bool { return a.id == id })
}

// perform runs an action, or says why it cannot.
func (m *Model) perform(a *action, s step) {
	if !a.holds {
		m.settle()
	}
	switch why := a.unavailable(); {
	case why != "":
		m.warn(format.Sentence(why))
	case a.steer != nil:
		a.steer(s)
	default:
		a.run()
	}
	m.course.record(a.id)
	m.refresh()
}

// settle puts down whatever is in the hand.
func (m *Model) settle() { m.explore().settle() }

// hint puts an action in the footer.
type hint struct{ id, label string }

func (m *Model) setHints(hints []hint) {
	if m.offersWork() {
		hints = append([]hint{{"resume", "resume"}}, hints...)
	}
	m.hinted, m.page.Last = nil, views.Hint{Key: "?", Label: "help"}
	all := m.actions()
	for _, h := range hints {
		if at := slices.IndexFunc(all, func(a action) bool { return a.id == h.id && a.applies() }); at >= 0 && all[at].unavailable() == "" {
			m.hinted, m.page.Hints = append(m.hinted, h), append(m.page.Hints, views.Hint{Key: all[at].keyName(), Label: h.label})
		}
	}
}

// everyAction lists the actions of all screens, those of the active one first.
func (m *Model) everyAction() []action {
	return slices.Concat(m.actions(), slices.Concat(m.actionsOf...))
}

// keyFor is the key of an action on any screen, for use in sentences.
func (m *Model) keyFor(id string) string {
	lists := [][]action{nil, m.actionsOf[m.active], m.general}
	if m.following {
		lists[0] = m.followingActions()
	} else if m.course != nil {
		lists[0] = m.course.actions
	}
	for _, list := range append(lists, m.actionsOf...) {
		for i := range list {
			if list[i].id == id {
				return list[i].keyName()
			}
		}
	}
	return ""
}
