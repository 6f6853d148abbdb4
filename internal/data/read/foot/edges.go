package foot

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

const (
	maxEdgeRows = 20   // that could be something other than data
	nearRows    = 40   // that are read again, to compare those with
	smallTable  = 1000 // rows, beyond which one row matters little and walking them all takes time
)

// Edge is the rows at one end of a table, from that end inwards.
type Edge struct {
	Foot
	isTop bool
	rows  []entry
	// labels are the rows' names, if they have any, and shapes those of the names. Doubt sets them.
	labels, shapes []string
}

// Top takes the first rows from the layout's sample.
func (f Foot) Top() Edge {
	f.Scanner = scan.Sample(f.Scanner.Layout)
	return Edge{Foot: f, isTop: true, rows: f.rowsFrom(0)}
}

// Bottom reads the last rows again.
func (f Foot) Bottom() Edge {
	rows := f.rowsFrom(max(0, f.Rows-nearRows))
	slices.Reverse(rows)
	return Edge{Foot: f, rows: rows}
}

func (f Foot) rowsFrom(first int) (rows []entry) {
	l, gaps, isAfterGap := f.Scanner.Layout, 0, false
	for line, err := range f.Scanner.Lines(max(f.Scanner.LineOf(first), l.StartLine)) {
		if err != nil {
			return nil
		}
		if !line.Role.IsRow() {
			isAfterGap = line.Role != table.HeaderLine && l.Text.HiddenRows == 0 // a hidden row is read as blank
			continue
		}
		if isAfterGap {
			gaps, isAfterGap = gaps+1, false
		}
		row := newEntry(line, 0)
		row.gaps = gaps
		if rows = append(rows, row); len(rows) == min(nearRows, f.Rows) {
			break
		}
	}
	return rows
}

// sign is a reason to think that a row is no data. Its weight is 2 if rows beyond it can hardly be data either, 1 if it
// speaks only of its own row, 0 if the row could be either, and −1 for a row that is like the rest.
type sign struct {
	weight int
	reason string // completes "the row…"
	called *summary
	// isPerson says that the name could be a full name.
	isPerson bool
}

var (
	ordinary = sign{weight: -1}
	fullName = regexp.MustCompile(`^\p{Lu}\p{Ll}+,? Mean$`)
)

func stronger(a, b sign) sign {
	if b.weight > a.weight {
		return b
	}
	return a
}

// Doubt asks about the rows at the edge if they are unlike the body. Of the blocks that start there, it takes the one
// whose signs weigh most. names are the fields'.
func (e Edge) Doubt(names []string, columns []*table.Column) table.Doubt {
	e.labels = e.findLabels()
	for _, label := range e.labels {
		e.shapes = append(e.shapes, shape(label))
	}
	cells, afterGap := e.cellSigns(names), e.afterOnlyGap()
	if len(cells) > 0 {
		cells[0] = stronger(cells[0], e.sumSign(columns))
	}
	return func(x, y *table.Column, fitted table.Fitted) *table.Question {
		if min(len(x.Values), len(y.Values)) != e.Rows {
			return nil
		}
		if q := afterGap(x, y, fitted); q != nil {
			return q
		}
		best, last, size, why := 0, 0, 0, ""
		for count := 1; count <= len(cells); count++ {
			if inner := e.rows[count-1]; !fitted(inner.row) && inner.gaps == e.rows[count].gaps {
				continue
			}
			weight, reason := block{e, count, [2][]float64{x.Values, y.Values}}.weigh(cells, fitted)
			if weight > best || weight == best && last == best && best > 0 { // a row that could be either joins them
				best, size, why = weight, count, reason
			}
			last = weight
		}
		if size == 0 {
			return nil
		}
		return e.question(size, why)
	}
}

