package chart

import "iter"

// Viewport maps the plane to a grid of cells.
type Viewport struct{ X, Y Scale }

// Cell is a place in the grid: Col from the left and Row from the top.
type Cell struct{ Col, Row int }

// Side is an edge of the grid.
type Side uint8

// The edges, and Inside for a point that is beyond none.
const (
	Inside Side = iota
	Above
	Below
	Left
	Right
)

// Half is the part of a cell that one mark fills. It is about square.
type Half uint8

// The halves.
const (
	Lower Half = iota
	Upper
)

// Locate returns the cell that holds a place, and the half. For a place outside
// the grid it gives the nearest, and the side.
func (v Viewport) Locate(at XY) (cell Cell, half Half, side Side) {
	x, y := v.X.Position(at.X), 2*v.Y.Position(at.Y)
	width, height := float64(v.X.Cells), float64(2*v.Y.Cells)
	if !(x >= 0) {
		x, side = 0, Left
	} else if x >= width {
		x, side = width-1, Right
	}
	if !(y >= 0) {
		y, side = 0, Below
	} else if y >= height {
		y, side = height-1, Above
	}
	return Cell{int(x), v.Y.Cells - 1 - int(y)/2}, Half(int(y) % 2), side
}

// index counts half cells by row, from the bottom.
func (v Viewport) index(c Cell, half Half) int {
	return (2*(v.Y.Cells-1-c.Row)+int(half))*v.X.Cells + c.Col
}

// Centre is a round place near the middle of a cell.
func (v Viewport) Centre(c Cell) XY { return XY{v.X.Centre(c.Col), v.Y.Centre(v.Y.Cells - 1 - c.Row)} }

// Bin is the points in a cell, or in half of one.
type Bin struct {
	Weight float64 // the sum of their sizes, or else Count
	Count  uint32
	inRole uint32 // how many of them are in Role, or in no category
	Row    int32  // of a point in that role
	Role   Role   // the topmost or, among categories, the commonest
	Beyond Side   // set when points lie outside the grid, nearest this cell
}

// Mixed reports whether the bin holds several kinds of point, and none has two thirds of them.
func (bin Bin) Mixed() bool {
	return bin.Role.isCategory() && 3*uint64(bin.inRole) < 2*uint64(bin.Count)
}

// cover lays other points over the bin's. Dropped and faint points are a
// backdrop, and never add to the count of those over them.
func (bin *Bin) cover(top Bin) {
	bin.Beyond = max(bin.Beyond, top.Beyond)
	switch {
	case top.Role == NoRole:
		return
	case top.Role == bin.Role:
		bin.inRole, bin.Row = bin.inRole+top.inRole, top.Row
	case (bin.Role == Dropped || bin.Role == Faint) && !top.Role.highlights():
		*bin = Bin{Role: top.Role, Row: top.Row, inRole: top.inRole, Beyond: bin.Beyond}
	case !bin.Role.isCategory():
		bin.Role, bin.Row, bin.inRole = top.Role, top.Row, bin.Count+top.inRole
	case !top.Role.isCategory() || top.inRole >= bin.inRole:
		bin.Role, bin.Row, bin.inRole = top.Role, top.Row, top.inRole
	}
	bin.Count, bin.Weight = bin.Count+top.Count, bin.Weight+top.Weight
}

// Bins is clouds counted into half cells. It never changes once made.
type Bins struct {
	View    Viewport
	halves  []Bin
	Outside [Right + 1]int
}

// Halves returns the points in each half of a cell; none for a cell outside the grid.
func (b *Bins) Halves(c Cell) (halves [2]Bin) {
	if c.Col < 0 || c.Col >= b.View.X.Cells || c.Row < 0 || c.Row >= b.View.Y.Cells {
		return halves
	}
	return [2]Bin{Lower: b.halves[b.View.index(c, Lower)], Upper: b.halves[b.View.index(c, Upper)]}
}

// At returns the points in a whole cell.
func (b *Bins) At(c Cell) Bin {
	halves := b.Halves(c)
	if halves[Lower].Role > halves[Upper].Role {
		halves[Lower], halves[Upper] = halves[Upper], halves[Lower]
	}
	halves[Lower].cover(halves[Upper])
	return halves[Lower]
}

// Cells yields each cell that holds points or is nearest to some outside, from the bottom row up.
func (b *Bins) Cells() iter.Seq2[Cell, Bin] {
	return func(yield func(Cell, Bin) bool) {
		for row := b.View.Y.Cells - 1; row >= 0; row-- {
			lower, upper := b.halves[b.View.index(Cell{0, row}, Lower):], b.halves[b.View.index(Cell{0, row}, Upper):]
			for col := range b.View.X.Cells {
				isEmpty := lower[col].Role|upper[col].Role == NoRole && lower[col].Beyond|upper[col].Beyond == Inside
				if !isEmpty && !yield(Cell{col, row}, b.At(Cell{col, row})) {
					return
				}
			}
		}
	}
}

// Hidden counts the points outside the grid.
func (b *Bins) Hidden() int {
	return b.Outside[Above] + b.Outside[Below] + b.Outside[Left] + b.Outside[Right]
}

// Pick returns the row drawn in a cell or, failing that, up to reach columns to either side.
func (b *Bins) Pick(c Cell, reach int) (row int, ok bool) {
	for distance := range reach + 1 {
		for _, col := range [2]int{c.Col - distance, c.Col + distance} {
			if bin := b.At(Cell{col, c.Row}); bin.Role != NoRole && bin.Row != NoRow {
				return int(bin.Row), true
			}
		}
	}
	return NoRow, false
}
