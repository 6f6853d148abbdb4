package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// firstBytes is enough to tell one format from another.
const firstBytes = 4096

// open tells the format from the content, and finds the source and its layout.
func (r *reader) open(ctx context.Context, input io.Reader) error {
	s := &source{rest: meteredReader{ctx, input, r.progress}}
	if file, ok := input.(*os.File); ok {
		info, err := file.Stat()
		if err != nil {
			return err
		}
		if info.IsDir() {
			return errors.New("this is a folder, not a file")
		}
		if offset, err := file.Seek(0, io.SeekCurrent); err == nil && info.Mode().IsRegular() && info.Size() > offset {
			s.file, s.offset, r.progress.total = file, offset, info.Size()-offset
		}
	}
	if err := s.readHead(firstBytes); err != nil {
		return err
	}
	if bytes.HasPrefix(s.head, []byte("PK\x03\x04")) {
		return r.openWorkbook(ctx, s.all())
	}
	if err := refuseKnownFormat(s.head); err != nil {
		return err
	}
	if r.Sheet != "" {
		return errors.New("--sheet applies to .xlsx workbooks, and this is not one")
	}
	s, err := r.decode(s)
	if err != nil {
		return err
	}
	if isBinary(s.head) {
		return errors.New("this is binary data, not a table; if it is UTF-16 text, try --encoding utf-16le")
	}
	if r.delimiter == 0 && looksLikeJSON(s.head) {
		return r.openJSON(ctx, s)
	}
	if r.delimiter == 0 && hidesJSON(s.head) {
		return errors.New("this is JSON under a comment or code fence, which JSON does not allow: remove them")
	}
	if err := s.extendHead(r.HeaderRow); err != nil {
		return err
	}
	if s.rest == nil {
		s.file = nil // all of it is at hand
	}
	m, err := s.findSeparator(separator(r.delimiter), r.HeaderRow)
	if err != nil {
		return err
	}
	r.source, m = s.asFixedWidth(m, r.HeaderRow)
	if r.layout, err = findLayout(m, r.HeaderRow); err == nil {
		r.layout.decoded = s.decoded
	}
	return err
}

// decode gives the source as UTF-8. What already is so is left in place, to be
// read in parallel.
func (r *reader) decode(s *source) (*source, error) {
	utf16 := bytes.HasPrefix(s.head, []byte("\xff\xfe")) || bytes.HasPrefix(s.head, []byte("\xfe\xff"))
	if r.encoding == unicode.UTF8 && !utf16 {
		text := bytes.TrimPrefix(s.head, []byte("\ufeff"))
		s.head, s.offset = text, s.offset+int64(len(s.head)-len(text))
		return s, nil
	}
	s = &source{rest: transform.NewReader(s.all(), unicode.BOMOverride(r.encoding.NewDecoder())), decoded: true}
	return s, s.readHead(firstBytes)
}

// refuseKnownFormat names the formats that people mistake for a table's text.
func refuseKnownFormat(head []byte) error {
	const export, unpack = "export the data as CSV or .xlsx", "unpack it first, or pipe its content in"
	for _, format := range []struct{ signature, name, advice string }{
		{"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password", "save it as CSV, or as .xlsx with no password"},
		{"\x1f\x8b", "a gzip file", unpack},
		{"\x28\xb5\x2f\xfd", "a Zstandard file", unpack},
		{"\xfd7zXZ", "an xz file", unpack},
		{"%PDF-", "a PDF document", export},
		{"PAR1\x15", "a Parquet file", export},
		{"SQLite format 3", "an SQLite database", export},
		{"$FL2@", "an SPSS file", export},
		{"<stata_dta>", "a Stata file", export},
		{"{\\rtf", "rich text", "save it as plain text"},
		{"<?xml", "an XML document", export},
		{"<!doctype", "a web page", "download the raw file"},
		{"<html", "a web page", "download the raw file"},
	} {
		text, buffer := bytes.TrimLeft(head, " \r\n"), make([]byte, len(format.signature))
		if text = text[:min(len(text), len(buffer))]; string(text) == format.signature || string(foldInto(buffer, text)) == format.signature {
			return fmt.Errorf("this is %s, which cannot be read: %s", format.name, format.advice)
		}
	}
	return nil
}

// isBinary allows text the odd control character.
func isBinary(head []byte) bool {
	const escape = 0x1b
	controls := 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') && b != escape {
			controls++
		}
	}
	return 3*controls > len(head) || controls > 8 && 20*controls > len(head)
}

// heldReader fails once more has been read than may be held in memory.
type heldReader struct {
	input io.Reader
	read  int64
}

func (h *heldReader) Read(buffer []byte) (int, error) {
	n, err := h.input.Read(buffer)
	if h.read += int64(n); h.read > maxHeldBytes {
		return n, errHeldBytes
	}
	return n, err
}

// appendRow appends a workbook's or JSON record's cells as one line of CSV. Line
// breaks in cells become spaces, so that a line's number is the row's.
func appendRow(text []byte, cells []string) []byte {
	for j, cell := range cells {
		if j > 0 {
			text = append(text, ',')
		}
		start := len(text)
		text = appendField(text, []byte(cell), false)
		for i := start; i < len(text); i++ {
			if isLineEnd(text[i]) {
				text[i] = ' '
			}
		}
	}
	return append(text, '\n')
}
