package table

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// maxJSONValue bounds what the decoder may buffer for one value.
const maxJSONValue = 4 * maxLineBytes

var (
	errJSONDepth   = errors.New("it is nested more than 32 deep, which is the limit")
	errJSONValue   = errors.New("it is longer than 1 MiB, which is the limit")
	errJSONRecords = errors.New(`expected records such as [{"x": 1, "y": 2}, ...], or one such record to a line`)
)

// looksLikeJSON tells JSON from a header such as [mm],[kg].
func looksLikeJSON(head []byte) bool {
	const space = " \t\r\n"
	head = bytes.TrimLeft(head, space)
	if len(head) == 0 {
		return false
	}
	next := bytes.TrimLeft(head[1:], space)
	next = next[:min(1, len(next))]
	return head[0] == '{' && bytes.ContainsAny(next, `"}`) || head[0] == '[' && bytes.ContainsAny(next, `{[]"-0123456789`)
}

// hidesJSON spots JSON under a first line that would make it pass for text.
func hidesJSON(head []byte) bool {
	first, below, _ := bytes.Cut(head, []byte{'\n'})
	return len(first) > 0 && bytes.ContainsAny(first[:1], "`/#") && looksLikeJSON(below) && bytes.Contains(below, []byte(`":`))
}

// jsonTable rewrites JSON records as CSV, with columns in order of appearance.
type jsonTable struct {
	input   io.Reader
	unread  int // bytes read since the last token
	decoder *json.Decoder
	names   []string
	columns map[string]int
	cells   []string
	text    []byte
	records int
	keyed   bool // the records are objects
	wrapped bool // the records came from an array within an object
	partial bool // something was passed over
}

func (r *reader) openJSON(ctx context.Context, s *source) error {
	if err := s.extendHead(0); err != nil {
		return err
	}
	lines := bytes.Contains(s.head, []byte("}\n{")) || bytes.Contains(s.head, []byte("}\r\n{"))
	t := &jsonTable{input: &heldReader{input: s.all()}, columns: map[string]int{}}
	if size := r.progress.total; size == 0 || size > maxHeldBytes {
		t.input = &aheadReader{ctx: ctx, input: t.input, direct: 2 * maxJSONValue}
	}
	t.decoder = json.NewDecoder(t)
	t.decoder.UseNumber()
	if err := t.document(!lines); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON is cut short in record %d", t.records+1)
	} else if errors.Is(err, errHeldBytes) {
		return err
	} else if err != nil {
		return fmt.Errorf("JSON record %d: %w", t.records+1, err)
	}
	byColumn := t.records == 1 && slices.ContainsFunc(t.names, func(name string) bool { return strings.HasSuffix(name, ".0") })
	if len(t.names) == 0 || byColumn {
		return fmt.Errorf("there is no table in this JSON: %w", errJSONRecords)
	}
	r.source = &source{head: t.text}
	m, err := r.source.takeSample(',', 1)
	if err != nil {
		return err
	}
	if !t.keyed { // rows as arrays, of which the first may be a header
		if r.layout, err = findLayout(m, 0); err == nil {
			r.layout.origin, r.layout.decoded, r.layout.partial = fromJSON, true, t.partial
		}
		return err
	}
	r.layout = &layout{origin: fromJSON, separator: ',', header: t.names, startLine: 1, verbatim: true, holdsValues: m.valueColumns()}
	r.layout.decoded, r.layout.partial = true, t.partial
	return r.layout.widen(len(t.names), m.records)
}

// Read feeds the decoder, which would otherwise buffer an endless string.
func (t *jsonTable) Read(buffer []byte) (int, error) {
	if t.unread > maxJSONValue {
		return 0, errJSONValue
	}
	n, err := t.input.Read(buffer)
	t.unread += n
	return n, err
}

func (t *jsonTable) token() (json.Token, error) {
	t.unread = 0
	return t.decoder.Token()
}

