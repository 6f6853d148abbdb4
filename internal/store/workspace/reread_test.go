package workspace

import (
	"path/filepath"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
)

// The first two releases wrote the records in testdata/reread, on constructed files, with one row dropped from each.
// They must never be written again. Each fit is worked out from the file and that drop.
func TestEarlierWorkResumesOnFilesThatAreNowAskedAboutOrReadFurther(t *testing.T) {
	const own, awkward = "testdata/reread/", "../../../testdata/awkward/"
	for path, want := range map[string]string{
		awkward + "points-possible.csv": "20,100 11,52 14.5,66 16,61 12.5,70 15,72 8,41 13,55",
		awkward + "unnamed-results.csv": "4,52.3 11,47.1 15,41 20,38.2 24,31.9 29,29.4 33,22.7 38,19.5 " +
			"20.1,36.9 11.2,11.1",
		awkward + "duckdb-box.txt":  "1,1.5 3,9.5 4,16.5 5,25.5 6,36.5",
		awkward + "hash-header.txt": "10,0.31 30,0.92 40,1.19 50,1.55",
		own + "bold-names.md":       "1,3 4,5 5,9",
		own + "total-first.json":    "12,21 1,3 4,5 5,9",
		own + "total-last.json":     "1,3 4,5 5,9 12,21",
		own + "one-k.csv":           "1,500 3,950 5,800 6,990",
		own + "k-and-m.csv":         "1,500 3,950 4,1200 5,800 6,990 7,2e+06", // two cells were taken for words
		own + "uncalculated.xlsx":   "2,0 3,0 4,0",
		own + "control.csv":         "1,3 3,7 4,6 5,9 6,12 7,11 8,15",
	} {
		for _, release := range []string{"v1", "v2"} {
			t.Run(release+"/"+filepath.Base(path), func(t *testing.T) {
				state, err := filepath.Abs(own + release)
				must(t, err)
				d, again := resumeTwice(t, state, path)
				if inFit(d) != want || inFit(again) != want {
					t.Errorf("got %s, then %s; want %s", inFit(d), inFit(again), want)
				}
				if j := again.Analysis().Control; j != table.None && again.Settled().Column(j).Kind != table.Text {
					t.Error("the categories that were held fixed have become numbers")
				}
			})
		}
	}
}

func TestAnEarlierSavedFileKeepsFractionsAsCategories(t *testing.T) {
	d, err := disk.Open(t.Context(), "testdata/reread/control-edited.csv", dataset.Request{})
	must(t, err)
	if size := d.Settled().Column(d.Analysis().Control); size.Kind != table.Text {
		t.Errorf("%s holds %v", size.Name, size.Values)
	}
}
