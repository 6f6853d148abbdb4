package document

import (
	"bytes"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// xlsxSheet is one pass over a worksheet's XML.
type xlsxSheet struct {
	*markup
	xlsx
	grid         *grid
	placeholders placeholders
	cells        []Cell
	value        []byte
}

func (s *xlsxSheet) read(part []byte) error {
	if !bytes.Contains(part, []byte("<")) {
		return errMalformed
	}
	if s.recalculate {
		s.placeholders = findPlaceholders(part)
	}
	s.grid.setMerges(findMerges(part))
	s.markup = markupOf(part)
	return s.children(s.part)
}

func (s *xlsxSheet) part(e xml.StartElement) error {
	switch e.Name.Local {
	case "worksheet", "cols", "sheetData":
		return s.children(s.part)
	case "row":
		return s.row(e)
	case "col":
		if isXLSXHidden(e, "width") {
			s.grid.hide(wholeAttribute(e, "min", 1)-1, wholeAttribute(e, "max", 0)-1)
		}
	}
	return nil
}

// findMerges reads the merged ranges, which are listed after the rows that need
// them. Damage there is left for the main pass to find.
func findMerges(part []byte) (merges []merge) {
	rowsEnd := bytes.LastIndex(part, []byte("sheetData>"))
	if rowsEnd < 0 {
		return nil
	}
	_ = newMarkup(part[rowsEnd:]).find("mergeCell", func(e xml.StartElement) error {
		if m, ok := parseRange(attribute(e, "ref")); ok {
			merges = append(merges, m)
		}
		return nil
	})
	return merges
}

// parseRange reads B2:C7.
func parseRange(ref string) (_ merge, ok bool) {
	first, last, _ := strings.Cut(ref, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(last)
	return merge{top: top - 1, left: left - 1, bottom: bottom - 1, right: right - 1}, firstErr == nil && lastErr == nil
}

func isXLSXHidden(e xml.StartElement, size string) bool {
	return isTrue(attribute(e, "hidden")) || attribute(e, size) == "0"
}

func (s *xlsxSheet) row(e xml.StartElement) error {
	index := wholeAttribute(e, "r", s.grid.rows+1) - 1
	if index < s.grid.rows {
		return errMalformed
	}
	s.cells = s.cells[:0]
	column := 0 // from 1
	err := s.find("c", func(c xml.StartElement) (err error) {
		column++
		if name := attribute(c, "r"); name != "" {
			column, err = excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789"))
		}
		if err != nil || column < 1 {
			return errMalformed
		}
		if column > maxColumns {
			return errManyColumns
		}
		cell, err := s.cell(c, index, column-1)
		s.cells = setCell(s.cells, column-1, cell)
		return err
	})
	if err != nil {
		return err
	}
	return s.grid.putAt(index, Row{Cells: s.cells, Hidden: isXLSXHidden(e, "ht")})
}

func (s *xlsxSheet) cell(c xml.StartElement, row, column int) (Cell, error) {
	var formula, stored bool
	s.value = s.value[:0]
	err := s.children(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "f":
			formula = true
		case "v":
			stored, s.value = true, s.value[:0]
			return s.walk(&s.value, nil)
		case "is":
			stored, s.value = true, s.value[:0]
			return richText(s.markup, &s.value)
		}
		return nil
	})
	if err != nil {
		return Cell{}, err
	}
	kind := attribute(c, "t")
	if stored && (kind == "str" || kind == "inlineStr") {
		return Cell{Text: unescape(string(s.value))}, nil
	}
	value := string(bytes.TrimSpace(s.value))
	switch {
	case formula && value == "":
		return Cell{Type: Uncomputed}, nil
	case value == "0" && s.placeholders.has(row, column, formula):
		return Cell{Type: StoredZero}, nil
	case value == "" || kind == "e":
		return Cell{Text: value}, nil
	case kind == "b":
		return booleanCell(isTrue(value)), nil
	case kind == "d":
		return isoCell(value), nil
	case kind == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(s.shared) {
			return Cell{}, errMalformed
		}
		return Cell{Text: s.shared[i]}, nil
	}
	return s.styles.apply(wholeAttribute(c, "s", 0), decimalCell(value)), nil
}
