package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"fulcrum/internal/dataset"
	"fulcrum/internal/load"
	"fulcrum/internal/load/disk"
	"fulcrum/internal/safefile"
)

// outputFlags send a result to a file.
type outputFlags struct {
	path  string
	force bool
}

func addOutputFlags(command *cobra.Command, what string) *outputFlags {
	o := &outputFlags{}
	command.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`"+what)
	command.Flags().BoolVar(&o.force, "force", false, "replace the file if it exists")
	return o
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

// isFileOf reports whether path is the source's own file. Piped data have no path, so their file is known by its content.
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
