package foot

import (
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/data/table/cell"
)

var (
	word   = regexp.MustCompile(`[\pL\pM'’.-]+`)
	digits = regexp.MustCompile(`\d+`)
)

// fewestLabelled rows show what is usual.
const fewestLabelled = 8

// shape is the same for Ada and Ben, or for S1 and S19.
func shape(label string) string {
	return digits.ReplaceAllString(word.ReplaceAllString(label, "a"), "9")
}

// findLabels gives nil unless one of the first columns tells the rows further in apart by name.
func (e Edge) findLabels() []string {
	const maxLabel = 100
	for j := range labelColumns {
		var labels, words []string
		for i, row := range e.rows {
			text := string(row.Cell(j).Text)
			labels = append(labels, text[:min(len(text), maxLabel)])
			if i >= len(e.rows)/2 && cell.Classify(row.Cell(j)) == cell.Word {
				words = append(words, text)
			}
		}
		if 5*countDifferent(words) > 2*len(e.rows) {
			return labels
		}
	}
	return nil
}

// labelSign judges a named row by values that would be no reason on their own.
func (b block) labelSign(i int) sign {
	if b.labels == nil || b.Rows-b.count < fewestLabelled {
		return ordinary
	}
	row, isOdd, called := b.rows[i].row, b.hasOddLabel(i), summaryNamed([]byte(b.labels[i]))
	isCalled := called != nil && (called != maxOrName || !b.isBeaten(row))
	x, y := b.columns[0], b.columns[1]
	holds := func(p float64) bool { return b.both(row, isQuantile(p)) }
	isTop := func(v float64, terms []float64) bool { return v >= slices.Max(terms) }
	breaksSeries := func(values []float64) bool { return b.isSeries(values, b.count) && !b.isSeries(values, i) }
	switch {
	case b.passes(row, nearRows, isRound) == 2 && (isOdd && x[row] == y[row] ||
		(isOdd || isCalled || b.hasOddBlank(i)) && b.passes(row, smallTable, isTop) == 2):
		return sign{weight: 1, reason: "has round numbers such as full marks, and is unlike the others"}
	case isOdd && strings.HasSuffix(b.shapes[b.count], "9") && !strings.Contains(b.shapes[i], "9") &&
		(breaksSeries(x) || breaksSeries(y)):
		return sign{weight: 1, reason: "is outside the series of the others"}
	case b.Rows > smallTable, b.count == 1 && called == maxOrName, called == nil && b.mayTie(row):
	case holds(0), holds(1), isOdd && (holds(0.25) || holds(0.5) || holds(0.75)):
		return sign{weight: 1, reason: "holds the extremes, quartiles or medians of the rest"}
	}
	return ordinary
}

// mayTie reports whether a row could well equal a quantile by chance: it is at a bound that x and y share, or their
// scale is coarse or crowded there, or the rows are ranked by them.
func (b block) mayTie(row int) bool {
	const fewestSteps, maxTies = 20, 3
	x, y := b.columns[0], b.columns[1]
	isRare := func(v float64, terms []float64) bool {
		return slices.Max(terms)-slices.Min(terms) > fewestSteps*lastPlace(terms...) && occurrences(terms, v) <= maxTies
	}
	return x[row] == y[row] || !b.both(row, isRare) || b.isSeries(x, b.count) || b.isSeries(y, b.count) ||
		b.isSeries(floats.AddTo(make([]float64, len(x)), x, y), b.count)
}

// hasOddLabel reports whether the labels further in nearly all have one shape, and a row's has another.
func (b block) hasOddLabel(i int) bool {
	usual := b.shapes[(b.count+len(b.shapes))/2]
	return b.shapes[i] != usual && 10*occurrences(b.shapes[b.count:], usual) >= 9*len(b.shapes[b.count:])
}

// isBeaten reports whether another row has more in some column, as it would in a pupil's id, but not in a maximum.
func (b block) isBeaten(row int) bool {
	beaten, _ := agreeing(b.others, row,
		func(v float64, column []float64) bool { return v < slices.Max(present(column)) })
	return beaten > 0
}

// precedesAlphabet reports whether the first label belongs further down, among others that are nearly all in order.
func precedesAlphabet(labels []string) bool {
	var falls []int
	for i := 1; i < len(labels); i++ {
		if strings.ToLower(labels[i]) < strings.ToLower(labels[i-1]) {
			falls = append(falls, i)
		}
	}
	return len(labels) > fewestLabelled && slices.Contains(falls, 1) && 10*(len(falls)-1) < len(labels)
}

// hasOddBlank reports whether a row lacks a cell that all those further in have.
func (b block) hasOddBlank(i int) bool {
	for j := range b.rows[b.count].Fields {
		lacks := func(row entry) bool { return row.Cell(j).IsBlank() }
		if lacks(b.rows[i]) && !slices.ContainsFunc(b.rows[b.count:], lacks) {
			return true
		}
	}
	return false
}

func countDifferent(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}

func occurrences[T comparable](all []T, of T) (n int) {
	for _, one := range all {
		if one == of {
			n++
		}
	}
	return n
}
