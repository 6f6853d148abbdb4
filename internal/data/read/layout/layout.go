// Package layout is the reader's second stage. From a sample of the records it
// finds the separator, the header and the first row, or asks.
package layout

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// MaxColumns is the limit on a table's width.
const MaxColumns = 16_384

var (
	errEmpty       = errors.New("there is no data: the input is empty")
	errManyColumns = errors.New("more than 16,384 columns, which is the limit")
)

// Layout says where the table lies in a text, and what its first rows hold.
type Layout struct {
	Text   *source.Text
	Format record.Format

	Header     []cell.Field // as it would look if repeated; nil if there is none
	HeaderLine int
	Names      []string // as written, with "" where there is none
	align      string
	RowNames   bool         // the header has no cell over the first column
	Above      int          // lines of titles and comments
	RowsAbove  int          // those of them that are mostly values
	Between    record.Lines // what lies between the header and the first row
	Units      []string     // from a row of them under the header

	Start, StartLine int       // the offset and line at which the rows start
	LastLine         int       // 0 if the rows go on to the end
	Width            int       // columns
	Fields           int       // of a usual row, counting one after a trailing separator
	Holds            []Holding // for each column
	Verbatim         bool      // every record but a blank one is a row
	Format1          bool      // it looks like a file that fulcrum saved in format 1
	Transposed       bool
	Rows             []Record // those of the sample
	SampleEnd        int      // the offset after the sample

	padsShort bool // rows that lack their last cells are expected
}

// Find works out a text's layout. Its error may be a *table.Question.
func Find(text *source.Text, options table.Options) (*Layout, error) {
	headerRow, _ := options.Int(table.HeaderRow)
	lastLine, _ := options.Int(table.LastLine)
	firstLine, _ := options.Int(table.FirstLine)
	within := lines{headerRow, firstLine, lastLine}
	given := record.Format{Separator: record.Named(options.Get(table.Delimiter)),
		SingleLine: options.Get(table.Multiline) == "no"}
	m, err := findSeparator(text, given, within)
	if err != nil {
		return nil, err
	}
	text, m = asFixedWidth(text, m, within)
	transpose := options.Get(table.Transpose)
	if transpose != "true" || text.Names != nil {
		l, err := place(text, m, options)
		if err != nil || transpose == "false" || text.Names != nil {
			return l, err
		}
		if turned, question := l.liesInRows(); !turned {
			return l, question
		}
	}
	text, err = text.Transposed(m.format, options)
	if err != nil {
		return nil, err
	}
	l, err := Find(text, table.Options{table.Transpose.Is("false")})
	if err == nil {
		l.Transposed = true
	}
	return l, err
}

// place looks for the first row of data, and from there up for the header.
func place(text *source.Text, m *sample, options table.Options) (*Layout, error) {
	m.splitAtHashes()
	l := &Layout{Text: text, Format: m.format, Holds: m.holds, Start: m.end, StartLine: m.endLine,
		SampleEnd: m.end}
	l.LastLine, _ = options.Int(table.LastLine)
	header, first, err := l.findHeader(m, options)
	if err != nil {
		return nil, err
	}
	if line, given := options.Int(table.FirstLine); given && (header == nil || line > header.Line) {
		first, _ = slices.BinarySearchFunc(m.records, line, func(r Record, line int) int { return r.Line - line })
		if first == len(m.records) && line > m.endLine {
			return nil, fmt.Errorf("--first-line %d: there are no rows from that line on, within the first 8 MiB", line)
		}
	}
	data := m.records[first:]
	if len(data) > 0 {
		l.Start, l.StartLine = data[0].Offset, data[0].Line
	}
	for _, r := range data {
		if r.width() == m.width && !r.comment {
			l.Width = max(l.Width, r.filled())
		}
	}
	l.Fields = m.width
	if text.Names != nil {
		l.Names = text.Names
		if first == 0 { // blank records are rows too
			l.Start, l.StartLine = 0, 1
		}
	}
	if text.Typed {
		l.Width = max(m.width, len(text.Names))
	}
	if header != nil {
		if err := l.setHeader(*header, data, options.Get(table.Align)); err != nil {
			return nil, err
		}
	}
	l.sortPreamble(m.records[:first])
	if line, _ := options.Int(table.HeaderRow); line > 0 {
		l.Above = line - 1
	}
	switch {
	case l.Width == 0:
		return nil, errEmpty
	case l.Width > MaxColumns:
		return nil, errManyColumns
	}
	l.Fields = max(l.Width, l.Fields)
	l.Holds = append(l.Holds, make([]Holding, l.Width)...)[:l.Width]
	l.Rows = slices.DeleteFunc(slices.Clone(data), func(r Record) bool { return l.Role(r.Fields) > table.ShortRow })
	return l, nil
}

