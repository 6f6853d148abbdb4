package document

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	hidden  []bool // by column
	covered int    // cells under merges so far, which may overlap in a malformed file
}

func newGrid(ctx context.Context, emit func(Row) error) *grid {
	return &grid{output: output{ctx: ctx, emit: emit}}
}

// setMerges takes the merged ranges of a format that lists them apart from its rows.
func (g *grid) setMerges(merges []merge) {
	g.waiting = slices.DeleteFunc(merges, func(m merge) bool { return m.bottom < m.top || m.right < m.left || m.right >= maxColumns })
	slices.SortFunc(g.waiting, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
}

// hide marks the columns from first to last, which count from 0.
func (g *grid) hide(first, last int) {
	if g.hidden == nil {
		g.hidden = make([]bool, maxColumns)
	}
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
	if len(g.open) == 0 {
		return g.put(row)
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

// finish gives the result of reading a sheet, which ended with err.
func (g *grid) finish(sheet Sheet, err error) (Summary, error) {
	if err != nil {
		where := fmt.Sprintf("after row %d", g.rows)
		if g.rows == 0 {
			where = "before its first row"
		}
		damage := fmt.Errorf("sheet %q is damaged %s: repair the workbook in a spreadsheet program", sheet.Name, where)
		return Summary{}, g.blame(err, damage)
	}
	var summary Summary
	for j, hidden := range g.hidden {
		if hidden {
			summary.HiddenColumns = append(summary.HiddenColumns, j)
		}
	}
	return summary, nil
}
