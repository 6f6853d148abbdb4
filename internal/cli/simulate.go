package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/explain/simtext"
	"fulcrum/internal/format"
)

// A simulation is refused if it would draw more points than this in all, which takes about a minute.
const (
	maxSimulatedPoints = 500_000_000
	largestSample      = 1_000_000
)

// simulation is the flags that every kind shares.
type simulation struct {
	n, runs int
	seed    uint64
	asJSON  bool

	leastN int
	// What --n and --runs count, for help.
	nCounts, runsCount string
}

func (a *app) simulateCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "simulate KIND", Short: "Run a simulation without the screen",
		RunE: func(*cobra.Command, []string) error { return usagef("name a simulation: mean, coverage or spurious") },
	}
	command.AddCommand(a.meanCommand(), a.coverageCommand(), a.spuriousCommand())
	return command
}

// simulationCommand makes a kind of simulation. run returns its JSON members and its text.
func (a *app) simulationCommand(command *cobra.Command, s *simulation,
	run func() (map[string]any, string, error)) *cobra.Command {
	f := command.Flags()
	f.SortFlags = false
	f.IntVar(&s.n, "n", s.n, "the `number` of "+s.nCounts)
	f.IntVar(&s.runs, "runs", s.runs, "the `number` of "+s.runsCount)
	f.Uint64Var(&s.seed, "seed", 0, "repeat the run of this `seed` (default: a random one)")
	f.BoolVar(&s.asJSON, "json", false, "write JSON")
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("a simulation makes its own data, and takes only flags, not %q", args[0])
		}
		return nil
	}
	command.RunE = func(*cobra.Command, []string) error {
		switch {
		case s.n < s.leastN || s.n > largestSample:
			return usagef("--n must be from %d to %s", s.leastN, format.Count(largestSample))
		case s.runs < 1 || s.runs > maxSimulatedPoints/max(s.n, 100):
			return usagef("--runs must be from 1 to %s at this --n", format.Count(maxSimulatedPoints/max(s.n, 100)))
		case !f.Changed("seed"):
			s.seed = freshSeed()
		}
		members, text, err := run()
		if err != nil {
			return usageError{err}
		}
		if !s.asJSON {
			return a.print(layout.Wrap(a.spell(fmt.Sprintf("%s Simulated with seed %d.", text, s.seed)), 78)...)
		}
		members["n"], members["runs"], members["seed"] = s.n, s.runs, s.seed
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(members)
	}
	return command
}

func (a *app) meanCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "mean", Short: "Regression to the mean: test, choose the extremes, retest",
		Example: "  fulcrum simulate mean --n 200 --rho 0.7 --top 0.1 --runs 2000 --seed 1",
	}
	s, f := &simulation{n: 200, runs: 2000, leastN: 2, nCounts: "people", runsCount: "times to run it"}, command.Flags()
	rho := f.Float64("rho", 0.7, "the `correlation` of the two tests, from 0 to 1")
	top := f.Float64("top", 0.1, "choose this `share` from the top")
	bottom := f.Float64("bottom", 0, "choose this `share` from the bottom instead")
	return a.simulationCommand(command, s, func() (map[string]any, string, error) {
		d, end := sim.Design{People: s.n, Rho: *rho, Share: *top}, "top"
		if f.Changed("bottom") {
			d.Share, d.Bottom, end = *bottom, true, "bottom"
		}
		switch {
		case d.Bottom && f.Changed("top"):
			return nil, "", errors.New("choose --top or --bottom, not both")
		case !(d.Rho >= 0 && d.Rho <= 1):
			return nil, "", errors.New("--rho must be from 0 to 1")
		case !(d.Share > 0 && d.Share <= 1):
			return nil, "", fmt.Errorf("--%s must be a share above 0 and at most 1, such as 0.1", end)
		}
		o := d.Repeat(s.seed, s.runs)
		inSDs := func(z float64) string { return format.Signed(format.Decimals(z, 2)) }
		text := fmt.Sprintf("%s people take two tests that correlate at %v. Over %s, "+
			"the %s %s average %s standard deviations "+
			"on the first test and %s on the retest; r·z predicts %s. "+
			"The group fell back toward the mean in %s of runs, though %s of its members went further out.",
			format.Count(s.n), d.Rho, format.Plural(s.runs, "run"), end, format.Count(d.Count()),
			inSDs(o.First), inSDs(o.Retest),
			inSDs(d.Rho*o.First), format.Percent(float64(o.Regressed)/float64(s.runs)), format.Percent(o.Outlasting))
		return map[string]any{
			"rho": d.Rho, end: d.Share, "chosen": d.Count(), "first_mean": o.First, "retest_mean": o.Retest,
			"predicted_mean": d.Rho * o.First, "regressed": o.Regressed, "further_out": o.Outlasting,
		}, text, nil
	})
}

func (a *app) coverageCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "coverage", Short: "How often the slope's confidence interval holds the true slope",
		Example: "  fulcrum simulate coverage --n 15 --runs 10000 --seed 1",
	}
	s, f := &simulation{n: 15, runs: 10_000, leastN: 3, nCounts: "points in a sample", runsCount: "samples"},
		command.Flags()
	slope := f.Float64("slope", 0.5, "the true `slope`; x and the errors have a standard deviation of 1")
	level := f.String("level", "0.95", "the confidence `level`")
	return a.simulationCommand(command, s, func() (map[string]any, string, error) {
		confidence, err := format.ParseLevel(*level)
		if err != nil {
			return nil, "", fmt.Errorf("--level: %w", err)
		}
		if !(math.Abs(*slope) <= 1e6) {
			return nil, "", errors.New("--slope must be from -1000000 to 1000000")
		}
		covered := sim.Population{N: s.n, Slope: *slope, Level: confidence}.Covered(s.seed, s.runs)
		text := fmt.Sprintf("In %s of %s of %s points, the %s interval held the true slope of %v: that is %s.",
			format.Count(covered),
			format.Plural(s.runs, "sample"), format.Count(s.n), format.Percent(confidence), *slope,
			format.Percent(float64(covered)/float64(s.runs)))
		return map[string]any{"slope": *slope, "level": confidence, "covered": covered}, text, nil
	})
}

func (a *app) spuriousCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "spurious", Short: "Search unrelated random walks for the best match with one series",
		Example: "  fulcrum simulate spurious --n 20 --runs 1000 --seed 1",
	}
	s := &simulation{n: 20, runs: 1000, leastN: 3, nCounts: "years in a series", runsCount: "walks to search"}
	return a.simulationCommand(command, s, func() (map[string]any, string, error) {
		search := sim.Search{Seed: s.seed, Steps: s.n}.Continued(s.runs)
		return map[string]any{"best_r": search.R, "later_r": search.LaterR().V, "strong": search.Strong,
				"series": search.Target(), "match": search.Match()},
			fmt.Sprintf("One series wanders at random for %d years. %s", s.n, simtext.SearchText(search)), nil
	})
}
