package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/leaguetext"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
)

// trustFlags ask how far the line can be trusted. They are the same for report and plot.
type trustFlags struct {
	given func(flag string) bool

	tipping, retest, league             bool
	above, below, populationMean, later string
	runs                                int
	seed                                uint64
}

// The charts that draw what the flags ask for.
const (
	chartTipping   = "tipping"
	chartRetest    = "retest"
	chartLeague    = "league"
	chartFair      = "fair"
	chartResample  = "resample"
	chartShuffle   = "shuffle"
	chartBootstrap = "bootstrap"
)

// usualRuns is for a chart of resampling that is asked for without --resample.
const usualRuns = 1000

// methodsShown is by the kind of chart.
var methodsShown = map[string][]resample.Method{
	chartResample:  {resample.Shuffle, resample.Bootstrap},
	chartShuffle:   {resample.Shuffle},
	chartBootstrap: {resample.Bootstrap},
}

func chartNames() []string {
	return append(charts.Kinds(), chartFair, chartTipping, chartRetest, chartLeague, chartResample,
		chartShuffle, chartBootstrap)
}

func addTrustFlags(command *cobra.Command) *trustFlags {
	f := command.Flags()
	t := &trustFlags{given: f.Changed}
	f.BoolVar(&t.tipping, "tipping", false, "find a few rows whose removal would flip the slope's sign or its "+
		"significance")
	f.BoolVar(&t.retest, "retest", false, "ask whether the chosen really changed from x to y, or only regressed")
	f.StringVar(&t.above, "above", "", "with --retest, choose the rows whose x is this `value` or more")
	f.StringVar(&t.below, "below", "", "with --retest, choose the rows whose x is this `value` or less")
	f.StringVar(&t.populationMean, "population-mean", "",
		"with --retest, the `mean` x of all those from whom the rows were chosen")
	f.BoolVar(&t.league, "league", false, "rank the rows by their rate, with x the trials and y the events")
	f.StringVar(&t.later, "later", "", "with --league, the `column` of a later rate, to test the forecasts")
	f.IntVar(&t.runs, "resample", 0, "shuffle y and bootstrap the rows, with this many `runs` of each")
	f.Uint64Var(&t.seed, "seed", 0, "with --resample, repeat the runs of this `seed` (default: a random one)")
	return t
}

// check finds what is wrong before any data are read.
func (t *trustFlags) check() error {
	chooses := t.given("above") || t.given("below") || t.given("population-mean")
	switch {
	case t.given("above") && t.given("below"):
		return usagef("choose --above or --below, not both")
	case t.given("resample") && (t.runs < 1 || t.runs > resample.MaxRuns):
		return usagef("--resample is from 1 to %s runs", format.Grouped(resample.MaxRuns))
	case t.given("seed") && t.runs == 0:
		return usagef("--seed goes with --resample")
	case t.given("later") && !t.league:
		return usagef("--later goes with --league")
	case t.league && (t.tipping || t.retest || t.runs > 0):
		return usagef("--league is a report of its own, and does not go with --tipping, --retest or --resample")
	case chooses && !t.retest:
		return usagef("--above, --below and --population-mean go with --retest")
	case t.retest && !chooses:
		return usagef("--retest must know who was chosen: add --above V or --below V or, " +
			"if the data hold only the chosen, " +
			"--population-mean M")
	}
	return nil
}

// chooseChart lets a flag stand for its chart, and a chart for its flag.
func (t *trustFlags) chooseChart(kind string) (string, error) {
	var asked []string
	switch {
	case methodsShown[kind] != nil:
		asked, t.runs = append(asked, kind), cmp.Or(t.runs, usualRuns)
	case t.given("resample"):
		asked = append(asked, chartResample)
	}
	for i, on := range []*bool{&t.tipping, &t.retest, &t.league} {
		name := []string{chartTipping, chartRetest, chartLeague}[i]
		if *on = *on || kind == name; *on {
			asked = append(asked, name)
		}
	}
	switch {
	case len(asked) == 0:
	case len(asked) > 1:
		return "", usagef("one plot shows %s or %s, not both", asked[0], asked[1])
	case t.given("chart") && kind != asked[0]:
		return "", usagef("--%s has a chart of its own, and does not go with --chart %s", asked[0], kind)
	default:
		kind = asked[0]
	}
	return kind, t.check()
}

