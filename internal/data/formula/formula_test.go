package formula

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// trees is the table in testdata/make.R.
func trees() []*table.Column {
	na := math.NaN()
	when := table.Numbers("when", []float64{18292, 18687, na, 18261, 18321, 18262})
	when.Kind = table.Date
	return []*table.Column{
		table.Numbers("a", []float64{1, -2.5, na, 4, 0, 0.15}), table.Numbers("b", []float64{2, na, na, -3, 0, 7}),
		table.Numbers("Sepal.Width", []float64{1, 2, 3, 4, 5, 6}),
		table.Texts("kind", []string{"oak", "ash", "", "oak", "Elm tree", "ash"}),
		table.Numbers("body mass", []float64{10, 20, 30, na, 50, 60}), when,
	}
}

func results(t *testing.T, text string, columns []*table.Column) (cells []string) {
	t.Helper()
	f, err := Compile(text, columns)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	for row := range columns[0].Rows {
		var cell string
		if f.Kind() == Text {
			cell = f.Text(Row{Index: row})
		} else if v := f.Number(Row{Index: row}); !math.IsNaN(v) {
			cell = strings.TrimPrefix(strconv.FormatFloat(v+0, 'g', 15, 64), "+")
		}
		cells = append(cells, map[bool]string{true: "NA", false: cell}[cell == ""])
	}
	return cells
}

func TestFormulasAgreeWithR(t *testing.T) {
	answers, err := os.ReadFile("testdata/r.tsv")
	if err != nil || len(answers) == 0 {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(answers)) {
		want := strings.Split(strings.TrimSpace(line), "\t")
		if got := results(t, want[0], trees()); !slices.Equal(got, want[1:]) {
			t.Errorf("%s gives %v, and R gives %v", want[0], got, want[1:])
		}
	}
}

func TestOtherSpellingsMeanTheSame(t *testing.T) {
	for typed, inR := range map[string]string{
		`kind = 'oak' AND a >= 1`: `kind == "oak" & a >= 1`, `kind <> “oak” or NOT a > 0`: `kind != "oak" | !a > 0`,
		`kind in ('oak', 'ash')`: `kind %in% c("oak", "ash")`, `kind not in ["oak"]`: `!kind %in% c("oak")`,
		`0 < a <= 1`: `0 < a & a <= 1`, `a ** 2 ≥ −1 × b`: `a ^ 2 >= -1 * b`,
		`"body mass" / 2 > 010`: "`body mass` / 2 > 10",
		`A + sepal.width`:       `a + Sepal.Width`, `a > 0 ? b : -b`: `ifelse(a > 0, b, -b)`,
		`"body mass" == 20`:          "`body mass` == 20",
		`lower(kind) startsWith "e"`: `kind == "Elm tree"`, `kind contains "a" && b > 0`: `kind != "Elm tree" & b > 0`,
		`year(when) == 2020 and month(when) == 2 and day(when) == 29`: `when == "2020-02-29"`,
		`when - "2020-01-01" >= 30`:                                   `when >= "2020-01-31"`,
	} {
		if got, want := results(t, typed, trees()), results(t, inR, trees()); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", typed, got, want)
		}
	}
}

func TestAnyNameCanBeQuoted(t *testing.T) {
	for _, name := range []string{"in", "not", "2019", "a-b", "x`y", "mass (g)", "größe", `say "x"`, "log", "true", "_0", "%", "a = b"} {
		columns := []*table.Column{table.Numbers("a", []float64{5}), table.Numbers(name, []float64{3})}
		if got := results(t, "a * "+Spell(name), columns); got[0] != "15" {
			t.Errorf("%s gives %v", Spell(name), got)
		}
		if got, body := CutName(Spell(name) + " = a == 1"); got != name || body != "a == 1" {
			t.Errorf("%s is cut as %q and %q", Spell(name), got, body)
		}
	}
}

