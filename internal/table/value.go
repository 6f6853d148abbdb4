package table

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// FormatValue gives the shortest plain text that reads back as v: a number with
// a decimal point, or an ISO 8601 date in UTC. NaN gives "".
func FormatValue(kind Kind, v float64) string {
	const firstDay, lastDay = -719162, 2932897 // the years 1 to 9999
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return ""
	case kind == Date && v >= firstDay && v < lastDay:
		return formatDate(v)
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func formatDate(v float64) string {
	day := math.Floor(v)
	midnight := time.Unix(int64(day)*secondsPerDay, 0).UTC()
	if v == day {
		return midnight.Format(time.DateOnly)
	}
	exact := midnight.Add(time.Duration((v - day) * secondsPerDay * 1e9))
	t := exact.Round(time.Second)
	for unit := time.Second / 10; unit > 0 && days(t) != v; unit /= 10 {
		t = exact.Round(unit)
	}
	return t.Format("2006-01-02T15:04:05.999999999")
}

// ParseValue reads what a user typed: a plain number, or for Date an ISO date
// with or without a time. It refuses 1,234 and 03/04/2020 rather than guess.
func ParseValue(kind Kind, text string) (float64, error) {
	cell := trim([]byte(text))
	if kind == Date {
		if d, ok := scanDate(cell); ok && !d.swappable {
			return d.value(false), nil
		}
		return 0, fmt.Errorf("%s is not a date such as 2024-01-31 or 2024-01-31 14:30", quote(text))
	}
	if n, ok := scanNumber(cell); ok && n.class != openComma {
		mark := byte('.')
		if n.class == commaDecimal { // such as 1,5, which can mean nothing else
			mark = ','
		}
		if v, _ := n.value(mark, nil); !math.IsNaN(v) {
			return v, nil
		}
	}
	return 0, fmt.Errorf("%s is not a number such as 12.5 or -3e4", quote(text))
}
