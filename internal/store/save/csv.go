package save

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// Result is what a user should know of a file that was written.
type Result struct {
	// Respelled counts the rows that were written from their values, because
	// a large source had been overwritten in place and no longer held their text.
	Respelled int
	InFit     string // the column that says which rows were fitted
	Calls     Calls
}

// CSV writes the data as they stand and, if withFit, fitted values and residuals.
// Opening the result with no flags gives the same analysis. Fitted values that an
// earlier save added are brought up to date, whatever withFit says.
func CSV(w io.Writer, s *study.Study, withFit bool) (Result, error) {
	t := s.Source.Table
	if t.Reading.Lean {
		return Result{}, errors.New("only some of the columns were read")
	}
	f := newFile(w, withNamedColumns(s), withFit)
	f.writeHeader()
	result := Result{InFit: f.heading.InFit, Calls: f.calls()}
	next := 0
	writeFromValues := func(end int) {
		for ; next < end && f.err == nil; next++ {
			f.writeRow(next, nil)
		}
	}
	for line := range f.sourceRows {
		if f.err != nil {
			break
		}
		result.Respelled += line.Row - next
		writeFromValues(line.Row)
		f.writeRow(next, line)
		next++
	}
	if t.Reading.Origin != nil {
		result.Respelled += t.Rows - next
	}
	writeFromValues(s.Set.Len())
	return result, errors.Join(f.err, f.out.Flush())
}

// sourceRows yields the rows whose text the source still holds.
func (f *file) sourceRows(yield func(*table.Line) bool) {
	origin := f.Source.Table.Reading.Origin
	if origin == nil {
		return
	}
	for line, err := range origin.Lines(1) {
		if err == nil && line.Role.IsRow() && !yield(line) {
			return
		}
	}
}

// Losses says in plain sentences what the source holds and [CSV] would not
// write. A plain table has none.
func Losses(s *study.Study) (sentences []string) {
	reading := s.Source.Table.Reading
	for _, part := range reading.Omitted {
		sentences = append(sentences, "The CSV omits "+part+".")
	}
	sentences = appendIf(sentences, reading.Style.Undecoded,
		"Text that could not be decoded is saved as U+FFFD; to keep it, reopen with another --encoding.")
	return appendIf(sentences, reading.Style.HasBrokenRows,
		"Rows whose cells do not match the columns are saved without values; their text is in an added column, "+unplacedName+".")
}

// Extension is the usual ending of the name of a file that [CSV] writes.
func Extension(source *dataset.Source) string {
	switch source.Table.Reading.Style.Separator {
	case "tab":
		return ".tsv"
	case "space", "gaps":
		return ".txt"
	}
	return ".csv"
}

const fittedName, residualName, unplacedName = "fitted", "residual", "unplaced"

// file is one CSV being written.
type file struct {
	*study.Study
	line
	out *bufio.Writer
	err error

	style   table.Style
	fields  []field
	added   []addedColumn
	heading table.Heading
	marks   rowMarks
	rows    int // written so far

	// What other programs must be told.
	header  []byte        // as written
	places  map[int]place // where they find each of the table's columns
	cluster int           // the column that was named or found, or table.None
	missing []string      // the marks
	padded  bool          // some cells start with spaces
}

// field is a field of the source's rows that is written again.
type field struct {
	index   int // in the source's rows
	number  int // among the table's columns, or table.None
	column  *table.Column
	changes map[int]float64
	example string // a cell, to write a date like
}

// addedColumn is one that follows the source's, before the marks.
type addedColumn struct {
	name string
	cell func(row int, source *table.Line) string
}

func newFile(w io.Writer, s *study.Study, withFit bool) *file {
	t := s.Source.Table
	f := &file{Study: s, out: bufio.NewWriterSize(w, 64<<10), style: t.Reading.Style, places: map[int]place{}}
	if t.Reading.Origin == nil {
		f.style = generatedStyle(t)
	}
	f.line, f.cluster = newLine(f.style), s.ClusterColumn()
	earlierFit := earlierFitColumns(s)
	for index := range max(f.style.Fields, len(f.style.Columns)) {
		switch {
		case index >= len(f.style.Columns): // after a trailing separator
			f.fields = append(f.fields, field{index: index, number: table.None, column: &table.Column{}})
		case f.style.Columns[index] != table.None && !slices.Contains(earlierFit, f.style.Columns[index]):
			j := f.style.Columns[index]
			f.places[j] = place{index: len(f.fields), name: t.Columns[j].Name}
			f.fields = append(f.fields, field{index: index, number: j, column: t.Columns[j], changes: s.Changes(j)})
		}
	}
	if f.style.HasBrokenRows {
		f.add(unplacedName, func(_ int, source *table.Line) string {
			if source == nil || source.Role != table.BrokenRow {
				return ""
			}
			return strings.TrimSpace(string(source.Text))
		})
	}
	f.marks = newMarks(s)
	f.heading = f.newHeading()
	if withFit || earlierFit != nil {
		f.addFit()
	}
	f.addComputed()
	f.addPlainCopies()
	f.heading.InFit = f.add(table.InFitName, func(row int, _ *table.Line) string {
		if f.Set.At(row).InFit() {
			return "TRUE"
		}
		return "FALSE"
	})
	return f
}

