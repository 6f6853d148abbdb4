package foot

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

const (
	maxEdgeRows = 20   // that could be something other than data
	nearRows    = 40   // that are read again, to compare those with
	smallTable  = 1000 // rows, beyond which one row matters little and walking them all takes time
)

// Edge is the rows at one end of a table, from that end inwards.
type Edge struct {
	Foot
	isTop bool
	rows  []entry
	// labels are the rows' names, if they have any, and shapes those of the names. Doubt sets them.
	labels, shapes []string
	others         []*table.Column // all the columns of a short table
}

// Top takes the first rows from the layout's sample.
func (f Foot) Top() Edge {
	sample := Foot{Scanner: scan.Sample(f.Layout)}
	sample.Rows = f.Rows
	return Edge{Foot: f, isTop: true, rows: sample.rowsFrom(0)}
}

// Bottom reads the last rows again.
func (f Foot) Bottom() Edge {
	rows := f.rowsFrom(max(0, f.Rows-nearRows))
	slices.Reverse(rows)
	return Edge{Foot: f, rows: rows}
}

func (f Foot) rowsFrom(first int) (rows []entry) {
	l, gaps, isAfterGap := f.Layout, 0, false
	for line, err := range f.Lines(max(f.LineOf(first), l.StartLine)) {
		if err != nil {
			return nil
		}
		if !line.Role.IsRow() {
			isAfterGap = line.Role != table.HeaderLine && l.Text.HiddenRows == 0 // a hidden row is read as blank
			continue
		}
		if isAfterGap {
			gaps, isAfterGap = gaps+1, false
		}
		row := newEntry(line, 0)
		row.gaps = gaps
		if rows = append(rows, row); len(rows) == min(nearRows, f.Rows) {
			break
		}
	}
	return rows
}

// sign is a reason to think that a row is no data. Its weight is 2 if rows beyond it can hardly be data either, 1 if it
// speaks only of its own row, 0 if the row could be either, and −1 for a row that is like the rest.
type sign struct {
	weight int
	reason string // completes "the row…"
	called *summary
	// isPerson says that the name could be a full name.
	isPerson bool
}

var (
	ordinary = sign{weight: -1}
	fullName = regexp.MustCompile(`^\p{Lu}\p{Ll}+,? Mean$`)
)

func stronger(a, b sign) sign {
	if b.weight > a.weight {
		return b
	}
	return a
}

// Doubt asks about the rows at the edge if they are unlike the body. Of the blocks that start there, it takes the one
// whose signs weigh most. names are the fields'.
func (e Edge) Doubt(names []string, columns []*table.Column) table.Doubt {
	e.labels = e.findLabels()
	for _, label := range e.labels {
		e.shapes = append(e.shapes, shape(label))
	}
	cells, afterGap := e.cellSigns(names), e.afterOnlyGap()
	if e.Rows <= len(e.Layout.Rows) { // even a read of two columns holds them all
		e.others = columns
	}
	return func(x, y *table.Column, fitted table.Fitted) *table.Question {
		if min(len(x.Values), len(y.Values)) != e.Rows {
			return nil
		}
		if q := afterGap(x, y, fitted); q != nil {
			return q
		}
		best, last, size, why := 0, 0, 0, ""
		for count := 1; count <= len(cells); count++ {
			if inner := e.rows[count-1]; !fitted(inner.row) && inner.gaps == e.rows[count].gaps {
				continue
			}
			weight, reason := block{e, count, [2][]float64{x.Values, y.Values}}.weigh(cells, fitted)
			if weight > best || weight == best && last == best && best > 0 { // a row that could be either joins them
				best, size, why = weight, count, reason
			}
			last = weight
		}
		if size == 0 {
			return nil
		}
		return e.question(size, why)
	}
}

