package cell

import (
	"cmp"
	"slices"
	"strings"
)

// Example is a cell with its line.
type Example struct {
	Line int
	Text string
}

// Tally counts cells of one sort, and remembers the first.
type Tally struct {
	Count int
	First Example
}

func (t *Tally) add(line int, f *Field) {
	if t.Count == 0 {
		t.First = Example{line, f.String()}
	}
	t.Count++
}

func (t *Tally) merge(other Tally) {
	if other.Count > 0 && (t.Count == 0 || other.First.Line < t.First.Line) {
		t.First = other.First
	}
	t.Count += other.Count
}

// String is the field as written, or as a typed value would be.
func (f *Field) String() string {
	switch {
	case len(f.Text) > 0 || !f.Typed.IsValue():
		return strings.ToValidUTF8(string(f.Text), "\ufffd")
	case f.Typed == Time && f.Value >= 0:
		return formatTime(f.Value)
	case f.Typed.IsDate():
		return Format(Date, f.Value)
	}
	return Format(Number, f.Value)
}

// Unit counts the numbers that are written with one unit.
type Unit struct {
	Name     string
	Suffixed bool // it is letters, not a sign
	Tally
}

const (
	// MaxExamples is how many stray cells or odd lines a message lists.
	MaxExamples = 5
	// MaxUnits is the most units that a column of numbers can have.
	MaxUnits = 12
)

// Trait is something that a cell may show, whatever its class.
type Trait uint8

// The traits.
const (
	Suffixed  Trait = iota // a number followed by letters
	Flagged                // one with a mark such as the p of "12 p" (provisional) or the * of "3.2*"
	DashZero               // an accountant's "$ -"
	Notation               // a fraction, or a number with feet or an uncertainty
	Feet                   // as in 5'4"
	Truth                  // the word TRUE or FALSE
	Zoned                  // a time that is not in UTC
	ShortYear              // a date whose year has two digits
	traitCount
)

// Evidence is what the cells of a column showed.
type Evidence struct {
	Classes [ClassCount]Tally
	Traits  [traitCount]Tally
	Units   []Unit // at most one more than MaxUnits
	// ShortYears marks the two-digit years, and ShortDays the numbers that start those dates.
	ShortYears, ShortDays [100]bool
	Strays                int       // cells that are neither missing nor values of the column's form
	Examples              []Example // the first strays
}

// See adds a cell, which was parsed from f.
func (e *Evidence) See(c *Cell, f *Field, line int) {
	e.Classes[c.Class].add(line, f)
	n, isDate := &c.number, !c.typed && (c.Class.IsDate() || c.Class == MonthOrDay)
	has := n.has
	has[Truth], has[Zoned], has[ShortYear] = c.truth != 0, isDate && c.date.zone != 0, isDate && c.date.shortYear
	for trait := range has {
		if has[trait] {
			e.Traits[trait].add(line, f)
		}
	}
	if has[ShortYear] {
		e.ShortYears[c.date.year], e.ShortDays[c.date.day] = true, true
	}
	if n.unit != nil {
		e.unit(string(n.unit), has[Suffixed]).add(line, f)
	}
}

// Has reports whether some cell has a trait.
func (e *Evidence) Has(trait Trait) bool { return e.Traits[trait].Count > 0 }

// unit finds a unit's tally. Past the limit they are not kept.
func (e *Evidence) unit(name string, suffixed bool) *Tally {
	for i := range e.Units {
		if e.Units[i].Name == name {
			return &e.Units[i].Tally
		}
	}
	if len(e.Units) > MaxUnits {
		return &Tally{Count: 1}
	}
	e.Units = append(e.Units, Unit{Name: strings.Clone(name), Suffixed: suffixed})
	return &e.Units[len(e.Units)-1].Tally
}

// Stray adds a cell that has no value in its column's form.
func (e *Evidence) Stray(f *Field, line int) {
	e.Strays++
	if e.Strays <= MaxExamples {
		e.Examples = append(e.Examples, Example{line, f.String()})
	}
}

// Count is the number of cells of a class.
func (e *Evidence) Count(class Class) int { return e.Classes[class].Count }

// First is the first cell of a class, if there is one.
func (e *Evidence) First(class Class) Example { return e.Classes[class].First }

// Between adds up the cells of the classes from first to last.
func (e *Evidence) Between(first, last Class) (n int) {
	for _, t := range e.Classes[first : last+1] {
		n += t.Count
	}
	return n
}

// Merge adds the evidence of other lines.
func (e *Evidence) Merge(other *Evidence) {
	for c, t := range other.Classes {
		e.Classes[c].merge(t)
	}
	for _, u := range other.Units {
		e.unit(u.Name, u.Suffixed).merge(u.Tally)
	}
	slices.SortFunc(e.Units, func(a, b Unit) int { return cmp.Compare(a.First.Line, b.First.Line) })
	for trait, t := range other.Traits {
		e.Traits[trait].merge(t)
	}
	for i := range e.ShortYears {
		e.ShortYears[i] = e.ShortYears[i] || other.ShortYears[i]
		e.ShortDays[i] = e.ShortDays[i] || other.ShortDays[i]
	}
	e.Strays += other.Strays
	e.Examples = append(e.Examples, other.Examples...)
	slices.SortFunc(e.Examples, func(a, b Example) int { return cmp.Compare(a.Line, b.Line) })
	e.Examples = e.Examples[:min(len(e.Examples), MaxExamples)]
}
