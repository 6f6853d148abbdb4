package model

import (
	"fmt"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/views"
)

// syncPlot brings the user's copy of the class plot up to date.
func (m *Model) syncPlot(p *ClassPlot) {
	if p.Data == m.plotFrom {
		return
	}
	showing := m.inClass()
	m.plotFrom = p.Data
	if m.plot == nil || m.plot.data.Source() != p.Data.Source() {
		if m.adoptPlot(p.Data.Clone()); showing {
			m.showPlot()
			m.say("A new class plot has begun.")
			if _, typing := m.dialog.(*form); typing { // it asks for a point of the old plot
				m.dialog = nil
			}
		}
		return
	}
	if m.plot.data.Mirror(p.Data); !showing {
		return
	}
	e, old := m.explore(), m.study
	m.refresh()
	if e.hand != nil && !m.study.Set.At(e.hand.row).Visible() {
		e.hand, e.pressed = nil, nil
	}
	if m.justEdited && m.notice.Ink != views.Warn {
		m.notice = views.Span{} // its figures are out of date
	}
	if m.before = &old.Fit; e.hand != nil {
		m.beginEdit()
	}
	if e.source == m.study.Source {
		e.loaded = m.study.Loaded // a log or a swap makes it afresh each time
		m.makeRoom(chart.DataWindow(old.Set))
	}
}

// adoptPlot starts on another class plot. The teacher keeps each as any other work.
func (m *Model) adoptPlot(data *dataset.Dataset) {
	if !m.room.Teacher {
		m.plot = &kept{data: data}
		return
	}
	if m.plot != nil {
		m.plot.shared = false
	}
	m.plot = m.shelve(data)
	m.plot.shared = true
}

// makeRoom refits the axes when a point falls outside them, or when the points
// fill little of them. They hold still under the hand, and where the user has
// moved them from where they fitted.
func (m *Model) makeRoom(fitted chart.Window) {
	e, all := m.explore(), chart.DataWindow(m.study.Set)
	if e.window == fitted {
		m.plotWindow = fitted
	}
	if e.hand != nil || e.pressed != nil || e.window != m.plotWindow {
		return
	}
	suits := func(data, axis chart.Range) bool { return axis.Union(data) == axis && 2*data.Length() > axis.Length() }
	if !suits(all.X, e.window.X) || !suits(all.Y, e.window.Y) {
		e.fitAxes()
		m.plotWindow = e.window
	}
	e.residuals = e.residuals.Union(chart.ResidualRange(m.study, e.window.Y))
}

func (m *Model) showPlot() {
	e := m.explore()
	m.show(m.plot.data)
	e.source, e.loaded = nil, nil // a copy of the plot would otherwise lend its axes
	e.follow()
	m.plotWindow, e.cursorShown = e.window, false
}

func (m *Model) toggleClassPlot() {
	switch m.syncRoom(); {
	case m.course != nil:
		m.warn("Leave the lesson first.")
	case m.inClass() && m.beforePlot != nil:
		m.open(m.beforePlot)
	case m.room.Plot == nil && m.room.Teacher:
		m.askMeasurements()
	case m.room.Plot == nil:
		m.warn("The teacher has not started a class plot.")
	default:
		m.enterClassPlot()
	}
}

func (m *Model) enterClassPlot() {
	if !m.inClass() {
		m.beforePlot = m.data
	}
	m.room = m.Room.State(ThePlot)
	m.syncPlot(m.room.Plot)
	m.showPlot()
	if m.active = exploreTab; m.room.Plot.Mine >= 0 {
		m.choose(m.room.Plot.Mine)
	}
}

// startPlot replaces the class plot, keeping the last points to arrive in the old one.
func (m *Model) startPlot(x, y string) error {
	old, err := m.Room.StartPlot(x, y)
	if err != nil {
		return err
	}
	if old != nil {
		m.syncPlot(old)
	}
	if m.course != nil {
		m.course.leave()
	}
	m.enterClassPlot()
	return nil
}

func (m *Model) askMeasurements() {
	f := &form{m: m, title: "A class plot", intro: "Name two measurements. Each student adds one point."}
	f.addField("x", "shoe size")
	f.addField("y", "height")
	f.submit = func(typed []string) error { return m.startPlot(typed[0], typed[1]) }
	m.dialog = f
}

func (m *Model) clearPlot() {
	columns := m.plot.data.Source().Table.Columns
	if !m.fail(m.startPlot(columns[0].Name, columns[1].Name)) {
		m.say(fmt.Sprintf("Cleared. Press %s to find the old points.", m.keyFor("open")))
	}
}

func (m *Model) toggleFrozen() {
	if m.Room.FreezePlot(!m.room.Plot.Frozen); m.room.Plot.Frozen {
		m.say("Students can add and move their points again.")
	} else {
		m.say("The class plot is frozen: no student can add or move a point.")
	}
}

// inClassPlot turns a student's second point into a move of their first.
func (m *Model) inClassPlot(e dataset.Edit) dataset.Edit {
	if m.inClass() && e.Op == dataset.Add && m.room.Plot.Mine >= 0 {
		e.Op, e.Rows = dataset.Move, points.Rows{m.room.Plot.Mine}
	}
	return e
}

// whyNotInClassPlot gives quick word of an edit that the room would refuse.
func (m *Model) whyNotInClassPlot(e dataset.Edit) string {
	switch places := e.Op == dataset.Add || e.Op == dataset.Move; {
	case !m.inClass():
	case m.room.Teacher && (places || e.Op == "" || e.Op == dataset.Reset):
		return "the class plot holds the students' own points: you can drop, bring back or delete them, and freeze or clear the plot"
	case m.room.Teacher:
	case m.room.Plot.Frozen:
		return "the teacher has frozen the class plot"
	case !places || e.Op == dataset.Move && e.Rows[0] != m.room.Plot.Mine:
		return "in the class plot you can only add and move your own point"
	}
	return ""
}

// commit records the edit on trial, if there is one. In the class plot the room does.
func (m *Model) commit() (accepted bool) {
	e, trying := m.data.Trial()
	if !trying || !m.inClass() {
		m.data.Keep()
		return true
	}
	m.data.Abandon()
	m.refresh()
	refused := m.fail(m.Room.EditPlot(m.data.Source(), e))
	m.syncRoom()
	return !refused
}

// classPlotBody is the message and hints of Explore on the class plot, when nothing is in hand.
func (m *Model) classPlotBody() (string, []hint) {
	s := m.study
	if m.room.Teacher {
		return fmt.Sprintf("The class plot has %s. Students press %s to add theirs.", format.Plural(s.Fit.N, "point"), m.keyFor("class-plot")),
			[]hint{{"freeze-plot", "freeze, thaw"}, {"influential", "most influential"}, m.toDrop(), {"save", "save"}, {"class-plot", "leave"}}
	}
	if m.room.Plot.Frozen {
		return "The teacher has frozen the class plot.", []hint{{"next", "select"}, {"influential", "most influential"}, {"class-plot", "leave"}}
	}
	var move hint
	if p, one := m.only(); one && p.Row == m.room.Plot.Mine {
		move = hint{"pick-up", "move it"}
	}
	return fmt.Sprintf("Press %s to type your own %s and %s. Nobody sees whose point is whose.", m.keyFor("type"), s.X.Name, s.Y.Name),
		[]hint{{"type", "type your point"}, move, {"next", "select"}, {"class-plot", "leave"}}
}
