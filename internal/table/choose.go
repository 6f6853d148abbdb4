package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// None is the index of a column that is not there.
const None = -1

// Find gives the index of the column with a name (case and outer spaces ignored)
// or a position from 1. A name wins over a position.
func (t *Table) Find(name string) (int, error) {
	j := t.find(name)
	if j == None {
		return None, fmt.Errorf("there is no column %s; the columns are %s", quote(name), t.columnList())
	}
	return j, nil
}

func (t *Table) find(name string) int {
	plain := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	if j := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Name == strings.TrimSpace(name) }); j >= 0 {
		return j
	}
	name = plain(name)
	if j := slices.IndexFunc(t.Columns, func(c *Column) bool { return strings.EqualFold(plain(c.Name), name) }); j >= 0 {
		return j
	}
	if position, err := strconv.Atoi(name); err == nil && position >= 1 && position <= len(t.Columns) {
		return position - 1
	}
	return None
}

func isNumeric(c *Column) bool { return c.Kind == Number }

// IsIndex reports whether the column numbers or identifies the rows.
func (c *Column) IsIndex() bool { return c.traits.index }

// NamesRows reports whether the column holds mostly distinct words.
func (c *Column) NamesRows() bool { return c.traits.names }

// Saved reports whether the table was read from a file that fulcrum saved.
func (t *Table) Saved() bool { return t.layout.saved() }

// Usable says why a column cannot give values, if it cannot.
func (c *Column) Usable(numbersOnly bool) error {
	e := &c.evidence
	switch {
	case c.Kind == Text && e.counts[word] > 0:
		return fmt.Errorf("column %s holds text, not numbers, such as %s %s",
			quote(c.Name), quote(e.first[word].text), c.traits.origin.place(e.first[word].line))
	case c.Kind == Text && e.sum(blank, missing) > 0 && e.sum(whole, openDate) == 0:
		return fmt.Errorf("column %s has no values", quote(c.Name))
	case c.Kind == Text:
		return fmt.Errorf("column %s holds text, not numbers", quote(c.Name))
	case c.Kind == Date && numbersOnly:
		return fmt.Errorf("column %s holds dates, which can serve as x but not as y or a size", quote(c.Name))
	}
	return c.Err()
}

// uses says what a read must learn of each column.
func (t *Table) uses(only func(*Table) (keep, judge []int)) []use {
	if only == nil {
		return slices.Repeat([]use{kept}, len(t.Columns))
	}
	uses := make([]use, len(t.Columns))
	keep, judge := only(t)
	for _, j := range judge {
		uses[j] = judged
	}
	for _, j := range keep {
		uses[j] = kept
	}
	return uses
}
