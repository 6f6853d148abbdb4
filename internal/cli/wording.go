package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
)

// addWordingFlags adds the flags that say what the columns are, where a file cannot.
func addWordingFlags(f *pflag.FlagSet, settings *dataset.Settings) {
	unitInto := func(field *string) func(string) error {
		return func(unit string) error {
			*field = strings.TrimSpace(unit)
			return explain.CheckUnit(*field, false)
		}
	}
	nameInto := func(field *string) func(string) error {
		return func(name string) error {
			*field = strings.TrimSpace(name)
			return explain.CheckName(*field)
		}
	}
	f.Func("x-name", "the `name` of x in sentences and on axes (default: the column's)", nameInto(&settings.XName))
	f.Func("y-name", "the `name` of y", nameInto(&settings.YName))
	f.Func("x-unit", "the `unit` of x, such as kg, for sentences and axes (default: from the header or cells)", unitInto(&settings.XUnit))
	f.Func("y-unit", "the `unit` of y", unitInto(&settings.YUnit))
	f.Func("series", "whether the rows are a time series, `yes` or no (default: yes if x is a time)", func(answer string) error {
		settings.Series = dataset.Series(strings.ToLower(answer))
		if settings.Series != dataset.SeriesYes && settings.Series != dataset.SeriesNo {
			return errors.New("it takes yes or no")
		}
		return nil
	})
}
