package model

import (
	"errors"
	"fmt"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
)

// syncPlot replaces the copy of the class plot, keeping the user's axes and any point in the hand.
func (m *Model) syncPlot(p *ClassPlot) {
	data, showing := p.Data.Clone(), m.inClass()
	m.plotFrom = p
	if m.plot == nil || m.plot.data.Source() != data.Source() {
		if m.plot != nil { // the teacher keeps an old plot as any other work
			m.plot.shared = false
		}
		if m.plot = m.shelve(data); showing {
			m.explore().hand = nil
			m.show(data)
		}
		m.plot.shared = true
		return
	}
	if axes := m.plot.data.Axes(); axes != data.Axes() {
		data.SetAxes(axes)
	}
	if trial, trying := m.plot.data.Trial(); trying && data.Try(trial) != nil && showing {
		m.explore().hand = nil
	}
	if m.plot.data = data; !showing {
		return
	}
	m.data, m.before = data, nil
	m.refresh()
	// Axes hold still under the hand, and otherwise make room for what arrives.
	e := m.explore()
	if e.loaded = m.study.Loaded; e.hand == nil && e.pressed == nil && e.source == m.study.Source {
		if all := chart.DataWindow(m.study.Set); m.study.Fit.N <= 3 || all.X.Within(e.window.X) != all.X || all.Y.Within(e.window.Y) != all.Y {
			e.fitAxes()
		}
		e.residuals = e.residuals.Union(chart.ResidualRange(m.study, e.window.Y))
	}
}

func (m *Model) toggleClassPlot() {
	switch {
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
	m.room = m.Room.State()
	m.syncPlot(m.room.Plot)
	m.show(m.plot.data)
	if m.active = exploreTab; m.room.Plot.Mine >= 0 {
		m.choose(m.room.Plot.Mine)
	}
}

func (m *Model) askMeasurements() {
	f := &form{m: m, title: "A class plot", intro: "Name two measurements. Each student adds one point."}
	f.addField("x", "shoe size")
	f.addField("y", "height")
	f.submit = func(typed []string) error {
		x, y := strings.TrimSpace(format.Name(typed[0])), strings.TrimSpace(format.Name(typed[1]))
		if x == "" || y == "" || strings.EqualFold(x, y) {
			return errors.New("give two different names")
		}
		m.Room.StartPlot(x, y)
		m.enterClassPlot()
		return nil
	}
	m.dialog = f
}

func (m *Model) clearPlot() {
	columns := m.plot.data.Source().Table.Columns
	m.Room.StartPlot(columns[0].Name, columns[1].Name)
	m.enterClassPlot()
	m.say(fmt.Sprintf("Cleared. The old points are under %s.", m.keyFor("open")))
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
	before := m.before
	m.data.Abandon()
	refused := m.fail(m.Room.EditPlot(e))
	m.syncRoom()
	m.refresh()
	m.before = before
	return !refused
}

// classPlotBody is the message and hints of Explore on the class plot, when nothing is in hand.
func (m *Model) classPlotBody() (string, []hint) {
	s := m.study
	if m.room.Teacher {
		return fmt.Sprintf("The class plot has %s. Students press %s to add theirs.", format.Plural(s.Fit.N, "point"), m.keyFor("class-plot")),
			[]hint{{"freeze-plot", "freeze, thaw"}, {"influential", "most influential"}, m.toDrop(), {"save", "save"}, {"class-plot", "leave"}}
	}
	return fmt.Sprintf("Press %s to type your own %s and %s. Nobody sees whose point is whose.", m.keyFor("type"), s.X.Name, s.Y.Name),
		[]hint{{"type", "type your point"}, {"pick-up", "move it"}, {"next", "select"}, {"class-plot", "leave"}}
}
