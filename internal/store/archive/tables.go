package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/archive/format1"
	"fulcrum/internal/store/keyed"
	"fulcrum/samples"
)

// tableRef is a small table itself, or else the name of its file, which is the digest of its content.
// So a table that a hundred students have is written once.
type tableRef struct {
	Inline []byte `json:"inline,omitempty"`
	File   string `json:"file,omitempty"`
}

const maxInline = 4 << 10

// storedTable is a source that a guest can have: columns, or the text that they pasted.
type storedTable struct {
	Kind     dataset.Kind     `cbor:"kind"`
	Name     string           `cbor:"name"`
	Sample   string           `cbor:"sample"`
	Filter   string           `cbor:"filter"`
	Withheld []points.Verdict `cbor:"withheld"`
	Dropped  []int            `cbor:"dropped"`
	Columns  []storedColumn   `cbor:"columns"`

	Pasted  []byte        `cbor:"pasted"`
	Options table.Options `cbor:"options"`
	Layout  table.Options `cbor:"layout"`
}

type storedColumn struct {
	Name    string     `cbor:"name"`
	Unit    string     `cbor:"unit"`
	Kind    table.Kind `cbor:"kind"`
	Times   bool       `cbor:"times"`
	Minutes bool       `cbor:"minutes"`
	Values  []float64  `cbor:"values"`
	Texts   []string   `cbor:"texts"`
}

func encodeTable(s *dataset.Source) ([]byte, error) {
	t := s.Table
	stored := storedTable{
		Kind: s.Kind, Name: s.Name, Sample: s.Sample.Name, Filter: s.Filter, Withheld: s.Withheld,
		Dropped: t.Saved.Dropped,
	}
	if s.Kind == dataset.FromPaste && s.Content != nil {
		var err error
		stored.Options, stored.Layout = t.Reading.Options, t.Reading.Layout
		stored.Pasted, err = io.ReadAll(io.NewSectionReader(s.Content, 0, math.MaxInt64))
		return keyed.Encode(stored), err
	}
	for _, c := range t.Columns {
		column := storedColumn{Name: c.Name, Unit: c.Unit, Kind: c.Kind, Times: c.Form.Times,
			Minutes: c.Form.Minutes, Values: c.Values}
		for row := 0; c.Kind == table.Text && row < t.Rows; row++ {
			column.Texts = append(column.Texts, c.Text(row))
		}
		stored.Columns = append(stored.Columns, column)
	}
	return keyed.Encode(stored), nil
}

func decodeTable(content []byte, ofVersion int) (*dataset.Source, error) {
	var stored storedTable
	if err := decode(content, ofVersion, format1.Table, &stored); err != nil {
		return nil, err
	}
	s := dataset.Source{Kind: stored.Kind, Name: stored.Name, Filter: stored.Filter, Withheld: stored.Withheld}
	s.Sample, _ = samples.Find(stored.Sample)
	if stored.Pasted != nil {
		s.Content = bytes.NewReader(stored.Pasted)
		return load.Table(context.Background(), s, dataset.Request{Options: stored.Options, Layout: stored.Layout})
	}
	var columns []*table.Column
	for _, c := range stored.Columns {
		column := table.Texts(c.Name, c.Texts)
		if c.Kind != table.Text {
			column = table.Numbers(c.Name, c.Values)
		}
		column.Kind, column.Unit, column.Form.Times, column.Form.Minutes = c.Kind, c.Unit, c.Times, c.Minutes
		columns = append(columns, column)
	}
	s.Table = table.New(columns...)
	s.Table.Saved.Dropped = stored.Dropped
	return &s, nil
}

func fileOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// storeTable writes a table's file, unless it is there.
func (f *Folder) storeTable(s *dataset.Source) (tableRef, error) {
	if ref, known := f.refs[s]; known {
		return ref, nil
	}
	content, err := encodeTable(s)
	ref := tableRef{Inline: content}
	if err == nil && len(content) > maxInline {
		ref = tableRef{File: fileOf(content)}
		_, err = os.Stat(filepath.Join(f.path, tablesFolder, ref.File))
		if err != nil {
			_ = os.Mkdir(filepath.Join(f.path, tablesFolder), 0o700) // the write says if it is not there
			err = f.write(filepath.Join(tablesFolder, ref.File), content)
		}
	}
	if err != nil {
		return tableRef{}, err
	}
	f.refs[s] = ref
	return ref, nil
}

func (f *Folder) readTable(ref tableRef, ofVersion int) (*dataset.Source, error) {
	if ref.File == "" {
		return decodeTable(ref.Inline, ofVersion)
	}
	if s := f.sources[ref.File]; s != nil {
		return s, nil
	}
	content, err := os.ReadFile(filepath.Join(f.path, tablesFolder, filepath.Base(ref.File)))
	if err != nil || fileOf(content) != ref.File {
		return nil, errors.New("a stored table is missing or damaged")
	}
	s, err := decodeTable(content, ofVersion)
	f.sources[ref.File] = s
	return s, err
}
