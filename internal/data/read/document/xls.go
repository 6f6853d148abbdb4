package document

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// xls is what the sheets share in a workbook of Excel 5 to 2003, which is a stream of records in a compound file.
type xls struct {
	shared []string
	styles styles
}

func openXLS(content io.ReaderAt, size int64) ([]Sheet, error) {
	if size > maxBytes {
		return nil, errManyBytes
	}
	compound, err := guarded(func() (*mscfb.Reader, error) { return mscfb.New(content) })
	if err != nil {
		return nil, errDamagedWorkbook
	}
	streams := map[string]*mscfb.File{}
	for _, file := range compound.File {
		if len(file.Path) == 0 { // not within an embedded document
			streams[strings.ToLower(file.Name)] = file
		}
	}
	book := cmp.Or(streams["workbook"], streams["book"])
	switch {
	case streams["encryptedpackage"] != nil:
		return nil, errPassword
	case streams["worddocument"] != nil:
		return nil, errOtherFormat("a Word document")
	case streams["powerpoint document"] != nil:
		return nil, errOtherFormat("a PowerPoint presentation")
	case book == nil:
		return nil, errOtherFormat("a Microsoft Office file other than a workbook")
	case book.Size > size:
		return nil, errDamagedWorkbook
	}
	stream := make([]byte, book.Size)
	if _, err := guarded(func() (int, error) { return io.ReadFull(book, stream) }); err != nil {
		return nil, errDamagedWorkbook
	}
	return readGlobals(stream)
}

// readGlobals reads the records before the first sheet.
func readGlobals(stream []byte) (sheets []Sheet, err error) {
	const excel5 = 0x0500
	b := biff{stream: stream}
	if !b.next() || b.kind != recordBOF {
		return nil, errDamagedWorkbook
	}
	codeLengthSize := 2
	if b.short() == excel5 {
		b.codePage, codeLengthSize = charmap.Windows1252, 1
	}
	var x xls
	var formats stylesPart
	from1904 := false
	for b.next() && b.kind != recordEOF {
		switch b.kind {
		case recordFilePass:
			return nil, errPassword
		case recordDate1904:
			from1904 = b.short() == 1
		case recordCodePage:
			if named := codePage(b.short()); b.codePage != nil {
				b.codePage = named
			}
		case recordFormat:
			formats.Custom = append(formats.Custom, numberFormat{b.short(), b.text(codeLengthSize)})
		case recordXF:
			b.skip(2)
			formats.Styles = append(formats.Styles, numberFormat{ID: b.short()})
		case recordBoundSheet:
			start, state, kind := b.unsigned(4), b.byte(), b.byte()
			if kind == 0 { // not a chart or macros
				sheets = append(sheets, workbookSheet(b.text(1), state&3 != 0, func(g *grid) error {
					own := biff{stream: stream[min(start, uint64(len(stream))):], codePage: b.codePage}
					return (&xlsSheet{xls: x, biff: own, grid: g, hidden: map[int]bool{}}).read()
				}))
			}
		case recordSST:
			b.skip(8) // two counts, which some writers get wrong
			for !b.broken && (len(b.data) > 0 || b.continues()) {
				x.shared = append(x.shared, b.text(2))
			}
		}
	}
	if b.broken || sheets == nil {
		return nil, errDamagedWorkbook
	}
	x.styles = formats.styles(from1904)
	return sheets, nil
}

func codePage(number int) encoding.Encoding {
	name := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh"}[number]
	if named, err := htmlindex.Get(cmp.Or(name, fmt.Sprint("windows-", number))); err == nil {
		return named
	}
	return charmap.Windows1252
}
