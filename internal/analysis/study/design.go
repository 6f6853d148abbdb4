package study

import (
	"iter"
	"math"
	"slices"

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

	values []float64
	codes  []int32
	// termOf is each level's term; baseLevel for the one that the others are compared with, and absentLevel for one
	// not in the fit.
	termOf []int
	first  int // its first term
}

const baseLevel, absentLevel = -1, -2

func (c *Control) has(row int) bool {
	if !c.Grouped {
		return row < len(c.values) && !math.IsNaN(c.values[row])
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

// design is the controls as columns of numbers, then x, then y.
type design struct {
	set      *points.Set
	controls []Control
	terms    []Term
}

// newDesign takes text as categories, and so the numbers of the columns for which asGroups is true.
func (s *Study) newDesign(asGroups func(column int) bool) *design {
	d := &design{set: s.Set}
	for _, column := range s.Analysis.Controls() {
		c := Control{Column: column}
		c.Grouped = s.Column(column).Kind == table.Text || asGroups(column)
		if c.Grouped {
			c.codes, c.Levels = s.Snapshot.Groups(column)
		} else {
			c.values = s.Values(column)
		}
		d.controls = append(d.controls, c)
	}
	return d
}

func (d *design) isComplete(row int) bool {
	for i := range d.controls {
		if !d.controls[i].has(row) {
			return false
		}
	}
	return true
}

// listTerms compares each category with the first that is in the fit. It stops at a control that has too many.
func (d *design) listTerms(x int) (tooMany *Control) {
	for i := range d.controls {
		c := &d.controls[i]
		c.first = len(d.terms)
		if !c.Grouped {
			d.terms = append(d.terms, Term{Column: c.Column})
			continue
		}
		c.termOf = slices.Repeat([]int{absentLevel}, len(c.Levels))
		base := ""
		for p := range d.set.All() {
			if !p.InFit() || !d.isComplete(p.Row) || c.termOf[c.codes[p.Row]] != absentLevel {
				continue
			}
			code := c.codes[p.Row]
			if base == "" {
				c.termOf[code], base = baseLevel, c.Levels[code]
				continue
			}
			c.termOf[code] = len(d.terms)
			d.terms = append(d.terms, Term{Column: c.Column, Level: c.Levels[code], Base: base})
			if len(d.terms) > MaxTerms {
				return c
			}
		}
	}
	d.terms = append(d.terms, Term{Column: x, IsX: true})
	return nil
}

// fill writes a point's terms and y. It reports false if the point lacks one, or its category is not in the fit.
func (d *design) fill(row []float64, p points.Point) bool {
	if !p.Visible() || !d.isComplete(p.Row) {
		return false
	}
	clear(row)
	for i := range d.controls {
		c := &d.controls[i]
		if !c.Grouped {
			row[c.first] = c.values[p.Row]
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

// rows yields the rows in the fit, with their weights.
func (d *design) rows() iter.Seq2[[]float64, float64] {
	return func(yield func([]float64, float64) bool) {
		row := make([]float64, len(d.terms)+1)
		for p := range d.set.All() {
			if p.InFit() && d.fill(row, p) && !yield(row, d.set.Weight(p.Row)) {
				return
			}
		}
	}
}
