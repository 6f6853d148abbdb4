package source

import (
	"fmt"
	"io"
	"slices"
	"strings"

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
	widest := 0
	for line := 1; len(text) > 0 && (!bounded || line <= last); {
		fields, size, lines := f.Split(text, nil)
		fields = fields[:record.Filled(fields)]
		if line >= first && len(fields) > 0 {
			rows, widest = append(rows, fields), max(widest, len(fields))
		}
		text, line = text[size:], line+lines
	}
	isTitle := func(row []cell.Field) bool { return len(row) <= 2 && 2*len(row) < widest }
	rows = slices.DeleteFunc(rows, isTitle)
	for _, row := range rows {
		if name, found := strings.CutSuffix(string(row[0].Text), ":"); found {
			row[0].Text = []byte(name)
		}
	}
	turned, err := columnsOf(rows, widest)
	if err != nil {
		return nil, err
	}
	turned.From, turned.Sheets, turned.Sheet, turned.Omitted = "with a variable in each row",
		t.Sheets, t.Sheet, t.Omitted
	return turned, nil
}

func columnsOf(rows [][]cell.Field, width int) (*Text, error) {
	w, fields := newTypedWriter(), make([]cell.Field, len(rows))
	for j := range width {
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
