package table

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// dateStyles finds the dates in a workbook, which are numbers with a date's style.
type dateStyles struct {
	used     bool
	from1904 bool
}

// findDateStyles gives every date style one built-in format, and every other
// style none. Excelize's row iterator hides a cell's style, but a cell is then a
// date exactly if it is shown in that format.
func findDateStyles(file *excelize.File) (d dateStyles) {
	if properties, err := file.GetWorkbookProps(); err == nil && properties.Date1904 != nil {
		d.from1904 = *properties.Date1904
	}
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return d
	}
	custom := map[int]string{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
		file.Styles.NumFmts = nil
	}
	general, timeOfDay := 0, 21 // the ids of General and hh:mm:ss
	for i := range file.Styles.CellXfs.Xf {
		id := &file.Styles.CellXfs.Xf[i].NumFmtID
		if *id != nil && isDateFormat(**id, custom[**id]) {
			*id, d.used = &timeOfDay, true
		} else {
			*id = &general
		}
	}
	return d
}

// isDateFormat follows ECMA-376 part 1, 18.8.30. A duration, [h]:mm, is a number.
func isDateFormat(id int, code string) bool {
	if code == "" {
		return id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58
	}
	code = strings.ToLower(code)
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + max(0, strings.IndexByte(code[i+1:], '"'))
		case '[':
			inner, _, _ := strings.Cut(code[i+1:], "]")
			if strings.Trim(inner, "hms") == "" {
				return false
			}
			i += 1 + len(inner)
		case 'y', 'd', 'h':
			return true
		case 'm':
			if strings.HasPrefix(code[i:], "mmm") {
				return true
			}
		}
	}
	return false
}

// rewrite turns the dates among a row's stored cells into ISO form.
func (d dateStyles) rewrite(cells []string, shown *excelize.Rows) error {
	formatted, err := shown.Columns()
	for j, text := range formatted[:min(len(formatted), len(cells))] {
		if !strings.Contains(text, ":") {
			continue
		}
		if serial, err := strconv.ParseFloat(cells[j], 64); err == nil {
			cells[j] = d.format(serial)
		}
	}
	return err
}

func (d dateStyles) format(serial float64) string {
	epoch := 25569.0 // the serial number of 1970-01-01
	if d.from1904 {
		epoch = 24107
	} else if serial < 60 {
		epoch-- // Excel counts a 29 February 1900 that never was
	}
	if serial < 1 {
		return time.UnixMilli(int64(math.Round(serial * secondsPerDay * 1000))).UTC().Format("15:04:05.999")
	}
	return FormatValue(Date, days(time.UnixMilli(int64(math.Round((serial-epoch)*secondsPerDay*1000)))))
}
