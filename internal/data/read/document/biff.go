package document

import (
	"encoding/binary"
	"unicode/utf16"

	"golang.org/x/text/encoding"
)

// The kinds of record in an .xls workbook that matter here, from [MS-XLS] section 2.3.
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000a
	recordDate1904   = 0x0022
	recordFilePass   = 0x002f
	recordContinue   = 0x003c
	recordCodePage   = 0x0042
	recordColInfo    = 0x007d
	recordBoundSheet = 0x0085
	recordMulRK      = 0x00bd
	recordRichLabel  = 0x00d6
	recordXF         = 0x00e0
	recordMergeCells = 0x00e5
	recordSST        = 0x00fc
	recordLabelSST   = 0x00fd
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRow        = 0x0208
	recordRK         = 0x027e
	recordFormat     = 0x041e
	recordBOF        = 0x0809
)

// biff reads the records of an .xls workbook. Reading past the end of one gives zeros, and sets broken.
type biff struct {
	stream   []byte // after the current record
	kind     int
	data     []byte // what is left of the current record
	broken   bool
	codePage encoding.Encoding // of the text in Excel 5 and 95; nil for later versions, which use Unicode
}

// next moves to the next record, and reports whether all is well so far.
func (b *biff) next() bool {
	const header = 4
	if len(b.stream) < header {
		b.broken = true
		return false
	}
	end := header + int(binary.LittleEndian.Uint16(b.stream[2:]))
	if b.broken || end > len(b.stream) {
		b.broken = true
		return false
	}
	b.kind, b.data, b.stream = int(binary.LittleEndian.Uint16(b.stream)), b.stream[header:end], b.stream[end:]
	return true
}

// continues reports whether the current record is too long for one, and carries on in the next.
func (b *biff) continues() bool {
	return len(b.stream) >= 2 && binary.LittleEndian.Uint16(b.stream) == recordContinue
}

func (b *biff) byte() byte {
	for len(b.data) == 0 {
		if !b.continues() || !b.next() {
			b.broken = true
			return 0
		}
	}
	first := b.data[0]
	b.data = b.data[1:]
	return first
}

// unsigned reads a little-endian number of so many bytes.
func (b *biff) unsigned(size int) (n uint64) {
	for i := range size {
		n |= uint64(b.byte()) << (8 * i)
	}
	return n
}

func (b *biff) short() int { return int(b.unsigned(2)) }

func (b *biff) skip(size uint64) {
	for ; size > 0 && !b.broken; size-- {
		b.byte()
	}
}

// text reads a string whose length takes so many bytes ([MS-XLS] 2.5.293).
func (b *biff) text(lengthSize int) string {
	const wide, phonetic, rich = 1, 4, 8
	length := int(b.unsigned(lengthSize))
	if b.codePage != nil {
		var raw []byte
		for len(raw) < length && !b.broken {
			raw = append(raw, b.byte())
		}
		text, _ := b.codePage.NewDecoder().Bytes(raw)
		return string(text)
	}
	if length == 0 && len(b.data) == 0 && b.kind != recordSST && b.kind != recordContinue {
		return "" // some writers leave out the flags
	}
	flags := b.byte()
	var extra uint64
	if flags&rich != 0 {
		extra += 4 * b.unsigned(2)
	}
	if flags&phonetic != 0 {
		extra += b.unsigned(4)
	}
	units := make([]uint16, 0, min(length, len(b.data)))
	for len(units) < length && !b.broken {
		if len(b.data) == 0 { // each continuation says anew how wide its characters are
			flags = b.byte()
			continue
		}
		units = append(units, uint16(b.unsigned(1+int(flags&wide))))
	}
	b.skip(extra)
	return string(utf16.Decode(units))
}
