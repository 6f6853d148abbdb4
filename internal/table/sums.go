package table

import (
	"context"
	"math"
)

const (
	sheetRows   = 1 << 20 // a spreadsheet holds no more
	fewestTerms = 5       // 1, 2, 3, 4, 10 is more often an outlier than a sum
)

// withoutSums reads the table again without its last row, if that is a row of sums.
func (r *reader) withoutSums(ctx context.Context, t *Table) (*Table, error) {
	if found, err := r.endsInSums(ctx, t); err != nil || !found {
		return t, err
	}
	totals, err := r.cutEnd(r.layout.findLastRow)
	if err != nil {
		return nil, err
	}
	totals.merge(t.lines.roles[totalLine])
	if t, err = r.readColumns(ctx); err == nil {
		t.lines.roles[totalLine] = totals
	}
	return t, err
}

// endsInSums reports whether the last row adds up the rows above, as AutoSum
// leaves it: with no name, or one in any language. Every column has a say, so
// that the answer does not depend on which were kept.
func (r *reader) endsInSums(ctx context.Context, t *Table) (bool, error) {
	if r.layout.verbatim || t.Rows <= fewestTerms || t.Rows > sheetRows {
		return false, nil
	}
	summed := t.summedColumns()
	if len(summed) > 0 && r.Only != nil {
		all := *r
		all.Only = nil
		whole, err := all.readColumns(ctx)
		if err != nil {
			return false, err
		}
		summed = whole.summedColumns()
	}
	// Chance can make one sum, and a column in proportion to it is no more evidence.
	var first []float64
	for _, values := range summed {
		switch {
		case !outweighsItsTerms(values):
		case first == nil:
			first = values
		case !inProportion(first, values):
			return true, nil
		}
	}
	return false, nil
}

// summedColumns gives the columns that end in their sum, or nil if any ends in another value.
func (t *Table) summedColumns() (summed [][]float64) {
	for _, c := range t.Columns {
		if c.Values == nil || math.IsNaN(c.Values[t.Rows-1]) {
			continue
		}
		var sum float64
		for _, v := range c.Values[:t.Rows-1] {
			if !math.IsNaN(v) {
				sum += v
			}
		}
		if c.Kind != Number || !equalAsShown(sum, c.Values[t.Rows-1]) {
			return nil
		}
		summed = append(summed, c.Values)
	}
	return summed
}

// equalAsShown allows for a sheet that adds exact values and exports rounded ones.
func equalAsShown(a, b float64) bool { return math.Abs(a-b) <= 1e-3*math.Abs(b) }

// outweighsItsTerms reports whether the last value is the sum of enough positive
// ones. Where signs are mixed, an ordinary value can equal the sum.
func outweighsItsTerms(values []float64) bool {
	terms := 0
	for _, v := range values[:len(values)-1] {
		if v < 0 {
			return false
		} else if v > 0 {
			terms++
		}
	}
	return terms >= fewestTerms
}

func inProportion(a, b []float64) bool {
	last := len(a) - 1
	for i := range last {
		if !equalAsShown(a[i]/a[last], b[i]/b[last]) {
			return false
		}
	}
	return true
}
