package views

import (
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// RowTable is a window on the rows, with terms of the hand calculation and their sums.
type RowTable struct {
	Box        Rect
	Study      *explain.Study
	Terms      []explain.Term
	Order      []int32 // every row, as sorted
	At         int     // the cursor's place in Order
	Selected   points.Rows
	SortBy     int // 0 is the row, 1 x, 2 y, and then the terms
	Descending bool
	Sorting    bool // Order is an older one, or only the first rows
}

// Visible is how many rows show at once.
func (r *RowTable) Visible() int { return max(1, r.Box.H-5) }

func (r *RowTable) top() int { return max(0, min(r.At-r.Visible()/2, len(r.Order)-r.Visible())) }

// PlaceAt is the place in Order of the row at a cell.
func (r *RowTable) PlaceAt(x, y int) (place int, ok bool) {
	place = r.top() + y - r.Box.Y - 2
	return place, Rect{r.Box.X, r.Box.Y + 2, r.Box.W, r.Visible()}.Holds(x, y) && place < len(r.Order)
}

// HeadingAt is the column whose heading lies at a cell.
func (r *RowTable) HeadingAt(t *Theme, x, y int) (column int, ok bool) {
	columns, _ := r.layOut(t, r.cells())
	column = slices.IndexFunc(columns, func(c Rect) bool { return c.Holds(x, y) })
	return column, column >= 0
}

func showTerm(term explain.Term, v stats.Value) string {
	if v.Why == stats.PlainOnly {
		return ""
	}
	if term.Signed {
		return format.Value(v, func(v float64) string { return format.Signed(format.Number(v)) })
	}
	return format.Value(v, format.Number)
}

// cells is the headings, the rows that show, and the sums.
func (r *RowTable) cells() [][]string {
	s := r.Study
	total := func(v explain.Variable, mean stats.Value) string {
		if v.Date || !mean.OK() || s.IsWeighted() {
			return ""
		}
		return format.Value(stats.Defined(mean.V*float64(s.Fit.N)), func(v float64) string { return format.Digits(v, 6) })
	}
	headings, sums := []string{"row", "x", "y"}, []string{"sum", total(s.X, s.Fit.MeanX), total(s.Y, s.Fit.MeanY)}
	for _, term := range r.Terms {
		headings, sums = append(headings, term.Name), append(sums, showTerm(term, term.Sum))
	}
	arrow := "↑"
	if r.Descending {
		arrow = "↓"
	}
	headings[r.SortBy] = arrow + headings[r.SortBy]

	all := [][]string{headings}
	for _, row := range r.Order[r.top():min(len(r.Order), r.top()+r.Visible())] {
		p := s.Set.At(int(row))
		cells := []string{strconv.Itoa(p.Row + 1), showPlotted(s.X, p.X), showPlotted(s.Y, p.Y)}
		for _, term := range r.Terms {
			cells = append(cells, "")
			if p.InFit() {
				cells[len(cells)-1] = showTerm(term, term.Of(p))
			}
		}
		switch {
		case p.InFit():
		case p.Visible():
			cells[3] = "dropped"
		default:
			cells[3] = "left out"
		}
		all = append(all, cells)
	}
	return append(all, sums)
}

func showPlotted(v explain.Variable, value float64) string {
	if math.IsNaN(value) {
		return "-"
	}
	return v.Show(value)
}

// layOut gives the heading's cell of each column that fits, and the room left for labels.
func (r *RowTable) layOut(t *Theme, cells [][]string) (columns []Rect, label Rect) {
	in := r.Box.Inset(1, 1)
	widths, used := make([]int, len(cells[0])), 1
	for i := range widths {
		for _, row := range cells {
			widths[i] = max(widths[i], t.width(row[i])+1)
		}
		used += widths[i]
	}
	spare := in.W - used
	if r.Study.Analysis.Label != table.None && spare >= 10 {
		label.W = min(spare-1, max(12, spare/2), 24)
		spare -= label.W
	}
	x := in.X
	for i, width := range widths {
		// Spare room evens the columns out, so that they hold still while scrolling.
		if i > 0 {
			width += max(0, min(spare/(len(widths)-1), 14-width))
		}
		if x+width > in.X+in.W {
			break
		}
		columns, x = append(columns, Rect{x, in.Y, width, 1}), x+width
		if i == 0 {
			label.X, x = x+1, x+label.W
		}
	}
	return columns, label
}

func (r *RowTable) draw(f *Frame) {
	if r.Box.H < 6 {
		return
	}
	s, cells := r.Study, r.cells()
	columns, label := r.layOut(f.Theme, cells)
	panel := Panel{Box: r.Box, Title: s.Source.Title(), Note: s.Count()}
	if r.Sorting {
		panel.Note = "sorting…"
	}
	panel.draw(f)
	bottom := r.Box.Y + r.Box.H - 1
	f.divider(r.Box, bottom-2, Muted)
	if hidden := len(cells[0]) - len(columns); hidden > 0 {
		f.caption(r.Box, bottom, Span{}, "widen for "+format.Plural(hidden, "more column"))
	} else if len(r.Order) > r.Visible() && !r.Sorting {
		f.caption(r.Box, bottom, Span{}, format.Count(r.At+1)+" of "+format.Count(len(r.Order)))
	}

	for i, row := range cells {
		y, ink := r.Box.Y+1+i, Plain
		switch place := r.top() + i - 1; i {
		case 0:
			ink = Key
		case len(cells) - 1:
			y, ink = bottom-1, Strong
		default:
			p := s.Set.At(int(r.Order[place]))
			selected := r.Selected.Has(p.Row)
			switch {
			case place == r.At && (selected || !p.Visible()):
				ink = Reversed
				f.fill(Rect{r.Box.X + 1, y, r.Box.W - 2, 1}, ' ', Reversed)
			case selected:
				ink = Picked
				f.put(r.Box.X+r.Box.W-2, y, '*', Picked)
			case !p.InFit():
				ink = Muted
			}
			f.write(label.X, y, label.W-1, Span{format.Name(s.Label(p.Row)), ink})
		}
		for c, column := range columns {
			width := f.width(row[c])
			f.write(column.X+column.W-width, y, width, Span{row[c], ink})
		}
	}
}
