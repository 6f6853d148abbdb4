package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"fulcrum/internal/doc/layout"
)

const helpWidth = 80

// flagGroup is a heading in help, with the flags that commands share under it.
type flagGroup struct {
	title string
	names []string
	// briefIn lists the commands whose --help only names these flags.
	briefIn []string
}

func flagGroups(command *cobra.Command) []flagGroup {
	var reading []string
	for _, spec := range readingFlags {
		reading = append(reading, string(spec.Flag))
	}
	list, teaching := strings.Fields, []string{"lesson", "serve"}
	testing := list("tipping retest above below population-mean league later resample")
	if command.Flags().Lookup("resample") != nil { // elsewhere the seed is that of the simulations
		testing = append(testing, "seed")
	}
	return []flagGroup{
		{"Columns", list("x y label group size column"), teaching},
		{"Rows", list("where drop resume resume-matching"), teaching},
		{"The fit", list("log-x log-y degree origin control weight count cluster series level predict solve"),
			teaching},
		{"Testing a conclusion", testing, nil},
		{"Names and units", list("x-name y-name x-unit y-unit"), teaching},
		{"Reading a file", reading, list("lesson serve report plot pairs")},
		{"Every command", list("ascii theme help"), nil},
	}
}

// DescribeFlags lists all of a command's flags under their headings, for a manual page.
func DescribeFlags(command *cobra.Command, width int) string {
	return describeFlags(command, width, false)
}

func describeFlags(command *cobra.Command, width int, brief bool) string {
	all := command.Flags()
	all.AddFlagSet(command.InheritedFlags())
	groups := flagGroups(command)
	own := flagGroup{title: "Flags"}
	all.VisitAll(func(flag *pflag.Flag) {
		isShared := slices.ContainsFunc(groups, func(g flagGroup) bool { return slices.Contains(g.names, flag.Name) })
		if !isShared {
			own.names = append(own.names, flag.Name)
		}
	})
	var sections []string
	for _, group := range append([]flagGroup{own}, groups...) {
		set := pflag.NewFlagSet("", pflag.ContinueOnError)
		set.SortFlags = false
		var names []string
		for _, name := range group.names {
			if flag := all.Lookup(name); flag != nil {
				set.AddFlag(flag)
				names = append(names, spellFlag(name))
			}
		}
		switch {
		case names == nil:
		case brief && slices.Contains(group.briefIn, command.Name()):
			lines := layout.Wrap(strings.Join(names, " "), width-2)
			sections = append(sections, group.title+" (see `fulcrum --help`):\n  "+strings.Join(lines, "\n  ")+"\n")
		default:
			sections = append(sections, group.title+":\n"+set.FlagUsagesWrapped(width))
		}
	}
	return strings.Join(sections, "\n")
}

// spellFlag is a flag as it is typed.
func spellFlag(name string) string {
	if name == "x" || name == "y" {
		return "-" + name
	}
	return "--" + name
}

// printUsage writes the part of --help that follows a command's description.
func printUsage(command *cobra.Command) error {
	var commands strings.Builder
	for _, sub := range command.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&commands, "  %-11s %s\n", sub.Name(), sub.Short)
		}
	}
	sections := []string{"Usage:\n  " + command.UseLine() + "\n"}
	if command.HasExample() {
		sections = append(sections, "Examples:\n"+command.Example+"\n")
	}
	if commands.Len() > 0 {
		sections = append(sections, "Commands, each with its own --help:\n"+commands.String())
	}
	sections = append(sections, describeFlags(command, helpWidth, true))
	_, err := fmt.Fprint(command.OutOrStderr(), strings.Join(sections, "\n"))
	return err
}
