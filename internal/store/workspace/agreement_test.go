package workspace

import (
	"bytes"
	"encoding/json"
	goflag "flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/export/page"
	"fulcrum/internal/store/save"
	"fulcrum/views"
)

var runs = goflag.Int("runs", 150, "the number of random pieces of work on which a saved file and resuming must agree")

// player makes up a table and works on it.
type player struct{ *rand.Rand }

func oneOf[T any](p player, choices ...T) T { return choices[p.IntN(len(choices))] }

func (p player) oneIn(n int) bool { return p.IntN(n) == 0 }

// file has columns of each kind, with gaps and codes, in one of several styles.
func (p player) file() (text string, options table.Options) {
	separator, gap := oneOf(p, ",", ",", ";", "\t"), oneOf(p, "", "NA", ".")
	if code := oneOf(p, "", "-999", "-999", "y=-999", "3", "u"); code != "" {
		options = flag(table.Missing, code)
		gap = oneOf(p, gap, strings.TrimPrefix(code, "y="))
	}
	if gap == "-999" {
		options = flag(table.Missing, gap)
	}
	text = strings.Join(strings.Fields("name x y z w c site code day ok"), separator) + "\n"
	trend := oneOf(p, 0, 0, 1)
	for row := range 4 + p.IntN(20) {
		site, x := p.IntN(3), 1+p.IntN(9)
		y := float64(x*oneOf(p, 1, 1, 2)) + float64(p.IntN(40))/4
		if trend > 0 { // the sites reverse it
			x += 10 * site
			y = float64(10+30*site-x) + float64(p.IntN(4))/4
		}
		cells := []string{
			fmt.Sprint("r", row), fmt.Sprint(x), fmt.Sprint(y), fmt.Sprint(float64(p.IntN(40)-8) / 4),
			fmt.Sprint(float64(p.IntN(9)) / 2), fmt.Sprint(1 + p.IntN(3)), "uvw"[site : site+1],
			oneOf(p, "2", "01", "a", "b", "c"),
			fmt.Sprintf("2020-01-%02d", 1+row), oneOf(p, "TRUE", "FALSE"),
		}
		for j := range cells {
			if separator == ";" {
				cells[j] = strings.ReplaceAll(cells[j], ".", ",")
			}
			if p.oneIn(20) {
				cells[j] = oneOf(p, gap, gap, gap, "absent")
			}
		}
		text += strings.Join(cells, separator) + "\n"
	}
	return text, options
}

// choose changes the analysis, if the table allows it.
func (p player) choose(d *dataset.Dataset) {
	var r dataset.Request
	numeric := func() string { return oneOf(p, "x", "y", "z", "w", "c", "day", "ok", "ratio", "big") }
	anyKind := func() string { return oneOf(p, numeric(), "site", "site", "code", "band", "c") }
	switch c := &r.Columns; p.IntN(12) {
	case 0:
		c.X = numeric()
	case 1:
		c.Y = numeric()
	case 2:
		c.Group = oneOf(p, anyKind(), anyKind(), dataset.NoColumn)
	case 3:
		c.Count, c.Group = oneOf(p, "c", "c", "x"), oneOf(p, "", "c")
	case 4:
		c.Weight = oneOf(p, "w", "c", "ratio", dataset.NoColumn)
	case 5:
		c.Control, c.MoreControls[0] = oneOf(p, anyKind(), "factor(c)", "factor(code)"), oneOf(p, "", anyKind())
	case 6:
		c.Label, c.Size = oneOf(p, anyKind(), dataset.NoColumn), oneOf(p, "", numeric())
	case 7, 8:
		_ = r.Set("where", oneOf(p, "", "x > 2", "y < 15", `site != "u"`, `site == "v" or z > 1`,
			"ok", "not is.na(z)",
			"ratio < 3", "c in [1, 2]", `code != "a"`, `y != "absent"`, `factor(c) != "2"`, "day(day) > 3"))
	case 9:
		r.Computed = oneOf(p, "ratio = y / x", "ratio = z * c", "big = y > 10", `band = ifelse(x > 4, "high", "low")`,
			"band = factor(c)", "band = upper(code)")
	case 10:
		_ = r.Set("log-x", strconv.FormatBool(p.oneIn(2)))
		_ = r.Set("log-y", strconv.FormatBool(p.oneIn(2)))
	default:
		r.Degree, r.Origin = oneOf[uint8](p, 1, 1, 2), p.oneIn(4)
	}
	t := d.Source().Table
	if a, err := r.Override(d.Analysis(), t); err == nil && a.Check(t) == nil {
		d.SetAnalysis(a)
	}
}