// findHeader returns the header, if any, and the index of the first row of data.
func (l *Layout) findHeader(m *sample, options table.Options) (header *Record, first int, err error) {
	records := m.records
	line, given := options.Int(table.HeaderRow)
	saved := len(records) > 0 && records[0].Line == 1 && slices.ContainsFunc(records[0].Fields, IsMarksName)
	switch {
	case l.Text.Names != nil:
		l.Verbatim = true
		return nil, 0, nil
	case len(records) == 0 && line == 0:
		return nil, 0, errEmpty
	case given && line == 0:
		_, first, _ = m.findHeader()
		for first > 0 && records[first-1].width() == m.width && !records[first-1].comment {
			first--
		}
		if slices.ContainsFunc(records, func(r Record) bool { return slices.ContainsFunc(r.Fields, IsMarksName) }) {
			l.Verbatim, first = true, 0
		}
		return nil, first, nil
	case saved, line <= 1 && len(records) > 0 && options.Get(table.DroppedColumn) != "data" && m.isFormat1():
		l.Verbatim, l.Format1 = true, !saved
		if saved {
			return m.withoutMark(records[0]), 1, nil
		}
		return &records[0], 1, nil
	case given:
		if len(records) == 0 || records[0].Line != line {
			return nil, 0, fmt.Errorf("--header-row %d: there are no names on that line", line)
		}
		for first = 1; first < min(4, len(records)) && !m.isAbsent(first) &&
			(m.namesValues(records[first]) || isRule(records[first])); {
			first++
		}
		return m.withoutMark(records[0]), first, nil
	}
	header, first, unsure := m.findHeader()
	if !unsure {
		return header, first, nil
	}
	if header != nil {
		first--
	}
	// Two long rows are two variables, whether or not the first could be names.
	if l.Text.Complete && len(records)-first == 2 && m.width > 3 && options.Get(table.Transpose) != "false" {
		return nil, first, nil
	}
	return nil, 0, l.askHeader(records[first])
}

func (l *Layout) askHeader(r Record) error {
	names := r.texts()
	return &table.Question{
		Ask: "Is the first row a header?",
		Cause: fmt.Sprintf("%s %s could be names or values",
			table.QuoteList(names[:min(len(names), 4)]), l.Text.Place.At(r.Line)),
		Answers: []table.Answer{
			table.HeaderRow.Answer("0", "a row of values"),
			table.HeaderRow.Answer(strconv.Itoa(r.Line), "the columns' names"),
		},
	}
}

// IsMarksName reports whether a cell names the column of marks in a saved file.
func IsMarksName(f cell.Field) bool { return bytes.HasPrefix(f.Text, []byte(table.MarksName)) }

// DroppedName is the column in which format 1 of saved files marks the dropped rows.
const DroppedName = "dropped"

// isFormat1 recognises the header of a file that fulcrum could have saved in format 1.
func (m *sample) isFormat1() bool {
	isTruth := func(f cell.Field) bool { return string(f.Text) == "TRUE" || string(f.Text) == "FALSE" }
	r := m.records[0]
	return r.Line == 1 && m.format.Separator == ',' && r.width() == m.width && r.width() > 2 &&
		slices.ContainsFunc(r.Fields[2:], func(f cell.Field) bool { return string(f.Text) == DroppedName }) &&
		!slices.ContainsFunc(m.records[1:], func(row Record) bool { return !slices.ContainsFunc(row.Fields, isTruth) })
}

// sortPreamble accounts for the records above the first row.
func (l *Layout) sortPreamble(records []Record) {
	for _, r := range records {
		switch {
		case l.Header == nil || r.Line < l.HeaderLine:
			l.Above++
			if !r.comment && r.values > 1 && 2*r.values > r.filled() {
				l.RowsAbove++
			}
		case r.Line == l.HeaderLine || isRule(r):
		case l.Units == nil && !r.comment && r.width() > 1 && looksLikeUnits(r) && !l.hasValues(r):
			l.Units = r.texts()
			fallthrough
		default:
			l.Between.Add(r.Line)
		}
	}
	for j, unit := range l.Units {
		l.Units[j] = strings.Trim(unit, "()[]- ")
	}
}

func (l *Layout) hasValues(r Record) bool {
	values, _ := count(l.Holds, r.Classes)
	return values > 0
}

