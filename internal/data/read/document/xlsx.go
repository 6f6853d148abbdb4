package document

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// xlsx is an Excel workbook. Excelize unpacks it, and gives its sheets and styles.
// Its row iterator hides a cell's type and any damage, so xlsxSheet reads the cells.
type xlsx struct {
	sheets      []Sheet
	parts       [][]byte // each sheet's XML
	shared      []string
	styles      styles
	recalculate bool // the writer asks that formulas be worked out on opening
}

func (x *xlsx) Format() string  { return "xlsx" }
func (x *xlsx) Sheets() []Sheet { return x.sheets }

func openXLSX(content io.ReaderAt, size int64) (Document, error) {
	x, err := guarded(func() (*xlsx, error) {
		// With both limits the same, excelize puts none of the user's data in temporary files.
		file, err := excelize.OpenReader(io.NewSectionReader(content, 0, size),
			excelize.Options{UnzipSizeLimit: maxBytes, UnzipXMLSizeLimit: maxBytes})
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return loadXLSX(file)
	})
	switch {
	case errors.Is(err, errNotWorkbook):
		return nil, err
	case err != nil:
		return nil, errDamagedWorkbook
	}
	return x, nil
}

func loadXLSX(file *excelize.File) (*xlsx, error) {
	if len(file.GetSheetList()) == 0 {
		return nil, errNotWorkbook
	}
	parts := xlsxParts{}
	file.Pkg.Range(func(name, content any) bool {
		parts[strings.ToLower(name.(string))], _ = content.([]byte)
		return true
	})
	book := file.WorkBook
	x := &xlsx{styles: styles{types: styleTypes(file)}}
	x.styles.from1904 = book.WorkbookPr != nil && book.WorkbookPr.Date1904
	x.recalculate = book.CalcPr != nil && book.CalcPr.FullCalcOnLoad != nil && *book.CalcPr.FullCalcOnLoad
	links := parts.links(parts.links("")["officeDocument"])
	for _, sheet := range book.Sheets.Sheet {
		x.sheets = append(x.sheets, Sheet{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible"})
		x.parts = append(x.parts, parts[links[sheet.ID]])
	}
	shared, ok := parts[links["sharedStrings"]]
	if !ok {
		shared = parts["xl/sharedstrings.xml"]
	}
	m := markupOf(shared)
	return x, m.find("si", func(xml.StartElement) error {
		var text []byte
		err := richText(m, &text)
		x.shared = append(x.shared, unescape(string(text)))
		return err
	})
}

// xlsxParts holds the files within a workbook, by their paths in lower case.
type xlsxParts map[string][]byte

// links gives the paths that a part refers to, by each link's id and by its kind.
// Damage shows later, as a part that is missing.
func (p xlsxParts) links(from string) map[string]string {
	folder, name := path.Split(from)
	links := map[string]string{}
	_ = newMarkup(bytes.NewReader(p[folder+"_rels/"+name+".rels"])).find("Relationship",
		func(e xml.StartElement) error {
			target := strings.ToLower(strings.ReplaceAll(attribute(e, "Target"), `\`, "/"))
			if !path.IsAbs(target) {
				target = path.Join("/", folder, target)
			}
			links[attribute(e, "Id")], links[path.Base(attribute(e, "Type"))] = target[1:], target[1:]
			return nil
		})
	return links
}

func styleTypes(file *excelize.File) (types []Type) {
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return nil
	}
	codes := map[int]string{}
	if file.Styles.NumFmts != nil {
		for _, format := range file.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
	}
	for _, style := range file.Styles.CellXfs.Xf {
		id := 0
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		types = append(types, formatType(id, codes[id]))
	}
	return types
}

// richText appends the runs of a string, without its phonetic guide.
func richText(m *markup, text *[]byte) error {
	return m.children(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "t":
			return m.walk(text, nil)
		case "r":
			return richText(m, text)
		}
		return nil
	})
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape restores the characters that Excel writes as _x000D_ and the like.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

func (x *xlsx) Read(ctx context.Context, sheet int, emit func(Row) error) (Summary, error) {
	if sheet < 0 || sheet >= len(x.sheets) {
		return Summary{}, errNoSheet
	}
	s := xlsxSheet{book: x, grid: newGrid(ctx, emit)}
	return s.grid.finish(x.sheets[sheet], s.read(x.parts[sheet]))
}
