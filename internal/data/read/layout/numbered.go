package layout

import (
	"math"
	"slices"

	"fulcrum/internal/data/table/cell"
)

type verdict uint8

const (
	no verdict = iota
	maybe
	yes
)

// hasNumbersForNames says whether the first record is a header although it
// holds values, as in Country,1990,2000.
func hasNumbersForNames(records []Record) verdict {
	if len(records) < 2 {
		return no
	}
	top, below := records[0], records[1:]
	var series []float64
	setApart, compared := true, false // each value is quoted, or a date, and those below are not
	far, fractions, yearsBelow := true, true, true
	for j, c := range top.Classes {
		if !c.IsValue() {
			continue
		}
		v, column := numberIn(top, j), spanOf(below, j)
		series = append(series, v)
		if column.count == 0 {
			continue
		}
		// Quotes may be there only to protect a comma.
		quoted := top.Fields[j].Quoted && !column.quoted && c.IsNumber() && !slices.Contains(top.Fields[j].Text, ',')
		setApart, compared = setApart && (quoted || c.IsDate()), true
		far, fractions = far && column.isFarFrom(v), fractions && column.fractions
		yearsBelow = yearsBelow && isYear(column.least) && isYear(column.most)
	}
	even := len(series) > 2 && evenlySpaced(series)
	switch countsColumns := len(series) > 1 && series[0] == 0 && series[1] == 1 && evenlySpaced(series); {
	case setApart && compared:
		return yes
	case len(series) < 2 || slices.ContainsFunc(series, func(v float64) bool { return v != math.Trunc(v) }):
		return no
	case areYears(series) && yearsBelow:
		return no
	case areYears(series) && (far || even), even && fractions:
		return yes
	// Pandas' names, beside its index.
	case countsColumns && top.Classes[0] == cell.Blank && below[0].Classes[0] != cell.Blank:
		return yes
	case areYears(series), countsColumns && fractions, even && (far || top.Classes[0] == cell.Word && len(series) > 3):
		return maybe
	}
	return no
}

// isMeasuredLikeTheRest reports whether a first record of words and numbers could
// be a row with a stray word, as its numbers lie among those below.
func isMeasuredLikeTheRest(records []Record, holds []Holding) bool {
	for j, c := range records[0].Classes[:min(len(holds), records[0].width())] {
		if c.IsValue() && holds[j] != Words && spanOf(records[1:], j).isFarFrom(numberIn(records[0], j)) {
			return false
		}
	}
	values, _ := count(holds, records[0].Classes)
	return values > 1 && hasNumbersForNames(records) != yes && records[0].Classes[0] != cell.Word
}

// span describes the numbers in a column of the sample.
type span struct {
	least, most       float64
	count             int
	fractions, quoted bool
}

func spanOf(records []Record, j int) span {
	s := span{least: math.Inf(1), most: math.Inf(-1)}
	for _, r := range records {
		if v := numberIn(r, j); !math.IsNaN(v) {
			s.least, s.most, s.count = min(s.least, v), max(s.most, v), s.count+1
			s.fractions, s.quoted = s.fractions || v != math.Trunc(v), s.quoted || r.Fields[j].Quoted
		}
	}
	return s
}

// isFarFrom reports whether v lies outside the numbers by more than their range.
func (s span) isFarFrom(v float64) bool {
	return v < s.least-(s.most-s.least) || v > s.most+(s.most-s.least)
}

// numberIn gives a cell's number, under whichever decimal mark it needs, or NaN.
func numberIn(r Record, j int) float64 {
	if j >= r.width() || !r.Classes[j].IsNumber() {
		return math.NaN()
	}
	return (&cell.Form{Kind: cell.Number, Mark: '.', OwnMarks: true}).ValueOf(r.Fields[j])
}

func evenlySpaced(series []float64) bool {
	step := series[1] - series[0]
	for i, n := range series {
		if n != series[0]+float64(i)*step {
			return false
		}
	}
	return step > 0
}

// areYears reports whether series could be years in order, rising or falling.
func areYears(series []float64) bool {
	for i, year := range series {
		if !isYear(year) || i > 0 && (year-series[i-1])*(series[1]-series[0]) <= 0 {
			return false
		}
	}
	return true
}

func isYear(n float64) bool { return n >= 1800 && n <= 2100 }
