package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/store/save"
)

func TestALargeFileOverwrittenInPlaceIsSavedAsItWasRead(t *testing.T) {
	path, temporary := filepath.Join(t.TempDir(), "large.csv"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	row := "1,2,1.10,N/A,12E3," + strings.Repeat("z", 1000)
	rows := maxHeld/len(row) + 1
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(path, []byte("x,y,version,note,code,text\n"+strings.Repeat(row+"\n", rows)), 0o600))
	unread, err := Source(path, false)
	must(err)
	d, err := load.Read(t.Context(), unread, dataset.Request{})
	must(err)
	<-unread.Content.(*copied).done
	must(os.WriteFile(path, []byte("gone"), 0o600))

	var out strings.Builder
	_, err = save.CSV(&out, study.New(d.Settled()), false)
	must(err)
	if same := strings.Count(out.String(), row); same != rows {
		t.Errorf("%d of %d rows are as they were", same, rows)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("the copy can be found as %s", left[0].Name())
	}
}
