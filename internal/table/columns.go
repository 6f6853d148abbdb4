package table

import (
	"context"
	"math"
	"slices"
)

// droppedName is the column in which a saved file marks its dropped rows.
const droppedName = "dropped"

func isTruth(f field) bool { return string(f.text) == "TRUE" || string(f.text) == "FALSE" }

// readColumns parses the blocks in the forms that the sample suggests, and again
// whenever the whole columns call for other forms or other columns. A cell's
// class does not depend on the form, and uses only grow, so this ends.
func (r *reader) readColumns(ctx context.Context) (*Table, error) {
	columns, file := r.sampleColumns()
	marks := r.layout.droppedColumn()
	t := &Table{layout: r.layout, Columns: without(columns, marks)}
	plans := make([]plan, len(columns))
	for parsed := false; ; parsed = true {
		uses := t.uses(r.Only)
		if marks != None {
			uses = slices.Insert(uses, marks, kept)
		}
		changed, err := r.revise(plans, columns, uses)
		if err != nil {
			return nil, err
		}
		if parsed && !changed {
			return t, nil
		}
		result, err := r.parseBlocks(ctx, plans)
		if err != nil {
			return nil, err
		}
		for j, c := range columns {
			c.take(&result.columns[j], result.rows, file)
		}
		t.Rows, t.lines, t.unplaced = result.rows, result.lines, result.unplaced.pieces
		if marks != None {
			var ok bool
			if t.Dropped, ok = markedRows(columns[marks]); !ok {
				t.Columns, marks = columns, None
			}
		}
	}
}

// sampleColumns makes the columns as the sample shows them.
func (r *reader) sampleColumns() ([]*Column, fileContext) {
	l := r.layout
	file := fileContext{settings: r.settings, separator: l.separator, typed: l.origin != fromText}
	columns := make([]*Column, l.width)
	for j, name := range l.names() {
		c := &Column{Name: name}
		months := l.holdsMonths(j)
		for _, row := range l.rows {
			if j < len(row.fields) {
				cell, class := row.fields[j].text, row.classes[j]
				if months {
					class = classifyIn(months, cell)
				}
				c.evidence.see(class, row.line, cell)
			}
		}
		if file.settle(&c.evidence, false).kind == Number {
			mark := c.evidence.ownMark()
			file.dot, file.comma = file.dot || mark == '.', file.comma || mark == ','
		}
		c.traits = l.traits(j, &c.evidence)
		c.traits.months = months
		columns[j] = c
	}
	for _, c := range columns {
		c.judge(file, len(l.rows))
	}
	return columns, file
}

func (c *Column) judge(file fileContext, rows int) {
	c.verdict = file.settle(&c.evidence, c.traits.undecided)
	if rows == 0 { // a saved file with no rows is an empty table of numbers
		c.verdict.form = form{kind: Number, mark: '.'}
	}
	c.Kind = c.verdict.kind
}

// take fills the column from a pass.
func (c *Column) take(s *sink, rows int, file fileContext) {
	if c.rows = rows; s.use == skipped {
		return
	}
	c.evidence, c.written, c.Values = s.evidence, s.pieces, nil
	c.judge(file, rows)
	if s.values != nil {
		c.Values = s.values[:rows:rows]
	} else if s.use == kept && c.verdict.ambiguous {
		c.Values = slices.Repeat([]float64{math.NaN()}, rows)
	}
}

// revise brings the plans up to date, and reports whether any changed.
func (r *reader) revise(plans []plan, columns []*Column, uses []use) (changed bool, err error) {
	slots, cells := 0, 0
	if n := len(r.blocks); n > 0 {
		slots = r.blocks[n-1].slot + r.blocks[n-1].lines
	}
	for j, c := range columns {
		p := &plans[j]
		changed = changed || uses[j] > p.use || p.use == kept && p.form != c.verdict.form
		p.countries, p.months = c.traits.countries, c.traits.months
		if p.use, p.form = max(p.use, uses[j]), c.verdict.form; p.use == kept {
			cells += slots
		}
		if cells > maxCells {
			return false, errManyCells
		}
	}
	for j := range plans {
		if p := &plans[j]; p.use != kept || p.kind == Text || p.ambiguous {
			p.values = nil
		} else if p.values == nil {
			p.values = make([]float64, slots)
			preferLargePages(p.values)
		}
	}
	return changed, nil
}

// droppedColumn finds the last column that could mark dropped rows.
func (l *layout) droppedColumn() int {
	for j, name := range slices.Backward(l.header) {
		if name == droppedName {
			return j
		}
	}
	return None
}

func without(columns []*Column, j int) []*Column {
	if j == None {
		return columns
	}
	return slices.Concat(columns[:j], columns[j+1:])
}

// markedRows lists the rows that are TRUE, if every other row is FALSE or blank.
func markedRows(c *Column) (rows []int, ok bool) {
	if c.rows > 0 && (c.Values != nil || c.evidence.counts[word] == 0) {
		return nil, false
	}
	for row, text := range c.written.all {
		if text == "TRUE" {
			rows = append(rows, row)
		} else if text != "FALSE" && text != "" {
			return nil, false
		}
	}
	return rows, true
}
