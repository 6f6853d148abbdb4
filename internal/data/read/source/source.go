// Package source is the reader's first stage. It tells the format from the
// content, and turns bytes into UTF-8 text or typed records.
package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fulcrum/internal/data/read/document"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
)

// Text is a source's records.
type Text struct {
	io.ReaderAt
	Size     int64  // 0 if it is not known yet
	Head     []byte // the start of the text
	Complete bool   // Head is all of it
	// Any text may have a Summary's Names, and its From if the text is not the user's own. Of any Blocks, the text has
	// only the first records; their other cells never become text.
	document.Summary

	Typed       bool // the records were written by record.AppendTyped
	HiddenRows  int  // those skipped
	StoredZeros int  // formulas that were never calculated, and are read as 0
	Place       Place
	Sheets      []string
	Sheet       string
	Packed      bool // it was compressed
	Decoded     bool // it was not UTF-8
	HasBOM      bool
}

// Place is what a format's users call a line.
type Place string

// The places.
const (
	OnLine     Place = "on line"
	InSheetRow Place = "in sheet row"
	InRecord   Place = "in record"
	InColumn   Place = "in column" // of a source that was transposed
)

// At names a line.
func (p Place) At(line int) string { return fmt.Sprintf("%s %d", p, line) }

// firstBytes is enough to tell one format from another.
const firstBytes = 4096

// Open gives the records of content. Of a workbook's sheets, unless the options
// name one, it takes the first visible one for which isTable is true.
func Open(ctx context.Context, content io.ReaderAt, options table.Options, isTable func(*Text) bool) (*Text, error) {
	head, err := ReadUpTo(content, make([]byte, firstBytes), 0)
	if err != nil {
		return nil, err
	}
	packed := bytes.HasPrefix(head, []byte("\x1f\x8b"))
	if packed {
		content = Hold(&unzipper{packed: Stream(content)})
		head, err = ReadUpTo(content, make([]byte, firstBytes), 0)
		if err != nil {
			return nil, err
		}
	}
	var text *Text
	if document.IsBinary(head) {
		text, err = openDocument(ctx, content, options, isTable)
	} else {
		text, err = openText(ctx, content, head, options)
	}
	if err != nil {
		return nil, err
	}
	text.Packed = packed
	return text, nil
}

// unzipper names a failure of gzip as one.
type unzipper struct {
	packed io.Reader
	zip    *gzip.Reader
}

func (u *unzipper) Read(p []byte) (n int, err error) {
	if u.zip == nil {
		u.zip, err = gzip.NewReader(bufio.NewReaderSize(u.packed, chunkBytes))
	}
	if err == nil {
		n, err = u.zip.Read(p)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = errors.New("the gzip file is damaged or cut short")
	}
	return n, err
}

func openText(ctx context.Context, content io.ReaderAt, head []byte, options table.Options) (*Text, error) {
	if err := refuseKnownFormat(head); err != nil {
		return nil, err
	}
	if options.Get(table.Sheet) != "" {
		return nil, errNoSheets
	}
	t := decode(content, head, options.Get(table.Encoding))
	if err := t.readHead(firstBytes); err != nil {
		return nil, err
	}
	if markup.Match(t.Head) {
		return nil, errors.New("this is a web page or an XML document, which cannot be read: if it is called .xls, " +
			"open it in a spreadsheet program and save it as .xlsx; otherwise download the raw data, " +
			"or export them as CSV")
	}
	if isBinary(t.Head) {
		return nil, errors.New("this is binary data, not a table; if it is UTF-16 text, try --encoding utf-16le")
	}
	if options.Get(table.Delimiter) == "" && document.IsJSON(t.Head) {
		return readSheet(ctx, document.OpenJSON(ctx, t.ReaderAt), options)
	}
	if err := t.extendHead(options); err != nil {
		return nil, err
	}
	if options.Get(table.Delimiter) == "" && options.Get(table.Transpose) != "false" {
		return t.asColumns()
	}
	return t, nil
}

