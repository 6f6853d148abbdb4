package save

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Other programs know one decimal mark and one list of missing marks for a whole file, and no units, separators of
// thousands or dates. A column of the fit that they would misread is therefore written a second time, plainly.

// maxMissingMarks keeps the list short enough to read.
const maxMissingMarks = 8

// spelling is how the cells of one field are written.
type spelling struct {
	missing map[string]bool // the marks, up to one more than can be listed
	odd     bool            // another program would misread some cell
}

// fitColumns lists the columns that the fit reads.
func (f *file) fitColumns() []int {
	a := f.Analysis
	columns := append([]int{a.X, a.Y, a.WeightColumn(), f.cluster}, a.Controls()...)
	return slices.DeleteFunc(columns, func(j int) bool { return j == table.None })
}

// addPlainCopies lists the file's missing marks, and copies each column of the fit that would be misread even so.
func (f *file) addPlainCopies() {
	inFit, spellings := f.fitColumns(), f.survey()
	f.missing = []string{""}
	if f.aligned {
		f.missing = append(f.missing, "NA")
	}
	done := map[int]bool{}
	for _, j := range slices.Concat(inFit, slices.Sorted(maps.Keys(spellings))) {
		if done[j] {
			continue
		}
		done[j] = true
		c := f.Column(j)
		isOdd := spellings[j].odd || c.Kind == table.Date || c.Form.Truth || c.Kind == table.Text && hasNumerals(c)
		isPlain := !isOdd && f.listMissing(spellings[j].missing)
		if !isPlain && slices.Contains(inFit, j) {
			f.addPlainCopy(j)
		}
	}
}

// hasNumerals reports whether a column of text has a cell such as 01, which would pass for the number 1.
func hasNumerals(c *table.Column) bool {
	for _, text := range c.Written.All {
		if v, err := strconv.ParseFloat(text, 64); err == nil && table.FormatValue(table.Number, v) != text {
			return true
		}
	}
	return false
}

// addPlainCopy adds a column's values as bare numbers, or its categories in brackets.
func (f *file) addPlainCopy(j int) {
	c, form, suffix := f.Categories(j), f.numberForm(), "_plain"
	if c.Kind == table.Date {
		suffix = "_days"
	}
	name := f.add(c.Name+suffix, func(row int, _ *table.Line) string {
		if row < len(c.Values) {
			return form.Write(c.Values[row], "")
		}
		if text := c.Text(row); text != "" {
			return "[" + text + "]"
		}
		return ""
	})
	f.heading.Computed = append(f.heading.Computed, name)
	f.places[j] = f.lastPlace()
}

// listMissing adds a column's marks to the file's, unless they are too many or one of them is a value elsewhere.
func (f *file) listMissing(marks map[string]bool) (ok bool) {
	isListed := func(mark string) bool { return slices.Contains(f.missing, mark) }
	fresh := slices.DeleteFunc(slices.Sorted(maps.Keys(marks)), isListed)
	if len(f.missing)+len(fresh) > maxMissingMarks || slices.ContainsFunc(fresh, f.isValue) {
		return false
	}
	f.missing = append(f.missing, fresh...)
	return true
}

// isValue reports whether some cell with this text, or with this number, is not missing.
func (f *file) isValue(text string) bool {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	for j, c := range f.Table.Columns {
		if c.Kind != table.Text {
			if err == nil && slices.Contains(f.Values(j), number) {
				return true
			}
			continue
		}
		for _, written := range f.Categories(j).Written.All {
			if written == text {
				return true
			}
		}
	}
	return text == "TRUE" || text == "FALSE"
}

// survey looks at the cells of the numeric columns and of those in the fit, as they will be written.
func (f *file) survey() map[int]spelling {
	mark, inFit := f.decimalMark(), f.fitColumns()
	var fields []*field
	var found []spelling
	for i := range f.fields {
		if field := &f.fields[i]; field.column.Kind == table.Number || slices.Contains(inFit, field.number) {
			form := f.form(field.column)
			isOther := form.Unit != "" || (form.Mark == ',') != (mark == ',') && len(field.changes) > 0
			fields, found = append(fields, field), append(found, spelling{missing: map[string]bool{}, odd: isOther})
		}
	}
	for line := range f.sourceRows {
		if line.Role == table.BrokenRow || f.Set.At(line.Row).State == points.Deleted {
			continue
		}
		isPadded := func(c cell.Field) bool { return c.From > 0 && f.separator.Pads(line.Text[c.From-1]) }
		f.padded = f.padded || !f.aligned && f.style.Separator != "" && slices.ContainsFunc(line.Fields, isPadded)
		for i, field := range fields {
			_, changed := field.changes[line.Row]
			if s := &found[i]; !s.odd && !changed && field.index < len(line.Fields) {
				f.see(s, field, line, mark)
			}
		}
	}
	spellings := map[int]spelling{}
	for i, field := range fields {
		spellings[field.number] = found[i]
	}
	return spellings
}

// see adds one cell to what is known of its field.
func (f *file) see(s *spelling, field *field, line *table.Line, mark byte) {
	c, source := field.column, &line.Fields[field.index]
	text := source.Text
	if f.style.Separator == "" {
		text = []byte(f.typedText(field, line.Row, line))
	} else if !source.Quoted {
		text = line.Text[source.From:min(source.To, len(line.Text))] // with any spaces after it
	}
	switch {
	case c.Kind == table.Text && c.Text(line.Row) != "":
		s.odd = len(text) != len(source.Text)
	case c.Kind != table.Text && !math.IsNaN(c.Values[line.Row]):
		s.odd = plainValue(bytes.TrimRight(text, " "), mark) != c.Values[line.Row]
	case len(text) != len(source.Text):
		s.odd = true
	case len(s.missing) <= maxMissingMarks:
		s.missing[guard(string(text))] = true
	}
}

// plainValue reads digits with a sign, one decimal mark and an exponent. Anything else gives NaN.
func plainValue(text []byte, mark byte) float64 {
	if mark == ',' {
		if bytes.IndexByte(text, '.') >= 0 {
			return math.NaN()
		}
		text = bytes.Replace(text, []byte{','}, []byte{'.'}, 1)
	}
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
