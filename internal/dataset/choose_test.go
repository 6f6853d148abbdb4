package dataset

import (
	"strings"
	"testing"

	"fulcrum/internal/table"
)

type names = Columns[string]

func mustRead(t *testing.T, text string, options table.Options) *table.Table {
	t.Helper()
	read, err := table.Read(t.Context(), strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return read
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
		{"obs,a,b\n1,5,6\n2,7,8\n", names{}, 1, 2, table.None},
		{"index,a,b\n104,5,6\n98,7,8\n", names{}, 0, 1, table.None},
		{"set,name,a,b\nI,Al,1,2\nI,Bo,3,4\n", names{}, 2, 3, 1},
		{"day,a,b\n2020-01-01,1,2\n", names{}, 0, 1, table.None},
		{"a,day\n1,2020-01-01\n", names{}, 1, 0, table.None},
		{"day,a,b\n03/04/2020,1,2\n", names{}, 1, 2, table.None},
		{"a,b,c\n1,2,3\n", names{Y: " A "}, 1, 0, table.None},
		{"a,b,c\n1,2,3\n", names{X: "3", Group: "a"}, 2, 1, table.None},
	} {
		r := mustChoose(t, mustRead(t, c.text, table.Options{}), c.choice)
		if r.X != c.x || r.Y != c.y || r.Label != c.label {
			t.Errorf("%q: got %+v, want x %d, y %d and label %d", c.text, r, c.x, c.y, c.label)
		}
	}
}

func TestChooseExplainsRefusals(t *testing.T) {
	read := mustRead(t, "id,a,name\x1b,none\n1,5,Al,\n2,6,Bo,NA\n", table.Options{})
	for choice, want := range map[names]string{
		{X: "z"}:    `no column "z"; the columns are "id", "a", "name\x1b" and "none"`,
		{X: "3"}:    `holds text, not numbers, such as "Al" on line 2`,
		{X: "none"}: "has no values",
		{}:          `fewer than two numeric columns without "id"`,
	} {
		_, err := Choose(read, choice)
		wantError(t, err, want)
	}
}

func TestTooFewColumnsNamesTheNearest(t *testing.T) {
	for text, want := range map[string]string{
		"n,x,y\nAl,1,<0.5\nBo,2,<0.5\nCy,3,2\n": `"y" has 1 number but 2 other cells, such as "<0.5" on line 2`,
		"x,y\n1 cm,2.1 kg\n2 cm,3.9 kg\n":       `in "x", "1 cm" on line 2 is not a number`,
		"n,x,y\nAl,1,\nBo,2,\n":                 `"y" has no values`,
		"d,y\nJan-01,1\nJan-02,2\n":             `"Jan-01" on line 2 could end in a day or a year`,
		"a,b\n2020-01-01,2020-01-02\n":          `"b" holds dates`,
	} {
		for _, opts := range []table.Options{{}, {Only: Only(names{})}} {
			_, err := Choose(mustRead(t, text, opts), names{})
			wantError(t, err, want)
		}
	}
}

func TestGeneratedTable(t *testing.T) {
	read := table.New(table.Texts("n", []string{"Al", "Bo"}), table.Numbers("a", []float64{1, 2}), table.Numbers("b", []float64{0.5, 4}))
	if r := mustChoose(t, read, names{}); r != (Columns[int]{1, 2, 0, table.None, table.None, table.None}) {
		t.Errorf("got %+v", r)
	}
}

// The first rows mislead here: late is blank in them, and code is numeric.
func TestOnlyChoosesAsAFullReadDoes(t *testing.T) {
	const sampleLines = 1000
	text := "late,code,a,b,dropped\n" + strings.Repeat(",1,2,3,FALSE\n", sampleLines+10) + strings.Repeat("4,w,5,6,TRUE\n", 2*sampleLines)
	full := mustRead(t, text, table.Options{})
	for choice, want := range map[names][2]int{{}: {0, 2}, {X: "b"}: {3, 0}, {Y: "late"}: {2, 0}, {X: "a", Y: "b"}: {2, 3}} {
		only := mustRead(t, text, table.Options{Only: Only(choice)})
		r := mustChoose(t, only, choice)
		if r != mustChoose(t, full, choice) || [2]int{r.X, r.Y} != want {
			t.Errorf("%+v: got %+v, want x and y %v", choice, r, want)
		}
		if last := full.Rows - 1; only.Columns[r.X].Values[last] != full.Columns[r.X].Values[last] || len(only.Dropped) != 2*sampleLines {
			t.Errorf("%+v: the values or the dropped rows differ", choice)
		}
		if only.Columns[1].Values != nil || only.Digest != "" {
			t.Errorf("%+v: kept what nobody asked for", choice)
		}
	}
}