// decode gives the content as UTF-8. What already is so is left in place, to be read in parallel.
func decode(content io.ReaderAt, head []byte, name string) *Text {
	const bom = "\ufeff"
	from := unicode.UTF8
	if name != "" {
		from, _ = htmlindex.Get(name) // table.NewSetting has checked it
	}
	utf16 := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	t := &Text{ReaderAt: content, Size: knownSize(content), Place: OnLine}
	switch {
	case from != unicode.UTF8 || utf16:
		t.ReaderAt, t.Size = Hold(transform.NewReader(Stream(content), unicode.BOMOverride(from.NewDecoder()))), 0
		t.Decoded = true
	case bytes.HasPrefix(head, []byte(bom)):
		const skipped = int64(len(bom))
		t.ReaderAt, t.Size = io.NewSectionReader(content, skipped, math.MaxInt64), max(0, t.Size-skipped)
		t.HasBOM = true
	}
	return t
}

// SampleLines is how many lines, comments aside, reveal the layout.
const SampleLines = 1000

// Fewer will do if they are long.
const enoughLines, enoughBytes = 50, 256 << 10

// extendHead reads on until the head holds a fair sample below any header or first line that
// the options name. How much it reads depends only on the content.
func (t *Text) extendHead(options table.Options) error {
	header, _ := options.Int(table.HeaderRow)
	first, _ := options.Int(table.FirstLine)
	for !t.Complete && len(t.Head) < 8*record.MaxBytes {
		comments := bytes.Count(t.Head, []byte("\n#")) + bytes.Count(t.Head, []byte("\r#"))
		lines := record.CountLineEnds(t.Head) - comments - max(header, first)
		if lines > SampleLines || lines > enoughLines && len(t.Head) >= enoughBytes {
			break
		}
		if err := t.readHead(max(firstBytes, 2*len(t.Head))); err != nil {
			return err
		}
	}
	return nil
}

func (t *Text) readHead(size int) (err error) {
	t.Head, err = ReadUpTo(t.ReaderAt, make([]byte, size), 0)
	t.Complete = len(t.Head) < size
	return err
}

// markup matches the start of HTML, XML or a web archive, but not a name such as <DATE>.
var markup = regexp.MustCompile(`^\s*(?i:<(\?xml|!doctype|!--|` +
	`(html|head|meta|body|style|div|table|workbook)[\s>])|mime-version:)`)

// refuseKnownFormat names the formats that people mistake for a table's text.
func refuseKnownFormat(head []byte) error {
	const export, unpack = "export the data as CSV or .xlsx", "unpack it first, or pipe its content in"
	const fromSPSS, fromStata = "save it as CSV or .xlsx from SPSS", "use export delimited in Stata"
	const fromR = "load it in R, and use write.csv"
	const orR = "; if it is .rds or .rda, " + fromR
	text := string(bytes.TrimLeft(head, " \r\n"))
	for _, format := range []struct{ signature, name, advice string }{
		{"\x1f\x8b", "a gzip file within a gzip file", unpack},
		{"\x28\xb5\x2f\xfd", "a Zstandard file", unpack},
		{"\xfd7zXZ", "an xz file", unpack + orR},
		{"BZh91AY", "a bzip2 file", unpack + orR},
		{"%PDF-", "a PDF document", export},
		{"SQLite format 3", "an SQLite database", export},
		{"$FL2@", "an SPSS file", fromSPSS},
		{"$FL3@", "an SPSS file", fromSPSS},
		{"<stata_dta>", "a Stata file", fromStata},
		{"n\x02\x01\x00", "a Stata file", fromStata}, // of releases 7 to 12
		{"q\x02\x01\x00", "a Stata file", fromStata},
		{"r\x02\x01\x00", "a Stata file", fromStata},
		{"s\x02\x01\x00", "a Stata file", fromStata},
		{"X\n\x00\x00\x00", "R's .rds file", fromR},
		{"RDX2\n", "R's .RData file", fromR},
		{"RDX3\n", "R's .RData file", fromR},
		{"RDA3\n", "R's .RData file", fromR},
		{strings.Repeat("\x00", 12) + "\xc2\xea\x81\x60", "a SAS file", export},
		{"ARROW1", "a Feather file", "save it as Parquet"},
		{"{\\rtf", "rich text", "save it as plain text"},
	} {
		if strings.HasPrefix(text, format.signature) {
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
