package document

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// xls is a workbook of Excel 5 to 2003: a stream of records in a compound file.
type xls struct {
	stream   []byte
	sheets   []Sheet
	starts   []uint64 // of each sheet's records
	shared   []string
	styles   styles
	codePage encoding.Encoding
}

func (x *xls) Format() string  { return "xls" }
func (x *xls) Sheets() []Sheet { return x.sheets }

func openXLS(content io.ReaderAt, size int64) (Document, error) {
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
	x := &xls{stream: make([]byte, book.Size)}
	if _, err := guarded(func() (int, error) { return io.ReadFull(book, x.stream) }); err != nil {
		return nil, errDamagedWorkbook
	}
	if err := x.readGlobals(); err != nil {
		return nil, err
	}
	return x, nil
}

// readGlobals reads the records before the first sheet.
func (x *xls) readGlobals() error {
	const excel5 = 0x0500
	b := biff{stream: x.stream}
	if !b.next() || b.kind != recordBOF {
		return errDamagedWorkbook
	}
	codeLengthSize := 2
	if b.short() == excel5 {
		b.codePage, codeLengthSize = charmap.Windows1252, 1
	}
	codes := map[int]string{}
	var formats []int // by style
	for b.next() && b.kind != recordEOF {
		switch b.kind {
		case recordFilePass:
			return errPassword
		case recordDate1904:
			x.styles.from1904 = b.short() == 1
		case recordCodePage:
			if named := codePage(b.short()); b.codePage != nil {
				b.codePage = named
			}
		case recordFormat:
			id := b.short()
			codes[id] = b.text(codeLengthSize)
		case recordXF:
			b.skip(2)
			formats = append(formats, b.short())
		case recordBoundSheet:
			start, state, kind := b.unsigned(4), b.byte(), b.byte()
			if kind == 0 { // not a chart or macros
				x.sheets = append(x.sheets, Sheet{Name: b.text(1), Hidden: state&3 != 0})
				x.starts = append(x.starts, start)
			}
		case recordSST:
			b.skip(8) // two counts, which some writers get wrong
			for !b.broken && (len(b.data) > 0 || b.continues()) {
				x.shared = append(x.shared, b.text(2))
			}
		}
	}
	if b.broken || len(x.sheets) == 0 {
		return errDamagedWorkbook
	}
	for _, id := range formats {
		x.styles.types = append(x.styles.types, formatType(id, codes[id]))
	}
	x.codePage = b.codePage
	return nil
}

func codePage(number int) encoding.Encoding {
	name := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh"}[number]
	if named, err := htmlindex.Get(cmp.Or(name, fmt.Sprint("windows-", number))); err == nil {
		return named
	}
	return charmap.Windows1252
}

func (x *xls) Read(ctx context.Context, sheet int, emit func(Row) error) (Summary, error) {
	if sheet < 0 || sheet >= len(x.sheets) {
		return Summary{}, errNoSheet
	}
	s := xlsSheet{book: x, grid: newGrid(ctx, emit), hidden: map[int]bool{}}
	s.biff = biff{stream: x.stream[min(x.starts[sheet], uint64(len(x.stream))):], codePage: x.codePage}
	return s.grid.finish(x.sheets[sheet], s.read())
}
