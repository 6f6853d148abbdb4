package workspace

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/save"
)

// The files in testdata/v1 were written by the first release, and must never be
// written again. testdata/v1/fits.R gives these figures.
func TestVersion1StillOpens(t *testing.T) {
	type fit struct {
		n                int
		intercept, slope float64
	}
	want := map[string]fit{
		"rows.csv":       {21, 9.07435682752322, 0.00321205662962397},
		"cars":           {49, -0.28911136054663, 1.57499812388672},
		"blank":          {3, 0.5, 1.5},
		"standard input": {5, 0.575842696629213, 0.646067415730337},
		"pasted":         {3, 0.216216216216216, 1.02702702702703},
		"class":          {3, 7, -1.71428571428572},
	}
	dir, err := filepath.Abs("testdata/v1")
	must(t, err)
	s := storeAt(dir)
	works, notices := s.Recent(99)
	if len(works) != len(want) || notices != nil {
		t.Fatalf("%d records, and notices %q", len(works), notices)
	}
	for _, work := range works {
		t.Run(work.Name, func(t *testing.T) {
			d, err := work.Open(t.Context(), dataset.Request{})
			if work.Name == "rows.csv" { // it has moved since
				d, err = resume(t, s, filepath.Join(dir, work.Name), nil)
			}
			must(t, err)
			got, want := study.New(d.Settled()).Fit, want[work.Name]
			if got.N != want.n || !(math.Abs(got.Intercept.V-want.intercept) < 1e-10 &&
				math.Abs(got.Slope.V-want.slope) < 1e-10) {
				t.Errorf("n = %d, intercept %v, slope %v; want %v", got.N, got.Intercept.V, got.Slope.V, want)
			}
			if e, ok := d.Redo(); !ok || e.Op != dataset.Reset {
				t.Errorf("redo gives %v, %v", e, ok)
			}
		})
	}
	if work := find(t, s, piped(t, constructed, nil)); work.Name != "standard input" {
		t.Errorf("piping again finds %s", work.Name)
	}
	if got := progressIn(s); !reflect.DeepEqual(got,
		map[string]Progress{"first": {Step: 4, Finished: true}, "second": {Step: 1}}) {
		t.Errorf("progress = %v", got)
	}
}

// forge parses a record of the source that has a true checksum, whatever it holds.
func forge(source *dataset.Source, axes, edits string, done int) (*Work, error) {
	o, err := originOf(source)
	if err != nil {
		return nil, err
	}
	h := header{Version: version, Source: o, Analysis: dataset.Analysis{Columns: dataset.Columns[int]{X: 1, Y: 2}},
		Done: done}
	h.Analysis.Size, h.Analysis.Control = table.None, table.None
	if err := json.Unmarshal([]byte(axes), &h.Analysis); err != nil {
		return nil, err
	}
	content, err := encodeRecord(h, fingerprints{}, [][]byte{[]byte(edits + "\n")})
	if err != nil {
		return nil, err
	}
	work, err := parseRecord(content)
	return &work, err
}

func badRecords() [][2]string {
	const sound = `{"op":"drop","rows":[0]}`
	tooMany := encodeEdit(dataset.Edit{Op: dataset.Drop, Rows: make(points.Rows, 5000)})
	return [][2]string{
		{`{"x":9}`, sound}, {`{"x":0}`, sound}, {`{"y":-1}`, sound},
		{`{}`, `{"op":"drop","rows":[6]}`}, {`{}`, `{"op":"drop","rows":[-1]}`},
		{`{}`, `{"op":"shuffle"}`}, {`{}`, `{"op":"add","rows":[99]}`}, {`{}`, `{"op":"move"}`}, {`{}`, `[`},
		{`{}`, `{"op":"reset","cells":[{"column":1,"value":1}]}`},
		{`{}`, `{"op":"move","rows":[0],"cells":[{"column":0,"value":1}]}`},
		{`{}`, `{"op":"move","rows":[0],"cells":[{"column":1,"value":1e999}]}`},
		{`{}`, `{"op":"drop","packed_rows":"AAAA"}`}, {`{}`, strings.TrimSpace(string(tooMany))},
	}
}

func TestApplyTrustsNothing(t *testing.T) {
	source := piped(t, constructed, nil).Source()
	for _, bad := range badRecords() {
		work, err := forge(source, bad[0], bad[1], 1)
		must(t, err)
		if _, err := work.Apply(t.Context(), *source, dataset.Request{}); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
	for _, done := range []int{-1, 2} {
		_, err := forge(source, `{}`, `{"op":"reset"}`, done)
		wantError(t, err, "damaged")
	}
}

// Whatever is accepted must be safe to save and to undo.
func FuzzApply(f *testing.F) {
	for _, bad := range badRecords() {
		f.Add(bad[0], bad[1], 1)
	}
	f.Add(`{"log_x":true}`, `{"op":"add","rows":[6],"cells":[{"column":1,"value":2}]}`+"\n"+`{"op":"delete","rows":[0,6]}`, 2)
	source := piped(f, constructed, nil).Source()
	f.Fuzz(func(t *testing.T, axes, edits string, done int) {
		work, err := forge(source, axes, edits, done)
		if err != nil {
			return
		}
		d, err := work.Apply(t.Context(), *source, dataset.Request{})
		if err != nil {
			return
		}
		_, err = save.CSV(&strings.Builder{}, study.New(d.Settled()), true)
		must(t, err)
		for range done {
			d.Undo()
		}
		if d.Settled().Edited() {
			t.Error("undoing every edit does not give the data as loaded")
		}
	})
}

func FuzzParseRecord(f *testing.F) {
	paths, err := filepath.Glob("testdata/v1/fulcrum/work/*" + recordSuffix)
	must(f, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		must(f, err)
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if w, err := parseRecord(content); err == nil &&
			(w.header.Version > version || w.header.Done > countLines(w.edits)) {
			t.Errorf("accepted %+v", w.header)
		}
	})
}
