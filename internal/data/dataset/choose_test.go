package dataset

import (
	"strings"
	"testing"

	"fulcrum/internal/data/read"
	"fulcrum/internal/data/table"
)

type names = Columns[string]

// mustRead keeps only what a request needs, if one is given.
func mustRead(t *testing.T, text string, lean *Request) *table.Table {
	t.Helper()
	var how read.Request
	if lean != nil {
		how.Only = lean.Only
	}
	loaded, err := read.Table(t.Context(), strings.NewReader(text), how)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func mustChoose(t *testing.T, from *table.Table, choice names) Columns[int] {
	t.Helper()
	chosen, err := Choose(from, choice)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want it to mention %q", err, want)
	}
}

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		text        string
		choice      names
		x, y, label int
	}{
		{"a,b,dropped\n", names{}, 0, 1, table.None},
		{"Y,X\n1,2\n", names{}, 1, 0, table.None},
		{"y,x\n1,2\n", names{X: "y"}, 0, 1, table.None},
		{"y,x,dropped\n1,2,FALSE\n", names{}, 0, 1, table.None},
		{"a,b,x,y\n1,2,3,4\n", names{}, 0, 1, table.None},
		{",user_id,acid,b\n0,7,1,2\n1,9,3,4\n", names{}, 2, 3, table.None},
		{"X,sex,a,b\n1,F,5,6\n2,M,7,8\n", names{}, 2, 3, 1},
		{",X.1,X,a,b\n1,3,53,5,6\n2,1,51,7,8\n3,2,52,1,1\n", names{}, 3, 4, table.None},
		{"X,a\n1,5\n2,7\n", names{}, 0, 1, table.None},
		{"X,Y,Z\n1,5,6\n2,7,8\n", names{}, 0, 1, table.None},
		{"X,a,b\n2,5,6\n4,7,8\n6,1,1\n8,2,2\n", names{}, 0, 1, table.None},
		{"X,a,dropped,b\n1,5,FALSE,6\n2,7,FALSE,8\n", names{}, 0, 1, table.None},
		{"obs,a,b\n1,5,6\n2,7,8\n", names{}, 1, 2, table.None},
		{"index,a,b\n104,5,6\n98,7,8\n", names{}, 0, 1, table.None},
		{"set,name,a,b\nI,Al,1,2\nI,Bo,3,4\n", names{}, 2, 3, 1},
		{"day,a,b\n2020-01-01,1,2\n", names{}, 0, 1, table.None},
		{"a,day\n1,2020-01-01\n", names{}, 1, 0, table.None},
		{"day,a,b\n03/04/2020,1,2\n", names{}, 1, 2, table.None},
		{"Run,well,a,b\n1,1,5,6\n1,2,7,8\n", names{}, 2, 3, table.None},
		{"Item,a,b\n1.1,5,6\n1.2,7,8\n2.1,1,1\n", names{}, 1, 2, table.None},
		{"sample,a,b\n2.1,5,6\n1.2,7,8\n", names{}, 0, 1, table.None},
		{"trial,time\n1,5\n2,7\n", names{}, 0, 1, table.None},
		{"station,a,b\n260,5,6\n260,7,8\n260,1,1\n", names{}, 1, 2, table.None},
		{"a,b\n1,6\n2,6\n3,6\n", names{}, 0, 1, table.None},
		{"name,SID,a,b\nAl,900100000S,5,6\nBo,900107717S,7,8\n", names{}, 2, 3, 0},
		{"District Code,zip,a,b\n445,2139,5,6\n10,2140,7,8\n", names{}, 2, 3, table.None},
		{"school,a,b\n04450000,5,6\n00010000,7,8\n", names{}, 1, 2, table.None},
		{"lines of code,bugs\n445,5\n10,7\n", names{}, 0, 1, table.None},
		{"station,a\n260,5\n,7\n260,1\n", names{}, 1, 0, table.None},
		{"day,a,b\n2020-01-01,1,2\n2020-01-01,2,4\n2020-01-01,3,5\n", names{}, 1, 2, table.None},
		{"Year,Time\n2018,2:01:39\n2022,2:01:09\n", names{}, 0, 1, table.None},
		{"Time,Age,Year\n2:01:39,33,2018\n2:01:09,37,2022\n", names{}, 2, 0, table.None},
		{"duration,year\n95,2018\n120,2022\n", names{}, 1, 0, table.None},
		{"ok,a,b\nTRUE,5,6\nTRUE,7,8\n", names{}, 1, 2, table.None},
		{"passed,hours\nTRUE,5\nFALSE,7\n", names{}, 1, 0, table.None},
		{"a,b\n2020-01-01,2020-01-02\n", names{}, 0, 1, table.None},
		{"n,a,b\nAl,1,2\n", names{Label: NoColumn}, 1, 2, table.None},
		{"a,b,c\n1,2,3\n", names{Y: " A "}, 1, 0, table.None},
		{"a,b,c\n1,2,3\n", names{X: "3", Group: "a"}, 2, 1, table.None},
	} {
		r := mustChoose(t, mustRead(t, c.text, nil), c.choice)
		if r.X != c.x || r.Y != c.y || r.Label != c.label {
			t.Errorf("%q: got %+v, want x %d, y %d and label %d", c.text, r, c.x, c.y, c.label)
		}
	}
}

