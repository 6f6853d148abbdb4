package table

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// Reading is an account of how a table was read.
type Reading struct {
	// Options are those that were given. Layout is what was worked out besides:
	// read with both, the same bytes give the same rows and columns.
	Options, Layout Options
	InForce         Options  // Options, over any that a saved file holds
	Sheets          []string // nil unless the source is a workbook
	Sheet           string
	Lean            bool // some columns may hold only their first rows
	Lines           int  // the number of the last
	SampleRows      int
	Notes           []Note
	Doubts          []Doubt
	// LeftOut counts the lines with values that were not taken as rows.
	LeftOut int
	// Omitted names what the source holds besides the table: "2 lines above the table".
	Omitted []string
	Style   Style
	Origin  Origin // nil for generated data
}

// Style is how a source is written, so that a saved file can be written likewise.
type Style struct {
	// Separator is as --delimiter takes it, or "" if the cells were not read from delimited or aligned text.
	Separator     string
	Replaceable   bool // the source is plain text, so that a saved file can take its place
	LineEnd       string
	NeedsBOM      bool  // it has a byte order mark, or text beyond ASCII that is all UTF-8
	NotUTF8       bool  // some of its bytes are not
	Undecoded     bool  // decoding replaced some of its text with U+FFFD
	Columns       []int // for each field of a row, its column or None
	Fields        int   // of a usual row, counting those after trailing separators
	HeaderLine    int   // 0 if the names stand on no line
	HasBrokenRows bool
	SkipsNames    bool // the header's first names have no cells
	HasNames      bool
	RowNames      int // the first fields, over which the header has no cell
}

// Origin reads a table's source again.
type Origin interface {
	// Lines yields the records from the given line to the end of the source. It
	// yields ErrChanged in place of those that are no longer as they were read.
	Lines(from int) iter.Seq2[*Line, error]
	// Again gives the Values and Written of some fields in some rows, which rise, or in all if rows is nil.
	Again(fields, rows []int) ([]*Column, error)
}

// ErrChanged says that a file is no longer what was read.
var ErrChanged = errors.New("the file changed while it was being read")

// Line is one record of a source. It is valid until the next is yielded.
type Line struct {
	Number int
	Role   Role
	Row    int    // if it is one; otherwise the next row
	Text   []byte // without its line end
	Fields []cell.Field
}

// Role is what a record is.
type Role uint8

// The roles. Up to BrokenRow they are rows, and take a number.
const (
	DataRow   Role = iota
	WordRow        // several words and no values, so it could be another header
	ShortRow       // its last cells are taken as missing
	BrokenRow      // its cells cannot be matched to columns, so it has no values
	BlankLine
	CommentLine
	HeaderLine
	TextLine // a title, a footnote or a subheading
	BelowLine
	RoleCount
)

// IsRow reports whether the record takes a row number.
func (r Role) IsRow() bool { return r <= BrokenRow }

// Note is a sentence on what was read.
type Note struct {
	Text    string
	Warning bool // a user must not miss it
}

// Notef makes a note.
func Notef(text string, args ...any) Note { return Note{fmt.Sprintf(text, args...), false} }

// Warningf makes a warning.
func Warningf(text string, args ...any) Note { return Note{fmt.Sprintf(text, args...), true} }

// Notes says in plain sentences how the table and some of its columns were read.
func (t *Table) Notes(columns ...int) []string { return t.sentences(columns, false) }

// Warnings gives the notes that a user must not miss. A clean file has none.
func (t *Table) Warnings(columns ...int) []string { return t.sentences(columns, true) }

func (t *Table) sentences(columns []int, warningsOnly bool) (sentences []string) {
	notes := slices.Clone(t.Reading.Notes)
	for i, j := range columns {
		if j != None && slices.Index(columns, j) == i {
			notes = append(notes, t.Columns[j].Notes...)
		}
	}
	for _, note := range notes {
		if note.Warning || !warningsOnly {
			sentences = append(sentences, note.Text)
		}
	}
	return sentences
}

// Quote makes a user's text short and safe to show on one line.
func Quote(text string) string {
	const limit = 80
	if runes := []rune(text[:min(len(text), 5*limit)]); len(runes) > limit {
		text = string(runes[:limit]) + "..."
	}
	return strconv.QuoteToGraphic(text)
}

// QuoteList lists as many names as fit in a few lines.
func QuoteList(names []string) string {
	var quoted []string
	for i, length := 0, 0; i < len(names) && length < 400; i++ {
		quoted = append(quoted, Quote(names[i]))
		length += len(quoted[i]) + 2
	}
	return format.List(quoted, len(names))
}
