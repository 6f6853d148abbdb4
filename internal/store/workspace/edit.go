package workspace

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
)

// maxPlainRows is the longest list of rows that is stored as readable numbers.
const maxPlainRows = 64

type storedEdit struct {
	dataset.Edit
	Packed []byte `json:"packed_rows,omitempty"`
}

func encodeEdit(e dataset.Edit) []byte {
	stored := storedEdit{Edit: e}
	if len(e.Rows) > maxPlainRows {
		stored.Rows, stored.Packed = nil, packRows(e.Rows)
	}
	line, _ := json.Marshal(stored) // an edit's values are finite
	return append(line, '\n')
}

// decodeEdit refuses to unpack more than maxRows. The dataset checks the rest
// when the edit is made.
func decodeEdit(line []byte, maxRows int) (e dataset.Edit, err error) {
	var stored storedEdit
	if json.Unmarshal(line, &stored) != nil {
		return e, errors.New("it cannot be read")
	}
	if len(stored.Cells) > 0 && stored.Op != dataset.Move && stored.Op != dataset.Add {
		return e, errors.New("only a move or an addition has values")
	}
	if stored.Packed != nil {
		stored.Rows, err = unpackRows(stored.Packed, maxRows)
	}
	return stored.Edit, err
}

// packRows deflates the varints of each row's distance from the one before.
func packRows(rows points.Rows) []byte {
	gaps, previous := make([]byte, 0, len(rows)), 0
	for _, row := range rows {
		gaps, previous = binary.AppendUvarint(gaps, uint64(row-previous)), row
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.HuffmanOnly) // the level is valid, and a buffer takes every write
	_, _ = w.Write(gaps)
	_ = w.Close()
	return packed.Bytes()
}

func unpackRows(packed []byte, most int) (points.Rows, error) {
	gaps := bufio.NewReader(flate.NewReader(bytes.NewReader(packed)))
	var rows points.Rows
	for row := 0; len(rows) <= most; {
		gap, err := binary.ReadUvarint(gaps)
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, errors.New("its rows cannot be read")
		}
		row += int(gap)
		rows = append(rows, row)
	}
	return nil, errors.New("it lists more rows than the data have")
}

// encoder remembers the lines of a history, so that a save encodes only new edits.
type encoder struct {
	edits []dataset.Edit
	lines [][]byte
}

func (c *encoder) encode(edits []dataset.Edit) [][]byte {
	known := 0
	for known < min(len(edits), len(c.edits)) && edits[known].Same(c.edits[known]) {
		known++
	}
	c.edits, c.lines = c.edits[:known], c.lines[:known]
	for _, e := range edits[known:] {
		c.edits, c.lines = append(c.edits, e), append(c.lines, encodeEdit(e))
	}
	return c.lines
}
