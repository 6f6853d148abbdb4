package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Use is how much of a column a run needs.
type Use uint8

// The uses.
const (
	Skipped Use = iota
	Judged      // its cells are classed, to learn its kind
	Kept
)

// Plan is what a run does with one column.
type Plan struct {
	Use       Use
	Form      cell.Form // of Kind Text to keep the cells as they are written
	Missing   []string  // the user's codes for a missing value
	Countries bool      // it holds two-letter codes, among which NA is Namibia
	isJudged  bool      // its evidence is not wanted
}

// Column is what a run found in one column.
type Column struct {
	cell.Evidence
	Values  []float64
	Written table.Cells
}

// Run parses the blocks. Each worker parses straight into its block's part of the columns, so
// the result does not depend on who took which.
func (s *Scanner) Run(ctx context.Context, plans []Plan) ([]Column, error) {
	type task struct {
		index int
		*block
	}
	var values [][]float64 // nil while the rows are not counted
	tasks, parsers := make(chan task, 4*s.Workers), make([]*parser, s.Workers)
	group, ctx := errgroup.WithContext(ctx)
	hand := func(i int) (err error) {
		b := s.blocks[i]
		if s.isBelow(b) {
			return nil
		}
		if b.values, err = b.share(values, plans); err == nil {
			select {
			case tasks <- task{i, b}:
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		return err
	}
	group.Go(func() (err error) {
		defer close(tasks)
		defer Recover(&err)
		if !s.isCut {
			return s.cut(ctx, hand)
		}
		values, err = allocate(0, s.slots(), plans)
		for i := 0; i < len(s.blocks) && err == nil; i++ {
			err = hand(i)
		}
		return err
	})
	var held atomic.Int64
	for w := range parsers {
		group.Go(func() (err error) {
			defer Recover(&err)
			var buffer []byte
			for t := range tasks {
				if parsers[w] == nil {
					parsers[w] = newParser(s.Layout, plans, s.Careful, &held)
				}
				if err := cmp.Or(s.parse(ctx, parsers[w], t.block, &buffer), ctx.Err()); err != nil {
					return err
				}
				t.rows = parsers[w].finish(t.index)
				s.Progress(t.size - t.size/4)
			}
			return nil
		})
	}
	err := group.Wait()
	if err == nil && values == nil {
		values, err = allocate(0, s.slots(), plans)
	}
	if err != nil {
		return nil, err
	}
	s.plans = plans
	return s.join(slices.DeleteFunc(parsers, func(p *parser) bool { return p == nil }), values), nil
}

func (s *Scanner) parse(ctx context.Context, p *parser, b *block, buffer *[]byte) (err error) {
	if p.start(b); b.stored != nil {
		return p.parseStored(ctx, b, buffer)
	}
	var text []byte
	if text, b.crc, err = s.load(b, buffer); err != nil {
		return err
	}
	return p.parse(b, text)
}

// Again is [table.Origin.Again].
func (s *Scanner) Again(fields, rows []int) ([]*table.Column, error) {
	again := Scanner{Tuning: s.Tuning, Layout: s.Layout, Progress: func(int) {}, isCut: true}
	again.blocks = pick(s.blocks, rows)
	plans := slices.Clone(s.plans)
	for j := range plans {
		if plans[j].Use = Skipped; slices.Contains(fields, j) {
			plans[j].Use, plans[j].isJudged = Kept, true
		}
	}
	found, err := again.Run(context.Background(), plans)
	if err != nil {
		return nil, err
	}
	columns := make([]*table.Column, len(fields))
	for i, j := range fields {
		columns[i] = &table.Column{Values: found[j].Values, Written: found[j].Written}
	}
	return columns, nil
}

// pick copies the blocks that hold some rows, which rise, or all if rows is nil.
func pick(blocks []*block, rows []int) (picked []*block) {
	slot, all := 0, rows == nil
	for _, b := range blocks {
		b = new(*b)
		for ; len(rows) > 0 && rows[0] < b.row+b.rows; rows = rows[1:] {
			b.picked = append(b.picked, rows[0]-b.row)
		}
		if all || b.picked != nil {
			b.slot, b.onlyRows, slot = slot, b.rows == b.lines, slot+b.slots()
			picked = append(picked, b)
		}
	}
	return picked
}

// Recover turns a panic into an error. It must be deferred.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("reading failed unexpectedly: %v", cause)
	}
}