// afterOnlyGap doubts the named rows after a table's only gap, if they are too many for the edge's signs and most lie
// beyond the others in both x and y.
func (e Edge) afterOnlyGap() table.Doubt {
	const fewestRows = 4
	var gap entry
	if !e.isTop && e.labels != nil && e.Layout.Text.HiddenRows == 0 {
		blanks := e.Roles[table.BlankLine].First
		n, _ := slices.BinarySearch(blanks, e.rows[0].Line)
		if n > 0 && blanks[n-1]-blanks[0] <= n { // a heading may lie between them
			if entries, at := e.around(blanks[0]); at >= 0 {
				gap = entries[at]
			}
		}
	}
	return func(x, y *table.Column, fitted table.Fitted) *table.Question {
		b := block{e, e.Rows - gap.row, [2][]float64{x.Values, y.Values}}
		carriesOn := func(values []float64) bool {
			return isMonotone(present(values[max(0, gap.row-nearRows):min(e.Rows, gap.row+nearRows)]))
		}
		if gap.lastRow == 0 || gap.row < 2*fewestRows || carriesOn(x.Values) || carriesOn(y.Values) {
			return nil
		}
		beyond, all := 0, 0
		for row := gap.row; row < min(e.Rows, gap.row+nearRows); row++ {
			if fitted(row) {
				all++
				beyond += b.passes(row, smallTable, isOutside) / 2
			}
		}
		if all < fewestRows || 2*beyond <= all {
			return nil
		}
		return e.doubt(gap, fmt.Sprintf("the rows after the gap %s may not be data: their values are unlike the rest",
			e.at(gap.Line)))(x, y, fitted)
	}
}

func (e Edge) question(count int, why string) *table.Question {
	outer, inner, kept := e.rows[0], e.rows[count-1], e.rows[count]
	rows := "the row " + e.at(outer.Line) + " may not be data: it "
	if count > 1 {
		rows = fmt.Sprintf("the %d rows %ss %d to %d may not be data: one ", count, e.Layout.Text.Place,
			min(outer.Line, inner.Line), max(outer.Line, inner.Line))
	}
	q := endQuestion(rows+why, kept.Line)
	if e.isTop {
		q.Ask, q.Answers = "Where do the data start?", []table.Answer{
			table.FirstLine.Answer(strconv.Itoa(kept.Line), "only the rows below"),
			table.FirstLine.Answer(strconv.Itoa(outer.Line), "every row as data"),
		}
	}
	q.Matters = anyOf(min(outer.row, inner.row), max(outer.row, inner.row)+1)
	return q
}

// isWord tells a word in a column of numbers from a mark for a missing value, and from a value such as 3+.
// After the first column, a letter or two is such a mark.
func (e Edge) isWord(text string, column int) bool {
	return !layout.MissingMark.MatchString(text) && !cell.IsDigit(text[0]) && !slices.Contains(e.Missing, text) &&
		(column == 0 || len(text) > 2)
}

// cellSigns judges each row that could be part of a block by its name, and against the rows further in.
func (e Edge) cellSigns(names []string) []sign {
	signs := slices.Repeat([]sign{ordinary}, min(maxEdgeRows, len(e.rows)/2))
	for i := range signs {
		if s, name := e.named(e.rows[i]); s != nil {
			signs[i] = sign{s.weight, "is called " + table.Quote(name), s, fullName.MatchString(name)}
		}
	}
	rows := e.rows[:len(e.rows)-len(e.rows)/4] // in a short table, the rest are those of the other edge
	for j, name := range names {
		var texts []string
		var counts [cell.ClassCount]int // of the cells further in
		for i, row := range slices.Backward(rows) {
			f, inward := row.Cell(j), len(texts)
			class, text := cell.Classify(f), f.String()
			blanks := counts[cell.Blank] + counts[cell.Missing]
			switch {
			case i >= len(signs) || inward < 3:
			case class == cell.Word && counts[cell.Word] == 0 && 2*blanks < inward && e.isWord(text, j):
				signs[i] = stronger(signs[i], sign{weight: 1,
					reason: fmt.Sprintf("has %s under %s, where the others have numbers",
						table.Quote(text), table.Quote(name))})
				continue
			case class <= cell.Missing && blanks == 0 && areIDs(name, j, texts, counts):
				signs[i] = stronger(signs[i], sign{weight: 1,
					reason: "has no " + table.Quote(name) + ", unlike the others"})
				continue
			}
			texts = append(texts, text)
			counts[class]++
		}
	}
	return signs
}

// areIDs reports whether a column is named as ids, or is one of the first and tells the rows apart.
func areIDs(name string, j int, texts []string, counts [cell.ClassCount]int) bool {
	n := len(texts)
	return table.IsIDName(name) || countDifferent(texts) == n &&
		(j < labelColumns && 2*counts[cell.Word] > n || j == 0 && counts[cell.Whole] == n)
}
