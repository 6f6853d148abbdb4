// Package save writes data as delimited text: each cell as it was read, unless
// it was edited, and then columns that say what was computed, fitted and done.
//
// # The column of marks
//
// The last column's name is fulcrum_marks and then keys and values between dots. Any byte but a letter, digit or
// underscore is written as _ and two hex digits, and so is an underscore before two such digits. R therefore leaves the
// name alone, and fulcrum finds other columns under the names that R gives them. If the name is cut short, the cells
// still count and fulcrum warns. If the source has no header, the first row carries the name.
//
//	v                      the format, 2
//	x, y, log_x, …         the analysis
//	rows, deleted          the rows written, and left out
//	fit, computed, in_fit  the added columns; NAME_plain and NAME_days are listed under computed
//	input                  a column that a formula needs
//	read_FLAG              a reading flag
//
// Each cell is a URL query.
//
//   - nothing was done
//     dropped, filtered    why the row is out of the fit
//     added, under=FILTER  it was added by hand, and under another filter than the file's
//     was.COLUMN=V         the value before a move
//     days.COLUMN=N        the midnights that a time lies past
//     is.COLUMN=V          a typed value that equals a missing code
package save
