package table

import "cmp"

// remarks say how a column's cells were read.
func (c *Column) remarks() (remarks []remark) {
	e, name := &c.evidence, quote(c.Name)
	switch {
	case c.verdict.ambiguous:
	case c.Kind == Number:
		remarks = append(c.markRemark(), c.signRemarks()...)
	case c.Kind == Date && c.traits.months:
		remarks = append(remarks, note("Read %s as months and years.", name))
	case c.Kind == Date && e.sum(dayFirst, openDate) > 0 && c.verdict.monthFirst:
		remarks = append(remarks, note("Read %s as month/day/year.", name))
	case c.Kind == Date && e.sum(dayFirst, openDate) > 0:
		remarks = append(remarks, note("Read %s as day/month/year.", name))
	}
	if e.shortYear {
		remarks = append(remarks, warning("Read the two-digit years in %s as 1969 to 2068.", name))
	}
	if e.timeOnly {
		remarks = append(remarks, note("Read %s as times of day, hours first.", name))
	}
	if e.strays > 0 {
		cited := make([]string, len(e.examples))
		for i, stray := range e.examples {
			cited[i] = c.cite(stray)
		}
		what := "a number"
		if c.Kind == Date {
			what = "a date"
		}
		remarks = append(remarks, warning("Left out %s where %s is not %s: %s.", plural(e.strays, "row"), name, what, list(cited, e.strays)))
	}
	return remarks
}

// markRemark shows by an example how commas and dots were read, unless plainly.
func (c *Column) markRemark() []remark {
	e, v := &c.evidence, c.verdict
	grouped, decimal, other, flag := openComma, openDot, byte(','), "--decimal comma"
	if v.mark == ',' {
		grouped, decimal, other, flag = openDot, openComma, '.', "--decimal dot"
	}
	shown, how := e.first[grouped], "a thousands separator"
	if shown.text == "" && v.mark == ',' {
		shown, how = cmp.Or(e.first[decimal], e.first[commaDecimal]), "a decimal comma"
	}
	switch {
	case shown.text == "":
		return nil
	case v.assumed:
		return []remark{warning("Read %s with %s, which its own cells do not settle: %s is %s; %s makes it %s.",
			quote(c.Name), how, c.cite(shown), shown.under(v.mark), flag, shown.under(other))}
	}
	return []remark{note("Read %s with %s: %s is %s.", quote(c.Name), how, c.cite(shown), shown.under(v.mark))}
}

func (c *Column) signRemarks() (remarks []remark) {
	e := &c.evidence
	percents := e.signs[percentSign]
	if plain := e.sum(whole, openComma) - percents.count; percents.count > 0 && plain > 0 {
		remarks = append(remarks, warning("%s has %s with a percent sign and %d without, which may be on another scale: %s is read as %s.",
			quote(c.Name), plural(percents.count, "number"), plain, c.cite(percents.first), percents.first.under(c.verdict.mark)))
	}
	if zeros := e.signs[accountingZero]; zeros.count > 0 {
		remarks = append(remarks, warning("Read %s in %s as 0, as in a spreadsheet's accounting format, first %s.",
			plural(zeros.count, "cell"), quote(c.Name), c.cite(zeros.first)))
	}
	return remarks
}

func (c *Column) cite(cell example) string {
	return quote(cell.text) + " " + c.traits.origin.place(cell.line)
}

// under gives a number's value under a decimal mark.
func (cell example) under(mark byte) string {
	n, _ := scanNumber([]byte(cell.text))
	v, _ := n.value(mark, nil)
	return FormatValue(Number, v)
}
