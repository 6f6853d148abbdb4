package table

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"
)

// use is how much of a column a pass needs.
type use uint8

const (
	skipped use = iota
	judged      // its cells are classed, to learn its kind
	kept
)

// plan is what one pass does with one column.
type plan struct {
	use use
	form
	countries bool
	months    bool
	values    []float64 // shared by the parsers, which write to different slots
}

// sink gathers one parser's share of a column.
type sink struct {
	plan
	evidence
	builder pieceBuilder
	pieces  []piece // first holds the block's index until the blocks' rows are known
}

// parser reads blocks, in rising order, on one goroutine.
type parser struct {
	layout   *layout
	sinks    []sink
	lines    lineReport
	fast     *fastPath // nil to read everything carefully
	unplaced sink      // the text of broken rows, kept if all the columns are

	fields     []field
	exact      []byte
	line       int // the current record's line
	start, row int // the slots of the block's first row and of the current one
}

func newParser(l *layout, plans []plan, careful bool) *parser {
	p := &parser{layout: l, sinks: make([]sink, len(plans))}
	for j := range plans {
		p.sinks[j].plan = plans[j]
	}
	if !slices.ContainsFunc(plans, func(p plan) bool { return p.use != kept }) {
		p.unplaced.use = kept
	}
	if !careful {
		p.fast = newFastPath(p)
	}
	return p
}

// parse reads the block with the given index, and returns its number of rows.
func (p *parser) parse(index int, b block, data []byte) (int, error) {
	data = p.lines.repair(data, b.line)
	p.line, p.start, p.row = b.line, b.slot, b.slot
	for end := b.slot + b.lines; len(data) > 0; {
		if p.fast != nil {
			if data = data[p.fast.rows(data, end):]; len(data) == 0 {
				break
			}
		}
		if p.row == end {
			return 0, errChanged
		}
		var size, lines int
		p.fields, size, lines = p.layout.separator.split(data, p.fields[:0])
		if size > maxLineBytes {
			return 0, errLongLine(p.line)
		}
		p.record(index, lines, data[:size])
		data, p.line = data[size:], p.line+lines
	}
	for j := range p.sinks {
		p.sinks[j].endBlock(index)
	}
	p.unplaced.endBlock(index)
	return p.row - p.start, nil
}

func (s *sink) endBlock(index int) {
	if len(s.builder.ends) > 0 {
		s.pieces = append(s.pieces, s.builder.finish(index))
	}
}

// record is the careful reader of one record.
func (p *parser) record(block, lines int, text []byte) {
	role := p.layout.role(p.fields)
	if role != dataRow {
		p.lines.roles[role].add(p.line)
	}
	if role == textLine && p.lines.roles[role].count == 1 {
		p.lines.firstText = position{block, p.row - p.start}
	}
	if role > brokenRow {
		return
	}
	if role == brokenRow && p.unplaced.use == kept {
		p.unplaced.builder.addAt(p.row-p.start, trim(text))
	}
	if lines > 1 {
		p.lines.wrapped.add(p.line)
	}
	for j := range p.sinks {
		s := &p.sinks[j]
		var cell []byte
		if j < len(p.fields) && (role != brokenRow || j == 0 && !p.layout.holdsValues[0]) {
			cell = p.fields[j].text
		}
		if s.use != skipped {
			p.cell(s, cell)
		}
	}
	p.row++
}

// cell classes and stores one trimmed cell of the current row.
func (p *parser) cell(s *sink, cell []byte) {
	if s.values == nil {
		c := classifyIn(s.months, cell)
		s.see(c, p.line, cell)
		if s.use != kept {
			return
		}
		if c == missing && isMissingText(cell) && (!s.countries || string(cell) != "NA") {
			cell = nil
		}
		s.builder.add(unguard(cell))
		return
	}
	c, v, exact := p.value(s, cell)
	s.see(c, p.line, cell)
	if s.values[p.row] = v; math.IsNaN(v) {
		if s.gaps++; c > missing {
			exact = unguard(cell)
			if s.strays++; s.strays <= maxExamples {
				s.examples = append(s.examples, example{p.line, string(exact)})
			}
		}
	}
	if len(exact) > 0 {
		s.builder.addAt(p.row-p.start, exact)
	}
}

// value reads a cell in the column's form. exact is any text to keep beside v.
func (p *parser) value(s *sink, cell []byte) (c class, v float64, exact []byte) {
	if s.kind == Number {
		if n, ok := scanNumber(cell); ok {
			s.seeSign(n.sign, p.line, cell)
			v, p.exact = n.value(s.mark, p.exact[:0])
			return n.class, v, p.exact
		}
	} else if d, ok := scanMonth(cell); ok && s.months {
		s.shortYear = true
		return d.class, d.value(false), nil
	} else if !isNumber(cell) {
		if d, ok := scanDate(cell); ok {
			s.shortYear, s.timeOnly = s.shortYear || d.shortYear, s.timeOnly || d.timeOnly
			if d.losesDetail() {
				exact = cell
			}
			return d.class, d.value(s.monthFirst), exact
		}
	}
	return classifyIn(s.months, cell), math.NaN(), nil
}

func isNumber(cell []byte) bool {
	if len(cell) > 4 && cell[4] == '-' && allDigits(cell[:4]) {
		return false // the usual date, which needs no closer look
	}
	_, ok := scanNumber(cell)
	return ok
}

// lineSet counts lines and remembers the first few.
type lineSet struct {
	count int
	first []int
}

func (s *lineSet) add(line int) {
	if s.count++; s.count <= maxExamples {
		s.first = append(s.first, line)
	}
}

// position is a row within a block.
type position struct{ block, row int }

// lineReport is what a pass found besides plain rows.
type lineReport struct {
	roles       [roleCount]lineSet
	wrapped     lineSet // rows with a line break in a cell
	undecodable int     // the first line that is not UTF-8, or 0
	firstText   position
	textAmid    bool // rows follow the first line of text
}

// repair replaces any bytes that are not UTF-8 in text that starts at line.
func (r *lineReport) repair(text []byte, line int) []byte {
	if utf8.Valid(text) {
		return text
	}
	text = bytes.ToValidUTF8(text, []byte(replacement))
	if r.undecodable == 0 {
		r.undecodable = line + countLineEnds(text[:bytes.Index(text, []byte(replacement))])
	}
	return text
}
