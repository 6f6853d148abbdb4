package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fulcrum/internal/explain/charts"
)

const fitsFolder = "../../testdata/reference/fits/"

func TestFitsAgreeWithR(t *testing.T) {
	text, err := os.ReadFile(fitsFolder + "cases.json")
	for _, c := range decode[[]struct {
		File string
		Args []string
		Want object
	}](t, text, err) {
		agree(t, strings.Join(c.Args, " "), jsonOf(t, append([]string{"report", fitsFolder + c.File}, c.Args...)...),
			c.Want)
	}
}

func writeTable(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// The values are those certified in NIST's Statistical Reference Datasets for linear regression.
func TestFitsAgreeWithNIST(t *testing.T) {
	certified := func(name string, got any, want float64) {
		t.Helper()
		if have, _ := got.(float64); !(math.Abs(have-want) <= 1e-11*math.Abs(want)) {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
	flags := "report " + fitsFolder + "longley.csv -y y -x x1 --control x2 --control x3 --control x4 --control x5 " +
		"--control x6"
	longley := jsonOf(t, strings.Fields(flags)...)["adjusted"].(object)
	for j, want := range [][2]float64{
		{-3482258.63459582, 890420.383607373}, {15.0618722713733, 84.9149257747669},
		{-0.358191792925910e-1, 0.334910077722432e-1},
		{-2.02022980381683, 0.488399681651699}, {-1.03322686717359, 0.214274163161675},
		{-0.511041056535807e-1, 0.226073200069370},
		{1829.15146461355, 455.478499142212},
	} {
		term := longley["coefficients"].([]any)[j].(object)
		certified(fmt.Sprint("Longley B", j), term["estimate"], want[0])
		certified(fmt.Sprint("Longley SE", j), term["estimate_se"], want[1])
	}
	certified("Longley s", longley["residual_se"], 304.854073561965)

	text := "x,y\n"
	for i, y := range strings.Fields(`.11019 .21956 .32949 .43899 .54803 .65694 .76562 .87487 .98292 1.09146 1.20001 1.30822 1.41599
		1.52399 1.63194 1.73947 1.84646 1.95392 2.06128 2.16844 .11052 .22018 .32939 .43886 .54798 .65739 .76596 .87474 .98300 1.09150
		1.20004 1.30818 1.41613 1.52408 1.63159 1.73965 1.84696 1.95445 2.06177 2.16829`) {
		text += fmt.Sprintf("%d,%s\n", 150000*(i%20+1), y)
	}
	pontius := jsonOf(t, "report", writeTable(t, text), "--degree", "2")
	for j, want := range [][2]float64{
		{0.673565789473684e-3, 0.107938612033077e-3}, {0.732059160401003e-6, 0.157817399981659e-9},
		{-0.316081871345029e-14, 0.486652849992036e-16},
	} {
		certified(fmt.Sprint("Pontius B", j), pontius["curve"].(object)["coefficients"].([]any)[j], want[0])
		certified(fmt.Sprint("Pontius SE", j), pontius["curve"].(object)["coefficients_se"].([]any)[j], want[1])
	}

	text = "x,y\n"
	for x := 60; x <= 70; x++ {
		text += fmt.Sprintf("%d,%d\n", x, x+70)
	}
	noInt := jsonOf(t, "report", writeTable(t, text), "--origin")
	for key, want := range map[string]float64{
		"slope": 2.07438016528926, "slope_se": 0.165289256198347e-1, "residual_se": 3.56753034006338,
	} {
		certified("NoInt1 "+key, noInt[key], want)
	}
}

func TestFitsThatHaveNoMeaningAreRefused(t *testing.T) {
	path := writeTable(t, "x,y,w,part,day\n1,2,1,1,2020-01-01\n2,3,-2,2.5,2020-01-02\n3,5,0,1,2020-01-04\n4,4,3,1,2020-01-09\n")
	for flags, want := range map[string]string{
		"report --weight w":                    `row 2 of "w" is -2, and a weight cannot be negative`,
		"report --count part":                  `row 2 of "part" is 2.5, and a count must be a whole number`,
		"report --column k=2-x --weight k":     `row 3 of "k" is -1`,
		"report --weight part --count part":    "not both",
		"report --weight day":                  "cannot be a weight",
		"report --degree 4":                    "1, 2 or 3",
		"report --degree 2 --origin":           "only a straight line",
		"report --origin --log-y":              "there is no 0",
		"report --origin -x day":               "arbitrary",
		"report --degree 2 --control w":        "only for a straight line",
		"report --solve much":                  "cannot solve",
		"report --solve 0 --log-y":             "no logarithm",
		"report --origin --tipping":            "only for the plain line",
		"report --weight part --resample 9":    "only for the plain line",
		"report --degree 2 --retest --above 2": "only for the plain line",
		"plot --weight part --chart signs":     "only for the plain line",
		"plot --degree 2 --chart influence":    "no one slope",
	} {
		words := strings.Fields(flags)
		args := append([]string{words[0], path, "-x", "x", "-y", "y"}, words[1:]...)
		if stdout, stderr, status := run(t, "", args...); status == 0 || stdout != "" ||
			!strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %s", flags, status, stderr)
		}
	}
	// Rows 1 and 4 remain: the filter takes the negative weight, and a weight of 0 leaves row 3 out.
	agree(t, "zero", jsonOf(t, "report", path, "--weight", "w", "--where", "w >= 0"),
		object{"n": 2.0, "skipped": 1.0, "slope": 2.0 / 3})
}

func TestCollinearControlsAreNamed(t *testing.T) {
	base := []string{"report", fitsFolder + "mtcars.csv", "--control", "hp", "--control", "disp"}
	want := jsonOf(t, base...)["adjusted"].(object)
	got := jsonOf(t, append(base, "--column", "sum = hp + 2*disp", "--control", "sum")...)["adjusted"].(object)
	agree(t, "aliased", got, object{"slope": want["slope"], "slope_se": want["slope_se"]})
	if !strings.Contains(got["collinear"].(string), "sum is collinear with hp and disp") {
		t.Errorf("got %q", got["collinear"])
	}
	agree(t, "x", jsonOf(t, append(base, "--column", "rest = hp - wt", "--control", "rest")...),
		object{"adjusted": nil, "partial_r": nil})
}

func TestSolvingSaysWhenThereIsNoAnswer(t *testing.T) {
	weak := writeTable(t, "x,y\n1,1\n2,3\n3,1\n4,3\n")
	agree(t, "weak", jsonOf(t, "report", weak, "--solve", "2"),
		object{"solutions": []any{object{"x": 2.5, "interval": nil}}})
	square := writeTable(t, "x,y\n-3,9\n-1,1\n0,0\n1,1\n3,9\n")
	agree(t, "square", jsonOf(t, "report", square, "--degree", "2", "--solve", "4", "--solve=-1"),
		object{"solutions": []any{object{"x": -2.0}, object{"x": 2.0}, object{"x": nil}}})
}

var otherFits = []string{"--degree 2", "--degree 3 --weight w", "--origin", "--origin --count w",
	"--weight w --control w", "--count w"}

func TestEveryFitOnDegenerateData(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/edge/*.csv")
	if len(files) == 0 {
		t.Fatal("no files")
	}
	noNumber := regexp.MustCompile(`NaN|Inf\b|%!`)
	for _, file := range files {
		for _, flags := range otherFits {
			for _, command := range []string{"report --points --robust", "report --points --json",
				"plot --chart diagnose"} {
				args := append(strings.Fields(command+" --column w=1+1 --solve 3 --predict 2 "+flags), file)
				stdout, stderr, status := run(t, "", args...)
				if status != 0 && stderr == "" || noNumber.MatchString(stdout) {
					t.Errorf("%v: status %d, %s\n%s", args, status, stderr,
						regexp.MustCompile(`.*(NaN|Inf\b|%!).*`).FindString(stdout))
				}
			}
		}
	}
}

// R gives these data a plain line of 37.29 − 5.344·wt, with r = −0.868 and a slope whose standard error is 0.5591.
func TestNoOutputShowsThePlainLineUnderAnotherFit(t *testing.T) {
	plain := regexp.MustCompile(`37\.29|- ?5\.344|0\.868|0\.5591`)
	base := " " + fitsFolder + "mtcars.csv --column w=carb --group am --predict 3 --solve 20 --robust "
	commands := []string{"report --points", "report --markdown"}
	for _, kind := range charts.Kinds() {
		commands = append(commands, "plot --chart "+kind)
	}
	if stdout, _, _ := run(t, "", strings.Fields("report"+base)...); !plain.MatchString(stdout) {
		t.Fatal("the plain report lacks its own figures")
	}
	for _, flags := range otherFits {
		for _, command := range commands {
			stdout, _, _ := run(t, "", strings.Fields(command+base+flags)...)
			if flags == "--origin" { // a finding names the free line's intercept as such
				stdout = strings.Replace(strings.Join(strings.Fields(stdout), " "),
					"free line has an intercept of 37.29", "", 2)
			}
			if found := plain.FindString(stdout); found != "" {
				t.Errorf("%s %s shows %s", command, flags, found)
			}
		}
	}
}

func TestNumbersWithAStrayWordAreNotTakenForCategories(t *testing.T) {
	path := writeTable(t, "x,y,age\n1,2,30\n2,3,lost\n3,5,lost\n4,4,gone\n5,7,gone\n6,6,30\n")
	if _, stderr, status := run(t, "", "report", path, "--control", "age"); status == 0 ||
		!strings.Contains(stderr, "lost") {
		t.Errorf("status %d: %s", status, stderr)
	}
	agree(t, "text", jsonOf(t, "report", path, "--control", "age", "--read-as", "age=text"),
		object{"adjusted": object{"n": 6.0}})
}

// The bounds are around R's figures for these fits.
func TestALessonCanChooseEachFit(t *testing.T) {
	text := "title = \"Fits\"\n"
	for _, step := range [][3]string{
		{"risk-score", `"weight people"`, "weighted and slope > 6.807 and slope < 6.808"},
		{"risk-score", `"count people"`, "cases == 2450"},
		{"cars", `"fit-origin"`, "origin and slope > 2.909 and slope < 2.91"},
		{"content-diversity", `"fit-parabola"`, "degree == 2 and p_against_line < 0.0001"},
		{"cars", `"solve 60"`, "solution > 19.72 and solution_high < 28.12"},
		{"penguins", `"control body_mass_g", "also-control species"`,
			"adjusted_slope > 0.0942 and adjusted_slope < 0.0943"},
	} {
		goals := `"` + strings.ReplaceAll(step[2], " and ", `", "`) + `"`
		text += fmt.Sprintf("[[step]]\ndata = %q\ntext = \"Try.\"\nsolution = [%s]\ngoal = [%s]\n",
			step[0], step[1], goals)
	}
	path := filepath.Join(t.TempDir(), "fits.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, stderr, status := run(t, "", "lesson", path, "--check"); status != 0 {
		t.Error(stderr)
	}
}