// edit makes an edit as the screen would, if it can be made.
func (p player) edit(d *dataset.Dataset) {
	s := d.Now()
	row, like := oneOf(p, 0, p.IntN(s.Set.Len()), p.IntN(s.Set.Len())), s.Set.At(p.IntN(s.Set.Len()))
	near := func(v, loaded float64) float64 { return oneOf(p, v, v+1, v-0.5, loaded, -999, 3) }
	x, y := near(like.X, s.Loaded.At(row).X), near(like.Y, s.Loaded.At(row).Y)
	e := dataset.Edit{Rows: points.Rows{row}}
	switch p.IntN(12) {
	case 0, 1:
		e.Op = oneOf(p, dataset.Drop, dataset.Drop, dataset.Restore)
	case 2, 3:
		e.Op, e.Rows = dataset.Delete, points.RowsOf(row, oneOf(p, row, like.Row))
	case 4, 5, 6:
		e = s.Place(row, oneOf(p, x, s.Set.At(row).X), y)
	case 7, 8:
		e = s.Completed(s.Place(s.Set.Len(), x, y))
	case 9, 10:
		_, _ = oneOf(p, d.Undo, d.Undo, d.Redo)()
		return
	default:
		e = oneOf(p, dataset.Edit{Op: dataset.Reset}, s.Place(row, s.Loaded.At(row).X, s.Loaded.At(row).Y))
	}
	if s.WhyHidden(e) == nil && (e.Op == dataset.Reset || e.Op == dataset.Add || s.Set.At(row).Visible()) {
		_ = d.Do(e) // the row may be gone, or the column computed
	}
}

func (p player) work(d *dataset.Dataset) {
	for range p.IntN(25) {
		if d.Now().Set.Len() > 0 {
			oneOf(p, p.choose, p.edit)(d)
		}
	}
}

// answer is every value in the JSON report, by its path.
// Rows are numbered without the deleted ones, as in a saved file.
func answer(t *testing.T, d *dataset.Dataset, withSentences bool) map[string]any {
	t.Helper()
	r, err := report.New(explain.New(d.Settled()), report.Options{Level: 0.95, Points: true, Predict: []float64{2}})
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	var out bytes.Buffer
	must(t, page.Write(&out, r, page.Options{Form: page.JSON, Pen: views.PlainTheme(false)}))
	var whole any
	must(t, json.Unmarshal(out.Bytes(), &whole))
	values, deleted := map[string]any{}, d.Settled().DeletedRows()
	var flatten func(path, key string, v any)
	flatten = func(path, key string, v any) {
		switch v := v.(type) {
		case map[string]any:
			for key, member := range v {
				flatten(path+"."+key, key, member)
			}
		case []any:
			for i, item := range v {
				flatten(fmt.Sprint(path, ".", i), key, item)
			}
		case float64:
			if slices.Contains([]string{"row", "rows", "dropped", "added"}, key) {
				v -= float64(len(deleted.Below(int(v) - 1)))
			}
			values[path] = v
		default:
			if key != "text" && key != "caution" || withSentences {
				values[path] = v
			}
		}
	}
	flatten("", "", whole)
	return values
}

