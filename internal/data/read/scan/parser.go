package scan

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// sink gathers one parser's share of a column.
type sink struct {
	Plan
	cell.Evidence
	values  []float64 // of the current block
	plain   bool      // a typed number is its own value
	builder table.PieceBuilder
	pieces  table.Cells // First holds the block's index until the blocks' rows are known
}

// parser reads blocks, in rising order, on one goroutine.
type parser struct {
	layout *layout.Layout
	sinks  []sink
	report Report
	fast   *fastPath     // nil to read everything carefully
	held   *atomic.Int64 // the bytes that all the parsers have taken from stored blocks

	fields    []cell.Field
	parsed    cell.Cell
	invalid   bool // the block is not all UTF-8
	onlyRows  bool // each of its lines is known to be a row
	line, row int  // of the current record; the row counts from the block's first
}

func newParser(l *layout.Layout, plans []Plan, careful bool, held *atomic.Int64) *parser {
	p := &parser{layout: l, sinks: make([]sink, len(plans)), held: held}
	for j := range plans {
		s := &p.sinks[j]
		s.Plan = plans[j]
		s.plain = !careful && s.Use == Kept && s.Form.Kind == cell.Number && !s.Form.OnlyUnit && s.Missing == nil
	}
	if !careful {
		p.fast = newFastPath(p)
	}
	return p
}

// start begins a block.
func (p *parser) start(b *block) {
	p.line, p.row, p.onlyRows = b.line, 0, b.onlyRows
	for j := range p.sinks {
		if p.sinks[j].values = b.values[j]; p.fast != nil {
			p.fast.steps[j].values = b.values[j]
		}
	}
}

// parse reads a block's text.
func (p *parser) parse(b *block, data []byte) error {
	data = p.upToLastLine(b, data)
	if b.picked != nil {
		p.parsePicked(b, data)
		return nil
	}
	p.invalid = p.report.CheckText(data, b.line)
	for len(data) > 0 {
		if p.fast != nil {
			data = data[p.fast.rows(data, b.lines):]
		}
		if len(data) == 0 {
			break
		}
		if p.row == b.lines {
			return table.ErrChanged
		}
		var size, lines int
		p.fields, size, lines = p.layout.Format.Split(data, p.fields[:0])
		if size > record.MaxBytes {
			return record.ErrLong(p.line)
		}
		if lines > 1 {
			p.noteWrapped(data[:size])
		}
		p.record()
		data, p.line = data[size:], p.line+lines
	}
	return nil
}

func (p *parser) parsePicked(b *block, data []byte) {
	for row, picked := 0, b.picked; len(picked) > 0 && len(data) > 0; {
		var size int
		isRow := true
		if row < picked[0] && p.onlyRows {
			size = record.PastLineEnd(data, record.Separator('\n').FieldEnd(data, 0))
		} else {
			p.fields, size, _ = p.layout.Format.Split(data, p.fields[:0])
			isRow = p.layout.Role(p.fields).IsRow()
		}
		if isRow && row == picked[0] {
			p.invalid, picked = !utf8.Valid(data[:size]), picked[1:]
			p.record()
		}
		if data = data[size:]; isRow {
			row++
		}
	}
}

