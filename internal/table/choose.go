package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// None is the index of a role that no column has.
const None = -1

// Choice names the columns to use. Each is "", a name (case and outer spaces
// ignored) or a position from 1. A name wins over a position.
type Choice struct{ X, Y, Label, Group, Size, Control string }

// Roles are indexes into Table.Columns, or None.
type Roles struct{ X, Y, Label, Group, Size, Control int }

func (r Roles) all() []int { return []int{r.X, r.Y, r.Label, r.Group, r.Size, r.Control} }

// Choose resolves a choice. By default x and y are the first two numeric columns
// that are not an index, where a date can serve as x, and the label is the first
// text column of mostly distinct values.
func (t *Table) Choose(c Choice) (Roles, error) {
	r := Roles{None, None, None, None, None, None}
	for _, role := range []struct {
		name  string
		index *int
	}{{c.X, &r.X}, {c.Y, &r.Y}, {c.Label, &r.Label}, {c.Group, &r.Group}, {c.Size, &r.Size}, {c.Control, &r.Control}} {
		if strings.TrimSpace(role.name) == "" {
			continue
		}
		if *role.index = t.find(role.name); *role.index == None {
			return r, fmt.Errorf("there is no column %s; the columns are %s", quote(role.name), t.columnList())
		}
	}
	t.fillDefaults(&r)
	for _, j := range []int{r.X, r.Y, r.Size, r.Control} {
		if j == None {
			continue
		}
		if err := t.Columns[j].usable(j == r.Y || j == r.Size); err != nil {
			return r, err
		}
	}
	if r.X == None || r.Y == None {
		return r, t.tooFewColumns(r)
	}
	return r, nil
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

func (t *Table) fillDefaults(r *Roles) {
	free := func(suits func(*Column) bool) []int {
		var found []int
		for j, c := range t.Columns {
			if suits(c) && !c.traits.index && !slices.Contains(r.all(), j) {
				found = append(found, j)
			}
		}
		return found
	}
	bothFree := r.X == None && r.Y == None
	if r.X == None {
		numbers, dates := free(isNumeric), free(func(c *Column) bool { return c.Kind == Date })
		enough := len(numbers) > 1 || len(numbers) == 1 && r.Y != None
		if len(dates) > 0 && (!enough || dates[0] < numbers[0] && !t.Columns[dates[0]].verdict.ambiguous) {
			r.X = dates[0]
		} else if len(numbers) > 0 {
			r.X = numbers[0]
		}
	}
	if numbers := free(isNumeric); r.Y == None && len(numbers) > 0 {
		r.Y = numbers[0]
	}
	// A saved file's order is the order that was plotted, whatever the names.
	named := func(j int, name string) bool { return j != None && strings.EqualFold(t.Columns[j].Name, name) }
	if bothFree && named(r.X, "y") && named(r.Y, "x") && isNumeric(t.Columns[r.X]) && !t.layout.saved() {
		r.X, r.Y = r.Y, r.X
	}
	if r.Label == None {
		r.Label = slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Kind == Text && c.traits.names })
	}
}

// usable says why a column cannot give values, if it cannot.
func (c *Column) usable(numbersOnly bool) error {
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

// uses says what a read must learn of each column for Choose to answer as it
// would on the whole table: a default depends on the kinds of those before it.
func (t *Table) uses(only *Choice) []use {
	if only == nil {
		return slices.Repeat([]use{kept}, len(t.Columns))
	}
	uses := make([]use, len(t.Columns))
	r, err := t.Choose(*only)
	defaultX, defaultY := strings.TrimSpace(only.X) == "", strings.TrimSpace(only.Y) == ""
	horizon := 0
	switch {
	case !defaultX && !defaultY:
	case err != nil, defaultX && t.Columns[r.X].Kind == Date && (!defaultY || r.X > r.Y):
		horizon = len(uses)
	default:
		horizon = max(r.X, r.Y)
	}
	for j, c := range t.Columns {
		if j < horizon || c.traits.names && strings.TrimSpace(only.Label) == "" && (r.Label == None || j < r.Label) {
			uses[j] = judged
		}
	}
	for _, j := range r.all() {
		if j != None {
			uses[j] = kept
		}
	}
	return uses
}
