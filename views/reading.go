package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// LineUse is what became of a line of a file.
type LineUse uint8

// The uses.
const (
	Skipped LineUse = iota
	Header
	InUse
	LeftOut
)

// SourceLine is a line of a file.
type SourceLine struct {
	Number     int
	Mark, Text string
	Use        LineUse
}

// Reading shows how a file was read: the choices, its lines, and the result.
type Reading struct {
	Area           Rect
	Title          string
	Choices        []Choice
	Current        int
	Lines          []SourceLine // around Line
	Line, LastLine int
	Fit            doc.Block
	Command        string
	Problem        string
	Notes          []string
	Focus          int // an index into Boxes

	// Set by Widgets.
	Boxes  []Rect
	List   *List
	Result *Panel
	shown  []SourceLine
}

// Widgets lays the screen out.
func (r *Reading) Widgets(t *Theme) []Widget {
	top, bottom := r.Area.SplitY(r.Area.H - max(4, min(14, r.Area.H*3/8)))
	left, right := top.SplitX(min(30, top.W/2))
	r.Boxes = []Rect{left, right, bottom}
	r.List = &List{Box: left, Title: "How it is read", Choices: r.Choices, Current: r.Current}
	r.Result = &Panel{Box: bottom, Title: "Result", Focused: r.Focus == 2}
	if r.Problem != "" {
		r.Result.Items = append(r.Result.Items, doc.Warn.Text(r.Problem))
	}
	r.Result.Items = append(r.Result.Items, r.Fit, doc.Accent.Text(r.Command))
	for _, note := range r.Notes {
		r.Result.Items = append(r.Result.Items, doc.Muted.Text(note))
	}
	var choices Widget = r.List
	if r.Focus != 0 {
		choices = r.restingChoices(t)
	}
	return []Widget{Blank(r.Area), choices, r.lines(), r.Result}
}

// restingChoices is the list without its cursor.
func (r *Reading) restingChoices(t *Theme) *Panel {
	p := &Panel{Box: r.List.Box, Title: r.List.Title}
	_, p.Scroll = r.List.rows(t)
	for _, c := range r.Choices {
		p.Items = append(p.Items, doc.Row{Label: doc.Span{c.Text, doc.Plain}, Cells: []doc.Span{{c.Note, doc.Muted}}})
	}
	return p
}

func (r *Reading) lines() *Panel {
	p := &Panel{
		Box: r.Boxes[1], Title: r.Title, Note: fmt.Sprintf("line %d of %s", r.Line, format.Count(r.LastLine)),
		Focused: r.Focus == 1,
	}
	at, found := slices.BinarySearchFunc(r.Lines, r.Line, func(l SourceLine, number int) int { return l.Number - number })
	if !found {
		at = max(0, at-1) // within a record of several lines
	}
	inside := p.inside()
	first := max(0, min(at-inside.H/2, len(r.Lines)-inside.H))
	r.shown = r.Lines[first:min(len(r.Lines), first+max(0, inside.H))]
	digits, markWidth := len(strconv.Itoa(r.LastLine)), len("left out")
	for _, l := range r.shown {
		markWidth = max(markWidth, len(l.Mark))
	}
	for i, l := range r.shown {
		number, mark, text := doc.Muted, [...]doc.Ink{doc.Muted, doc.Key, doc.Good, doc.Warn}[l.Use], [...]doc.Ink{doc.Muted, doc.Strong, doc.Plain, doc.Muted}[l.Use]
		if p.Focused && first+i == at {
			number, mark = doc.Reversed, doc.Reversed
		}
		p.Items = append(p.Items, doc.Line{
			{fmt.Sprintf("%*d ", digits, l.Number), number}, {fmt.Sprintf("%-*s", markWidth, l.Mark), mark},
			{" " + strings.ReplaceAll(l.Text, "\t", "  "), text},
		})
	}
	return p
}

// LineAt is the number of the line drawn at a cell.
func (r *Reading) LineAt(x, y int) (number int, ok bool) {
	i := y - r.Boxes[1].Y - 1
	if !r.Boxes[1].Holds(x, y) || i < 0 || i >= len(r.shown) {
		return 0, false
	}
	return r.shown[i].Number, true
}

// ReadingPreview is the scatter plot that one reading of a file gives, over its fit.
func ReadingPreview(t *Theme, box Rect, title string, fit doc.Block, c chart.Chart) []Widget {
	about := &Panel{Box: box, Title: title, Items: []doc.Block{fit}}
	var below Rect
	about.Box, below = box.SplitY(max(4, about.Height(t)))
	return []Widget{about, NewPlot(below, c).Count()}
}
