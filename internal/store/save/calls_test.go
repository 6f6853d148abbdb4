package save

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

const sixRows = "x,y,g,w\n1,2,u,1\n2,5,v,2\n3,4,u,3\n4,9,v,1\n6,7,.,2\n7,15,u,2\n"

func fitting(columns dataset.Columns[string], settings dataset.Settings) dataset.Request {
	return dataset.Request{Columns: columns, Settings: settings}
}

// forOthers are sources that R and pandas misread unless they are told how. The tests add those of forms.
var forOthers = map[string]struct {
	text    string
	request dataset.Request
}{
	"semicolons": {
		"\ufeffGröße;Maß;Ort\r\n1,5;2,25;Köln\r\n2,5;;Ulm\r\n3,5;9,5;\"Au; See\"\r\n4,5;4,75;Hof\r\n6;1;Aue\r\n",
		on("", ""),
	},
	"tabs":             {"x\ty\n1\t2\n.\t3\n3\t9\n4\t4\n7\t1\n", on("", "")},
	"pipes, no header": {"1|2\n2|NA\n3|9\n4|4\n7|1\n", on("", "")},
	"quoted commas":    {"x,y\n\"1,5\",2\n\"2,5\",7\n3,\"9,25\"\n4,4\n", on("", "")},
	"two marks":        {"x\ty\n1,5\t2.5\n2,5\t7.25\n3\t9\n4\t4\n", on("", "")},
	"thousands":        {"x,y\n\"1,234.5\",(5)\n\"2,000\",−3\n300,9\n4,4\n", on("", "")},
	"units":            {"x,y\n1 kg,$2\n2 kg,$3\n4 kg,$9\n5 kg,$4\n", on("", "")},
	"padded": {
		"n , x , y\n\"a, b\", 1 , 2\nb, 2 , .\nc, . , 9\nd, 4 , 4\n \"e, f\", 7 , 1\nf, 9 , 3\n", on("", ""),
	},
	"inches":         {"n,x,y\n5\" pipe,1,2\nO'Neil,2,5\n#3,3,4\n=A1,4,9\n", on("", "")},
	"aligned":        {"# n  x  y\nO'Neil 1 2\n\"b c\" 2 5\nd#e 3 NA\nf 4 9\ng 7 1\n", on("", "")},
	"aligned quotes": {"n x y\n\"a pipe\" 1 2\na\\b 2 5\n6\" 3 4\nf 4 9\n", on("", "")},
	"codes as groups": {"x,y,g\n1,2,01\n2,5,1\n3,4,01\n4,9,1\n6,7,2\n7,15,2\n8,3,1\n", dataset.Request{
		Columns: dataset.Columns[string]{Control: "g"}, Options: on("", "", "read-as=g=text").Options,
	}},
	"row names":        {"\"x\" \"y\"\n\"a\" 1 2\n\"b\" 2 5\n\"c\" 3 4\n\"d\" 7 1\n", on("", "")},
	"odd names":        {",a b,`if\\\",a b\nr,1,2,3\ns,2,5,1\nt,3,4,8\nu,7,1,2\n", on("3", "4")},
	"reserved names":   {"in,d\n1,2\n2,5\n3,4\n7,1\n", on("", "")},
	"not UTF-8":        {"x,y,n\n1,2,caf\xe9\n2,5,th\xe9\n3,4,eau\n7,1,vin\n", on("", "")},
	"CR":               {"x,y\r1,2\r2,5\r3,4\r7,1\r", on("", "")},
	"a code elsewhere": {"x,y\n99,2\n2,99\n3,4\n7,1\n5,6\n", on("", "", "missing=x=99", "missing=y=none")},
	"many words": {
		"x,y\n1,a\n2,b\n3,c\n4,<5\n5,e\n6,f\n7,g\n8,h\n9,i\n1,2\n2,5\n3,4\n7,1\n", on("x", "y", "read-as=y=number"),
	},
	"JSON":     {`[{"x":1.0,"y":"2,5"},{"x":2,"y":null},{"x":3,"y":4},{"x":7,"y":1},{"x":8,"y":3}]`, on("", "")},
	"weights":  {sixRows, fitting(dataset.Columns[string]{Weight: "w"}, dataset.Settings{Where: "x > 1"})},
	"counts":   {sixRows, fitting(dataset.Columns[string]{Count: "w"}, dataset.Settings{LogX: true, LogY: true})},
	"parabola": {sixRows, fitting(dataset.Columns[string]{}, dataset.Settings{Degree: 2})},
	"origin":   {sixRows, fitting(dataset.Columns[string]{Y: "y/w"}, dataset.Settings{Origin: true, Computed: "y/w"})},
	"controls": {sixRows, fitting(dataset.Columns[string]{Control: "g"}, dataset.Settings{})},
}

