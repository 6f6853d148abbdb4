package main

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"fulcrum/internal/cli"
)

// documents keeps the repository's layout, so that links between pages work.
func documents(repository fs.FS) ([]file, error) {
	var files []file
	for _, top := range []string{"README.md", "CHANGELOG.md", "docs"} {
		err := fs.WalkDir(repository, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			data, err := fs.ReadFile(repository, name)
			files = append(files, file{name: name, data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// manPages has a page for each command.
func manPages(version string) ([]file, error) {
	commands := []*cobra.Command{cli.Commands()}
	for i := 0; i < len(commands); i++ {
		describeFlags(commands[i])
		commands = append(commands, commands[i].Commands()...)
	}
	var pages []file
	for _, command := range commands {
		if !command.IsAvailableCommand() {
			continue
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true }) // already described
		command.DisableAutoGenTag = true
		var page bytes.Buffer
		if err := doc.GenMan(command, &doc.GenManHeader{Source: "fulcrum " + version, Manual: "User Commands"},
			&page); err != nil {
			return nil, err
		}
		pages = append(pages, file{name: strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1",
			data: page.Bytes()})
	}
	return pages, nil
}

// indentedLines are a table in a command's help, which Markdown would run together.
var indentedLines = regexp.MustCompile(`(?m)(^  .*\n)+`)

// describeFlags lists the flags as --help does. Cobra's own list shows zero
// values as if they were defaults: --seed=0 for a seed that is random.
func describeFlags(command *cobra.Command) {
	const width = 72 // of an 80-column page, less its indent
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()
	command.Use += " [flags]"
	description := indentedLines.ReplaceAllString(cmp.Or(command.Long, command.Short)+"\n", "\n```\n$0```\n")
	command.Long = description + "\n\n# OPTIONS\n```\n" + cli.DescribeFlags(command, width) + "```"
}

// completion is a shell's script, and its place under /usr on Debian.
type completion struct {
	file
	installed string
}

func completions() ([]completion, error) {
	root := cli.Commands()
	var bash, zsh, fish, powerShell bytes.Buffer
	err := errors.Join(root.GenBashCompletionV2(&bash, true), root.GenZshCompletion(&zsh),
		root.GenFishCompletion(&fish, true), root.GenPowerShellCompletionWithDesc(&powerShell))
	return []completion{
		{file{name: "fulcrum.bash", data: bash.Bytes()}, "share/bash-completion/completions/fulcrum"},
		{file{name: "_fulcrum", data: zsh.Bytes()}, "share/zsh/vendor-completions/_fulcrum"},
		{file{name: "fulcrum.fish", data: fish.Bytes()}, "share/fish/vendor_completions.d/fulcrum.fish"},
		{file{name: "fulcrum.ps1", data: powerShell.Bytes()}, "share/fulcrum/fulcrum.ps1"},
	}, err
}
