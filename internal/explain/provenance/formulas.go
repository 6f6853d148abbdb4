package provenance

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// PassingText counts the rows that pass the filter.
func PassingText(data dataset.Snapshot) string {
	set := data.Set
	rows := set.Len() - set.DeletedCount()
	text := fmt.Sprintf("Kept: %s of %s.", format.Count(rows-set.FilteredCount()), format.Plural(rows, "row"))
	if unknown := set.UnknownCount(); unknown > 0 {
		text += fmt.Sprintf(" Of the rest, %s could not be tested for lack of a value.", format.Count(unknown))
	}
	return text
}

// FilterText names the filter and counts its rows; "" if there is none.
func FilterText(s *explain.Study) string {
	if s.Filter() == "" {
		return ""
	}
	return "Only rows where " + s.Filter() + ". " + PassingText(s.Snapshot)
}

// ComputedText gives a computed column's first values, and counts the rows that have none. It walks the data.
func ComputedText(data dataset.Snapshot, column int) string {
	const shown = 4
	c := data.Categories(column)
	var first []string
	missing := 0
	for row := range c.Rows {
		isNumber := c.Kind == table.Number && !c.Form.Truth
		switch {
		case !data.Set.Includes(row):
		case c.Kind == table.Text && c.Text(row) == "", c.Kind != table.Text && math.IsNaN(c.Values[row]):
			missing++
		case len(first) < shown && isNumber:
			first = append(first, format.Digits(c.Values[row], 5))
		case len(first) < shown:
			first = append(first, format.Name(c.Text(row)))
		}
	}
	text := format.Name(c.Name) + ": " + strings.Join(append(first, "…"), ", ")
	if missing > 0 {
		text += fmt.Sprintf(" It has no value in %s.", format.Plural(missing, "row"))
	}
	return text
}

// DefinitionsText gives the formula of each computed column; "" if there are none.
func DefinitionsText(s *explain.Study) string {
	var all []string
	for _, d := range s.Analysis.Definitions() {
		all = append(all, format.Clean(d.String()))
	}
	if all == nil {
		return ""
	}
	return "Computed: " + strings.Join(all, "; ") + "."
}
