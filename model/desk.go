package model

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/stats"
	"fulcrum/views"
)

// screen is one tab. It owns its cursor and toggles, and nothing shared.
type screen interface {
	title() string
	actions() []action
	compose(area views.Rect) body
	// mouse is given the events that fall on no tab, hint or dialog.
	mouse(tea.MouseEvent)
	// state is a copy of all that the user has set, which adopt takes on. It lets
	// a student's screen follow the teacher's, at another size.
	state() any
	adopt(state any)
}

// body is what a screen shows.
type body struct {
	widgets []views.Widget
	message views.Span
	hints   []hint
}

func (b *body) add(widgets ...views.Widget) { b.widgets = append(b.widgets, widgets...) }

func (b *body) say(text string) { b.message = views.Span{Text: text} }

func newScreens(m *Model) []screen {
	return []screen{newExplore(m), newMean(m), newDiagnose(m), newCompare(m), newWork(m), newSimulate(m), newLessons(m)}
}

// The places of the screens that others lead to.
const (
	exploreTab  = 0
	meanTab     = 1
	compareTab  = 3
	simulateTab = 5
	lessonsTab  = 6
)

// desk is the data being worked on, with everything that the screens share. A
// lesson has a desk of its own, so the user's is untouched when it ends.
type desk struct {
	data      *dataset.Dataset
	study     *study.Study
	selection *selection
	screens   []screen
	actionsOf [][]action // by screen
	active    int

	// before is the fit before the last edit, and justEdited says that the user
	// has not yet turned to another point.
	before     *stats.Fit
	justEdited bool
	predict    *float64 // in the x column's own units
	hidden     hidden
	seed       uint64 // of the simulations

	diagnosis memo[*study.Study, *study.Diagnosis]
	contrast  memo[selected, *study.Contrast]
	ranking   memo[*study.Study, []study.Ranked]
	// rankedSelection is the selection that was last made by rank.
	rankedSelection selected
}

// hidden is what a presenter is keeping back.
type hidden struct{ numbers, line, points bool }

// selection never changes, so its address says which one it is.
type selection struct{ rows points.Rows }

// selected identifies a selection of a study.
type selected struct {
	study     *study.Study
	selection *selection
}

func (m *Model) newDesk(data *dataset.Dataset) *desk {
	d := &desk{data: data, study: study.New(data.Now()), selection: &selection{}, seed: m.Seed}
	d.screens = newScreens(m)
	for _, s := range d.screens {
		d.actionsOf = append(d.actionsOf, s.actions())
	}
	return d
}

func (d *desk) screen() screen { return d.screens[d.active] }

func (d *desk) explore() *explore { return d.screens[exploreTab].(*explore) }

// show puts other data on the desk.
func (d *desk) show(data *dataset.Dataset) {
	d.data, d.selection, d.before, d.predict = data, &selection{}, nil, nil
	d.refresh()
}

// refresh fits the data if they have changed, and lets go of selected rows that are gone.
func (d *desk) refresh() {
	now := d.data.Now()
	if now.Set == d.study.Set && now.Analysis == d.study.Analysis && now.Source == d.study.Source {
		return
	}
	d.study = study.New(now)
	rows := d.selection.rows
	for i, row := range rows {
		if !now.Set.At(row).Visible() {
			visible := append(points.Rows{}, rows[:i]...)
			for _, row := range rows[i:] {
				if now.Set.At(row).Visible() {
					visible = append(visible, row)
				}
			}
			d.selection = &selection{visible}
			break
		}
	}
}

func (d *desk) choose(rows ...int) {
	d.selection, d.justEdited = &selection{rows}, false
}

// only is the selected point, if exactly one is selected.
func (d *desk) only() (points.Point, bool) {
	if len(d.selection.rows) != 1 {
		return d.study.Set.At(-1), false
	}
	return d.study.Set.At(d.selection.rows[0]), true
}

func (d *desk) selected() selected { return selected{d.study, d.selection} }

