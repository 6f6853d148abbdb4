package column

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// Finish makes the table's column of what a scan kept.
func (c *Column) Finish(found *scan.Column, from *scan.Scanner) *table.Column {
	l := c.file.Layout
	out := &table.Column{
		Name: c.Name, Kind: c.form.Kind, Unit: c.form.Unit, Form: c.form, Rows: from.Rows,
		Values: found.Values, Written: found.Written,
		Unnamed: l.Names != nil && (c.index >= len(l.Names) || l.Names[c.index] == ""),
		Hidden:  slices.Contains(l.Text.HiddenColumns, c.index),
		Codes:   c.codeValues(),
		Notated: c.isNotated(),
	}
	if c.index < len(l.Units) {
		out.Unit = cmp.Or(out.Unit, l.Units[c.index])
	}
	c.addSpelling(out, from)
	judged := *c // a question about the values is not one about the form
	cite := func(row int) string { return c.cite(cell.Example{Line: from.LineOf(row), Text: out.Text(row)}) }
	switch {
	case c.form.Kind == cell.Text:
		out.NotNumeric, out.Nearness = c.whyNotNumeric()
	case found.Values == nil:
		out.Values = slices.Repeat([]float64{math.NaN()}, from.Rows)
	case c.form.Times:
		judged.settleMidnight(out.Values, cite)
	case c.form.Kind == cell.Date:
		judged.doubtMonths(out, cite)
	case c.form.Kind == cell.Number:
		judged.settleCodes(out.Values, cite)
		judged.doubtPeriods(out.Values, cite)
	}
	out.Question = judged.question
	if c.question == nil {
		out.Notes, out.Settled = c.notes(), c.settings()
	}
	return out
}

// settings would give the column its form in a saved file, whatever rows were moved or deleted.
func (c *Column) settings() (settings []table.Setting) {
	f := c.form
	as := func(form string) { settings = append(settings, c.readAs("", form).Setting) }
	isPlain := !c.file.comma && c.file.Format.Separator != ';' && !c.isNotated() &&
		!c.Has(cell.Truth) && c.Strays+c.Count(cell.OpenComma) == 0
	if f.Multiples && !c.Has(cell.Feet) {
		as("kmb")
	}
	if f.Fractions {
		as("number")
	}
	switch {
	case f.Kind == cell.Text:
	case f.Kind == cell.Number && f.Mark == ',' && !c.file.Text.Typed:
		as("comma")
	case f.Kind == cell.Number && isPlain:
	case f.Kind == cell.Number:
		as("dot")
	case f.Times && f.Minutes:
		as("mm:ss")
	case f.Times:
		as("same-day")
	default:
		if f.Order != "" || f.Packed+f.PerYear > 0 || c.Strays+c.Count(cell.MonthOrDay) > 0 {
			as(cmp.Or(string(f.Order), "date"))
		}
		if c.Has(cell.ShortYear) {
			settings = append(settings, table.FirstYear.Is(strconv.Itoa(f.FirstYear)))
		}
	}
	return settings
}

// notes say how the column's cells were read.
func (c *Column) notes() (notes []table.Note) {
	f, name := c.form, table.Quote(c.Name)
	read := func(how string) { notes = append(notes, table.Notef("Read %s as %s.", name, how)) }
	switch {
	case f.Kind == cell.Text:
		return nil
	case f.Kind == cell.Number:
		notes = c.numberNotes()
	case f.Times && f.Minutes:
		read("minutes and seconds")
	case f.Times && c.told("overnight", "same-day") == "overnight":
		read("times that run on past midnight")
	case f.Times && c.Count(cell.OpenTime) > 0:
		read("hours and minutes")
	case f.PerYear == cell.Quarters:
		read("years and quarters")
	case f.PerYear == cell.Months:
		read("years and months")
	case f.Packed > 0:
		text := fmt.Sprintf("Read %s as dates, such as %s; %s keeps them numbers.",
			name, c.citeFirst(cell.Whole), c.readAs("", "number").Setting)
		notes = append(notes, table.Note{Text: text, Warning: len(c.forms) == 0})
	case c.Count(cell.MonthOrDay) > 0:
		read("months and years")
	case c.Between(cell.DayFirst, cell.OpenDate) > 0:
		read(map[cell.Order]string{cell.DMY: "day/month/year", cell.MDY: "month/day/year",
			cell.YMD: "year/month/day"}[f.Order])
	}
	if _, given := c.file.options.Int(table.FirstYear); f.Kind == cell.Date && c.Has(cell.ShortYear) {
		text := fmt.Sprintf("Read the two-digit years in %s as %d to %d; --first-year changes that.",
			name, f.FirstYear, f.FirstYear+99)
		notes = append(notes, table.Note{Text: text, Warning: !given})
	}
	if c.Count(cell.Uncomputed) > 0 {
		notes = append(notes, table.Warningf("The column %s %s.", name, c.uncomputed()))
	}
	if c.Strays > c.Count(cell.Uncomputed) {
		var cited []string
		for _, stray := range c.Examples {
			cited = append(cited, c.cite(stray))
		}
		what := "a number"
		if f.Kind == cell.Date {
			what = "a date"
		} else if f.Unit != "" {
			what = "a number in " + f.Unit
		}
		notes = append(notes, table.Warningf("Left out %s where %s is not %s: %s.",
			format.Plural(c.Strays, "row"), name, what, format.List(cited, c.Strays)))
	}
	return notes
}

