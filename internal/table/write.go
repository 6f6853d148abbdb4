package table

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"slices"
	"strings"
)

// Cell is one cell to save. Numeric says that Text stands for a value of a
// Number or Date column; a stray or ambiguous cell is not Numeric.
type Cell struct {
	Text    string
	Numeric bool
	// Ambiguous marks every cell of a column whose decimal mark is unsettled. Its
	// numbers and blanks are written in quotes, which tell Read to settle nothing.
	Ambiguous bool
}

// WriteCSV writes comma-separated UTF-8 that Read gives back cell for cell.
// Text that a spreadsheet would run, or that Read would take for something
// else, gets a leading apostrophe, which Read removes.
func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]Cell]) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var line []byte
	for i, name := range header {
		if i > 0 {
			line = append(line, ',')
		}
		cell := guard([]byte(name))
		// Quotes mark 2020 as a name, and keep [1] from passing for JSON.
		line = appendField(line, cell, classify(cell) != word || bytes.ContainsAny(cell[:1], "[{<%"))
	}
	if _, err := out.Write(append(line, '\n')); err != nil {
		return err
	}
	var cell []byte
	for row := range rows {
		line = line[:0]
		empty := !slices.ContainsFunc(row, func(c Cell) bool { return c.Text != "" })
		if empty {
			line = append(line, "NA"...) // a blank line would lose its row number
		}
		for i, c := range row {
			if i > 0 {
				line = append(line, ',')
			}
			cell = append(cell[:0], c.Text...)
			undecided := c.Ambiguous && (len(cell) == 0 && !empty || classify(cell).isNumber())
			if !undecided && (!c.Numeric || !isCanonical(cell)) {
				cell = guard(cell)
			}
			line = appendField(line, cell, undecided)
		}
		line = append(line, '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// isCanonical keeps a stray word from passing unguarded as a number.
func isCanonical(cell []byte) bool {
	return classify(cell).isValue() && bytes.IndexByte(cell, ',') < 0
}

// appendField appends a cell, quoted if any reader could split or skip it.
func appendField(line, cell []byte, alwaysQuote bool) []byte {
	if !alwaysQuote && !bytes.ContainsAny(cell, ",;|\t\"\r\n#") {
		return append(line, cell...)
	}
	line = append(line, '"')
	for _, b := range cell {
		if b == '"' {
			line = append(line, '"')
		}
		line = append(line, b)
	}
	return append(line, '"')
}

func guard(cell []byte) []byte {
	if needsGuard(cell) {
		return slices.Insert(cell, 0, '\'')
	}
	return cell
}

func unguard(cell []byte) []byte {
	if len(cell) > 1 && cell[0] == '\'' && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}

// needsGuard looks past leading apostrophes, which makes guard invertible.
func needsGuard(cell []byte) bool {
	for len(cell) > 0 && cell[0] == '\'' {
		cell = cell[1:]
	}
	if cell = trim(cell); len(cell) == 0 {
		return false
	}
	if strings.IndexByte("=+-@", cell[0]) >= 0 || isMissingText(cell) {
		return true
	}
	n, ok := scanNumber(cell)
	return ok && n.class != whole
}
