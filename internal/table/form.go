package table

import "strings"

// example is a cell with its line.
type example struct {
	line int
	text string
}

const maxExamples = 5

// tally counts cells of one sort, and remembers the first.
type tally struct {
	count int
	first example
}

// evidence is what a column's cells showed.
type evidence struct {
	counts    [classCount]int
	first     [classCount]example
	gaps      int       // rows without a value
	strays    int       // cells that are neither missing nor values of the column's form
	examples  []example // the first strays
	signs     [signCount]tally
	shortYear bool
	timeOnly  bool
}

func (e *evidence) see(c class, line int, cell []byte) {
	if e.counts[c] == 0 {
		e.first[c] = example{line, string(cell)}
	}
	e.counts[c]++
}

func (e *evidence) seeSign(s sign, line int, cell []byte) {
	if s == noSign {
		return
	}
	if e.signs[s].count++; e.signs[s].count == 1 {
		e.signs[s].first = example{line, string(cell)}
	}
}

func (e *evidence) sum(from, to class) (n int) {
	for _, count := range e.counts[from : to+1] {
		n += count
	}
	return n
}

// form is how to read every cell of a column.
type form struct {
	kind       Kind
	mark       byte // the decimal mark
	monthFirst bool
	ambiguous  bool // the cells are kept as text
}

// verdict is a form with what a user should know of the decision.
type verdict struct {
	form
	assumed bool // the mark comes from the rest of the file, not from the column or a flag
}

// fileContext is the evidence from outside a column.
type fileContext struct {
	settings
	separator  separator
	typed      bool // numbers come from a workbook or JSON, so have a decimal point
	dot, comma bool // the sample has a column that needs this decimal mark
}

// settle decides a column's form from all of its cells. If it is undecided, the
// rest of the file has no say.
func (f fileContext) settle(e *evidence, undecided bool) verdict {
	numbers, dates, words := e.sum(whole, openComma), e.sum(fixedDate, openDate), e.counts[word]
	most, others := max(numbers, dates), words+min(numbers, dates)
	switch {
	case most == 0 || most <= others && others > 1:
		return verdict{}
	case dates > numbers:
		return f.settleDates(e)
	}
	return f.settleNumbers(e, undecided)
}

// outweighs reports whether the cells against a form are few enough to be slips.
func outweighs(votes, against int) bool { return votes > 0 && votes >= 10*against }

// ownMark is the decimal mark that a column's cells demand, or 0.
func (e *evidence) ownMark() byte {
	n := &e.counts
	// One odd 1,5 must not turn a column of 1.234 into thousands, but 1.234.567 may.
	explains := func(proof, grouped class, separator string) bool {
		return n[proof] > 0 && (10*n[proof] >= n[grouped] || strings.Contains(e.first[proof].text, separator))
	}
	switch {
	case explains(dotDecimal, openComma, ",") && outweighs(n[dotDecimal]+n[openDot], n[commaDecimal]):
		return '.'
	case explains(commaDecimal, openDot, ".") && outweighs(n[commaDecimal]+n[openComma], n[dotDecimal]):
		return ','
	}
	return 0
}

func (f fileContext) settleNumbers(e *evidence, undecided bool) verdict {
	n := &e.counts
	v := verdict{form: form{kind: Number, mark: e.ownMark()}}
	open := n[openDot] + n[openComma]
	if f.decimal != 0 && (v.mark == 0 || open > n[dotDecimal]+n[commaDecimal]) {
		v.mark = f.decimal
	}
	if v.mark != 0 {
		return v
	}
	noDots, noCommas := !f.dot && n[dotDecimal] == 0, !f.comma && n[commaDecimal] == 0
	v.assumed = true
	switch {
	case undecided && e.sum(dotDecimal, openComma) > 0:
		v.ambiguous = true
	case noDots && f.comma && (n[openDot] == 0 || f.separator == ';'):
		v.mark = ','
	case e.sum(dotDecimal, openComma) == 0, noCommas && f.dot, f.typed && n[commaDecimal]+n[openComma] == 0:
		v.mark = '.'
	case noCommas && n[openComma] == 0 && f.separator != ';':
		v.mark = '.'
	case noCommas && n[openDot] == 0 && f.separator == ',' && !f.typed:
		v.mark = '.'
	default:
		v.ambiguous = true
	}
	return v
}

func (f fileContext) settleDates(e *evidence) verdict {
	n := &e.counts
	v := verdict{form: form{kind: Date}}
	switch {
	case f.DateOrder != "":
		v.monthFirst = f.DateOrder == "mdy"
	case outweighs(n[monthFirst], n[dayFirst]):
		v.monthFirst = true
	case n[monthFirst] == 0 && isDotted(e.first[openDate].text): // 01.03.2024 has the day first
	case !outweighs(n[dayFirst], n[monthFirst]):
		v.ambiguous = e.sum(dayFirst, openDate) > 0
	}
	return v
}

func isDotted(date string) bool { return strings.HasPrefix(strings.TrimLeft(date, "0123456789"), ".") }
