package table

// scanMonth accepts Jan-24 as January 2024. Alone it could as well be a day, or
// a column's name, so it counts only where holdsMonths says so.
func scanMonth(cell []byte) (d date, ok bool) {
	c := cursor{rest: cell}
	month := nameIndex(c.letters(), months)
	if month == 0 || !c.word("-") {
		return d, false
	}
	year, digits := c.number()
	return date{class: fixedDate, year: fullYear(year), month: month, day: 1}, digits == 2 && len(c.rest) == 0
}

// classifyIn classes a cell of a column that may hold months.
func classifyIn(months bool, cell []byte) class {
	if months {
		if d, ok := scanMonth(cell); ok {
			return d.class
		}
	}
	return classify(cell)
}

// holdsMonths reports whether the numbers in a column such as Jan-24 are years:
// one is no day of its month, or the month mostly changes while the number stays.
func (l *layout) holdsMonths(j int) bool {
	const leapYear = 2000
	var previous date
	balance := 0
	for _, r := range l.rows {
		if j >= len(r.fields) || r.classes[j] != word {
			continue
		}
		d, ok := scanMonth(r.fields[j].text)
		switch {
		case !ok:
			continue
		case !validDay(leapYear, d.month, d.year%100):
			return true
		case previous.month == 0 || d == previous:
		case d.year == previous.year:
			balance++
		default:
			balance--
		}
		previous = d
	}
	return balance > 0
}
