package foot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// summary is what a word at the start of a row says that the row holds.
type summary struct {
	names string
	// holds reports whether value is that summary of the terms; nil if it cannot be checked.
	holds func(value float64, terms []float64) bool
	// common is true if the word is also a name or a rating.
	common bool
}

var (
	total     = &summary{"total totals grand_total overall sum sums summe gesamt totale totaal suma", isSumOrMean, true}
	summaries = []*summary{
		total,
		{"average avg", isMean, true},
		{"mean means mittelwert moyenne", isMean, false},
		{"median", near(func(terms []float64) float64 { return stats.Median(slices.Clone(terms)) }), false},
		{"sd stdev std std_dev st_dev standard_deviation",
			near(func(terms []float64) float64 { return stat.StdDev(terms, nil) }), true},
		{"min minimum", func(v float64, terms []float64) bool { return v == slices.Min(terms) }, true},
		{"max maximum", func(v float64, terms []float64) bool { return v == slices.Max(terms) }, true},
		{"n count", isCount, true},
		{"slope intercept correlation r² r^2 r_squared variance standard_error linest", nil, false},
	}
	punctuation = strings.NewReplacer(":", "", "=", "", ".", "")
)

// nameOf is a record's first cell with anything in it.
func nameOf(fields []cell.Field) []byte {
	if j := slices.IndexFunc(fields, func(f cell.Field) bool { return !f.IsBlank() }); j >= 0 {
		return fields[j].Text
	}
	return nil
}

func summaryNamed(name []byte) *summary {
	if len(name) == 0 || len(name) > 20 || cell.IsDigit(name[0]) {
		return nil
	}
	key := " " + strings.Join(strings.Fields(strings.ToLower(punctuation.Replace(string(name)))), "_") + " "
	for _, s := range summaries {
		if strings.Contains(" "+s.names+" ", key) {
			return s
		}
	}
	return nil
}

// isSum allows for a sheet that adds exact values and exports rounded ones:
// n + 1 roundings have a standard deviation of unit·√((n + 1)/12).
func isSum(value float64, terms []float64) bool {
	miss, size := math.Abs(floats.Sum(terms)-value), math.Abs(value)
	return miss <= 0.025*size && miss <= max(lastPlace(terms)*math.Sqrt(float64(len(terms)+1)),
		lastPlace([]float64{value})/2)+1e-9*size
}

var isMean = near(func(terms []float64) float64 { return stat.Mean(terms, nil) })

func isSumOrMean(value float64, terms []float64) bool {
	return isSum(value, terms) || isMean(value, terms)
}

// near allows for the rounding of the terms, and of the value.
func near(statistic func([]float64) float64) func(float64, []float64) bool {
	return func(value float64, terms []float64) bool {
		return math.Abs(statistic(terms)-value) <= 0.75*max(lastPlace(terms),
			lastPlace([]float64{value}))+1e-9*math.Abs(value)
	}
}

// outweighs reports whether a value is half as large again as each term.
func outweighs(value float64, terms []float64) bool {
	return !slices.ContainsFunc(terms, func(term float64) bool { return 1.5*math.Abs(term) > math.Abs(value) })
}

// tailRows is how many last rows could be summaries.
const tailRows = 12

// Tail is the last rows of a table, but never its first.
type Tail struct {
	Foot
	rows []entry
}

// Tail reads the last rows again.
func (f Foot) Tail() Tail {
	from := f.Scanner.LineOf(max(0, f.Rows-tailRows-1))
	rows := slices.DeleteFunc(f.entries(from, from+100*tailRows), func(e entry) bool { return !e.role.IsRow() })
	return Tail{f, rows[min(1, len(rows)):]}
}

// named gives the summary that a row is called, unless another row has that name too, as a group would.
func (t Tail) named(e entry) *summary {
	name := nameOf(e.fields)
	s := summaryNamed(name)
	isTwin := func(fields []cell.Field, line int) bool {
		return line != e.line && string(nameOf(fields)) == string(name)
	}
	if s == nil || slices.ContainsFunc(t.rows, func(other entry) bool { return isTwin(other.fields, other.line) }) ||
		slices.ContainsFunc(t.Scanner.Layout.Rows, func(r layout.Record) bool { return isTwin(r.Fields, r.Line) }) {
		return nil
	}
	return s
}

// HasNames reports whether any of the last rows is called a total or the like.
func (t Tail) HasNames() bool {
	return slices.ContainsFunc(t.rows, func(e entry) bool { return t.named(e) != nil })
}

// agrees counts a row's numbers, and those for which holds is true of the rows above end.
func agrees(columns []*table.Column, row, end int, holds func(float64, []float64) bool) (passed, all int) {
	for _, c := range columns {
		if c.Kind != table.Number || row >= len(c.Values) || math.IsNaN(c.Values[row]) {
			continue
		}
		all++
		if terms := present(c.Values[:end]); len(terms) > 0 && holds != nil && holds(c.Values[row], terms) {
			passed++
		}
	}
	return passed, all
}

// isTrue reports whether a row holds the summary that it is called, of the rows above end.
// A row of totals may also hold a ratio or two, but a pupil called Max can tie in one subject.
func (t Tail) isTrue(e entry, end int, columns []*table.Column) bool {
	s := t.named(e)
	if s == nil {
		return false
	}
	passed, all := agrees(columns, e.row, end, s.holds)
	sums, _ := agrees(columns, e.row, end, func(v float64,
		terms []float64) bool {
		return isSum(v, terms) && outweighs(v, terms)
	})
	return passed == all && (all > 0 || s == total || !s.common) || s == total && sums > 0 ||
		!s.common && 2*passed > all
}

