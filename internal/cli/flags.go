package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/table"
	"fulcrum/samples"
)

// dataFlags are the same for every command that reads data.
type dataFlags struct {
	request  dataset.Request
	drop     []string
	computed []string
	level    string
	predict  []string
	fit      fitFlags
	resume   bool
	// resumeMatching accepts the edits that still match a changed source.
	resumeMatching bool

	// Set by check.
	confidence float64
}

// addDataFlags adds the flags on reading a file, and of the others those that are named, or all.
func addDataFlags(command *cobra.Command, only ...string) *dataFlags {
	d := &dataFlags{}
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	f.SortFlags, command.Flags().SortFlags = false, false
	for _, role := range dataset.Roles {
		if role.IsControl() {
			continue
		}
		shorthand, usage := "", "the `column` that "+role.Purpose
		if !role.Optional {
			shorthand, usage = role.Name, "the `column` for "+role.Name+": a name, or a position from 1"
		}
		f.StringVarP(d.request.Columns.Of(role), role.Name, shorthand, "", usage)
	}
	d.fit.add(f, &d.request)
	f.StringVar(&d.request.Where, "where", "", "use only the rows that pass a `test`, such as 'age >= 18 and sex == \"F\"'")
	f.StringArrayVar(&d.computed, "column", nil, "compute a column from a `formula`, such as 'ratio = a / b'; may be repeated")
	f.StringArrayVar(&d.drop, "drop", nil, "leave these `rows` out of the fit, by number or label, such as 3,20-25,Iowa")
	f.BoolVar(&d.request.LogX, "log-x", false, "use the base-10 logarithm of x")
	f.BoolVar(&d.request.LogY, "log-y", false, "use the base-10 logarithm of y")
	addWordingFlags(f, &d.request.Settings)
	f.StringVar(&d.level, "level", "0.95", "the confidence `level` of intervals")
	f.StringArrayVar(&d.predict, "predict", nil, "predict y at this `x`; may be repeated, and the screen shows the last")
	f.BoolVar(&d.resume, "resume", false, "bring back the edits that were kept for these data")
	f.BoolVar(&d.resumeMatching, "resume-matching", false, "resume on a file that has changed, with the edits whose rows still match")
	f.VisitAll(func(flag *pflag.Flag) {
		if only == nil || slices.Contains(only, flag.Name) {
			command.Flags().AddFlag(flag)
		}
	})
	addReadingFlags(command, &d.request.Options)
	completeWith(command, "series", []string{"yes", "no"}, cobra.ShellCompDirectiveNoFileComp)
	command.Args = func(command *cobra.Command, args []string) error {
		if len(args) <= 1 {
			return nil
		}
		if err := misspeltCommand(command, args[0]); err != nil {
			return err
		}
		return errors.New("name just one file or sample; columns are chosen with -x and -y, and a name with spaces needs quotes")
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
		// A saved file or earlier work has columns and scales of its own, which these forms turn off.
		d.request.PlainX, d.request.PlainY = f.Changed("log-x") && !d.request.LogX, f.Changed("log-y") && !d.request.LogY
		for _, role := range dataset.Roles {
			if name := d.request.Columns.Of(role); role.Optional && !role.IsControl() && f.Changed(role.Name) && *name == "" {
				*name = dataset.NoColumn
			}
		}
		d.request.Where = strings.TrimSpace(d.request.Where)
		d.request.AllRows = f.Changed("where") && d.request.Where == ""
		d.resume = d.resume || d.resumeMatching
		if err := cmp.Or(d.fit.apply(f, &d.request), d.check()); err != nil {
			return usageError{err}
		}
		return nil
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

func (d *dataFlags) check() (err error) {
	d.confidence, err = explain.ParseLevel(d.level)
	if err != nil {
		return fmt.Errorf("--level: %w", err)
	}
	for _, text := range d.computed {
		definition := dataset.ParseDefinition(text)
		if slices.ContainsFunc(d.request.Definitions(), func(other dataset.Definition) bool { return other.Name == definition.Name }) {
			return fmt.Errorf("--column defines %s twice", table.Quote(definition.Name))
		}
		d.request.Define(definition)
	}
	return nil
}

// predictions reads the --predict values as values of the x column.
func (d *dataFlags) predictions(data dataset.Snapshot) (values []float64, err error) {
	for _, text := range d.predict {
		x, err := table.ParseValue(data.Column(data.Analysis.X).Kind, text)
		if err == nil && data.Analysis.LogX && x <= 0 {
			err = fmt.Errorf("%s has no logarithm", text)
		}
		if err != nil {
			return nil, usagef("--predict: %w", err)
		}
		values = append(values, x)
	}
	return values, nil
}
