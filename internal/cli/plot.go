package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/export/figure"
	"fulcrum/views"
)

func (a *app) plotCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plot SOURCE",
		Short: "Print charts, or write them as SVG or PNG",
		Long: "Print charts, or write them as a 16:9 slide.\n" + sourceHelp + `

Charts:
  fit, scatter, residuals   the scatter plot over its residuals, or either alone
  influence, signs          where a point would pull most; why r has its sign
  diagnose                  five charts of the residuals; or one of them:
                            fitted, order, leverage, histogram or qq
  groups, together, means   by --group: side by side, on one chart, their means
  partial                   what is left with each --control held fixed
  fair                      a change against the mean of its two measurements
  tipping, retest, league   what --tipping, --retest and --league find
  resample                  both shuffle and bootstrap; or name just one`,
		Example: `  fulcrum plot cars
  fulcrum plot penguins --chart together -o penguins.svg
  fulcrum plot data.csv --chart diagnose -o checks.png`,
	}
	var extras charts.Extras
	var kind string
	var width, height int
	f := command.Flags()
	f.StringVar(&kind, "chart", string(charts.KindFit), "the `chart` to draw, from the list above")
	f.BoolVar(&extras.Bands, "bands", false, "draw the confidence and prediction bands")
	f.BoolVar(&extras.Robust, "robust", false, "draw the Theil-Sen line")
	f.BoolVar(&extras.Smooth, "lowess", false, "draw a LOWESS smooth")
	f.IntVar(&width, "width", 80, "the `columns` of a printed chart")
	f.IntVar(&height, "height", 24, "the `rows` of a printed chart")
	trust := addTrustFlags(command)
	output, data := addOutputFlags(command, ".svg", ".png"), addDataFlags(command)
	completeWith(command, "chart", chartNames(), cobra.ShellCompDirectiveNoFileComp)

	command.RunE = func(command *cobra.Command, args []string) error {
		if err := output.check(); err != nil {
			return err
		}
		picture, isPicture := figure.FormatOf(output.path)
		source, err := a.requiredSource(args, data)
		switch {
		case err != nil:
			return err
		case output.path != "" && !isPicture:
			return usagef("the file's name must end in .svg or .png")
		case !slices.Contains(chartNames(), kind):
			return usagef("--chart is one of %s", strings.Join(chartNames(), ", "))
		case width < views.MinWidth || height < views.MinHeight || width > 1000 || height > 500:
			return usagef("a printed chart is from %dx%d to 1000x500", views.MinWidth, views.MinHeight)
		}
		kind, err = trust.chooseChart(kind)
		if err != nil {
			return err
		}
		data.fair = kind == chartFair
		data.whole = data.fair || trust.later != ""
		s, err := a.study(command.Context(), source, data)
		if data.fair {
			kind = string(charts.KindFit)
		}
		if err != nil {
			return err
		}
		a.noteUnshown(s, kind, f.Changed)
		predictions, err := data.predictions(s.Snapshot)
		if err != nil {
			return err
		}
		for _, x := range predictions {
			extras.Predict = append(extras.Predict, s.PlottedX(x))
		}
		found, err := a.assess(command.Context(), s, trust, data.confidence)
		if err != nil {
			return err
		}
		stop := a.startWaiting("drawing")
		extras.Level, extras.Diagnosis = data.confidence, s.Diagnose()
		sheet, err := newSheet(s, kind, extras, found)
		stop()
		if err != nil {
			return err
		}
		if isPicture && (f.Changed("width") || f.Changed("height")) {
			a.notice("--width and --height are for a printed chart; an SVG or a PNG is always 16:9")
		}
		if isPicture && a.theme.given {
			a.notice("--theme is for a terminal; an SVG or a PNG is always on white")
		}
		if isPicture {
			defer a.startWaiting("writing")()
			return output.write(a.stdout, s.Source, func(w io.Writer) error { return figure.Write(w, sheet, picture) })
		}
		return a.printSheet(sheet, width, height)
	}
	return command
}

func (a *app) printSheet(sheet chart.Sheet, width, height int) error {
	theme := views.NewTheme(a.look().With(a.chosenLook()))
	wrap := func(text string) string { return strings.Join(layout.Wrap(theme.Spell(text), width), "\n") + "\n" }
	foot := wrap(sheet.Credit)
	if len(sheet.Notes) > 0 {
		foot = wrap(strings.Join(sheet.Notes, " ")) + foot
	}
	_, err := io.WriteString(a.stdout, wrap(sheet.Title)+wrap(sheet.Subtitle)+theme.DrawSheet(sheet,
		width, height-3)+foot)
	return err
}