func TestAMistakeIsPlacedAndExplained(t *testing.T) {
	for _, c := range []struct {
		text string
		at   int
		says string
	}{
		{"a + sepal.widht > 1", 4, "nearest is Sepal.Width"}, {"body > 1", 0, "nearest is `body mass`"}, {"body mass > 1", 5, "backquotes"},
		{"kind == oak", 8, `in quotes: "oak"`}, {`kind != "OAK"`, 8, `the cells say "oak"`}, {`kind == "oak`, 8, "not closed"},
		{"(a > 1", 6, "bracket"}, {"a >", 3, "stops short"}, {"a > mean(a)", 4, "other rows"}, {"sqr(a) > 1", 0, "nearest is sqrt"},
		{"kind > 1", 0, "holds text"}, {"when > 2020-01-01", 5, "in quotes"}, {"a == NA", 2, "is.na"}, {`kind == "oak" or "ash"`, 17, "whole test"},
		{"a", 0, "a filter is a test"}, {"a[1] > 0", 1, "no meaning"}, {"a > 1; b", 5, "no meaning"}, {"a in 1:9", 6, "cannot come"},
		{strings.Repeat("a+", 600), maxLength, "at most"}, {`a > "x"`, 4, "not a number"}, {"`1` > 0", 0, "no column"},
	} {
		_, err := CompileTest(c.text, trees())
		if mistake, ok := errors.AsType[*Error](err); !ok || mistake.At != c.at || !strings.Contains(mistake.Problem, c.says) {
			t.Errorf("%.30s: got %v, want character %d: %s", c.text, err, c.at+1, c.says)
		}
	}
}

func TestCompletionOffersColumnsFunctionsAndValues(t *testing.T) {
	for typed, want := range map[string]string{
		"a + se": "2 Sepal.Width", "1 / `bo": "3 `body mass`", "mass": "4 `body mass`", "a > sq": "2 sqrt(", `kind == "o`: `2 "oak"`,
		`kind in ["oak", e`: `1 "Elm tree"`, "a ": "0 ", `a > "b`: "0 ",
	} {
		replaced, options := Complete(typed, trees())
		if got := strconv.Itoa(replaced) + " " + strings.Join(options, ","); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestNoTextPanics(t *testing.T) {
	pieces := strings.Fields(`a b kind when NA 1 . 1e ( ) [ ] , ? : ! not and | in %in% c == = < - ^ "oak" "a" "" " ' ` + "` ifelse log min year is.na lower contains")
	random, compiled := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		var text string
		for range 1 + random.IntN(7) {
			text += pieces[random.IntN(len(pieces))] + " "[:random.IntN(2)]
		}
		Complete(text, trees())
		CutName(text)
		if _, err := Compile(text, trees()); err == nil {
			results(t, text, trees())
			compiled++
		}
	}
	if compiled < 300 {
		t.Errorf("only %d compiled", compiled)
	}
}

// Compiling each side of a comparison twice would take 2¹⁰⁰ steps.
func TestNestedComparisonsAreCompiledOnce(t *testing.T) {
	text := strings.Repeat("(", 100) + "a" + strings.Repeat(" == 1)", 100)
	if got, want := results(t, text, trees()), []string{"1", "0", "NA", "0", "0", "0"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestATypedLineIsReadExactly(t *testing.T) {
	for text, want := range map[string]stats.Line{
		"y = 1e15 + 0.1x": {Y0: 1e15, Slope: 0.1}, "3--2x": {Y0: 3, Slope: 2}, "(1/2)(x − 4) × 3": {Y0: -6, Slope: 1.5}, "3 + x - x": {Y0: 3},
	} {
		if got, err := ParseLine(text, Axis{}, Axis{}, 0, 1); got != want || err != nil {
			t.Errorf("%s: got %v and %v", text, got, err)
		}
	}
	for _, text := range []string{"x*x", "abs(x)", "x/0", "x > 1", `"a"`, "2*z", "0*(1/x)", "not x", "[1]"} {
		if _, err := ParseLine(text, Axis{}, Axis{}, 0, 1); !errors.Is(err, errNotALine) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
