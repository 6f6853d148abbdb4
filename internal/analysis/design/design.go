// Package design turns the columns that are held fixed into the terms of a model.
package design

import (
	"iter"
	"math"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// MaxTerms is the limit on the terms of the controls. A text column has one for each value but its first.
const MaxTerms = 100

// Control is a column that is held fixed.
type Control struct {
	Column  int  // in the table
	Grouped bool // it is taken as categories, and not as a straight line
	// Levels is the categories that the column has, in the fit or not.
	Levels []string

	Values []float64 // nil if Grouped
	codes  []int32
	// termOf is each level's term; baseLevel for the one that the others are compared with, and absentLevel for one
	// not in the fit.
	termOf []int
	first  int // its first term
}

const baseLevel, absentLevel = -1, -2

func (c *Control) has(row int) bool {
	if !c.Grouped {
		return row < len(c.Values) && !math.IsNaN(c.Values[row])
	}
	return row < len(c.codes) && c.codes[row] >= 0
}

// Term is a column of the design.
type Term struct {
	Column int // in the table; table.None for the intercept
	IsX    bool
	// Level is the category that the term stands for, and Base the one that it is compared with; "" for numbers.
	Level, Base string
}

// Design is the controls as columns of numbers, then x, then y.
type Design struct {
	set      *points.Set
	Controls []Control
	Terms    []Term
}

// New takes text as categories, and so the numbers of the columns for which asGroups is true.
func New(s dataset.Snapshot, asGroups func(column int) bool) *Design {
	d := &Design{set: s.Set}
	for _, column := range s.Analysis.Controls() {
		c := Control{Column: column}
		c.Grouped = s.Column(column).Kind == table.Text || asGroups(column)
		if c.Grouped {
			c.codes, c.Levels = s.Groups(column)
		} else {
			c.Values = s.Values(column)
		}
		d.Controls = append(d.Controls, c)
	}
	return d
}

// IsComplete reports whether a row has a value of every control.
func (d *Design) IsComplete(row int) bool {
	for i := range d.Controls {
		if !d.Controls[i].has(row) {
			return false
		}
	}
	return true
}

// ListTerms compares each category with the first that is in the fit. It stops at a control that has too many.
func (d *Design) ListTerms(x int) (tooMany *Control) {
	for i := range d.Controls {
		c := &d.Controls[i]
		c.first = len(d.Terms)
		if !c.Grouped {
			d.Terms = append(d.Terms, Term{Column: c.Column})
			continue
		}
		c.termOf = slices.Repeat([]int{absentLevel}, len(c.Levels))
		base := ""
		for p := range d.set.All() {
			if !p.InFit() || !d.IsComplete(p.Row) || c.termOf[c.codes[p.Row]] != absentLevel {
				continue
			}
			code := c.codes[p.Row]
			if base == "" {
				c.termOf[code], base = baseLevel, c.Levels[code]
				continue
			}
			c.termOf[code] = len(d.Terms)
			d.Terms = append(d.Terms, Term{Column: c.Column, Level: c.Levels[code], Base: base})
			if len(d.Terms) > MaxTerms {
				return c
			}
		}
	}
	d.Terms = append(d.Terms, Term{Column: x, IsX: true})
	return nil
}

// Fill writes a point's terms and y. It reports false if the point lacks one, or its category is not in the fit.
func (d *Design) Fill(row []float64, p points.Point) bool {
	if !p.Visible() || !d.IsComplete(p.Row) {
		return false
	}
	clear(row)
	for i := range d.Controls {
		c := &d.Controls[i]
		if !c.Grouped {
			row[c.first] = c.Values[p.Row]
			continue
		}
		switch term := c.termOf[c.codes[p.Row]]; term {
		case absentLevel:
			return false
		case baseLevel:
		default:
			row[term] = 1
		}
	}
	row[len(row)-2], row[len(row)-1] = p.X, p.Y
	return true
}

// Rows yields the rows in the fit, with their weights.
func (d *Design) Rows() iter.Seq2[[]float64, float64] {
	return func(yield func([]float64, float64) bool) {
		row := make([]float64, len(d.Terms)+1)
		for p := range d.set.All() {
			if p.InFit() && d.Fill(row, p) && !yield(row, d.set.Weight(p.Row)) {
				return
			}
		}
	}
}

// maxCodes is the most values of a control that are taken for possible codes.
const maxCodes = 30

// CountCodes counts a numeric control's values in the fit. It gives 0 unless they are whole, few, and mostly repeated.
func (d *Design) CountCodes(c Control) int {
	seen, rows := map[float64]bool{}, 0
	for p := range d.set.All() {
		if !p.InFit() || !d.IsComplete(p.Row) {
			continue
		}
		v := c.Values[p.Row]
		seen[v], rows = true, rows+1
		if v != math.Trunc(v) || len(seen) > maxCodes {
			return 0
		}
	}
	if rows < 2*len(seen) {
		return 0
	}
	return len(seen)
}
