package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
)

func TestPastedListsKeepEveryPair(t *testing.T) {
	// Both lie on y = 1 + 2x. A terminal sends each line end of a paste as CR.
	for _, text := range []string{"x: 10, 8, 13\ry: 21, 17, 27", "hours = [2, 3, 5]\rscore = [5, 7, 11]\r"} {
		start(t, "cars").pastes(text).sees("n = 3", "ŷ = 1 + 2·x")
	}
}

// textTables lists the text files that the readers are tested on. Those in ../shared are not ours to ship.
func textTables(t *testing.T) (paths []string) {
	for _, folder := range []string{
		"../testdata/awkward", "../testdata/edge", "../internal/store/workspace/testdata/v*",
		"../../shared/awkward", "../../shared/awkward/failing",
	} {
		found, _ := filepath.Glob(folder + "/*.*") // the pattern is sound
		for _, path := range found {
			if content, err := os.ReadFile(path); err == nil && utf8.Valid(content) {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) < 50 {
		t.Fatalf("only %d files were found", len(paths))
	}
	return paths
}

// reading is every cell and note of data, and what is plotted.
func reading(d *dataset.Dataset) string {
	var b strings.Builder
	s := d.Settled()
	fmt.Fprintln(&b, s.Analysis, s.Set.Moments(), s.Notes())
	for _, c := range s.Table.Columns {
		fmt.Fprintln(&b, c.Name, c.Kind, c.Unit, c.Values)
		for row := range s.Table.Rows {
			fmt.Fprintf(&b, "%q ", c.Text(row))
		}
	}
	return b.String()
}

// outcome loads data, giving the first answer to each question.
// It returns the questions, and the reading or the refusal.
func outcome(fetch func(dataset.Request) (*dataset.Dataset, error)) string {
	var asked string
	var request dataset.Request
	for {
		d, err := fetch(request)
		q, asks := errors.AsType[*table.Question](err)
		switch {
		case asks:
			asked, request.Options = asked+q.Error()+"\n", request.Options.With(q.Answers[0].Setting)
		case err != nil:
			return asked + errors.Unwrap(err).Error() // without the source's name
		default:
			return asked + reading(d)
		}
	}
}

func TestAPasteAPipeAndAFileGiveOneResult(t *testing.T) {
	f := newFolder(t)
	f.put(t, "one-line.json", `[{"day":"13/04/2020","y":1},{"day":"14/04/2020","y":3},{"day":"15/04/2020","y":4}]`)
	f.put(t, "lines.jsonl", "{\"x\":[1],\"a\":1,\"b\":2}\n{\"x\":[2],\"a\":2,\"b\":5}\n{\"x\":[3],\"a\":3,\"b\":4}\n")
	f.put(t, "fenced.json", "```json\n[{\"x\":1,\"y\":2},\n{\"x\":2,\"y\":5}]\n```\n")
	f.put(t, "code.txt", "import numpy\n# marks\nhours = [2, 3,\n  5, 7]\nscore = [5, 7, 11, 12] # of 20\n")
	f.put(t, "wrapped.csv", "note,x,y\n\"two\nlines\",1,2\nb,2,5\nc,3,4\n")
	own, _ := filepath.Glob(f.path("*.*"))
	for _, path := range append(own, textTables(t)...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			ctx := t.Context()
			want := outcome(func(r dataset.Request) (*dataset.Dataset, error) { return disk.Open(ctx, path, r) })
			check := func(way string, source func() dataset.Source) {
				got := outcome(func(r dataset.Request) (*dataset.Dataset, error) { return load.Read(ctx, source(), r) })
				if got != want {
					t.Errorf("%s gives\n%.900s\nand the file\n%.900s", way, got, want)
				}
			}
			pipe := func(text string) func() dataset.Source {
				return func() dataset.Source { return load.Stream(dataset.FromPipe, "-", strings.NewReader(text)) }
			}
			check("a pipe", pipe(string(content)))
			lines := strings.ReplaceAll(string(content), "\r\n", "\n")
			if !strings.Contains(want, "line break within quotes") {
				check("a pipe with CR line ends", pipe(strings.ReplaceAll(lines, "\n", "\r")))
			}
			// Terminals send LF as CR, and so CRLF as CR or as two.
			for _, end := range []string{"\n", "\r", "\r\n", "\r\r"} {
				text := strings.ReplaceAll(lines, "\n", end)
				check(fmt.Sprintf("a paste with %q", end), func() dataset.Source { return load.Pasted(text) })
			}
			// On the screen, and without the last line end, which a selection often lacks.
			if d, err := disk.Open(t.Context(), path, dataset.Request{}); err == nil {
				u := start(t, "cars").pastes(strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\r"))
				if got := reading(u.bench().Data); got != reading(d) {
					t.Errorf("the screen has\n%.900s\nand the file\n%.900s", got, reading(d))
				}
			}
		})
	}
}
