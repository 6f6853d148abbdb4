// Package table turns files into columns.
package table

import (
	"context"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
	"time"
)

type Kind uint8

const (
	Text Kind = iota
	Number
	Date
)

const None = -1

type Column struct {
	Name   string
	Kind   Kind
	Values []float64
	cells  []string
}

func (c *Column) Text(row int) string {
	if c.Kind == Text {
		return c.cells[row]
	}
	return FormatValue(c.Kind, c.Values[row])
}

func (c *Column) Groups() (codes []int32, names []string) {
	seen := map[string]int32{"": -1}
	for i := range max(len(c.cells), len(c.Values)) {
		s := c.Text(i)
		if _, ok := seen[s]; !ok {
			seen[s] = int32(len(names))
			names = append(names, s)
		}
		codes = append(codes, seen[s])
	}
	return codes, names
}

func (c *Column) Err() error { return nil }

type Table struct {
	Columns []*Column
	Rows    int
	Dropped []int
	Digest  string
}

func New(columns ...*Column) *Table {
	t := &Table{Columns: columns}
	for _, c := range columns {
		t.Rows = max(t.Rows, len(c.cells), len(c.Values))
	}
	return t
}
func Numbers(name string, values []float64) *Column {
	return &Column{Name: name, Kind: Number, Values: values}
}
func Texts(name string, cells []string) *Column { return &Column{Name: name, cells: cells} }

func Read(_ context.Context, r io.Reader, _ Options) (*Table, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	cr := csv.NewReader(strings.NewReader(string(data)))
	if first, _, _ := strings.Cut(string(data), "\n"); strings.Contains(first, "\t") {
		cr.Comma = '\t'
	}
	rows, err := cr.ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errors.New("the file is empty")
	}
	var columns []*Column
	for j, name := range rows[0] {
		cells, values, numeric := []string{}, []float64{}, true
		for _, row := range rows[1:] {
			v, err := ParseValue(Number, row[j])
			if row[j] == "NA" || row[j] == "" {
				row[j], v, err = "", math.NaN(), nil
			}
			cells, values, numeric = append(cells, row[j]), append(values, v), numeric && err == nil
		}
		if numeric {
			columns = append(columns, Numbers(name, values))
		} else {
			columns = append(columns, Texts(name, cells))
		}
	}
	t := New(columns...)
	t.Digest = fmt.Sprintf("%x", sha256.Sum256(data))
	return t, nil
}

type Choice struct{ X, Y, Label, Group, Size, Control string }
type Roles struct{ X, Y, Label, Group, Size, Control int }

func (t *Table) Choose(c Choice) (Roles, error) {
	r := Roles{None, None, None, None, None, None}
	for at, name := range map[*int]string{&r.X: c.X, &r.Y: c.Y, &r.Label: c.Label, &r.Group: c.Group, &r.Size: c.Size, &r.Control: c.Control} {
		for j, col := range t.Columns {
			if strings.EqualFold(col.Name, name) || name == strconv.Itoa(j+1) {
				*at = j
			}
		}
		if name != "" && *at == None {
			return r, fmt.Errorf("no column %q", name)
		}
	}
	for j, col := range t.Columns {
		switch {
		case j == r.X || j == r.Y:
		case col.Kind == Text:
			if _, names := col.Groups(); r.Label == None && 2*len(names) > t.Rows {
				r.Label = j
			}
		case r.X == None:
			r.X = j
		case r.Y == None:
			r.Y = j
		}
	}
	if r.X == None || r.Y == None || t.Columns[r.X].Kind == Text || t.Columns[r.Y].Kind == Text {
		return r, errors.New("two numeric columns are needed")
	}
	return r, nil
}

func (t *Table) Notes(Roles) []string    { return []string{fmt.Sprintf("Read %d rows.", t.Rows)} }
func (t *Table) Warnings(Roles) []string { return nil }

type AmbiguousError struct {
	Column, Cause string
	Readings      []Reading
}

func (e *AmbiguousError) Error() string { return e.Cause }

type Reading struct {
	Meaning, Flag string
	Apply         func(*Options)
}

type Cell struct {
	Text    string
	Numeric bool
}

func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]Cell]) error {
	cw := csv.NewWriter(w)
	_ = cw.Write(header)
	for row := range rows {
		var record []string
		for _, c := range row {
			record = append(record, c.Text)
		}
		_ = cw.Write(record)
	}
	cw.Flush()
	return cw.Error()
}

func FormatValue(kind Kind, v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	if kind == Date {
		return time.Unix(int64(math.Round(v*86400)), 0).UTC().Format(time.DateOnly)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func ParseValue(kind Kind, text string) (float64, error) {
	if kind == Date {
		t, err := time.Parse(time.DateOnly, text)
		return float64(t.Unix()) / 86400, err
	}
	return strconv.ParseFloat(strings.TrimSpace(text), 64)
}
