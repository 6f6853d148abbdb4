package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTrustAgreesWithR(t *testing.T) {
	text, err := os.ReadFile("../../testdata/reference/trust/cases.json")
	for _, c := range decode[[]struct {
		Args []string
		Want object
	}](t, text, err) {
		agree(t, strings.Join(c.Args, " "), jsonOf(t, append([]string{"report"}, c.Args...)...), c.Want)
	}
}

// The counts are what refitting after each removal gives in R.
func TestTippingRowsDoWhatIsClaimedWhenDropped(t *testing.T) {
	counts := map[string]int{"stars": 2, "baseball-1970": 2, "penguins": 62, "galton": 192}
	const mexico = "../../../shared/files/more/microcredit_mexico.csv"
	if _, err := os.Stat(mexico); err == nil {
		counts[mexico+" -x 3 -y 2"] = 1
	}
	for source, count := range counts {
		args := strings.Fields("report " + source)
		all := jsonOf(t, append(args, "--tipping")...)
		for _, goal := range []string{"sign", "significance"} {
			set := all["tipping"].(object)[goal].(object)
			rows := strings.Fields(strings.Trim(fmt.Sprint(set["rows"]), "[]"))
			without := jsonOf(t, append(args, "--drop", strings.Join(rows, ","))...)
			agree(t, source, without, object{"slope": set["slope"], "slope_p": set["p"]})
			flipped := all["slope"].(float64)*set["slope"].(float64) < 0
			crossed := all["slope_p"].(float64) < 0.05 != (set["p"].(float64) < 0.05)
			if goal == "sign" && (!flipped || len(rows) != count) || goal == "significance" && !crossed {
				t.Errorf("%s, %s: %d rows give %v", source, goal, len(rows), set)
			}
		}
	}
	agree(t, "cars", jsonOf(t, "report", "cars", "--tipping"), object{"tipping": object{"sign": nil}})
}

var trustCommandLines = []string{"--tipping", "--retest --above 2", "--retest --population-mean 1",
	"--resample 50 --seed 1"}

func TestTrustOnDegenerateData(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/edge/*.csv")
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, file := range files {
		for _, flags := range trustCommandLines {
			for _, command := range []string{"report", "report --json", "report --markdown", "report --brief", "plot"} {
				args := append(strings.Fields(command+" "+flags), file)
				stdout, stderr, status := run(t, "", args...)
				if status != 0 && stderr == "" {
					t.Errorf("%v: status %d, and no message", args, status)
				}
				for _, wrong := range []string{"NaN", "Inf ", "+Inf", "%!"} {
					if strings.Contains(stdout, wrong) {
						t.Errorf("%v shows %q:\n%s", args, wrong, stdout)
					}
				}
			}
		}
	}
}

func TestTrustInProseAndCharts(t *testing.T) {
	for command, want := range map[string]string{
		"report stars --tipping": "Removing 2 of 47 rows is enough to flip the " +
			"slope's sign",
		"report stars --tipping --markdown":                    "## The tipping point",
		"report stars --tipping --brief":                       "no reason to remove them",
		"report galton --retest --above 71":                    "is -1.43 from regression to the mean, -0.26 shared",
		"report galton --retest --above 71 --brief":            "Their own change could be chance",
		"report baseball-1970 --retest --above 0.3 --markdown": "No real change is shown",
		"report cars --retest --above 20":                      "taken twice: one is in mph and the other in ft",
		"plot galton --chart retest --above 71":                "to mean",
		"report cars --resample 999 --seed 1": "0 of 999 shuffles gave a slope as far from 0 as " +
			"3.932: two-sided p = 0.001",
		"report cars --resample 99 --seed 7 --brief":           "seed 7",
		"report anscombe-4 --resample 500 --seed 1 --markdown": "had no slope",
		"plot florida-2000 --chart bootstrap --seed 1":         "splits the resamples in two",
		"plot cars --resample 200 --seed 3":                    "Seed 3",
		"report nc-sids --league --brief":                      "Beyond the 99.8% limits: Anson, Halifax and Robeson",
		"plot nc-sids --league --later later_rate":             "The forecasts did better",
		"report two-tests --column d=posttest-pretest -y d":    "use plot --chart fair",
		"plot two-tests --column d=posttest-pretest -y d":      "Regression to the mean is built into this chart",
		"plot stars --tipping":                                 "sign: 2 rows out",
		"plot cars --chart tipping":                            "sign: not tipped",
	} {
		if got := strings.Join(strings.Fields(output(t, "", strings.Fields(command)...)),
			" "); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", command, want, got)
		}
	}
}

func TestTrustRefusals(t *testing.T) {
	for command, want := range map[string]string{
		"report galton --retest": "must know who was chosen",
		"report two-tests --column d=posttest-pretest -y d --retest --above 70": "d is already a change",
		"report galton --above 71":                     "go with --retest",
		"report galton --retest --above 60":            "give it with --population-mean",
		"report galton --retest --above 90":            "its values run from 64 to 73",
		"report galton --retest --above tall":          "--above: ",
		"report galton --retest --above 71 --below 65": "not both",
		"report galton --retest --above 71 --log-x":    "logarithm of both or of neither",
		"plot galton --retest --above 71 --tipping":    "not both",
		"report cars --resample 0":                     "from 1 to 1,000,000",
		"report cars --resample 1000001":               "from 1 to 1,000,000",
		"report dutch-schools --resample 1000000":      "can be resampled at most",
		"report cars --seed 1":                         "goes with --resample",
		"plot cars --tipping --chart qq":               "does not go with --chart qq",
	} {
		if stdout, stderr, status := run(t, "", strings.Fields(command)...); status == 0 ||
			stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, and %q lacks %q", command, status, stderr, want)
		}
	}
}

func TestResamplingASeriesSaysThatRowsMustBeIndependent(t *testing.T) {
	series := "year,level\n"
	for year := range 60 {
		series += fmt.Sprintf("%d,%.3f\n", 1950+year, math.Sin(float64(year)/3)+float64(year)/100)
	}
	const caution = "Shuffling assumes independent rows"
	for flag, want := range map[string]bool{"yes": true, "no": false} {
		if got := output(t, series, "report", "-", "--resample", "99", "--json", "--series",
			flag); strings.Contains(got, caution) != want {
			t.Errorf("--series %s:\n%s", flag, got)
		}
	}
}
