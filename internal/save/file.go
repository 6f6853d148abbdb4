// Package save writes the data as CSV.
package save

import (
	"io"
	"io/fs"

	"fulcrum/internal/safefile"
)

// ErrExists is the cause when a file is in the way and may not be replaced.
var ErrExists = fs.ErrExist

// File is [safefile.Write] with no check.
func File(path string, replace bool, write func(io.Writer) error) error {
	return safefile.Write(path, safefile.Options{Replace: replace}, write)
}
