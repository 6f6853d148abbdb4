package cli

import (
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/table"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/export/figure"
	"fulcrum/internal/export/page"
)

func (a *app) pairsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pairs SOURCE",
		Short: "Correlate every pair of columns, and mark each r that misleads",
		Long:  "Correlate every pair of numeric columns, and mark each r that misleads.\n" + sourceHelp,
		Example: `  fulcrum pairs penguins
  fulcrum pairs penguins -y body_mass_g --spearman
  fulcrum pairs penguins --where 'species == "Gentoo"' -o pairs.svg`,
	}
	var spearman bool
	f := command.Flags()
	f.BoolVar(&spearman, "spearman", false, "use Spearman's rank correlation")
	output := addOutputFlags(command, ".txt", ".md", ".json", ".svg", ".png")
	data := addDataFlags(command, "y", "label", "group", "weight", "count", "where", "column",
		"drop", "resume", "resume-matching")
	f.Lookup("y").Usage = "rank the other columns against this `column`"
	f.Lookup("group").Usage = "look for reversals in the groups of this `column`, not of the first text columns"
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := output.check(); err != nil {
			return err
		}
		source, err := a.requiredSource(args, data)
		if err != nil {
			return err
		}
		loaded, err := a.loadWithProgress(command.Context(), source, data)
		if err != nil {
			return err
		}
		stop := a.startWaiting("correlating")
		m, err := pairtext.New(command.Context(), loaded.Now(), spearman)
		stop()
		if err != nil {
			return err
		}
		for _, j := range slices.Sorted(maps.Keys(m.InDoubt)) {
			a.notice("left out " + table.Quote(m.Data.Column(j).Name) + ": " + m.InDoubt[j].Error())
		}
		for _, warning := range m.Data.Table.Warnings(m.Data.Inputs(m.Columns...)...) {
			a.notice(warning)
		}
		if len(m.Columns) < 2 {
			return errors.New("a matrix needs two numeric columns")
		}
		y, tiles := table.None, charts.PairTiles(m)
		if f.Changed("y") {
			y = slices.Index(m.Columns, m.Data.Analysis.Y)
			tiles = charts.RankedTiles(m, y)
		}
		return output.write(a.stdout, m.Data.Source, func(w io.Writer) error {
			if picture, ok := figure.FormatOf(output.path); ok {
				return figure.Write(w, charts.PairsSheet(m, tiles), picture)
			}
			return page.Write(w, report.Pairs{Matrix: m, Y: y}, a.pageOptions(output))
		})
	}
	return command
}
