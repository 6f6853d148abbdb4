package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal"
	"fulcrum/model"
	"fulcrum/model/library"
	"fulcrum/views"
)

// screenFlags are for the commands that show the explorer.
type screenFlags struct {
	*dataFlags
	seed    uint64
	present bool
}

func addScreenFlags(command *cobra.Command) *screenFlags {
	s := &screenFlags{dataFlags: addDataFlags(command)}
	command.Flags().Uint64Var(&s.seed, "seed", 0, "repeat the simulations of this `seed` (default: a random one)")
	command.Flags().BoolVar(&s.present, "present", false, "start in the mode for a projector")
	check := command.PreRunE
	command.PreRunE = func(command *cobra.Command, args []string) error {
		if !command.Flags().Changed("seed") {
			s.seed = freshSeed()
		}
		return check(command, args)
	}
	return s
}

// freshSeed is short, so that it can be read off a projector.
func freshSeed() uint64 { return 1 + rand.Uint64N(9999) }

func (a *app) exploreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fulcrum [SOURCE]",
		Short: "Explore correlation and simple linear regression in the terminal",
		Long: `Drop, add and drag points on a scatter plot, and watch r, the slope, R^2 and the
residuals change. Press ? on any screen to see what you can do.

SOURCE is a file, a sample's name, "blank", or - for standard input. With none,
fulcrum opens the florida-2000 sample. Where there is no terminal to draw on,
it prints the report instead.`,
		Example: `  fulcrum
  fulcrum anscombe-3
  fulcrum data.csv -x height -y weight
  fulcrum data.csv --resume
  fulcrum lesson tour`,
	}
	flags := addScreenFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		err := a.exploreOrReport(command.Context(), a.source(args), flags)
		if errors.Is(err, load.ErrNoSource) && len(args) > 0 {
			if misspelt := misspeltCommand(command, args[0]); misspelt != nil {
				return fmt.Errorf("%w, and %w", err, misspelt)
			}
		}
		return err
	}
	return command
}

func (a *app) exploreOrReport(ctx context.Context, source string, flags *screenFlags) error {
	if !a.hasScreen() {
		return a.report(ctx, source, flags.dataFlags, &trustFlags{}, report.Options{}, &outputFlags{})
	}
	config, err := a.configure(ctx, source, flags)
	if err != nil {
		return err
	}
	return a.explore(ctx, config)
}

// quickFile is the size up to which a file is read before the screen opens, so
// that a mistake in it is one line and no flash of the screen.
const quickFile = 256 << 10

// configure sets a model up with the user's own files and kept work.
func (a *app) configure(ctx context.Context, source string, flags *screenFlags) (model.Config, error) {
	config := model.Config{
		Theme: views.NewTheme(a.look()), Look: a.chosenLook(),
		Seed: flags.seed, Level: flags.confidence, Present: flags.present,
		Files: files{}, Store: workspace.New(a.getenv), Resumed: flags.resume,
	}
	config.Predict = func(data dataset.Snapshot) []float64 {
		values, _ := flags.predictions(data) // checked by Load
		return values
	}
	fetch := a.loader(source, flags.dataFlags)
	config.Load = func(ctx context.Context, answered dataset.Request) (*dataset.Dataset, error) {
		data, err := fetch(ctx, answered)
		if err == nil {
			_, err = flags.predictions(data.Now())
		}
		if err == nil && data.Source().Table.Rows >= 1_000_000 {
			// Columns hold no pointers, so collecting often costs little, and keeps
			// each job's scratch from doubling the memory in use.
			debug.SetGCPercent(10)
		}
		return data, err
	}

	info, err := os.Stat(source)
	isPiped := source == standardInput && !terminal.IsTerminal(a.stdin)
	isSlowFile := err == nil && !info.IsDir() && (!info.Mode().IsRegular() || info.Size() > quickFile)
	if isPiped || isSlowFile {
		return config, nil
	}
	config.Data, err = config.Load(ctx, dataset.Request{})
	if library.CanAsk(err) {
		config.Data, err = nil, nil // the screen asks
	}
	return config, err
}

// explore runs a model on the user's terminal, and keeps its edits however it ends.
func (a *app) explore(ctx context.Context, config model.Config) error {
	m := model.New(ctx, config)
	err := terminal.Run(ctx, m, a.stdin, a.stdout)
	if lost := m.Close(); lost != nil {
		a.notice(fmt.Sprintf("your edits could not be kept: %v", lost))
	} else if m.KeptEdits() && err == nil {
		a.notice("your edits are kept; `fulcrum --resume` brings back the latest")
	}
	if errors.Is(m.Failure(), library.ErrCancelled) {
		return context.Canceled
	}
	if err == nil {
		err = m.Failure()
	}
	return err
}