// selectedMany identifies the selection only when it is drawn as a cloud, so
// that selecting single points bins nothing again.
func (d *desk) selectedMany() selected {
	if len(d.selection.rows) > 1 {
		return d.selected()
	}
	return selected{study: d.study}
}

// beginEdit notes the fit that the next edit's changes are measured from.
func (d *desk) beginEdit() {
	fit := stats.NewFit(d.data.Settled().Set.Moments())
	d.before, d.justEdited = &fit, true
}

func (m *Model) whyNoEdit() string {
	if _, done := m.data.History(); m.Limits.Edits > 0 && !m.inClass() && done >= m.Limits.Edits {
		return fmt.Sprintf("the limit here is %s; undo some, or open the data afresh", format.Plural(m.Limits.Edits, "edit"))
	}
	if m.Limits.Rows > 0 {
		edits, done := m.data.History()
		rows := 0
		for _, e := range edits[:done] {
			rows += len(e.Rows)
		}
		if rows >= 10*m.Limits.Rows {
			return "your edits have touched as many rows as they may here; undo some, or open the data afresh"
		}
	}
	return ""
}

// refuses reports whether an edit is beyond the user's limits or rights, and says why.
func (m *Model) refuses(e dataset.Edit) bool {
	why := cmp.Or(m.whyNoEdit(), m.whyNotInClassPlot(e))
	if why != "" {
		m.warn(format.Sentence(why))
	}
	return why != ""
}

// try shows an edit without recording it, and reports whether it could.
func (m *Model) try(e dataset.Edit) bool {
	if m.refuses(e) || m.fail(m.data.Try(e)) {
		return false
	}
	m.beginEdit()
	m.refresh()
	return true
}

// edit makes an edit, says what it did to the fit, and reports whether it could.
func (m *Model) edit(e dataset.Edit, done string) bool {
	if !m.try(e) || !m.commit() {
		return false
	}
	m.sayEdited(done)
	return true
}

func (m *Model) sayEdited(done string) {
	if m.hidden.numbers || m.explore().eye.conceals() {
		m.say(format.Sentence(done))
		return
	}
	m.say(format.Sentence(done + ": " + m.study.Shift(m.before, &m.study.Fit)))
}

func (m *Model) setAxes(axes dataset.Analysis) {
	if m.fail(axes.Check(m.study.Source.Table)) {
		return
	}
	old := m.study.Analysis
	if old.X != axes.X {
		m.predict = nil
	}
	m.data.SetAnalysis(axes)
	loaded := m.study.Loaded
	if m.refresh(); m.study.Loaded != loaded {
		m.before = nil
		m.warnNotPositive()
	}
}

func (m *Model) warnNotPositive() {
	if rows := m.study.NotPositive(); len(rows) > 0 {
		m.warn(study.NotPositiveText(rows))
	}
}

// currentDiagnosis is nil while it is pending.
func (m *Model) currentDiagnosis() *study.Diagnosis {
	return m.diagnosis.current(m, m.study, m.within(quickToPair), m.study.Diagnose)
}

// selectionContrast is the fit without the selection; nil if nothing is selected or it is pending.
func (m *Model) selectionContrast() *study.Contrast {
	s, rows := m.study, m.selection.rows
	if len(rows) == 0 {
		return nil
	}
	return m.contrast.current(m, m.selected(), len(rows) < 50 || m.within(quickToWalk), func() *study.Contrast {
		c := s.Contrast(rows)
		return &c
	})
}

// selectionText describes the selection; "" if there is none.
func (m *Model) selectionText() string {
	switch c := m.selectionContrast(); {
	case len(m.selection.rows) == 0:
		return ""
	case c == nil || m.hidden.numbers:
		return format.Sentence(m.study.Name(m.selection.rows...) + " selected")
	case m.diagnosis.key == m.study && m.diagnosis.value.Hidden != nil && slices.Equal(c.Rows, m.diagnosis.value.Hidden.Rows):
		return m.study.HiddenText(m.diagnosis.value.Hidden)
	default:
		return m.study.Describe(*c)
	}
}
