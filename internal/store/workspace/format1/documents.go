package format1

import (
	"bytes"
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Format 1 took its digest of a workbook or JSON after rewriting it as CSV. This file
// and json.go repeat that rewriting byte for byte, faults included, and serve nothing else.

func rewritten(csv []byte, layout ...table.Setting) text {
	return text{ReaderAt: bytes.NewReader(csv), head: csv, separator: ',', layout: layout}
}

func appendRow(csv []byte, cells []string) []byte {
	for j, c := range cells {
		if j > 0 {
			csv = append(csv, ',')
		}
		if strings.ContainsAny(c, ",;|\t\"\r\n#") {
			c = `"` + strings.NewReplacer(`"`, `""`, "\r", " ", "\n", " ").Replace(c) + `"`
		}
		csv = append(csv, c...)
	}
	return append(csv, '\n')
}

func sheetTexts(ctx context.Context, content io.ReaderAt, wanted string) (texts []text) {
	limit := excelize.Options{UnzipSizeLimit: source.MaxHeldBytes, UnzipXMLSizeLimit: source.MaxHeldBytes}
	defer func() { _ = recover() }() // a workbook that excelize cannot read had no work
	file, err := excelize.OpenReader(io.LimitReader(source.Stream(content), source.MaxHeldBytes), limit)
	if err != nil {
		return nil
	}
	defer file.Close()
	sheets := file.GetSheetList()
	if i := table.FindName(sheets, wanted); i != table.None {
		sheets = sheets[i : i+1]
	}
	properties, _ := file.GetWorkbookProps()
	from1904 := properties.Date1904 != nil && *properties.Date1904
	hasDates := markDateStyles(file)
	for _, name := range sheets {
		if csv, err := sheetCSV(ctx, file, name, hasDates, from1904); err == nil {
			texts = append(texts, rewritten(csv, table.Sheet.Is(name), table.HiddenRows.Is("keep"),
				table.StoredZeros.Is("keep")))
		}
	}
	return texts
}

func sheetCSV(ctx context.Context, file *excelize.File, name string, hasDates, from1904 bool) (csv []byte, err error) {
	stored, err := file.Rows(name)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	shown, err := file.Rows(name)
	if err != nil {
		return nil, err
	}
	defer shown.Close()
	for stored.Next() && ctx.Err() == nil && len(csv) <= source.MaxHeldBytes {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		var formatted []string
		if hasDates && shown.Next() {
			formatted, _ = shown.Columns()
		}
		for j, text := range formatted[:min(len(formatted), len(cells))] {
			if serial, err := strconv.ParseFloat(cells[j], 64); err == nil && strings.Contains(text, ":") {
				cells[j] = formatSerial(serial, from1904)
			}
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		csv = appendRow(csv, cells)
	}
	return csv, nil
}

// markDateStyles shows every date as hh:mm:ss and everything else as General, and reports whether any style is a
// date's.
func markDateStyles(file *excelize.File) (hasDates bool) {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return false
	}
	custom := map[int]string{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
		file.Styles.NumFmts = nil
	}
	general, timeOfDay := 0, 21
	for i := range file.Styles.CellXfs.Xf {
		id := &file.Styles.CellXfs.Xf[i].NumFmtID
		if *id != nil && isDateFormat(**id, strings.ToLower(custom[**id])) {
			*id, hasDates = &timeOfDay, true
		} else {
			*id = &general
		}
	}
	return hasDates
}

func isDateFormat(id int, code string) bool {
	if code == "" {
		return id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58
	}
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

func formatSerial(serial float64, from1904 bool) string {
	const millisPerDay = 86400 * 1000
	epoch := 25569.0
	if from1904 {
		epoch = 24107
	} else if serial < 60 {
		epoch--
	}
	if serial < 1 {
		return time.UnixMilli(int64(math.Round(serial * millisPerDay))).UTC().Format("15:04:05.999")
	}
	return cell.Format(cell.Date, cell.Days(time.UnixMilli(int64(math.Round((serial-epoch)*millisPerDay)))))
}
