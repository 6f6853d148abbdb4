package class

import (
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// wideBanner is the width at which the ssh command and the code leave room for more on their line.
const wideBanner = 100

// Banner is the lines under the tabs; nil with no room.
func (m *Member) Banner(width int) []doc.Line {
	if m.room == nil {
		return nil
	}
	var lines []doc.Line
	phrases := m.bannerPhrases()
	if m.state.Teacher && width < wideBanner { // the count of students, which is the room's last phrase, starts a line
		count := slices.Index(phrases, m.state.Banner[len(m.state.Banner)-1])
		lines, phrases = append(lines, views.Banner(m.host.Theme, width, phrases[:count])), phrases[count:]
	}
	lines = append(lines, views.Banner(m.host.Theme, width, phrases))
	remind := func(text string) { lines = append(lines, doc.Line{{Text: text, Ink: doc.Key}}) }
	if m.choosesSharing() {
		lines = append(lines, views.Banner(m.host.Theme, width, m.sharingBanner()))
	}
	if what := m.hiddenButOnShow(); what != "" && m.state.Followers > 0 {
		remind("Followers do not see this screen while you hide " + what + ".")
	}
	if text := m.clustersReminder(); text != "" {
		remind(text)
	}
	if m.hidesWhatStudentsHave() {
		remind("Students can open these data in their own explorers, where nothing is hidden.")
	}
	switch {
	case !m.state.Teacher || !m.state.HoldsAnswers:
	case m.host.Dialog == &m.roster:
		remind("Check that nobody is here twice. Then o closes joining, and answers are shown.")
	default:
		remind(m.host.Sprintf("Students get no hints or answers until you close joining: %s, then o.", actRoster))
	}
	return lines
}

// bannerPhrases has the most needed first, since a narrow window leaves out the last.
func (m *Member) bannerPhrases() (phrases []string) {
	say := func(phrase string, when bool) {
		if when {
			phrases = append(phrases, phrase)
		}
	}
	offer := func(id ui.ActionID, label string, when bool) {
		if when {
			phrases = append(phrases, m.host.KeyFor(id)+" "+label)
		}
	}
	state, alone := &m.state, !m.state.Teacher && !m.Following()
	say("THE TEACHER IS LOOKING AT YOUR SCREEN", state.Watched != nil)
	if alone && state.Vote != nil && !state.Vote.Revealed {
		phrases = append(phrases, "A vote is open: press "+m.host.KeyFor(actFollow))
	}
	say("Following the teacher", m.Following())
	say("Marks closed", state.MarksClosed)
	say("Frozen", m.onPlot() && state.Plot.Frozen)
	phrases = append(phrases, state.Banner...)
	if state.Teacher {
		offer(actRoster, "roster", len(state.Lessons) > 0)
		offer(actRoom, "details", true)
		offer(actClassPlot, "class plot", !m.onPlot())
		offer(actRoster, "roster", len(state.Lessons) == 0)
		offer(actVote, "vote", true)
	} else if alone {
		offer(actFollow, "view teacher", state.Taught)
		offer(actClassPlot, "class plot", state.Plot != nil && !m.onPlot())
		say("no hints or answers", state.HoldsAnswers && m.tutor.InLesson())
		offer(actRoom, "details", true)
	}
	return phrases
}
