package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

var errNoSheets = errors.New("--sheet applies to workbooks, and this is not one")

// typedWriter makes a Text of typed records.
type typedWriter struct{ Held }

func (w *typedWriter) write(fields []cell.Field) error {
	n, _ := w.tail.Write(record.AppendTyped(w.tail.AvailableBuffer(), fields[:record.Filled(fields)]))
	return w.grew(int64(n))
}

func (w *typedWriter) text(options table.Options) (*Text, error) {
	w.err = io.EOF
	t := &Text{ReaderAt: w, Size: w.size, Typed: true}
	return t, t.extendHead(options)
}

func openDocument(ctx context.Context, content io.ReaderAt, options table.Options,
	isTable func(*Text) bool) (*Text, error) {
	length, err := knownSize(content), error(nil)
	if length == 0 {
		length, err = io.Copy(io.Discard, Stream(content))
	}
	if err != nil {
		return nil, err
	}
	sheets, err := document.Open(content, length)
	if err != nil {
		return nil, err
	}
	var names []string // none for Parquet
	for _, sheet := range sheets {
		if sheet.Name != "" {
			names = append(names, sheet.Name)
		}
	}
	read := func(sheet document.Sheet) (*Text, error) {
		t, err := readSheet(ctx, sheet, options)
		if err == nil && names != nil {
			t.Sheets, t.Sheet, t.Place = names, sheet.Name, InSheetRow
		}
		return t, err
	}
	wanted := options.Get(table.Sheet)
	switch i := table.FindName(names, wanted); {
	case names == nil && wanted != "":
		return nil, errNoSheets
	case names == nil || i != table.None:
		return read(sheets[max(0, i)])
	case wanted != "":
		return nil, fmt.Errorf("there is no sheet %s; the sheets are %s", table.Quote(wanted), table.QuoteList(names))
	}
	var fallback *Text
	for _, sheet := range sheets {
		if sheet.Hidden {
			continue
		}
		t, err := read(sheet)
		if err != nil || isTable(t) {
			return t, err
		}
		if fallback == nil && slices.ContainsFunc(t.Head, func(b byte) bool { return b > ' ' }) {
			fallback = t
		}
	}
	if fallback == nil {
		return nil, errors.New("there is no data in the workbook")
	}
	return fallback, nil
}

var typedClasses = [...]cell.Class{
	document.Number: cell.Whole, document.Date: cell.FixedDate, document.Time: cell.Time,
	document.Uncomputed: cell.Uncomputed, document.StoredZero: cell.Uncomputed,
}

// SetField makes a field of a document's cell. It reuses the field's memory.
func SetField(f *cell.Field, c *document.Cell) {
	f.Text, f.Typed, f.Value = append(f.Text[:0], c.Text...), typedClasses[c.Type], c.Value
	if c.Type == document.Text {
		if bytes.IndexByte(f.Text, '\r') >= 0 {
			f.Text = record.WithLF(f.Text)
		}
		f.Text = cell.Trim(f.Text)
	}
}

// Fields reads a block of some width, as a [document.Cursor] does.
func Fields(b document.Block, width int, buffer *[]byte) func(row int) ([]cell.Field, error) {
	fields, columns := make([]cell.Field, width), make([]int, width)
	for j := range columns {
		columns[j] = j
	}
	cursor := b.Open(columns, buffer)
	return func(row int) ([]cell.Field, error) {
		cells, err := cursor(row)
		for j := range cells {
			SetField(&fields[j], &cells[j])
		}
		return fields, err
	}
}

// writeFirst writes as many of the blocks' rows as a sample from a first line can take.
func (w *typedWriter) writeFirst(blocks []document.Block, width, first int) error {
	rows := -first
	for _, b := range blocks {
		read := Fields(b, width, new([]byte))
		for row := range b.Rows {
			if rows++; rows > SampleLines+2 || rows > enoughLines+2 && w.size > enoughBytes {
				return nil
			}
			fields, err := read(row)
			if err == nil {
				err = w.write(fields)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func readSheet(ctx context.Context, sheet document.Sheet, options table.Options) (*Text, error) {
	w, answer := new(typedWriter), options.Get(table.HiddenRows)
	var fields []cell.Field
	var hidden []int // the lines
	var line, zeros int
	summary, err := sheet.Read(func(row document.Row) error {
		line++
		values := 0
		fields = slices.Grow(fields[:0], len(row.Cells))[:len(row.Cells)]
		for j := range fields {
			if row.Cells[j].Type == document.StoredZero && options.Get(table.StoredZeros) != "" {
				row.Cells[j], zeros = document.Cell{Type: document.Number, Text: "0"}, zeros+1
			}
			SetField(&fields[j], &row.Cells[j])
			if row.Hidden && cell.Classify(fields[j]).IsValue() {
				values++
			}
		}
		if values > 1 && answer != "keep" {
			hidden, fields = append(hidden, line), fields[:0]
		}
		return cmp.Or(w.write(fields), ctx.Err())
	})
	if err == nil {
		first, _ := options.Int(table.FirstLine)
		err = w.writeFirst(summary.Blocks, len(summary.Names), first)
	}
	if err != nil {
		return nil, err
	}
	if hidden != nil && answer == "" {
		return nil, &table.Question{
			Ask: "Do the hidden rows count?",
			Cause: fmt.Sprintf("the sheet hides %s with values, the first %s",
				format.Plural(len(hidden), "row"), InSheetRow.At(hidden[0])),
			Answers: []table.Answer{
				table.HiddenRows.Answer("skip", "only the rows that show"),
				table.HiddenRows.Answer("keep", "the hidden rows too"),
			},
		}
	}
	t, err := w.text(options)
	t.Summary, t.Place, t.HiddenRows, t.StoredZeros = summary, InRecord, len(hidden), zeros
	return t, err
}
