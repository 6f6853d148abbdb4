package cell

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
)

// Kind is what a column holds.
type Kind uint8

// The kinds.
const (
	Text   Kind = iota // anything that is not mostly numbers or mostly dates
	Number             // finite float64s
	Date               // days since 1970-01-01; a time or a duration is a part of a day, or more
)

// Order is the order of the numbers in a date such as 03/04/20.
type Order string

// The orders. The zero value reads as DMY.
const (
	DMY Order = "dmy"
	MDY Order = "mdy"
	YMD Order = "ymd"
)

// Form is how to read every cell of a column.
type Form struct {
	Kind Kind
	// For numbers.
	Mark      byte   // the decimal mark
	OwnMarks  bool   // a cell that needs the other mark gets it
	Unit      string // a number followed by other letters has no value, unless AnyUnit
	AnyUnit   bool
	Multiples bool // a suffix such as K is a factor
	Fractions bool // 3/4 is a number
	Truth     bool // TRUE is 1 and FALSE is 0
	OnlyUnit  bool // nor has a bare number, or one with another sign
	// For dates.
	Order     Order
	FirstYear int  // of the hundred that two digits can stand for
	Packed    int  // the digits of a date such as 20200413, or 0
	PerYear   int  // Months for a date such as 2019.07, Quarters for 2019.3, or 0
	Minutes   bool // 12:30 is minutes and seconds
	Times     bool // the cells are times, not dates
}

// Value reads a cell, giving NaN if it is not of this form. exact is false
// if [Format] would not say all that the cell does.
func (f *Form) Value(c *Cell) (v float64, exact bool) {
	switch isDate := c.Class.IsDate() || c.Class == MonthOrDay || c.Class == Unpadded && f.Times; {
	case f.Kind == Number && c.Class.IsNumber(), f.Fractions && c.Class == Fraction:
		return f.number(c)
	case f.Truth && c.truth != 0:
		return float64(max(0, c.truth)), false
	case f.Times && f.Packed > 0 && c.Class == Whole:
		v, _ = f.number(c)
		return unpackTime(v), false
	case f.Kind == Date && f.PerYear > 0 && c.Class.IsNumber():
		v, _ = f.number(c)
		return PeriodStart(v, f.PerYear), true
	case f.Kind == Date && f.Packed > 0 && c.Class == Whole:
		v, _ = f.number(c)
		return unpack(v, f.Packed), false
	case f.Kind != Date || !isDate:
		return math.NaN(), false
	case c.typed:
		v = c.value
	default:
		v = c.date.value(f)
	}
	// Among times, a date can only be one that was dragged to before midnight.
	if isTime := c.Class >= Time || c.Class == Unpadded; isTime != f.Times && (isTime || v > 0) {
		return math.NaN(), false
	}
	return v, !f.Times
}

func (f *Form) number(c *Cell) (v float64, exact bool) {
	n, mark := &c.number, f.Mark
	factor := 0.0
	if f.Multiples && n.has[Suffixed] {
		factor = multiples[string(n.unit)]
	}
	switch {
	case factor == 0 && (f.OnlyUnit || n.has[Suffixed] && !f.AnyUnit) && !SameUnit(string(n.unit), f.Unit):
		return math.NaN(), false
	case c.typed:
		return c.value, math.Abs(c.value) < 1<<53
	case f.OwnMarks && n.class == DotDecimal:
		mark = '.'
	case f.OwnMarks && n.class == CommaDecimal:
		mark = ','
	}
	v, exact = n.value(mark)
	if factor > 0 { // rounded, since 1.1 × 1000 is not 1100
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v*factor, 'g', 15, 64), 64)
	}
	return v, exact && !n.has[Suffixed]
}

const packedLayout = "20060102150405"

// unpack reads a number such as 20200413 as a date of the years 1800 to 2099.
func unpack(v float64, digits int) float64 {
	t, err := time.Parse(packedLayout[:digits], strconv.FormatFloat(v, 'f', -1, 64))
	if err != nil || t.Year() < 1800 || t.Year() > 2099 {
		return math.NaN()
	}
	return Days(t)
}

// unpackTime reads 2330 as half past eleven at night.
func unpackTime(v float64) float64 {
	hours, minutes := math.Floor(v/100), math.Mod(v, 100)
	if v < 0 || v > 2400 || minutes > 59 {
		return math.NaN()
	}
	return (hours*60 + minutes) / (24 * 60)
}

// Write spells a value so that the form reads it back exactly. A date is written as like is, if it can be.
func (f *Form) Write(v float64, like string) string {
	switch {
	case math.IsNaN(v):
		return ""
	case f.Kind == Date && f.Times && v >= 0:
		return formatTime(v)
	case f.Kind == Date:
		return f.writeDate(v, like)
	case f.Truth && v == 0:
		return "FALSE"
	case f.Truth && v == 1:
		return "TRUE"
	}
	return f.writeNumber(v)
}

