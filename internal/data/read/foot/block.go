package foot

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/table"
)

// block is some rows at an edge, with the x and y of the whole table.
type block struct {
	Edge
	count   int
	columns [2][]float64
}

// body gives a column's values outside the block: at most so many, the nearest.
func (b block) body(values []float64, most int) []float64 {
	if b.isTop {
		return values[b.count:min(b.Rows, b.count+most)]
	}
	return values[max(0, b.Rows-b.count-most) : b.Rows-b.count]
}

// passes counts those of a row's x and y that pass a test against the body.
func (b block) passes(row, most int, test func(value float64, terms []float64) bool) (n int) {
	for _, values := range b.columns {
		if terms := present(b.body(values, most)); len(terms) > 1 && test(values[row], terms) {
			n++
		}
	}
	return n
}

// both reports whether a row's x and y pass a test against the whole body.
func (b block) both(row int, test func(value float64, terms []float64) bool) bool {
	return b.passes(row, b.Rows, test) == 2
}

// weigh adds up the signs of the block's fitted rows, and gives the strongest. The innermost row must have one.
func (b block) weigh(cells []sign, fitted table.Fitted) (weight int, reason string) {
	if b.areLevels() {
		return 2 * b.count, "is the sum of the rest, or of a part"
	}
	strongest, apart := ordinary, b.apartSign()
	var rows []int
	var signs []sign
	for i, row := range b.rows[:b.count] {
		if fitted(row.row) {
			s := stronger(b.valueSign(row.row, cells[i]), apart(row.row))
			if i == 0 && s.weight <= 0 {
				s = stronger(s, b.wholeSign())
			}
			if s == ordinary && !slices.Contains(signs, ordinary) || s.weight == 0 {
				s = stronger(s, b.labelSign(i))
			}
			strongest, rows, signs = stronger(strongest, s), append(rows, row.row), append(signs, s)
		}
	}
	if strongest.weight <= 0 {
		return 0, ""
	}
	for i, s := range signs {
		// Beside an odd row, one may hold any summary. The innermost could tie with the greatest by chance.
		isInner := i == len(signs)-1
		isSummary := func(of *summary) bool { return b.both(rows[i], of.holds) }
		switch {
		case s != ordinary:
			weight += s.weight
		case b.both(rows[i], isRoundedMean), !isInner && slices.ContainsFunc(summaries, isSummary):
		case isInner:
			return 0, ""
		default:
			weight--
		}
	}
	return weight, strongest.reason
}

// areLevels reports whether the block adds up to twice the body, as a nation and its regions do above its states.
func (b block) areLevels() bool {
	return b.count > 2 && b.Rows > 3*b.count && b.Rows <= smallTable &&
		!slices.ContainsFunc(b.columns[:], func(values []float64) bool {
			whole, terms := values[b.rows[0].row], present(b.body(values, b.Rows))
			return !outweighs(whole, 1.5, terms) || !isSum(whole, terms) || !isSum(3*whole, present(values))
		})
}

// valueSign adds what a row's x and y show to what its cells do. It walks the body only if the nearest rows leave a
// doubt.
func (b block) valueSign(row int, w sign) sign {
	isLarge := func(v float64, terms []float64) bool { return outweighs(v, 1.5, terms) }
	large := b.passes(row, nearRows, isLarge)
	if large > 0 {
		large = b.passes(row, b.Rows, isLarge)
	}
	finer := b.passes(row, nearRows, func(v float64, terms []float64) bool {
		return len(terms) >= 5 && lastPlace(v) < lastPlace(terms...)
	})
	switch {
	case large > 0 && w.called == total, large == 2 && w.called == totalOrTitle:
		return sign{weight: 2, reason: w.reason}
	case large > 0 && b.isSum(row):
		return sign{weight: 2, reason: "is near the sum of the rest, or beyond it"}
	case w.isPerson && finer == 0 && b.passes(row, smallTable, isOrdinary) == 2:
		return ordinary
	case w.weight > 0:
		return w
	case finer > 0 && b.both(row, isRoundedMean):
		return sign{weight: 1, reason: "holds the means of the rest"}
	case b.columns[0][row] == b.columns[1][row] && b.passes(row, nearRows, isFarOut) > 0 && b.both(row, isCount):
		return sign{weight: 1, reason: "holds the number of the other rows"}
	case w.called == setting, w.called != nil && b.both(row, w.called.holds):
		return sign{}
	}
	return ordinary
}

