package cli

import (
	"math"
	"strings"
	"testing"
)

// The figures are from R's lm and subset.
func TestFiltersAndComputedColumnsAgreeWithR(t *testing.T) {
	penguins := file(t, "penguins.csv", output(t, "", "samples", "penguins"))
	for _, c := range []struct {
		args     []string
		n, slope float64
	}{
		{[]string{"--where", `species == "Gentoo" and body_mass_g >= 5000`}, 67, 0.139281971412383},
		{[]string{"--column", "kg = body_mass_g / 1000", "--column", "big = kg >= 5", "--where",
			`big and species = "Gentoo"`}, 67, 0.139281971412383},
		{[]string{"--column", "shape = bill_length_mm / bill_depth_mm", "-x", "shape", "-y", "body_mass_g"},
			342, 1133.69135878835},
	} {
		for _, source := range []string{"penguins", penguins} {
			got := jsonOf(t, append([]string{"report", source}, c.args...)...)
			if got["n"] != c.n || math.Abs(got["slope"].(float64)/c.slope-1) > 1e-12 || got["illustrative"] != false {
				t.Errorf("%v: n %v, slope %v, illustrative %v", c.args, got["n"], got["slope"], got["illustrative"])
			}
		}
	}
}

func TestAFilterIsNamedAndCountsWhatItCannotTest(t *testing.T) {
	args := []string{"penguins", "--where", `sex == "male"`}
	got := jsonOf(t, append([]string{"report"}, args...)...)
	if got["n"] != 168.0 || got["filtered"] != 176.0 || got["filtered_missing"] != 11.0 || got["skipped"] != 0.0 {
		t.Errorf("n %v, filtered %v, missing %v, skipped %v", got["n"], got["filtered"],
			got["filtered_missing"], got["skipped"])
	}
	for _, command := range [][]string{{"report"}, {"report", "--brief"}, {"report", "--markdown"},
		{"plot"}, {"pairs"}} {
		if text := flat(output(t, "", append(command, args...)...)); !strings.Contains(text, `where sex == "male"`) {
			t.Errorf("%v does not name the filter:\n%s", command, text)
		}
	}
	if _, stderr, status := run(t, "", "report", "cars", "--where", "speed_mph > 99"); status == 0 ||
		!strings.Contains(stderr, "no row passes") {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestDropTakesLabels(t *testing.T) {
	data := file(t, "towns.csv", "town,x,y\nAyr,1,2\n\"Bath, "+
		"UK\",2,5\nCork,3,5\nDun,4,9\nEly,5,1\nFez,6,3\nGap,7,4\nHue,8,8\nHue,9,9\n")
	dropped := func(args ...string) (rows []any) {
		return jsonOf(t, append([]string{"report", data}, args...)...)["dropped"].([]any)
	}
	if got := dropped("--drop", "cork,1", "--drop", "Bath, UK"); len(got) != 3 || got[0] != 1.0 ||
		got[1] != 2.0 || got[2] != 3.0 {
		t.Errorf("dropped %v", got)
	}
	if got := dropped("--drop", "Hue", "--where", "x < 9"); len(got) != 1 || got[0] != 8.0 {
		t.Errorf("dropped %v", got)
	}
	for label, want := range map[string]string{"Kork": `nearest is "Cork"`, "Hue": "rows 8 and 9"} {
		if _, stderr, status := run(t, "", "report", data, "--drop", label); status == 0 ||
			!strings.Contains(stderr, want) {
			t.Errorf("%s: status %d: %s", label, status, stderr)
		}
	}
}