// liesInRows reports whether each variable is a row: two named rows of values surely
// are, since two points say nothing. For other short, wide tables it gives a question.
func (l *Layout) liesInRows() (bool, error) {
	const maxVariables = 10
	wordsInHeader := slices.ContainsFunc(l.Header[min(1, len(l.Header)):],
		func(f cell.Field) bool { return cell.Classify(f) == cell.Word })
	variables, cases := len(l.Rows), valueColumns(l.Holds)
	if l.Header != nil {
		variables++
	}
	isLong := len(l.Rows) > 1 && len(l.Rows) <= maxVariables && cases >= 5*len(l.Rows)
	switch {
	case !l.Verbatim && l.Text.Complete && l.Holds[0] == Words && l.Header != nil && isLong: // as R's t() writes
	case l.Verbatim || wordsInHeader || len(l.Rows) == 0 || variables < 2 || cases < 3 ||
		!l.Text.Complete && variables > maxVariables:
		return false, nil
	case l.Header != nil && l.Header[0].IsBlank() && l.Holds[0] != Words: // pandas' numbered columns, beside its index
		return false, nil
	case variables == 2 && l.Holds[0] == Words:
		return true, nil
	case len(l.Rows) > 2 && (l.Header != nil || variables > maxVariables || cases < variables+2):
		return false, nil
	}
	return false, &table.Question{
		Ask: "Is each variable a row?",
		Cause: fmt.Sprintf("the table has %s of %d values, the first %s, so each variable could be a row",
			format.Plural(len(l.Rows), "row"), cases, l.Text.Place.At(l.Rows[0].Line)),
		Answers: []table.Answer{
			table.Transpose.Answer("true", "a variable in each row"),
			table.Transpose.Answer("false", "a variable in each column"),
		},
	}
}

// IsTable tells a sheet of data from a cover sheet.
func IsTable(text *source.Text, options table.Options) bool {
	l, err := Find(text, options)
	if _, asks := errors.AsType[*table.Question](err); asks {
		return true
	}
	return err == nil && len(l.Rows) > 1 && valueColumns(l.Holds) > 1
}

// ColumnNames gives each column a name that is unique and not empty.
func (l *Layout) ColumnNames() []string {
	names := make([]string, l.Width)
	written := map[string]bool{}
	for j, name := range l.Names {
		if l.Text.Typed {
			name = strings.ReplaceAll(strings.TrimSpace(name), "\n", " ")
		}
		names[j] = name
		written[name] = true
	}
	uses := map[string]int{}
	for j, base := range names {
		if base == "" {
			base = fmt.Sprintf("column %d", j+1)
		}
		name := base
		for uses[base]++; uses[base] > 1 || name != names[j] && written[name]; uses[base]++ {
			name = fmt.Sprintf("%s_%d", base, uses[base])
			if !written[name] {
				break
			}
		}
		names[j], written[name] = name, true
	}
	return names
}

// Settings gives the options under which the same source has this layout with no guess.
func (l *Layout) Settings() table.Options {
	switch {
	case l.Text.Names != nil && l.LastLine > 0:
		return table.Options{table.LastLine.Is(strconv.Itoa(l.LastLine))}
	case l.Text.Names != nil:
		return nil
	case l.Transposed:
		return table.Options{table.Transpose.Is("true")}
	case l.Text.From != "": // the records are not the source's own text
		return l.settings().Without(table.Delimiter)
	}
	return l.settings()
}

func (l *Layout) settings() table.Options {
	o := table.Options{
		table.Delimiter.Is(l.Format.Separator.String()),
		table.Transpose.Is("false"),
		table.HeaderRow.Is(strconv.Itoa(l.HeaderLine)),
		table.FirstLine.Is(strconv.Itoa(l.StartLine)),
	}
	if l.align != "" {
		o = append(o, table.Align.Is(l.align))
	}
	if l.Format.SingleLine {
		o = append(o, table.Multiline.Is("no"))
	}
	if l.LastLine > 0 {
		o = append(o, table.LastLine.Is(strconv.Itoa(l.LastLine)))
	}
	return o
}

// EndingAt is the layout of the table that ends on the given line. The lines below do not affect it.
func (l *Layout) EndingAt(line int) (*Layout, error) {
	shorter, err := Find(l.Text, l.settings().With(table.LastLine.Is(strconv.Itoa(line))))
	if err != nil {
		return nil, err
	}
	shorter.Above, shorter.RowsAbove, shorter.Transposed = l.Above, l.RowsAbove, l.Transposed
	return shorter, nil
}
