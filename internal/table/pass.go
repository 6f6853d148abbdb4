package table

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// pass is one reading of all the blocks.
type pass struct {
	rows     int
	lines    lineReport
	columns  []sink
	unplaced sink
}

// parseBlocks shares the blocks among the workers. Each parses straight into
// its block's slots, so the result does not depend on who took which.
func (r *reader) parseBlocks(ctx context.Context, plans []plan) (*pass, error) {
	parsers := make([]*parser, max(1, min(r.workers, len(r.blocks))))
	rows := make([]int, len(r.blocks))
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for w := range parsers {
		group.Go(func() (err error) {
			defer recoverInto(&err)
			p := newParser(r.layout, plans, r.careful)
			parsers[w] = p
			var buffer []byte
			for i := int(next.Add(1) - 1); i < len(r.blocks) && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				data, err := r.source.load(r.blocks[i], &buffer)
				if err != nil {
					return err
				}
				if rows[i], err = p.parse(i, r.blocks[i], data); err != nil {
					return err
				}
				r.progress.parsed(len(data))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return r.join(parsers, rows), nil
}

// join merges the parsers' findings, and closes the gaps left by lines that
// were not rows.
func (r *reader) join(parsers []*parser, rows []int) *pass {
	result := &pass{columns: parsers[0].sinks, lines: parsers[0].lines, unplaced: parsers[0].unplaced}
	firstRow := make([]int, len(rows))
	for i, n := range rows {
		firstRow[i] = result.rows
		result.rows += n
	}
	for _, p := range parsers[1:] {
		result.lines.merge(&p.lines)
		result.unplaced.pieces = append(result.unplaced.pieces, p.unplaced.pieces...)
		for j := range p.sinks {
			result.columns[j].merge(&p.sinks[j].evidence)
			result.columns[j].pieces = append(result.columns[j].pieces, p.sinks[j].pieces...)
		}
	}
	if l := &result.lines; l.roles[textLine].count > 0 {
		l.textAmid = firstRow[l.firstText.block]+l.firstText.row < result.rows
		l.firstText = position{}
	}
	result.unplaced.placePieces(firstRow)
	for j := range result.columns {
		s := &result.columns[j]
		if s.placePieces(firstRow); s.values == nil {
			continue
		}
		for i, b := range r.blocks {
			if firstRow[i] != b.slot {
				copy(s.values[firstRow[i]:], s.values[b.slot:b.slot+rows[i]])
			}
		}
	}
	return result
}

// placePieces puts the pieces in order, given each block's first row.
func (s *sink) placePieces(firstRow []int) {
	slices.SortFunc(s.pieces, func(a, b piece) int { return cmp.Compare(a.first, b.first) })
	for i := range s.pieces {
		s.pieces[i].first = firstRow[s.pieces[i].first]
	}
}

func (e *evidence) merge(other *evidence) {
	for c, n := range other.counts {
		if n > 0 && (e.counts[c] == 0 || other.first[c].line < e.first[c].line) {
			e.first[c] = other.first[c]
		}
		e.counts[c] += n
	}
	for sign, t := range other.signs {
		if own := &e.signs[sign]; t.count > 0 && (own.count == 0 || t.first.line < own.first.line) {
			own.first = t.first
		}
		e.signs[sign].count += t.count
	}
	e.gaps += other.gaps
	e.strays += other.strays
	e.shortYear, e.timeOnly = e.shortYear || other.shortYear, e.timeOnly || other.timeOnly
	e.examples = append(e.examples, other.examples...)
	slices.SortFunc(e.examples, func(a, b example) int { return cmp.Compare(a.line, b.line) })
	e.examples = e.examples[:min(len(e.examples), maxExamples)]
}

func (s *lineSet) merge(other lineSet) {
	s.count += other.count
	s.first = append(s.first, other.first...)
	slices.Sort(s.first)
	s.first = s.first[:min(len(s.first), maxExamples)]
}

func (r *lineReport) merge(other *lineReport) {
	if other.roles[textLine].count > 0 && (r.roles[textLine].count == 0 || other.firstText.block < r.firstText.block) {
		r.firstText = other.firstText
	}
	for role := range r.roles {
		r.roles[role].merge(other.roles[role])
	}
	r.wrapped.merge(other.wrapped)
	if other.undecodable > 0 && (r.undecodable == 0 || other.undecodable < r.undecodable) {
		r.undecodable = other.undecodable
	}
}
