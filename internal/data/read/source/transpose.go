package source

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// maxTransposedBytes bounds what is held as separate cells.
const maxTransposedBytes = 32 << 20

func (t *Text) all() ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(Stream(t.ReaderAt), maxTransposedBytes+1))
	if len(text) > maxTransposedBytes {
		return nil, fmt.Errorf("more than %d MiB, which is the limit for lists, "+
			"labelled values and tables that are drawn or transposed",
			maxTransposedBytes>>20)
	}
	return text, err
}

// Transposed gives a text whose records are this one's columns. It takes the
// records between the options' header row and last line that are more than a title.
func (t *Text) Transposed(f record.Format, options table.Options) (*Text, error) {
	text, err := t.all()
	if err != nil {
		return nil, err
	}
	first, _ := options.Int(table.HeaderRow)
	if line, given := options.Int(table.FirstLine); given {
		first = line
	}
	last, bounded := options.Int(table.LastLine)
	var rows [][]cell.Field
	for line := 1; len(text) > 0 && (!bounded || line <= last); {
		fields, size, lines := f.Split(text, nil)
		fields = fields[:record.Filled(fields)]
		if line >= first && len(fields) > 0 {
			rows = append(rows, fields)
		}
		text, line = text[size:], line+lines
	}
	widest := longest(rows)
	isTitle := func(row []cell.Field) bool { return len(row) <= 2 && 2*len(row) < widest }
	rows = slices.DeleteFunc(rows, isTitle)
	for _, row := range rows {
		row[0].Text = bytes.TrimSuffix(row[0].Text, []byte(":"))
	}
	turned, err := columnsOf(rows)
	if err != nil {
		return nil, err
	}
	turned.From, turned.Sheets, turned.Sheet, turned.Omitted = "with a variable in each row",
		t.Sheets, t.Sheet, t.Omitted
	return turned, nil
}

func longest(rows [][]cell.Field) (n int) {
	for _, row := range rows {
		n = max(n, len(row))
	}
	return n
}

func columnsOf(rows [][]cell.Field) (*Text, error) {
	w, fields := new(typedWriter), make([]cell.Field, len(rows))
	for j := range longest(rows) {
		clear(fields)
		for i, row := range rows {
			if j < len(row) {
				fields[i] = row[j]
			}
		}
		if err := w.write(fields); err != nil {
			return nil, err
		}
	}
	t, err := w.text(nil)
	t.Place = InColumn
	return t, err
}
