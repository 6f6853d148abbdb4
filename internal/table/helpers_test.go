package table

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Every table in these tests is constructed, unless it comes from shared/files.

func mustRead(t testing.TB, text string, opts Options) *Table {
	t.Helper()
	table, err := Read(context.Background(), strings.NewReader(text), opts)
	if err != nil {
		t.Fatalf("Read(%.200q): %v", text, err)
	}
	return table
}

// lastTwo gives the last two columns that are not text, as an x and a y.
func lastTwo(table *Table) (x, y int) {
	for j, c := range table.Columns {
		if c.Kind != Text {
			x, y = y, j
		}
	}
	return x, y
}

// firstTwo is an Options.Only that keeps the first two columns.
func firstTwo(*Table) (keep, judge []int) { return []int{0, 1}, nil }

func tempFile(t testing.TB, text string) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// cells shows a table as "name=cell|cell name=cell|cell".
func cells(table *Table) string {
	var columns []string
	for _, c := range table.Columns {
		columns = append(columns, c.Name+"="+strings.Join(texts(c, table.Rows), "|"))
	}
	return strings.Join(columns, " ")
}

func texts(c *Column, rows int) []string {
	all := make([]string, rows)
	for row := range all {
		all[row] = c.Text(row)
	}
	return all
}

// everything shows all that a caller can learn from a read, values as bits.
func everything(table *Table, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var b strings.Builder
	fmt.Fprintln(&b, table.Rows, table.Dropped, table.Digest, table.Losses())
	if c := table.Unplaced(); c != nil {
		fmt.Fprintf(&b, "%q\n", texts(c, table.Rows))
	}
	for j, c := range table.Columns {
		fmt.Fprintf(&b, "%q %d %v %v %q\n", c.Name, c.Kind, c.Err(), c.evidence, texts(c, table.Rows))
		for _, v := range c.Values {
			fmt.Fprintf(&b, "%x ", math.Float64bits(v))
		}
		if j < 8 {
			fmt.Fprintln(&b, table.Notes(j, j))
		}
	}
	return b.String()
}

func wantContains(t testing.TB, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("got %v, want it to mention %q", got, part)
		}
	}
}
