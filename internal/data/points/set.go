// Package points holds sets of points that are cheap to edit and to keep.
//
// A Set never changes. An edit returns a new Set that shares every untouched
// block of rows with the old one, so a snapshot costs nothing and is safe to
// read from any goroutine. Each block keeps its moments: an edit refits one
// block and merges the rest, and no sum is ever subtracted from.
package points

import (
	"math"
	"slices"

	"fulcrum/stats"
)

// BlockSize is the number of rows in a full block. It is fixed, so that results
// do not depend on the number of cores.
const BlockSize = 4096

// State says what part a row plays.
type State uint8

// The states of a row.
const (
	Active  State = iota // in the fit, if it has both values
	Dropped              // out of the fit, still shown
	Deleted              // gone
)

// Point is one row, counted from 0. X or Y is NaN where it is missing.
type Point struct {
	Row   int
	X, Y  float64
	State State
}

// Visible reports whether the point belongs on a chart.
func (p Point) Visible() bool { return p.State != Deleted && !math.IsNaN(p.X) && !math.IsNaN(p.Y) }

// InFit reports whether the point counts in the fit.
func (p Point) InFit() bool { return p.State == Active && p.Visible() }

// Run is a stretch of consecutive rows, from row First. A row that is not part
// of it has NaN for X or Y. The slices must not be changed.
type Run struct {
	First int
	X, Y  []float64
	W     []float64 // nil without weights
}

type block struct {
	x, y     []float64
	w        []float64 // nil without weights
	states   []State   // nil when every row is Active
	verdicts []Verdict // nil when every row passes
	fitX     []float64 // x, with NaN for rows that are not Active
	moments  stats.Moments
	counts
}

// counts is of the rows that are out of the fit for a reason other than a missing x or y. None is counted twice.
type counts struct{ dropped, deleted, fails, unknown int }

func newBlock(model stats.Model, x, y, w []float64, states []State, verdicts []Verdict) *block {
	b := &block{x: x, y: y, w: w, states: states, verdicts: verdicts, fitX: x}
	if states != nil {
		b.fitX = slices.Clone(x)
	}
	for i, state := range states {
		if state == Active {
			continue
		}
		b.fitX[i] = math.NaN()
		if state == Deleted {
			b.deleted++
		} else if b.at(0, i).Visible() {
			b.dropped++
		}
	}
	for i, verdict := range verdicts {
		switch {
		case states != nil && states[i] == Deleted:
		case verdict == Fails:
			b.fails++
		case verdict == Unknown:
			b.unknown++
		}
	}
	b.moments = model.Summarize(b.fitX, y, w)
	return b
}

func (b *block) at(first, i int) Point {
	p := Point{Row: first + i, X: b.x[i], Y: b.y[i]}
	if b.states != nil {
		p.State = b.states[i]
	}
	return p
}

// Set is an unchanging set of points.
type Set struct {
	blocks  []*block
	rows    int
	moments stats.Moments
	counts
}

// NewSet makes a set of two columns, which it shares and never changes.
func NewSet(x, y []float64) *Set { return NewFittedSet(x, y, nil, Fitting{}) }

func assemble(model stats.Model, blocks []*block) *Set {
	s := &Set{blocks: blocks, moments: stats.Moments{Model: model}}
	for _, b := range blocks {
		s.rows, s.dropped, s.deleted = s.rows+len(b.x), s.dropped+b.dropped, s.deleted+b.deleted
		s.fails, s.unknown = s.fails+b.fails, s.unknown+b.unknown
		s.moments = s.moments.Merge(b.moments)
	}
	return s
}

// Len counts every row, whatever its state.
func (s *Set) Len() int { return s.rows }

// Moments describes the points in the fit.
func (s *Set) Moments() stats.Moments { return s.moments }

// DroppedCount counts the dropped points.
func (s *Set) DroppedCount() int { return s.dropped }

// DeletedCount counts the deleted rows.
func (s *Set) DeletedCount() int { return s.deleted }

// SkippedCount counts the rows that pass the filter but lack x, y or a weight.
func (s *Set) SkippedCount() int {
	return s.rows - s.moments.N - s.dropped - s.deleted - s.FilteredCount()
}

// At returns a row. One that the set does not have is Deleted.
func (s *Set) At(row int) Point {
	if row < 0 || row >= s.rows {
		return Point{Row: row, X: math.NaN(), Y: math.NaN(), State: Deleted}
	}
	return s.blocks[row/BlockSize].at(row-row%BlockSize, row%BlockSize)
}

// Runs is the number of runs into which the rows fall.
func (s *Set) Runs() int { return len(s.blocks) }

// FitRun returns the points of run i that are in the fit.
func (s *Set) FitRun(i int) Run {
	return Run{i * BlockSize, s.blocks[i].fitX, s.blocks[i].y, s.blocks[i].w}
}

// RunOf is the part of its [Set.FitRun] that holds one row, which the set must have.
func (s *Set) RunOf(row int) Run {
	b, i := s.blocks[row/BlockSize], row%BlockSize
	return Run{row, b.fitX[i : i+1], b.y[i : i+1], part(b.w, i, i+1)}
}
