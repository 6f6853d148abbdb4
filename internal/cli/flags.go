package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
	"fulcrum/samples"
)

// dataFlags are the same for every command that reads data.
type dataFlags struct {
	whole bool // columns with no role will be read too
	fair  bool // the study is to be the fair one for a change against its baseline

	request  dataset.Request
	drop     []string
	computed []string
	level    string
	predict  []string
	resume   bool
	// resumeMatching accepts the edits that still match a changed source.
	resumeMatching bool

	confidence float64 // level, once it is read
}

// addDataFlags adds the flags on reading a file, and of the others those that are named, or all.
func addDataFlags(command *cobra.Command, only ...string) *dataFlags {
	d := &dataFlags{}
	f, analysis := pflag.NewFlagSet("", pflag.ContinueOnError), analysisFlags()
	f.AddFlagSet(analysis)
	command.Flags().SortFlags = false
	f.StringArrayVar(&d.computed, "column", nil,
		"compute a column from a `formula`, such as 'ratio = a / b'; may be repeated")
	f.StringArrayVar(&d.drop, "drop", nil, "leave these `rows` out of the fit, by number or label, "+
		"such as 3,20-25,Iowa")
	f.StringVar(&d.level, "level", "0.95", "the confidence `level` of intervals")
	f.StringArrayVar(&d.predict, "predict", nil,
		"predict y at this `x`; may be repeated, and the screen shows the last")
	f.BoolVar(&d.resume, "resume", false, "bring back the edits that were kept for these data")
	f.BoolVar(&d.resumeMatching, "resume-matching", false,
		"resume on a file that has changed, with the edits whose rows still match")
	f.VisitAll(func(flag *pflag.Flag) {
		if only == nil || slices.Contains(only, flag.Name) {
			command.Flags().AddFlag(flag)
		}
	})
	addReadingFlags(command, &d.request.Options)
	completeWith(command, "series", []string{"yes", "no"}, cobra.ShellCompDirectiveNoFileComp)
	completeWith(command, "cluster", []string{"none"}, cobra.ShellCompDirectiveNoFileComp)
	command.Args = func(command *cobra.Command, args []string) error {
		if len(args) <= 1 {
			return nil
		}
		if err := misspeltCommand(command, args[0]); err != nil {
			return err
		}
		return errors.New("name just one file or sample; columns are chosen with -x and -y, " +
			"and a name with spaces needs quotes")
	}
	command.ValidArgsFunction = func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var names []string
		for _, name := range sampleNames() {
			if typed != "" && strings.HasPrefix(name, typed) {
				names = append(names, name)
			}
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	command.PreRunE = func(*cobra.Command, []string) error {
		d.resume = d.resume || d.resumeMatching
		if err := readAnalysis(analysis, d.computed, &d.request); err != nil {
			return usageError{err}
		}
		var err error
		d.confidence, err = format.ParseLevel(d.level)
		return inFlag("level", err)
	}
	return d
}

// misspeltCommand is an error if the word is close to the name of a subcommand.
func misspeltCommand(command *cobra.Command, word string) error {
	command.SuggestionsMinimumDistance = 2
	if alike := command.SuggestionsFor(word); len(alike) > 0 {
		return fmt.Errorf("there is no command named %s; did you mean %s?", word, alike[0])
	}
	return nil
}

func sampleNames() (names []string) {
	for _, s := range samples.All() {
		names = append(names, s.Name)
	}
	return names
}

// predictions reads the --predict values as values of the x column.
func (d *dataFlags) predictions(data dataset.Snapshot) (values []float64, err error) {
	for _, text := range d.predict {
		x, err := table.ParseValue(data.Column(data.Analysis.X).Kind, text)
		if err == nil && data.Analysis.LogX && x <= 0 {
			err = fmt.Errorf("%s has no logarithm", text)
		}
		if err != nil {
			return nil, inFlag("predict", err)
		}
		values = append(values, x)
	}
	return values, nil
}
