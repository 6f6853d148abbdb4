package chart

import (
	"math"

	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
)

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

// Levels is the number of heights told apart within a cell: enough for both halves and thirds.
const Levels = 6

// Locate returns the cell that holds a place and its level there, from the
// bottom. For a place outside the grid it gives the nearest cell and the side.
func (v Viewport) Locate(at XY) (cell Cell, level int, side Side) {
	x, y := v.X.Position(at.X), v.Y.Position(at.Y)*Levels
	width, height := float64(v.X.Cells), float64(v.Y.Cells*Levels)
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
	return Cell{int(x), v.Y.Cells - 1 - int(y)/Levels}, int(y) % Levels, side
}

// Centre is a round place near the middle of a cell.
func (v Viewport) Centre(c Cell) XY { return XY{v.X.Centre(c.Col), v.Y.Centre(v.Y.Cells - 1 - c.Row)} }

// Bin is the points in one cell.
type Bin struct {
	Count  uint32
	lead   uint32 // how many of them have Role, where roles have rivals
	Row    int32  // of the last point drawn
	Levels uint8  // bit i is set if a point lies at level i
	Role   Role   // of the last point drawn
	Beyond Side   // set when points lie outside the grid, nearest this cell
}

// Mixed reports whether the cell holds several kinds of point, and none has two thirds of them.
func (bin Bin) Mixed() bool { return bin.Role.hasRivals() && 3*uint64(bin.lead) < 2*uint64(bin.Count) }

// Bins is clouds counted into cells. It never changes once made.
type Bins struct {
	View    Viewport
	cells   []Bin // by row, from the bottom
	Outside [Right + 1]int
}

// At returns the points in a cell; none for a cell outside the grid.
func (b *Bins) At(c Cell) Bin {
	if c.Col < 0 || c.Col >= b.View.X.Cells || c.Row < 0 || c.Row >= b.View.Y.Cells {
		return Bin{}
	}
	return b.cells[b.index(c)]
}

// Cells returns every bin, a row at a time.
func (b *Bins) Cells() []Bin { return b.cells }

// CellOf is the cell of Cells()[i].
func (b *Bins) CellOf(i int) Cell {
	return Cell{i % b.View.X.Cells, b.View.Y.Cells - 1 - i/b.View.X.Cells}
}

func (b *Bins) index(c Cell) int { return (b.View.Y.Cells-1-c.Row)*b.View.X.Cells + c.Col }

// Hidden counts the points outside the grid.
func (b *Bins) Hidden() int {
	return b.Outside[Above] + b.Outside[Below] + b.Outside[Left] + b.Outside[Right]
}

func newBins(view Viewport) *Bins {
	return &Bins{View: view, cells: make([]Bin, view.X.Cells*view.Y.Cells)}
}

// Count bins the clouds, later ones on top. It walks them.
func Count(clouds []Cloud, view Viewport) *Bins {
	all := newBins(view)
	for _, cloud := range clouds {
		workers := parallel.Workers(cloud.Runs)
		parts, spares := make([]*Bins, workers), make([]Run, workers)
		if parts[0] = all; cloud.Role.hasRivals() {
			parts[0] = newBins(view)
		}
		parallel.Each(cloud.Runs, workers, func(worker, k int) {
			run := cloud.read(k, &spares[worker])
			if parts[worker] == nil && len(run.X) > 0 {
				parts[worker] = newBins(view)
			}
			if len(run.X) > 0 {
				parts[worker].add(cloud.Role, &run)
			}
		})
		for _, part := range parts[1:] {
			if part != nil {
				parts[0].merge(part)
			}
		}
		if parts[0] != all {
			all.merge(parts[0])
		}
	}
	return all
}

// takeRole hands the bin to a later cloud. Dropped and faint points are a
// backdrop, and never add to its count.
func (bin *Bin) takeRole(role Role) {
	if (bin.Role == Dropped || bin.Role == Faint) && role != bin.Role && !role.highlights() {
		bin.Count, bin.Levels = 0, 0
	}
	bin.Role = role
}

// add is the loop that every point passes through on every step of a drag.
func (b *Bins) add(role Role, run *Run) {
	across, up, cells := b.View.X, b.View.Y, b.cells
	xs, ys, rows, first, step := run.X, run.Y[:len(run.X)], run.Rows, int32(run.First), int32(1)
	if run.First == NoRow {
		step = 0
	}
	width, height := float64(across.Cells), float64(up.Cells*Levels)
	weight := uint32(1)
	if role.highlights() {
		weight = 0
	}
	// Set aside, so that the loop makes no call and keeps its values in registers.
	var strays [points.BlockSize]uint16
	outside := 0
	for i, vx := range xs {
		// This is Locate, for the points that are inside.
		x, y := across.Position(vx), up.Position(ys[i])*Levels
		if !(x >= 0 && x < width && y >= 0 && y < height) {
			if !math.IsNaN(vx) && !math.IsNaN(ys[i]) {
				strays[outside], outside = uint16(i), outside+1
			}
			continue
		}
		level := uint32(int64(y))
		bin := &cells[int(level/Levels)*across.Cells+int(x)]
		if bin.Role != role {
			bin.takeRole(role)
		}
		bin.Count += weight
		bin.Levels |= 1 << (level % Levels & 7)
		if bin.Row = first + step*int32(i); i < len(rows) {
			bin.Row = int32(rows[i])
		}
	}
	for _, i := range strays[:outside] {
		cell, _, side := b.View.Locate(XY{xs[i], ys[i]})
		b.Outside[side] += int(weight)
		cells[b.index(cell)].Beyond = side
	}
}

func (b *Bins) merge(later *Bins) {
	for side, count := range later.Outside {
		b.Outside[side] += count
	}
	for i, from := range later.cells {
		bin := &b.cells[i]
		if from.Beyond != Inside {
			bin.Beyond = from.Beyond
		}
		if from.Role == NoRole {
			continue
		}
		// Among rivals the commonest kind keeps the cell.
		if !bin.Role.hasRivals() || !from.Role.hasRivals() || bin.Role == from.Role || from.Count >= bin.lead {
			bin.takeRole(from.Role)
			if bin.Row = from.Row; from.Role.hasRivals() {
				bin.lead = from.Count
			}
		}
		bin.Count, bin.Levels = bin.Count+from.Count, bin.Levels|from.Levels
	}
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
