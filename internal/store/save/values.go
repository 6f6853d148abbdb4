package save

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// form is how a column's values are written: as the source writes them, if it is text.
func (f *file) form(c *table.Column) cell.Form {
	form := c.Form
	form.Kind = c.Kind
	if f.style.Separator == "" {
		form.Mark, form.OwnMarks = '.', false
	}
	return form
}

// spell writes a value like its column's other cells.
func (f *file) spell(field *field, v float64) string {
	form := f.form(field.column)
	if form.Kind == cell.Date && field.example == "" {
		field.example = f.exampleDate(field, form)
	}
	return form.Write(v, field.example)
}

func (f *file) exampleDate(field *field, form cell.Form) string {
	for line := range f.sourceRows {
		if field.index < len(line.Fields) && !math.IsNaN(form.ValueOf(line.Fields[field.index])) {
			return line.Fields[field.index].String()
		}
	}
	return "-" // there is none
}

// appendFromColumn writes a cell of which the source has no text.
func (f *file) appendFromColumn(field *field, row int) {
	c := field.column
	text, written := c.Written.At(row)
	if field.index < f.style.RowNames && row >= c.Rows { // R refuses a table in which a row has no name
		f.appendText(addedRowName(c, row))
		return
	}
	if row < len(c.Values) && !math.IsNaN(c.Values[row]) && (!written || c.Form.Times) {
		f.appendValue(f.spell(field, c.Values[row]))
		return
	}
	f.appendText(text)
}

// addedRowName is a name that no row of the source has.
func addedRowName(c *table.Column, row int) string {
	if c.Kind != table.Number {
		name := "added_" + strconv.Itoa(row+1)
		for _, taken := range c.Written.All {
			if taken == name {
				name += "_" + strconv.Itoa(row+1)
			}
		}
		return name
	}
	last := 0.0
	for _, v := range c.Values {
		if v > last {
			last = v
		}
	}
	return table.FormatValue(table.Number, math.Floor(last)+float64(row-c.Rows+1))
}

// typedText is a cell of a workbook or the like. The file has decimal
// points, so a number that was typed as text with a decimal comma gets one too.
func (f *file) typedText(field *field, row int, source *table.Line) string {
	if field.index >= len(source.Fields) {
		return ""
	}
	c, typed := field.column, &source.Fields[field.index]
	form := f.form(c)
	if typed.Typed == cell.Blank && c.Kind == table.Number && !math.IsNaN(c.Values[row]) &&
		form.ValueOf(*typed) != c.Values[row] {
		return f.spell(field, c.Values[row])
	}
	return typed.String()
}

// decimalMark is that of the columns that the plotted ones come from.
func (f *file) decimalMark() (mark byte) {
	for _, j := range slices.Concat(f.Inputs(f.Analysis.Y), f.Inputs(f.Analysis.X)) {
		mark = cmp.Or(mark, f.form(f.Column(j)).Mark)
	}
	return mark
}

func (f *file) numberForm() cell.Form { return cell.Form{Kind: cell.Number, Mark: f.decimalMark()} }

// addComputed adds the values of the computed columns, as they stand.
func (f *file) addComputed() {
	numbers := f.numberForm()
	for j := len(f.Source.Table.Columns); j < len(f.Table.Columns); j++ {
		c := f.Categories(j)
		f.heading.Computed = append(f.heading.Computed, f.addAs(c.Name, func(row int, _ *table.Line) string {
			if c.Kind == table.Number && !c.Form.Truth {
				return numbers.Write(c.Values[row], "")
			}
			return c.Text(row)
		}))
		f.places[j] = f.lastPlace()
	}
}

// addFit adds fitted values and residuals on the plotted scale, which their names give. Dropped rows get them too.
func (f *file) addFit() {
	form := f.numberForm()
	var scale string
	if f.Analysis.LogY {
		scale = "_log10"
	}
	fitted := f.add(fittedName+scale, func(row int, _ *table.Line) string {
		if p := f.Set.At(row); !math.IsNaN(p.X) {
			return form.Write(f.Fit.Fitted(p.X).V, "")
		}
		return ""
	})
	residual := f.add(residualName+scale, func(row int, _ *table.Line) string {
		if p := f.Set.At(row); p.Visible() {
			return form.Write(f.Fit.Residual(p.X, p.Y).V, "")
		}
		return ""
	})
	f.heading.Fitted = []string{fitted, residual}
}

// earlierFitColumns finds the fitted values and residuals of an earlier save, unless they have been used since.
func earlierFitColumns(s *study.Study) (columns []int) {
	t := s.Source.Table
	for _, name := range t.Saved.Fitted {
		columns = append(columns, table.MatchName(t.Names(), name))
	}
	if last := len(t.Columns) - 1; t.Saved.Version == 1 && endsWithFit(t) {
		columns = []int{last - 1, last}
	}
	isOwn := func(j int) bool {
		return j == table.None || slices.Contains(s.Analysis.All(), j) || len(s.Changes(j)) > 0
	}
	if slices.ContainsFunc(columns, isOwn) {
		return nil
	}
	return columns
}

// endsWithFit knows the columns that format 1 added, which it did not name: they add up to the default y.
func endsWithFit(t *table.Table) bool {
	defaults, err := dataset.Choose(t, dataset.Columns[string]{})
	if err != nil || len(t.Columns) < 4 {
		return false
	}
	fitted, residual := t.Columns[len(t.Columns)-2], t.Columns[len(t.Columns)-1]
	isNamed := strings.HasPrefix(fitted.Name, fittedName) && strings.HasPrefix(residual.Name, residualName)
	if !isNamed || fitted.Values == nil || residual.Values == nil {
		return false
	}
	for row, y := range t.Columns[defaults.Y].Values {
		if math.Abs(fitted.Values[row]+residual.Values[row]-y) > 1e-12*(math.Abs(y)+math.Abs(fitted.Values[row])) {
			return false
		}
	}
	return true
}
