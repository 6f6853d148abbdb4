package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"io/fs"
)

// ods is an OpenDocument spreadsheet, whose sheets are all in one XML part.
type ods struct {
	sheets []Sheet
	parts  [][]byte // the XML from each sheet's start
}

func (o *ods) Format() string  { return "ods" }
func (o *ods) Sheets() []Sheet { return o.sheets }

func openODS(archive *zip.Reader) (Document, error) {
	kind, _ := readPart(archive, "mimetype")
	if len(kind) > 0 && !bytes.Contains(kind, []byte("spreadsheet")) {
		return nil, errOtherFormat("an OpenDocument text, presentation or drawing")
	}
	if manifest, _ := readPart(archive, "META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return nil, errPassword
	}
	content, err := readPart(archive, "content.xml")
	starts := tableStarts(content)
	if err != nil || len(starts) == 0 {
		return nil, errDamagedWorkbook
	}
	hidden := hiddenStyles(content[:starts[0]])
	o := &ods{}
	for _, start := range starts {
		token, _ := xml.NewDecoder(bytes.NewReader(content[start:])).Token()
		table, ok := token.(xml.StartElement)
		if !ok {
			return nil, errDamagedWorkbook
		}
		o.sheets = append(o.sheets, Sheet{Name: attribute(table, "name"),
			Hidden: hidden[attribute(table, "style-name")]})
		o.parts = append(o.parts, content[start:])
	}
	return o, nil
}

// readPart relies on openZip to have checked the part's size.
func readPart(archive *zip.Reader, name string) ([]byte, error) {
	info, err := fs.Stat(archive, name)
	if err != nil {
		return nil, err
	}
	part, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = io.Copy(content, part)
	return content.Bytes(), err
}

// tableStarts finds the sheets, but not tables within them. Parsing all of the
// XML for this would double the time to read one sheet.
func tableStarts(content []byte) (starts []int) {
	depth := 0
	for at := 0; ; {
		open := bytes.IndexByte(content[at:], '<')
		length := bytes.IndexByte(content[at+open+1:], '>')
		if open < 0 || length < 0 {
			return starts
		}
		start := at + open
		tag := content[start+1 : start+1+length]
		at = start + 1 + length
		name := tag
		if end := bytes.IndexAny(tag, " \t\r\n"); end >= 0 {
			name = tag[:end]
		}
		switch {
		case !bytes.HasSuffix(name, []byte(":table")):
		case tag[0] == '/':
			depth = max(0, depth-1)
		default:
			if depth == 0 {
				starts = append(starts, start)
			}
			if tag[len(tag)-1] != '/' {
				depth++
			}
		}
	}
}

// hiddenStyles reads the XML before the first sheet, which therefore ends in an error.
func hiddenStyles(head []byte) map[string]bool {
	hidden := map[string]bool{}
	m := newMarkup(bytes.NewReader(head))
	_ = m.find("style", func(style xml.StartElement) error {
		return m.find("table-properties", func(e xml.StartElement) error {
			hidden[attribute(style, "name")] = attribute(e, "display") == "false"
			return nil
		})
	})
	return hidden
}

func (o *ods) Read(ctx context.Context, sheet int, emit func(Row) error) (Summary, error) {
	if sheet < 0 || sheet >= len(o.sheets) {
		return Summary{}, errNoSheet
	}
	s := odsSheet{markup: newMarkup(bytes.NewReader(o.parts[sheet])), grid: newGrid(ctx, emit)}
	return s.grid.finish(o.sheets[sheet], s.read())
}
