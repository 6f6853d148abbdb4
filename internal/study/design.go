package study

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
)

// mostTerms is the limit on the terms of the controls. A text column has one for each value but its first.
const mostTerms = 100

// control is a column that is held fixed: numbers, or the codes of categories.
type control struct {
	Variable
	column  int
	grouped bool
	values  []float64
	codes   []int32
	levels  []string
	// termOf is each level's term; baseLevel for the one that the others are compared with, and absentLevel for one not in the fit.
	termOf []int
	first  int // its first term
}

const baseLevel, absentLevel = -1, -2

func (c *control) has(row int) bool {
	if !c.grouped {
		return row < len(c.values) && !math.IsNaN(c.values[row])
	}
	return row < len(c.codes) && c.codes[row] >= 0
}

// term is a column of the design.
type term struct {
	Name, Column string
	// Level is the category that the term stands for, and Base the one that it is compared with; "" for numbers.
	Level, Base string
	per         Period
}

// design is the controls as columns of numbers, then x, then y.
type design struct {
	set      *points.Set
	controls []control
	terms    []term
}

// newDesign takes text as categories, and so the numbers of the columns for which asGroups is true.
func (s *Study) newDesign(asGroups func(column int) bool) *design {
	d := &design{set: s.Set}
	for _, column := range s.Analysis.Controls() {
		c := control{Variable: NewVariable(s.Snapshot, column), column: column}
		c.grouped = s.Column(column).Kind == table.Text || asGroups(column)
		if c.grouped {
			c.codes, c.levels = s.Snapshot.Groups(column)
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

// listTerms compares each category with the first that is in the fit. It says why there are too many.
func (d *design) listTerms(x Variable) (why string) {
	for i := range d.controls {
		c := &d.controls[i]
		c.first = len(d.terms)
		if !c.grouped {
			d.terms = append(d.terms, numberTerm(c.Variable))
			continue
		}
		c.termOf = slices.Repeat([]int{absentLevel}, len(c.levels))
		base := ""
		for p := range d.set.All() {
			if !p.InFit() || !d.isComplete(p.Row) || c.termOf[c.codes[p.Row]] != absentLevel {
				continue
			}
			code := c.codes[p.Row]
			if base == "" {
				c.termOf[code], base = baseLevel, c.levels[code]
				continue
			}
			c.termOf[code] = len(d.terms)
			name := c.symbol + ": " + format.Cut(format.Name(c.levels[code]), 24, "…")
			d.terms = append(d.terms, term{name, c.Column, c.levels[code], base, Period{Days: 1}})
			if len(d.terms) > mostTerms {
				return fmt.Sprintf("%s has %s different values, and at most %d terms can be held fixed",
					c.Name, format.Count(len(c.levels)), mostTerms)
			}
		}
	}
	d.terms = append(d.terms, numberTerm(x))
	return ""
}

func numberTerm(v Variable) term {
	t := term{Name: v.symbol, Column: v.Column, per: v.Per}
	if v.Log {
		t.Name = v.Name
	}
	if v.Date && t.per.Name == "" {
		t.per = day
	}
	if v.Date {
		t.Name += ", per " + t.per.Name.One()
	}
	return t
}

// fill writes a point's terms and y. It reports false if the point lacks one, or its category is not in the fit.
func (d *design) fill(row []float64, p points.Point) bool {
	if !p.Visible() || !d.isComplete(p.Row) {
		return false
	}
	clear(row)
	for i := range d.controls {
		c := &d.controls[i]
		if !c.grouped {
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
