package workspace

import (
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/points"
)

// The second release wrote the records and the saved files in testdata/v2, on constructed data. They must never be
// written again. What each holds is worked out from its source, the flags and the keys that were pressed.
var format2 = []struct {
	source, saved string
	analysis      string // as a URL query
	rows          string // as standing gives them
	done, undone  int
}{
	{"edits.csv", "edits-fitted.csv", "x=x&y=y&label=name",
		"1,2 (2,3.5) 3,5 5,8 6,7 7,12 8,11 9,10 | y was 9 | 1 added, 1 deleted", 4, 1},
	{"formulas.csv", "formulas-edited.csv", "x=x&y=ratio&label=name&column=ratio = y / w&where=age < 50",
		"1,1.333 (2,1.75) 3,9 4,8 5,4 6,7 - 8,11 | 0 added, 0 deleted", 1, 0},
	{"weights.csv", "weights-edited.csv", "x=x&y=y&label=name&weight=w&group=site", // the mean weight was 9.5 / 6
		"1,2*1.5 (2,3.5*2) 3,5 5,8*2 6,7 7,12*3 8,11 9,10*1.583 | y was 9 | 1 added, 1 deleted", 4, 0},
	{"counts.csv", "counts-edited.csv", `x=x&y=y&label=name&count=n&where=site == "S"`,
		"- - (3,9*3) 4,4 - 6,7*4 - 8,11*2 9,10 | 1 added, 0 deleted", 2, 0},
	{"controls.csv", "controls-edited.csv", "x=x&y=y&label=name&control=age&control2=site",
		"1,2 (2,3.5) 3,5 5,8 6,7 7,12 8,11 9,10 | y was 9 | 1 added, 1 deleted", 4, 0},
	{"logs.csv", "logs-edited.csv", "x=x&y=y&label=name&size=w&log_y=true&degree=2&x_name=dose&x_unit=mg&solve=6",
		"1,0.301 (2,0.5441) 3,0.9542 4,0.6021 5,0.9031 6,0.8451 7,1.079 8,1.041 | 0 added, 0 deleted", 1, 0},
	{"semicolons.csv", "semicolons-edited.csv", "x=Größe&y=Maß&label=Ort",
		"(1.5,2.25) - 3.5,5.5 4.5,4.75 5.5,8 9.5,10.25 | Maß was 9.5 | 1 added, 0 deleted", 3, 0},
	{"headless.tsv", "headless-edited.tsv", "x=column 1&y=column 2",
		"(1,2) - 3,5 5,8 9,10 | column 2 was 9 | 1 added, 1 deleted", 4, 0},
	{"dates.csv", "dates-edited.csv", "x=day&y=y", // R's days for 2 to 6 January 2020
		"18263,2 (18264,3) 18265,9 18266,4 18267,8 | 0 added, 0 deleted", 1, 0},
	{"standard input", "piped-edited.csv", "x=p&y=q", "1,2 (2,3) 3,5 5,8 9,10 | q was 9 | 1 added, 1 deleted", 4, 0},
	{"five-students", "five-students-edited.csv", "x=study_hours&y=exam_score",
		"(2,65) 4,75 6,80 3,70 5,85 | 0 added, 0 deleted", 1, 0},
	{"blank", "blank-edited.csv", "x=x&y=y", "1,2 2,5 4,6 | 0 added, 0 deleted", 3, 0},
	// These lists were pasted, and that release took the first pair for names.
	{"pasted table", "", "x=x: 10&y=y: 8.04", "(8,6.95) 13,7.58 9,8.81 | 0 added, 0 deleted", 1, 0},
	// Row 2 was dropped and the file saved over its source. Then that was undone, and row 1 dropped.
	{"replaced.csv", "", "x=x&y=y", "(1,2) 2,3 3,9 4,4 5,7 | 0 added, 0 deleted", 1, 0},
}

// standing lists the rows as x,y*weight, in brackets if dropped and as - if off the chart, and then the alterations.
func standing(d *dataset.Dataset) string {
	s := d.Settled()
	number := func(v float64) string {
		if v == math.Trunc(v) {
			return fmt.Sprint(v)
		}
		return fmt.Sprintf("%.4g", v)
	}
	var words []string
	for row := range s.Set.Len() {
		p := s.Set.At(row)
		word := number(p.X) + "," + number(p.Y)
		if w := s.Set.Weight(row); w != 1 {
			word += "*" + number(w)
		}
		switch {
		case p.State == points.Deleted:
			continue
		case !p.Visible():
			word = "-"
		case p.State == points.Dropped:
			word = "(" + word + ")"
		}
		words = append(words, word)
	}
	all := s.Alterations()
	for _, m := range all.Moved {
		words = append(words, "|", s.Column(m.Column).Name, "was", number(m.Old))
	}
	return fmt.Sprintf("%s | %d added, %d deleted", strings.Join(words, " "), len(all.Added), all.Deleted)
}

func TestWorkAndFilesOfFormat2OpenWhole(t *testing.T) {
	folder, err := filepath.Abs("testdata/v2")
	must(t, err)
	store := storeAt(folder)
	works, notices := store.Recent(100)
	if len(works) != len(format2) || notices != nil {
		t.Fatalf("%d pieces of work are listed, with the notices %q", len(works), notices)
	}
	for _, frozen := range format2 {
		t.Run(frozen.source, func(t *testing.T) {
			want, err := url.ParseQuery(frozen.analysis)
			must(t, err)
			check := func(what string, d *dataset.Dataset, err error) {
				t.Helper()
				must(t, err)
				s := d.Settled()
				analysis := s.Analysis.Named(s.Table.Names())
				if analysis.Encode() != want.Encode() || standing(d) != frozen.rows || s.Warnings() != nil {
					t.Errorf("%s has %v and\n%s\nwith the warnings %q; want\n%s",
						what, analysis, standing(d), s.Warnings(), frozen.rows)
				}
			}
			var d *dataset.Dataset
			if filepath.Ext(frozen.source) != "" {
				d, err = resume(t, store, filepath.Join(folder, frozen.source), nil)
			} else {
				at := slices.IndexFunc(works, func(w *Work) bool { return w.Name == frozen.source })
				d, err = works[at].Open(t.Context(), dataset.Request{})
			}
			check("the work", d, err)
			if edits, done := d.History(); done != frozen.done || len(edits) != frozen.done+frozen.undone {
				t.Errorf("the edits are %v, with %d in force", edits, done)
			}
			if frozen.saved != "" {
				d, err = disk.Open(t.Context(), filepath.Join(folder, frozen.saved), dataset.Request{})
				check("the saved file", d, err)
			}
		})
	}
}
