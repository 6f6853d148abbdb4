package column

import (
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// noCodes is the value of table.Missing that takes every number as it stands.
const noCodes = "none"

// codes lists the codes that the user named.
func (c *Column) codes() []string {
	return slices.DeleteFunc(slices.Clone(c.missing), func(code string) bool { return code == noCodes })
}

// codeValues lists the values that a cell cannot hold, because it would be taken for a code.
func (c *Column) codeValues() (values []float64) {
	for _, text := range c.codes() {
		typed, _ := cell.Typed(c.form.Kind, text)
		values = append(values, typed, c.form.Read(text))
	}
	return slices.DeleteFunc(values, math.IsNaN)
}

// settleCodes blanks the codes that the user named, or asks about a number that looks like one.
func (c *Column) settleCodes(values []float64, cite func(row int) string) {
	for _, text := range c.codes() {
		code, ok := cell.Typed(cell.Number, text)
		for row := 0; ok && row < len(values); row++ {
			if values[row] == code {
				values[row] = math.NaN()
			}
		}
	}
	if len(c.missing) > 0 {
		return
	}
	least, most := extremes(values)
	var codes []float64
	matters := func(fitted table.Fitted) bool {
		for row, v := range values {
			if slices.Contains(codes, v) && fitted(row) {
				return true
			}
		}
		return false
	}
	for _, code := range []float64{least, most} {
		if count := countIfCode(values, code); count > 0 {
			codes = append(codes, code)
			c.askOfRows(matters, fmt.Sprintf("%s lies far from the other values, in %s, "+
				"and could be a code for a missing value",
				cite(slices.Index(values, code)), format.Plural(count, "row")),
				table.Missing.Answer(cell.Format(cell.Number, code), "a missing value"),
				table.Missing.Answer(noCodes, "a real value"))
		}
	}
}

// countIfCode counts an extreme value if it is a usual code and stands apart:
// further from the others than they range, or negative where they are not.
func countIfCode(values []float64, code float64) (count int) {
	const fewestOthers = 3
	usual, strong := cell.IsCode(code)
	if !usual {
		return 0
	}
	count = occurrences(values, code)
	least, most, others := math.Inf(1), math.Inf(-1), 0
	for _, v := range values {
		if _, isCode := cell.IsCode(v); !isCode && v != code && !math.IsNaN(v) {
			least, most, others = min(least, v), max(most, v), others+1
		}
	}
	gap, span, alone := max(least-code, code-most), most-least, code < 0 && least >= 0
	switch {
	case others < fewestOthers:
	case strong && (gap > span || alone), count > 1 && (gap > span || alone && gap > span/2), alone &&
		span > 0 && gap > 2*span:
		return count
	// As a scale that runs from -1 would not.
	case alone && count > 2 && span >= 10 && (gap > 2 || count > 2*occurrences(values, least)):
		return count
	}
	return 0
}

func occurrences(values []float64, of float64) (count int) {
	for _, v := range values {
		if v == of {
			count++
		}
	}
	return count
}

// extremes passes over NaN.
func extremes(values []float64) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
	}
	return least, most
}
