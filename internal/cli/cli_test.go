package cli

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
)

func file(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// flat undoes the wrapping of a report.
func flat(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestAMistakeGetsOneClearLineAndItsStatus(t *testing.T) {
	existing := file(t, "old.svg", "precious")
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"nowhere.csv"}, 1, "nowhere.csv: no such file or sample"},
		{[]string{"report", "cars", "-x", "weight"}, 1, "stopping_distance_ft"},
		{[]string{"report", file(t, "words.csv", "a,b\n1,x\n2,y\n")}, 1, "numeric"},
		{[]string{"report", file(t, "empty.csv", "")}, 1, "empty"},
		{[]string{"report", t.TempDir()}, 1, "folder"},
		{[]string{"report", "cars", "--resume"}, 1, "no edits to resume"},
		{[]string{"plot", "cars", "-o", existing}, 1, "--force"},
		{[]string{"plot", "cars", "--chart", "groups"}, 1, "group"},
		{[]string{"samples", "nothing"}, 1, "no sample named nothing"},
		{[]string{"lesson", "nothing"}, 1, "no such file or lesson"},
		{[]string{"report", file(t, "header.csv", "x,y\n")}, 1, "no rows"},
		{[]string{"reprot", "cars"}, 2, "did you mean report?"},
		{[]string{"report"}, 2, "name a file"},
		{[]string{"--nonsense"}, 2, "unknown flag"},
		{[]string{"completion", "bsh"}, 2, "bash, zsh"},
		{[]string{"reprot"}, 1, "did you mean report?"},
		{[]string{"report", "cars", "--jsno"}, 2, "did you mean --json?"},
		{[]string{"report", "cars", "-json"}, 2, "did you mean --json?"},
		{[]string{"report", "cars", "--degree", "two"}, 2, `--degree takes a whole number, not "two"`},
		{[]string{"report", "cars", "--level"}, 2, "--level needs a value"},
		{[]string{"report", "cars", "--missing", "4"}, 2, "cars is built in"},
		{[]string{"report", "cars", "-o", existing}, 2, "cannot write .svg"},
		{[]string{"pairs", "cars", "--json", "-o", existing}, 2, "--json does not go with"},
		{[]string{"lesson", "--list", "--check"}, 2, "--check does not go with --list"},
		{[]string{"lesson", "tour", "--log-x"}, 2, "--log-x goes with --data"},
		{[]string{"marks", "--delete", "--json", "a"}, 2, "--json does not go with --delete"},
		{[]string{"report", "cars", "--drop", "51"}, 2, "no row 51"},
		{[]string{"report", "cars", "--drop", "0"}, 2, "from 1"},
		{[]string{"report", "cars", "--level", "1"}, 2, "between 0 and 1"},
		{[]string{"report", "cars", "--predict", "soon"}, 2, "--predict"},
		{[]string{"report", "cars", "--json", "--markdown"}, 2, "not both"},
		{[]string{"simulate", "mean", "--rho", "1.5"}, 2, "--rho must be from 0 to 1"},
		{[]string{"simulate", "mean", "--top", "NaN"}, 2, "--top"},
		{[]string{"simulate", "coverage", "--n", "2"}, 2, "--n must be from 3"},
		{[]string{"simulate", "spurious", "--runs", "99999999999"}, 2, "--runs"},
		{[]string{"simulate", "weather"}, 2, "mean, coverage or spurious"},
	} {
		stdout, stderr, status := run(t, "", c.args...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.says) {
			t.Errorf("%v: status %d, output %q, notice %q; want %d and %q", c.args, status,
				stdout, stderr, c.status, c.says)
		}
	}
	if kept, _ := os.ReadFile(existing); string(kept) != "precious" {
		t.Error("a file was replaced without --force")
	}
}

func TestASamplePipedBackInGivesItsOwnFit(t *testing.T) {
	stdout, stderr, _ := run(t, output(t, "", "samples", "five-students"))
	if !strings.Contains(stdout, "ŷ = 57 + 4.5·study_hours") ||
		!strings.Contains(stderr, `"study_hours" for x and "exam_score" for y`) {
		t.Errorf("with no terminal, the report should be printed and the columns named:\n%s\n%s", stdout, stderr)
	}
}

