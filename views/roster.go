package views

import (
	"fmt"

	"fulcrum/internal/doc"
)

// RosterRow is one student's way through a lesson.
type RosterRow struct {
	Name    string
	Score   string
	Status  doc.Span
	Marks   []doc.Span // by step; empty for one that was not tried
	Reached int        // how many steps they have left behind
	At      int        // the step on their screen, or −1
}

// Roster is a grid of students by steps.
type Roster struct {
	Box         Rect
	Title, Note string
	Rows        []RosterRow
	Steps       int
	Legend      string // of the marks
	// Row and Step are chosen. Row is marked only if MarksRow.
	Row, Step int
	MarksRow  bool
}

func (r *Roster) top() int {
	rows := r.Box.H - 3
	return max(0, min(r.Row-rows/2, len(r.Rows)-rows))
}

// RowAt is the row drawn at a cell.
func (r *Roster) RowAt(x, y int) (row int, ok bool) {
	row = r.top() + y - r.Box.Y - 2
	return row, r.Box.Inset(1, 1).Holds(x, y) && y > r.Box.Y+1 && row < len(r.Rows)
}

func (r *Roster) draw(f *Frame) {
	const cell, statusWidth = 3, 15
	panel := &Panel{Box: r.Box, Title: r.Title, Note: r.Note, Focused: true}
	panel.draw(f)
	in, nameWidth, scoreWidth := panel.inside(), 12, 0
	for _, row := range r.Rows {
		if row.Score != "" {
			scoreWidth = max(scoreWidth, len(row.Score)+2, len("points  "))
		}
		nameWidth = max(nameWidth, min(f.width(row.Name)+1, in.W/3))
	}
	shown := max(1, min(r.Steps, (in.W-nameWidth-scoreWidth-statusWidth)/cell))
	first := max(0, min(r.Step-shown/2, r.Steps-shown))
	last, statusX := min(r.Steps, first+shown), in.X+nameWidth+min(shown, r.Steps)*cell+2+scoreWidth
	f.write(statusX-scoreWidth, in.Y, scoreWidth, doc.Span{"points", doc.Muted})
	for step := first; step < last; step++ {
		heading := doc.Span{fmt.Sprintf("%2d ", step+1), doc.Muted}
		if step == r.Step {
			heading.Ink = doc.Reversed
		}
		f.write(in.X+nameWidth+(step-first)*cell, in.Y, cell+1, heading)
	}
	if len(r.Rows) == 0 {
		f.write(in.X, in.Y+1, in.W, doc.Span{"Nobody has joined yet.", doc.Muted})
	}
	top := r.top()
	bottom := max(top, min(len(r.Rows), top+in.H-1))
	for i, row := range r.Rows[top:bottom] {
		y, name := in.Y+1+i, doc.Span{row.Name, doc.Plain}
		if r.MarksRow && top+i == r.Row {
			name.Ink = doc.Reversed
		}
		f.write(in.X, y, nameWidth-1, name)
		for step := first; step < last; step++ {
			f.write(in.X+nameWidth+(step-first)*cell, y, cell, row.cell(step)...)
		}
		f.write(statusX-scoreWidth, y, scoreWidth, doc.Span{row.Score, doc.Plain})
		f.write(statusX, y, in.X+in.W-statusX, row.Status)
	}
	var legend doc.Span
	if r.Steps > 0 {
		legend = doc.Span{r.Legend, doc.Muted}
		f.write(in.X, in.Y, nameWidth, doc.Span{"[ ] now", doc.Muted})
	}
	if bottom-top < len(r.Rows) {
		f.write(statusX, in.Y, in.X+in.W-statusX,
			doc.Span{fmt.Sprintf("%d-%d of %d", top+1, bottom, len(r.Rows)), doc.Muted})
	}
	f.caption(r.Box, r.Box.Y+r.Box.H-1, legend)
}

func (r *RosterRow) cell(step int) []doc.Span {
	mark, tried := r.Marks[step], r.Marks[step].Text != ""
	if !tried {
		mark = doc.Span{" ", doc.Muted}
	}
	if !tried && step < r.Reached {
		mark.Text = "."
	}
	if step == r.At {
		return []doc.Span{{"[", doc.Strong}, mark, {"]", doc.Strong}}
	}
	return []doc.Span{{" ", doc.Plain}, mark}
}