// savedCase is a saved file, with the calls for it.
type savedCase struct {
	name, path string
	study      *study.Study
	calls      Calls
}

// savedCases saves each source as it is, and after some edits.
func savedCases(t *testing.T) (cases []savedCase) {
	folder, all := t.TempDir(), maps.Clone(forOthers)
	maps.Copy(all, forms)
	delete(all, "y is x") // R takes no column for both
	keep := func(name string, d *dataset.Dataset) {
		var out strings.Builder
		path := filepath.Join(folder, fmt.Sprint(len(cases), ".csv"))
		c := savedCase{name: name, path: path, study: study.New(d.Settled())}
		result, err := CSV(&out, c.study, len(cases)%3 == 0)
		must(t, err)
		must(t, os.WriteFile(c.path, []byte(out.String()), 0o600))
		c.calls = result.Calls
		cases = append(cases, c)
		if reopened := open(t, out.String(), dataset.Request{}).Settled(); reopened.Set.Moments().N != c.study.Fit.N {
			t.Errorf("%s reopens with other rows:\n%s", name, out.String())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		d := open(t, all[name].text, all[name].request)
		keep(name, d)
		random := rand.New(rand.NewPCG(2, uint64(len(name))))
		for range 4 {
			editAtRandom(d, random)
		}
		keep(name+", edited", d)
	}
	awkward, _ := filepath.Glob("../../../testdata/awkward/*.*") // the pattern is sound
	for _, path := range awkward {
		var request dataset.Request
		d, err := disk.Open(t.Context(), path, request)
		for q := (*table.Question)(nil); errors.As(err, &q); d, err = disk.Open(t.Context(), path, request) {
			request.Options = request.Options.With(q.Answers[0].Setting)
		}
		if err == nil {
			keep(path, d)
		}
	}
	d := open(t, "x,y\n1,-999\n2,5\n3,4\n7,1\n", on("", "", "missing=-999"))
	must(t, d.Do(d.Now().Place(1, 2, -999)))
	keep("a typed code", d)
	d, err := load.BuiltIn("penguins", dataset.Request{})
	must(t, err)
	must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{0}}))
	keep("a sample", d)
	return cases
}

// run runs a script that prints a line of numbers for each case, and compares them with those wanted.
func run(
	t *testing.T, program, script string, cases []savedCase,
	call func(savedCase) string, want func(*study.Study) []float64,
) {
	path := filepath.Join(t.TempDir(), "script")
	must(t, os.WriteFile(path, []byte(script), 0o600))
	command := exec.CommandContext(t.Context(), program, path)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	out, err := command.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != len(cases) {
		t.Fatalf("%v, after\n%s", err, out)
	}
	for i, c := range cases {
		agrees := func(text string, v float64) bool {
			got, err := strconv.ParseFloat(text, 64)
			return math.IsNaN(v) || err == nil && math.Abs(got-v) <= 1e-6*max(1, math.Abs(v))
		}
		if !slices.EqualFunc(strings.Fields(lines[i]), want(c.study), agrees) {
			content, _ := os.ReadFile(c.path)
			t.Errorf("%s: got %s, want %v, from\n%s\n%.600s", c.name, lines[i], want(c.study), call(c), content)
		}
	}
}

func TestTheCallForRGivesTheSameFit(t *testing.T) {
	if _, err := exec.LookPath("Rscript"); err != nil {
		t.Skip("R is not installed")
	}
	cases, script := savedCases(t), ""
	call := func(c savedCase) string { return c.calls.R(c.path) }
	for _, c := range cases {
		script += fmt.Sprintf(`tryCatch({
			%s
			cat(nobs(fit), format(coef(fit)[%d], digits = 15), "\n")
		}, error = function(e) cat(conditionMessage(e), "\n"))`+"\n", call(c), c.study.Fit.Model.Terms())
	}
	// The number of cases, and the coefficient of the highest power of x.
	run(t, "Rscript", script, cases, call, func(s *study.Study) []float64 {
		fit, slope := &s.Fit, s.Fit.Slope
		if s.Analysis.Degree > 0 {
			slope = fit.Coefficient(int(s.Analysis.Degree), 0)
		} else if s.Analysis.Controls() != nil {
			fit, slope = &s.Partial().Plain, s.Partial().Fit.Slope
		}
		if !slope.OK() {
			slope.V = math.NaN()
		}
		return []float64{float64(fit.Cases()), slope.V}
	})
}

