package read

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
)

// Every table in these tests is constructed.

// flags parses "header-row=2 read-as=a=text".
func flags(t testing.TB, text string) (options table.Options) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		flag, value, _ := strings.Cut(word, "=")
		s, err := table.NewSetting(table.Flag(flag), value)
		if err != nil {
			t.Fatal(err)
		}
		options = append(options, s)
	}
	return options
}

func readText(text string, request Request) (*table.Table, error) {
	return Table(context.Background(), strings.NewReader(text), request)
}

func mustRead(t testing.TB, text, options string) *table.Table {
	t.Helper()
	read, err := readText(text, Request{Options: flags(t, options)})
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return read
}

// lastTwo gives the last two columns that are not text, as an x and a y.
func lastTwo(t *table.Table) (x, y int) {
	for j, c := range t.Columns {
		if c.Kind != table.Text && !c.Form.Truth {
			x, y = y, j
		}
	}
	return x, y
}

// ask reads text, and gives any question that a fit of its last two numeric columns raises.
func ask(t testing.TB, text string, options table.Options) (*table.Table, *table.Question) {
	t.Helper()
	read, err := readText(text, Request{Options: options})
	if q, asks := errors.AsType[*table.Question](err); asks {
		return nil, q
	} else if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	x, y := lastTwo(read)
	if read.Columns[x].Kind == table.Text {
		x = y
	}
	fitted := func(row int) bool { return !math.IsNaN(read.Columns[x].Values[row] + read.Columns[y].Values[row]) }
	for _, q := range []*table.Question{read.Question(x, y, fitted), read.Columns[x].Question,
		read.Columns[y].Question} {
		if q.Affects(fitted) {
			return read, q
		}
	}
	return read, nil
}

// cells shows a table as "name=cell|cell name=cell|cell", with values where there are any.
func cells(t *table.Table) string {
	var columns []string
	for _, c := range t.Columns {
		texts := make([]string, c.Rows)
		for row := range texts {
			texts[row] = c.Text(row)
			if c.Kind != table.Text && !c.Form.Truth && !math.IsNaN(c.Values[row]) {
				form := c.Form
				form.Mark, form.Unit = '.', ""
				texts[row] = form.Write(c.Values[row], "")
			}
		}
		columns = append(columns, c.Name+"="+strings.Join(texts, "|"))
	}
	return strings.Join(columns, " ")
}

// everything shows all that a caller can learn from a read, values as bits.
func everything(t *table.Table, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var b strings.Builder
	fmt.Fprintln(&b, t.Rows, t.Saved, t.Reading.Omitted, t.Reading.Notes, t.Reading.Layout, t.Reading.Style, cells(t))
	for _, c := range t.Columns {
		fmt.Fprintln(&b, c.Kind, c.Unit, c.Form, c.Err(), c.Notes, c.NotNumeric)
		for _, v := range c.Values {
			fmt.Fprintf(&b, "%x ", math.Float64bits(v))
		}
	}
	return b.String()
}

// checkAgainstCareful compares the careful reader, on one block and one core, with the fast path on many of both.
func checkAgainstCareful(t *testing.T, text string, options table.Options, tuning scan.Tuning) {
	t.Helper()
	want := everything(readText(text, Request{Options: options,
		tuning: scan.Tuning{Workers: 1, BlockBytes: 1 << 20, Careful: true}}))
	if strings.Contains(want, "reading failed unexpectedly") {
		t.Fatalf("%q: %s", text, want)
	}
	if got := everything(readText(text, Request{Options: options, tuning: tuning})); got != want {
		t.Fatalf("%q with %+v:\ngot  %s\nwant %s", text, tuning, got, want)
	}
}

func wantContains(t testing.TB, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("got %v, want it to mention %q", got, part)
		}
	}
}
