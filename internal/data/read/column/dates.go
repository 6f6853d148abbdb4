package column

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

func (c *Column) settleDates() {
	c.form.FirstYear = cell.UsualFirstYear
	times, dates := c.Between(cell.Time, cell.OpenTime), c.Between(cell.FixedDate, cell.OpenDate)
	if times > dates || c.told("hh:mm", "mm:ss", "overnight", "same-day") != "" {
		c.settleTimes()
		return
	}
	if numbers := (cell.Form{Kind: cell.Number, Mark: '.', OwnMarks: true}); len(c.forms) > 0 {
		c.form.PerYear = periodsPerYear(c.sampleValues(numbers, cell.Class.IsNumber))
	}
	if c.form.PerYear > 0 {
		c.form.Mark, c.form.OwnMarks = '.', true
	} else {
		c.form.Packed = c.packedDigits(len(c.forms) > 0)
	}
	c.settleOrder()
	c.settleCentury()
}

var dateName = regexp.MustCompile(`(?i)date|datum|fecha|yyyy|month|period`)

// packedDigits is the length of the column's first numbers if they are all dates
// such as 20200413, which few measurements could be; otherwise it is 0.
func (c *Column) packedDigits(told bool) int {
	digits := len(c.First(cell.Whole).Text)
	if !slices.Contains([]int{
		6, 8, 10, 12, 14,
	}, digits) || !told && (c.Between(cell.DotDecimal, cell.OpenComma) > 0 || table.IsIDName(c.Name)) {
		return 0
	}
	values := c.sampleValues(cell.Form{Kind: cell.Date, Mark: '.', Packed: digits}, cell.Class.IsNumber)
	count := len(values)
	values = slices.DeleteFunc(values, math.IsNaN)
	valid, distinct := len(values), len(slices.Compact(slices.Sorted(slices.Values(values))))
	isMonthly := distinct > 5 && slices.Max(values)-slices.Min(values) < 40*float64(distinct)
	if told || dateName.MatchString(c.Name) && outweighs(valid, count-valid) ||
		valid == count && (digits > 6 && distinct > 2 || distinct > 12 || isMonthly) {
		return digits
	}
	return 0
}

// holdsMonths reports whether the numbers in a column such as Jan-24 are years:
// one is no day of any month, or the month mostly changes while the number stays.
func (c *Column) holdsMonths() bool {
	previous, balance := "", 0
	for _, f := range c.sample {
		if cell.Classify(f) != cell.MonthOrDay || string(f.Text) == previous {
			continue
		}
		switch number := string(f.Text[len(f.Text)-2:]); {
		case number == "00" || number > "31":
			return true
		case strings.HasSuffix(previous, number):
			balance++
		case previous != "":
			balance--
		}
		previous = string(f.Text)
	}
	return balance > 0
}

// firstDate is an example of the column's dates, an open one if it has any.
func (c *Column) firstDate() string {
	first := c.First
	return c.cite(cmp.Or(first(cell.OpenDate), first(cell.DayFirst), first(cell.MonthFirst),
		first(cell.FixedDate), first(cell.MonthOrDay)))
}

func (c *Column) settleOrder() {
	form := &c.form
	dayFirst, monthFirst := c.Count(cell.DayFirst), c.Count(cell.MonthFirst)
	isDotted := strings.HasPrefix(strings.TrimLeft(c.First(cell.OpenDate).Text, "0123456789"), ".")
	open := false
	switch {
	case c.Between(cell.DayFirst, cell.OpenDate) == 0:
	case outweighs(monthFirst, dayFirst):
		form.Order = cell.MDY
	case outweighs(dayFirst, monthFirst), monthFirst == 0 && isDotted: // 01.03.2024 has the day first
		form.Order = cell.DMY
	default:
		form.Order, open = cell.DMY, true
	}
	yearFirst := c.mayHaveYearFirst()
	// A column's own setting yields to its cells, in case a spreadsheet has saved it again in another order.
	if own := c.told("dmy", "mdy", "ymd"); own != "" &&
		(open || yearFirst || own == "ymd" || dayFirst+monthFirst == 0) {
		form.Order = cell.Order(own)
		return
	}
	if given := c.file.options.Get(table.DateOrder); given != "" {
		form.Order = cell.Order(given)
		return
	}
	if !open && !yearFirst {
		return
	}
	cause := c.firstDate() + " could have the day or the month first"
	if dayFirst > 0 && monthFirst > 0 {
		cause = c.citeFirst(cell.DayFirst) + " has the day first, but " + c.citeFirst(cell.MonthFirst) +
			" has the month first"
	}
	answers := []table.Answer{table.DateOrder.Answer("dmy", "day/month/year"),
		table.DateOrder.Answer("mdy", "month/day/year")}
	if !open {
		answers = slices.DeleteFunc(answers, func(a table.Answer) bool { return a.Setting.Value != string(form.Order) })
		cause = c.firstDate() + " could start or end with the year"
	}
	if yearFirst {
		answers = append(answers, table.DateOrder.Answer("ymd", "year/month/day"))
	}
	c.ask(cause, answers...)
}

