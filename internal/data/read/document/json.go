package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// jsonHeadBytes is how much is searched for an early mistake, and for the line breaks of JSON Lines.
const jsonHeadBytes = 2 * maxJSONString

var (
	errJSONRecords = errors.New(`expected records such as [{"x": 1, "y": 2}, ...], or one such record to a line`)
	errJSONHidden  = errors.New("this is JSON under a comment or code fence, which JSON does not allow: remove them")
)

const (
	omittedLists  = "the lists within records"
	omittedBeside = "the values outside the table"
)

// IsJSON reports whether text that starts with head, in UTF-8 with no byte order
// mark, is one for OpenJSON. That includes JSON under a comment, which Read refuses.
func IsJSON(head []byte) bool { return startsJSON(head) || hidesJSON(head) }

// startsJSON tells JSON from a header such as [mm],[kg].
func startsJSON(head []byte) bool {
	head = bytes.TrimLeft(head, jsonSpace)
	if len(head) == 0 {
		return false
	}
	rest := bytes.TrimLeft(head[1:], jsonSpace)
	next := rest[:min(1, len(rest))]
	python := bytes.HasPrefix(rest, []byte("NaN,")) || bytes.HasPrefix(rest, []byte("Infinity,"))
	return head[0] == '{' && bytes.ContainsAny(next, `"}`) ||
		head[0] == '[' && (python || bytes.ContainsAny(next, `{[]"-0123456789`))
}

// hidesJSON spots JSON under a first line that would make it pass for text.
func hidesJSON(head []byte) bool {
	end := bytes.IndexAny(head, "\r\n")
	return end > 0 && bytes.ContainsAny(head[:1], "`/#") && startsJSON(head[end:]) &&
		bytes.Contains(head[end:], []byte(`":`))
}

// OpenJSON takes JSON in UTF-8. Read may be called once.
func OpenJSON(text io.Reader) Document { return jsonDocument{text} }

type jsonDocument struct{ input io.Reader }

func (jsonDocument) Format() string  { return "json" }
func (jsonDocument) Sheets() []Sheet { return nil }

func (d jsonDocument) Read(ctx context.Context, sheet int, emit func(Row) error) (Summary, error) {
	if sheet != 0 {
		return Summary{}, errNoSheet
	}
	text, err := d.load(ctx)
	if err != nil {
		return Summary{}, err
	}
	t := newJSONTable(ctx, text, emit)
	if err := t.document(); err != nil {
		return Summary{}, t.explain(err)
	}
	if len(t.names) == 0 {
		return Summary{}, fmt.Errorf("there is no table in this JSON: %w", errJSONRecords)
	}
	if !t.named { // rows as lists, of which the first may be a header
		t.names = nil
	}
	return Summary{Names: t.names, Omitted: t.omitted}, nil
}

// load takes in the whole text. JSON is far slower to parse than to read, so an
// endless pipe meets the limit soon. An early mistake is found without reading on.
func (d jsonDocument) load(ctx context.Context) (string, error) {
	var chunks []string
	for size := 0; size <= maxBytes; size += jsonHeadBytes {
		var chunk strings.Builder
		if size > 0 {
			chunk.Grow(jsonHeadBytes)
		}
		_, err := io.CopyN(&chunk, d.input, jsonHeadBytes)
		chunks = append(chunks, chunk.String())
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case size+chunk.Len() > maxBytes:
			return "", errManyBytes
		case errors.Is(err, io.EOF):
			return strings.Join(chunks, ""), nil
		case err != nil:
			return "", err
		case size == 0:
			trial := newJSONTable(ctx, chunks[0], func(Row) error { return nil })
			if err := trial.document(); err != nil && !errors.Is(err, errJSONCutShort) {
				return "", trial.explain(err)
			}
		}
	}
	return "", errManyBytes
}

// jsonTable turns records into rows, with columns in order of appearance.
type jsonTable struct {
	scanner
	out     output
	names   []string
	columns map[string]int
	cells   []Cell
	named   bool // the names are the data's own, not positions
	omitted []string
	passed  int // records that a survey has passed over
}

