package source

import (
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
type typedWriter struct {
	held *Held
	line []byte
}

func newTypedWriter() *typedWriter { return &typedWriter{held: &Held{err: io.EOF}} }

func (w *typedWriter) write(fields []cell.Field) error {
	w.line = record.AppendTyped(w.line[:0], fields)
	_, err := w.held.Write(w.line)
	return err
}

func (w *typedWriter) text(options table.Options) (*Text, error) {
	t := &Text{ReaderAt: w.held, Size: w.held.size, Typed: true}
	return t, t.extendHead(options)
}

func openDocument(ctx context.Context, content io.ReaderAt, options table.Options,
	isTable func(*Text) bool) (*Text, error) {
	length, err := size(content)
	if err != nil {
		return nil, err
	}
	doc, err := document.Open(content, length)
	if err != nil {
		return nil, err
	}
	sheets, wanted := doc.Sheets(), options.Get(table.Sheet)
	switch {
	case sheets == nil && wanted != "":
		return nil, errNoSheets
	case sheets == nil:
		return readSheet(ctx, doc, 0, options)
	case wanted != "":
		i := table.FindName(sheetNames(doc), wanted)
		if i == table.None {
			return nil, fmt.Errorf("there is no sheet %s; the sheets are %s", table.Quote(wanted),
				table.QuoteList(sheetNames(doc)))
		}
		return readSheet(ctx, doc, i, options)
	}
	var fallback *Text
	for i, sheet := range sheets {
		if sheet.Hidden {
			continue
		}
		t, err := readSheet(ctx, doc, i, options)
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

func sheetNames(doc document.Document) (names []string) {
	for _, sheet := range doc.Sheets() {
		names = append(names, sheet.Name)
	}
	return names
}

var typedClasses = map[document.Type]cell.Class{
	document.Number: cell.Whole, document.Date: cell.FixedDate, document.Time: cell.Time,
	document.Uncomputed: cell.Uncomputed,
}

func readSheet(ctx context.Context, doc document.Document, sheet int, options table.Options) (*Text, error) {
	w, answer := newTypedWriter(), options.Get(table.HiddenRows)
	var fields []cell.Field
	var line, hidden, firstHidden int
	summary, err := doc.Read(ctx, sheet, func(row document.Row) error {
		line++
		values := 0
		fields = fields[:0]
		for _, c := range row.Cells {
			fields = append(fields, cell.Field{Text: []byte(c.Text), Typed: typedClasses[c.Type], Value: c.Value})
			if row.Hidden && cell.Classify(fields[len(fields)-1]).IsValue() {
				values++
			}
		}
		if values > 1 && answer != "keep" {
			if hidden == 0 {
				firstHidden = line
			}
			hidden++
			return w.write(nil)
		}
		return w.write(fields[:record.Filled(fields)])
	})
	if err != nil {
		return nil, err
	}
	if hidden > 0 && answer == "" {
		return nil, &table.Question{
			Ask: "Do the hidden rows count?",
			Cause: fmt.Sprintf("the sheet hides %s with values, the first %s",
				format.Plural(hidden, "row"), InSheetRow.At(firstHidden)),
			Answers: []table.Answer{
				table.HiddenRows.Answer("skip", "only the rows that show"),
				table.HiddenRows.Answer("keep", "the hidden rows too"),
			},
		}
	}
	t, err := w.text(options)
	t.Names, t.Hidden, t.HiddenRows, t.Omitted = summary.Names, summary.HiddenColumns, hidden, summary.Omitted
	t.Place, t.From = InRecord, map[string]string{"json": "from JSON records", "parquet": "from Parquet"}[doc.Format()]
	t.Sheets = sheetNames(doc)
	if t.Sheets != nil {
		t.Sheet = t.Sheets[sheet]
		t.Place, t.From = InSheetRow, "from sheet "+table.Quote(t.Sheet)
	}
	return t, err
}
