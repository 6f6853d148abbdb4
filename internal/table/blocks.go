package table

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
)

// blockBytes is small enough to stay in a core's cache while it is parsed.
const blockBytes = 256 << 10

// block is a run of whole records, which can be parsed apart from the others.
type block struct {
	held   []byte // the text, if the source cannot be read again
	offset int64
	size   int
	line   int // the number of its first line
	lines  int // so at most this many rows
	slot   int // the lines of the blocks before: where its rows are parsed to
}

// source is UTF-8 text of which the head has been read.
type source struct {
	head    []byte
	rest    io.Reader   // nil if head is everything
	file    io.ReaderAt // nil if the text cannot be read again
	offset  int64       // where head starts in file
	decoded bool        // it was not UTF-8
}

// load returns a block's text, reading it into buffer if it is not held.
func (s *source) load(b block, buffer *[]byte) ([]byte, error) {
	if s.file == nil {
		return b.held[:b.size], nil
	}
	*buffer = slices.Grow((*buffer)[:0], b.size)[:b.size]
	_, err := s.file.ReadAt(*buffer, b.offset)
	if errors.Is(err, io.EOF) {
		err = errChanged
	}
	return *buffer, err
}

// cut reads the source to its end and divides the data into blocks of about the
// given size. Counting their lines lets each column be allocated once.
func (s *source) cut(ctx context.Context, l *layout, size int, seen func([]byte)) ([]block, error) {
	var blocks []block
	next := block{offset: s.offset + int64(l.start), line: l.startLine}
	rest, pending := s.rest, s.head[l.start:]
	var buffer []byte
	for rest != nil || len(pending) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		end := 0
		for window := size; end == 0; window *= 2 {
			if rest != nil && len(pending) < window {
				if s.file == nil || cap(buffer) < window {
					buffer = make([]byte, window)
				}
				kept := copy(buffer[:window], pending)
				n, ended, err := fill(rest, buffer[kept:window])
				if err != nil {
					return nil, err
				}
				if pending = buffer[:kept+n]; ended {
					rest = nil
				}
			}
			if rest == nil && len(pending) <= window {
				end = len(pending)
				break
			}
			if end = l.separator.lastRecordEnd(pending[:window]); end == 0 && window > 2*maxLineBytes {
				return nil, errLongLine(next.line)
			}
		}
		if end == 0 {
			break
		}
		text := pending[:end]
		seen(text)
		next.size, next.lines, pending = end, countLineEnds(text), pending[end:]
		if !isLineEnd(text[end-1]) {
			next.lines++
		}
		if s.file == nil {
			next.held = text
		}
		blocks = append(blocks, next)
		next = block{offset: next.offset + int64(end), line: next.line + next.lines, slot: next.slot + next.lines}
		if next.slot > maxLines {
			return nil, errManyRows
		}
		if s.file == nil && next.offset-s.offset > maxHeldBytes {
			return nil, errHeldBytes
		}
	}
	return blocks, nil
}

// fill reads until buffer is full or r ends. Unlike io.ReadFull it does not
// confuse the end with a reader's own io.ErrUnexpectedEOF.
func fill(r io.Reader, buffer []byte) (n int, ended bool, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return n, true, nil
	}
	return n, false, err
}

// lastRecordEnd returns the end of the last record in data that is complete
// whatever follows, or 0. data starts with a record.
func (s separator) lastRecordEnd(data []byte) int {
	data = bytes.TrimSuffix(data, []byte{'\r'}) // its LF may follow
	lineEnd := bytes.LastIndexAny(data, "\r\n")
	if lineEnd < 0 {
		return 0
	}
	if bytes.IndexByte(data, '"') < 0 {
		return lineEnd + 1
	}
	if end := s.lastRecordEndFrom(data, s.outsideQuotes(data[:lineEnd])); end > 0 {
		return end
	}
	return s.lastRecordEndFrom(data, 0)
}

// outsideQuotes finds a late position that is surely not within a quoted field:
// just after a lone quote that follows a letter or digit, and so opens nothing.
func (s separator) outsideQuotes(data []byte) int {
	for i := len(data) - 1; i > 0; i-- {
		lone := data[i] == '"' && (i+1 == len(data) || data[i+1] != '"')
		if b := data[i-1]; lone && b != byte(s) && (isLetter(b) || isDigit(b)) {
			return i + 1
		}
	}
	return 0
}

func (s separator) lastRecordEndFrom(data []byte, i int) (end int) {
	for {
		quote := len(data)
		if n := bytes.IndexByte(data[i:], '"'); n >= 0 {
			quote = i + n
		}
		for j := quote; j > i; j-- {
			if isLineEnd(data[j-1]) {
				end = j
				break
			}
		}
		if quote == len(data) {
			return end
		}
		if i = quote + 1; s.startsField(data, quote) {
			closing, sure := s.closingQuote(data, quote)
			if !sure {
				return end
			}
			i = max(i, closing+1)
		}
	}
}

// startsField reports whether split would start a field at i, outside quotes.
func (s separator) startsField(data []byte, i int) bool {
	j := i
	for j > 0 && s.pads(data[j-1]) {
		j--
	}
	switch {
	case j == 0 || isLineEnd(data[j-1]):
		return true
	case s == gaps:
		return i-j > 1 || data[j] == '\t' || i > j && data[j-1] == '"'
	case s == spaces:
		return i > j
	}
	return data[j-1] == byte(s)
}