// afterOnlyGap doubts the named rows after a table's only gap, if they are too many for the edge's signs and most lie
// beyond the others in both x and y.
func (e Edge) afterOnlyGap() table.Doubt {
	const fewestRows = 4
	var gap entry
	if !e.isTop && e.labels != nil && e.Scanner.Layout.Text.HiddenRows == 0 {
		blanks := e.Report.Roles[table.BlankLine].First
		n, _ := slices.BinarySearch(blanks, e.rows[0].line)
		if n > 0 && blanks[n-1]-blanks[0] <= n { // a heading may lie between them
			if entries, at := e.around(blanks[0]); at >= 0 {
				gap = entries[at]
			}
		}
	}
	return func(x, y *table.Column, fitted table.Fitted) *table.Question {
		b := block{e, e.Rows - gap.row, [2][]float64{x.Values, y.Values}}
		carriesOn := func(values []float64) bool {
			return isMonotone(present(values[max(0, gap.row-nearRows):min(e.Rows, gap.row+nearRows)]))
		}
		if gap.lastRow == 0 || gap.row < 2*fewestRows || carriesOn(x.Values) || carriesOn(y.Values) {
			return nil
		}
		beyond, all := 0, 0
		for row := gap.row; row < min(e.Rows, gap.row+nearRows); row++ {
			if fitted(row) {
				all++
				beyond += b.passes(row, smallTable, isOutside) / 2
			}
		}
		if all < fewestRows || 2*beyond <= all {
			return nil
		}
		return e.doubt(gap, fmt.Sprintf("the rows after the gap %s may not be data: their values are unlike the rest",
			e.at(gap.line)))(x, y, fitted)
	}
}

// sumSign looks for the outermost row's being a sum in any column, if even a read of two columns holds them all.
func (e Edge) sumSign(columns []*table.Column) sign {
	for _, c := range columns {
		if c.Kind == table.Number && len(c.Values) == e.Rows && e.Rows <= len(e.Scanner.Layout.Rows) &&
			(block{e, 1, [2][]float64{c.Values, c.Values}}).exactSums(e.rows[0].row, 8, 2.5) > 0 {
			return sign{weight: 1, reason: "is the sum of the rest under " + table.Quote(c.Name)}
		}
	}
	return ordinary
}

func (e Edge) question(count int, why string) *table.Question {
	outer, inner, kept := e.rows[0], e.rows[count-1], e.rows[count]
	rows := "the row " + e.at(outer.line) + " may not be data: it "
	if count > 1 {
		rows = fmt.Sprintf("the %d rows %ss %d to %d may not be data: one ", count, e.Scanner.Layout.Text.Place,
			min(outer.line, inner.line), max(outer.line, inner.line))
	}
	q := endQuestion(rows+why, kept.line)
	if e.isTop {
		q.Ask, q.Answers = "Where do the data start?", []table.Answer{
			table.FirstLine.Answer(strconv.Itoa(kept.line), "only the rows below"),
			table.FirstLine.Answer(strconv.Itoa(outer.line), "every row as data"),
		}
	}
	q.Matters = anyOf(min(outer.row, inner.row), max(outer.row, inner.row)+1)
	return q
}

// isWord tells a word in a column of numbers from a mark for a missing value, and from a value such as 3+.
// After the first column, a letter or two is such a mark.
func (e Edge) isWord(text string, column int) bool {
	return !layout.MissingMark.MatchString(text) && !cell.IsDigit(text[0]) && !slices.Contains(e.Missing, text) &&
		(column == 0 || len(text) > 2)
}

// cellSigns judges each row that could be part of a block by its name, and against the rows further in.
func (e Edge) cellSigns(names []string) []sign {
	signs := slices.Repeat([]sign{ordinary}, min(maxEdgeRows, len(e.rows)/2))
	for i := range signs {
		if s, name := e.named(e.rows[i]); s != nil {
			signs[i] = sign{s.weight, "is called " + table.Quote(name), s, fullName.MatchString(name)}
		}
	}
	rows := e.rows[:len(e.rows)-len(e.rows)/4] // in a short table, the rest are those of the other edge
	for j, name := range names {
		var texts []string
		var counts [cell.ClassCount]int // of the cells further in
		for i, row := range slices.Backward(rows) {
			f, inward := row.cell(j), len(texts)
			class, text := cell.Classify(f), f.String()
			blanks := counts[cell.Blank] + counts[cell.Missing]
			switch {
			case i >= len(signs) || inward < 3:
			case class == cell.Word && counts[cell.Word] == 0 && 2*blanks < inward && e.isWord(text, j):
				signs[i] = stronger(signs[i], sign{weight: 1,
					reason: fmt.Sprintf("has %s under %s, where the others have numbers",
						table.Quote(text), table.Quote(name))})
				continue
			case class <= cell.Missing && blanks == 0 && areIDs(name, j, texts, counts):
				signs[i] = stronger(signs[i], sign{weight: 1,
					reason: "has no " + table.Quote(name) + ", unlike the others"})
				continue
			}
			texts = append(texts, text)
			counts[class]++
		}
	}
	return signs
}

