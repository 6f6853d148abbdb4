package document

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"fulcrum/internal/data/table"
)

// jsonBlockBytes is the usual size of a block, which stays in a core's cache while it is parsed.
const jsonBlockBytes = 256 << 10

// errIrregular says that JSON must be read as a whole, which also tells what is wrong with it and where.
var errIrregular = errors.New("not a plain series of objects")

// jsonBlock is some whole records, each with any comma before it.
type jsonBlock struct {
	offset int64
	size   int
	// Set by check.
	starts    []uint32 // of its records
	isUniform bool     // they differ only in their values
	crc       uint32
}

// readInBlocks takes objects in one list, or one to a line, without holding them. It cuts the text wherever that
// looks as it does between the first two, and checks the blocks on all cores. A cut within a record fails the check.
func readInBlocks(ctx context.Context, content io.ReaderAt) (Summary, error) {
	head, err := readText(content, 0, jsonBlockBytes, new([]byte))
	joint, isList := findJoint(head)
	if joint == "" {
		return Summary{}, cmp.Or(err, errIrregular)
	}
	var blocks []Block
	all := newJSONTable(ctx, "", nil) // the columns and the count of the blocks so far
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	group, checking := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 2)
	turn := make(chan struct{}) // closed once the blocks before the next are in all
	close(turn)
	for offset, window, isLast := int64(0), jsonBlockBytes, false; !isLast && checking.Err() == nil; {
		buffer := buffers.Get().(*[]byte)
		text, err := readText(content, offset, window, buffer)
		if err != nil || window > jsonHeadBytes || offset+int64(len(text)) > maxBytes {
			_ = group.Wait() // the fault here is enough
			return Summary{}, cmp.Or(err, errIrregular)
		}
		if isLast = len(text) < window; !isLast {
			text = text[:strings.LastIndex(text, joint)+1]
		}
		if len(text) <= 1 && !isLast {
			window *= 2
			continue
		}
		b, closes, mine, next := &jsonBlock{offset: offset, size: len(text)}, isLast, turn, make(chan struct{})
		group.Go(func() error {
			defer close(next)
			defer buffers.Put(buffer)
			checked := b.check(text, isList, closes)
			<-mine
			blocks = append(blocks, Block{Rows: len(b.starts), Open: func(columns []int, buffer *[]byte) Cursor {
				return b.open(content, all.columns, columns, buffer)
			}})
			return all.add(checked, len(b.starts))
		})
		offset, window, turn = offset+int64(len(text)), jsonBlockBytes, next
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	if err == nil && (all.names == nil || all.isScattered()) {
		err = errIrregular
	}
	return all.summary(blocks), err
}

// readText gives text that is valid until the buffer is used again. A copy would take a fifth of the time.
func readText(content io.ReaderAt, offset int64, size int, buffer *[]byte) (string, error) {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	n, err := content.ReadAt(*buffer, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return unsafe.String(&(*buffer)[0], n), err
}

func checksum(text string) uint32 {
	return crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(text), len(text)))
}

// findJoint gives the text from the end of the first object to the start of the second, or "". In a list it goes on
// through the second's first name, so as not to match in a list within a record.
func findJoint(head string) (joint string, isList bool) {
	s := scanner{text: head}
	isList = s.peek() == '[' && s.take("[")
	if s.peek() != '{' || s.skip(0) != nil {
		return "", false
	}
	start := s.at - 1
	if isList && (s.peek() != ',' || !s.take(",")) || s.peek() != '{' {
		return "", false
	}
	second := s.open()
	if isList {
		_, _ = second.next() // a mistake fails the check
	} else if !strings.ContainsAny(head[start:s.at], "\r\n") {
		return "", false
	}
	return strings.Clone(head[start:s.at]), isList
}

// check counts the block's records. It gives the table that met them, or nil if they are irregular.
func (b *jsonBlock) check(text string, isList, isLast bool) *jsonTable {
	t := newJSONTable(context.Background(), text, nil)
	for !t.ended() && t.peek() != ']' {
		if isList && b.offset == 0 && b.starts == nil {
			t.at++ // its bracket
		} else if isList && !t.take(",") {
			return nil
		}
		if t.peek() != '{' {
			return nil
		}
		start := t.at
		if b.starts = append(b.starts, uint32(start)); t.fillRecord() != nil || t.at-start > maxJSONRecord {
			return nil
		}
	}
	if isList && isLast && !t.take("]") || !t.ended() {
		return nil
	}
	b.crc, b.isUniform, b.starts = checksum(text), t.patterns == 1, slices.Clone(b.starts)
	return t
}

// add takes the columns of the next block.
func (t *jsonTable) add(block *jsonTable, rows int) error {
	if block == nil {
		return errIrregular
	}
	for _, key := range block.names {
		if _, err := t.column(key); err != nil {
			return errIrregular
		}
	}
	for _, what := range block.omitted {
		t.omit(what)
	}
	t.values += block.values
	if t.out.rows += rows; t.out.rows > maxRows || t.out.rows*len(t.names) > maxCells {
		return errIrregular
	}
	return nil
}

func (b *jsonBlock) open(content io.ReaderAt, names map[string]int, columns []int, buffer *[]byte) Cursor {
	text, err := readText(content, b.offset, b.size, buffer)
	if checksum(text) != b.crc {
		err = cmp.Or(err, table.ErrChanged)
	}
	t := &jsonTable{scanner: scanner{text: text}, columns: names, cells: make([]Cell, len(names)),
		wanted: make([]bool, len(names))}
	for _, j := range columns {
		t.wanted[j] = true
	}
	return func(row int) ([]Cell, error) {
		if t.at = int(b.starts[row]); err == nil {
			err = t.fillRecord()
		}
		// What follows the last value in use has been checked, and is known to hold no other.
		for last := len(t.steps) - 1; b.isUniform && last >= 0 && !t.wants(&t.steps[last]); last-- {
			t.steps, t.tail = t.steps[:last], ""
		}
		return t.cells, err
	}
}
