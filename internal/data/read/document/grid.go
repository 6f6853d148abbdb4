package document

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fulcrum/internal/data/table"
)

// merge is a range of merged cells. Its bounds count from 0, and are inclusive.
type merge struct {
	top, left, bottom, right int
	cell                     Cell // what fills it, once its first row has come
}

// grid turns the rows that a sheet stores into all of its rows, with merged cells filled.
type grid struct {
	output
	waiting []merge // by their first row
	open    []merge
	hidden  map[int]bool // by column
	covered int          // cells under merges so far, which may overlap in a malformed file
}

// workbookSheet makes a sheet whose rows read puts in a grid. A parser's own error means nothing to a user, so it is
// reported as damage.
func workbookSheet(name string, hidden bool, read func(*grid) error) Sheet {
	return Sheet{name, hidden, func(emit func(Row) error) (Summary, error) {
		g := grid{output: output{emit: emit}, hidden: map[int]bool{}}
		err := read(&g)
		if _, isLimit := errors.AsType[limitError](err); err != nil && !isLimit && g.stopped == nil {
			where := fmt.Sprintf("after row %d", g.rows)
			if g.rows == 0 {
				where = "before its first row"
			}
			err = fmt.Errorf("sheet %q is damaged %s: repair the workbook in a spreadsheet program", name, where)
		}
		return Summary{From: "from sheet " + table.Quote(name), HiddenColumns: slices.Sorted(maps.Keys(g.hidden))}, err
	}}
}

// setMerges takes the merged ranges of a format that lists them apart from its rows.
func (g *grid) setMerges(merges []merge) {
	g.waiting = slices.DeleteFunc(merges, func(m merge) bool { return m.bottom < m.top || m.right < m.left || m.right >= maxColumns })
	slices.SortFunc(g.waiting, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
}

// hide marks the columns from first to last, which count from 0.
func (g *grid) hide(first, last int) {
	for j := max(first, 0); j <= min(last, maxColumns-1); j++ {
		g.hidden[j] = true
	}
}

// putAt emits a row, after blank ones for any that the sheet leaves out. The index counts from 0.
func (g *grid) putAt(index int, row Row) error {
	if err := g.expect(index+1-g.rows, nil); err != nil {
		return err
	}
	for g.rows < index {
		if err := g.putNext(Row{}); err != nil {
			return err
		}
	}
	return g.putNext(row)
}

func (g *grid) putNext(row Row) error {
	g.open = slices.DeleteFunc(g.open, func(m merge) bool { return m.bottom < g.rows })
	continued := len(g.open)
	for ; len(g.waiting) > 0 && g.waiting[0].top <= g.rows; g.waiting = g.waiting[1:] {
		m := g.waiting[0]
		if m.left < len(row.Cells) {
			m.cell = row.Cells[m.left]
		}
		g.open = append(g.open, m)
	}
	// A merged range may keep old values under it, which nobody sees.
	for _, m := range g.open {
		g.covered += m.right + 1 - m.left
		if g.covered > maxCells {
			return errManyCells
		}
		clear(row.Cells[min(m.left, len(row.Cells)):min(m.right+1, len(row.Cells))])
	}
	for _, m := range g.open {
		row.Cells = setCell(row.Cells, m.left, m.cell)
	}
	alone := countFilled(row.Cells) == 1
	for i := range g.open {
		m := &g.open[i]
		if i >= continued && alone && m.right > m.left { // a title or note
			m.cell = Cell{}
		}
		for j := m.right; j > m.left && !m.cell.isBlank(); j-- {
			row.Cells = setCell(row.Cells, j, m.cell)
		}
	}
	return g.put(row)
}

// mergeReaches reports whether a merged range that has begun runs down to a row.
func (g *grid) mergeReaches(index int) bool {
	return slices.ContainsFunc(g.open, func(m merge) bool { return m.bottom >= index })
}

func countFilled(cells []Cell) (n int) {
	for _, cell := range cells {
		if !cell.isBlank() {
			n++
		}
	}
	return n
}
