package main

import (
	"bytes"
	"errors"
	"io/fs"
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
	var pages []file
	for queue := []*cobra.Command{cli.Commands()}; len(queue) > 0; queue = queue[1:] {
		command := queue[0]
		if !command.IsAvailableCommand() {
			continue
		}
		queue = append(queue, command.Commands()...)
		command.InitDefaultVersionFlag()
		command.LocalFlags().VisitAll(dropPlaceholderQuotes)
		command.DisableAutoGenTag = true
		var page bytes.Buffer
		if err := doc.GenMan(command, &doc.GenManHeader{Source: "fulcrum " + version, Manual: "User Commands"}, &page); err != nil {
			return nil, err
		}
		pages = append(pages, file{name: strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1", data: page.Bytes()})
	}
	return pages, nil
}

// dropPlaceholderQuotes removes the backquotes that name a flag's value in --help.
func dropPlaceholderQuotes(flag *pflag.Flag) { _, flag.Usage = pflag.UnquoteUsage(flag) }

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
