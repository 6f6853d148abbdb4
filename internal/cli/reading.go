package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/table"
)

// readingFlags lists the flags that settle how a file is read, in the order of the help.
var readingFlags = []struct {
	table.Flag
	usage string
}{
	{table.Sheet, "the workbook's `sheet` (default: the first with a table)"},
	{table.Encoding, "the text `encoding`, such as windows-1252 (default: UTF-8, or as a BOM says)"},
	{table.Delimiter, "the `character` between fields, or tab or space"},
	{table.HeaderRow, "the `line` with the column names, or 0 for none"},
	{table.FirstLine, "the `line` of the first row of data"},
	{table.LastLine, "the last `line` of the table, or end"},
	{table.Transpose, "each variable is a row, not a column"},
	{table.Missing, "`codes` that stand for a missing value, such as -999 or age=99, or none"},
	{table.Decimal, "the decimal `mark`: dot or comma"},
	{table.DateOrder, "the `order` of a date such as 03/04/20: dmy, mdy or ymd"},
	{table.FirstYear, "the earliest `year` that two digits can stand for"},
	{table.ReadAs, "read one column another way, as `column=form`: " + strings.Join(table.ColumnForms, ", ") +
		" or unit:kg"},
	{table.Align, "the `side` from which rows match a header of another length: left, right or strict"},
	{table.Multiline, "whether quotes can hold a line break: `yes` or no"},
	{table.HiddenRows, "`keep` or skip a sheet's hidden rows"},
	{table.Subtotals, "`keep` or skip rows among the data that are called totals (default: skip if they add up)"},
	{table.DroppedColumn, "whether a TRUE/FALSE column named dropped holds fulcrum's `marks` or your data"},
}

func addReadingFlags(command *cobra.Command, options *table.Options) {
	for _, spec := range readingFlags {
		name := string(spec.Flag)
		flag := command.Flags().VarPF(readingFlag{spec.Flag, options}, name, "", spec.usage)
		if spec.Flag == table.Transpose {
			flag.NoOptDefVal = "true"
		} else if choices := table.Choices[spec.Flag]; choices != nil {
			completeWith(command, name, choices, cobra.ShellCompDirectiveNoFileComp)
		}
	}
}

// readingFlag is a pflag.Value that adds to the options.
type readingFlag struct {
	flag    table.Flag
	options *table.Options
}

func (r readingFlag) Set(text string) error {
	values := []string{text}
	if r.flag == table.Missing {
		// In "a, b=-9,-99" the commas before the sign belong to the column's name.
		values = strings.Split(text, ",")
		if column, codes := (table.Setting{Value: text}).CutColumn(); strings.Count(text, "=") == 1 {
			values = strings.Split(column+"="+strings.ReplaceAll(codes, ",", "\n"+column+"="), "\n")
		}
	}
	for _, value := range values {
		if value == "" {
			continue
		}
		setting, err := table.NewSetting(r.flag, value)
		if err != nil {
			return err
		}
		*r.options = r.options.With(setting)
	}
	return nil
}

func (r readingFlag) String() string { return r.options.Get(r.flag) }

func (r readingFlag) Type() string {
	if r.flag == table.Transpose {
		return "bool"
	}
	return "string"
}
