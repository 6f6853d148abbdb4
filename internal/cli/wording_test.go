package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheWordingFlags(t *testing.T) {
	text := flat(output(t, "", "report", "anscombe-1", "--brief", "--x-unit", "hours", "--y-unit", "kg"))
	if !strings.Contains(text, "For each additional hour of x, the predicted y is 0.5001 kg higher") {
		t.Errorf("the units are not used: %s", text)
	}
	// dutch-schools is in order of class, so that neighbouring pupils go together.
	agree(t, "--series yes", jsonOf(t, "report", "dutch-schools", "--series", "yes"),
		object{"inference": object{"method": "serial"}})
	for _, flags := range []string{"--series maybe", "--brief --json", "--x-unit " + strings.Repeat("m", 25)} {
		if stdout, _, status := run(t, "", append([]string{"report", "cars"},
			strings.Fields(flags)...)...); status != 2 || stdout != "" {
			t.Errorf("%s gives the status %d", flags, status)
		}
	}
}

func TestAFigureStandsAlone(t *testing.T) {
	zeros := file(t, "zeros.csv", "a,b\n1,2\n0,3\n10,4\n0,6\n100,7\n,1\n")
	for _, c := range []struct{ args, phrases []string }{
		{
			[]string{zeros, "--log-x"},
			[]string{"3 of 6 rows, 2 for a zero or negative value", "rows 2 and 4", "1 for lack of x or y", "log10(x)"},
		},
		{[]string{"mammals", "--log-x", "--log-y", "--predict", "70"},
			[]string{"body weight (kg), log scale", ">1000<", ">206.1 g<"}},
		{[]string{"penguins", "--group", "island"}, []string{">Biscoe<", ">Dream<"}},
		{[]string{"risk-score"}, []string{"every row counts equally"}},
		{[]string{"florida-2000", "--bands"}, []string{"Allowing for unequal spread", "textbook"}},
	} {
		path := filepath.Join(t.TempDir(), "figure.svg")
		output(t, "", append([]string{"plot", "-o", path}, c.args...)...)
		svg, _ := os.ReadFile(path)
		for _, phrase := range c.phrases {
			if !strings.Contains(string(svg), phrase) {
				t.Errorf("the figure of %v lacks %q", c.args, phrase)
			}
		}
	}
	path := filepath.Join(t.TempDir(), "figure.png")
	_, stderr, status := run(t, "身長,体重\n1,2\n2,5\n3,4\n", "plot", "-o", path)
	if _, err := os.Stat(path); status != 1 || err == nil || !strings.Contains(stderr, ".svg") {
		t.Errorf("a PNG with letters that its font lacks: status %d, %s", status, stderr)
	}
}

func TestABriefReportKeepsTheWarningThatMatters(t *testing.T) {
	// R's airmiles: passenger miles of United States airlines.
	const miles = "year,miles\n1937,412\n1938,480\n1939,683\n1940,1052\n1941,1385\n1942,1418\n1943,1634\n1944,2178\n1945,3362\n" +
		"1946,5948\n1947,6109\n1948,5981\n1949,6753\n1950,8003\n1951,10566\n1952,12528\n1953,14760\n" +
		"1954,16769\n1955,19819\n1956,22362\n1957,25340\n1958,25343\n1959,29269\n1960,30514\n"
	got := flat(output(t, miles, "report", "--brief"))
	if !strings.Contains(got, "allows for serial correlation") || !strings.Contains(got, "are worth only about") {
		t.Errorf("a short, smooth series: %s", got)
	}
	// The line is 0.5 + (x − 3.5)·9/35.
	if got := flat(output(t, "x,y\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n", "report", "--brief")); !strings.Contains(got,
		"from -14.3% to 114%") {
		t.Errorf("shares: %s", got)
	}
	const lines = "g,x,y\na,1,1\na,2,2.1\na,3,2.9\na,4,4\nb,1,1\nb,2,4.1\nb,3,6.9\nb,4,10\n"
	if got := flat(output(t, lines, "report", "--brief", "--group", "g")); !strings.Contains(got,
		"no one slope describes them all") {
		t.Errorf("slopes of 1 and 3: %s", got)
	}
}
