package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// constructed has a label, an id with zeros, a formula and a stray word.
const constructed = "name,x,y,code\n=A1,1,2,007\nb,2,3,008\nc,3,9,009\nd,4,4,oops\ne,5,8,011\nf,6,7,012\n"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func flag(name table.Flag, value string) table.Options {
	return table.Options{{Flag: name, Value: value}}
}

func storeAt(dir string) *Store {
	return New(func(name string) string { return map[string]string{"XDG_STATE_HOME": dir}[name] })
}

func piped(t testing.TB, csv string, options table.Options) *dataset.Dataset {
	t.Helper()
	d, err := load.Read(context.Background(), load.Stream(dataset.FromPipe, "standard input", strings.NewReader(csv)),
		dataset.Request{Options: options})
	must(t, err)
	return d
}

func inFile(t testing.TB, path, csv string, options table.Options) *dataset.Dataset {
	t.Helper()
	must(t, os.WriteFile(path, []byte(csv), 0o600))
	d, err := disk.Open(context.Background(), path, dataset.Request{Options: options})
	must(t, err)
	return d
}

func builtIn(t testing.TB, name string) *dataset.Dataset {
	t.Helper()
	d, err := load.BuiltIn(name, dataset.Request{})
	must(t, err)
	return d
}

func drop(t testing.TB, d *dataset.Dataset, rows ...int) *dataset.Dataset {
	t.Helper()
	must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows(rows)}))
	return d
}

// keep saves the dataset in a new record, and returns the record's path.
func keep(t testing.TB, s *Store, d *dataset.Dataset) string {
	t.Helper()
	k := s.Keeper()
	must(t, k.Save(d.Clone()))
	if k.record == nil {
		return ""
	}
	return k.record.path
}

func find(t testing.TB, s *Store, d *dataset.Dataset) *Work {
	t.Helper()
	work, notices := s.Find(t.Context(), *d.Source(), nil)
	if d.Source().Kind == dataset.Generated { // it is never opened again but as earlier work
		recent, _ := s.Recent(1)
		work = recent[0]
	}
	if work == nil || notices != nil {
		t.Fatalf("Find = %v, %q", work, notices)
	}
	return work
}

func files(t testing.TB, s *Store) []string {
	t.Helper()
	paths, err := filepath.Glob(s.workPath("*"))
	must(t, err)
	return paths
}

// describe prints all that a resumed dataset must share with the original.
func describe(d *dataset.Dataset) string {
	var out strings.Builder
	edits, done := d.History()
	source, set := d.Source(), d.Settled().Set
	fmt.Fprintln(&out, source.Kind, source.Name, source.Path, source.Table.Saved.Dropped, d.Analysis(), done)
	for _, e := range edits {
		fmt.Fprintln(&out, e.Op, e.Rows, e.Cells)
	}
	for _, c := range source.Table.Columns {
		fmt.Fprintln(&out, c.Name, c.Kind, c.Values)
		for row := range source.Table.Rows {
			fmt.Fprintf(&out, "%q", c.Text(row))
		}
	}
	for row := range set.Len() {
		fmt.Fprintln(&out, set.At(row))
	}
	return out.String()
}

func wantSame(t testing.TB, got, want *dataset.Dataset) {
	t.Helper()
	if describe(got) != describe(want) {
		t.Errorf("got\n%.1500s\nwant\n%.1500s", describe(got), describe(want))
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("err = %v, want %q in it", err, part)
	}
}

func wantNotice(t testing.TB, notices []string, part string) {
	t.Helper()
	if len(notices) != 1 || !strings.Contains(notices[0], part) {
		t.Errorf("notices = %q, want one with %q", notices, part)
	}
}

func rewrite(t testing.TB, path string, change func(string) string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	changed := change(string(content))
	must(t, os.WriteFile(path, []byte(changed), 0o600))
	return changed
}
