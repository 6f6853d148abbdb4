package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/table"
)

// addReadingFlags adds the flags that settle how a file is read.
func addReadingFlags(command *cobra.Command, options *table.Options) {
	for _, spec := range table.Flags {
		name := string(spec.Flag)
		flag := command.Flags().VarPF(readingFlag{spec.Flag, options}, name, "", spec.Usage)
		if spec.Flag == table.Transpose {
			flag.NoOptDefVal = "true"
		} else if spec.Choices != nil {
			completeWith(command, name, spec.Choices, cobra.ShellCompDirectiveNoFileComp)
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
