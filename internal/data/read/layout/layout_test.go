package layout

import (
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
)

// Package read tests whole files; these tests are of the parts of a layout.

func find(t *testing.T, content string) *Layout {
	t.Helper()
	text, err := source.Open(t.Context(), strings.NewReader(content), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	l, err := Find(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestWhereTheTableLies(t *testing.T) {
	const above = "A title\n\nsite;mass;length\n;kg;(m)\n"
	l := find(t, above+"A;1,5;2\nB;2,5;3\n")
	if l.Format.Separator != ';' || l.HeaderLine != 3 || l.Above != 1 || l.StartLine != 5 || l.Start != len(above) {
		t.Errorf("got %+v", l)
	}
	if !slices.Equal(l.Units, []string{"", "kg", "m"}) || !slices.Equal(l.Holds, []Holding{Words, Values, Values}) {
		t.Errorf("got the units %q, and %v", l.Units, l.Holds)
	}
}

func TestRoles(t *testing.T) {
	l := find(t, "n,x,y\nAl,1,2\nBo,3,4\n")
	for line, want := range map[string]table.Role{
		"Cy,5,6": table.DataRow, "Cy,,": table.DataRow, "#1,5,6": table.DataRow,
		"Cy,ill,away": table.WordRow, "Cy,5": table.ShortRow,
		"Cy,5,6,7": table.BrokenRow, ",,": table.BlankLine, "# a note": table.CommentLine, "n,x,y": table.HeaderLine,
		"Source: constructed,,": table.TextLine,
	} {
		fields, _, _ := record.Format{Separator: ','}.Split([]byte(line), nil)
		if got := l.Role(fields); got != want {
			t.Errorf("%q: got role %d, want %d", line, got, want)
		}
	}
}
