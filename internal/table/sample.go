package table

import (
	"bytes"
	"io"
	"slices"
)

// sampleLines is how many lines, comments aside, reveal the layout.
const sampleLines = 1000

// extendHead reads on until the head holds a fair sample below the given line.
// How much it reads depends only on the content.
func (s *source) extendHead(line int) error {
	for s.rest != nil && len(s.head) < 8*maxLineBytes {
		lines := countLineEnds(s.head) - bytes.Count(s.head, []byte("\n#")) - line
		if lines > sampleLines || lines > 50 && len(s.head) >= blockBytes {
			break
		}
		if err := s.readHead(max(firstBytes, len(s.head))); err != nil {
			return err
		}
	}
	return nil
}

func (s *source) readHead(more int) error {
	had := len(s.head)
	s.head = slices.Grow(s.head, more)[:had+more]
	n, ended, err := fill(s.rest, s.head[had:])
	if s.head = s.head[:had+n]; ended {
		s.rest = nil
	}
	return err
}

// all returns a reader of the whole source.
func (s *source) all() io.Reader {
	if s.rest == nil {
		return bytes.NewReader(s.head)
	}
	return io.MultiReader(bytes.NewReader(s.head), s.rest)
}

// record is one record of the sample.
type record struct {
	fields       []field
	classes      []class
	values       int // cells that are numbers or dates
	line, offset int
	comment      bool
}

func newRecord(fields []field, line, offset int) record {
	r := record{fields: fields, classes: make([]class, len(fields)), line: line, offset: offset}
	for j, f := range fields {
		if r.classes[j] = classify(f.text); r.classes[j].isValue() {
			r.values++
		}
	}
	return r
}

// sample is the first records of a source under one separator.
type sample struct {
	separator    separator
	records      []record
	end, endLine int  // the offset and line after the last record
	wasAligned   bool // the tabs stand for the gutters of fixed-width text
	width        int  // the usual number of fields in a row of data
}

// takeSample splits the head from the given line on.
func (s *source) takeSample(sep separator, fromLine int) (*sample, error) {
	m := &sample{separator: sep, endLine: 1}
	m.records = make([]record, 0, min(sampleLines, countLineEnds(s.head[:min(len(s.head), blockBytes)])+1))
	var fields []field
	for taken, cells := 0, 0; m.end < len(s.head) && taken < sampleLines && (cells < 100*sampleLines || taken < 50); {
		var size, lines int
		fields, size, lines = sep.split(s.head[m.end:], fields[:0])
		if size > maxLineBytes {
			return nil, errLongLine(m.endLine)
		}
		if s.rest != nil && m.end+size == len(s.head) {
			break // it may be cut short
		}
		if m.endLine >= fromLine && filled(fields) > 0 {
			r := newRecord(slices.Clone(fields), m.endLine, m.end)
			// #1 and #ff0000 are labels, so only a mark that stands apart is sure.
			first := fields[0].text
			r.comment = hasCommentMark(fields) && (r.values == 0 || len(first) == 1 || first[1] == ' ')
			if m.records = append(m.records, r); !r.comment {
				taken, cells = taken+1, cells+len(fields)
			}
		}
		m.end, m.endLine = m.end+size, m.endLine+lines
	}
	m.width = m.usualWidth()
	return m, nil
}

func hasCommentMark(fields []field) bool {
	first := fields[0]
	return !first.quoted && len(first.text) > 0 && first.text[0] == '#' && (len(first.text) == 1 || !isMissing(first.text))
}

// usualWidth is the width that holds most values, or failing that most records.
func (m *sample) usualWidth() (width int) {
	votes := map[int]int{}
	for _, r := range m.records {
		if n := len(r.fields); !r.comment {
			if votes[n] += 1 + r.values*sampleLines; votes[n] > votes[width] {
				width = n
			}
		}
	}
	return width
}
