package cli

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"fulcrum/internal/explain/report"
	"fulcrum/internal/export/page"
)

const sourceHelp = "SOURCE is a file, a sample's name, or - for standard input."

func (a *app) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report SOURCE",
		Short: "Print the analysis as text, JSON or Markdown",
		Long:  "Print what the data show, then the tables, then the charts.\n" + sourceHelp,
		Example: `  fulcrum report florida-2000 --drop 50
  fulcrum report cars --brief
  fulcrum report data.csv -x height -y weight --predict 180 --markdown
  fulcrum report anscombe-3 --points --json`,
	}
	var options report.Options
	f := command.Flags()
	f.BoolVar(&options.Brief, "brief", false, "write only a paragraph to paste into a lab report")
	f.BoolVar(&options.Points, "points", false, "add each point's residual, leverage and influence")
	f.BoolVar(&options.Robust, "robust", false, "add Spearman's rank correlation and the Theil-Sen line")
	trust := addTrustFlags(command)
	output, data := addOutputFlags(command, ".txt", ".md", ".json"), addDataFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := cmp.Or(output.check(), trust.check()); err != nil {
			return err
		}
		if options.Brief && (output.form() == page.JSON || options.Points || options.Robust) {
			return usagef("--brief is one paragraph, and does not go with --json, --points or --robust")
		}
		source, err := a.requiredSource(args, data)
		if err != nil {
			return err
		}
		return a.report(command.Context(), source, data, trust, options, output)
	}
	return command
}

func (a *app) requiredSource(args []string, data *dataFlags) (string, error) {
	source := a.source(args)
	if source == "" && !data.resume {
		return "", usagef("name a file or a sample, or pipe data in")
	}
	return source, nil
}

func (a *app) report(
	ctx context.Context, source string, data *dataFlags, trust *trustFlags, options report.Options, output *outputFlags,
) error {
	data.whole = trust.later != ""
	s, err := a.study(ctx, source, data)
	if err != nil {
		return err
	}
	options.Level = data.confidence
	options.Predict, err = data.predictions(s.Snapshot)
	if err != nil {
		return err
	}
	options.Trust, err = a.assess(ctx, s, trust, data.confidence)
	if err != nil {
		return err
	}
	var bar *progress
	options.Progress = func(done, total int64) {
		if bar != nil {
			bar.update(done, total)
		}
	}
	stop := a.startWaiting("analysing")
	r, err := report.New(s, options)
	stop()
	if err != nil {
		return err
	}
	if output.path != "" || isPlainFile(a.stdout) { // a bar would write over a terminal's own output, or a pager's
		bar = a.startProgress(counting("writing", "rows"))
		defer bar.stop()
	}
	return output.write(a.stdout, s.Source, func(w io.Writer) error { return page.Write(w, r, a.pageOptions(output)) })
}

func isPlainFile(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
