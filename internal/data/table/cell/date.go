package cell

import (
	"bytes"
	"math"
	"regexp"
	"strings"
	"time"
)

const secondsPerDay = 86400

// date is a cell taken apart. Where all its parts are short numbers, as in
// 03/04/2020, year, month and day are as if the day came first.
type date struct {
	class            Class
	year, month, day int
	clock            time.Duration // since midnight, in UTC
	zone             time.Duration // ahead of UTC
	hasZone          bool
	swappable        bool // day and month are both numbers, before the year
	shortYear        bool
}

// scan accepts a date, a month or a quarter, a date and a time, or a time.
func (d *date) scan(text []byte) bool {
	*d = date{class: FixedDate}
	if len(text) <= len("2020:Q1") && bytes.ContainsAny(text, "Qq") && quarter.Match(text) {
		parts := quarter.FindSubmatch(text)
		d.year, d.month, d.day = atoi(parts[1])+atoi(parts[4]), 3*(atoi(parts[2])+atoi(parts[3]))-2, 1
		return true
	}
	calendar, clock := cutClock(text)
	if len(calendar) == 0 {
		return d.scanTime(clock)
	}
	if !d.scanCalendar(calendar) {
		return false
	}
	return len(clock) == 0 || d.scanClock(string(clock))
}

// quarter matches 2020:Q1 and Q1 2020.
var quarter = regexp.MustCompile(`^(?:(\d{4})[-:/. ]?[Qq]([1-4])|Q([1-4])[-:/ ](\d{4}))$`)

// cutClock divides text before the digits that precede its first colon.
func cutClock(text []byte) (calendar, clock []byte) {
	i := bytes.IndexByte(text, ':')
	if i < 0 {
		return text, nil
	}
	for i > 0 && IsDigit(text[i-1]) {
		i--
	}
	return bytes.TrimRight(text[:i], "T, "), text[i:]
}

// scanCalendar reads the parts by their shape: Y for four digits, n for one or
// two, and M for a month's name.
func (d *date) scanCalendar(text []byte) bool {
	var parts [3]int
	var letters [3]byte
	count, separator := 0, byte(0)
	for rest := text; len(rest) > 0; {
		letter, value, size := nextPart(rest)
		rest = rest[size:]
		if letter == 'M' {
			rest = bytes.TrimPrefix(rest, []byte(".")) // of an abbreviation, as in janv.-59
		}
		if count == 0 && len(rest) > 0 {
			separator = rest[0]
		}
		rest = bytes.TrimLeft(rest, "-/., ")
		if letter == 'W' {
			continue
		}
		if letter == 0 || count == len(parts) {
			return false
		}
		parts[count], letters[count] = value, letter
		count++
	}
	dashed, shape := separator == '-' || separator == '/', string(letters[:count])
	endsInTwoDigits := len(text) > 2 && allDigits(text[len(text)-2:])
	switch {
	case shape == "YM", shape == "Yn" && dashed && endsInTwoDigits:
		d.year, d.month, d.day = parts[0], parts[1], 1
	case shape == "MY", shape == "nY" && separator == '/':
		d.month, d.year, d.day = parts[0], parts[1], 1
	case shape == "Mn" && separator == '-' && endsInTwoDigits && !labelWord.Match(text):
		d.month, d.year, d.day, d.class = parts[0], parts[1], 1, MonthOrDay
	case shape == "YMn", shape == "Ynn" && (dashed || separator == '.'):
		d.year, d.month, d.day = parts[0], parts[1], parts[2]
	case shape == "MnY", shape == "Mnn":
		d.month, d.day, d.year = parts[0], parts[1], parts[2]
	case shape == "nMY", shape == "nMn":
		d.day, d.month, d.year = parts[0], parts[1], parts[2]
	case shape == "nnY" && (dashed || separator == '.'),
		shape == "nnn" && (dashed || separator == '.' && len(text) == len("01.02.10")): // 1.2.10 is a version
		d.day, d.month, d.year, d.swappable = parts[0], parts[1], parts[2], true
	default:
		return false
	}
	d.shortYear = !strings.Contains(shape, "Y")
	return (!d.shortYear || endsInTwoDigits) && d.classify()
}

