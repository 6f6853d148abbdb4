package format1

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table/cell"
)

// jsonRows rewrites JSON records as CSV, with columns in order of appearance.
type jsonRows struct {
	*json.Decoder
	names, cells []string
	csv          []byte
	records      int
	keyed        bool // the records are objects
	wrapped      bool // they came from an array within an object
}

func jsonText(plain *source.Text) []text {
	j := &jsonRows{Decoder: json.NewDecoder(source.Stream(plain))}
	j.UseNumber()
	mayWrap := !bytes.Contains(plain.Head, []byte("}\n{")) && !bytes.Contains(plain.Head, []byte("}\r\n{"))
	token, err := j.Token()
	for ; err == nil; token, err = j.Token() {
		if token == json.Delim('[') && j.nextOpens() {
			err = j.recordArray()
		} else {
			err = j.record(token, mayWrap && j.records == 0)
		}
		if err != nil {
			return nil
		}
	}
	t := rewritten(j.csv)
	if j.keyed {
		t.names = j.names
	}
	return []text{t}
}

// nextOpens reports whether the array just opened is empty or starts with a record.
func (j *jsonRows) nextOpens() bool {
	if !j.More() {
		return true
	}
	var next [1]byte
	_, err := io.ReadFull(j.Buffered(), next[:])
	return err == nil && (next[0] == '{' || next[0] == '[')
}

func (j *jsonRows) recordArray() error {
	for {
		token, err := j.Token()
		if err != nil || token == json.Delim(']') {
			return err
		}
		if err := j.record(token, false); err != nil {
			return err
		}
	}
}

var errNoRecords = errors.New("format 1 could not read this JSON")

func (j *jsonRows) record(open json.Token, mayWrap bool) error {
	if _, ok := open.(json.Delim); !ok {
		return errNoRecords
	}
	clear(j.cells)
	j.keyed = open == json.Delim('{')
	if err := j.members(open, "", 1, mayWrap); err != nil || j.wrapped {
		return err
	}
	row := j.cells
	if !slices.ContainsFunc(row, func(c string) bool { return len(cell.Trim([]byte(c))) > 0 }) {
		row = []string{"NA"}
	}
	j.csv = appendRow(j.csv, row)
	j.records++
	return nil
}

func (j *jsonRows) members(open json.Token, prefix string, depth int, mayWrap bool) error {
	const deepest, widest = 32, 16_384
	for position := 1; depth <= deepest && len(j.names) <= widest; position++ {
		token, err := j.Token()
		if err != nil || token == json.Delim('}') || token == json.Delim(']') {
			return err
		}
		name, isKey := token.(string)
		if !isKey || open != json.Delim('{') {
			name = strconv.Itoa(position)
		} else {
			token, err = j.Token()
		}
		if err != nil {
			return err
		}
		switch {
		case token == json.Delim('[') && mayWrap && j.records == 0 && j.More() && j.nextOpens():
			j.names, j.cells = nil, nil
			err = j.recordArray()
			j.wrapped = true
		case token == json.Delim('{'):
			err = j.members(token, prefix+name+".", depth+1, mayWrap)
		case token == json.Delim('['):
			for err == nil && j.More() {
				err = j.Decode(new(json.RawMessage))
			}
			_, _ = j.Token() // the closing bracket; an error comes again with the next token
		case !j.wrapped:
			j.set(string(cell.Trim([]byte(prefix+name))), token)
		}
		if err != nil {
			return err
		}
	}
	return errNoRecords
}

func (j *jsonRows) set(name string, value json.Token) {
	column := slices.Index(j.names, name)
	if column < 0 {
		column = len(j.names)
		j.names, j.cells = append(j.names, name), append(j.cells, "")
	}
	switch v := value.(type) {
	case string:
		j.cells[column] = v
	case json.Number:
		j.cells[column] = string(v)
	case bool:
		j.cells[column] = strconv.FormatBool(v)
	}
}
