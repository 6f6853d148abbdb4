// Package scan is the reader's stage that visits every record. It cuts the text
// into blocks of whole records, and parses those on all cores.
package scan

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"iter"
	"runtime"
	"slices"
	"sort"

	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

const (
	maxLines = 50_000_000 + 1000 // leaves room for blank lines and footnotes
	// MaxCells is the limit on the cells of the columns kept: 2 GB of float64.
	MaxCells = 250_000_000
)

var (
	errManyRows = errors.New("more than 50 million rows, which is the limit")
	// errManyCells refuses more than MaxCells.
	errManyCells = errors.New("more than 250 million cells, which is the limit: keep fewer rows or columns")
)

// Tuning changes how fast a text is scanned, and never what is found.
type Tuning struct {
	Workers    int
	BlockBytes int
	Careful    bool // do without the fast path
}

// Usual uses every core, and blocks that stay in a core's cache while they are parsed.
func Usual() Tuning { return Tuning{Workers: runtime.GOMAXPROCS(0), BlockBytes: 256 << 10} }

// block is a run of whole records, which can be parsed apart from the others.
type block struct {
	offset int64
	size   int
	line   int    // the number of its first line
	lines  int    // so at most this many rows
	slot   int    // the lines of the blocks before
	row    int    // its first row, once it has been parsed
	rows   int    // likewise
	crc    uint32 // likewise

	stored *document.Block // in place of text. Each of its lines is a row.
	// For a run.
	picked   []int       // if set, the only rows to parse, counted from the block's first
	onlyRows bool        // each line is known to be a row
	values   [][]float64 // where each column's go
}

// Scanner is a text that has been cut into blocks.
type Scanner struct {
	Tuning
	Layout *layout.Layout
	// Progress is told of a quarter of each block's bytes once it is cut, and of the rest once it is parsed, from any
	// goroutine.
	Progress func(bytes int)
	blocks   []*block
	isCut    bool
	// The last run.
	Report
	Rows  int
	plans []Plan
}

// Cut reads the text to its end. Counting each block's lines lets a column be allocated once. A stream is slow to come,
// so it is left for the first Run to cut as it parses.
func (s *Scanner) Cut(ctx context.Context) error {
	switch text := s.Layout.Text; {
	case text.Blocks != nil:
		s.addStored()
	case text.Size > 0:
		return s.cut(ctx, func(int) error { return nil })
	}
	return nil
}

// cut tells found the index of each block as it is added.
func (s *Scanner) cut(ctx context.Context, found func(int) error) error {
	l := s.Layout
	s.isCut = true
	usual := s.BlockBytes * (1 + l.Width/1024)
	next := block{offset: int64(l.Start), line: l.StartLine}
	var buffer []byte
	for window := usual; ctx.Err() == nil; {
		buffer = slices.Grow(buffer[:0], window)[:window]
		text, err := source.ReadUpTo(l.Text, buffer, next.offset)
		if err != nil || len(text) == 0 {
			return err
		}
		isLast := len(text) < window
		if !isLast {
			text = text[:l.Format.LastEnd(text)]
		}
		if len(text) == 0 && window > 2*record.MaxBytes {
			return record.ErrLong(next.line)
		}
		if len(text) == 0 {
			window *= 2
			continue
		}
		next, window = s.add(next, text), usual
		if next.slot > maxLines {
			return errManyRows
		}
		s.Progress(len(text) / 4)
		if err := found(len(s.blocks) - 1); err != nil || isLast {
			return err
		}
	}
	return ctx.Err()
}

// add appends a block with this text, and returns the start of the next.
func (s *Scanner) add(b block, text []byte) block {
	b.size, b.lines = len(text), record.CountLineEnds(text)
	if !record.IsLineEnd(text[len(text)-1]) {
		b.lines++
	}
	s.blocks = append(s.blocks, &b)
	return block{offset: b.offset + int64(b.size), line: b.line + b.lines, slot: b.slot + b.lines}
}

func (s *Scanner) addStored() {
	stored, rows := s.Layout.Text.Blocks, 0
	s.isCut = true
	for _, b := range stored {
		size := int(s.Layout.Text.Size) / len(stored) // its share of the progress
		if above := max(0, s.Layout.StartLine-1-rows); above < b.Rows {
			s.blocks = append(s.blocks, &block{size: size, line: rows + above + 1, lines: b.Rows - above,
				slot: rows + above + 1 - s.Layout.StartLine, stored: new(b.From(above))})
		}
		s.Progress(size / 4)
		rows += b.Rows
	}
}

