package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/read"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/save"
)

// storedData describes the file beside a record whose data cannot be had again.
// It holds the source's own bytes, or else a CSV of generated columns or of any in format 1.
type storedData struct {
	Kinds string `json:"kinds,omitempty"` // for a CSV, a letter for each column
	CRC32 uint32 `json:"crc32"`
}

var kindLetters = [...]string{table.Text: "t", table.Number: "n", table.Date: "d"}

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

func encodeData(s *dataset.Source, maxBytes int) ([]byte, *storedData, error) {
	data, stored := boundedBuffer{most: maxBytes}, &storedData{}
	var err error
	if s.Content != nil {
		_, err = io.Copy(&data, source.Stream(s.Content))
	} else {
		numeric := slices.IndexFunc(s.Table.Columns, func(c *table.Column) bool { return c.Kind != table.Text })
		_, err = save.CSV(&data, study.New(dataset.New(s, dataset.Plotting(numeric, numeric)).Settled()), false)
		for _, c := range s.Table.Columns {
			stored.Kinds += kindLetters[c.Kind]
		}
	}
	stored.CRC32 = crc32.ChecksumIEEE(data.content)
	return data.content, stored, err
}

// applyToStored applies the work to the copy of its data.
func (w *Work) applyToStored(ctx context.Context, s dataset.Source, request dataset.Request) (*dataset.Dataset, error) {
	path, stored := dataPath(w.path), w.header.Data
	if stored == nil || !exists(path) {
		return nil, fmt.Errorf("only the edits to %s are kept: pipe the same data in again, with --resume", w.Name)
	}
	content, err := w.store.read(path)
	if err == nil && crc32.ChecksumIEEE(content) != stored.CRC32 {
		err = errDamaged
	}
	if err != nil {
		return nil, unusable(path, err)
	}
	if stored.Kinds == "" {
		s.Content = bytes.NewReader(content)
		return w.Apply(ctx, s, request)
	}
	s.Table, err = stored.decode(ctx, content)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), unusable(path, errDamaged))
	}
	return w.Apply(ctx, s, request)
}

// decode gives a stored CSV as generated columns.
func (s *storedData) decode(ctx context.Context, csv []byte) (*table.Table, error) {
	options := table.Options{
		table.Delimiter.Is("comma"), table.HeaderRow.Is("1"), table.LastLine.Is("end"),
		table.Missing.Is("none"), table.DroppedColumn.Is("marks"),
	}
	for j, letter := range []byte(s.Kinds) { // the cells may not show a kind, as when all are missing
		form := map[byte]string{'n': "dot", 'd': "date", 't': "text"}[letter]
		options = append(options, table.ReadAs.Is(fmt.Sprintf("%s%d=%s", table.AtPosition, j+1, form)))
	}
	t, err := read.Table(ctx, bytes.NewReader(csv), read.Request{Options: options})
	if err != nil || len(t.Columns) != len(s.Kinds) {
		return nil, errDamaged
	}
	plain := table.New(t.Columns...)
	plain.Saved.Dropped = t.Saved.Dropped
	for _, c := range plain.Columns {
		c.Question = nil // only about midnight, which was not asked then
	}
	return plain, nil
}
