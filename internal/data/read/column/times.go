package column

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

var (
	minutesName = regexp.MustCompile(`(?i)m+:s+|\bmin(ute)?s?\b|pace|\blap|split`)
	hoursName   = regexp.MustCompile(`(?i)h+:m+|hour|\bh(rs?)?\b|clock|of.day|uhr|bed|wake|sunrise|sunset|depart|arriv`)
)

// settleTimes decides whether 12:30 is hours and minutes, or minutes and seconds.
func (c *Column) settleTimes() {
	c.form.Times = true
	if c.Count(cell.Whole) > c.Between(cell.Time, cell.OpenTime) &&
		c.told("hh:mm", "overnight", "same-day") != "" {
		c.form.Packed = len("hhmm")
	}
	longer := c.First(cell.Time).Text
	switch told := c.told("hh:mm", "mm:ss"); {
	case told != "":
		c.form.Minutes = told == "mm:ss"
	case c.Count(cell.OpenTime) == 0, c.told("overnight", "same-day") != "",
		hoursName.MatchString(c.Name):
	case minutesName.MatchString(c.Name), strings.Count(longer, ":") == 1 && strings.ContainsAny(longer, ".,"):
		c.form.Minutes = true
	case !c.looksLikeAClock():
		c.ask(c.citeFirst(cell.OpenTime)+" could be hours and minutes, or minutes and seconds",
			c.readAs("hours and minutes", "hh:mm"), c.readAs("minutes and seconds", "mm:ss"))
	}
}

var packedTime = regexp.MustCompile(`^([01]\d|2[0-3])[0-5]\d$`)

// doubtPackedTimes asks about numbers such as 2300 and then 0030, whose line would break at midnight.
func (c *Column) doubtPackedTimes() {
	var previous string
	var wrap cell.Example
	for _, row := range c.file.Rows {
		f := row.Cell(c.index)
		text := string(f.Text)
		if f.IsBlank() || slices.Contains(c.missing, text) {
			continue
		}
		if !packedTime.MatchString(text) {
			return
		}
		if previous >= "2000" && text < "0400" && wrap.Line == 0 {
			wrap = cell.Example{Line: row.Line, Text: text}
		}
		previous = text
	}
	if wrap.Line > 0 && len(c.forms) == 0 && !table.IsIDName(c.Name) {
		c.ask(c.cite(wrap)+" could be a time after midnight",
			c.readAs("times that run on past midnight", "overnight"), c.readAs("plain numbers", "number"))
	}
}

// looksLikeAClock reports whether the first times are round or evenly spaced, as
// race times are not, and lie in the daytime or reach midnight, as a stopwatch's do not.
func (c *Column) looksLikeAClock() bool {
	minutes := c.sampleValues(c.form, func(class cell.Class) bool { return class == cell.OpenTime || class == cell.Unpadded })
	if len(minutes) == 0 {
		return false
	}
	round, even := true, 0
	for i, days := range minutes {
		minutes[i] = math.Round(days * 24 * 60)
		round = round && math.Mod(minutes[i], 5) == 0
		if i > 1 && minutes[i]-minutes[i-1] == minutes[i-1]-minutes[i-2] {
			even++
		}
	}
	first, last := slices.Min(minutes)/60, slices.Max(minutes)/60
	return (round || 2*even >= len(minutes)) && last <= 24 && (first >= 5 || last >= 21)
}

// settleMidnight finds times of day that may pass midnight, and adds the days if they do.
func (c *Column) settleMidnight(values []float64, cite func(row int) string) {
	told := c.told("overnight", "same-day")
	if told == "same-day" || c.form.Minutes {
		return
	}
	wrap, isRun, start := findMidnight(values, func(int) bool { return true })
	if told == "" && wrap >= 0 {
		matters := func(fitted table.Fitted) bool {
			wrap, _, _ := findMidnight(values, fitted)
			return wrap >= 0
		}
		c.askOfRows(matters, cite(wrap)+" could be on the day after the times before it",
			c.readAs("times that run on past midnight", "overnight"), c.readAs("times within one day", "same-day"))
	}
	if told == "" {
		return
	}
	days, previous := 0, 0.0
	for row, v := range values {
		switch {
		case math.IsNaN(v):
			continue
		case isRun || wrap < 0:
			if v < previous {
				days++
			}
		case v < start:
			days = 1
		default:
			days = 0
		}
		values[row], previous = cell.AddDays(v, days), v
	}
}

// findMidnight gives the first row that seems to lie past midnight, or -1. Either
// the rows are a run, each at most half a day after the last, or they all lie in a
// stretch of at most sixteen hours from start, with midnight inside it.
func findMidnight(values []float64, fitted table.Fitted) (wrap int, isRun bool, start float64) {
	const parts = 96
	var used [parts + 1]bool
	wrap, isRun = -1, true
	previous := math.NaN()
	for row, v := range values {
		if math.IsNaN(v) || !fitted(row) {
			continue
		}
		if v < 0 || v > 1 {
			return -1, false, 0 // a duration
		}
		if step := v - previous; step > 0.5 || step < 0 && step > -0.5 {
			isRun = false
		} else if step < 0 && wrap < 0 {
			wrap = row
		}
		used[int(v*parts)], previous = true, v
	}
	if isRun {
		return wrap, true, 0
	}
	first, last, widest := slices.Index(used[:], true), -1, 0
	for part, isUsed := range used {
		if !isUsed {
			continue
		}
		if last >= 0 && part-last > widest {
			widest, start = part-last, float64(part)/parts
		}
		last = part
	}
	if widest < parts/3 || widest <= first+parts-last {
		return -1, false, 0
	}
	return slices.IndexFunc(values, func(v float64) bool { return v < start }), false, start
}
