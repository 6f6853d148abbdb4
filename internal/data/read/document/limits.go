package document

import (
	"errors"
	"fmt"
)

// The limits in docs/files.md.
const (
	maxBytes   = 1 << 30 // after unpacking
	maxRows    = 50_000_000
	maxColumns = 16_384
	maxCells   = 250_000_000
	maxPrefix  = 4096 // bytes of a nested name, which each name within it repeats
)

// limitError is input that is well formed but too large.
type limitError string

func (e limitError) Error() string { return string(e) }

const (
	errLargeWorkbook limitError = "the workbook unzips to more than 1 GiB, which is the limit"
	errManyBytes     limitError = "more than 1 GiB, which is the limit for anything but a UTF-8 text file " +
		"given by its path"
	errManyRows    limitError = "more than 50 million rows, which is the limit"
	errManyColumns limitError = "more than 16,384 columns, which is the limit"
	errLongPrefix  limitError = "a name with others nested in it is longer than 4 KiB, which is the limit"
	errManyCells   limitError = "more than 250 million cells, which is the limit: keep fewer rows or columns"
)

var (
	errDamagedWorkbook = errors.New("the workbook is damaged or cut short")
	errNotWorkbook     = errors.New("this zip file is not a workbook: unpack it first")
	errPassword        = errors.New("this file is protected by a password: save a copy with none")
)

func errOtherFormat(name string) error {
	return fmt.Errorf("this is %s, which cannot be read: export the data as CSV or .xlsx", name)
}

// output hands rows to the caller, within the limits.
type output struct {
	emit    func(Row) error
	rows    int // emitted so far
	cells   int
	text    int   // bytes; a shared or repeated string counts each time
	stopped error // from the caller, so no fault of the file's
}

func (o *output) put(row Row) error {
	if err := o.expect(1, row.Cells); err != nil {
		return err
	}
	o.rows++
	o.cells += len(row.Cells)
	o.text += textBytes(row.Cells)
	o.stopped = o.emit(row)
	return o.stopped
}

// expect refuses at once if so many more copies of a row would pass a limit.
func (o *output) expect(copies int, cells []Cell) error {
	switch {
	case copies > maxRows-o.rows:
		return errManyRows
	case len(cells) > maxColumns:
		return errManyColumns
	case copies*len(cells) > maxCells-o.cells:
		return errManyCells
	case copies*textBytes(cells) > maxBytes-o.text:
		return errManyBytes
	}
	return nil
}

func textBytes(cells []Cell) (n int) {
	for i := range cells {
		n += len(cells[i].Text)
	}
	return n
}