// parseStored reads a block whose cells are typed, and only the columns in use.
func (p *parser) parseStored(ctx context.Context, b *block, buffer *[]byte) error {
	var used []int
	for j := range p.sinks {
		if p.sinks[j].Use != Skipped {
			used = append(used, j)
		}
	}
	rows, size := b.slots(), 0
	if last := p.layout.LastLine; last > 0 && b.picked == nil {
		rows = min(rows, last+1-b.line)
	}
	var f cell.Field
	cursor := b.stored.Open(used, buffer)
	for i := range rows {
		if b.picked != nil {
			i = b.picked[i]
		}
		cells, err := cursor(i)
		if err != nil {
			return err
		}
		p.line = b.line + i
		for _, j := range used {
			s, c := &p.sinks[j], &cells[j]
			if size++; c.Type != document.Number || !s.takeNumber(p.row, c.Value) {
				source.SetField(&f, c)
				p.invalid, size = p.report.CheckText(f.Text, p.line), size+len(f.Text)
				p.cell(s, &f)
			}
		}
		// A dictionary can give one long text to every row.
		if p.row++; size > record.MaxBytes {
			if p.held.Add(int64(size)) > source.MaxHeldBytes {
				return source.ErrHeldBytes
			}
			if size = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	p.held.Add(int64(size))
	return nil
}

// takeNumber is the fast path for a typed number, which like the other leaves the first to [parser.cell].
func (s *sink) takeNumber(row int, v float64) bool {
	seen := &s.Classes[cell.Whole].Count
	if !s.plain || *seen == 0 || math.Abs(v) >= 1<<53 {
		return false
	}
	s.values[row] = v
	*seen++
	return true
}

// finish ends the block with the given index, and returns its number of rows.
func (p *parser) finish(index int) int {
	for j := range p.sinks {
		if s := &p.sinks[j]; s.builder.Len() > 0 {
			s.pieces = append(s.pieces, s.builder.Finish(index))
		}
	}
	return p.row
}

func (p *parser) upToLastLine(b *block, data []byte) []byte {
	last, end := p.layout.LastLine, 0
	if last == 0 || b.line+b.lines <= last {
		return data
	}
	for line := b.line; line <= last && end < len(data); {
		var size, lines int
		p.fields, size, lines = p.layout.Format.Split(data[end:], p.fields[:0])
		end, line = end+size, line+lines
	}
	return data[:end]
}

// CheckText notes bytes beyond ASCII in text that starts on a line, and reports whether any are not UTF-8.
func (r *Report) CheckText(text []byte, line int) (invalid bool) {
	const highBits = 0x8080808080808080
	rest := text
	for len(rest) >= 8 && binary.LittleEndian.Uint64(rest)&highBits == 0 {
		rest = rest[8:]
	}
	r.BeyondASCII = r.BeyondASCII || slices.ContainsFunc(rest, func(b byte) bool { return b >= utf8.RuneSelf })
	if utf8.Valid(rest) {
		return false
	}
	for c, size := utf8.DecodeRune(rest); c != utf8.RuneError || size > 1; c, size = utf8.DecodeRune(rest) {
		rest = rest[size:]
	}
	r.Undecodable.Add(line + record.CountLineEnds(text[:len(text)-len(rest)]))
	return true
}

// noteWrapped looks at a record of several lines, which a stray quote may have joined.
func (p *parser) noteWrapped(text []byte) {
	p.report.Wrapped.Add(p.line)
	alone := record.Format{Separator: p.layout.Format.Separator, SingleLine: true}
	rows := 0
	for len(text) > 0 {
		fields, size, _ := alone.Split(text, nil)
		if p.layout.Role(fields) == table.DataRow && slices.ContainsFunc(fields, func(f cell.Field) bool {
			return cell.Classify(f).IsValue()
		}) {
			rows++
		}
		text = text[size:]
	}
	if rows > 1 {
		p.report.Swallowing.Add(p.line)
	}
}

// record is the careful reader of one record.
func (p *parser) record() {
	role := p.layout.Role(p.fields)
	if role != table.DataRow {
		p.report.Roles[role].Add(p.line)
	}
	if (role == table.WordRow || role == table.TextLine) && layout.AreNames(p.fields) {
		p.report.Names.Add(p.line)
	}
	if !role.IsRow() {
		return
	}
	for j := range p.sinks {
		if p.sinks[j].Use == Skipped {
			continue
		}
		f := &cell.Field{}
		if j < len(p.fields) && (role != table.BrokenRow || j == 0 && p.layout.Holds[0] == layout.Words) {
			f = &p.fields[j]
		}
		p.cell(&p.sinks[j], f)
	}
	p.row++
}

// cell classes and stores one cell of the current row.
func (p *parser) cell(s *sink, f *cell.Field) {
	if len(s.Missing) > 0 && slices.Contains(s.Missing, string(f.Text)) {
		f = &cell.Field{}
	}
	c := &p.parsed
	if s.values != nil || !s.isJudged {
		c.Parse(f)
		s.See(c, f, p.line)
	}
	switch {
	case s.Use != Kept:
	case s.values != nil:
		v, exact := s.Form.Value(c)
		s.values[p.row] = v
		isStray := math.IsNaN(v) && c.Class > cell.Missing
		if isStray {
			s.Stray(f, p.line)
		}
		if isStray || !exact && !math.IsNaN(v) {
			s.builder.AddAt(p.row, p.written(f))
		}
	case cell.IsMissingText(f.Text) && (!s.Countries || string(f.Text) != "NA"):
		s.builder.Add(nil)
	default:
		s.builder.Add(p.written(f))
	}
}

func (p *parser) written(f *cell.Field) []byte {
	switch {
	case f.Typed != cell.Blank:
		return []byte(f.String())
	case p.invalid:
		return bytes.ToValidUTF8(cell.Unguard(f.Text), []byte("\ufffd"))
	}
	return cell.Unguard(f.Text)
}
