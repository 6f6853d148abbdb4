package document

import (
	"bytes"
	"encoding/xml"
)

// openODS opens an OpenDocument spreadsheet, whose sheets are all in one XML part.
func openODS(parts zipParts) (sheets []Sheet, err error) {
	if kind, _ := parts.read("mimetype"); len(kind) > 0 && !bytes.Contains(kind, []byte("spreadsheet")) {
		return nil, errOtherFormat("an OpenDocument text, presentation or drawing")
	}
	if manifest, _ := parts.read("meta-inf/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return nil, errPassword
	}
	content, err := parts.read("content.xml")
	starts := tableStarts(content)
	if err != nil || len(starts) == 0 {
		return nil, errDamagedWorkbook
	}
	hidden := hiddenStyles(content[:starts[0]])
	for _, start := range starts {
		e, err := newMarkup(content[start:]).enter()
		if err != nil {
			return nil, errDamagedWorkbook
		}
		read := func(g *grid) error {
			s := odsSheet{markup: newMarkup(content[start:]), grid: g}
			_, _ = s.enter() // as above
			return s.children(s.part)
		}
		sheets = append(sheets, workbookSheet(attribute(e, "name"), hidden[attribute(e, "style-name")], read))
	}
	return sheets, nil
}

// tableStarts finds the sheets, but not tables within them. Parsing all of the
// XML for this would double the time to read one sheet.
func tableStarts(content []byte) (starts []int) {
	at, depth := -1, 0
	for tag := range bytes.SplitSeq(content, []byte("<")) {
		end := bytes.IndexAny(tag, "> \t\r\n")
		switch {
		case end < 0 || !bytes.HasSuffix(tag[:end], []byte(":table")):
		case tag[0] == '/':
			depth--
		default:
			if depth == 0 && at >= 0 {
				starts = append(starts, at)
			}
			if !bytes.Contains(tag, []byte("/>")) {
				depth++
			}
		}
		at += 1 + len(tag)
	}
	return starts
}

// hiddenStyles reads the XML before the first sheet, which therefore ends in an error.
func hiddenStyles(head []byte) map[string]bool {
	hidden := map[string]bool{}
	m := newMarkup(head)
	_ = m.find("style", func(style xml.StartElement) error {
		return m.find("table-properties", func(e xml.StartElement) error {
			hidden[attribute(style, "name")] = attribute(e, "display") == "false"
			return nil
		})
	})
	return hidden
}