// disagreement is the first few values in which two data sets' reports differ by more than rounding, or "".
func disagreement(t *testing.T, a, b *dataset.Dataset) string {
	t.Helper()
	// Sentences name rows, and give a slope per day or per year by the range of dates that was loaded.
	s := a.Settled()
	isDate := func(j int) bool { return j != table.None && s.Column(j).Kind == table.Date }
	withSentences := s.Set.DeletedCount() == 0 && !slices.ContainsFunc(s.Analysis.All(), isDate)
	first, second := answer(t, a, withSentences), answer(t, b, withSentences)
	paths := maps.Clone(first)
	maps.Copy(paths, second)
	var found []string
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		x, isNumber := first[path].(float64)
		y, isAlso := second[path].(float64)
		if first[path] != second[path] && (!isNumber || !isAlso || math.Abs(x-y) > 1e-7*max(1, math.Abs(x))) {
			found = append(found, fmt.Sprintf("%s: %v and %v", path, first[path], second[path]))
		}
	}
	return strings.Join(found[:min(len(found), 4)], "; ")
}

func saveAs(t *testing.T, path string, d *dataset.Dataset, withFit bool) string {
	t.Helper()
	var out bytes.Buffer
	_, err := save.CSV(&out, study.New(d.Settled()), withFit)
	must(t, err)
	must(t, os.WriteFile(path, out.Bytes(), 0o600))
	return out.String()
}

// wantAgreement keeps the work and saves it, and compares what comes back. It returns the saved file, opened.
func wantAgreement(t *testing.T, d *dataset.Dataset, withFit bool) *dataset.Dataset {
	t.Helper()
	folder := t.TempDir()
	store, path := storeAt(folder), filepath.Join(folder, "saved.csv")
	must(t, store.ResumedKeeper().Save(d.Clone()))
	text := saveAs(t, path, d, withFit)
	edits, done := d.History()
	works, _ := store.Recent(1)
	resumed, err := works[0].Open(t.Context(), dataset.Request{})
	must(t, err)
	if differ := disagreement(t, d, resumed); differ != "" {
		t.Fatalf("the work and resuming differ in %s\nafter %v on\n%s", differ, edits[:done], text)
	}
	for _, lean := range []bool{true, false} {
		d, err = disk.Open(t.Context(), path, dataset.Request{Lean: lean})
		if err != nil {
			t.Fatalf("the saved file does not open: %v\nafter %v on\n%s", err, edits[:done], text)
		}
		if differ := disagreement(t, resumed, d) + d.Source().Notice; differ != "" {
			t.Fatalf("resuming and the saved file differ in %s (lean is %v)\nafter %v on\n%s",
				differ, lean, edits[:done], text)
		}
	}
	return d
}

// workOnAfterSavingOver replaces the data's own file, works on, and compares the work with what resuming gives.
func workOnAfterSavingOver(t *testing.T, p player, d *dataset.Dataset) {
	t.Helper()
	store, path := storeAt(t.TempDir()), d.Source().Path
	text, keeper := saveAs(t, path, d, false), store.Keeper()
	file, err := disk.Open(t.Context(), path, dataset.Request{})
	must(t, err)
	keeper.SavedOver(d.Clone(), file.Source())
	p.work(d)
	must(t, keeper.Save(d.Clone()))
	resumed, err := resume(t, store, path, nil)
	must(t, err)
	if differ := disagreement(t, d, resumed); differ != "" {
		edits, done := d.History()
		t.Errorf("after a save over the source, resuming differs in %s\nafter %v on\n%s", differ, edits[:done], text)
	}
}

func TestASavedFileAndResumingGiveOneAnswer(t *testing.T) {
	for seed := range *runs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := player{rand.New(rand.NewPCG(1, uint64(seed)))}
			text, options := p.file()
			path := filepath.Join(t.TempDir(), "a.csv")
			must(t, os.WriteFile(path, []byte(text), 0o600))
			request := dataset.Request{Options: options, Columns: dataset.Columns[string]{X: "x", Y: "y"}}
			d, err := disk.Open(t.Context(), path, request)
			if err != nil {
				t.Skip(err) // too few rows are whole
			}
			for range 2 { // the second time on the saved file
				p.work(d)
				d = wantAgreement(t, d, p.oneIn(4))
			}
			p.work(d)
			workOnAfterSavingOver(t, p, d)
		})
	}
}

