package cli

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/table"
	"fulcrum/internal/store/save"
	"fulcrum/internal/store/workspace"
)

// index reads a table of files and their answers.
func index(t *testing.T, path string) (entries []map[string]string) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(path, "shared") {
		t.Skip("there is no shared/files beside the checkout")
	} else if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	names := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		entry := map[string]string{}
		for i, value := range strings.Split(line, "\t") {
			entry[names[i]] = value
		}
		entry["path"] = filepath.Join(filepath.Dir(path), entry["file"])
		entries = append(entries, entry)
	}
	return entries
}

var (
	shellWords = regexp.MustCompile(`'[^']*'|\S+`)
	offered    = regexp.MustCompile(`(--[a-z-]+) (\S+) for `)
)

func argumentsOf(entry map[string]string) []string {
	args := []string{"report", entry["path"], "--json"}
	for _, word := range shellWords.FindAllString(entry["flags"], -1) {
		args = append(args, strings.Trim(word, "'"))
	}
	if entry["x"] != "" {
		args = append(args, "-x", entry["x"], "-y", entry["y"])
	}
	return args
}

func agreesWith(entry map[string]string, report string) bool {
	var got map[string]any
	if json.Unmarshal([]byte(report), &got) != nil {
		return false
	}
	for _, key := range []string{"n", "slope", "intercept", "r"} {
		value, _ := got[key].(float64)
		if want, err := strconv.ParseFloat(entry[key], 64); err == nil &&
			!(math.Abs(value-want) <= 1e-9*math.Abs(want)) {
			return false
		}
	}
	return true
}

func TestAwkwardFilesAreReadRightOrAskedAbout(t *testing.T) {
	checkReadOrAsked(t, index(t, "../../testdata/awkward/CASES.tsv"))
}

func TestAwkwardRealFilesAreReadRightOrAskedAbout(t *testing.T) {
	checkReadOrAsked(t, index(t, "../../../shared/files/failing/INDEX.tsv"))
}

func checkReadOrAsked(t *testing.T, entries []map[string]string) {
	for _, entry := range entries {
		mayAsk := entry["may_ask"] == "yes" || strings.HasSuffix(entry["form"], "may ask")
		t.Run(entry["file"], func(t *testing.T) {
			args := argumentsOf(entry)
			stdout, stderr, status := run(t, "", args...)
			if entry["n"] == "" { // it has no right answer
				if status != 1 || !strings.Contains(stderr, "damaged") {
					t.Errorf("got %d, %s", status, stderr)
				}
				return
			}
			right := 0
			if agreesWith(entry, stdout) {
				right++
			}
			for _, answer := range offered.FindAllStringSubmatch(stderr, -1) {
				if stdout, _, _ := run(t, "", append(args, answer[1:]...)...); status == 1 &&
					mayAsk && agreesWith(entry, stdout) {
					right++
				}
			}
			if right != 1 {
				t.Errorf("%d readings are right; got %d, %s", right, status, stderr)
			}
		})
	}
}

func TestRealFilesAreReadUnaskedAndSurviveASave(t *testing.T) {
	const folder = "../../../shared/files/"
	norris := map[string]string{ // as NIST certifies
		"path": folder + "nist_norris.dat", "x": "x", "y": "y", "n": "36", "slope": "1.00211681802045",
		"intercept": "-0.262323073774029",
	}
	for _, entry := range append(append(index(t, folder+"INDEX.tsv"), index(t, folder+"more/INDEX.tsv")...), norris) {
		t.Run(filepath.Base(entry["path"]), func(t *testing.T) {
			if stdout, stderr, _ := run(t, "", argumentsOf(entry)...); !agreesWith(entry, stdout) {
				t.Fatalf("%s%.400s", stderr, stdout)
			}
			request := dataset.Request{Columns: dataset.Columns[string]{X: entry["x"], Y: entry["y"]}}
			if flag, value, found := strings.Cut(entry["flags"], " "); found {
				request.Options = table.Options{{Flag: table.Flag(flag[2:]), Value: value}}
			}
			data, err := disk.Open(t.Context(), entry["path"], request)
			if err != nil {
				t.Fatal(err)
			}
			if stdout, stderr, _ := run(t, savedText(t, data), "report", "-", "--json"); !agreesWith(entry, stdout) {
				t.Errorf("the saved file gives %s%.400s", stderr, stdout)
			}
		})
	}
}

