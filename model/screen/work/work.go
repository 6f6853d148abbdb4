// Package work is the table of rows, and the calculation by hand.
package work

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/byhand"
	"fulcrum/internal/explain/panel"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	state

	order    job.Memo[orderKey, []int32]
	rows     []int32 // in the order shown; nil while it is pending
	pageRows int
}

type state struct {
	View       view        `cbor:"view"`
	SortBy     int         `cbor:"sortBy"` // a column of the table; 0 is the row number
	Descending bool        `cbor:"descending"`
	At         int         `cbor:"at"` // the place in rows that the cursor is on
	Scroll     ui.Scroller `cbor:"scroll"`
}

// firstTerm is the column after the row number, x and y.
const firstTerm = 3

type view int

const (
	deviations view = iota
	zScores
	residuals
	formulas
	variation
	viewCount
)

type orderKey struct {
	study      *explain.Study
	view       view
	sortBy     int
	descending bool
}

// New makes the screen.
func New(bench *workbench.Workbench, host *ui.Host) *Screen { return &Screen{bench: bench, host: host} }

func (*Screen) Title() string { return "By hand" }

func (*Screen) ID() ui.ScreenID { return "work" }

func (w *Screen) State() any { return w.state }

func (w *Screen) Adopt(saved any) { w.state = saved.(state) }

// The actions that hints and sentences name.
const (
	actAddRow  ui.ActionID = "add-row"
	actEditRow ui.ActionID = "edit-row"
	actReverse ui.ActionID = "reverse"
	actSort    ui.ActionID = "sort"
	actView    ui.ActionID = "view"
)

func (w *Screen) Actions(menu ui.Menu) {
	inTable := menu.When(func() bool { return w.View < formulas && w.whyNotByHand() == "" })
	menu.Arrows(actView, "Left and right change the view; up and down, the row", w.steer)
	inTable.Add(actSort, "S", "Sort by the next column",
		func() { w.sort((w.SortBy + 1) % (firstTerm + len(w.terms()))) })
	inTable.Add(actReverse, "r", "Reverse the order", func() { w.sort(w.SortBy) })
	inTable.Private().Add(actEditRow, "enter e", "Type the row's x and y", w.editRow)
	menu.Private().Add(actAddRow, "a", "Type a new row", w.bench.TypeNew)
	inTable.Add("page-down", "pgdn ctrl-d", "A page down", func() { w.move(w.pageRows) })
	inTable.Add("page-up", "pgup ctrl-u", "A page up", func() { w.move(-w.pageRows) })
	inTable.Add("first-row", "home", "The first row", func() { w.move(-len(w.rows)) })
	inTable.Add("last-row", "end", "The last row", func() { w.move(len(w.rows)) })
	helps := [viewCount]string{
		"Deviations from the means, with their sums", "z-scores and their products",
		"Fitted values and residuals, row by row",
		"Formulas: r and the equation, step by step", "Variation: the ANOVA table, the slope's test and p-value",
	}
	for i, name := range panel.WorkViews() {
		menu.Add(ui.ActionID(name), "", helps[i], func() { w.showView(view(i)) })
	}
}

func (w *Screen) showView(to view) {
	w.View, w.Scroll = (to+viewCount)%viewCount, 0
	if w.SortBy >= firstTerm {
		w.SortBy, w.Descending = 0, false
	}
}

func (w *Screen) steer(s ui.Step) {
	switch _, up := s.Times(10); {
	case s.X != 0:
		w.showView(w.View + view(s.X))
	case w.View < formulas:
		w.move(-up)
	default:
		w.Scroll.Steer(s)
	}
}

func (w *Screen) sort(column int) {
	w.SortBy, w.Descending = column, column == w.SortBy && !w.Descending
}

// move takes the cursor through the table, and selects the row that it lands on.
func (w *Screen) move(by int) {
	if len(w.rows) == 0 {
		return
	}
	// The first step selects the row that the cursor is already on.
	if row := int(w.rows[w.At]); by*by == 1 && len(w.bench.Selection()) == 0 && w.bench.Study.Set.At(row).Visible() {
		by = 0
	}
	w.goTo(max(0, min(w.At+by, len(w.rows)-1)))
}

func (w *Screen) goTo(place int) {
	w.At = place
	if row := int(w.rows[place]); w.bench.Study.Set.At(row).Visible() {
		w.bench.Select(row)
	} else {
		w.bench.Select()
	}
}

func (w *Screen) editRow() {
	if len(w.rows) == 0 {
		w.bench.TypePoint()
	} else {
		w.bench.TypeRow(int(w.rows[w.At]))
	}
}