func TestChooseExplainsRefusals(t *testing.T) {
	read := mustRead(t, "id,a,name\x1b,none\n1,5,Al,\n2,6,Bo,NA\n", nil)
	for choice, want := range map[names]string{
		{X: "z"}:    `no column "z"; the columns are "id", "a", "name\x1b" and "none"`,
		{X: "3"}:    `holds text, not numbers, such as "Al" on line 2`,
		{X: "none"}: "has no values",
		{}:          `fewer than two numeric columns without "id"`,
	} {
		_, err := Start(&Source{Table: read}, Request{Columns: choice})
		wantError(t, err, want)
	}
}

func TestTooFewColumnsNamesTheNearest(t *testing.T) {
	for text, want := range map[string]string{
		"n,x,y\nAl,1,low\nBo,2,low\nCy,3,2\n": `it has 1 number but 2 other cells, such as "low" on line 2`,
		"n,x,y\nAl,1,\nBo,2,\n":               `"y" has no values`,
		"d,y\nJan-01,1\nJan-02,2\n":           `"Jan-01" on line 2 could end in a day or a year`,
	} {
		for _, opts := range []*Request{nil, {}} {
			_, err := Choose(mustRead(t, text, opts), names{})
			wantError(t, err, want)
		}
	}
}

func TestGeneratedTable(t *testing.T) {
	read := table.New(table.Texts("n", []string{"Al", "Bo"}), table.Numbers("a", []float64{1, 2}),
		table.Numbers("b", []float64{0.5, 4}))
	if r := mustChoose(t, read, names{}); r != Plotting(1, 2).With(RoleLabel, 0).Columns {
		t.Errorf("got %+v", r)
	}
}

func TestOnlyAllItsRowsMakeAColumnConstant(t *testing.T) {
	text := "c,a,b\n" + strings.Repeat("7,1,2\n7,2,5\n", 1000)
	for text, want := range map[string]int{text: 1, text + "8,1,3\n": 0} {
		for _, lean := range []*Request{nil, {}} {
			if r := mustChoose(t, mustRead(t, text, lean), names{}); r.X != want {
				t.Errorf("x is column %d, want %d", r.X, want)
			}
		}
	}
}

// The first rows mislead here: late is blank in them, and code is numeric.
func TestOnlyChoosesAsAFullReadDoes(t *testing.T) {
	const sampleLines = 1000
	text := "late,code,a,b\n" + strings.Repeat(",1,2,3\n", sampleLines+10) +
		strings.Repeat("4,w,5,6\n3,w,5,6\n", sampleLines)
	full := mustRead(t, text, nil)
	for choice, want := range map[names][2]int{{}: {0, 2}, {X: "b"}: {3, 0}, {Y: "late"}: {2, 0},
		{X: "a", Y: "b"}: {2, 3}} {
		only := mustRead(t, text, &Request{Columns: choice})
		r := mustChoose(t, only, choice)
		if r != mustChoose(t, full, choice) || [2]int{r.X, r.Y} != want {
			t.Errorf("%+v: got %+v, want x and y %v", choice, r, want)
		}
		if last := full.Rows - 1; only.Columns[r.X].Values[last] != full.Columns[r.X].Values[last] {
			t.Errorf("%+v: the values differ", choice)
		}
	}
}
