// Package cli is fulcrum's commands and flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/format"
	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal"
	"fulcrum/internal/terminal/display"
)

// Exit statuses.
const (
	exitFailed      = 1 // bad data or I/O
	exitUsage       = 2
	exitInterrupted = 130
)

// version is set by the release build.
var version string

// app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	ascii          bool
	theme          themeFlag
	// started is set once the flags and arguments have been accepted.
	started bool
}

// Run carries out a command line, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, getenv: os.Getenv}
	root := a.commands()
	root.SetArgs(append([]string{}, args...)) // with nil, cobra would read os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletionCommand(root)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if signal, ok := errors.AsType[*terminal.SignalError](err); ok {
		return signal.ExitCode()
	}
	if crash, ok := errors.AsType[*terminal.PanicError](err); ok {
		fmt.Fprintln(stderr, "fulcrum:", crash)
		return exitFailed
	}
	if errors.Is(err, context.Canceled) {
		a.notice("cancelled")
		return exitInterrupted
	}
	if _, usage := errors.AsType[usageError](err); usage || !a.started {
		a.notice(fmt.Sprintf("%v (see `%s --help`)", err, command.CommandPath()))
		return exitUsage
	}
	a.notice(err.Error())
	return exitFailed
}

// Commands is the tree of commands, from which the manual and completions are made.
func Commands() *cobra.Command { return (&app{getenv: os.Getenv}).commands() }

func (a *app) commands() *cobra.Command {
	root := a.exploreCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage, root.DisableAutoGenTag = buildVersion(), true, true, true
	root.SetVersionTemplate("fulcrum {{.Version}}\n")
	root.PersistentFlags().BoolVar(&a.ascii, "ascii", false, "use only 7-bit characters")
	root.PersistentFlags().Var(&a.theme, "theme", "for charts on a terminal, its `background`: dark, light, or auto")
	completeWith(root, "theme", display.ShadeNames, cobra.ShellCompDirectiveNoFileComp)
	root.PersistentPreRun = func(*cobra.Command, []string) { a.started = true }
	root.SetUsageFunc(printUsage)
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(a.reportCommand(), a.plotCommand(), a.pairsCommand(), a.samplesCommand(), a.simulateCommand(),
		a.lessonCommand(), a.serveCommand(), a.marksCommand())
	for _, command := range root.Commands() {
		command.Flags().SortFlags = false
	}
	return root
}

// addCompletionCommand refuses an unknown shell, for which cobra would print help to a shell that is waiting for a
// script.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	command, _, _ := root.Find([]string{"completion"})
	command.Args = cobra.ArbitraryArgs
	command.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "0.3.0-dev"
}

// look is what standard output can show: styles on a terminal, and none otherwise.
func (a *app) look() display.Look {
	look := terminal.Detect(a.getenv)
	if a.ascii {
		look.Glyphs = display.ASCII
	}
	if !a.hasScreen() {
		look.Colours = display.NoStyle
	}
	return look
}

func (a *app) writesASCII() bool { return a.look().Glyphs == display.ASCII }

// chosenLook is the look that is remembered for a terminal, under --theme and --ascii.
func (a *app) chosenLook() (choice display.Choice) {
	if a.hasScreen() {
		choice = workspace.New(a.getenv).Look()
	}
	choice.Unicode = choice.Unicode && !a.ascii
	if a.theme.given {
		choice.Shade = a.theme.shade
	}
	return choice
}

// themeFlag is --theme.
type themeFlag struct {
	shade display.Shade
	given bool
}

func (*themeFlag) Type() string { return "string" }

func (*themeFlag) String() string { return "" }

func (f *themeFlag) Set(name string) error {
	at := slices.Index(display.ShadeNames, name)
	if at < 0 {
		return errors.New("it takes dark, light or auto")
	}
	f.shade, f.given = display.Shade(at), true
	return nil
}

func (a *app) hasScreen() bool { return terminal.IsTerminal(a.stdout) && a.getenv("TERM") != "dumb" }

// spell makes one line safe to print.
func (a *app) spell(text string) string {
	text = format.Clean(text)
	if a.writesASCII() {
		return format.ASCII(text)
	}
	return text
}

func (a *app) notice(text string) { fmt.Fprintln(a.stderr, "fulcrum:", a.spell(text)) }

// print writes lines to standard output.
func (a *app) print(lines ...string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(a.spell(line) + "\n")
	}
	_, err := io.WriteString(a.stdout, text.String())
	return err
}
