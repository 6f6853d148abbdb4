// Package column is the reader's stage that settles one form for each column,
// from the evidence of all its cells, or asks.
package column

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Column is what is known of a column so far.
type Column struct {
	Name  string
	index int
	file  *file
	// What the user said of it.
	forms   []string // values of table.ReadAs
	missing []string // values of table.Missing

	sample []cell.Field
	*cell.Evidence
	form     cell.Form
	question *table.Question
	assumed  bool // the decimal mark comes from the rest of the file
}

// file is the evidence from outside a column.
type file struct {
	*layout.Layout
	options    table.Options
	dot, comma bool // the sample has a column that needs this decimal mark
}

// FromSample judges each column by the layout's first rows.
func FromSample(l *layout.Layout, options table.Options) ([]*Column, error) {
	f, names := &file{Layout: l, options: options}, l.ColumnNames()
	columns := make([]*Column, l.Width)
	for j, name := range names {
		columns[j] = &Column{Name: name, index: j, file: f, Evidence: &cell.Evidence{}}
	}
	for _, s := range options {
		if err := apply(s, columns, names); err != nil {
			return nil, err
		}
	}
	var parsed cell.Cell
	for j, c := range columns {
		for _, row := range l.Rows {
			if j < len(row.Fields) && !slices.Contains(c.missing, string(row.Fields[j].Text)) {
				c.sample = append(c.sample, row.Fields[j])
				parsed.Parse(&row.Fields[j])
				c.See(&parsed, &row.Fields[j], row.Line)
			}
		}
		if c.kind() == cell.Number {
			mark := c.ownMark()
			f.dot, f.comma = f.dot || mark == '.', f.comma || mark == ','
		}
	}
	for _, c := range columns {
		c.Judge(c.Evidence)
	}
	return columns, nil
}

// apply hands a setting to the columns that it concerns.
func apply(s table.Setting, columns []*Column, names []string) error {
	if s.Flag != table.ReadAs && s.Flag != table.Missing {
		return nil
	}
	name, value := s.CutColumn()
	if name != "" {
		j := table.FindName(names, name)
		if j == table.None {
			return fmt.Errorf("--%s: there is no column %s; the columns are %s", s.Flag,
				table.Quote(name), table.QuoteList(names))
		}
		columns = columns[j : j+1]
	}
	for _, c := range columns {
		if s.Flag == table.ReadAs {
			c.forms = append(c.forms, value)
		} else {
			c.missing = append(c.missing, strings.TrimSpace(value))
		}
	}
	return nil
}

// told gives the last of some forms that the user named for the column, or "".
func (c *Column) told(forms ...string) string {
	for _, form := range slices.Backward(c.forms) {
		if slices.Contains(forms, form) {
			return form
		}
	}
	return ""
}

// Judge settles the form from the evidence of more cells.
func (c *Column) Judge(e *cell.Evidence) {
	c.Evidence, c.question, c.assumed = e, nil, false
	c.form = cell.Form{Kind: c.kind()}
	switch c.form.Kind {
	case cell.Number:
		c.form.Truth, c.form.Fractions = c.holdsTruths(), c.holdsFractions()
		c.settleUnit()
		c.settleMark()
		c.doubtPackedTimes()
	case cell.Date:
		c.settleDates()
	}
}

// Kind is what the column holds, by the evidence so far.
func (c *Column) Kind() cell.Kind { return c.form.Kind }

func (c *Column) kind() cell.Kind {
	if len(c.forms) > 0 {
		switch form := c.forms[len(c.forms)-1]; {
		case form == "text":
			return cell.Text
		case slices.Contains([]string{"number", "dot", "comma", "kmb"}, form) || strings.HasPrefix(form, "unit:"):
			return cell.Number
		}
		return cell.Date
	}
	_, junk := c.units()
	numbers, dates := c.Between(cell.Whole, cell.OpenComma)-junk, c.Between(cell.FixedDate, cell.OpenTime)
	words := c.Count(cell.Word) + junk
	if months := c.Count(cell.MonthOrDay); months > 0 && c.holdsMonths() {
		dates += months
	} else {
		words += months
	}
	if fractions := c.Count(cell.Fraction); c.holdsFractions() {
		numbers += fractions
	} else {
		words += fractions
	}
	// Ratios such as 1:2 and 1:10 are no times.
	if padded, unpadded := c.Classes[cell.OpenTime], c.Count(cell.Unpadded); padded.Count > 0 &&
		!strings.HasPrefix(padded.First.Text, "1:") {
		dates += unpadded
	} else {
		words += unpadded
	}
	most, others := max(numbers, dates), words+min(numbers, dates)
	switch {
	case c.file.Verbatim && len(c.file.Rows) == 0:
		return cell.Number
	case c.holdsTruths():
		return cell.Number
	case c.file.isSaved() && c.isNotated(): // it would have said that they are numbers
		return cell.Text
	case most == 0 || most <= others && others > 1:
		return cell.Text
	case dates > numbers || c.packedDigits(false) > 0:
		return cell.Date
	}
	return cell.Number
}

func (f *file) isSaved() bool { return f.Verbatim && f.Text.Names == nil }

func (c *Column) isNotated() bool {
	return 2*c.Traits[cell.Notation].Count > c.Between(cell.Censored, cell.OpenTime)
}

// holdsTruths reports whether the column is mostly TRUE and FALSE, with no other word.
func (c *Column) holdsTruths() bool {
	truths := c.Traits[cell.Truth].Count
	return truths > 0 && truths == c.Count(cell.Word) &&
		(len(c.forms) > 0 || truths >= c.Between(cell.Whole, cell.OpenTime))
}

// Plan says how a scan should read the column. Where its form is in question, the cells are kept as text.
func (c *Column) Plan(use scan.Use) scan.Plan {
	plan := scan.Plan{Use: use, Form: c.form, Missing: c.codes()}
	if c.question != nil {
		plan.Form = cell.Form{}
	}
	isCode := func(f cell.Field) bool { return len(f.Text) == 2 && strings.ToUpper(string(f.Text)) == string(f.Text) }
	plan.Countries = len(c.sample) >= 10 && !slices.ContainsFunc(c.sample,
		func(f cell.Field) bool { return !f.IsBlank() && !isCode(f) })
	return plan
}

// ask raises a question, unless there is one already.
func (c *Column) ask(cause string, answers ...table.Answer) {
	if c.question == nil {
		c.question = &table.Question{Column: c.Name, Ask: "How should " + table.Quote(c.Name) + " be read?",
			Cause: cause, Answers: answers}
	}
}

// askOfRows raises a question that only some rows make matter, unless there is one already.
func (c *Column) askOfRows(matters func(table.Fitted) bool, cause string, answers ...table.Answer) {
	if c.question == nil {
		c.ask(cause, answers...)
		c.question.Matters = matters
	}
}

func (c *Column) readAs(meaning, form string) table.Answer {
	return table.ReadAs.Answer(c.Name+"="+form, meaning)
}

func (c *Column) cite(example cell.Example) string {
	return table.Quote(example.Text) + " " + c.file.Text.Place.At(example.Line)
}

func (c *Column) citeFirst(class cell.Class) string { return c.cite(c.First(class)) }

// sampleValues reads the column's first rows in a form.
func (c *Column) sampleValues(form cell.Form, wanted func(cell.Class) bool) (values []float64) {
	for _, f := range c.sample {
		if wanted(cell.Classify(f)) {
			values = append(values, form.ValueOf(f))
		}
	}
	return values
}

// outweighs reports whether the cells against a form are few enough to be slips.
func outweighs(votes, against int) bool { return votes > 0 && votes >= 10*against }
