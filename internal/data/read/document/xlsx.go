package document

import (
	"cmp"
	"encoding/xml"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// xlsx is what the sheets of an Excel workbook share. Excelize's row iterator hides a cell's type and any damage, so
// the parts are read here.
type xlsx struct {
	shared      []string
	styles      styles
	recalculate bool // the writer asks that formulas be worked out on opening
}

// The parts of a workbook and of its styles that matter here, from ECMA-376 part 1, 18.2 and 18.8.
type (
	bookPart struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	stylesPart struct {
		Custom []numberFormat `xml:"numFmts>numFmt"`
		Styles []numberFormat `xml:"cellXfs>xf"`
	}
	numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
)

func openXLSX(parts zipParts) (sheets []Sheet, err error) {
	var book bookPart
	var formats stylesPart
	name := cmp.Or(parts.links("")["officeDocument"], "xl/workbook.xml")
	links := parts.links(name)
	shared, err := parts.read(cmp.Or(links["sharedStrings"], "xl/sharedstrings.xml"))
	err = cmp.Or(err, parts.decode(name, &book), parts.decode(cmp.Or(links["styles"], "xl/styles.xml"), &formats))
	x := xlsx{styles: formats.styles(book.Properties.From1904), recalculate: book.Calculation.OnLoad}
	m := markupOf(shared)
	err = cmp.Or(err, m.find("si", func(xml.StartElement) error {
		var text []byte
		err := richText(m, &text)
		x.shared = append(x.shared, unescape(string(text)))
		return err
	}))
	if err != nil {
		return nil, errDamagedWorkbook
	}
	if book.Sheets == nil {
		return nil, errNotWorkbook
	}
	for _, sheet := range book.Sheets {
		hidden := sheet.State != "" && sheet.State != "visible"
		sheets = append(sheets, workbookSheet(sheet.Name, hidden, func(g *grid) error {
			part, err := parts.read(links[sheet.Link])
			return cmp.Or((&xlsxSheet{xlsx: x, grid: g}).read(part), err)
		}))
	}
	return sheets, nil
}

// links gives the paths that a part refers to, by each link's id and by its kind.
// Damage shows later, as a part that is missing.
func (p zipParts) links(from string) map[string]string {
	folder, name := path.Split(from)
	links := map[string]string{}
	part, _ := p.read(folder + "_rels/" + name + ".rels")
	_ = newMarkup(part).find("Relationship", func(e xml.StartElement) error {
		target := partName(attribute(e, "Target"))
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		links[attribute(e, "Id")], links[path.Base(attribute(e, "Type"))] = target[1:], target[1:]
		return nil
	})
	return links
}

func (p stylesPart) styles(from1904 bool) styles {
	s, codes := styles{from1904: from1904}, map[int]string{}
	for _, format := range p.Custom {
		codes[format.ID] = format.Code
	}
	for _, style := range p.Styles {
		s.types = append(s.types, formatType(style.ID, codes[style.ID]))
	}
	return s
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
