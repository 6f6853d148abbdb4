package cli

import (
	"errors"
	"fmt"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(message string, args ...any) error { return usageError{fmt.Errorf(message, args...)} }

// valuesOfType says what a flag of each of pflag's types takes.
var valuesOfType = map[string]string{
	"bool": "true or false", "int": "a whole number", "uint64": "a whole number from 0",
	"float64": "a number such as 0.5",
}

// explainFlagError rewords pflag's errors, which quote Go's own parsers.
func explainFlagError(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		name, cause := spellFlag(invalid.GetFlag().Name), invalid.Unwrap()
		if _, namesItself := invalid.GetFlag().Value.(readingFlag); namesItself {
			return cause
		}
		if values, ok := valuesOfType[invalid.GetFlag().Value.Type()]; ok {
			return fmt.Errorf("%s takes %s, not %q", name, values, invalid.GetValue())
		}
		return fmt.Errorf("%s: %w", name, cause)
	}
	if lacking, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("%s needs a value", spellFlag(lacking.GetFlag().Name))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	dashes, name := "--", unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		dashes, name = "-", letters
	}
	err = fmt.Errorf("unknown flag %s%s", dashes, name)
	nearest, fewest := "", min(3, len(name)/2+1)
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if edits := levenshtein.ComputeDistance(name, flag.Name); edits < fewest {
			nearest, fewest = flag.Name, edits
		}
	})
	if nearest != "" {
		err = fmt.Errorf("%w; did you mean %s?", err, spellFlag(nearest))
	}
	return err
}

// atMostOne accepts one argument or none.
func atMostOne(noun string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("name just one %s", noun)
		}
		return nil
	}
}

// refuseOthers refuses every flag of the command's own but mode, since the mode would ignore it.
func refuseOthers(command *cobra.Command, mode string) (err error) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && flag.Name != mode && err == nil {
			err = usagef("%s does not go with --%s", spellFlag(flag.Name), mode)
		}
	})
	return err
}

// completeWith offers a flag's values to a shell.
func completeWith(command *cobra.Command, flag string, values []string, directive cobra.ShellCompDirective) {
	// Fails only if there is no such flag.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, directive))
}

// inFlag names the flag whose value is wrong, if err is not nil.
func inFlag(name string, err error) error {
	if err == nil {
		return nil
	}
	return usagef("--%s: %w", name, err)
}
