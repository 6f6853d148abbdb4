package save

import (
	"strings"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

func TestLosses(t *testing.T) {
	const rows = "1,2\n3,5\n"
	for text, want := range map[string]string{
		"x,y\n" + rows + "\nx,y\n":      "",
		`{"data":[{"x":1,"y":2}]}`:      "",
		"caf\xe9,y\n" + rows:            "not UTF-8, first on line 1",
		"[{\"x\":1,\"caf\xe9\":2}]":     "could not be decoded",
		`[{"x":1,"y":2,"z":[3]}]`:       "lists",
		"Title\nx,y\n" + rows:           "1 line above",
		"x,y\nkg,m\n" + rows:            "units",
		"x,y\n# a\n" + rows + "# b\n":   "2 comments, on lines 2 and 5",
		"x,y\n" + rows + "Source: me\n": "text, on line 4",
		"x,y\n" + rows + "Total,7\n":    "totals",
		"x,y\n" + rows + "\na,b\n7,8\n": "second table",
		"x,y\n" + rows + "4,5,6\n":      "unplaced",
		"x,y\n1,$2\n":                   `signs in "y"`,
	} {
		got := Losses(study.New(open(t, text, dataset.Request{}).Settled()))
		if len(got) != min(1, len(want)) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestUnplacedRowsKeepTheirText(t *testing.T) {
	d := open(t, "name,x,y\nA,1,2\nSmith, John,3,7\nC,2,5\nD,4,8,late\nE,5,9\n", dataset.Request{})
	const want = `name,x,y,unplaced,dropped
A,1,2,,FALSE
Smith,,,"Smith, John,3,7",FALSE
C,2,5,,FALSE
D,,,"D,4,8,late",FALSE
E,5,9,,FALSE
`
	if got := roundTrip(t, d, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	roundTrip(t, d, true)
}

func TestAmbiguousNumbersAreSavedAsWrittenAndStayAmbiguous(t *testing.T) {
	for _, cell := range []string{"25.461", "-25,461"} {
		got := roundTrip(t, open(t, "x;y;z\n1;2;"+cell+"\n3;5;\n4;4;"+cell+"\n5;5;=A1\n", dataset.Request{}), true)
		if !strings.Contains(got, `1,2,"`+cell+`",`) || !strings.Contains(got, "'=A1") {
			t.Errorf("got\n%s", got)
		}
		if open(t, got, dataset.Request{}).Source().Table.Columns[2].Err() == nil {
			t.Errorf("z was read without asking in\n%s", got)
		}
		settled := open(t, got, dataset.Request{Options: table.Options{Decimal: "comma"}})
		if z := settled.Source().Table.Columns[2].Values[0]; z != 25461 && z != -25.461 {
			t.Errorf("with a decimal comma, %s is %v", cell, z)
		}
	}
}
