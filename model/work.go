package model

import (
	"math"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/views"
)

// work is the table of rows, and the calculation by hand.
type work struct {
	m *Model
	workState

	order memo[workOrder, []int32]
	rows  []int32 // in the order shown; nil while it is pending
	tabs  views.Tabs
	table *views.RowTable
}

type workState struct {
	view       workView
	sortBy     int // a column of the table; 0 is the row number
	descending bool
	at         int // the place in rows that the cursor is on
	scroll     scroller
}

type workView int

const (
	deviations workView = iota
	zScores
	residuals
	formulas
	variation
	workViews
)

type workOrder struct {
	study      *study.Study
	view       workView
	sortBy     int
	descending bool
}

func newWork(m *Model) *work { return &work{m: m} }

func (*work) title() string { return "Work" }

func (w *work) state() any { return w.workState }

func (w *work) adopt(state any) { w.workState = state.(workState) }

func (w *work) actions() []action {
	m := w.m
	inTable := func() bool { return w.view < formulas }
	all := []action{
		{id: "view", help: "Left and right change the view; up and down move through it", steer: w.steer},
		{id: "sort", keys: keys("S"), help: "Sort by the next column", run: func() { w.sort((w.sortBy + 1) % (3 + len(w.terms()))) }, when: inTable},
		{id: "reverse", keys: keys("r"), help: "Reverse the order", run: func() { w.sort(w.sortBy) }, when: inTable},
		{id: "edit-row", keys: keys("enter", "e"), help: "Type the row's x and y", run: w.editRow, when: inTable, private: true},
		{id: "add-row", keys: keys("a"), help: "Type a new row", run: func() { m.typeRow(m.study.Set.Len()) }, private: true},
		{id: "page-down", keys: keys("pgdown", "ctrl+d"), help: "A page down", run: func() { w.move(w.pageRows()) }, when: inTable},
		{id: "page-up", keys: keys("pgup", "ctrl+u"), help: "A page up", run: func() { w.move(-w.pageRows()) }, when: inTable},
		{id: "first-row", keys: keys("home"), help: "The first row", run: func() { w.move(-len(w.rows)) }, when: inTable},
		{id: "last-row", keys: keys("end"), help: "The last row", run: func() { w.move(len(w.rows)) }, when: inTable},
	}
	for view, name := range views.WorkViews() {
		all = append(all, action{id: name, help: "Show the view: " + name, run: func() { w.turnTo(workView(view)) }})
	}
	return all
}

func (w *work) turnTo(view workView) {
	w.view, w.scroll = (view+workViews)%workViews, 0
	if w.sortBy >= 3 {
		w.sortBy, w.descending = 0, false
	}
}

func (w *work) steer(s step) {
	switch _, up := s.times(10); {
	case s.x != 0:
		w.turnTo(w.view + workView(s.x))
	case w.view < formulas:
		w.move(-up)
	default:
		w.scroll.steer(s)
	}
}

func (w *work) pageRows() int {
	if w.table == nil {
		return 0
	}
	return w.table.Visible()
}

func (w *work) sort(column int) {
	w.sortBy, w.descending = column, column == w.sortBy && !w.descending
}

// move takes the cursor through the table, and selects the row that it lands on.
func (w *work) move(by int) {
	if len(w.rows) == 0 {
		return
	}
	// The first step selects the row that the cursor is already on.
	if row := int(w.rows[w.at]); by*by == 1 && len(w.m.selection.rows) == 0 && w.m.study.Set.At(row).Visible() {
		by = 0
	}
	w.goTo(max(0, min(w.at+by, len(w.rows)-1)))
}

func (w *work) goTo(place int) {
	w.at = place
	if row := int(w.rows[place]); w.m.study.Set.At(row).Visible() {
		w.m.choose(row)
	} else {
		w.m.choose()
	}
}

func (w *work) editRow() {
	if len(w.rows) == 0 {
		w.m.typePoint()
	} else {
		w.m.typeRow(int(w.rows[w.at]))
	}
}

func (w *work) terms() []study.Term {
	s := w.m.study
	switch w.view {
	case deviations:
		return s.DeviationTerms()
	case zScores:
		return s.ZTerms()
	}
	return s.ResidualTerms()
}

