package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// TooFewColumns explains why x or y, which may be None, has no column to default to.
func (t *Table) TooFewColumns(x, y int) error {
	message := "there are fewer than two numeric columns"
	var unused []*Column
	for j, c := range t.Columns {
		if j != x && j != y {
			unused = append(unused, c)
		}
	}
	if j := slices.IndexFunc(unused, isNumeric); j >= 0 {
		message += " without " + quote(unused[j].Name) + ": choose it with -x or -y if it is a measurement"
	} else {
		message += " among " + t.columnList()
	}
	if unused = slices.DeleteFunc(unused, isNumeric); len(unused) > 0 {
		nearest := slices.MaxFunc(unused, func(a, b *Column) int { return cmp.Compare(a.nearness(), b.nearness()) })
		message += "; " + nearest.whyNotNumeric()
	}
	if t.layout != nil && t.layout.origin == fromText && len(t.Columns) == 1 {
		message += "; if that should be several, name the separator with --delimiter"
	}
	if t.lines.undecodable > 0 {
		message += "; the text is not UTF-8, so try --encoding"
	}
	return errors.New(message)
}

// nearness ranks a column by how likely it was meant to be numeric.
func (c *Column) nearness() int {
	switch e := &c.evidence; {
	case c.Kind == Text && e.sum(whole, openDate) > 0:
		return 4
	case c.Kind == Text && hasDigit([]byte(e.first[word].text)):
		return 3
	case c.Kind == Date:
		return 2
	case e.counts[word] == 0:
		return 1
	}
	return 0
}

func (c *Column) whyNotNumeric() string {
	e, name := &c.evidence, quote(c.Name)
	numbers, cell := e.sum(whole, openComma), cmp.Or(e.first[word], e.first[fixedDate], e.first[dayFirst], e.first[monthFirst], e.first[openDate])
	_, month := scanMonth([]byte(cell.text))
	switch {
	case c.Kind == Date:
		return name + " holds dates, which can serve only as x"
	case cell.text == "":
		return name + " has no values"
	case month:
		return fmt.Sprintf("in %s, %s could end in a day or a year: write the year in full", name, c.cite(cell))
	case numbers > 0:
		return fmt.Sprintf("%s has %s but %s, such as %s", name, plural(numbers, "number"), plural(e.sum(word, openDate)-numbers, "other cell"), c.cite(cell))
	}
	return fmt.Sprintf("in %s, %s is not a number or a date", name, c.cite(cell))
}
