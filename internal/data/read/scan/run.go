package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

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
}

// Result is what a run found.
type Result struct {
	Rows    int
	Columns []Column
	Report
}

// Column is what a run found in one column.
type Column struct {
	cell.Evidence
	Values  []float64
	Written table.Cells
}

// Run parses the blocks. Each worker parses straight into its block's slots, so
// the result does not depend on who took which.
func (s *Scanner) Run(ctx context.Context, plans []Plan) (*Result, error) {
	blocks := s.blocks
	for last := s.Layout.LastLine; last > 0 && len(blocks) > 0 && blocks[len(blocks)-1].line > last; {
		blocks = blocks[:len(blocks)-1]
	}
	values, err := allocate(blocks, plans)
	if err != nil {
		return nil, err
	}
	parsers := make([]*parser, max(1, min(s.Workers, len(blocks))))
	var next, held atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for w := range parsers {
		group.Go(func() (err error) {
			defer Recover(&err)
			p := newParser(s.Layout, plans, values, s.Careful)
			parsers[w], p.held = p, &held
			var buffer []byte
			for i := int(next.Add(1) - 1); i < len(blocks) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				b := &blocks[i]
				p.line, p.start, p.row = b.line, b.slot, b.slot
				if err := s.parse(ctx, p, b, &buffer); err != nil {
					return err
				}
				b.rows = p.finish(i)
				s.Progress(0, b.size)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := s.join(parsers)
	s.plans, s.rows = plans, result.Rows
	return result, nil
}

func (s *Scanner) parse(ctx context.Context, p *parser, b *block, buffer *[]byte) (err error) {
	if b.stored != nil {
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
	again := Scanner{Tuning: s.Tuning, Layout: s.Layout, Progress: func(int, int) {}, blocks: slices.Clone(s.blocks)}
	if rows != nil {
		again.blocks = pick(s.blocks, rows)
	}
	plans := slices.Clone(s.plans)
	for j := range plans {
		if plans[j].Use = Skipped; slices.Contains(fields, j) {
			plans[j].Use = Kept
		}
	}
	result, err := again.Run(context.Background(), plans)
	if err != nil {
		return nil, err
	}
	columns := make([]*table.Column, len(fields))
	for i, j := range fields {
		columns[i] = &table.Column{Values: result.Columns[j].Values, Written: result.Columns[j].Written}
	}
	return columns, nil
}

// pick gives the blocks that hold some rows, which rise.
func pick(blocks []block, rows []int) (picked []block) {
	slot := 0
	for _, b := range blocks {
		for ; len(rows) > 0 && rows[0] < b.row+b.rows; rows = rows[1:] {
			b.picked = append(b.picked, rows[0]-b.row)
		}
		if b.picked != nil {
			b.slot, slot = slot, slot+len(b.picked)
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

func allocate(blocks []block, plans []Plan) ([][]float64, error) {
	slots, cells := 0, 0
	for _, b := range blocks {
		slots += cmp.Or(len(b.picked), b.lines)
	}
	for _, plan := range plans {
		if plan.Use == Kept {
			cells += slots
		}
	}
	if cells > MaxCells {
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
func (s *Scanner) join(parsers []*parser) *Result {
	result := &Result{Columns: make([]Column, s.Layout.Width)}
	for i := range s.blocks {
		s.blocks[i].row = result.Rows
		result.Rows += s.blocks[i].rows
	}
	for _, p := range parsers {
		result.merge(&p.report)
		for j := range p.sinks {
			c := &result.Columns[j]
			c.Merge(&p.sinks[j].Evidence)
			c.Values, c.Written = p.sinks[j].values, append(c.Written, p.sinks[j].pieces...)
		}
	}
	for j := range result.Columns {
		c := &result.Columns[j]
		slices.SortFunc(c.Written, func(a, b table.Piece) int { return cmp.Compare(a.First, b.First) })
		for i := range c.Written {
			c.Written[i].First = s.blocks[c.Written[i].First].row
		}
		if c.Values == nil {
			continue
		}
		for _, b := range s.blocks {
			if b.row != b.slot && b.rows > 0 {
				copy(c.Values[b.row:], c.Values[b.slot:b.slot+b.rows])
			}
		}
		c.Values = c.Values[:result.Rows:result.Rows]
	}
	return result
}

// LineSet counts lines and remembers the first few.
type LineSet struct {
	Count int
	First []int
}

// maxRemembered is how many lines of each sort are remembered.
const maxRemembered = 20

// Add counts a line.
func (s *LineSet) Add(line int) {
	s.Count++
	if s.Count <= maxRemembered {
		s.First = append(s.First, line)
	}
}

// Merge adds other lines.
func (s *LineSet) Merge(other LineSet) {
	s.Count += other.Count
	s.First = slices.Sorted(slices.Values(slices.Concat(s.First, other.First)))
	s.First = s.First[:min(len(s.First), maxRemembered)]
}

// Report is what a run found besides plain rows.
type Report struct {
	Roles       [table.RoleCount]LineSet
	Names       LineSet // records that could be the header of another table
	Wrapped     LineSet // rows with a line break in a cell
	Swallowing  LineSet // those of them whose lines could each be a row
	Undecodable LineSet // in each block, the first line that is not UTF-8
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
