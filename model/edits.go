package model

import (
	"fmt"
	"math"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// dataScreen is a screen that can say that it is not showing the user's data.
type dataScreen interface{ showsData() bool }

func (m *Model) showsData() bool {
	s, ok := m.screen().(dataScreen)
	return !ok || s.showsData()
}

// editActions select and change points, alike on every screen that shows the data.
func (m *Model) editActions() []action {
	needsSelection := func() string {
		if len(m.selection.rows) == 0 {
			return fmt.Sprintf("select a point first: click one, or press %s or %s", m.keyFor("next"), m.keyFor("influential"))
		}
		return ""
	}
	all := []action{
		{id: "next", keys: keys("tab"), help: "Select the next point", run: func() { m.selectNeighbour(1) }},
		{id: "previous", keys: keys("shift+tab"), help: "Select the previous point", run: func() { m.selectNeighbour(-1) }},
		{id: "influential", keys: keys("i"), help: "Select the most influential point; again for the next", run: m.selectInfluential},
		{id: "hidden-group", keys: keys("g"), help: "Select a group of points that hide one another", run: m.selectHiddenGroup},
		{id: "drop", keys: keys("d"), help: "Drop the selection from the fit, or bring it back", run: m.toggleDropped, whyNot: needsSelection},
		{id: "delete", keys: keys("delete", "backspace"), help: "Delete the selection (undo still works)", run: m.deleteSelection, whyNot: needsSelection},
		{id: "type", keys: keys("e"), help: "Type a point's exact x and y, or a new point's", run: m.typePoint, private: true},
		{id: "undo", keys: keys("u"), help: "Undo", run: func() { m.travel((*dataset.Dataset).Undo, "undid", "undo") }},
		{id: "redo", keys: keys("ctrl+r"), help: "Redo", run: func() { m.travel((*dataset.Dataset).Redo, "redid", "redo") }},
		{id: "reset", keys: keys("R"), help: "Reset to the data as loaded (undo still works)", run: m.reset},
		{id: "deselect", keys: keys("esc"), help: "Select nothing", run: func() { m.choose() }},
	}
	for i := range all {
		all[i].when = m.showsData
	}
	return all
}

// toDrop is the footer's word for the drop action.
func (m *Model) toDrop() hint {
	if rows := m.selection.rows; len(rows) > 0 && m.study.AllDropped(rows) {
		return hint{"drop", "bring back"}
	}
	return hint{"drop", "drop"}
}

func (m *Model) undoHint() hint {
	if _, done := m.data.History(); done == 0 {
		return hint{}
	}
	return hint{"undo", "undo"}
}

func (m *Model) selectNeighbour(direction int) {
	from, _ := m.only()
	if next, ok := m.study.Set.Neighbour(from, direction); ok {
		m.choose(next.Row)
	} else {
		m.warn("There are no points.")
	}
}

// mostRanked is how many rows `i` steps through before it starts again.
const mostRanked = 20

func (m *Model) selectInfluential() {
	s := m.study
	ranked, _ := m.ranking.get(m, s, true, func() []study.Ranked { return s.Extremes(mostRanked).Influential })
	if len(ranked) == 0 {
		why := s.Missing(&s.Fit)
		if why == "" {
			why = "the points lie exactly on a line"
		}
		m.warn(fmt.Sprintf("No point matters more than another (%s).", why))
		return
	}
	next := 0
	if m.selection == m.rankedSelection.selection && s == m.rankedSelection.study {
		next = (slices.IndexFunc(ranked, func(r study.Ranked) bool { return r.Row == m.selection.rows[0] }) + 1) % len(ranked)
	}
	m.choose(ranked[next].Row)
	m.rankedSelection = m.selected()
}

func (m *Model) selectHiddenGroup() {
	d, _ := m.diagnosis.get(m, m.study, true, m.study.Diagnose)
	if d.Hidden == nil {
		m.say("No small group of points was found that turns the line while hiding one another.")
		return
	}
	m.choose(d.Hidden.Rows...)
}

func (m *Model) toggleDropped() {
	rows := m.selection.rows
	if m.study.AllDropped(rows) {
		m.edit(dataset.Edit{Op: dataset.Restore, Rows: rows}, "brought back "+m.study.Name(rows...))
	} else {
		m.edit(dataset.Edit{Op: dataset.Drop, Rows: rows}, "dropped "+m.study.Name(rows...))
	}
}

func (m *Model) deleteSelection() {
	m.edit(dataset.Edit{Op: dataset.Delete, Rows: m.selection.rows}, "deleted "+m.study.Name(m.selection.rows...))
}

func (m *Model) reset() {
	if m.study.Set == m.study.Loaded {
		m.say("The data are already as they were loaded.")
	} else if m.edit(dataset.Edit{Op: dataset.Reset}, "reset") {
		m.say(fmt.Sprintf("Reset to the data as loaded; %s brings the edits back.", m.keyFor("undo")))
	}
}

func (m *Model) travel(move func(*dataset.Dataset) (dataset.Edit, bool), past, verb string) {
	if why := m.whyNotInClassPlot(dataset.Edit{}); why != "" {
		m.warn(format.Sentence(why))
		return
	}
	before := m.study.Fit
	e, ok := move(m.data)
	if !ok {
		m.say("Nothing to " + verb + ".")
		return
	}
	m.before, m.justEdited = &before, true
	m.refresh()
	m.sayEdited(past + " the " + e.String())
}

func (m *Model) addPoint(x, y float64) {
	m.place(m.study.Place(m.study.Set.Len(), x, y))
}

// place moves or adds a point, and selects it.
func (m *Model) place(e dataset.Edit) {
	if e.Op == dataset.Add { // others may have added rows since it was made
		e.Rows = points.Rows{m.study.Set.Len()}
	}
	e = m.inClassPlot(e)
	done := "moved "
	if e.Op == dataset.Add {
		done = "added "
	}
	if m.edit(e, done+m.study.Name(e.Rows...)) {
		if m.selection = (&selection{e.Rows}); m.inClass() && m.room.Plot.Mine >= 0 {
			m.selection = &selection{points.Rows{m.room.Plot.Mine}}
		}
	}
}

func (m *Model) typePoint() {
	if m.inClass() && m.room.Plot.Mine >= 0 {
		m.typeRow(m.room.Plot.Mine)
	} else if p, ok := m.only(); ok && !m.inClass() {
		m.typeRow(p.Row)
	} else {
		m.typeRow(m.study.Set.Len())
	}
}

// typeRow asks for a row's x and y in the table's own units. The row after the last is a new one.
func (m *Model) typeRow(row int) {
	s, e := m.study, dataset.Edit{Op: dataset.Move, Rows: points.Rows{row}}
	f := &form{m: m, title: "Values of " + s.Name(row)}
	if row == s.Set.Len() {
		e.Op, f.title = dataset.Add, "A new point"
	}
	if m.refuses(m.inClassPlot(e)) {
		return
	}
	columns := []int{s.Analysis.X, s.Analysis.Y}
	for _, column := range columns {
		var text string
		if v := s.Value(column, row); !math.IsNaN(v) {
			text = table.FormatValue(s.Column(column).Kind, v)
		}
		f.addField(format.Name(s.Column(column).Name), text)
	}
	f.submit = func(typed []string) error {
		e.Cells = nil
		for i, column := range columns {
			v, err := table.ParseValue(s.Column(column).Kind, typed[i])
			if err == nil && v <= 0 && []bool{s.Analysis.LogX, s.Analysis.LogY}[i] {
				err = fmt.Errorf("%s has no logarithm", format.Datum(v))
			}
			if err != nil {
				return fieldError{i, err}
			}
			if v != s.Value(column, row) {
				e.Cells = append(e.Cells, dataset.Cell{Column: column, Value: v})
			}
		}
		if len(e.Cells) > 0 {
			m.place(e)
		}
		return nil
	}
	m.dialog = f
}

// pickOn selects the point under a click on any plot of the data, and drops or
// brings back the one under a right-click. It reports whether there was one.
func (m *Model) pickOn(p *views.Plot, e tea.MouseEvent) bool {
	if p == nil || e.Action != tea.MouseActionPress || e.IsWheel() {
		return false
	}
	row, ok := p.Pick(e.X, e.Y)
	if !ok || !m.study.Set.At(row).Visible() {
		return false
	}
	if !p.ShowsSelectedAt(e.X, e.Y) && (e.Button != tea.MouseButtonRight || !m.selection.rows.Has(row)) {
		m.choose(row)
	}
	if e.Button == tea.MouseButtonRight {
		m.toggleDropped()
	}
	return true
}
