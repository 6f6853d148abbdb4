package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/safefile"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/samples"
)

// dataFlags are the same for every command that reads data.
type dataFlags struct {
	request   dataset.Request
	headerRow int
	drop      []string
	level     string
	predict   []string
	resume    bool

	// Set by check.
	dropped    []span
	confidence float64
}

// span is rows from first to last, counted from 1.
type span struct{ first, last int }

func addDataFlags(command *cobra.Command) *dataFlags {
	d := &dataFlags{}
	f, options := command.Flags(), &d.request.Options
	f.SortFlags = false
	for _, role := range dataset.Roles {
		shorthand, usage := "", "the `column` that "+role.Purpose
		if !role.Optional {
			shorthand, usage = role.Name, "the `column` for "+role.Name+": a name, or a position from 1"
		}
		f.StringVarP(d.request.Columns.Of(role), role.Name, shorthand, "", usage)
	}
	f.StringSliceVar(&d.drop, "drop", nil, "`rows` to leave out of the fit, such as 3,11,20-25")
	f.BoolVar(&d.request.LogX, "log-x", false, "use the base-10 logarithm of x")
	f.BoolVar(&d.request.LogY, "log-y", false, "use the base-10 logarithm of y")
	addWordingFlags(f, &d.request.Settings)
	f.StringVar(&d.level, "level", "0.95", "the confidence `level` of intervals")
	f.StringArrayVar(&d.predict, "predict", nil, "predict y at this `x`; may be repeated, and the screen shows the last")
	f.BoolVar(&d.resume, "resume", false, "bring back the edits that were kept for these data")
	f.StringVar(&options.Sheet, "sheet", "", "the workbook's `sheet` (default: the first with a table)")
	f.StringVar(&options.Encoding, "encoding", "", "the text `encoding`, such as windows-1252 (default: UTF-8, or as a BOM says)")
	f.StringVar(&options.Delimiter, "delimiter", "", "the `character` between fields, or tab or space")
	f.StringVar(&options.Decimal, "decimal", "", "the decimal `mark`: dot or comma")
	f.StringVar(&options.DateOrder, "date-order", "", "the `order` of a date such as 03/04/2020: dmy or mdy")
	f.IntVar(&d.headerRow, "header-row", 0, "the `line` with the column names, or 0 for none")
	command.Args = func(command *cobra.Command, args []string) error {
		if len(args) <= 1 {
			return nil
		}
		command.SuggestionsMinimumDistance = 2
		if alike := command.SuggestionsFor(args[0]); len(alike) > 0 {
			return fmt.Errorf("there is no command named %s; did you mean %s?", args[0], alike[0])
		}
		return errors.New("name just one; columns are chosen with -x and -y, and a name with spaces needs quotes")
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
		options.HeaderRow = d.headerRow
		if f.Changed("header-row") && d.headerRow == 0 {
			options.HeaderRow = table.NoHeader
		}
		if err := d.check(); err != nil {
			return usageError{err}
		}
		return nil
	}
	return d
}

func sampleNames() (names []string) {
	for _, s := range samples.All() {
		names = append(names, s.Name)
	}
	return names
}

func (d *dataFlags) check() (err error) {
	if d.headerRow < 0 {
		return errors.New("--header-row takes a line number, or 0 for none")
	}
	d.confidence, err = study.ParseLevel(d.level)
	if err != nil {
		return fmt.Errorf("--level: %w", err)
	}
	for _, text := range d.drop {
		from, to, isSpan := strings.Cut(text, "-")
		if !isSpan {
			to = from
		}
		first, badFirst := strconv.Atoi(strings.TrimSpace(from))
		last, badLast := strconv.Atoi(strings.TrimSpace(to))
		if badFirst != nil || badLast != nil || first < 1 || last < first {
			return fmt.Errorf("--drop takes row numbers from 1, such as 3,11,20-25, not %q", text)
		}
		d.dropped = append(d.dropped, span{first, last})
	}
	return d.request.Options.Validate()
}

// rechoose lets the flags that were given override the analysis that was kept with earlier work.
func (d *dataFlags) rechoose(data *dataset.Dataset) error {
	asked, kept, t := d.request, data.Analysis(), data.Source().Table
	if asked.Columns == (dataset.Columns[string]{}) && asked.Settings == (dataset.Settings{}) {
		return nil
	}
	names := kept.Positions()
	for _, role := range dataset.Roles {
		*names.Of(role) = cmp.Or(*asked.Columns.Of(role), *names.Of(role))
	}
	columns, err := dataset.Choose(t, names)
	if err != nil {
		return err
	}
	a := kept.WithColumns(columns)
	a.LogX, a.LogY = asked.LogX || a.LogX, asked.LogY || a.LogY
	a.XUnit, a.YUnit = cmp.Or(asked.XUnit, a.XUnit), cmp.Or(asked.YUnit, a.YUnit)
	a.Series = cmp.Or(asked.Series, a.Series)
	if err := a.Check(t); err != nil {
		return err
	}
	data.SetAnalysis(a)
	return nil
}

func (d *dataFlags) applyDrops(data *dataset.Dataset) error {
	var rows []int
	set := data.Now().Set
	for _, s := range d.dropped {
		if s.last > set.Len() {
			return usagef("--drop: there is no row %d; the data have %s", s.last, format.Plural(set.Len(), "row"))
		}
		for row := s.first - 1; row < s.last; row++ {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return data.Do(dataset.Edit{Op: dataset.Drop, Rows: points.RowsOf(rows...)})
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

// outputFlags send a result to a file.
type outputFlags struct {
	path  string
	force bool
}

func addOutputFlags(command *cobra.Command, what string) *outputFlags {
	o := &outputFlags{}
	command.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`"+what)
	command.Flags().BoolVar(&o.force, "force", false, "replace the file if it exists")
	return o
}

func (o *outputFlags) write(stdout io.Writer, write func(io.Writer) error) error {
	if o.path == "" {
		return write(stdout)
	}
	err := safefile.Write(o.path, safefile.Options{Replace: o.force}, write)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; --force replaces it", o.path)
	}
	return err
}
