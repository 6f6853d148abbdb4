package layout

import (
	"bytes"
	"slices"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table/cell"
)

// Record is one record of the sample.
type Record struct {
	Fields       []cell.Field
	Classes      []cell.Class
	Line, Offset int
	values       int // cells that are, or may be, numbers or dates
	comment      bool
}

func newRecord(fields []cell.Field, line, offset int) Record {
	r := Record{Fields: fields, Classes: make([]cell.Class, len(fields)), Line: line, Offset: offset}
	for j, f := range fields {
		r.Classes[j] = cell.Classify(f)
		if r.Classes[j].IsValue() || r.Classes[j].IsTentative() {
			r.values++
		}
	}
	// #1 and #ff0000 are labels, so only a mark that stands apart is sure.
	first := fields[0].Text
	r.comment = hasCommentMark(fields) && (r.values == 0 || len(first) == 1 || first[1] == ' ')
	return r
}

func (r Record) width() int { return len(r.Fields) }

func (r Record) filled() int { return record.Filled(r.Fields) }

func (r Record) texts() []string {
	texts := make([]string, r.filled())
	for j := range texts {
		f := r.Fields[j]
		f.Text = cell.Unguard(f.Text)
		texts[j] = f.String()
	}
	return texts
}

// sample is the first records of a source under one separator.
type sample struct {
	format       record.Format
	records      []Record
	end, endLine int       // the offset and line after the last record
	width        int       // the usual number of fields in a row of data
	holds        []Holding // for each of those
}

// lines bounds the sample. The records before data do not count towards its size, and last is 0 for no bound.
type lines struct{ first, data, last int }

func takeSample(text *source.Text, f record.Format, within lines) (*sample, error) {
	const maxCells, fewestRecords = 100 * source.SampleLines, 50
	m, head := &sample{format: f, endLine: 1}, text.Head
	// MATLAB's mark counts only if two lines start with it, since "% fat" can be a name.
	opensWithComments := bytes.HasPrefix(head, []byte("%")) && bytes.Contains(head, []byte("\n%"))
	var fields []cell.Field
	for taken, cells := 0, 0; m.end < len(head) && taken < source.SampleLines &&
		(cells < maxCells || taken < fewestRecords); {
		var size, lines int
		fields, size, lines = f.Split(head[m.end:], fields[:0])
		if size > record.MaxBytes {
			return nil, record.ErrLong(m.endLine)
		}
		if !text.Complete && m.end+size == len(head) || within.last > 0 && m.endLine > within.last {
			break // it may be cut short, or it lies below the table
		}
		if m.endLine >= within.first && record.Filled(fields) > 0 {
			r := newRecord(slices.Clone(fields), m.endLine, m.end)
			r.comment = r.comment || opensWithComments && head[m.end] == '%'
			opensWithComments = opensWithComments && r.comment
			m.records = append(m.records, r)
			if !r.comment && m.endLine >= within.data {
				taken, cells = taken+1, cells+max(len(fields), len(text.Names))
			}
		}
		m.end, m.endLine = m.end+size, m.endLine+lines
	}
	if text.Typed {
		m.pad(len(text.Names))
	}
	m.width = m.usualWidth()
	m.holds = m.holdings()
	return m, nil
}

// pad makes the records equally wide: a sheet stores no blanks at the end of a row.
func (m *sample) pad(width int) {
	for _, r := range m.records {
		width = max(width, r.width())
	}
	for i, r := range m.records {
		m.records[i].Fields = append(r.Fields, make([]cell.Field, width-r.width())...)
		m.records[i].Classes = append(r.Classes, make([]cell.Class, width-r.width())...)
	}
}

func hasCommentMark(fields []cell.Field) bool {
	first := fields[0]
	return !first.Quoted && len(first.Text) > 0 && first.Text[0] == '#' &&
		(len(first.Text) == 1 || cell.Classify(first) != cell.Missing)
}

// usualWidth is the width that holds most values, or failing that most records.
func (m *sample) usualWidth() (width int) {
	votes := map[int]int{}
	for _, r := range m.records {
		if r.comment {
			continue
		}
		votes[r.width()] += 1 + r.values*source.SampleLines
		if votes[r.width()] > votes[width] {
			width = r.width()
		}
	}
	return width
}

// Holding is what a column's first rows mostly hold.
type Holding uint8

// The holdings.
const (
	Words     Holding = iota // or nothing
	Values                   // numbers or dates
	Tentative                // cells such as "5 kg", which count as values here
)

// holdings finds the columns in which a fair share of rows have a value.
func (m *sample) holdings() []Holding {
	type count struct{ values, tentative, words int }
	counts, rows := make([]count, m.width), 0
	for _, r := range m.records {
		if r.width() != m.width || r.comment || r.values == 0 {
			continue
		}
		rows++
		for j, c := range r.Classes {
			switch {
			case c.IsValue():
				counts[j].values++
			case c.IsTentative():
				counts[j].tentative++
			case c == cell.Word:
				counts[j].words++
			}
		}
	}
	holds := make([]Holding, m.width)
	for j, n := range counts {
		switch all := n.values + n.tentative; {
		case all == 0 || all < n.words || 10*all < rows:
		case n.tentative > n.values:
			holds[j] = Tentative
		default:
			holds[j] = Values
		}
	}
	return holds
}

// count counts the values and words in the columns that should hold values.
func count(holds []Holding, classes []cell.Class) (values, words int) {
	for j, c := range classes[:min(len(classes), len(holds))] {
		switch {
		case holds[j] == Words:
		case holds[j].isValue(c):
			values++
		case c == cell.Word || c.IsTentative():
			words++
		}
	}
	return values, words
}

func (h Holding) isValue(c cell.Class) bool { return c.IsValue() || h == Tentative && c.IsTentative() }

// Cell is blank past the record's end.
func (r Record) Cell(j int) cell.Field {
	if j < len(r.Fields) {
		return r.Fields[j]
	}
	return cell.Field{}
}
