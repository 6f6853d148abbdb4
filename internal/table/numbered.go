package table

import (
	"slices"
	"strconv"
)

// hasNumbersForNames reports whether the first record is a header although it
// holds values, as in Country,1990,2000.
func hasNumbersForNames(records []record) bool {
	if len(records) < 2 {
		return false
	}
	top, below := records[0], records[1:min(len(records), 20)]
	var series []int
	setApart, compared, fractions := true, false, false
	for j, c := range top.classes {
		if !c.isValue() {
			continue
		}
		if n, err := strconv.Atoi(string(top.fields[j].text)); err == nil {
			series = append(series, n)
		}
		for _, r := range below {
			if j < len(r.fields) && r.classes[j].isValue() {
				// Quotes may be there only to protect a comma.
				quoted := top.fields[j].quoted && !r.fields[j].quoted && (c == whole || c == dotDecimal || c == openDot) &&
					!slices.Contains(top.fields[j].text, ',')
				setApart, compared = setApart && (quoted || c.isDate() && r.classes[j].isNumber()), true
				fractions = fractions || r.classes[j] != whole
			}
		}
	}
	switch {
	case setApart && compared:
		return true
	case len(series) < 2 || len(series) != top.values:
		return false
	case areYears(series):
		return !startsWithYear(below[0]) || !startsWithYear(below[len(below)-1]) && len(series) > 2
	case !evenlySpaced(series):
		return false
	case top.classes[0] == blank: // pandas' 0, 1, 2 beside its index
		return series[0] == 0 && series[1] == 1 && below[0].classes[0] != blank
	}
	return len(series) > 2 && fractions && (top.classes[0] == word || series[0] == 0 && series[1] == 1)
}

func evenlySpaced(series []int) bool {
	step := series[1] - series[0]
	for i, n := range series {
		if n != series[0]+i*step {
			return false
		}
	}
	return step > 0
}

// areYears reports whether series could be years in order, rising or falling.
func areYears(series []int) bool {
	for i, year := range series {
		if !isYear(float64(year)) || i > 0 && (year-series[i-1])*(series[1]-series[0]) <= 0 {
			return false
		}
	}
	return true
}

func isYear(n float64) bool { return n >= 1800 && n <= 2100 }

// startsWithYear reports whether a row's first value is as large as a year.
func startsWithYear(r record) bool {
	j := slices.IndexFunc(r.classes, class.isValue)
	if j < 0 {
		return false
	}
	n, err := strconv.ParseFloat(string(r.fields[j].text), 64)
	return err == nil && isYear(n)
}
