package table

import (
	"errors"
	"fmt"
)

// The limits in docs/files.md.
const (
	maxRows      = 50_000_000
	maxLines     = maxRows + 1000 // leaves room for blank lines and footnotes
	maxColumns   = 16_384
	maxCells     = 250_000_000 // of the columns kept: 2 GB of float64
	maxLineBytes = 1 << 20
	maxHeldBytes = 1 << 30 // input that cannot be read twice, so must stay in memory
	maxJSONDepth = 32
)

var (
	errEmpty       = errors.New("there is no data: the input is empty")
	errNoRows      = errors.New("there is no data: the input has a header but no rows")
	errChanged     = errors.New("the file changed while it was being read")
	errManyRows    = errors.New("more than 50 million rows, which is the limit")
	errManyColumns = errors.New("more than 16,384 columns, which is the limit")
	errManyCells   = errors.New("more than 250 million cells, which is the limit: keep fewer rows or columns")
	errHeldBytes   = errors.New("more than 1 GiB, which is the limit for anything but a UTF-8 text file given by its path")
)

func errLongLine(line int) error {
	return fmt.Errorf("line %d is longer than 1 MiB, which is the limit", line)
}
