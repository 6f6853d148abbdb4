package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/doc/layout"
	"fulcrum/internal/export/page"
	"fulcrum/internal/format"
	"fulcrum/internal/store/safefile"
	"fulcrum/internal/terminal"
	"fulcrum/internal/terminal/display"
	"fulcrum/views"
)

// outputFlags send a result to a file, and choose its form.
type outputFlags struct {
	path                      string
	force, asJSON, asMarkdown bool
	// endings are those of the files that the command can write.
	endings []string
	// ending is the one that stands for the chosen form, or "" for the command's usual form. check sets it.
	ending string
}

// formEndings are the endings that promise a form. A file with any other gets a command's usual form.
var formEndings = strings.Fields(".json .md .svg .png .csv .pdf .html .docx .xlsx .jpg .jpeg")

func addOutputFlags(command *cobra.Command, endings ...string) *outputFlags {
	o, f := &outputFlags{endings: endings}, command.Flags()
	if slices.Contains(endings, ".json") {
		f.BoolVar(&o.asJSON, "json", false, "write JSON")
	}
	if slices.Contains(endings, ".md") {
		f.BoolVar(&o.asMarkdown, "markdown", false, "write Markdown")
	}
	f.StringVarP(&o.path, "output", "o", "", "write to this `file`; "+format.And(endings)+" choose the form")
	f.BoolVar(&o.force, "force", false, "replace the file if it exists")
	return o
}

// check settles the form, before any data are read.
func (o *outputFlags) check() error {
	if o.path == "-" {
		o.path = ""
	}
	if ending := strings.ToLower(filepath.Ext(o.path)); slices.Contains(formEndings, ending) {
		o.ending = ending
	}
	switch {
	case o.ending != "" && !slices.Contains(o.endings, o.ending):
		return usagef("-o cannot write %s here, only %s", o.ending, format.And(o.endings))
	case o.asJSON && o.asMarkdown:
		return usagef("choose --json or --markdown, not both")
	case o.asJSON && o.ending != "" && o.ending != ".json":
		return usagef("--json does not go with a file that ends in %s", o.ending)
	case o.asMarkdown && o.ending != "" && o.ending != ".md":
		return usagef("--markdown does not go with a file that ends in %s", o.ending)
	case o.asJSON:
		o.ending = ".json"
	case o.asMarkdown:
		o.ending = ".md"
	}
	return nil
}

func (o *outputFlags) form() page.Form {
	switch o.ending {
	case ".json":
		return page.JSON
	case ".md":
		return page.Markdown
	}
	return page.Text
}

// pageOptions fits a report to where it goes. A Markdown document keeps every character, whatever the terminal can
// show.
func (a *app) pageOptions(o *outputFlags) page.Options {
	options := page.Options{Form: o.form(), Pen: views.PlainTheme(a.writesASCII())}
	switch onScreen := o.path == "" && a.hasScreen(); {
	case options.Form == page.Markdown && !onScreen:
		options.Pen = views.PlainTheme(a.ascii)
	case options.Form == page.Text && onScreen:
		return options.OnTerminal(terminal.Columns(a.stdout), a.look().With(a.chosenLook()).Colours < display.NoColour)
	}
	return options
}

// printNamed prints names, each with its description: on one line for a script, and wrapped beside it on a terminal.
func (a *app) printNamed(nameWidth int, names, descriptions []string) error {
	var lines []string
	on := a.pageOptions(&outputFlags{})
	for i, name := range names {
		if name, text := a.spell(name), a.spell(descriptions[i]); on.Styles == nil {
			lines = append(lines, fmt.Sprintf("%-*s%s", nameWidth, name, text))
		} else {
			lines = append(lines, layout.Beside(name, nameWidth, text, on.Width, on.Styles)...)
		}
	}
	_, err := io.WriteString(a.stdout, strings.Join(append(lines, ""), "\n"))
	return err
}

// write writes a report or a figure of the source.
func (o *outputFlags) write(stdout io.Writer, source *dataset.Source, write func(io.Writer) error) error {
	if o.path == "" {
		return write(stdout)
	}
	if isFileOf(o.path, source) {
		return fmt.Errorf("%s holds your data, so a report or a figure cannot replace it, even with --force", o.path)
	}
	err := safefile.Write(o.path, safefile.Options{Replace: o.force}, write)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; --force replaces it", o.path)
	}
	return err
}

// isFileOf reports whether path is the source's own file. Piped data have no path, so their file is known by its
// content.
func isFileOf(path string, source *dataset.Source) bool {
	if source.Kind != dataset.FromPipe || source.Content == nil {
		return source.Kind == dataset.FromFile && disk.Same(path, source.Path)
	}
	there, err := disk.Digest(context.Background(), path)
	if err != nil {
		return false
	}
	piped, _ := load.Digest(context.Background(), source.Content) // it has been read once already
	return piped == there
}
