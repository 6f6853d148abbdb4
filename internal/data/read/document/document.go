// Package document reads the formats whose cells have types: workbooks, Parquet
// and JSON. It gives rows of cells, and leaves finding the table to its caller.
package document

import (
	"bytes"
	"fmt"
	"io"
)

// Type says which of a cell's fields hold its content.
type Type uint8

const (
	// Text is in Cell.Text, and "" is blank. Booleans are TRUE or FALSE (in JSON,
	// true or false), and errors are their text, such as #DIV/0!.
	Text Type = iota
	// Number is in Cell.Value, and is finite. For an integer that a float64 cannot
	// hold, and for every JSON number, Cell.Text also holds it as written.
	Number
	// Date is in Cell.Value, as days since 1970-01-01 UTC.
	Date
	// Time is in Cell.Value, as days. It is a time of day or a duration, so it may be 1 or more.
	Time
	// Uncomputed is a formula with no stored value.
	Uncomputed
	// StoredZero is one that stores 0 in place of its value.
	StoredZero
)

// Cell is one value. The zero Cell is blank.
type Cell struct {
	Type  Type
	Text  string
	Value float64
}

// Row is one row of a sheet. Cells starts at column A, may be short, and may be
// reused once the row has been emitted.
type Row struct {
	Cells  []Cell
	Hidden bool
}

// Sheet is one tab of a workbook, or all of a Parquet file or JSON text, which has no name.
type Sheet struct {
	Name   string
	Hidden bool
	// Read emits every row in order from row 1, blank ones included, except that
	// blank rows at the end may be left off. An error from emit is returned as it is.
	Read func(emit func(Row) error) (Summary, error)
}

// Summary is what is known of a sheet once all of it has been read.
type Summary struct {
	From          string   // completes "Read 5 rows…"
	Names         []string // set if the format names its columns; then every row is a row of data
	HiddenColumns []int    // from 0
	Omitted       []string // noun phrases for what the document holds and the rows do not
	Blocks        []Block  // if set, they hold the rows, and none was emitted
}

// Block is a run of rows that stay in their file, to be read at any time and from any goroutine.
type Block struct {
	Rows int
	// Open starts to read some columns. The cursor may use the buffer for as long as it is itself in use.
	Open func(columns []int, buffer *[]byte) Cursor
}

// Cursor gives a row of its block, counted from 0 and after any that it gave before. The cells are valid until the
// next call, and those of other columns are blank.
type Cursor func(row int) ([]Cell, error)

const (
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xd0\xcf\x11\xe0"
)

// IsBinary reports whether a file that starts with head is one for Open.
func IsBinary(head []byte) bool {
	return bytes.HasPrefix(head, []byte(zipSignature)) || bytes.HasPrefix(head, []byte(compoundSignature)) ||
		isParquet(head)
}

// isParquet tells Parquet from text that starts with PAR1 or PARENT. A Thrift
// field's header follows the signature, or a length if the file is encrypted.
func isParquet(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PAR1\x15")) ||
		bytes.HasPrefix(head, []byte("PARE")) && len(head) > 7 && head[7] == 0
}

// Open opens a file for which IsBinary holds. The content must stay readable while the sheets are in use.
func Open(content io.ReaderAt, size int64) ([]Sheet, error) {
	head := make([]byte, len(zipSignature))
	if _, err := content.ReadAt(head, 0); err != nil {
		return nil, err
	}
	switch string(head) {
	case zipSignature:
		return openZip(content, size)
	case compoundSignature:
		return openXLS(content, size)
	}
	return openParquet(content, size)
}

// guarded runs a library's parser, which may panic on malformed input.
func guarded[T any](parse func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("malformed input: %v", cause)
		}
	}()
	return parse()
}

// From is the block without its first rows.
func (b Block) From(first int) Block {
	if open := b.Open; first > 0 {
		b.Rows, b.Open = b.Rows-first, func(columns []int, buffer *[]byte) Cursor {
			cursor := open(columns, buffer)
			return func(row int) ([]Cell, error) { return cursor(first + row) }
		}
	}
	return b
}
