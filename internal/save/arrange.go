package save

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"fulcrum/internal/dataset"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
)

// arrange orders the columns so that the reader's default x and y are the plotted
// ones. It asks the reader itself, and takes the least change that works: none,
// then x and y in front, then plain copies of those that it would pass over.
func arrange(s *study.Study, columns []column) []column {
	axes := s.Analysis
	x := axis{axes.X, s.X, func(row int) float64 { return s.Set.At(row).X }}
	y := axis{axes.Y, s.Y, func(row int) float64 { return s.Set.At(row).Y }}
	mustCopyX, mustCopyY := axes.LogX, axes.LogY || s.Y.Date || axes.X == axes.Y && !axes.LogX

	defaults, err := dataset.Choose(s.Source.Table, dataset.Columns[string]{})
	wereDefaults := err == nil && defaults.X == axes.X && defaults.Y == axes.Y
	if wereDefaults && !mustCopyX && !mustCopyY && opensOn(s.Set, columns, axes.X, axes.Y) {
		return columns
	}
	led := func(copyX, copyY bool) []column {
		withX, first := x.find(s.Set, columns, copyX || mustCopyX, axes.Y)
		withY, second := y.find(s.Set, withX, copyY || mustCopyY, first)
		front := []column{withY[first], withY[second]}
		for i, c := range withY {
			if i != first && i != second {
				front = append(front, c)
			}
		}
		return front
	}
	for _, copies := range [][2]bool{{false, false}, {true, false}, {false, true}, {true, true}} {
		if arranged := led(copies[0], copies[1]); opensOn(s.Set, arranged, 0, 1) {
			return arranged
		}
	}
	return led(false, false) // x or y has no values, so there is no fit to keep
}

// axis is a plotted column.
type axis struct {
	index int
	study.Variable
	plotted func(row int) float64
}

// find returns the place of the axis's own column or, if copied, of one that
// holds its plotted values as plain numbers. That is appended unless an earlier
// save left one that is still true, and is not taken by the other axis.
func (a axis) find(set *points.Set, columns []column, copied bool, taken int) ([]column, int) {
	if !copied {
		return columns, a.index
	}
	// A word on each side of the name keeps "id" from marking the copy as an index too.
	name := "plotted " + a.Column + " values"
	switch {
	case a.Log:
		name = "log10(" + a.Column + ")"
	case a.Date:
		name = a.Column + " in days"
	}
	fresh := numbers(freeName(columns, name), a.plotted)
	if old := indexOf(columns, name); old != table.None && old != taken && sameCells(set, columns[old], fresh) {
		return columns, old
	}
	return append(slices.Clip(columns), fresh), len(columns)
}

func sameCells(set *points.Set, a, b column) bool {
	for row := range remaining(set) {
		if a.cell(row).Text != b.cell(row).Text {
			return false
		}
	}
	return true
}

// opensOn reports whether the reader takes these two columns by default.
func opensOn(set *points.Set, columns []column, x, y int) bool {
	var trial bytes.Buffer
	if write(&trial, columns, trialRows(set)) != nil {
		return false
	}
	t, err := table.Read(context.Background(), &trial, table.Options{})
	if err != nil {
		return false
	}
	roles, err := dataset.Choose(t, dataset.Columns[string]{})
	return err == nil && roles.X == x && roles.Y == y
}

// trialRows yields the rows from which the reader judges what a column is for,
// and as many again with both values, in case the first have none.
func trialRows(set *points.Set) iter.Seq[int] {
	const judged = 1000
	return func(yield func(int) bool) {
		count := 0
		for row := range remaining(set) {
			if count >= judged && !set.At(row).Visible() {
				continue
			}
			if count++; count > 2*judged || !yield(row) {
				return
			}
		}
	}
}