// areIDs reports whether a column is named as ids, or is one of the first and tells the rows apart.
func areIDs(name string, j int, texts []string, counts [cell.ClassCount]int) bool {
	n := len(texts)
	return table.IsIDName(name) || len(slices.Compact(slices.Sorted(slices.Values(texts)))) == n &&
		(j < labelColumns && 2*counts[cell.Word] > n || j == 0 && counts[cell.Whole] == n)
}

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
// nearer than 2% for each time that they exceed the greatest term. On a line through 0, one sum follows from the other.
func (b block) isSum(row int) bool {
	// A whole above a list of some of its parts.
	isWhole := func(v float64, terms []float64) bool {
		share := floats.Sum(terms) / v
		return b.isTop && b.labels != nil && len(terms) >= 10 && outweighs(v, 2.5, terms) && share > 0.2 && share <= 1
	}
	isNear := func(v float64, terms []float64) bool {
		times := math.Abs(v) / floats.Norm(terms, math.Inf(1))
		return len(terms) >= 5 && times > 2.5 && math.Abs(floats.Sum(terms)/v-1) <= min(0.02*times, 0.2)
	}
	xs, ys := b.body(b.columns[0], nearRows), b.body(b.columns[1], nearRows)
	inProportion := floats.EqualFunc(xs, ys, func(x, y float64) bool {
		return !(math.Abs(x/b.columns[0][row]-y/b.columns[1][row]) > 1e-9)
	})
	return b.exactSums(row, 8, 2.5) > 0 ||
		!inProportion && (b.exactSums(row, 3, 0) == 2 || b.both(row, isNear) || b.both(row, isWhole))
}

// exactSums counts those of a row's x and y that are the sum of at least so many terms, and so many times each.
func (b block) exactSums(row, terms int, times float64) int {
	return b.passes(row, b.Rows, func(v float64, all []float64) bool {
		return len(all) >= terms && outweighs(v, times, all) && isSum(v, all)
	})
}

// isSeries reports whether a column only rises or only falls, from the edge's row i inwards.
func (b block) isSeries(values []float64, i int) bool {
	from, far := b.rows[i].row, b.rows[len(b.rows)-1].row
	return isMonotone(present(values[min(from, far) : max(from, far)+1]))
}

func isMonotone(run []float64) bool {
	falls := slices.IsSortedFunc(run, func(a, b float64) int { return cmp.Compare(b, a) })
	return len(run) > 2 && falls != slices.IsSorted(run) // a constant does both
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
			(!b.isTop || kept.line > inner.line+2 || b.passes(row, nearRows, isFarOut) > 0),
			b.passes(row, nearRows, differs) > 0,
			b.both(row, isRoundedMean):
			return sign{weight: 2, reason: "is set apart from the rest"}
		}
		return ordinary
	}
}

// spansOut is how far a value lies outside the terms, in lengths of their range. It is 0 if they have none.
func spansOut(v float64, terms []float64) float64 {
	least, most := slices.Min(terms), slices.Max(terms)
	if least == most {
		return 0
	}
	return max(least-v, v-most) / (most - least)
}

// isCentral reports whether a value could pass for the terms' mean.
func isCentral(v float64, terms []float64) bool {
	mean, sd := stat.MeanStdDev(terms, nil)
	return math.Abs(v-mean) < sd/2
}

func isOutside(v float64, terms []float64) bool { return spansOut(v, terms) > 0 }

func isOrdinary(v float64, terms []float64) bool {
	return !isOutside(v, terms) && !isCentral(v, terms)
}

func isFarOut(v float64, terms []float64) bool { return len(terms) >= 5 && spansOut(v, terms) > 1 }

// isRoundedMean wants a digit more than the terms have, since an observation can lie near the mean.
func isRoundedMean(v float64, terms []float64) bool {
	miss := math.Abs(stat.Mean(terms, nil)-v) - 1e-12*math.Abs(v)
	return miss <= 0.501*lastPlace(v) && miss <= 0.0501*lastPlace(terms...)
}
