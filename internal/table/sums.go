package table

import (
	"context"
	"math"
	"slices"
)

const (
	sheetRows   = 1 << 20 // a spreadsheet holds no more
	fewCells    = 200_000 // so few are quick to parse twice
	fewestTerms = 5       // 1, 2, 3, 4, 10 is more often an outlier than a sum
)

// withoutSums reads the table again without any last rows that arithmetic shows to
// be sums and means. AutoSum gives them no name, and people give them any.
func (r *reader) withoutSums(ctx context.Context, t *Table) (*Table, error) {
	l, cells := r.layout, t.Rows*len(t.Columns)
	if l.verbatim || t.Rows <= fewestTerms || t.Rows > sheetRows || cells > maxCells/2 {
		return t, nil
	}
	tail, err := r.loadTail()
	if err != nil {
		return nil, err
	}
	starts := l.rowStarts(tail.text)
	if len(starts) == 0 {
		return t, nil
	}
	fields, _, _ := l.separator.split(tail.text[starts[len(starts)-1]:], nil)
	nameAt, _ := summaryName(fields)

	// Every column has a say, so that a report and the explorer read the same rows.
	foot := t.foot()
	unread := r.Only != nil && slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.Values == nil })
	if unread && (cells <= fewCells || nameAt >= 0 || foot.hasASum()) {
		all := *r
		all.Only = nil
		whole, err := all.readColumns(ctx)
		if err != nil {
			return nil, err
		}
		foot = whole.foot()
	}
	count := foot.summaryRows(nameAt >= 0)
	if count == 0 || count > len(starts) {
		return t, nil
	}
	totals := t.lines.roles[totalLine]
	for _, start := range starts[len(starts)-count:] {
		totals.merge(lineSet{1, []int{r.lineAt(tail, start)}})
	}
	r.cutAt(tail, starts[len(starts)-count])
	if t, err = r.readColumns(ctx); err == nil {
		t.lines.roles[totalLine] = totals
	}
	return t, err
}

// rowStarts gives the offset of each row of data.
func (l *layout) rowStarts(data []byte) (starts []int) {
	var fields []field
	var size int
	for i := 0; i < len(data); i += size {
		if fields, size, _ = l.separator.split(data[i:], fields[:0]); l.role(fields) <= brokenRow {
			starts = append(starts, i)
		}
	}
	return starts
}

// footing is a number at the foot of a column, and the terms that it may sum up.
type footing struct {
	value, sum, count float64
	terms             []float64
}

// foot is the numbers of the last two rows against the rows above both, and of the last against all the others.
type foot struct{ upper, lower, alone []footing }

func (t *Table) foot() (all foot) {
	keep := func(row *[]footing, f footing, value float64) {
		if f.value = value; !math.IsNaN(value) {
			*row = append(*row, f)
		}
	}
	for _, c := range t.Columns {
		if c.Kind != Number || c.Values == nil {
			continue
		}
		last := t.Rows - 1
		f := footing{}.over(c.Values[:last-1])
		keep(&all.upper, f, c.Values[last-1])
		keep(&all.lower, f, c.Values[last])
		keep(&all.alone, f.over(c.Values[:last]), c.Values[last])
	}
	return all
}

// over extends the footing to terms that start with its own.
func (f footing) over(terms []float64) footing {
	for _, v := range terms[len(f.terms):] {
		if !math.IsNaN(v) {
			f.sum, f.count = f.sum+v, f.count+1
		}
	}
	f.terms = terms
	return f
}

// summaryRows counts the last rows that sum up the rest. An observation can lie at
// the means, so a row of them counts only beside the sums, or if it is named so.
func (f foot) summaryRows(lastIsNamed bool) int {
	switch {
	case areSums(f.upper) && areMeans(f.lower), areSums(f.lower) && areMeans(f.upper):
		return 2
	case areSums(f.alone), lastIsNamed && areMeans(f.alone):
		return 1
	}
	return 0
}

func (f foot) hasASum() bool {
	return slices.ContainsFunc(slices.Concat(f.upper, f.lower, f.alone), footing.isSum)
}

// unit is the last decimal place that the terms use.
func (f footing) unit() float64 {
	scale := 1.0
	for _, v := range f.terms {
		for scale < 1e9 && math.Abs(v*scale-math.Round(v*scale)) > 1e-4 {
			scale *= 10
		}
	}
	return 1 / scale
}

// isSum allows for a sheet that adds exact values and exports rounded ones:
// n + 1 roundings have a standard deviation of unit·√((n + 1)/12).
func (f footing) isSum() bool {
	miss, size := math.Abs(f.sum-f.value), math.Abs(f.value)
	return miss < 0.025*size && miss <= f.unit()*math.Sqrt(f.count+1)+1e-9*size
}

func (f footing) isMean() bool {
	return math.Abs(f.sum/f.count-f.value) <= 0.75*f.unit()+1e-9*math.Abs(f.value)
}

// outweighs reports whether the value is far beyond each of enough terms.
func (f footing) outweighs() bool {
	terms := 0
	for _, v := range f.terms {
		if 1.5*math.Abs(v) > math.Abs(f.value) {
			return false
		} else if math.Abs(v) > 0 {
			terms++
		}
	}
	return terms >= fewestTerms
}

func (f footing) isInProportionTo(other footing) bool {
	for i, v := range f.terms {
		if math.Abs(v/f.sum-other.terms[i]/other.sum) > 1e-9 {
			return false
		}
	}
	return true
}

// mostOf gives the footings that pass, if they are at least two and at least half.
func mostOf(row []footing, pass func(footing) bool) []footing {
	passed := slices.DeleteFunc(slices.Clone(row), func(f footing) bool { return !pass(f) })
	if len(passed) < 2 || 2*len(passed) < len(row) {
		return nil
	}
	return passed
}

func areMeans(row []footing) bool { return mostOf(row, footing.isMean) != nil }

// areSums wants more than chance can give: a sum that no ordinary value could
// be, and another that does not follow from it.
func areSums(row []footing) bool {
	sums := mostOf(row, footing.isSum)
	large := slices.IndexFunc(sums, footing.outweighs)
	return large >= 0 && slices.ContainsFunc(sums, func(f footing) bool { return !f.isInProportionTo(sums[large]) })
}