// nextPart gives the shape of the part that starts text: Y, n, M, W for a weekday or "de", or 0.
func nextPart(text []byte) (shape byte, value, size int) {
	digits := leadingDigits(text)
	for size = digits; size < len(text) && (isLetter(text[size]) || text[size] >= 0xc3 && text[size] <= 0xc5 ||
		size > 0 && text[size-1] >= 0xc3); { // Latin letters with accents
		size++
	}
	name := text[digits:size]
	switch ordinal := len(name) == 2 && strings.Contains("st nd rd th", string(name)); {
	case digits == 4:
		return 'Y', atoi(text[:digits]), digits
	case (digits == 1 || digits == 2) && ordinal:
		return 'n', atoi(text[:digits]), size
	case digits == 1 || digits == 2:
		return 'n', atoi(text[:digits]), digits
	case digits > 0:
		return 0, 0, size
	}
	month, known := calendarWords[strings.ToLower(string(name))]
	switch {
	case !known:
		return 0, 0, size
	case month == 0:
		return 'W', 0, size
	}
	return 'M', month, size
}

// calendarWords gives the month for each name and its first three letters or more, and 0 for a word to pass over.
// They are in English, German, Dutch, the Scandinavian languages, French, Spanish, Portuguese and Italian.
var calendarWords = func() map[string]int {
	words := map[string]int{"de": 0, "of": 0}
	for month, names := range []string{
		"monday tuesday wednesday thursday friday saturday sunday",
		"january januari jänner janvier enero janeiro gennaio",
		"february februari février fevr febrero fevereiro febbraio",
		"march märz maerz mrz maart mrt marts mars marzo março", "april avril abril aprile",
		"may mai mei maj mayo maio maggio",
		"june juni juin junio junho giugno", "july juli juillet julio julho luglio",
		"august augustus augusti août aout agosto",
		"september septembre septiembre setembro settembre", "october oktober octobre octubre outubro ottobre",
		"november novembre noviembre novembro",
		"december dezember desember décembre diciembre dezembro dicembre",
	} {
		for name := range strings.FieldsSeq(names) {
			for letters := []rune(name); len(letters) >= 3; letters = letters[:len(letters)-1] {
				words[string(letters)] = month
			}
		}
	}
	delete(words, "jui") // June or July
	return words
}()

// labelWord matches the abbreviations that are more often labels, as in Set-01.
var labelWord = regexp.MustCompile(`^(Set|Gen|Out|SET|GEN|OUT)-`)

func atoi(digits []byte) (n int) {
	for _, b := range digits {
		n = 10*n + int(b-'0')
	}
	return n
}

// classify says which orders of day and month make a date, and whether any does.
func (d *date) classify() bool {
	year := d.year
	if d.shortYear {
		year += 2000
	}
	asWritten, swapped := validDay(year, d.month, d.day), d.swappable && validDay(year, d.day, d.month)
	switch {
	case !d.swappable || d.day == d.month && !d.shortYear:
	case asWritten == swapped && d.day != d.month:
		d.class = OpenDate
	case !swapped:
		d.class = DayFirst
	case !asWritten:
		d.class = MonthFirst
	}
	return asWritten || swapped || d.swappable && d.shortYear && validDay(2000+d.day, d.month, d.year)
}

func validDay(year, month, day int) bool {
	if year < 1 || month < 1 || month > 12 || day < 1 || day > 31 {
		return false
	}
	return day <= 28 || time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() == day
}

// value gives days since 1970-01-01 UTC, or NaN if the form makes no date of it.
func (d *date) value(f *Form) float64 {
	year, month, day := d.year, d.month, d.day
	switch {
	case (d.class == OpenTime || d.class == Unpadded) && f.Minutes:
		return d.clock.Seconds() / 60 / secondsPerDay
	case d.class >= Time, d.class == Unpadded:
		return d.clock.Seconds() / secondsPerDay
	case d.swappable && f.Order == MDY:
		month, day = day, month
	case d.swappable && f.Order == YMD && d.shortYear:
		year, day = day, year
	}
	if d.shortYear {
		year = fullYear(year, f.FirstYear)
	}
	if !validDay(year, month, day) {
		return math.NaN()
	}
	return Days(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Add(d.clock))
}

// fullYear is the year that ends in two digits and lies in the hundred from first.
func fullYear(twoDigits, first int) int { return first + (twoDigits-first%100+100)%100 }

// Days counts from 1970-01-01 UTC.
func Days(t time.Time) float64 {
	return (float64(t.Unix()) + float64(t.Nanosecond())/1e9) / secondsPerDay
}