// whyNotByHand says why the view has nothing for the chosen fit; "" if it has.
func (w *Screen) whyNotByHand() string {
	if w.View == residuals || w.View == variation {
		return ""
	}
	return w.bench.Study.WhyPlainOnly("this calculation by hand")
}

func (w *Screen) terms() []byhand.Term {
	s := w.bench.Study
	switch w.View {
	case deviations:
		return byhand.DeviationTerms(s)
	case zScores:
		return byhand.ZTerms(s)
	}
	return byhand.ResidualTerms(s)
}

// Update implements [ui.Updater].
func (w *Screen) Update() {
	if w.SortBy >= firstTerm+len(w.terms()) { // the fit has changed, and has fewer columns
		w.SortBy = 0
	}
}

func (w *Screen) Compose(b *ui.Body, area views.Rect) {
	s := w.bench.Study
	rest := b.AddTabs(area, panel.WorkViews(), int(w.View), func(i int) { w.showView(view(i)) })
	b.OnWheel(func(notch ui.Step) {
		for range 3 {
			w.steer(notch)
		}
	})
	b.Hints = []ui.Hint{
		actView.Across("view"), actView.UpDown("row"), actEditRow.As("type"), w.bench.DropHint(), w.bench.UndoHint(),
		actAddRow.As("add"), actSort.As("sort"), actReverse.As("reverse"),
	}
	if why := w.whyNotByHand(); why != "" {
		w.rows, b.Hints = nil, b.Hints[:1]
		b.Add(w.bench.Refusal(rest, why+". The residuals and variation views follow it"))
		return
	}
	if w.View < formulas {
		w.composeTable(b, rest)
		return
	}

	b.Hints = []ui.Hint{actView.Across("view"), actView.UpDown("scroll"), w.bench.DropHint(),
		w.bench.UndoHint(), w.bench.NextHint()}
	var words doc.Doc
	if w.View == formulas {
		p, one := w.bench.Only()
		if !one {
			p = s.Set.At(s.Set.Len() - 1)
		}
		words = panel.Formulas(s, p.Row, rest.H >= 26)
		b.Say(s.SlopeText())
	} else {
		in := w.bench.Inference()
		words = panel.Variation(s, in)
		if !in.Pending {
			b.Say(in.TestText())
		}
	}
	b.AddScrolled(views.NewPanel(rest, words), &w.Scroll)
}

func (w *Screen) composeTable(b *ui.Body, area views.Rect) {
	s, terms := w.bench.Study, w.terms()
	key := orderKey{study: s, sortBy: w.SortBy, descending: w.Descending}
	if w.SortBy >= firstTerm {
		key.view = w.View
	}
	stale := w.order.Key()
	rows, fresh := w.order.Get(w.host.Jobs, key, w.bench.Cost(job.Walk), func() []int32 { return sortRows(key, terms) })
	w.rows = rows
	if !fresh && (rows == nil || stale.study.Loaded != s.Loaded) {
		w.rows = nil
		b.Add(&views.RowTable{Box: area, Listing: panel.Calculation(s, terms, firstRows(s.Set, area.H), nil),
			Sorting: true})
		return
	}
	// The cursor stays on the selected row, wherever sorting has put it.
	w.At = max(0, min(w.At, len(rows)-1))
	if p, one := w.bench.Only(); one && len(rows) > 0 && int(rows[w.At]) != p.Row {
		w.At = max(0, slices.Index(rows, int32(p.Row)))
	}
	table := &views.RowTable{
		Box: area, Listing: panel.Calculation(s, terms, rows, w.bench.Selection()), At: w.At,
		SortBy: w.SortBy, Descending: w.Descending, Sorting: !fresh,
	}
	b.Add(table)
	w.pageRows = table.Visible()
	b.OnMouse(func(e tea.MouseEvent) {
		if e.Action != tea.MouseActionPress || e.IsWheel() {
			return
		}
		if column, ok := table.HeadingAt(b.Theme, e.X, e.Y); ok {
			w.sort(column)
		} else if place, ok := table.PlaceAt(e.X, e.Y); ok {
			w.goTo(place)
			if e.Button == tea.MouseButtonRight && len(w.bench.Selection()) > 0 {
				w.bench.ToggleDropped()
			}
		}
	})
	b.Say(panel.WorkMessage(int(w.View), s))
	if len(w.bench.Selection()) > 1 || w.bench.SelectedByRank() {
		b.Tell(w.bench.SelectionText())
	}
}

// Release drops the order of the rows.
func (w *Screen) Release() {
	w.order.Forget()
	w.rows = nil
}