func TestTheReportSaysWhatAnAnswerShould(t *testing.T) {
	for flags, phrases := range map[string][]string{
		"five-students": {"For each additional hour of study time, " +
			"the predicted exam score is 4.5 points higher, on average.",
			"lies outside the data", "81% of the variation", "lurking variable"},
		"anscombe-4": {"Without row 8 every x is 8 and no slope exists."},
		"florida-2000 --drop 50": {"n = 66 of 67", "r strengthens from 0.624 to 0.867",
			"only illustrative"},
		"diminishing-returns --predict 30": {"the predicted exam score is 220.3 points",
			"extrapolation", "(constructed)"},
		"risk-by-group --predict 5":          {" 35.39", " 29.39"},
		"penguins":                           {"Simpson's paradox", "lack of x or y: 2 rows"},
		"../../testdata/edge/constant-x.csv": {"every x is 0.1"},
	} {
		text := flat(output(t, "", append([]string{"report"}, strings.Fields(flags)...)...))
		for _, phrase := range phrases {
			if !strings.Contains(text, phrase) {
				t.Errorf("%s lacks %q:\n%s", flags, phrase, text)
			}
		}
		for _, word := range []string{"effect", "causes", "increases by", "assumptions met", "should remove"} {
			if strings.Contains(text, word) {
				t.Errorf("%s says %q", flags, word)
			}
		}
	}
}

func TestRowsWithNoLogarithmAreCountedAndNamed(t *testing.T) {
	stdout, stderr, _ := run(t, "a,b\n1,2\n0,3\n10,4\n-5,6\n100,7\n", "report", "--log-x", "--json")
	agree(t, "report", decode[object](t, []byte(stdout), nil), object{"n": 3.0, "skipped": 2.0, "slope": 2.5})
	if !strings.Contains(stderr, "2 rows (2 and 4)") {
		t.Errorf("the notice is %q", stderr)
	}
}

const hostile = "\"<b>\x1b[2J*x*\",\"[y](http://e.org)\u009b|東\",name\n1,2,\"é\x07`a`\"\n2,4,<script>\n3,5,c\n4,90,\"\x1b]0;d\"\n5,7,e\n6,9,f\n"

func TestUsersTextStaysText(t *testing.T) {
	for _, args := range [][]string{
		{"report", "--points"}, {"report", "--json", "--points"}, {"report", "--markdown", "--points"}, {"plot"},
		{"report", "-x", "nope"},
	} {
		for _, ascii := range []bool{false, true} {
			if ascii {
				args = append(args, "--ascii")
			}
			stdout, stderr, _ := run(t, hostile, args...)
			if at := strings.IndexFunc(stdout+stderr, func(r rune) bool {
				return r != '\n' && unicode.IsControl(r) || ascii && r > 127
			}); at >= 0 {
				t.Errorf("%v writes %q", args, (stdout + stderr)[at:][:4])
			}
		}
	}
	prose, _, _ := strings.Cut(output(t, hostile, "report", "--markdown", "--points"), "```")
	for _, live := range []string{"<b>", "<script>", "*x*", "[y](", "http://", "`a`", "\ufffd|"} {
		if strings.Contains(prose, live) {
			t.Errorf("the Markdown has %q unescaped:\n%s", live, prose)
		}
	}
}

func TestEveryChartCanBePrintedAndWritten(t *testing.T) {
	folder := t.TempDir()
	for _, kind := range charts.Kinds() {
		if text := output(t, "", "plot", "shoe-reading", "--chart", kind); !strings.Contains(text, "╰") || !strings.Contains(text, "Simulated") {
			t.Errorf("%s has no chart, or no credit:\n%s", kind, text)
		}
		path := filepath.Join(folder, kind+".svg")
		output(t, "", "plot", "shoe-reading", "--chart", kind, "-o", path)
		if svg, _ := os.ReadFile(path); !strings.Contains(string(svg), "</svg>") {
			t.Errorf("%s is not an SVG", kind)
		}
		for _, rows := range []string{"", "1,2,a,1\n", "1,2,a,1\n2,3,b,2\n", "1,2,a,1\n1,3,a,2\n1,5,b,4\n1,6,b,3\n"} {
			if _, stderr, status := run(t, "x,y,g,z\n"+rows, "plot", "-x", "x", "-y", "y", "--group", "g", "--control", "z", "--chart", kind); status != 0 && rows != "" {
				t.Errorf("%s of %q: %s", kind, rows, stderr)
			}
		}
	}
}

func TestSimulationsRepeatAndMatchTheory(t *testing.T) {
	args := strings.Fields("simulate mean --n 200 --rho 0.7 --top 0.1 --runs 2000 --seed 1")
	got := jsonOf(t, args...)
	agree(t, "again", jsonOf(t, args...), got)
	if math.Abs(got["first_mean"].(float64)-1.74) > 0.015 || math.Abs(got["retest_mean"].(float64)-1.22) > 0.02 {
		t.Errorf("got %v, want means of about 1.74 and 1.22", got)
	}
	got = jsonOf(t, strings.Fields("simulate coverage --n 15 --runs 10000 --seed 1")...)
	if got["runs"] != 10000.0 || math.Abs(got["covered"].(float64)-9500) > 3*math.Sqrt(10000*0.95*0.05) {
		t.Errorf("got %v, want about 9500 of 10000", got)
	}
	if text := output(t, "", "simulate", "spurious", "--seed", "7"); !strings.Contains(flat(text), "seed 7") {
		t.Errorf("the seed is not given: %s", text)
	}
}