// document reads arrays of records, or records one after another.
func (t *jsonTable) document(mayWrap bool) error {
	for {
		token, err := t.token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case t.wrapped:
			return errJSONRecords
		case token == json.Delim('[') && t.nextOpens():
			err = t.recordArray()
		default:
			err = t.record(token, mayWrap && t.records == 0)
		}
		if err != nil {
			return err
		}
	}
}

// nextOpens reports whether the array just opened is empty or starts with a record.
func (t *jsonTable) nextOpens() bool {
	if !t.decoder.More() {
		return true
	}
	var next [1]byte
	_, err := t.decoder.Buffered().Read(next[:]) // More has skipped the spaces
	return err == nil && (next[0] == '{' || next[0] == '[')
}

// recordArray reads the rest of an array whose elements are records.
func (t *jsonTable) recordArray() error {
	for {
		token, err := t.token()
		if err != nil || token == json.Delim(']') {
			return err
		}
		if err := t.record(token, false); err != nil {
			return err
		}
	}
}

// record reads an object, or an array as the columns 1, 2 and so on. If it may
// be a wrapper such as {"data": [...]}, its first array of records is the table.
func (t *jsonTable) record(open json.Token, mayWrap bool) error {
	if _, ok := open.(json.Delim); !ok {
		return errJSONRecords
	}
	clear(t.cells)
	t.keyed = open == json.Delim('{')
	if err := t.members(open, "", 1, mayWrap); err != nil || t.wrapped {
		return err
	}
	start := len(t.text)
	if slices.ContainsFunc(t.cells, func(cell string) bool { return len(trim([]byte(cell))) > 0 }) {
		t.text = appendRow(t.text, t.cells)
	} else {
		t.text = append(t.text, "NA\n"...) // a blank line would lose its row number
	}
	switch {
	case len(t.text)-start > maxLineBytes:
		return errJSONValue
	case t.records == maxRows:
		return errManyRows
	case len(t.text) > maxHeldBytes:
		return errHeldBytes
	}
	t.records++
	return nil
}

// members reads the rest of an object or array into cells named by their paths.
func (t *jsonTable) members(open json.Token, prefix string, depth int, mayWrap bool) error {
	if depth > maxJSONDepth {
		return errJSONDepth
	}
	for position := 1; ; position++ {
		token, err := t.token()
		if err != nil || token == json.Delim('}') || token == json.Delim(']') {
			return err
		}
		name, isKey := token.(string)
		if isKey && open == json.Delim('{') {
			if token, err = t.token(); err != nil {
				return err
			}
		} else {
			name = strconv.Itoa(position)
		}
		switch {
		case token == json.Delim('[') && mayWrap && t.records == 0 && t.decoder.More() && t.nextOpens():
			t.partial = t.partial || len(t.names) > 0
			t.names, t.cells, t.columns = nil, nil, map[string]int{}
			err = t.recordArray()
			t.wrapped = true
		case token == json.Delim('{'):
			err = t.members(token, prefix+name+".", depth+1, mayWrap)
		case token == json.Delim('['):
			t.partial = true
			err = t.skipArray(depth)
		case t.wrapped:
			t.partial = true
		default:
			err = t.set(prefix+name, token)
		}
		if err != nil {
			return err
		}
	}
}

// skipArray passes over a list within a record, which fits no cell.
func (t *jsonTable) skipArray(depth int) error {
	for open := 1; open > 0; {
		token, err := t.token()
		if err != nil {
			return err
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			open++
		case json.Delim(']'), json.Delim('}'):
			open--
		}
		if depth+open > maxJSONDepth {
			return errJSONDepth
		}
	}
	return nil
}

func (t *jsonTable) set(name string, value json.Token) error {
	j, ok := t.columns[name]
	if !ok {
		if j = len(t.names); j == maxColumns {
			return errManyColumns
		}
		t.columns[name] = j
		t.names, t.cells = append(t.names, string(trim([]byte(name)))), append(t.cells, "")
	}
	switch v := value.(type) {
	case string:
		t.cells[j] = v
	case json.Number:
		t.cells[j] = string(v)
	case bool:
		t.cells[j] = strconv.FormatBool(v)
	}
	return nil
}
