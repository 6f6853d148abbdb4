package table

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

var errNotWorkbook = errors.New("this zip file is not an .xlsx workbook: unpack it, or save the data as .xlsx or CSV")

// openWorkbook opens the chosen sheet, or else the first with a table.
func (r *reader) openWorkbook(ctx context.Context, input io.Reader) error {
	// With both limits the same, excelize puts none of the user's data in temporary files.
	file, err := excelize.OpenReader(&heldReader{input: input},
		excelize.Options{UnzipSizeLimit: maxHeldBytes, UnzipXMLSizeLimit: maxHeldBytes})
	switch {
	case err == nil:
	case errors.Is(err, errHeldBytes) || strings.Contains(err.Error(), "unzip size exceeds"):
		return errors.New("the workbook unzips to more than 1 GiB, which is the limit")
	default:
		return fmt.Errorf("the workbook is damaged or cut short (%w)", err)
	}
	defer file.Close()
	sheets := file.GetSheetList()
	if len(sheets) == 0 {
		return errNotWorkbook
	}
	candidates, err := r.chooseSheets(file, sheets)
	if err != nil {
		return err
	}
	dates := findDateStyles(file)
	failure := errors.New("there is no data in the workbook")
	for _, name := range candidates {
		s, l, err := r.openSheet(ctx, file, name, dates)
		if err != nil {
			if failure = fmt.Errorf("sheet %s: %w", quote(name), err); !errors.Is(err, errEmpty) {
				return failure
			}
			continue
		}
		l.sheet, l.sheets = name, sheets
		if r.layout == nil || l.isTable() {
			r.source, r.layout = s, l
		}
		if l.isTable() {
			break
		}
	}
	if r.layout == nil {
		return failure
	}
	return nil
}

// chooseSheets gives the sheet that --sheet names, or all that are not hidden.
func (r *reader) chooseSheets(file *excelize.File, sheets []string) ([]string, error) {
	wanted := strings.TrimSpace(r.Sheet)
	if wanted == "" {
		return slices.DeleteFunc(slices.Clone(sheets), func(name string) bool {
			visible, err := file.GetSheetVisible(name)
			return err == nil && !visible
		}), nil
	}
	i := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), wanted) })
	if position, err := strconv.Atoi(wanted); i < 0 && err == nil && position <= len(sheets) {
		i = position - 1
	}
	if i < 0 {
		return nil, fmt.Errorf("there is no sheet %s; the sheets are %s", quote(wanted), quoteList(sheets))
	}
	return sheets[i : i+1], nil
}

// isTable tells data from a cover sheet.
func (l *layout) isTable() bool {
	first := slices.Index(l.holdsValues, true)
	return len(l.rows) > 1 && first >= 0 && slices.Contains(l.holdsValues[first+1:], true)
}

func (r *reader) openSheet(ctx context.Context, file *excelize.File, name string, dates dateStyles) (*source, *layout, error) {
	text, width, err := sheetText(ctx, file, name, dates)
	if err != nil {
		return nil, nil, err
	}
	s := &source{head: text}
	m, err := s.takeSample(',', r.HeaderRow)
	if err != nil {
		return nil, nil, err
	}
	// A sheet stores no blanks at the end of a row, but all its rows are as wide.
	for i := range m.records {
		row := &m.records[i]
		row.fields = append(row.fields, make([]field, width-len(row.fields))...)
		row.classes = append(row.classes, make([]class, width-len(row.classes))...)
	}
	m.width = width
	l, err := findLayout(m, r.HeaderRow)
	if err != nil {
		return nil, nil, err
	}
	l.origin = fromWorkbook
	return s, l, l.widen(width, l.rows)
}

// sheetText rewrites a sheet as CSV, with numbers as stored rather than as shown.
func sheetText(ctx context.Context, file *excelize.File, name string, dates dateStyles) (text []byte, width int, err error) {
	stored, err := file.Rows(name)
	if err != nil {
		return nil, 0, err
	}
	defer stored.Close()
	shown, err := file.Rows(name)
	if err != nil {
		return nil, 0, err
	}
	defer shown.Close()
	for stored.Next() {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if err == nil && dates.used && shown.Next() {
			err = dates.rewrite(cells, shown)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if text, width = appendRow(text, cells), max(width, len(cells)); len(text) > maxHeldBytes {
			return nil, 0, errHeldBytes
		}
	}
	return text, width, stored.Error()
}
