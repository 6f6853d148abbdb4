package document

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"fulcrum/internal/data/table/cell"
)

const (
	secondsPerDay      = 86400
	millisecondsPerDay = 1000 * secondsPerDay
	// maxDuration is 27 years, in days. A greater number that is shown as a time is a timestamp.
	maxDuration = 10_000
)

func (c Cell) isBlank() bool { return c.Type == Text && c.Text == "" }

// setCell stores a cell in a row, which grows to hold it unless it is blank.
func setCell(cells []Cell, column int, cell Cell) []Cell {
	if column >= len(cells) {
		if cell.isBlank() {
			return cells
		}
		cells = append(cells, make([]Cell, column+1-len(cells))...)
	}
	cells[column] = cell
	return cells
}

func booleanCell(value bool) Cell {
	if value {
		return Cell{Text: "TRUE"}
	}
	return Cell{Text: "FALSE"}
}

func numberCell(value float64) Cell {
	switch {
	case math.IsNaN(value):
		return Cell{}
	case math.IsInf(value, 1):
		return Cell{Text: "Infinity"}
	case math.IsInf(value, -1):
		return Cell{Text: "-Infinity"}
	}
	return Cell{Type: Number, Value: value}
}

// decimalCell reads a number that is stored as its digits. What is no number stays text.
func decimalCell(digits string) Cell {
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return Cell{Text: digits}
	}
	cell := numberCell(value)
	if math.Abs(value) >= 1<<53 && strings.Trim(digits, "-0123456789") == "" &&
		strconv.FormatFloat(value, 'f', 0, 64) != digits {
		cell.Text = digits
	}
	return cell
}

func dateCell(t time.Time) Cell {
	return Cell{Type: Date, Value: cell.Days(t)}
}

func timeCell(seconds float64) Cell { return Cell{Type: Time, Value: seconds / secondsPerDay} }

// isoCell reads a date or time that is stored in ISO 8601 form. What is neither stays text.
func isoCell(text string) Cell {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", time.RFC3339,
		"2006-01-02Z07:00", "2006-01-02T15:04"} {
		if t, err := time.Parse(layout, text); err == nil {
			return dateCell(t.Round(time.Millisecond))
		}
	}
	if t, err := time.Parse(time.DateTime, "1970-01-01 "+strings.Trim(text, "TZ")); err == nil {
		return Cell{Type: Time, Value: dateCell(t.Round(time.Millisecond)).Value}
	}
	return Cell{Text: text}
}

// styles tells an Excel workbook's dates and times, which are numbers in a style that shows them so.
type styles struct {
	types    []Type // by the style's position
	from1904 bool
}

func (s *styles) apply(style int, cell Cell) Cell {
	const year10000 = 2958466
	if cell.Type != Number || style < 0 || style >= len(s.types) || s.types[style] == Number ||
		math.Abs(cell.Value) >= year10000 {
		return cell
	}
	serial := cell.Value
	// 0 January 1900 is no day.
	if s.types[style] == Time && serial < maxDuration || serial >= 0 && serial < 1 && !s.from1904 {
		return timeCell(math.Round(serial*millisecondsPerDay) / 1000)
	}
	// ExcelDateToTime drops milliseconds, and refuses the negative days that LibreOffice writes.
	whole := max(0, math.Floor(serial))
	day, err := excelize.ExcelDateToTime(whole, s.from1904)
	if err != nil {
		return cell
	}
	return dateCell(time.UnixMilli(day.UnixMilli() + int64(math.Round((serial-whole)*millisecondsPerDay))))
}

// formatType gives what a number format shows, following ECMA-376 part 1,
// 18.8.30 and 18.8.31. The code is empty for a built-in format.
func formatType(id int, code string) Type {
	switch {
	case code != "":
		return codeType(code)
	case id >= 18 && id <= 21, id >= 45 && id <= 47, id == 32, id == 33:
		return Time
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return Date
	}
	return Number
}

var (
	// literals are the parts of a format code that show no value: quoted or escaped text, colours and locales.
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|am/pm|a/p`)
	elapsed  = regexp.MustCompile(`\[[hms]+\]`)
	// No date has these, but for the fractions of a second. Currencies and "Standard" do.
	notInDates = regexp.MustCompile(`[0#?@acfijklnopqruvwx]`)
	fractions  = regexp.MustCompile(`s[.,]0+|a{3,}|n{2,}`) // and the weekdays of Japanese Excel and LibreOffice
)

func codeType(code string) Type {
	code = strings.ToLower(code)
	shown, _, _ := strings.Cut(literals.ReplaceAllString(code, ""), ";")
	switch {
	case elapsed.MatchString(code):
		return Time
	case notInDates.MatchString(fractions.ReplaceAllString(shown, "")):
		return Number
	case strings.ContainsAny(shown, "yd") || strings.Contains(shown, "mmm"):
		return Date
	case strings.ContainsAny(shown, "hs"):
		return Time
	case strings.Contains(shown, "m"): // months, since no hours or seconds make it minutes
		return Date
	}
	return Number
}
