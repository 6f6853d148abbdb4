package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"fulcrum/internal/chart"
	"fulcrum/internal/chart/trustchart"
	"fulcrum/internal/format"
	"fulcrum/internal/report"
	"fulcrum/internal/sim/tipping"
	"fulcrum/internal/study"
)

// trustFlags ask how far the line can be trusted. They are the same for report and plot.
type trustFlags struct {
	tipping bool
}

// The charts that draw what the flags ask for.
const chartTipping = "tipping"

func chartNames() []string { return append(chart.Kinds(), chartTipping) }

func addTrustFlags(command *cobra.Command) *trustFlags {
	t, f := &trustFlags{}, command.Flags()
	f.BoolVar(&t.tipping, "tipping", false, "find few rows whose removal flips the slope's sign, or takes its p-value across the level")
	return t
}

// chooseChart lets a flag stand for its chart, and a chart for its flag.
func (t *trustFlags) chooseChart(kind string, named bool) (string, error) {
	t.tipping = t.tipping || kind == chartTipping
	switch {
	case t.tipping && named && kind != chartTipping:
		return "", usagef("--tipping has a chart of its own, and does not go with --chart %s", kind)
	case t.tipping:
		return chartTipping, nil
	}
	return kind, nil
}

// assess works out what the flags ask for, behind a progress bar.
func (a *app) assess(ctx context.Context, s *study.Study, t *trustFlags, level float64) (found report.Trust, err error) {
	if t.tipping {
		bar := a.startProgress(counting("searching", "rows"))
		found.Tipping, err = tipping.Find(ctx, s, level, bar.update)
		bar.stop()
	}
	return found, err
}

func counting(verb, things string) func(done, total int64) string {
	return func(done, total int64) string {
		return fmt.Sprintf("%s %s %s of %s %s", verb, meter(done, total), format.Count(int(done)), format.Count(int(total)), things)
	}
}

func newSheet(s *study.Study, kind string, extras chart.Extras, found report.Trust) (chart.Sheet, error) {
	if kind == chartTipping {
		return trustchart.TippingSheet(found.Tipping, s.Infer(extras.Diagnosis, extras.Level)), nil
	}
	return chart.NewSheet(s, chart.Kind(kind), extras)
}