func TestTheCallForPandasGivesTheSameRows(t *testing.T) {
	pythons := []string{"python3", "/usr/bin/python3"}
	at := slices.IndexFunc(pythons, func(python string) bool {
		return exec.CommandContext(t.Context(), python, "-c", "import pandas").Run() == nil
	})
	if at < 0 {
		t.Skip("pandas is not installed")
	}
	cases, script := savedCases(t), ""
	call := func(c savedCase) string { return c.calls.Pandas(c.path) }
	for _, c := range cases {
		script += fmt.Sprintf("try:\n  exec(%q)\n  print(*[v + 0.0 for pair in zip(x, y) for v in pair])\n"+
			"except Exception as e:\n  print(repr(e))\n", call(c))
	}
	run(t, pythons[at], script, cases, call, func(s *study.Study) (pairs []float64) {
		for p := range s.Set.All() {
			if p.InFit() {
				pairs = append(pairs, s.Value(s.Analysis.X, p.Row), s.Value(s.Analysis.Y, p.Row))
			}
		}
		return pairs
	})
}

func TestTheCallsSayOnlyWhatTheFileNeeds(t *testing.T) {
	d := open(t, "x;y\n1,5;2\n.;3\n3;9\n", dataset.Request{})
	result, err := CSV(new(strings.Builder), study.New(d.Settled()), false)
	must(t, err)
	wantText(t, result.Calls.R("a.csv"), `d <- read.csv("a.csv", sep = ";", dec = ",", na.strings = c("", "."))
d <- subset(d, fulcrum_in_fit)
fit <- lm(y ~ x, data = d)
summary(fit)
`)
	wantText(t, result.Calls.Pandas("a.csv"), `import pandas as pd
d = pd.read_csv("a.csv", sep=";", decimal=",", keep_default_na=False,
    na_values=["", "."])
d = d[d["fulcrum_in_fit"]]
x, y = d["x"], d["y"]
`)
}

func TestTheCallForRGivesTheIntervalUnderClusters(t *testing.T) {
	if _, err := exec.LookPath("Rscript"); err != nil {
		t.Skip("R is not installed")
	}
	text := "x,y,the g,w\n"
	for i := range 30 {
		text += fmt.Sprintf("%d,%d,%s,%d\n", i*i%11, i%7+i/5, []string{"a", "b", "c", "", "d", "e"}[i/5], 1+i%3)
	}
	var cases []savedCase
	script, call := "", func(c savedCase) string { return c.calls.R(c.path) }
	for _, columns := range []dataset.Columns[string]{{}, {Weight: "w"}, {Count: "w"}} {
		columns.Cluster = "the g"
		d := open(t, text, fitting(columns, dataset.Settings{}))
		must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{0}}))
		var out strings.Builder
		c := savedCase{name: fmt.Sprint(columns), path: filepath.Join(t.TempDir(), "a.csv"),
			study: study.New(d.Settled())}
		result, err := CSV(&out, c.study, false)
		must(t, errors.Join(err, os.WriteFile(c.path, []byte(out.String()), 0o600)))
		if reopened := open(t, out.String(), dataset.Request{}).Analysis(); reopened != d.Analysis() {
			t.Errorf("%+v reopens as %+v", d.Analysis(), reopened)
		}
		c.calls = result.Calls
		cases, script = append(cases, c), script+fmt.Sprintf("cat(format({%s}, digits = 15), '\\n')\n", call(c))
	}
	run(t, "Rscript", script, cases, call, func(s *study.Study) []float64 {
		ci := s.Infer(s.Diagnose(), 0.95).Slope.CI
		return []float64{ci.Low, ci.High}
	})
}

func TestASavedFileKeepsClustersTurnedOff(t *testing.T) {
	var out strings.Builder
	d := open(t, sixRows, fitting(dataset.Columns[string]{}, dataset.Settings{NoClusters: true}))
	_, err := CSV(&out, study.New(d.Settled()), false)
	must(t, err)
	if a := open(t, out.String(), dataset.Request{}).Analysis(); !a.NoClusters || a.Cluster != table.None {
		t.Errorf("it reopens as %+v", a)
	}
	var named dataset.Request
	must(t, named.Set("cluster", "g"))
	if a := open(t, out.String(), named).Analysis(); a.NoClusters || a.Cluster != 2 {
		t.Errorf("with a column named, it reopens as %+v", a)
	}
}
