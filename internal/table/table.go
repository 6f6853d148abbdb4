// Package table turns files into columns.
//
// Read works in steps, one to a file. It tells the format from the content,
// and rewrites workbooks and JSON as CSV. From a sample of the text it finds the
// separator and the layout. It cuts the rest into blocks of whole records and
// parses those in parallel. Last, it settles one form for each column, and
// parses again if the whole column overturns what the sample suggested.
package table

// Table is the content of a file. It is immutable and safe for concurrent use.
type Table struct {
	// Columns holds every column of the file, in order.
	Columns []*Column
	// Rows counts the rows of data. Row i from 0 is the user's row i+1.
	Rows int
	// Dropped lists the rows that are TRUE in a column named dropped that holds
	// only TRUE and FALSE. That column is then not among Columns.
	Dropped []int
	// Digest identifies the content read, in hex. It is empty under Options.Only.
	Digest string
	// Sheets names a workbook's sheets, and is nil for any other source.
	Sheets []string
	// Sheet is the one of Sheets that was read.
	Sheet string

	layout   *layout // nil for generated data
	lines    lineReport
	unplaced cellStore
}

// New makes a table of generated columns, which must be equally long.
func New(columns ...*Column) *Table {
	t := &Table{Columns: columns}
	if len(columns) > 0 {
		t.Rows = columns[0].rows
	}
	return t
}

// Unplaced gives, as a text column with no name, the line of each row whose cells
// do not match the columns. It is nil if there is no such row.
func (t *Table) Unplaced() *Column {
	if len(t.unplaced) == 0 {
		return nil
	}
	return &Column{rows: t.Rows, written: t.unplaced}
}
