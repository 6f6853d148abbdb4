package class

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

func (m *Member) onPlot() bool { return m.plot != nil && m.screens.Bench().Data == m.plot }

// syncPlot brings the user's copy of the class plot up to date.
func (m *Member) syncPlot(p *Plot) {
	if p.Data == m.plotFrom {
		return
	}
	m.plotFrom = p.Data
	if m.plot == nil || m.plot.Source() != p.Data.Source() {
		m.replacePlot(p.Data.Clone())
		return
	}
	m.plot.Mirror(p.Data)
	if !m.onPlot() {
		return
	}
	bench := m.screens.Bench()
	previous := bench.Study
	bench.Refresh()
	if bench.JustEdited && !m.host.Warned() {
		m.host.ClearNotice() // its figures are out of date
	}
	bench.Before = &previous.Fit
	m.screens.Current.LiveUpdate(previous)
}

// replacePlot starts on another class plot. The teacher keeps each as any other work.
func (m *Member) replacePlot(data *dataset.Dataset) {
	showing := m.onPlot()
	m.plot = data
	if m.state.Teacher {
		m.library.HoldLive(data)
	}
	if !showing {
		return
	}
	m.showPlot()
	m.host.Say("A new class plot has begun.")
	if _, typing := m.host.Dialog.(*dialog.Form); typing { // it asks for a point of the old plot
		m.host.Cancel()
	}
}

func (m *Member) showPlot() {
	m.screens.Bench().Show(m.plot)
	m.screens.Current.BeginLive()
}

func (m *Member) togglePlot() {
	m.Sync()
	switch {
	case !m.state.Teacher && m.host.Refuse(m.needsPlot()):
	case m.onPlot() && m.lessonWaits():
		m.WatchOwnWork()
	case m.onPlot() && m.beforePlot != nil:
		m.library.Open(m.beforePlot)
	case m.state.Plot == nil:
		m.askMeasurements()
	default:
		m.enterPlot()
	}
}

func (m *Member) lessonWaits() bool {
	name, _, _ := m.tutor.Position()
	return name != "" && !m.tutor.InLesson()
}

// enterPlot shows the class plot on the user's own screens, while any lesson waits.
func (m *Member) enterPlot() {
	m.tutor.Pause(true)
	if !m.onPlot() {
		m.beforePlot = m.screens.Bench().Data
	}
	m.state = m.room.State(ThePlot)
	m.syncPlot(m.state.Plot)
	m.showPlot()
	m.screens.Current.GoTo(ui.Explore)
	if mine := m.state.Plot.Mine; mine >= 0 {
		m.screens.Bench().Select(mine)
	}
}

// startPlot replaces the class plot, keeping the last points to arrive in the old one.
func (m *Member) startPlot(x, y string) error {
	old, err := m.room.StartPlot(x, y)
	if err != nil {
		return err
	}
	if old != nil {
		m.syncPlot(old)
	}
	m.enterPlot()
	return nil
}

func (m *Member) askMeasurements() {
	form := dialog.Ask(m.host, "A class plot", "Name two measurements. Each student adds one point. "+
		"Add a unit and a plausible range, as in \"height (in) 55 to 80\", and other values are queried.")
	texts := []string{"shoe size", "height"}
	for i, label := range []string{"x", "y"} {
		form.Field(label, texts[i], func(typed string) error {
			texts[i] = typed
			_, err := parseMeasurement(typed)
			return err
		})
	}
	form.Submit = func() error { return m.startPlot(texts[0], texts[1]) }
}

func (m *Member) clearPlot() {
	same := m.state.Plot.Measurements
	if !m.host.Fail(m.startPlot(same[0].String(), same[1].String())) {
		m.host.Sayf("Cleared. Press %s to find the old points.", ui.ActOpen)
	}
}

func (m *Member) toggleFrozen() {
	frozen := !m.state.Plot.Frozen
	m.room.FreezePlot(frozen)
	if frozen {
		m.host.Say("The class plot is frozen: no student can add or move a point.")
	} else {
		m.host.Say("Students can add and move their points again.")
	}
}

const actUndoOnPlot ui.ActionID = "undo-on-plot"

// PlotActions take their keys from the usual ones, on the class plot.
func (m *Member) PlotActions(menu ui.Menu) {
	undo := func() {
		if e, err := m.room.UndoOnPlot(); !m.host.Fail(err) {
			m.screens.Bench().JustEdited = false
			m.host.Say("Undid the " + e.String() + ".")
		}
	}
	menu.Private().When(func() bool { return m.state.Teacher && m.onPlot() }).Add(actUndoOnPlot, "u",
		"Classroom: undo your last change to the class plot", undo)
}

// PolicyFor is the policy of the class plot, and nil for any other data.
func (m *Member) PolicyFor(data *dataset.Dataset) workbench.Policy {
	if data != m.plot {
		return nil
	}
	return plotPolicy{m}
}

// plotPolicy gives quick word of an edit that the room would refuse, and sends the others to the room.
type plotPolicy struct{ *Member }

func (p plotPolicy) WhyNot(e dataset.Edit) string {
	state := p.state
	moderates := e.Op != dataset.Add && e.Op != dataset.Reset
	ownPoint := e.Op == dataset.Add || e.Op == dataset.Move && e.Rows[0] == state.Plot.Mine
	if state.Teacher && moderates || !state.Teacher && !state.Plot.Frozen && ownPoint {
		return ""
	}
	return p.WhyNoUndo()
}

func (p plotPolicy) WhyNoUndo() string {
	switch state := p.state; {
	case state.Teacher:
		return "the points are the students' own: you can correct, drop, bring back or delete them, " +
			"and freeze or clear the plot"
	case state.Plot.Frozen:
		return "the teacher has frozen the class plot"
	}
	return "in the class plot you can only add and move your own point"
}

func (p plotPolicy) OwnRow() (int, bool) { return p.state.Plot.Mine, !p.state.Teacher }

func (p plotPolicy) Commit() error {
	m := p.Member
	e, _ := m.plot.Trial()
	m.plot.Abandon()
	m.screens.Bench().Refresh()
	if !m.state.Teacher && m.queries(e) {
		return errQueried
	}
	err := m.room.EditPlot(m.plot.Source(), e)
	m.Sync()
	return err
}

// Guidance implements [workbench.Guide].
func (p plotPolicy) Guidance() (string, []ui.Hint) {
	state, bench := p.state, p.screens.Bench()
	s, influential, leave := bench.Study, ui.ActInfluential.As("most influential"), actClassPlot.As("leave")
	if p.lessonWaits() {
		leave = actClassPlot.As("lesson")
	}
	if state.Teacher {
		text := p.host.Sprintf("The class plot has %s. Students press %s to add theirs.",
			format.Plural(s.Fit.N, "point"), actClassPlot)
		return text, []ui.Hint{
			actFreezePlot.As("freeze, thaw"), influential, bench.DropHint(), actUndoOnPlot.As("undo"),
			ui.ActSave.As("save"), leave,
		}
	}
	if state.Plot.Frozen {
		return "The teacher has frozen the class plot.", []ui.Hint{ui.ActNext.As("select"), influential, leave}
	}
	var move ui.Hint
	if selected, one := bench.Only(); one && selected.Row == state.Plot.Mine {
		move = ui.ActPickUp.As("move it")
	}
	text := p.host.Sprintf("Press %s to type your own %s and %s. Nobody sees whose point is whose.",
		ui.ActType, s.X.Name, s.Y.Name)
	return text, []ui.Hint{ui.ActType.As("type your point"), move, ui.ActNext.As("select"), leave}
}