func TestCellsAsPeopleTypeThemSurviveAMoveAndASave(t *testing.T) {
	for _, name := range []string{
		"feet-inches.csv", "fractions.csv", "plus-minus.csv", "kmb.csv", "local-months.csv", "unpadded-clock.csv",
		"labelled-values.txt", "duckdb-box.txt", "hash-header.txt", "markdown-bold.md",
	} {
		data, err := disk.Open(t.Context(), "../../testdata/awkward/"+name, dataset.Request{})
		if err == nil {
			p := data.Now().Set.At(0)
			err = data.Do(data.Now().Place(1, p.X+0.25, p.Y+0.25))
		}
		if err != nil {
			t.Fatal(err)
		}
		again, err := load.Read(t.Context(), dataset.Source{Content: strings.NewReader(savedText(t, data))},
			dataset.Request{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for row := range data.Now().Set.Len() {
			if got, want := again.Now().Set.At(row), data.Now().Set.At(row); got != want {
				t.Errorf("%s: got %v, want %v", name, got, want)
			}
		}
	}
}

func TestADroppedRowDrawsNoQuestion(t *testing.T) {
	const text = "name,x,y\nOut of,20,100\nAl,1,3\nBo,2,5\nCy,3,4\n"
	for row, asks := range map[string]bool{"1": false, "2": true} {
		_, stderr, _ := run(t, text, "report", "-", "--drop", row)
		if strings.Contains(stderr, "--first-line 3") != asks {
			t.Errorf("--drop %s: %s", row, stderr)
		}
	}
}

func savedText(t *testing.T, data *dataset.Dataset) string {
	var text strings.Builder
	if _, err := save.CSV(&text, study.New(data.Settled()), false); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAReopenedFileReportsWhatWasDone(t *testing.T) {
	request := dataset.Request{Settings: dataset.Settings{LogX: true}}
	data, err := load.Read(t.Context(), dataset.Source{Content: strings.NewReader("mass,y\n1,0\n5,5\n10,9\n100,2\n")},
		request)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range []dataset.Edit{data.Now().Place(2, 1, 1), {Op: dataset.Delete, Rows: []int{1}},
		data.Now().Place(4, 3, 3)} {
		if err := data.Do(e); err != nil {
			t.Fatal(err)
		}
	}
	text := savedText(t, data) // y = log10(mass) exactly
	stdout, _, _ := run(t, text, "report", "-", "--json", "--predict", "10000")
	report, _, _ := run(t, text, "report", "-")
	plain, _, _ := run(t, text, "report", "-", "--json", "--log-x=false")
	for got, parts := range map[string][]string{
		stdout: {
			`"log_x": true`, `"illustrative": true`, `"row": 2, "column": "y", "old": 9, "new": 1`,
			`"added": [4]`, `"deleted": 1`,
			`"y": 4,`,
		},
		report: {"Changed y in row 2 from 9 to 1.", "Added by hand: row 4.", "Deleted: 1 row."},
		plain:  {`"log_x": false`},
	} {
		for _, part := range parts {
			if !strings.Contains(flat(got), part) {
				t.Errorf("no %s in\n%s", part, got)
			}
		}
	}
}

func TestAReportOrFigureNeverReplacesTheData(t *testing.T) {
	const text = "x,y\n1,2\n2,5\n3,4\n"
	path := file(t, "data.txt", text)
	link := filepath.Join(filepath.Dir(path), "link.svg")
	if err := os.Link(path, link); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"report", path, "-o", path}, {"plot", path, "-o", link},
		{"report", "-", "-o", path}} {
		_, stderr, status := run(t, text, append(args, "--force")...)
		if now, _ := os.ReadFile(path); status != 1 || !strings.Contains(stderr, "holds your data") ||
			string(now) != text {
			t.Errorf("%v: got %d, %s", args, status, stderr)
		}
	}
}

func TestEditsToAChangedFileNeedAFlag(t *testing.T) {
	state, path := t.TempDir(), file(t, "a.csv", "x,y\n1,2\n2,50\n3,6\n4,8\n")
	data, err := disk.Open(t.Context(), path, dataset.Request{})
	if err == nil {
		err = data.Do(dataset.Edit{Op: dataset.Drop, Rows: []int{1}})
	}
	store := workspace.New(func(string) string { return state })
	if err := errors.Join(err, store.Keeper().Save(data),
		os.WriteFile(path, []byte("x,y\n0,0\n1,2\n2,50\n3,6\n,1\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_STATE_HOME", state)
	var stdout, stderr strings.Builder
	if status := Run(t.Context(), []string{"report", path, "--resume"}, nil, &stdout, &stderr); status != 1 ||
		!strings.Contains(stderr.String(), "the drop of row 2; --resume-matching") {
		t.Errorf("got %d, %s", status, &stderr)
	}
	Run(t.Context(), []string{"report", path, "--resume-matching", "--json"}, nil, &stdout, &stderr)
	if !strings.Contains(stdout.String(), `"slope": 2,`) ||
		!strings.Contains(stderr.String(), "left out 1 row with no value") {
		t.Errorf("got %s%.400s", &stderr, &stdout)
	}
}
