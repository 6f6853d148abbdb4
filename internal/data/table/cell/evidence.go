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

// Evidence is what the cells of a column showed.
type Evidence struct {
	Classes           [ClassCount]Tally
	Units             []Unit // at most one more than MaxUnits
	Suffixed          int    // numbers followed by letters
	Notations         int    // fractions, and numbers with feet or an uncertainty
	HasFeet, HasZones bool
	Truths            int // the words TRUE and FALSE
	Flagged           Tally
	Zeros             Tally // an accountant's "$ -"
	// ShortYears marks the two-digit years, and ShortDays the numbers that start those dates.
	ShortYears, ShortDays [100]bool
	Strays                int       // cells that are neither missing nor values of the column's form
	Examples              []Example // the first strays
}

// See adds a cell, which was parsed from f.
func (e *Evidence) See(c *Cell, f *Field, line int) {
	e.Classes[c.Class].add(line, f)
	if c.date.shortYear && (c.Class.IsDate() || c.Class == MonthOrDay) {
		e.ShortYears[c.date.year], e.ShortDays[c.date.day] = true, true
	}
	n := &c.number
	if n.flagged {
		e.Flagged.add(line, f)
	}
	if n.accountingZero {
		e.Zeros.add(line, f)
	}
	if c.truth != 0 {
		e.Truths++
	}
	if n.notation {
		e.Notations, e.HasFeet = e.Notations+1, e.HasFeet || n.feet
	}
	e.HasZones = e.HasZones || c.Class.IsDate() && !c.typed && c.date.zone != 0
	if n.suffixed {
		e.Suffixed++
	}
	if n.unit != nil {
		e.unit(string(n.unit), n.suffixed).add(line, f)
	}
}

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

// Count adds up the cells of the classes from first to last.
func (e *Evidence) Count(first, last Class) (n int) {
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
	e.Flagged.merge(other.Flagged)
	e.Zeros.merge(other.Zeros)
	for i := range e.ShortYears {
		e.ShortYears[i] = e.ShortYears[i] || other.ShortYears[i]
		e.ShortDays[i] = e.ShortDays[i] || other.ShortDays[i]
	}
	e.Suffixed += other.Suffixed
	e.Truths += other.Truths
	e.Notations += other.Notations
	e.HasFeet, e.HasZones = e.HasFeet || other.HasFeet, e.HasZones || other.HasZones
	e.Strays += other.Strays
	e.Examples = append(e.Examples, other.Examples...)
	slices.SortFunc(e.Examples, func(a, b Example) int { return cmp.Compare(a.Line, b.Line) })
	e.Examples = e.Examples[:min(len(e.Examples), MaxExamples)]
}