// Totals cuts the last rows if each is the summary that it is called, judged on
// every column. It doubts other rows with such names if they could be summaries.
func (t Tail) Totals(columns []*table.Column) (*Cut, []table.Doubt) {
	for i, first := range t.rows {
		// A last row called Max, and no other summary, could be a pupil who tied with the best.
		isPupil := i == len(t.rows)-1 && string(nameOf(first.fields)) == "Max"
		if !isPupil && !slices.ContainsFunc(t.rows[i:],
			func(e entry) bool { return !t.isTrue(e, first.row, columns) }) {
			note := table.Warningf("Left out %s of totals, from the one %s.",
				format.Plural(len(t.rows)-i, "row"), t.at(first.line))
			return &Cut{first.lastRow, note}, nil
		}
	}
	for _, e := range t.rows {
		s := t.named(e)
		if s == nil {
			continue
		}
		large, all := agrees(columns, e.row, e.row, outweighs)
		if !s.common || t.isTrue(e, e.row, columns) || s == total && 2*large > all {
			cause := fmt.Sprintf("the row called %s %s could sum up those above",
				table.Quote(string(nameOf(e.fields))), t.at(e.line))
			return nil, []table.Doubt{doubt(e, cause, nil)}
		}
	}
	return nil, nil
}

// KeptTotal warns of a row among the first that is called a total, and was kept.
func (f Foot) KeptTotal() []table.Note {
	for _, r := range f.Scanner.Layout.Rows {
		if name := nameOf(r.Fields); summaryNamed(name) == total {
			return []table.Note{table.Warningf("Kept the row called %s %s; drop it if it is a total.",
				table.Quote(string(name)), f.at(r.Line))}
		}
	}
	return nil
}

// Sums doubts the last rows if, whatever they are called, their x and y are the sums of those above.
// An observation can lie at the means, so a row of those needs a row of sums under it, a blank label, or more decimals
// than the data and nothing under it but another summary.
func (t Tail) Sums() (doubts []table.Doubt) {
	const sheetRows, maxSummaries = 1 << 20, 4 // a spreadsheet holds no more rows
	if t.Rows > sheetRows {
		return nil
	}
	for _, first := range t.rows[max(0, len(t.rows)-maxSummaries):] {
		cause := fmt.Sprintf("the row %s could hold the sums or means of those above", t.at(first.line))
		unlabelled := t.Scanner.Layout.Holds[0] == layout.Words && first.fields[0].IsBlank() &&
			!t.rows[0].fields[0].IsBlank()
		doubts = append(doubts, doubt(first, cause, func(x, y *table.Column) bool {
			sums := func(row int) bool { return row < t.Rows && areSums(x.Values, y.Values, row, first.row, unlabelled) }
			holds := func(is func(float64, []float64) bool) int {
				passed, _ := agrees([]*table.Column{x, y}, first.row, first.row, is)
				return passed
			}
			switch {
			case sums(first.row):
				return true
			case unlabelled || sums(first.row+1):
				return holds(isMean) == 2
			case isFiner(x, first.row) || isFiner(y, first.row):
				isNext := func(s *summary) bool {
					passed, _ := agrees([]*table.Column{x, y}, first.row+1, first.row, s.holds)
					return passed == 2
				}
				return holds(isRoundedMean) == 2 && (first.row+1 == t.Rows || slices.ContainsFunc(summaries, isNext))
			}
			return x.Values[first.row] == y.Values[first.row] && holds(isCount) == 2 && holds(isFarOut) > 0
		}))
	}
	return doubts
}

// isFiner reports whether a value has more decimals than enough of those above it.
func isFiner(c *table.Column, row int) bool {
	const fewest, enough = 5, 1000
	above := present(c.Values[max(0, row-enough):row])
	return len(above) >= fewest && lastPlace(c.Values[row:row+1]) < lastPlace(above)
}

func isRoundedMean(value float64, terms []float64) bool {
	return math.Abs(stat.Mean(terms, nil)-value) <= 0.501*min(lastPlace([]float64{value}),
		lastPlace(terms)/10)+1e-12*math.Abs(value)
}

func isCount(value float64, terms []float64) bool { return value == float64(len(terms)) }

func isFarOut(value float64, terms []float64) bool {
	least, most := slices.Min(terms), slices.Max(terms)
	return len(terms) >= 5 && max(least-value, value-most) > most-least
}

// areSums wants more than chance can give: two sums, of which the second does not
// follow from the first, or one sum that no ordinary value could be.
func areSums(x, y []float64, row, end int, unlabelled bool) bool {
	const fewestForTwo, fewestForOne = 3, 8
	largeX, largeY := outweighs(x[row], x[:end]), outweighs(y[row], y[:end])
	if math.IsNaN(x[row]+y[row]) || !largeX && !largeY && !unlabelled {
		return false
	}
	termsX, termsY := present(x[:end]), present(y[:end])
	terms := min(len(termsX), len(termsY))
	sumX, sumY := isSum(x[row], termsX), isSum(y[row], termsY)
	inProportion := true
	for i := 0; i < end && inProportion; i++ {
		inProportion = !(math.Abs(x[i]/x[row]-y[i]/y[row]) > 1e-9)
	}
	if sumX && sumY {
		return terms >= fewestForTwo && !inProportion || unlabelled
	}
	return (sumX || sumY) && unlabelled || terms >= fewestForOne && (sumX && largeX || sumY && largeY)
}
