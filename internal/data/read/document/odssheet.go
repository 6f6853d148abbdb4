package document

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
)

// odsSheet is one pass over a table's XML, in which any row, column or cell may be repeated.
type odsSheet struct {
	*markup
	grid          *grid
	rows, columns int // declared so far, blank ones included
	cells, copied []Cell
	shown         []byte
}

func (s *odsSheet) part(e xml.StartElement) error {
	switch e.Name.Local {
	case "table-row":
		return s.row(e)
	case "table-column":
		first := s.columns
		s.columns += wholeAttribute(e, "number-columns-repeated", 1)
		if isODSHidden(e) {
			s.grid.hide(first, s.columns-1)
		}
	case "table-rows", "table-header-rows", "table-row-group", "table-columns", "table-header-columns",
		"table-column-group":
		return s.children(s.part)
	}
	return nil
}

func isODSHidden(e xml.StartElement) bool {
	visibility := attribute(e, "visibility")
	return visibility == "collapse" || visibility == "filter"
}

func (s *odsSheet) row(e xml.StartElement) error {
	s.cells = s.cells[:0]
	column := 0
	err := s.children(func(c xml.StartElement) error {
		if c.Name.Local != "table-cell" && c.Name.Local != "covered-table-cell" {
			return nil
		}
		first := column
		column += wholeAttribute(c, "number-columns-repeated", 1)
		cell, err := s.cell(c)
		if err != nil || cell.isBlank() || c.Name.Local == "covered-table-cell" {
			return err
		}
		down, across := wholeAttribute(c, "number-rows-spanned", 1), wholeAttribute(c, "number-columns-spanned", 1)
		if max(column, first+across) > maxColumns {
			return errManyColumns
		}
		if down*across > 1 {
			s.grid.waiting = append(s.grid.waiting,
				merge{top: s.rows, left: first, bottom: s.rows + down - 1, right: first + across - 1})
		}
		for j := first; j < column; j++ {
			s.cells = setCell(s.cells, j, cell)
		}
		return nil
	})
	if err != nil {
		return err
	}
	first, copies := s.rows, wholeAttribute(e, "number-rows-repeated", 1)
	s.rows += copies
	if err := s.grid.expect(copies, s.cells); err != nil && len(s.cells) > 0 {
		return err
	}
	// A sheet is often padded with a million blank rows, so these wait for one that is not.
	for i := first; i < s.rows && (len(s.cells) > 0 || s.grid.mergeReaches(i)); i++ {
		s.copied = append(s.copied[:0], s.cells...)
		if err := s.grid.putAt(i, Row{Cells: s.copied, Hidden: isODSHidden(e)}); err != nil {
			return err
		}
	}
	return nil
}

func (s *odsSheet) cell(c xml.StartElement) (Cell, error) {
	s.shown = s.shown[:0]
	paragraphs := 0
	err := s.children(func(e xml.StartElement) error {
		if e.Name.Local != "p" && e.Name.Local != "h" {
			return nil // a comment or drawing
		}
		if paragraphs > 0 {
			s.shown = append(s.shown, '\n')
		}
		paragraphs++
		return s.walk(&s.shown, s.inline)
	})
	kind, formula := attribute(c, "value-type"), attribute(c, "formula") != ""
	switch {
	case err != nil:
		return Cell{}, err
	case formula && isODSWord(string(s.shown)):
		return Cell{Text: string(s.shown)}, nil
	}
	var cell Cell
	switch kind {
	case "float", "percentage", "currency":
		cell = decimalCell(attribute(c, "value"))
	case "date":
		cell = isoCell(attribute(c, "date-value"))
	case "time":
		cell = durationCell(attribute(c, "time-value"))
	case "boolean": // pandas 1.5 writes a plain value
		cell = booleanCell(isTrue(strings.ToLower(cmp.Or(attribute(c, "boolean-value"), attribute(c, "value")))))
	case "string":
		cell.Text = attribute(c, "string-value")
	}
	if cell.isBlank() {
		cell.Text = string(s.shown)
	}
	if cell.isBlank() && formula && paragraphs == 0 && kind != "string" {
		cell.Type = Uncomputed
	}
	return cell, nil
}

// inline appends what an element within a paragraph shows.
func (s *odsSheet) inline(e xml.StartElement) error {
	const maxSpaces = 64 // a few bytes can ask for any number
	switch e.Name.Local {
	case "s":
		s.shown = append(s.shown, strings.Repeat(" ", min(wholeAttribute(e, "c", 1), maxSpaces))...)
	case "tab":
		s.shown = append(s.shown, '\t')
	case "line-break":
		s.shown = append(s.shown, '\n')
	case "annotation", "note", "ruby-text":
	default:
		return s.walk(&s.shown, s.inline)
	}
	return nil
}

var isoDuration = regexp.MustCompile(`^(-?)P(?:0Y)?(?:0M)?(?:(\d{1,9})D)?T?(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,12}(?:\.\d*)?)S)?$`)

// durationCell reads ISO 8601's PT24H03M00S. What is no duration is blank.
func durationCell(text string) Cell {
	parts := isoDuration.FindStringSubmatch(text)
	if parts == nil {
		return Cell{}
	}
	seconds := 0.0
	for i, unit := range []float64{secondsPerDay, 3600, 60, 1} {
		count, _ := strconv.ParseFloat(parts[2+i], 64) // 0 if it is absent
		seconds += count * unit
	}
	if parts[1] == "-" {
		seconds = -seconds
	}
	return (&styles{types: []Type{Time}}).apply(0, numberCell(seconds/secondsPerDay))
}

// isODSWord matches the results that LibreOffice may store as the number 0 or 1: booleans, #DIV/0! and Err:502.
func isODSWord(shown string) bool {
	return shown == "TRUE" || shown == "FALSE" || len(shown) > 1 && shown[0] == '#' && shown[1] != '#' ||
		strings.HasPrefix(shown, "Err:")
}
