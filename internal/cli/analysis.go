package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// analysisFlags declares the flags that [dataset.Request.Set] reads, each named as its role or setting is.
func analysisFlags() *pflag.FlagSet {
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	f.StringP("x", "x", "", "the `column` for x: a name, or a position from 1")
	f.StringP("y", "y", "", "the `column` for y: a name, or a position from 1")
	f.String("label", "", "the `column` that names each point")
	f.String("group", "", "the `column` that splits the rows into groups")
	f.String("size", "", "the `column` that sets each mark's size")
	f.String("weight", "", "the `column` that gives each y's precision, as for averages")
	f.String("count", "", "the `column` that says how many identical cases each row stands for")
	f.String("cluster", "", "the `column` whose values make rows alike, such as school or subject, "+
		"or none (default: found)")
	f.StringArray("control", nil, "hold this `column` fixed, or factor(column) if its numbers are codes; "+
		"may be repeated")
	f.Int("degree", 1, "the `degree`: 1 for a line, 2 for a parabola, 3 for a cubic")
	f.Bool("origin", false, "hold the line to the origin")
	f.StringArray("solve", nil, "find the x at which the fit reaches this `y`, with an interval; may be repeated")
	f.String("where", "", "use only the rows that pass a `test`, such as 'age >= 18 and sex == \"F\"'")
	f.Bool("log-x", false, "use the base-10 logarithm of x")
	f.Bool("log-y", false, "use the base-10 logarithm of y")
	f.String("x-name", "", "the `name` of x in sentences and on axes (default: the column's)")
	f.String("y-name", "", "the `name` of y")
	f.String("x-unit", "", "the `unit` of x, such as kg, for sentences and axes (default: from the header or cells)")
	f.String("y-unit", "", "the `unit` of y")
	f.String("series", "", "whether the rows are a time series, `yes` or no (default: yes if x is a time)")
	return f
}

// readAnalysis puts the analysisFlags that were given, and the computed columns, into a request.
func readAnalysis(f *pflag.FlagSet, computed []string, r *dataset.Request) (err error) {
	f.VisitAll(func(flag *pflag.Flag) { // by name, so --origin follows --degree
		values := []string{flag.Value.String()}
		if list, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = list.GetSlice()
		}
		if flag.Changed {
			err = cmp.Or(err, r.Set(flag.Name, values...))
		}
	})
	r.Series = dataset.Series(strings.ToLower(string(r.Series)))
	for _, text := range computed {
		definition := dataset.ParseDefinition(text)
		if slices.ContainsFunc(r.Definitions(),
			func(other dataset.Definition) bool { return other.Name == definition.Name }) {
			return fmt.Errorf("--column defines %s twice", table.Quote(definition.Name))
		}
		r.Define(definition)
	}
	return cmp.Or(checkAnalysis(f, r), err)
}

// checkAnalysis finds what is wrong before any data are read.
func checkAnalysis(f *pflag.FlagSet, r *dataset.Request) error {
	degree, _ := f.GetInt("degree") // it is declared so
	isChosen := func(name string) bool { return name != "" && name != dataset.NoColumn }
	switch {
	case f.Changed("series") && r.Series != dataset.SeriesYes && r.Series != dataset.SeriesNo:
		return errors.New("--series: it takes yes or no")
	case degree < 1 || degree > stats.MaxDegree:
		return errors.New("--degree is 1, 2 or 3")
	case degree > 1 && !(stats.Model{Degree: uint8(degree), Origin: r.Origin}).Valid():
		return errors.New("--origin does not go with --degree: only a straight line can be held to the origin")
	case isChosen(r.Columns.Weight) && isChosen(r.Columns.Count):
		return errors.New("choose --weight or --count, not both: weights are for a y that is an average, " +
			"and counts for identical cases")
	case isChosen(r.Columns.Control) && (degree > 1 || r.Origin):
		return inFlag("control", errors.New(explain.WhyNoControls(stats.Model{Degree: r.Degree, Origin: r.Origin})))
	}
	return cmp.Or(inFlag("x-name", explain.CheckName(r.XName)), inFlag("y-name", explain.CheckName(r.YName)),
		inFlag("x-unit", explain.CheckUnit(r.XUnit, false)), inFlag("y-unit", explain.CheckUnit(r.YUnit, false)))
}
