package record

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"math"

	"fulcrum/internal/data/table/cell"
)

// A typed record is a line too, so that the later stages treat every source alike.
// A typed cell is valueMark, a letter for its class, the bits of its value in
// base 64, and any text. A line break within a cell is written as breakMark.
const (
	valueMark = 0x1d
	breakMark = 0x1e
	valueSize = 2 + 11
)

// AppendTyped appends a record that Split gives back under the Typed separator.
func AppendTyped(text []byte, fields []cell.Field) []byte {
	for j, f := range fields {
		if j > 0 {
			text = append(text, byte(Typed))
		}
		if f.Typed != cell.Blank {
			var bits [8]byte
			binary.BigEndian.PutUint64(bits[:], math.Float64bits(f.Value))
			text = base64.RawStdEncoding.AppendEncode(append(text, valueMark, 'A'+byte(f.Typed)), bits[:])
		}
		for i, b := range f.Text {
			switch {
			case b == '\r' && i+1 < len(f.Text) && f.Text[i+1] == '\n':
			case IsLineEnd(b):
				text = append(text, breakMark)
			case b >= valueMark && b <= byte(Typed):
				text = append(text, ' ')
			default:
				text = append(text, b)
			}
		}
	}
	return append(text, '\n')
}

func splitTyped(data []byte, fields []cell.Field) (_ []cell.Field, size int) {
	line, _, _ := bytes.Cut(data, []byte{'\n'})
	for from := 0; from <= len(line); {
		text, _, _ := bytes.Cut(line[from:], []byte{byte(Typed)})
		f := cell.Field{From: from, To: from + len(text)}
		if len(text) >= valueSize && text[0] == valueMark {
			var bits [9]byte
			_, _ = base64.RawStdEncoding.Decode(bits[:], text[2:valueSize]) // AppendTyped wrote it
			f.Typed, f.Value = cell.Class(text[1]-'A'), math.Float64frombits(binary.BigEndian.Uint64(bits[:]))
			text = text[valueSize:]
		}
		if bytes.IndexByte(text, breakMark) >= 0 {
			text = bytes.ReplaceAll(text, []byte{breakMark}, []byte{'\n'})
		}
		f.Text = cell.Trim(text)
		fields, from = append(fields, f), f.To+1
	}
	return fields, min(len(line)+1, len(data))
}
