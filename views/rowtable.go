package views

import (
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// RowTable is a window on a listing.
type RowTable struct {
	doc.Listing
	Box        Rect
	At         int // the cursor's place
	SortBy     int // a column
	Descending bool
	Sorting    bool // the order is an older one, or only the first rows
}

// Visible is how many rows show at once.
func (r *RowTable) Visible() int { return max(1, r.Box.H-5) }

func (r *RowTable) top() int { return max(0, min(r.At-r.Visible()/2, r.Len-r.Visible())) }

// PlaceAt is the place of the row at a cell.
func (r *RowTable) PlaceAt(x, y int) (place int, ok bool) {
	place = r.top() + y - r.Box.Y - 2
	return place, Rect{r.Box.X, r.Box.Y + 2, r.Box.W, r.Visible()}.Holds(x, y) && place < r.Len
}

// HeadingAt is the column whose heading lies at a cell.
func (r *RowTable) HeadingAt(t *Theme, x, y int) (column int, ok bool) {
	columns, _ := r.layOut(t, r.cells())
	column = slices.IndexFunc(columns, func(c Rect) bool { return c.Holds(x, y) })
	return column, column >= 0
}

// cells is the headings, the rows that show, and the sums.
func (r *RowTable) cells() [][]string {
	arrow := "↑"
	if r.Descending {
		arrow = "↓"
	}
	all := [][]string{slices.Clone(r.Headings)}
	all[0][r.SortBy] = arrow + r.Headings[r.SortBy]
	for place := r.top(); place < min(r.Len, r.top()+r.Visible()); place++ {
		all = append(all, r.Row(place).Cells)
	}
	return append(all, r.Sums)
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
	if r.Labelled && spare >= 10 {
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
	cells := r.cells()
	columns, label := r.layOut(f.Theme, cells)
	panel := Panel{Box: r.Box, Title: r.Title, Note: r.Note}
	if r.Sorting {
		panel.Note = "sorting…"
	}
	panel.draw(f)
	bottom := r.Box.Y + r.Box.H - 1
	f.divider(r.Box, bottom-2, doc.Muted)
	if hidden := len(cells[0]) - len(columns); hidden > 0 {
		f.caption(r.Box, bottom, doc.Span{}, "widen for "+format.Plural(hidden, "more column"))
	} else if r.Len > r.Visible() && !r.Sorting {
		f.caption(r.Box, bottom, doc.Span{}, format.Count(r.At+1)+" of "+format.Count(r.Len))
	}

	for i, row := range cells {
		y, ink := r.Box.Y+1+i, doc.Plain
		switch place := r.top() + i - 1; i {
		case 0:
			ink = doc.Key
		case len(cells) - 1:
			y, ink = bottom-1, doc.Strong
		default:
			listed := r.Row(place)
			switch {
			case place == r.At && (listed.Selected || !listed.Selectable):
				ink = doc.Reversed
				f.fill(Rect{r.Box.X + 1, y, r.Box.W - 2, 1}, ' ', doc.Reversed)
			case listed.Selected:
				ink = doc.Picked
				f.put(r.Box.X+r.Box.W-2, y, '*', doc.Picked)
			case listed.Faint:
				ink = doc.Muted
			}
			f.write(label.X, y, label.W-1, doc.Span{listed.Label, ink})
		}
		for c, column := range columns {
			width := f.width(row[c])
			f.write(column.X+column.W-width, y, width, doc.Span{row[c], ink})
		}
	}
}
