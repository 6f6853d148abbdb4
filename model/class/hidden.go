package class

import (
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// whileHidden is all that a student can do on the class plot while the teacher hides
// something there: place their own point, look around, and leave.
var whileHidden = []ui.ActionID{
	ui.ActType, ui.ActAdd, ui.ActCursor, ui.ActPickUp, ui.ActCarry, ui.ActPutDown, ui.ActPutBack,
	ui.ActDeselect, ui.ActZoomIn, ui.ActZoomOut, ui.ActFitAxes, ui.ActEnlarge, ui.ActShrink,
	actClassPlot, actFollow, actRoom, ui.ActOpen, ui.ActHelp, ui.ActQuit, ui.Explore,
}

// hiddenText names what is hidden: "the numbers and the line"; "" for nothing.
func hiddenText(h workbench.Hidden) string {
	var names []string
	for i, hidden := range []bool{h.Numbers, h.Line, h.Points} {
		if hidden {
			names = append(names, []string{"the numbers", "the line", "the points"}[i])
		}
	}
	if names == nil {
		return ""
	}
	return format.And(names)
}

// applyHidden makes a student's view of the class plot hide what the teacher's does.
func (m *Member) applyHidden() {
	var hidden workbench.Hidden
	if !m.state.Teacher && m.onPlot() {
		hidden = m.state.Plot.Hidden
	}
	if hidden == m.imposed || m.Following() {
		return
	}
	set, begins := m.screens.Current, !m.imposed.Any()
	m.imposed, set.Bench.Hidden = hidden, hidden
	if begins { // another screen, an overlay or a message could give it away
		set.GoTo(ui.Explore)
		set.Bench.StopPredicting()
		if p, _ := set.Bench.Only(); p.Row != m.state.Plot.Mine || p.Row < 0 {
			set.Bench.Select()
		}
		set.HideOverlays()
		m.host.ClearNotice()
	}
}

// WhyNot says why the teacher's hiding rules an action out; "" if it does not.
func (m *Member) WhyNot(id ui.ActionID) string {
	if !m.imposed.Any() || !m.onPlot() || slices.Contains(whileHidden, id) {
		return ""
	}
	return "the teacher is hiding " + hiddenText(m.imposed) + "; for now you can only add and move your own point"
}

// hiddenButOnShow names what the teacher has hidden on Explore, if their screen is another that shows the
// data, and so is kept from followers. A lesson's open question is on the screen that its author chose.
func (m *Member) hiddenButOnShow() string {
	set := m.screens.Current
	if !m.state.Teacher || set.On(ui.Explore) || !set.ShowsRows() || m.tutor.Asking() {
		return ""
	}
	return hiddenText(set.Bench.Hidden)
}

// hidesWhatStudentsHave reports whether the teacher is hiding something of a sample, or of the data that the class
// began with.
func (m *Member) hidesWhatStudentsHave() bool {
	bench := m.screens.Bench()
	if !m.state.Teacher || !bench.Hidden.Any() || m.tutor.InLesson() {
		return false
	}
	return bench.Data.Source().Kind == dataset.FromSample || bench.Data.Source() == m.state.Opening.Data.Source
}

// publishHidden follows what the teacher hides on the class plot. Away from it, they can still reveal.
func (m *Member) publishHidden() {
	if m.state.Plot == nil || m.tutor.InLesson() {
		return
	}
	hidden, was := m.screens.Bench().Hidden, m.state.Plot.Hidden
	if !m.onPlot() {
		hidden = workbench.Hidden{
			Numbers: hidden.Numbers && was.Numbers, Line: hidden.Line && was.Line, Points: hidden.Points && was.Points,
		}
	}
	if hidden != was {
		m.room.HideOnPlot(hidden)
	}
}