func TestASavedFileAndResumingAgreeOnAwkwardWork(t *testing.T) {
	const rows = "x,y,c,site\n1,2,1,u\n2,3,2,v\n3,9,1,u\n4,4,2,v\n5,8,2,u\n6,-999,1,v\n"
	place := func(row int, x, y float64) func(dataset.Snapshot) dataset.Edit {
		return func(s dataset.Snapshot) dataset.Edit { return s.Completed(s.Place(row, x, y)) }
	}
	deleteFirst := func(dataset.Snapshot) dataset.Edit { return dataset.Edit{Op: dataset.Delete, Rows: points.Rows{0}} }
	type columns = dataset.Columns[string]
	for name, c := range map[string]struct {
		edit    func(dataset.Snapshot) dataset.Edit
		columns columns
		where   string
		path    string
		want    any
	}{
		"an added point's count": {place(6, 7, 7), columns{Count: "c", Group: "c"}, "", ".groups.0.n", 3.0},
		"the first row deleted":  {deleteFirst, columns{Group: "site"}, "", ".groups.0.name", "v"},
		"an edit filtered out":   {place(0, 1, 5), columns{}, "x > 1", ".illustrative", true},
		"a typed code":           {place(0, 1, -999), columns{}, "", ".n", 5.0},
		"a count spoiled":        {place(0, -1, 2), columns{Count: "x"}, "", ".n", 4.0},
	} {
		t.Run(name, func(t *testing.T) {
			d := inFile(t, filepath.Join(t.TempDir(), "a.csv"), rows, flag(table.Missing, "-999"))
			choose := func(r dataset.Request) {
				a, err := r.Override(d.Analysis(), d.Source().Table)
				must(t, err)
				d.SetAnalysis(a)
			}
			choose(dataset.Request{Columns: c.columns})
			must(t, d.Do(c.edit(d.Now())))
			choose(dataset.Request{Settings: dataset.Settings{Where: c.where}})
			if got := answer(t, wantAgreement(t, d, false), false)[c.path]; got != c.want {
				t.Errorf("%s is %v, not %v", c.path, got, c.want)
			}
		})
	}
}

func TestASavedFilterOutlivesTheLastRowThatItTestsFor(t *testing.T) {
	for where, rows := range map[string]string{
		`z != "absent"`: "1,2,absent\n2,3,5\n3,9,6\n4,4,7\n",
		`z != "a"`:      "1,2,a\n2,3,A\n3,9,b\n4,4,A\n",
		`z != "b"`:      "1,2,b\n1,3,c\n1,4,d\n7,6,1\n4,4,2\n",
	} {
		d := inFile(t, filepath.Join(t.TempDir(), "a.csv"), "x,y,z\n"+rows, nil)
		must(t, d.Do(dataset.Edit{Op: dataset.Delete, Rows: points.Rows{0, 1}}))
		a := d.Analysis()
		a.Where = where
		d.SetAnalysis(a)
		wantAgreement(t, d, false)
	}
}

func TestASavedPointStillPassesTheFilterThatItWasAddedUnder(t *testing.T) {
	d := inFile(t, filepath.Join(t.TempDir(), "a.csv"), "x,y,g\n1,2,u\n2,6,v\n4,4,u\n", nil)
	filter := func(d *dataset.Dataset, where string) {
		a := d.Analysis()
		a.Where = where
		d.SetAnalysis(a)
	}
	filter(d, `g == "u"`)
	must(t, d.Do(d.Now().Completed(d.Now().Place(3, 9, 9))))
	filter(d, `g == "v"`)
	saved := wantAgreement(t, d, false)
	if filter(saved, `g == "u"`); inFit(saved) != "1,2 4,4 9,9" {
		t.Errorf("got %s", inFit(saved))
	}
}