// mayHaveYearFirst reports whether dates such as 21-03-04 are all dates with the
// year first, and that way lie much closer together or leave fewer out.
func (c *Column) mayHaveYearFirst() bool {
	if c.form.Order == "" || !c.Has(cell.ShortYear) {
		return false
	}
	turned := c.form
	turned.Order = cell.YMD
	usual, other := c.sampleValues(c.form, cell.Class.IsDate), c.sampleValues(turned, cell.Class.IsDate)
	if len(other) < 2 || slices.ContainsFunc(other, math.IsNaN) {
		return false
	}
	return slices.ContainsFunc(usual, math.IsNaN) ||
		3*(slices.Max(other)-slices.Min(other)) < slices.Max(usual)-slices.Min(usual)
}

// settleCentury places two-digit years as spreadsheets do, unless that splits
// years that could lie together. Then the rows' order settles it, or the user.
func (c *Column) settleCentury() {
	seen := c.ShortYears
	if c.form.Order == cell.YMD {
		seen = c.ShortDays
	}
	if year, given := c.file.options.Int(table.FirstYear); given {
		c.form.FirstYear = year
		return
	}
	var years []int
	for year := cell.UsualFirstYear; year < cell.UsualFirstYear+100; year++ {
		if seen[year%100] {
			years = append(years, year)
		}
	}
	if len(years) < 2 || c.isInOrder(cell.UsualFirstYear) {
		return
	}
	// The years lie closest if they start after their widest gap.
	const latestYear = 2060
	start, widest := years[0], years[0]+100-years[len(years)-1]
	isFull := widest == 1 && len(years) > 90 // they go all round, so they show no start
	for i, year := range years[1:] {
		first := year
		if years[i]+100 > latestYear {
			first -= 100
		}
		if c.isInOrder(first) {
			c.form.FirstYear = first
			return
		}
		if gap := year - years[i]; gap > widest || isFull && year%100 == 0 {
			start, widest = first, gap
		}
	}
	if start == years[0] {
		return
	}
	span := func(first, last int) table.Answer {
		return table.FirstYear.Answer(strconv.Itoa(first), fmt.Sprintf("%d to %d", first, last))
	}
	c.ask("its years, as in "+c.firstDate()+", have two digits and could lie in either century",
		span(years[0], years[len(years)-1]), span(start, start+100-widest))
}

// isInOrder reports whether enough dates rise or fall throughout, with two-digit years from first.
func (c *Column) isInOrder(first int) bool {
	const enough = 5
	// A sample that lies within one century shows nothing about the years below it.
	if len(c.sample) < c.Between(cell.Blank, cell.OpenTime) {
		return false
	}
	form := c.form
	form.FirstYear = first
	values := c.sampleValues(form, func(class cell.Class) bool { return class.IsDate() || class == cell.MonthOrDay })
	values = slices.DeleteFunc(values, math.IsNaN)
	falling := slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(b, a) })
	return len(values) >= enough && (slices.IsSorted(values) || falling)
}

var monthName = regexp.MustCompile(`\pL{2,}`)

const unknownMonth = " seems to name its month in a language that cannot be read, so write the months as numbers"

// hasUnknownMonth reports whether text would be a date with another word in it.
func hasUnknownMonth(text string) bool {
	at := monthName.FindStringIndex(text)
	if at == nil {
		return false
	}
	class := cell.Classify(cell.Field{Text: []byte(text[:at[0]] + "Jan" + text[at[1]:])})
	return class.IsDate() || class == cell.MonthOrDay
}

// doubtMonths asks before whole months are left out, because only some of their names are like those that are known.
func (c *Column) doubtMonths(out *table.Column, cite func(row int) string) {
	var unknown []int
	for row, text := range out.Strays {
		if hasUnknownMonth(text) {
			unknown = append(unknown, row)
		}
	}
	if len(c.forms) == 0 && 20*len(unknown) > out.Rows { // fewer are slips
		c.ask(cite(unknown[0])+unknownMonth,
			c.readAs("leaving out "+format.Plural(len(unknown), "such row"), "date"))
	}
}
