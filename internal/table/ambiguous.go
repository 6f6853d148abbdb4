package table

import (
	"fmt"
	"strings"
)

// AmbiguousError says that a column can be read in two ways.
type AmbiguousError struct {
	Column   string
	Cause    string // with an example and its line
	Readings []Reading
}

// Reading is one way to read an ambiguous column.
type Reading struct {
	Meaning string
	Flag    string
	Apply   func(*Options) // does what Flag does
}

func (e *AmbiguousError) Error() string {
	ways := make([]string, len(e.Readings))
	for i, r := range e.Readings {
		ways[i] = r.Flag + " for " + r.Meaning
	}
	return fmt.Sprintf("column %s is ambiguous: %s; use %s", quote(e.Column), e.Cause, strings.Join(ways, ", or "))
}

func ambiguity(c *Column) *AmbiguousError {
	e := &c.evidence
	cite := func(k class) string { return c.cite(e.first[k]) }
	err := &AmbiguousError{Column: c.Name}
	if c.Kind == Date {
		err.Cause = cite(openDate) + " could have the day or the month first"
		if e.counts[dayFirst] > 0 {
			err.Cause = cite(dayFirst) + " has the day first, but " + cite(monthFirst) + " has the month first"
		}
		err.Readings = []Reading{
			{"day/month/year", "--date-order dmy", func(o *Options) { o.DateOrder = "dmy" }},
			{"month/day/year", "--date-order mdy", func(o *Options) { o.DateOrder = "mdy" }},
		}
		return err
	}
	dot, comma := "a decimal point", "a decimal comma"
	if e.counts[dotDecimal] > 0 && e.counts[commaDecimal] > 0 {
		err.Cause = cite(dotDecimal) + " needs a decimal point, but " + cite(commaDecimal) + " needs a decimal comma"
	} else {
		open := openDot
		if e.counts[openComma] > e.counts[openDot] {
			open, dot = openComma, "a thousands separator"
		} else {
			comma = "a thousands separator"
		}
		err.Cause = cite(open) + " could have a decimal mark or a thousands separator"
		dot += " (" + e.first[open].under('.') + ")"
		comma += " (" + e.first[open].under(',') + ")"
	}
	err.Readings = []Reading{
		{dot, "--decimal dot", func(o *Options) { o.Decimal = "dot" }},
		{comma, "--decimal comma", func(o *Options) { o.Decimal = "comma" }},
	}
	return err
}