func (t *trustFlags) beforeAfter(s *explain.Study, level float64) (*changetext.Result, error) {
	q := beforeafter.Question{HasPopulationMean: t.given("population-mean")}
	var failed error
	parse := func(flag, text string) float64 {
		value, err := changetext.Parse(s, text)
		if err != nil {
			failed = usagef("--%s: %w", flag, err)
		}
		return value
	}
	switch {
	case t.given("above"):
		q.Side, q.CutOff = beforeafter.Above, parse("above", t.above)
	case t.given("below"):
		q.Side, q.CutOff = beforeafter.Below, parse("below", t.below)
	}
	if q.HasPopulationMean {
		q.PopulationMean = parse("population-mean", t.populationMean)
	}
	if failed != nil {
		return nil, failed
	}
	found, err := changetext.Answer(s, s.Diagnose(), q, level)
	if errors.Is(err, changetext.ErrOnlyChosen) {
		err = usagef("%w; give it with --population-mean", err)
	}
	return found, err
}

func (t *trustFlags) leagueTable(s *explain.Study, level float64) (_ *leaguetext.League, err error) {
	later := table.None
	if t.given("later") {
		if later, err = s.Table.Find(t.later); err != nil {
			return nil, usagef("--later: %w", err)
		}
	}
	return leaguetext.New(s, later, level)
}

// assess works out what the flags ask for, behind a progress bar.
func (a *app) assess(ctx context.Context, s *explain.Study, t *trustFlags, level float64) (found report.Trust,
	err error) {
	if t.runs > 0 { // refused before any other work is done
		err = resampletext.Check(s, t.runs, 0)
	}
	if t.league {
		found.League, err = t.leagueTable(s, level)
	}
	if t.retest && err == nil {
		found.BeforeAfter, err = t.beforeAfter(s, level)
	}
	if t.tipping && err == nil {
		err = tippingtext.Check(s, 0)
	}
	if t.tipping && err == nil {
		bar := a.startProgress(counting("searching", "rows"))
		found.Tipping, err = tipping.Find(ctx, &s.Study, level, bar.update)
		bar.stop()
	}
	if t.runs > 0 && err == nil {
		found.Resampling, err = a.resample(ctx, s, t)
	}
	return found, err
}

func (a *app) resample(ctx context.Context, s *explain.Study, t *trustFlags) (*resample.Pair, error) {
	if !t.given("seed") {
		t.seed = freshSeed()
	}
	var both [2]*resample.Runs
	for _, method := range methodsShown[chartResample] {
		bar := a.startProgress(counting("drawing", resampletext.Noun(method)+"s"))
		runs, err := resample.Draw(ctx, resample.Setup{Study: &s.Study, Method: method, Seed: t.seed, Watched: -1},
			t.runs, nil, bar.update)
		bar.stop()
		if err != nil {
			return nil, err
		}
		both[method] = runs
	}
	return &resample.Pair{Shuffles: both[resample.Shuffle], Resamples: both[resample.Bootstrap]}, nil
}

func counting(verb, things string) func(done, total int64) string {
	return func(done, total int64) string {
		return fmt.Sprintf("%s %s %s of %s %s",
			verb, meter(done, total), format.Count(int(done)), format.Count(int(total)), things)
	}
}

func newSheet(s *explain.Study, kind string, extras charts.Extras, found report.Trust) (chart.Sheet, error) {
	in := s.Infer(extras.Diagnosis, extras.Level)
	if methods := methodsShown[kind]; methods != nil {
		return trustchart.ResamplingSheet(found.Resampling, extras.Diagnosis, in, methods...), nil
	}
	switch kind {
	case chartTipping:
		return trustchart.TippingSheet(found.Tipping), nil
	case chartLeague:
		return trustchart.LeagueSheet(found.League), nil
	case chartRetest:
		return trustchart.BeforeAfterSheet(found.BeforeAfter), nil
	}
	sheet, err := charts.NewSheet(s, charts.Kind(kind), extras)
	if c := changetext.FindCoupling(s); c != nil {
		sheet.Note(c.Text().Long)
	}
	return sheet, err
}
