package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

// The first release wrote the records in testdata/v1-layouts, on constructed files. They must
// never be written again. Each fit is worked out from the file, that release's manual and the edits.
func TestFormat1ResumesOnFilesThatAreNowReadDifferently(t *testing.T) {
	const own, awkward = "testdata/v1-layouts/", "../../../testdata/awkward/"
	state, err := filepath.Abs(own)
	must(t, err)
	for path, want := range map[string]string{
		own + "title.csv":                    "1,2 3,5 4,9 5,9 7,7",
		own + "totals.csv":                   "1,2 3,5 4,9 5,9 7,7",
		own + "years.csv":                    "1,2 3,5 4,9 7,7",
		own + "second.csv":                   "1,2 3,5 4,9",
		own + "units.csv":                    "1,2 3,5 4,9",
		own + "saved.csv":                    "1,2 2,5 3,5 4,9 5,9",
		own + "fixed.txt":                    "1.5,2 4.5,5 5.5,9",
		own + "lines.json":                   "1,2 4,15 5,3 7,7",
		own + "short.csv":                    "27467,1 32946,2 804,4", // R's days for 15 March 2045, 2060 and 1972
		awkward + "pupil-named-max.csv":      "1,2 3,5",
		awkward + "first-row-like-years.csv": "1600,1720 2000,2150 1200,1260",
		awkward + "last-row-equals-sums.csv": "1,3 3,5 4,9 5,9",
		awkward + "own-dropped-column.csv":   "3,62 5,75 6,80",
		awkward + "ditto.tsv":                "1,2.1 7,14.5 8,15.9",
		awkward + "missing-code.csv":         "1,2.1 3,6.4 4,7.7 5,10.6 6,11.8 7,14.5 8,15.9 9,-999 10,-999 11,-999",
		awkward + "hidden-rows.xlsx":         "1,2.1 3,6.4 4,7.7 5,10.6 6,11.8 7,90 8,95 7,7",
		awkward + "unnamed-last-column.csv":  "2.1,20.5 6.4,22.5 7.7,20.5 10.6,21.5 11.8,22.5 14.5,20.5 15.9,21.5",
		awkward + "packed-dates.csv": "2.020112e+07,2.1 2.020121e+07,6.4 2.020122e+07,7.7 2.020123e+07,10.6 " +
			"2.0210109e+07,11.8 2.0210119e+07,14.5 2.0210129e+07,15.9",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			d, again := resumeTwice(t, state, path)
			if a := d.Analysis(); a.Cluster != table.None || a.NoClusters {
				t.Errorf("the analysis is %+v", a)
			}
			if inFit(d) != want || inFit(again) != want {
				t.Errorf("got %s, then %s; want %s", inFit(d), inFit(again), want)
			}
		})
	}
}

func TestFormat1OutlivesRowsAtTheEnd(t *testing.T) {
	s, path := storeAt(t.TempDir()), filepath.Join(t.TempDir(), "title.csv")
	text, err := os.ReadFile("testdata/v1-layouts/title.csv")
	must(t, err)
	must(t, os.WriteFile(path, append(text, "F,6,1\n"...), 0o600))
	records, err := filepath.Glob("testdata/v1-layouts/fulcrum/work/*")
	must(t, err)
	must(t, makePrivate(s.workPath("")))
	for _, record := range records { // the record's name says where its file was
		content, err := os.ReadFile(record)
		must(t, err)
		if strings.Contains(string(content), `"title.csv"`) {
			place := placeOf(&dataset.Source{Kind: dataset.FromFile, Path: path}).placeKey()
			must(t, writePrivate(s.workPath("0-"+place+"-0"+recordSuffix), content))
		}
	}
	d, err := resume(t, s, path, nil)
	must(t, err)
	if inFit(d) != "1,2 3,5 4,9 5,9 6,1 7,7" || !strings.Contains(d.Source().Notice, "gained 1 row") {
		t.Errorf("got %s, and the notice %q", inFit(d), d.Source().Notice)
	}
}
