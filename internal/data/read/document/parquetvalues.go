package document

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/plain"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"
)

// parquet-go's decoders allocate for whatever count a page claims, so each count is first held against the page's
// rows, by Encodings.md in the Parquet specification. A slice beyond the end of a page panics, as they may too.

// values is a page's values other than nulls, as the plain encoding stores each.
type values struct {
	data    []byte
	size    int      // of each, unless there are offsets
	offsets []uint32 // where each starts, and where the last ends
}

func (v *values) at(i int) []byte {
	if v.offsets != nil {
		return v.data[v.offsets[i]:v.offsets[i+1]]
	}
	return v.data[i*v.size:][:v.size]
}

func (v *values) count() int {
	if v.offsets != nil {
		return len(v.offsets) - 1
	}
	return len(v.data) / v.size
}

var valueSizes = map[format.Type]int{format.Boolean: 1, format.Int32: 4, format.Float: 4, format.Int64: 8,
	format.Double: 8, format.Int96: 12}

// decodeValues decodes the values of a page of so many rows. It may overwrite the page.
func decodeValues(page []byte, encoding format.Encoding, e *format.SchemaElement, rows int) (v values, err error) {
	v.size = valueSizes[e.Type.V]
	if v.size == 0 {
		v.size = int(e.TypeLength.V)
	}
	switch {
	case encoding == format.Plain && e.Type.V == format.ByteArray:
		v.data, v.offsets, err = new(plain.Encoding).DecodeByteArray(page, page, make([]uint32, 0, rows+1))
	case encoding == format.Plain && e.Type.V == format.Boolean:
		for i := range min(rows, 8*len(page)) {
			v.data = append(v.data, page[i/8]>>(i%8)&1)
		}
	case encoding == format.Plain:
		v.data = page
	case encoding == format.RLE:
		v.data, err = decodeLevels(page[4:], 1, rows)
	case encoding == format.ByteStreamSplit:
		v.data, err = new(bytestreamsplit.Encoding).DecodeFixedLenByteArray(nil, page, v.size)
	case afterDeltas(page, rows) == nil:
		err = errMalformed
	case encoding == format.DeltaBinaryPacked && v.size == 4:
		v.data, err = asPlain(new(delta.BinaryPackedEncoding).DecodeInt32(nil, page))
	case encoding == format.DeltaBinaryPacked:
		v.data, err = asPlain(new(delta.BinaryPackedEncoding).DecodeInt64(nil, page))
	case encoding == format.DeltaLengthByteArray:
		v.data, v.offsets, err = new(delta.LengthByteArrayEncoding).DecodeByteArray(nil, page, nil)
	case encoding != format.DeltaByteArray || afterDeltas(afterDeltas(page, rows), rows) == nil:
		err = errMalformed
	case repeatedBytes(page) > maxBytes:
		err = errLargeParquet
	default:
		v.data, v.offsets, err = new(delta.ByteArrayEncoding).DecodeByteArray(nil, page, nil)
	}
	return v, err
}

func asPlain[T int32 | int64](numbers []T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.LittleEndian, numbers)
}

// decodeLevels gives a number of up to eight bits for each row.
func decodeLevels(data []byte, width, rows int) ([]byte, error) {
	return (&rle.Encoding{BitWidth: width}).DecodeLevels(make([]byte, 0, rows+maxPadding),
		data[:runsSize(data, width, rows)])
}

// decodePositions gives count places in a dictionary.
func decodePositions(data []byte, count int) ([]int32, error) {
	return new(rle.DictionaryEncoding).DecodeInt32(make([]int32, 0, count+maxPadding),
		data[:1+runsSize(data[1:], int(data[0]), count)])
}

// maxPadding is how many more numbers than a page needs may stand in its last run.
const maxPadding = 4096

// runsSize measures the repeated or bit-packed runs that hold count numbers. It is 0 if one claims too many.
func runsSize(data []byte, width, count int) (size int) {
	for count > 0 && size < len(data) {
		header, n := binary.Uvarint(data[size:])
		length, stored := int(min(header>>1, maxRows)), (width+7)/8
		if header&1 == 1 {
			length, stored = 8*length, width*length
		}
		if n <= 0 || length > count+maxPadding {
			return 0
		}
		size, count = size+n+stored, count-length
	}
	return min(size, len(data))
}

// afterDeltas gives what follows some DELTA_BINARY_PACKED numbers, or nil if they claim to outnumber the rows.
// They are blocks of differences, each in parts with a width of their own.
func afterDeltas(data []byte, rows int) []byte {
	take := func() int {
		value, n := binary.Uvarint(data)
		data = data[n:]
		return int(min(value, maxRows+1))
	}
	blockSize, parts, count, _ := take(), take(), take(), take()
	if count > rows || parts == 0 || blockSize < parts {
		return nil
	}
	for count--; count > 0; {
		take()
		widths := data[:parts]
		for data = data[parts:]; count > 0 && len(widths) > 0; widths, count = widths[1:], count-blockSize/parts {
			data = data[min(len(data), blockSize/parts*int(widths[0])/8):]
		}
	}
	return data
}

// repeatedBytes is how much the values of DELTA_BYTE_ARRAY take from the start of those before them.
func repeatedBytes(page []byte) (total int64) {
	lengths, _ := new(delta.BinaryPackedEncoding).DecodeInt32(nil, page) // the decoder of the page reports damage
	for _, n := range lengths {
		total += int64(n)
	}
	return total
}