// isSum wants more than an outlier or a doubling series can give: two exact sums, one of many terms, or two that are
// near. On a line through 0, one sum follows from the other.
func (b block) isSum(row int) bool {
	// A whole above a list of some of its parts.
	isWhole := func(v float64, terms []float64) bool {
		share := floats.Sum(terms) / v
		return b.isTop && b.labels != nil && len(terms) >= 10 && outweighs(v, 2.5, terms) && share > 0.2 && share <= 1
	}
	isShortSum := func(v float64, terms []float64) bool { return len(terms) > 2 && v != 0 && isSum(v, terms) }
	xs, ys := b.body(b.columns[0], nearRows), b.body(b.columns[1], nearRows)
	inProportion := floats.EqualFunc(xs, ys, func(x, y float64) bool {
		return !(math.Abs(x/b.columns[0][row]-y/b.columns[1][row]) > 1e-9)
	})
	return b.passes(row, b.Rows, isLongSum) > 0 ||
		!inProportion && (b.both(row, isShortSum) || b.both(row, isNearSum) || b.both(row, isWhole))
}

// wholeSign looks for the outermost row's being the whole of which the rest are parts. It has their sum in some column,
// and a sum that is only near, or a name put before their alphabet, counts if its x or y could be their rate.
func (b block) wholeSign() sign {
	row := b.rows[0].row
	central := b.passes(row, smallTable, isCentral)
	for _, c := range b.others {
		if c.Kind != table.Number || len(c.Values) != b.Rows {
			continue
		}
		v, terms := c.Values[row], present(block{Edge: b.Edge, count: 1}.body(c.Values, b.Rows))
		if isLongSum(v, terms) || central > 0 && isNearSum(v, terms) {
			return sign{weight: 1, reason: "is near the sum of the rest under " + table.Quote(c.Name)}
		}
	}
	isRoster := slices.ContainsFunc(b.others, func(c *table.Column) bool { return table.IsIDName(c.Name) })
	if central == 2 && b.isTop && b.count == 1 && !isRoster && precedesAlphabet(b.labels) {
		return sign{weight: 1, reason: "is out of the others' order, and near their means"}
	}
	return ordinary
}

// isSeries reports whether a column only rises or only falls, from the edge's row i inwards.
func (b block) isSeries(values []float64, i int) bool {
	from, far := b.rows[i].row, b.rows[len(b.rows)-1].row
	return isMonotone(present(values[min(from, far) : max(from, far)+1]))
}

// apartSign judges the rows beyond a gap. Gaps among the data may divide groups, and a blank line may be a slip. So
// the gap must be the only one, before a few rows that do not carry on a series, or else the values must differ too.
// Results go under the data, so at the top one blank line is not enough.
func (b block) apartSign() func(row int) sign {
	const fewRows, maxRows = 3, 12 // more could be a group
	inner, kept := b.rows[b.count-1], b.rows[b.count]
	isOnly := kept.gaps == b.rows[len(b.rows)-1].gaps && b.count <= fewRows && b.Rows > 3*b.count
	carriesOn := func(values []float64) bool { return b.isSeries(values, b.count-1) }
	differs := func(v float64, terms []float64) bool {
		return len(terms) > 2 && (lastPlace(v) < lastPlace(terms...)/50 || spansOut(v, terms) > 3)
	}
	return func(row int) sign {
		switch {
		case inner.gaps == kept.gaps, b.count > maxRows:
		case isOnly && !slices.ContainsFunc(b.columns[:], carriesOn) &&
			(!b.isTop || kept.Line > inner.Line+2 || b.passes(row, nearRows, isFarOut) > 0),
			b.passes(row, nearRows, differs) > 0,
			b.both(row, isRoundedMean):
			return sign{weight: 2, reason: "is set apart from the rest"}
		}
		return ordinary
	}
}
