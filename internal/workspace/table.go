package workspace

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"math"
	"strings"

	"fulcrum/internal/save"
	"fulcrum/internal/table"
)

// storedTable describes the CSV file beside a record of piped, pasted or generated data.
type storedTable struct {
	Kinds string `json:"kinds"` // a letter for each column
	CRC32 uint32 `json:"crc32"`
}

func kindLetter(kind table.Kind) byte {
	switch kind {
	case table.Number:
		return 'n'
	case table.Date:
		return 'd'
	}
	return 't'
}

var errTooLarge = errors.New("too large to store")

type boundedBuffer struct {
	content []byte
	most    int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(b.content)+len(p) > b.most {
		return 0, errTooLarge
	}
	b.content = append(b.content, p...)
	return len(p), nil
}

func encodeTable(t *table.Table, mostBytes int) ([]byte, *storedTable, error) {
	if t.Rows*(len(t.Columns)+len("TRUE\n")) > mostBytes { // the commas and marks alone
		return nil, nil, errTooLarge
	}
	csv := boundedBuffer{most: mostBytes}
	if err := save.Table(&csv, t); err != nil {
		return nil, nil, err
	}
	var kinds strings.Builder
	for _, c := range t.Columns {
		kind := c.Kind
		if c.Err() != nil {
			kind = table.Text // or convert would take an ambiguous 1.234 for a decimal
		}
		kinds.WriteByte(kindLetter(kind))
	}
	return csv.content, &storedTable{kinds.String(), crc32.ChecksumIEEE(csv.content)}, nil
}

func (s *storedTable) decode(ctx context.Context, csv []byte) (*table.Table, error) {
	if crc32.ChecksumIEEE(csv) != s.CRC32 {
		return nil, errDamaged
	}
	t, err := table.Read(ctx, bytes.NewReader(csv), table.Options{Delimiter: "comma", HeaderRow: 1})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil || len(t.Columns) != len(s.Kinds) {
		return nil, errDamaged
	}
	for i, c := range t.Columns {
		if kindLetter(c.Kind) != s.Kinds[i] {
			t.Columns[i] = convert(c, t.Rows, s.Kinds[i])
		}
	}
	return t, nil
}

// convert restores a kind that the cells do not show, as in a column of numbers
// that are all missing, or of labels that are all digits.
func convert(c *table.Column, rows int, letter byte) *table.Column {
	cells := make([]string, rows)
	for row := range cells {
		cells[row] = c.Text(row)
	}
	if letter == kindLetter(table.Text) {
		return table.Texts(c.Name, cells)
	}
	kind := table.Number
	if letter == kindLetter(table.Date) {
		kind = table.Date
	}
	values := make([]float64, rows)
	for row, cell := range cells {
		var err error
		if cell == "" {
			values[row] = math.NaN()
		} else if values[row], err = table.ParseValue(kind, cell); err != nil {
			return c // its words matter more than its kind
		}
	}
	converted := table.Numbers(c.Name, values)
	converted.Kind = kind
	return converted
}