func generatedStyle(t *table.Table) table.Style {
	style := table.Style{LineEnd: "\n", HasNames: true}
	for j, c := range t.Columns {
		style.Columns = append(style.Columns, j)
		for _, text := range c.Written.All {
			style.NeedsBOM = style.NeedsBOM || !isASCII(text)
		}
	}
	return style
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

// add appends a column. It numbers a name that is taken, as the reader would, and returns the name that the reader
// will give it.
func (f *file) add(name string, cell func(int, *table.Line) string) string {
	free := name
	isTaken := func() bool {
		return slices.ContainsFunc(f.fields, func(other field) bool { return other.column.Name == free }) ||
			slices.ContainsFunc(f.Analysis.Definitions(),
				func(d dataset.Definition) bool { return strings.EqualFold(d.Name, free) })
	}
	for n := 2; isTaken(); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return f.addAs(free, cell)
}

// addAs appends a column whose name is not taken, and returns the name that the reader will give it.
func (f *file) addAs(name string, cell func(int, *table.Line) string) string {
	f.added = append(f.added, addedColumn{name, cell})
	if !f.hasHeader() {
		return "column " + strconv.Itoa(len(f.fields)+len(f.added))
	}
	return name
}

// lastPlace gives the index and name of the column that was added last.
func (f *file) lastPlace() place {
	last := len(f.added) - 1
	return place{index: len(f.fields) + last, name: f.added[last].name}
}

// hasHeader is false for a source with none, as long as there is a row to carry the heading.
func (f *file) hasHeader() bool { return f.style.HasNames || f.Set.Len() == f.Set.DeletedCount() }

// hasBOM is true of text beyond ASCII, which Excel would otherwise take for the system's own encoding.
func (f *file) hasBOM() bool {
	return f.style.NeedsBOM || !f.style.NotUTF8 && !isASCII(strings.Join(f.Table.Names(), ""))
}

func (f *file) writeHeader() {
	if f.hasBOM() {
		_, f.err = f.out.WriteString("\ufeff")
	}
	if !f.hasHeader() {
		return
	}
	if !f.copyHeader() {
		for _, field := range f.fields[f.style.RowNames:] {
			name := field.column.Name
			if field.column.Unnamed {
				name = ""
			}
			f.appendName(name)
		}
	}
	for _, c := range f.added {
		f.appendText(c.name)
	}
	f.appendText(f.heading.String())
	f.header = slices.Clone(f.text)
	f.endLine()
}

// copyHeader writes the names as the source has them, if its header has one cell for each.
func (f *file) copyHeader() bool {
	if f.style.HeaderLine == 0 || f.style.Separator == "" {
		return false
	}
	next, stop := iter.Pull2(f.Source.Table.Reading.Origin.Lines(f.style.HeaderLine))
	defer stop()
	header, _, _ := next() // it lies in the part of the source that is held
	mark := 0
	if f.aligned && string(header.Fields[0].Text) == "#" && len(header.Fields) > len(f.style.Columns) {
		mark = 1
	}
	names := len(header.Fields) - mark + f.style.RowNames
	if names != len(f.style.Columns) && (f.aligned || names < len(f.style.Columns) || f.style.SkipsNames) {
		return false
	}
	if mark > 0 {
		f.appendField(header, 0)
	}
	for _, field := range f.fields[f.style.RowNames:] {
		f.appendField(header, field.index-f.style.RowNames+mark)
	}
	return true
}

// writeRow writes a row from its line in the source or, if that is nil, from its values.
func (f *file) writeRow(row int, source *table.Line) {
	if f.Set.At(row).State == points.Deleted {
		return
	}
	mark := f.marks.of(row)
	for i := range f.fields {
		field := &f.fields[i]
		v, changed := field.changes[row]
		switch {
		case changed:
			f.appendValue(f.spell(field, v))
		case source == nil || source.Role == table.BrokenRow:
			f.appendFromColumn(field, row)
		case f.style.Separator == "":
			f.appendText(f.typedText(field, row, source))
		default:
			f.appendField(source, field.index)
		}
		if field.column.Form.Times && !changed && source != nil {
			mark = joinMarks(mark, daysMark(field, row, source))
		}
	}
	for _, c := range f.added {
		f.appendText(c.cell(row, source))
	}
	if f.rows == 0 && !f.hasHeader() {
		mark = joinMarks(f.heading.String(), mark)
	}
	f.appendText(cmp.Or(mark, table.MarkNone))
	f.endLine()
	f.rows++
}

func (f *file) endLine() {
	if _, err := f.out.Write(f.finish()); err != nil {
		f.err = err
	}
}