func (s *Scanner) isBelow(b *block) bool { return s.Layout.LastLine > 0 && b.line > s.Layout.LastLine }

// slots is the most rows that a run can find.
func (s *Scanner) slots() (n int) {
	for _, b := range s.blocks {
		if !s.isBelow(b) {
			n += b.slots()
		}
	}
	return n
}

func (b *block) slots() int { return cmp.Or(len(b.picked), b.lines) }

// share gives the block's part of the values, or values of its own if there are none yet.
func (b *block) share(values [][]float64, plans []Plan) ([][]float64, error) {
	if values == nil {
		return allocate(b.slot, b.lines, plans)
	}
	own := make([][]float64, len(values))
	for j, column := range values {
		if column != nil {
			own[j] = column[b.slot:]
		}
	}
	return own, nil
}

// allocate makes room for some rows that follow others, if they are all within the limit.
func allocate(others, slots int, plans []Plan) ([][]float64, error) {
	kept := slices.DeleteFunc(slices.Clone(plans), func(plan Plan) bool { return plan.Use != Kept })
	if (others+slots)*len(kept) > MaxCells {
		return nil, errManyCells
	}
	values := make([][]float64, len(plans))
	for j, plan := range plans {
		if plan.Use == Kept && plan.Form.Kind != cell.Text {
			values[j] = make([]float64, slots)
			preferLargePages(values[j])
		}
	}
	return values, nil
}

// join merges the parsers' findings, and closes the gaps left by lines that were not rows.
func (s *Scanner) join(parsers []*parser, values [][]float64) []Column {
	columns := make([]Column, s.Layout.Width)
	s.Report, s.Rows = Report{}, 0
	for _, b := range s.blocks {
		for j, own := range b.values {
			if own != nil && b.rows > 0 && &own[0] != &values[j][s.Rows] {
				copy(values[j][s.Rows:], own[:b.rows])
			}
		}
		b.row, b.values = s.Rows, nil
		s.Rows += b.rows
	}
	for _, p := range parsers {
		s.merge(&p.report)
		for j := range p.sinks {
			c := &columns[j]
			c.Merge(&p.sinks[j].Evidence)
			c.Written = append(c.Written, p.sinks[j].pieces...)
		}
	}
	for j := range columns {
		c := &columns[j]
		slices.SortFunc(c.Written, func(a, b table.Piece) int { return cmp.Compare(a.First, b.First) })
		for i := range c.Written {
			c.Written[i].First = s.blocks[c.Written[i].First].row
		}
		if values[j] != nil {
			c.Values = values[j][:s.Rows:s.Rows]
		}
	}
	return columns
}

// Report is what a run found besides plain rows.
type Report struct {
	Roles       [table.RoleCount]record.Lines
	Names       record.Lines // records that could be the header of another table
	Wrapped     record.Lines // rows with a line break in a cell
	Swallowing  record.Lines // those of them whose lines could each be a row
	Undecodable record.Lines // in each block, the first line that is not UTF-8
	BeyondASCII bool
}

func (r *Report) merge(other *Report) {
	for role := range r.Roles {
		r.Roles[role].Merge(other.Roles[role])
	}
	r.Names.Merge(other.Names)
	r.Wrapped.Merge(other.Wrapped)
	r.Swallowing.Merge(other.Swallowing)
	r.Undecodable.Merge(other.Undecodable)
	r.BeyondASCII = r.BeyondASCII || other.BeyondASCII
}
