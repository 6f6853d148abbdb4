package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestHelpFitsEightyColumnsAndNamesEveryFlag(t *testing.T) {
	commands := []*cobra.Command{Commands()}
	for i := 0; i < len(commands); i++ {
		command := commands[i]
		commands = append(commands, command.Commands()...)
		help := output(t, "", append(strings.Fields(command.CommandPath())[1:], "--help")...)
		for line := range strings.SplitSeq(help, "\n") {
			if len(line) > 80 {
				t.Errorf("%s: too wide: %s", command.Name(), line)
			}
		}
		words := strings.Fields(strings.ReplaceAll(help, ",", " "))
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !slices.Contains(words, spellFlag(flag.Name)) {
				t.Errorf("%s: the help lacks %s", command.Name(), flag.Name)
			}
		})
		for _, chart := range chartNames() {
			if command.Name() == "plot" && !slices.Contains(words, chart) {
				t.Errorf("the help lacks the %s chart", chart)
			}
		}
	}
}

func TestAFlagChangesAChartOrPlotSaysThatItDoesNot(t *testing.T) {
	data := "x,y,g,h,z\n"
	for i := range 40 { // y wanders, so that --series has something to allow for
		data += fmt.Sprintf("%d,%d,g%d,h%d,%d\n", i, i+i/5%2*9+i*i%3, i%2, i/2%2, 1+i*i%7)
	}
	needs := map[string]string{
		"groups": "--group g", "together": "--group g", "means": "--group g", "partial": "--control z",
		"retest": "--above 20", "league": "--column n=x+100 -x n", "fair": "--column gain=y-x -y gain",
		"resample": "--seed 1", "shuffle": "--seed 1", "bootstrap": "--seed 1",
	}
	for _, chart := range chartNames() {
		t.Run(chart, func(t *testing.T) {
			t.Parallel()
			plot := func(flags string) (svg, stderr string) {
				path := filepath.Join(t.TempDir(), "a.svg")
				args := append([]string{"plot", "-x", "x", "-y", "y", "--chart", chart, "-o", path},
					strings.Fields(needs[chart]+" "+flags)...)
				_, stderr, _ = run(t, data, args...)
				content, _ := os.ReadFile(path)
				return string(content), stderr
			}
			plain, stderr := plot("")
			if plain == "" {
				t.Fatal(stderr)
			}
			for _, flag := range []string{
				"--bands", "--robust", "--lowess", "--predict 9", "--solve 20", "--size z",
				"--group h", "--level 0.8", "--series yes",
			} {
				svg, stderr := plot(flag)
				isChanged, isNamed := svg != "" && svg != plain, strings.Contains(stderr, strings.Fields(flag)[0])
				if isChanged == isNamed {
					t.Errorf("%s: the chart changed: %v; notice: %q", flag, isChanged, stderr)
				}
			}
		})
	}
}
