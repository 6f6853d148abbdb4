package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/table"
)

// The clocks go forward between the second row and the third.
const asWritten = `x,y,code,section,note,when
1,3,01,1.1,,2024-03-30 00:30+01:00
2,4,1,1.10,spilled,2024-03-30 23:30+01:00
3,8,1.0,1.2,NA,2024-03-31 12:00+02:00
4,9,,1.10,fine,2024-04-01 00:30+02:00
`

func TestFiltersTakeCellsAsTheyAreWritten(t *testing.T) {
	for where, want := range map[string]string{
		`code == "01"`: "[1]", `"1" == code`: "[2 3]", `code <= 1`: "[1 2 3]", `code != "01"`: "[2 3]",
		`section == "1.10"`: "[2 4]", `section in ["1.1", "1.2"]`: "[1 3]", `section endsWith "0"`: "[2 4]",
		`note != "spilled"`: "[1 4]", `not (upper(note) contains "SP")`: "[1 4]", `is.na(note)`: "[1 3]",
		`note == ""`: "[1]", `"" != note`: "[2 4]", `code == ""`: "[4]", `section == 1.2`: "[3]",
		`hour(when) == 0`: "[1 4]", `day(when) == 30`: "[1 2]", `hour(later) == 12`: "[3]",
		`when <= "2024-03-31"`: "[1 2 3]", `when == "2024-03-30"`: "[1 2]", `"2024-03-31" < when`: "[4]",
		`when >= "2024-03-31 12:00"`: "[3 4]", `when == "2024-03-31 10:00Z"`: "[3]",
	} {
		request := Request{Settings: Settings{Where: where, Computed: "later = when + 1"}}
		for _, lean := range []*Request{nil, &request} {
			d, err := Start(&Source{Table: mustRead(t, asWritten, lean)}, request)
			if err != nil {
				t.Fatalf("%s: %v", where, err)
			}
			var rows []int
			for row := range 4 {
				if d.Settled().Set.Includes(row) {
					rows = append(rows, row+1)
				}
			}
			if fmt.Sprint(rows) != want {
				t.Errorf("%s keeps the rows %v, want %s", where, rows, want)
			}
		}
	}
}

func TestANumberThatIsSpelledInTwoWaysIsRefusedUnlessItWasKept(t *testing.T) {
	read := mustRead(t, asWritten, nil)
	for where, want := range map[string]string{
		"section == 1.10": `section == "1.10"`, "section in [1.1, 1.2]": "both 1.1 and 1.10",
		"1 != code": "both 01 and 1",
	} {
		request := Request{Settings: Settings{Where: where}}
		if _, err := Start(&Source{Table: read}, request); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want it to mention %s", where, err, want)
		}
		kept := Plotting(0, 1)
		kept.Where = where
		if _, err := New(&Source{Table: read}, Plotting(0, 1)).Analysed(t.Context(), kept); err == nil {
			t.Errorf("%s was accepted in the explorer", where)
		}
		if adapted, err := (Request{}).Adapt(kept, read); err != nil || adapted.Where != where {
			t.Errorf("%s was kept as %q: %v", where, adapted.Where, err)
		}
	}
}

func TestCodesKeepTheirSpellingAsGroups(t *testing.T) {
	request := Request{Settings: Settings{Computed: "f = factor(section)"}}
	d, err := Start(&Source{Table: mustRead(t, asWritten, nil)}, request)
	if err != nil {
		t.Fatal(err)
	}
	for _, column := range []int{3, 6} {
		if _, names := d.Settled().Groups(column); !slices.Equal(names, []string{"1.1", "1.10", "1.2"}) {
			t.Errorf("column %d has the groups %q", column+1, names)
		}
	}
}

func TestNoQuestionIsAboutARowThatIsOutOfTheFit(t *testing.T) {
	read := mustRead(t, "name,x,y,w\nAl,1,3,1\nBo,2,5,1\nCy,3,4,2\nDi,4,9,1\nEd,5,-999,0\nMean,0,7,0\n", nil)
	for request, asks := range map[*Request]bool{
		{}: true, {Settings: Settings{Where: `name != "Mean"`}}: true,
		{Settings: Settings{Where: "y < 0 or w > 0"}}: true,
		{Settings: Settings{Where: "w > 0"}}:          false, {Columns: names{Weight: "w"}}: false,
		{Columns: names{Y: "z"}, Settings: Settings{Computed: "z = y / w"}}: false,
		{Columns: names{Y: "z"}, Settings: Settings{Computed: "z = y / x"}}: true,
	} {
		_, err := Start(&Source{Table: read}, *request)
		if _, asked := errors.AsType[*table.Question](err); asked != asks || !asked && err != nil {
			t.Errorf("%+v: got %v", *request, err)
		}
	}
}
