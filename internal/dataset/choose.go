package dataset

import (
	"slices"
	"strings"

	"fulcrum/internal/table"
)

// Choose finds the named columns and fills in the rest. Each name is "", a
// column's name or a position from 1. By default x and y are the first two numeric
// columns that are not an index, where a date can serve as x, and the label is the
// first text column of mostly distinct values.
func Choose(t *table.Table, names Columns[string]) (Columns[int], error) {
	chosen := Plotting(table.None, table.None).Columns
	for _, role := range Roles {
		name := *names.Of(role)
		if isBlank(name) {
			continue
		}
		column, err := t.Find(name)
		if err != nil {
			return chosen, err
		}
		*chosen.Of(role) = column
	}
	fillDefaults(t, &chosen)
	for _, role := range Roles {
		column := *chosen.Of(role)
		if column == table.None || !role.Numeric {
			continue
		}
		if err := t.Columns[column].Usable(column == chosen.Y || column == chosen.Size); err != nil {
			return chosen, err
		}
	}
	if chosen.X == table.None || chosen.Y == table.None {
		return chosen, t.TooFewColumns(chosen.X, chosen.Y)
	}
	return chosen, nil
}

func isBlank(name string) bool { return strings.TrimSpace(name) == "" }

func fillDefaults(t *table.Table, r *Columns[int]) {
	free := func(kind table.Kind) []int {
		var found []int
		taken := r.All()
		for j, c := range t.Columns {
			if c.Kind == kind && !c.IsIndex() && !slices.Contains(taken, j) {
				found = append(found, j)
			}
		}
		return found
	}
	bothFree := r.X == table.None && r.Y == table.None
	if r.X == table.None {
		numbers, dates := free(table.Number), free(table.Date)
		enough := len(numbers) > 1 || len(numbers) == 1 && r.Y != table.None
		if len(dates) > 0 && (!enough || dates[0] < numbers[0] && !t.Columns[dates[0]].Ambiguous()) {
			r.X = dates[0]
		} else if len(numbers) > 0 {
			r.X = numbers[0]
		}
	}
	if numbers := free(table.Number); r.Y == table.None && len(numbers) > 0 {
		r.Y = numbers[0]
	}
	// A saved file's order is the order that was plotted, whatever the names.
	named := func(j int, name string) bool { return j != table.None && strings.EqualFold(t.Columns[j].Name, name) }
	if bothFree && named(r.X, "y") && named(r.Y, "x") && t.Columns[r.X].Kind == table.Number && !t.Saved() {
		r.X, r.Y = r.Y, r.X
	}
	if r.Label == table.None {
		r.Label = slices.IndexFunc(t.Columns, func(c *table.Column) bool { return c.Kind == table.Text && c.NamesRows() })
	}
}

// Only is the table.Options.Only under which [Choose] answers for these names as
// it would on the whole table. A default depends on the kinds of the columns before it.
func Only(names Columns[string]) func(*table.Table) (keep, judge []int) {
	return func(t *table.Table) (keep, judge []int) {
		r, err := Choose(t, names)
		defaultX, defaultY := isBlank(names.X), isBlank(names.Y)
		horizon := 0
		switch {
		case !defaultX && !defaultY:
		case err != nil, defaultX && t.Columns[r.X].Kind == table.Date && (!defaultY || r.X > r.Y):
			horizon = len(t.Columns)
		default:
			horizon = max(r.X, r.Y)
		}
		for j, c := range t.Columns {
			if j < horizon || c.NamesRows() && isBlank(names.Label) && (r.Label == table.None || j < r.Label) {
				judge = append(judge, j)
			}
		}
		return slices.DeleteFunc(r.All(), func(j int) bool { return j == table.None }), judge
	}
}