func newJSONTable(ctx context.Context, text string, emit func(Row) error) *jsonTable {
	return &jsonTable{scanner: scanner{text: text}, out: output{ctx: ctx, emit: emit}, columns: map[string]int{}}
}

// explain adds the record to an error that does not say where it lies.
func (t *jsonTable) explain(err error) error {
	_, syntax := errors.AsType[syntaxError](err)
	_, shape := errors.AsType[shapeError](err)
	record := 1 + max(t.out.rows, t.passed)
	switch {
	case syntax || shape || t.out.stopped != nil || errors.Is(err, errJSONHidden):
		return err
	case errors.Is(err, errJSONCutShort):
		return fmt.Errorf("%w in record %d", err, record)
	}
	return fmt.Errorf("JSON record %d: %w", record, err)
}

func (t *jsonTable) omit(what string) {
	if !slices.Contains(t.omitted, what) {
		t.omitted = append(t.omitted, what)
	}
}

// document reads lists of records, records one after another, or one object that holds a table.
func (t *jsonTable) document() error {
	head := t.text[:min(len(t.text), jsonHeadBytes)]
	if !t.opens() && hidesJSON([]byte(head)) {
		return errJSONHidden
	}
	lines := strings.Contains(head, "}\n{") || strings.Contains(head, "}\r\n{") || strings.Contains(head, "}\r{")
	if t.opens() && !lines && !t.opensRecords() {
		if done, err := t.wholeTable(); done || err != nil {
			return err
		}
	}
	for !t.ended() {
		read := t.record
		if t.opensRecords() {
			read = t.records
		}
		if err := read(); err != nil {
			return err
		}
	}
	return nil
}

// opensRecords reports whether a list opens here that is empty or starts with a record.
func (s *scanner) opensRecords() bool {
	return s.peek() == '[' && (s.inside().opens() || s.inside().peek() == ']')
}

func (t *jsonTable) records() error { return t.each(func(string) error { return t.record() }) }

// record reads an object, or a list as the columns 1, 2 and so on.
func (t *jsonTable) record() error {
	if err := t.fillRecord(); err != nil {
		return err
	}
	if !t.named && len(t.cells) > 0 && countFilled(t.cells) == 0 {
		t.cells[0].Text = "NA" // a blank row would lose its number
	}
	return t.put(t.cells)
}

func (t *jsonTable) fillRecord() error {
	if !t.opens() {
		if _, err := t.scalar(); err != nil {
			return err
		}
		return errJSONRecords
	}
	clear(t.cells)
	t.named = t.peek() == '{'
	return t.fields("", 1)
}

func (t *jsonTable) put(cells []Cell) error {
	if textBytes(cells)+len(cells) > maxJSONRecord {
		return errJSONLong
	}
	if (t.out.rows+1)*len(cells) > maxCells { // blank cells at the end of a row count too
		return errManyCells
	}
	return t.out.put(Row{Cells: cells})
}

func checkNesting(prefix string, depth int) error {
	switch {
	case depth > maxJSONDepth:
		return errJSONDepth
	case len(prefix) > maxPrefix:
		return errLongPrefix
	}
	return nil
}

// fields reads an object or list into cells that are named by their paths.
func (t *jsonTable) fields(prefix string, depth int) error {
	if err := checkNesting(prefix, depth); err != nil {
		return err
	}
	return t.each(func(name string) error {
		switch t.peek() {
		case '{':
			return t.fields(prefix+name+".", depth+1)
		case '[':
			t.omit(omittedLists)
			return t.skip(depth)
		}
		cell, err := t.scalar()
		if err != nil {
			return err
		}
		return t.set(prefix+name, cell)
	})
}

func (t *jsonTable) set(name string, cell Cell) error {
	j, ok := t.columns[name]
	if !ok {
		j = len(t.names)
		if j == maxColumns {
			return errManyColumns
		}
		t.columns[name] = j
		t.names, t.cells = append(t.names, columnName(name)), append(t.cells, Cell{})
	}
	if !cell.isBlank() {
		t.cells[j] = cell
	}
	return nil
}

// columnName makes a copy, so that a name does not keep the whole text in memory.
func columnName(key string) string { return strings.Clone(strings.TrimSpace(key)) }