var calendarLayouts = []string{
	"2006-01-02", "2006/01/02", "02/01/2006", "01/02/2006", "2/1/2006", "1/2/2006", "02/01/06",
	"01/02/06", "2/1/06", "1/2/06",
	"02.01.2006", "2.1.2006", "02.01.06", "02-01-2006", "01-02-2006", "2 Jan 2006", "2-Jan-06",
	"January 2, 2006", "Jan 2, 2006",
	"20060102",
}

func (f *Form) writeDate(v float64, like string) string {
	if f.PerYear > 0 && f.Read(writePeriod(v, f.PerYear)) == v {
		return writePeriod(v, f.PerYear)
	}
	for _, clock := range []string{"", " 15:04", " 15:04:05", "T15:04:05Z", " 3:04 PM", " 3:04:05 PM"} {
		for _, calendar := range calendarLayouts {
			text := moment(v).Format(calendar + clock)
			if _, err := time.Parse(calendar+clock, like); err == nil && f.Read(text) == v {
				return text
			}
		}
	}
	return Format(Date, v)
}

// Read gives the value of a cell's text, or NaN.
func (f *Form) Read(text string) float64 { return f.ValueOf(Field{Text: Trim([]byte(text))}) }

// ValueOf gives the value of a field, or NaN.
func (f *Form) ValueOf(field Field) float64 {
	var c Cell
	c.Parse(&field)
	v, _ := f.Value(&c)
	return v
}

func (f *Form) writeNumber(v float64) string {
	text := Format(Number, v)
	if f.Mark == ',' {
		text = strings.Replace(text, ".", ",", 1)
	}
	switch {
	case f.Unit == "" || f.Unit == "%":
		return text + f.Unit
	case strings.ContainsFunc(f.Unit, isSign):
		return f.Unit + text
	}
	return text + " " + f.Unit
}

// Format gives the shortest plain text that reads back as v: a number with
// a decimal point, or an ISO 8601 date in UTC. NaN gives "".
func Format(kind Kind, v float64) string {
	const firstDay, lastDay = -719162, 2932897 // the years 1 to 9999
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return ""
	case kind == Date && v >= firstDay && v < lastDay && v == math.Floor(v):
		return moment(v).Format(time.DateOnly)
	case kind == Date && v >= firstDay && v < lastDay:
		return moment(v).Format("2006-01-02T15:04:05.999999999")
	case size != 0 && (size < 1e-6 || size >= 1e15):
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// formatTime gives days as hours, minutes and seconds: 25:30:00.
func formatTime(days float64) string {
	t := moment(days)
	hours := strconv.FormatInt(t.Unix()/3600, 10)
	if len(hours) == 1 {
		hours = "0" + hours
	}
	return hours + t.Format(":04:05.999999999")
}

// AddDays gives what the same time on a later day would be read as, to the last bit.
func AddDays(v float64, days int) float64 {
	if math.IsNaN(v) {
		return v
	}
	return Days(moment(v).AddDate(0, 0, days))
}

// moment finds the roundest time that gives these days back.
func moment(days float64) time.Time {
	day := math.Floor(days)
	exact := time.Unix(int64(day)*secondsPerDay, 0).UTC().Add(time.Duration((days - day) * secondsPerDay * 1e9))
	t := exact.Round(time.Second)
	for unit := time.Second / 10; unit > 0 && Days(t) != days; unit /= 10 {
		t = exact.Round(unit)
	}
	return t
}

// Typed reads what a user typed: a plain number, or for Date an ISO date or a
// time. It refuses 1,234 and 03/04/2020 rather than guess.
func Typed(kind Kind, text string) (v float64, ok bool) {
	var c Cell
	c.Parse(&Field{Text: Trim([]byte(text))})
	isOpen := c.Class == OpenComma || c.Class == MonthOrDay || c.Class.IsDate() && c.date.swappable ||
		c.number.has[Suffixed]
	form := Form{Kind: kind, Mark: '.', OwnMarks: true, FirstYear: UsualFirstYear, Times: c.Class >= Time}
	v, _ = form.Value(&c)
	return v, !isOpen && !math.IsNaN(v)
}

// UsualFirstYear starts the hundred years that spreadsheets give to two digits.
const UsualFirstYear = 1930

// IsCode reports whether digits say more than their value does, as 007, 1.10 and a long id do. 1.0 does not.
func (f *Form) IsCode(text []byte) bool {
	const sureDigits = 15
	whole, fraction, hasMark := bytes.Cut(text, []byte{cmp.Or(f.Mark, '.')})
	if !allDigits(whole) || hasMark && !allDigits(fraction) {
		return false
	}
	return len(whole) > 1 && whole[0] == '0' || len(whole) > sureDigits ||
		bytes.HasSuffix(fraction, []byte{'0'}) && len(bytes.Trim(fraction, "0")) > 0
}