// sortRows orders the rows that are not deleted. Those with no value to sort by come last.
func sortRows(key workOrder, terms []study.Term) []int32 {
	entries := make([]points.Keyed, 0, key.study.Set.Len())
	for p := range key.study.Set.All() {
		if p.State == points.Deleted {
			continue
		}
		value := math.NaN()
		if key.sortBy < 3 {
			value = [3]float64{float64(p.Row), p.X, p.Y}[key.sortBy]
		} else if p.InFit() {
			value = terms[key.sortBy-3].Of(p).V
		}
		if key.descending {
			value = -value
		}
		entries = append(entries, points.Keyed{Key: value, Row: p.Row})
	}
	points.Sort(entries)
	rows := make([]int32, len(entries))
	for i, e := range entries {
		rows[i] = int32(e.Row)
	}
	return rows
}

func (w *work) compose(area views.Rect) body {
	m, s := w.m, w.m.study
	top, rest := area.SplitY(1)
	w.tabs, w.table = views.Tabs{Box: top, Names: views.WorkViews(), Active: int(w.view)}, nil
	b := body{hints: []hint{{"view", "view, row"}, {"edit-row", "edit"}, m.toDrop(), {"sort", "sort"}, m.undoHint(), {"add-row", "add"}, {"reverse", "reverse"}}}
	b.add(w.tabs)
	if w.view < formulas {
		w.composeTable(&b, rest)
		return b
	}

	b.hints = []hint{{"view", "view, scroll"}, {"next", "another row"}, m.toDrop(), m.undoHint()}
	var panel *views.Panel
	if w.view == formulas {
		p, one := m.only()
		if !one {
			p = s.Set.At(s.Set.Len() - 1)
		}
		panel = views.Formulas(rest, s, p.Row)
		b.say(s.SlopeText())
	} else {
		in := s.Fit.Infer(m.Level)
		panel = views.Variation(rest, s, &in)
		b.say(s.TestText(&in))
		b.hints[1] = hint{"next", "select"}
	}
	w.scroll.apply(m.theme, panel)
	b.add(panel)
	return b
}

func (w *work) composeTable(b *body, area views.Rect) {
	m, s, terms := w.m, w.m.study, w.terms()
	key := workOrder{study: s, sortBy: w.sortBy, descending: w.descending}
	if w.sortBy >= 3 {
		key.view = w.view
	}
	stale := w.order.key
	rows, fresh := w.order.get(m, key, m.within(quickToWalk), func() []int32 { return sortRows(key, terms) })
	if w.rows = rows; !fresh && (rows == nil || stale.study.Loaded != s.Loaded) {
		w.rows = nil
		b.add(views.Notice(area, "Working"+views.Pending))
		return
	}
	// The cursor stays on the selected row, wherever sorting has put it.
	w.at = max(0, min(w.at, len(rows)-1))
	if p, one := m.only(); one && len(rows) > 0 && int(rows[w.at]) != p.Row {
		w.at = max(0, slices.Index(rows, int32(p.Row)))
	}
	w.table = &views.RowTable{
		Box: area, Study: s, Terms: terms, Order: rows, At: w.at, Selected: m.selection.rows,
		SortBy: w.sortBy, Descending: w.descending, Sorting: !fresh,
	}
	b.add(w.table)
	if b.say(views.WorkMessage(int(w.view), s)); len(m.selection.rows) > 1 || m.selected() == m.rankedSelection {
		b.say(m.selectionText())
	}
}

func (w *work) mouse(e tea.MouseEvent) {
	if view, ok := w.tabs.At(e.X, e.Y); ok && isClick(e) {
		w.turnTo(workView(view))
		return
	}
	if notch := wheel(e); notch != 0 {
		for range 3 {
			w.steer(step{y: notch})
		}
	}
	if w.table == nil || e.Action != tea.MouseActionPress || e.IsWheel() {
		return
	}
	if column, ok := w.table.HeadingAt(w.m.theme, e.X, e.Y); ok {
		w.sort(column)
	} else if place, ok := w.table.PlaceAt(e.X, e.Y); ok {
		if w.goTo(place); e.Button == tea.MouseButtonRight && len(w.m.selection.rows) > 0 {
			w.m.toggleDropped()
		}
	}
}
