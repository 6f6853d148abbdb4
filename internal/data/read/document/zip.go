package document

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
)

// zipParts is the files within an .xlsx or .ods workbook, by their paths in lower case.
type zipParts map[string]*zip.File

var otherZipFormats = map[string]string{
	"word/document.xml":    "a Word document",
	"ppt/presentation.xml": "a PowerPoint presentation",
	"xl/workbook.bin":      "a binary .xlsb workbook",
	"index/document.iwa":   "an Apple Numbers, Pages or Keynote document",
}

func openZip(content io.ReaderAt, size int64) ([]Sheet, error) {
	archive, err := zip.NewReader(content, size)
	if err != nil {
		return nil, errDamagedWorkbook
	}
	// The zip reader refuses a part that is longer than it claims, so the claims are enough.
	parts, room := zipParts{}, uint64(maxBytes)
	for _, part := range archive.File {
		name := partName(part.Name)
		if other := otherZipFormats[name]; other != "" {
			return nil, errOtherFormat(other)
		}
		if part.UncompressedSize64 > room {
			return nil, errLargeWorkbook
		}
		parts[name], room = part, room-part.UncompressedSize64
	}
	if parts["content.xml"] != nil || parts["encrypted-package"] != nil {
		return openODS(parts)
	}
	return openXLSX(parts)
}

func partName(path string) string { return strings.ToLower(strings.ReplaceAll(path, `\`, "/")) }

// read gives nothing for a part that is not there.
func (p zipParts) read(name string) ([]byte, error) {
	if p[name] == nil {
		return nil, nil
	}
	part, err := p[name].Open()
	if err != nil {
		return nil, err
	}
	defer part.Close()
	content := bytes.NewBuffer(make([]byte, 0, p[name].UncompressedSize64+bytes.MinRead))
	_, err = io.Copy(content, part)
	return content.Bytes(), err
}

// decode unmarshals the XML of a part, if it is there.
func (p zipParts) decode(name string, into any) error {
	content, err := p.read(name)
	if len(content) == 0 || err != nil {
		return err
	}
	return newDecoder(content).Decode(into)
}
