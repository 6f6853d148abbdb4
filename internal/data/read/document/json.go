package document

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"
)

// jsonHeadBytes is how much is searched for an early mistake, and for the line breaks of JSON Lines.
const jsonHeadBytes = 2 * maxJSONString

var (
	errJSONRecords = errors.New(`expected records such as [{"x": 1, "y": 2}, ...], or one such record to a line`)
	errJSONNames   = fmt.Errorf("each record in this JSON has names of its own, so it is no table: %w", errJSONRecords)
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

// OpenJSON takes JSON in UTF-8, which must stay readable while the sheet is in use.
func OpenJSON(ctx context.Context, content io.ReaderAt) Sheet {
	return Sheet{Read: func(emit func(Row) error) (Summary, error) {
		if summary, err := readInBlocks(ctx, content); !errors.Is(err, errIrregular) {
			return summary, err
		}
		return readWholeJSON(ctx, content, emit)
	}}
}

// readWholeJSON holds all the text, and makes no blocks. Each row has a cell for every name so far.
func readWholeJSON(ctx context.Context, content io.ReaderAt, emit func(Row) error) (Summary, error) {
	// Mistakes and limits are found first, since the cells of ever more columns take time as the square of the text.
	// JSON is far slower to parse than to read, so an endless pipe meets the limit soon, unless its head has a mistake.
	var text string
	for _, most := range []int64{jsonHeadBytes, maxBytes + 1} {
		read, err := io.ReadAll(io.NewSectionReader(content, 0, most))
		if len(read) > maxBytes {
			err = errManyBytes
		}
		if err != nil {
			return Summary{}, err
		}
		text = unsafe.String(unsafe.SliceData(read), len(read))
		if trial, err := parseJSON(ctx, text, nil); trial.isScattered() {
			return Summary{}, errJSONNames
		} else if err != nil && (most > maxBytes || !errors.Is(err, errJSONCutShort)) {
			return Summary{}, err
		}
		if len(text) < jsonHeadBytes { // that is all of it
			break
		}
	}
	t, err := parseJSON(ctx, text, emit)
	if err == nil && t.names == nil {
		err = fmt.Errorf("there is no table in this JSON: %w", errJSONRecords)
	}
	if !t.named { // rows as lists, of which the first may be a header
		t.names = nil
	}
	return t.summary(nil), err
}

func (t *jsonTable) summary(blocks []Block) Summary {
	return Summary{From: "from JSON records", Names: t.names, Omitted: t.omitted, Blocks: blocks}
}

// jsonTable turns records into rows, with columns in order of appearance.
type jsonTable struct {
	scanner
	ctx      context.Context
	out      output // with no emit, the records are only checked
	names    []string
	columns  map[string]int
	cells    []Cell
	wanted   []bool // the columns whose cells are filled
	named    bool   // the names are the data's own, not positions
	omitted  []string
	label    func(key string) Cell // if set, it gives each row a first cell
	isClosed bool                  // the columns were listed beforehand
	values   int                   // in all the records
	passed   int                   // records that a survey has passed over

	// The last record, as a pattern for the next.
	steps    []jsonStep
	tail     string // what follows its last value
	from     int    // the end of the last step
	patterns int    // how many there have been
}

// jsonStep is a value in a record.
type jsonStep struct {
	lead   string // all since the value before, such as ,"x":
	column int    // or −1 for a list, which is left out
	depth  int
}

func newJSONTable(ctx context.Context, text string, emit func(Row) error) *jsonTable {
	return &jsonTable{scanner: scanner{text: text}, ctx: ctx, out: output{emit: emit}, columns: map[string]int{}}
}

func parseJSON(ctx context.Context, text string, emit func(Row) error) (*jsonTable, error) {
	t := newJSONTable(ctx, text, emit)
	err := t.document()
	return t, t.explain(err)
}

// isScattered reports whether many records have each brought a new name, and on average repeated at most one.
// No two columns then have many rows in common.
func (t *jsonTable) isScattered() bool {
	const many = 1000
	return t.out.rows > many && len(t.names) >= t.out.rows && t.values >= len(t.names) &&
		t.values-len(t.names) <= t.out.rows
}

// explain adds the record to an error that does not say where it lies.
func (t *jsonTable) explain(err error) error {
	_, syntax := errors.AsType[syntaxError](err)
	_, shape := errors.AsType[shapeError](err)
	record := 1 + max(t.out.rows, t.passed)
	switch {
	case err == nil || syntax || shape || t.out.stopped != nil || t.ctx.Err() != nil ||
		errors.Is(err, errJSONHidden):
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
func (t *jsonTable) document() (err error) {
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
	for err == nil && !t.ended() {
		if t.opensRecords() {
			err = t.each(t.record)
		} else {
			err = t.record("")
		}
	}
	return err
}

// opensRecords reports whether a list opens here that is empty or starts with a record.
func (s *scanner) opensRecords() bool {
	return s.peek() == '[' && (s.inside().opens() || s.inside().peek() == ']')
}

// record reads an object, or a list as the columns 1, 2 and so on.
func (t *jsonTable) record(key string) error {
	if err := t.fillRecord(); err != nil {
		return err
	}
	if !t.named && t.out.emit != nil && len(t.cells) > 0 && countFilled(t.cells) == 0 {
		return t.out.put(Row{Cells: []Cell{{Text: "NA"}}}) // a blank row would lose its number
	}
	return t.put(key)
}

func (t *jsonTable) fillRecord() error {
	if !t.opens() {
		return cmp.Or(t.scalar(nil), errJSONRecords)
	}
	t.clearCells()
	start := t.at
	if t.repeatsPattern() {
		t.values += len(t.steps)
		return nil
	}
	t.clearCells()
	t.at, t.from, t.steps = start, start, t.steps[:0]
	t.named = t.named || t.peek() == '{'
	err := t.fields("", 1)
	t.tail, t.patterns, t.values = t.text[t.from:t.at], t.patterns+1, t.values+len(t.steps)
	return err
}

func (t *jsonTable) wants(step *jsonStep) bool { return step.column >= 0 && t.wanted[step.column] }

func (t *jsonTable) clearCells() {
	for i := range t.steps {
		if step := &t.steps[i]; t.wants(step) {
			t.cells[step.column] = Cell{}
		}
	}
}

// repeatsPattern reads a record that differs from the last only in its values, as most do. No name is looked up.
func (t *jsonTable) repeatsPattern() bool {
	for i := range t.steps {
		step := &t.steps[i]
		if !t.take(step.lead) {
			return false
		}
		var err error
		switch b := t.peek(); {
		case b == '{' || b == ']' || (b == '[') != (step.column < 0):
			return false
		case b == '[' || t.wanted[step.column]:
			err = t.value(step)
		case b == '"':
			err = t.quoted(nil)
		case t.number() == "":
			err = t.scalar(nil)
		}
		if err != nil {
			return false
		}
	}
	return t.patterns > 0 && t.take(t.tail)
}

func (t *jsonTable) value(step *jsonStep) error {
	switch {
	case step.column < 0:
		return t.skip(step.depth)
	case t.wanted[step.column]:
		return t.scalar(&t.cells[step.column])
	}
	return t.scalar(nil)
}

func (t *jsonTable) put(key string) error {
	cells := t.cells
	if t.label != nil {
		cells[0] = t.label(key)
	}
	switch {
	case (t.out.rows+1)*len(cells) > maxCells: // blank cells at the end of a row count too
		return errManyCells
	case t.out.emit == nil:
		t.out.rows++
		return t.ctx.Err()
	case textBytes(cells)+len(cells) > maxJSONRecord:
		return errJSONLong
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
	return t.each(func(name string) (err error) {
		if t.peek() == '{' && !t.isClosed {
			return t.fields(prefix+name+".", depth+1)
		}
		step := jsonStep{lead: t.text[t.from:t.at], column: -1, depth: depth}
		if t.opens() {
			t.omit(omittedLists)
		} else if step.column, err = t.column(prefix + name); err != nil {
			return err
		}
		err = t.value(&step)
		t.steps, t.from = append(t.steps, step), t.at
		return err
	})
}

// column finds a name's column, or adds it.
func (t *jsonTable) column(name string) (int, error) {
	j, ok := t.columns[name]
	switch {
	case ok:
		return j, nil
	case t.isClosed:
		return 0, fmt.Errorf(`it has more values than the %d names in "columns"`, len(t.columns))
	case len(t.names) >= maxColumns:
		return 0, errManyColumns
	}
	j = t.addColumn(name)
	t.columns[t.names[j]] = j
	return j, nil
}

// addColumn copies the name, so that it does not keep the whole text in memory.
func (t *jsonTable) addColumn(name string) int {
	t.names, t.cells = append(t.names, strings.Clone(name)), append(t.cells, Cell{})
	t.wanted = append(t.wanted, t.out.emit != nil)
	return len(t.names) - 1
}