// Sample is a scanner of the layout's sample alone.
func Sample(l *layout.Layout) *Scanner {
	s := &Scanner{Tuning: Tuning{Workers: 1}, Layout: l, Progress: func(int) {}, isCut: true}
	if l.Start < l.SampleEnd {
		s.add(block{offset: int64(l.Start), line: l.StartLine}, l.Text.Head[l.Start:l.SampleEnd])
	}
	return s
}

// load reads a block's text into buffer, and checks that it is as it was.
func (s *Scanner) load(b *block, buffer *[]byte) (text []byte, crc uint32, err error) {
	*buffer = slices.Grow((*buffer)[:0], b.size)[:b.size]
	text, err = source.ReadUpTo(s.Layout.Text, *buffer, b.offset)
	crc = crc32.ChecksumIEEE(text)
	if err == nil && (len(text) < b.size || b.crc != 0 && crc != b.crc) {
		err = table.ErrChanged
	}
	return text, crc, err
}

// LineCount is the number of the text's last line.
func (s *Scanner) LineCount() int {
	if len(s.blocks) == 0 {
		return s.Layout.StartLine - 1
	}
	last := s.blocks[len(s.blocks)-1]
	return last.line + last.lines - 1
}

// Lines is [table.Origin.Lines]. The rows must have been counted by a Run.
func (s *Scanner) Lines(from int) iter.Seq2[*table.Line, error] {
	return func(yield func(*table.Line, error) bool) {
		l := s.Layout
		var line table.Line
		var buffer []byte
		each := func(text []byte, b *block) bool {
			for line.Number, line.Row = b.line, b.row; len(text) > 0; {
				var size, lines int
				line.Fields, size, lines = l.Format.Split(text, line.Fields[:0])
				line.Text, line.Role = bytes.TrimRight(text[:size], "\r\n"), s.role(&line)
				if line.Number >= from && !yield(&line, nil) {
					return false
				}
				if line.Role.IsRow() {
					line.Row++
				}
				text, line.Number = text[size:], line.Number+lines
			}
			return true
		}
		more := from >= l.StartLine || each(l.Text.Head[:l.Start], &block{line: 1})
		for _, b := range s.blocks {
			if !more || b.line+b.lines <= from {
				continue
			}
			if b.stored != nil {
				more = s.storedLines(b, from, &buffer, yield)
			} else if text, _, err := s.load(b, &buffer); err == nil {
				more = each(text, b)
			} else {
				more = yield(&table.Line{Number: b.line, Row: b.row}, table.ErrChanged)
			}
		}
	}
}

func (s *Scanner) storedLines(b *block, from int, buffer *[]byte, yield func(*table.Line, error) bool) bool {
	var line table.Line
	read := source.Fields(*b.stored, s.Layout.Width, buffer)
	for i := max(0, from-b.line); i < b.lines; i++ {
		fields, err := read(i)
		line = table.Line{Number: b.line + i, Row: min(b.row+i, s.Rows), Fields: fields[:record.Filled(fields)]}
		if err != nil {
			return yield(&line, table.ErrChanged)
		}
		if line.Role = s.role(&line); !yield(&line, nil) {
			return false
		}
	}
	return true
}

func (s *Scanner) role(line *table.Line) table.Role {
	switch l, role := s.Layout, s.Layout.Role(line.Fields); {
	case line.Number == l.HeaderLine:
		return table.HeaderLine
	case role == table.BlankLine:
		return role
	case line.Number < l.StartLine:
		return table.TextLine
	case l.LastLine > 0 && line.Number > l.LastLine:
		return table.BelowLine
	default:
		return role
	}
}

// LineOf gives the line on which a row starts, or 0 if it cannot be read again.
func (s *Scanner) LineOf(row int) int {
	i := sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].row > row })
	if i == 0 {
		return 0
	}
	if b := s.blocks[i-1]; b.stored != nil {
		return b.line + row - b.row
	}
	for line, err := range s.Lines(s.blocks[i-1].line) {
		if err == nil && line.Row == row && line.Role.IsRow() {
			return line.Number
		}
	}
	return 0
}
