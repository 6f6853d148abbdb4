package table

import "strings"

// clock is a time of day, with its zone's offset east of UTC in seconds.
type clock struct{ seconds, nanos, offset int }

// cursor consumes the text of a date from the left.
type cursor struct{ rest []byte }

// number takes up to nine digits.
func (c *cursor) number() (value, digits int) {
	for ; digits < min(9, len(c.rest)) && isDigit(c.rest[digits]); digits++ {
		value = 10*value + int(c.rest[digits]-'0')
	}
	c.rest = c.rest[digits:]
	return value, digits
}

func (c *cursor) letters() []byte {
	n := 0
	for n < len(c.rest) && isLetter(c.rest[n]) {
		n++
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

// word takes the given lower-case text, in either case, if it comes next.
func (c *cursor) word(text string) bool {
	if len(c.rest) < len(text) {
		return false
	}
	for i := range len(text) {
		if b := c.rest[i]; b != text[i] && (!isLetter(b) || b|0x20 != text[i]) {
			return false
		}
	}
	c.rest = c.rest[len(text):]
	return true
}

func (c *cursor) skip(set string) {
	for len(c.rest) > 0 && !isDigit(c.rest[0]) && strings.IndexByte(set, c.rest[0]) >= 0 {
		c.rest = c.rest[1:]
	}
}

func (c *cursor) atClock() bool {
	n := leadingDigits(c.rest)
	return n > 0 && n < len(c.rest) && c.rest[n] == ':'
}

// sixtieths takes two digits from 00 to 59.
func (c *cursor) sixtieths() (int, bool) {
	value, digits := c.number()
	return value, digits == 2 && value < 60
}

// clock takes all the rest as h:mm[:ss[.fff]] [AM|PM] [zone].
func (c *cursor) clock() (t clock, ok bool) {
	hour, digits := c.number()
	if digits == 0 || digits > 2 || !c.word(":") {
		return t, false
	}
	minute, ok := c.sixtieths()
	if ok && c.word(":") {
		if t.seconds, ok = c.sixtieths(); c.word(".") || c.word(",") {
			for t.nanos, digits = c.number(); digits < 9; digits++ {
				t.nanos *= 10
			}
		}
	}
	c.skip(" \u202f") // some systems put a narrow space before AM
	if afternoon := c.word("pm"); afternoon || c.word("am") {
		ok = ok && hour <= 12
		if hour %= 12; afternoon {
			hour += 12
		}
	}
	t.seconds += 3600*hour + 60*minute
	offset, zoned := c.zone()
	t.offset = offset
	return t, ok && zoned && t.seconds <= secondsPerDay && len(c.rest) == 0
}

// zone takes Z, UTC, GMT, ±hh, ±hhmm, ±hh:mm, GMT±h, a name from RFC 5322 or nothing.
func (c *cursor) zone() (offset int, ok bool) {
	c.skip(" ")
	for i, names := range [...][2]string{{"est", "edt"}, {"cst", "cdt"}, {"mst", "mdt"}, {"pst", "pdt"}} {
		for summer, name := range names {
			if c.word(name) {
				return 3600 * (summer - 5 - i), true
			}
		}
	}
	named := c.word("z") || c.word("utc") || c.word("gmt")
	sign := 1
	if c.word("-") {
		sign = -1
	} else if !c.word("+") {
		return 0, true
	}
	hours, digits := c.number()
	minutes := 0
	if ok = digits == 2 || named && digits == 1; digits == 4 {
		hours, minutes, ok = hours/100, hours%100, hours%100 < 60
	} else if ok && c.word(":") {
		minutes, ok = c.sixtieths()
	}
	return sign * (3600*hours + 60*minutes), ok && hours <= 14
}