func (c *Column) numberNotes() (notes []table.Note) {
	mark, name := c.form.Mark, table.Quote(c.Name)
	grouped, other, flag := cell.OpenComma, byte(','), "--decimal comma"
	if mark == ',' {
		grouped, other, flag = cell.OpenDot, '.', "--decimal dot"
	}
	shown, how := c.First(grouped), "a thousands separator"
	if shown.Text == "" && mark == ',' {
		shown, how = cmp.Or(c.First(cell.OpenComma), c.First(cell.CommaDecimal)), "a decimal comma"
	}
	switch {
	case shown.Text == "":
	case c.assumed:
		notes = append(notes, table.Warningf("Read %s with %s, which its own cells do not settle: %s is %s; "+
			"%s makes it %s.",
			name, how, c.cite(shown), under(shown, mark), flag, under(shown, other)))
	default:
		notes = append(notes, table.Notef("Read %s with %s: %s is %s.", name, how, c.cite(shown), under(shown, mark)))
	}
	if zeros := c.Traits[cell.DashZero]; zeros.Count > 0 {
		notes = append(notes, table.Warningf("Read %s in %s as 0, as in a spreadsheet's accounting format, first %s.",
			format.Plural(zeros.Count, "cell"), name, c.cite(zeros.First)))
	}
	if flagged := c.Traits[cell.Flagged]; flagged.Count > 0 {
		notes = append(notes, table.Warningf("Ignored the flag after %s in %s, first %s.",
			format.Plural(flagged.Count, "number"), name, c.cite(flagged.First)))
	}
	if c.Has(cell.Feet) && c.form.Multiples {
		notes = append(notes, table.Notef("Read the feet and inches in %s as inches.", name))
	} else if c.form.Multiples {
		notes = append(notes, table.Notef("Read K, M and B in %s as thousands, millions and billions.", name))
	}
	if c.form.Truth {
		notes = append(notes, table.Notef("Read TRUE as 1 and FALSE as 0 in %s.", name))
	}
	if codes := c.codes(); len(codes) > 0 {
		notes = append(notes, table.Notef("Took %s in %s as missing.", table.QuoteList(codes), name))
	}
	return notes
}

// uncomputed is a phrase to follow the column's name.
func (c *Column) uncomputed() string {
	formulas := c.Classes[cell.Uncomputed]
	return fmt.Sprintf("has %s with no stored value, the first %s: "+
		"open the workbook in a spreadsheet program and save it",
		format.Plural(formulas.Count, "formula"), c.file.Text.Place.At(formulas.First.Line))
}

// whyNotNumeric gives a phrase to follow the column's name, and how near it came to being numeric.
func (c *Column) whyNotNumeric() (string, table.Nearness) {
	_, junk := c.units()
	numbers, word := c.Between(cell.Whole, cell.OpenComma)-junk,
		cmp.Or(c.First(cell.Word), c.First(cell.Censored), c.First(cell.Unpadded),
			c.First(cell.Fraction))
	if i := slices.IndexFunc(c.Units, func(u cell.Unit) bool { return u.Suffixed }); junk > 0 {
		word = cmp.Or(word, c.Units[max(0, i)].First)
	}
	switch {
	case c.told("text") != "":
		return "is read as text", table.OnlyWords
	case c.Count(cell.Uncomputed) > 0:
		return c.uncomputed(), table.Uncomputed
	case c.Count(cell.MonthOrDay) > 0:
		return fmt.Sprintf("holds text: %s could end in a day or a year; use %s if it is the year",
			c.citeFirst(cell.MonthOrDay), c.readAs("", "date").Setting), table.HasDigits
	case c.Count(cell.Fraction) > 0 && !c.holdsFractions():
		return fmt.Sprintf("holds text: %s could be a fraction, a date or a ratio; use %s if it is a fraction",
			c.citeFirst(cell.Fraction), c.readAs("", "number").Setting), table.HasDigits
	case word.Text == "" && c.Between(cell.Whole, cell.OpenTime) == 0:
		return "has no values", table.Empty
	case word.Text == "":
		return "mixes numbers and dates, such as " + c.citeFirst(cell.Whole), table.HasNumbers
	case numbers > 0:
		others := c.Between(cell.Censored, cell.OpenTime) - numbers
		return fmt.Sprintf("holds text: it has %s but %s, such as %s; "+
			"name such cells with --missing if they stand for missing values",
			format.Plural(numbers, "number"), format.Plural(others, "other cell"), c.cite(word)), table.HasNumbers
	case c.Between(cell.FixedDate, cell.OpenDate) > 0 && hasUnknownMonth(word.Text):
		return "holds text: " + c.cite(word) + unknownMonth, table.HasDigits
	case cell.HasDigit([]byte(word.Text)):
		return "holds text, not numbers, such as " + c.cite(word), table.HasDigits
	}
	return "holds text, not numbers, such as " + c.cite(word), table.OnlyWords
}
