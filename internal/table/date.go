package table

import (
	"math"
	"strings"
	"time"
)

const secondsPerDay = 86400

// date is a cell taken apart. In 03/04/2020, day and month are as if the day
// came first, and either may be out of range.
type date struct {
	class            class
	year, month, day int
	clock
	swappable bool // day and month are both numbers, before the year
	shortYear bool
	timeOnly  bool
}

// datePart is a number of so many digits, or with no digits a month's name.
type datePart struct{ value, digits int }

func (p datePart) isName() bool  { return p.digits == 0 }
func (p datePart) isShort() bool { return p.digits == 1 || p.digits == 2 }
func (p datePart) isYear() bool  { return p.digits == 4 }

// scanDate accepts a date, a month or a quarter, a date and a time, or a time.
func scanDate(cell []byte) (d date, ok bool) {
	var parts [3]datePart
	var separator byte
	count := 0
	c := cursor{rest: cell}
	for count < len(parts) && len(c.rest) > 0 && !c.atClock() {
		if isDigit(c.rest[0]) {
			parts[count].value, parts[count].digits = c.number()
			_ = c.word("st") || c.word("nd") || c.word("rd") || c.word("th")
		} else if count == 1 && parts[0].isYear() && c.word("q") {
			quarter, _ := c.number()
			d = date{class: fixedDate, year: parts[0].value, month: 3*quarter - 2, day: 1}
			return d, len(c.rest) == 0 && validDay(d.year, d.month, 1)
		} else if name := c.letters(); count == 0 && nameIndex(name, weekdays) > 0 {
			c.skip(",. ")
			continue
		} else if parts[count].value = nameIndex(name, months); parts[count].value == 0 {
			return d, false
		}
		if count++; count == 1 && len(c.rest) > 0 {
			separator = c.rest[0]
		}
		if count < len(parts) {
			c.skip("-/., ")
		}
	}
	if count == 0 {
		d = date{year: 1970, month: 1, day: 1, timeOnly: true}
	} else if !d.arrange(parts[:count], separator) {
		return d, false
	}
	if len(c.rest) > 0 || d.timeOnly {
		c.skip("T, ")
		if d.clock, ok = c.clock(); !ok || count == 2 {
			return d, false
		}
	}
	asWritten := validDay(d.year, d.month, d.day)
	swapped := d.swappable && validDay(d.year, d.day, d.month)
	switch {
	case !d.swappable || d.day == d.month:
		d.class = fixedDate
	case asWritten && swapped:
		d.class = openDate
	case asWritten:
		d.class = dayFirst
	default:
		d.class = monthFirst
	}
	return d, asWritten || swapped
}

// arrange tells year, month and day apart.
func (d *date) arrange(p []datePart, separator byte) bool {
	var year, month datePart
	day := datePart{1, 1}
	switch {
	case len(p) == 2 && p[0].isYear() && (p[1].isName() || p[1].digits == 2 && (separator == '-' || separator == '/')):
		year, month = p[0], p[1]
	case len(p) == 2 && p[1].isYear() && (p[0].isName() || separator == '/'):
		month, year = p[0], p[1]
	case len(p) != 3:
		return false
	case p[0].isYear() && (p[1].isName() || separator != ' ' && separator != ','):
		year, month, day = p[0], p[1], p[2]
	case p[0].isName():
		month, day, year = p[0], p[1], p[2]
	case p[1].isName():
		day, month, year = p[0], p[1], p[2]
	case separator == '.' && !p[2].isYear() && p[0].digits+p[1].digits < 4: // a version, such as 1.2.10
		return false
	case separator == '/' || separator == '-' || separator == '.':
		day, month, year = p[0], p[1], p[2]
		d.swappable = true
	default:
		return false
	}
	d.year, d.month, d.day = year.value, month.value, day.value
	if d.shortYear = year.digits == 2; d.shortYear {
		d.year = fullYear(d.year)
	}
	return (year.isYear() || d.shortYear) && day.isShort() && month.digits <= 2
}

// fullYear follows POSIX: 69 is 1969 and 68 is 2068.
func fullYear(twoDigits int) int { return 1969 + (twoDigits+31)%100 }

func validDay(year, month, day int) bool {
	if year < 1 || month < 1 || month > 12 || day < 1 || day > 31 {
		return false
	}
	return day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// value gives days since 1970-01-01 UTC, or NaN if the order makes no date.
func (d date) value(monthComesFirst bool) float64 {
	month, day := d.month, d.day
	if d.swappable && monthComesFirst {
		month, day = day, month
	}
	if !validDay(d.year, month, day) {
		return math.NaN()
	}
	return days(time.Date(d.year, time.Month(month), day, 0, 0, d.seconds-d.offset, d.nanos, time.UTC))
}

// losesDetail reports whether FormatValue would say less, or more, than the cell.
func (d date) losesDetail() bool {
	return !d.swappable && (d.timeOnly || d.offset != 0 || d.nanos%1000 != 0)
}

func days(t time.Time) float64 {
	return (float64(t.Unix()) + float64(t.Nanosecond())/1e9) / secondsPerDay
}

const (
	months   = "january february march april may june july august september october november december"
	weekdays = "monday tuesday wednesday thursday friday saturday sunday"
)

// nameIndex finds the position from 1 of a name cut to three letters or more.
func nameIndex(name []byte, list string) int {
	if len(name) < 3 {
		return 0
	}
	position := 1
	for full := range strings.SplitSeq(list, " ") {
		if full[0] == name[0]|0x20 && len(name) <= len(full) && strings.EqualFold(full[:len(name)], string(name)) {
			return position
		}
		position++
	}
	return 0
}
