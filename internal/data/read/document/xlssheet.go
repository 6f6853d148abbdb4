package document

import (
	"cmp"
	"math"
	"slices"
)

// xlsSheet gathers a sheet's cells, whose records may come in any order.
type xlsSheet struct {
	xls
	biff
	grid   *grid
	cells  []placedCell
	hidden map[int]bool // by row
	merges []merge
}

type placedCell struct {
	row, column int
	Cell
}

func (s *xlsSheet) read() error {
	if !s.next() || s.kind != recordBOF {
		return errMalformed
	}
	for depth := 1; depth > 0 && s.next(); {
		switch {
		case s.kind == recordBOF: // an embedded chart, which has cells of its own
			depth++
		case s.kind == recordEOF:
			depth--
		case depth == 1:
			s.record()
		}
	}
	slices.SortStableFunc(s.cells, func(a, b placedCell) int { return cmp.Compare(a.row, b.row) })
	s.grid.setMerges(s.merges)
	var row []Cell
	for i, c := range s.cells {
		row = setCell(row, c.column, c.Cell)
		last := i == len(s.cells)-1
		if last && s.broken || !last && s.cells[i+1].row == c.row {
			continue
		}
		for s.grid.rows < c.row {
			if err := s.grid.putNext(Row{Hidden: s.hidden[s.grid.rows]}); err != nil {
				return err
			}
		}
		if err := s.grid.putNext(Row{Cells: row, Hidden: s.hidden[c.row]}); err != nil {
			return err
		}
		row = row[:0]
	}
	if s.broken {
		return errMalformed
	}
	return nil
}

func (s *xlsSheet) record() {
	switch s.kind {
	case recordRow:
		const zeroHeight = 0x20
		row := s.short()
		s.skip(10)
		s.hidden[row] = s.short()&zeroHeight != 0
	case recordColInfo:
		first, last, width, _, flags := s.short(), s.short(), s.short(), s.short(), s.short()
		if flags&1 != 0 || width == 0 {
			s.grid.hide(first, last)
		}
	case recordMergeCells:
		for count := s.short(); count > 0 && !s.broken; count-- {
			s.merges = append(s.merges, merge{top: s.short(), bottom: s.short(), left: s.short(), right: s.short()})
		}
	case recordMulRK:
		const cellSize = 6
		for row, column := s.short(), s.short(); len(s.data) > cellSize; column++ {
			s.add(row, column, s.short(), packedNumber(uint32(s.unsigned(4))))
		}
	case recordNumber, recordRK, recordLabelSST, recordLabel, recordRichLabel, recordBoolErr, recordFormula:
		s.add(s.short(), s.short(), s.short(), s.value())
	case recordString: // the text that the last formula gave
		if last := len(s.cells) - 1; last >= 0 && s.cells[last].Type == Uncomputed {
			s.cells[last].Cell = Cell{Text: s.text(2)}
		}
	}
}

func (s *xlsSheet) add(row, column, style int, cell Cell) {
	s.broken = s.broken || column >= maxColumns
	if !s.broken {
		s.cells = append(s.cells, placedCell{row, column, s.styles.apply(style, cell)})
	}
}

func (s *xlsSheet) value() Cell {
	switch s.kind {
	case recordNumber:
		return numberCell(math.Float64frombits(s.unsigned(8)))
	case recordRK:
		return packedNumber(uint32(s.unsigned(4)))
	case recordLabelSST:
		i := s.unsigned(4)
		if i >= uint64(len(s.shared)) {
			s.broken = true
			return Cell{}
		}
		return Cell{Text: s.shared[i]}
	case recordBoolErr:
		return booleanOrError(s.byte(), s.byte() != 0)
	case recordFormula:
		return formulaResult(s.unsigned(8))
	}
	return Cell{Text: s.text(2)}
}

// packedNumber reads an RkNumber ([MS-XLS] 2.5.217): 30 bits of an integer or of a float, perhaps in hundredths.
func packedNumber(bits uint32) Cell {
	value := math.Float64frombits(uint64(bits&^3) << 32)
	if bits&2 != 0 {
		value = float64(int32(bits) >> 2)
	}
	if bits&1 != 0 {
		value /= 100
	}
	return numberCell(value)
}

// formulaResult reads a FormulaValue ([MS-XLS] 2.5.133): a float, or a NaN that holds another type.
func formulaResult(bits uint64) Cell {
	const text, boolean, failure = 0, 1, 2
	switch kind := byte(bits); {
	case bits>>48 != 0xffff:
		return numberCell(math.Float64frombits(bits))
	case kind == text:
		return Cell{Type: Uncomputed} // until the record with the text comes
	case kind == boolean || kind == failure:
		return booleanOrError(byte(bits>>16), kind == failure)
	}
	return Cell{}
}

var xlsErrors = map[byte]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0f: "#VALUE!", 0x17: "#REF!",
	0x1d: "#NAME?", 0x24: "#NUM!"}

func booleanOrError(value byte, isError bool) Cell {
	if isError {
		return Cell{Text: cmp.Or(xlsErrors[value], "#N/A")}
	}
	return booleanCell(value != 0)
}