func TestTheBuiltInLessonsCanBeSolved(t *testing.T) {
	checked, listed := output(t, "", "lesson", "--check"), strings.Split(output(t, "", "lesson", "--list"), "\n")
	for i, name := range lesson.Names() {
		if !strings.Contains(checked, "ok "+name+":") || !strings.HasPrefix(listed[i], name+" ") {
			t.Errorf("%s is not checked, or not listed by name", name)
		}
	}
}

func TestAMistakeInALessonGetsItsFileLineAndCause(t *testing.T) {
	const start = "title = \"T\"\n\n[[step]]\ntext = \"Fine.\"\n\n[[step]]\ndata = \"cars\"\ntext = \"Go.\"\n" // the next line is 9
	for rest, want := range map[string]string{
		`gaol = ["r < 0"]`:                              ":9: there is no key named step.gaol",
		`hint = "unclosed`:                              ":9: ",
		`setup = "drop"`:                                ":9: setup must be a list",
		`setup = ["fly"]`:                               `:9: step 2, setup: "fly": there is no such action`,
		`setup = ["drop"]`:                              "Select a point first",
		`setup = ["save"]`:                              "a lesson cannot run this action",
		`setup = ["open"]`:                              "a lesson cannot run this action",
		`setup = ["quit"]`:                              "a lesson cannot run this action",
		`setup = ["select 99"]`:                         "no point in row 99",
		`screen = "shell"`:                              ":9: step 2, screen",
		`after = "{nonsense}"`:                          ":9: step 2, after: there is no figure named nonsense",
		`after = "{key fly}"`:                           "no action with a key named fly",
		`after = '{os.Exit(1)}'`:                        "use figures, numbers",
		`goal = ["r < 0"]`:                              ":9: step 2, goal: a goal needs a solution",
		"goal = [\"r > 0\"]\nsolution = [\"add 1 1\"]":  ":9: step 2, goal: it is already true",
		"solution = [\"add 1 1\"]\ngoal = [\"r < 0\"]":  ":10: step 2, goal: it is still false",
		"[[step]]\ntext = \"x\"\ndata = \"secret.csv\"": ":11: step 3, data",
	} {
		path := file(t, "mine.toml", start+rest+"\n")
		if _, stderr, status := run(t, "", "lesson", "--check", path); status != 1 || !strings.Contains(stderr, path+":") || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q; want %q", rest, status, stderr, want)
		}
	}
	fromNotepad := "\ufeff" + strings.ReplaceAll(start+"goal = [\"r < 0\"]\nsolution = [\"add 200 -900\"]\n", "\n", "\r\n")
	output(t, "", "lesson", "--check", file(t, "mine.toml", fromNotepad))
}

func TestFlagsOverrideTheColumnsOfResumedWork(t *testing.T) {
	path := file(t, "three.csv", "a,b,c\n1,2,3\n2,4,6\n3,6,9\n4,0,0\n")
	data, err := disk.Open(t.Context(), path, dataset.Request{})
	if err == nil {
		err = cmp.Or(data.Do(dataset.Edit{Op: dataset.Drop, Rows: []int{3}}), workspace.New(os.Getenv).Keeper().Save(data))
	}
	if err != nil {
		t.Fatal(err)
	}
	agree(t, "kept", jsonOf(t, "report", path, "--resume"), object{"y": "b", "slope": 2.0, "n": 3.0})
	agree(t, "chosen", jsonOf(t, "report", path, "--resume", "-y", "c"), object{"y": "c", "slope": 3.0, "n": 3.0})
}

func TestASlopeOverTimeIsReadInAFittingUnit(t *testing.T) {
	for data, want := range map[string]string{
		"t,y\n10:01:00,2\n10:02:00,4\n10:03:00,6\n":       "For each additional minute, the predicted y is 2 higher",
		"t,y\n2024-01-01,2\n2024-01-03,4\n2024-01-05,6\n": "For each additional day, the predicted y is 1 higher",
		"t,y\n2016-01-01,2\n2020-01-01,4\n2024-01-01,6\n": "For each additional year, the predicted y is 0.5 higher",
	} {
		if text := flat(output(t, data, "report")); !strings.Contains(text, want) || strings.Contains(text, "1970-01-01 10") {
			t.Errorf("want %q, and no invented date, in:\n%s", want, text)
		}
	}
}
