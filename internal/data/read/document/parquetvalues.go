package document

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go/format"
)

// This file follows Encodings.md in the Parquet specification. Each decoder gives
// one value at a time, so a count in a damaged page is never allocated.

// cursor is what is left of some bytes. Reading past their end gives nothing, and sets broken.
type cursor struct {
	data   []byte
	broken *bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		*c.broken = true
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) split(n int) *cursor { return &cursor{c.take(n), c.broken} }

// counted takes a length of four bytes, and then so many bytes.
func (c *cursor) counted() *cursor { return c.split(int(littleEndian(c.take(4)))) }

func (c *cursor) varint() uint64 {
	value, n := binary.Uvarint(c.data)
	if n <= 0 {
		*c.broken = true
		return 0
	}
	c.take(n)
	return value
}

// zigzag reads a signed number, in two's complement.
func (c *cursor) zigzag() uint64 {
	n := c.varint()
	return n>>1 ^ -(n & 1)
}

// packed takes count numbers of width bits each. A writer may leave off the padding of the last ones.
func (c *cursor) packed(count uint64, width int) *cursor {
	return c.split(int(min((min(count, 1<<40)*uint64(width)+7)/8, uint64(len(c.data)))))
}

// bitsAt gives the ith of a series of numbers that are packed from the lowest bit up.
func (c *cursor) bitsAt(i uint64, width int) uint64 {
	start, end := i*uint64(width), (i+1)*uint64(width)
	if width > 64 || end > 8*uint64(len(c.data)) {
		*c.broken = true
		return 0
	}
	spanned := c.data[start/8 : (end+7)/8]
	value := littleEndian(spanned) >> (start % 8)
	if len(spanned) > 8 {
		value |= uint64(spanned[8]) << (64 - start%8)
	}
	return value & (1<<width - 1)
}

// littleEndian reads up to eight bytes.
func littleEndian(data []byte) (n uint64) {
	if len(data) >= 8 {
		return binary.LittleEndian.Uint64(data)
	}
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// runs decodes the hybrid of repeated and bit-packed numbers.
func runs(c *cursor, width int) func() uint64 {
	var count, i, repeated uint64
	var packed *cursor
	return func() uint64 {
		for i >= count && !*c.broken {
			header := c.varint()
			i, count, packed = 0, header>>1, nil
			if header&1 == 0 {
				repeated = littleEndian(c.take((width + 7) / 8))
			} else {
				count *= 8
				packed = c.packed(count, width)
			}
		}
		i++
		if packed == nil {
			return repeated
		}
		return packed.bitsAt(i-1, width)
	}
}

// deltas decodes DELTA_BINARY_PACKED: blocks of differences, each in parts with a width of their own.
func deltas(c *cursor, most int) (next func() uint64, count uint64) {
	blockSize, parts, count, value := c.varint(), c.varint(), c.varint(), c.zigzag()
	if parts == 0 || blockSize < parts || count > uint64(min(most, maxRows)) {
		*c.broken = true
		return func() uint64 { return 0 }, 0
	}
	var given, least uint64
	var widths []byte
	var part *cursor
	partSize, width := blockSize/parts, 0
	return func() uint64 {
		given++
		*c.broken = *c.broken || given > count
		if given == 1 || *c.broken {
			return value
		}
		i := (given - 2) % partSize
		if i == 0 {
			if len(widths) == 0 {
				least, widths = c.zigzag(), c.take(int(parts))
			}
			if *c.broken {
				return 0
			}
			width, widths = int(widths[0]), widths[1:]
			part = c.packed(partSize, width)
		}
		value += least + part.bitsAt(i, width)
		return value
	}, count
}

// lengths decodes deltas that have other data after them, and moves the cursor on to that.
func lengths(c *cursor, most int) func() int {
	next, _ := deltas(&cursor{c.data, c.broken}, most)
	skip, count := deltas(c, most)
	for range count {
		skip()
	}
	return func() int { return int(int32(next())) }
}

func deltaLengthValues(c *cursor, most int) func() []byte {
	length := lengths(c, most)
	return func() []byte { return c.take(length()) }
}

// prefixedValues decodes DELTA_BYTE_ARRAY, in which each value starts with some of the one before.
func prefixedValues(c *cursor, most int) func() []byte {
	shared := lengths(c, most)
	suffix := deltaLengthValues(c, most)
	var value []byte
	return func() []byte {
		previous := cursor{value, c.broken}
		value = append(previous.take(shared()), suffix()...)
		return value
	}
}

// splitValues decodes BYTE_STREAM_SPLIT: all the first bytes, then all the second, and so on.
func splitValues(c *cursor, size int) func() []byte {
	var value []byte
	count, i := len(c.data)/max(size, 1), 0
	return func() []byte {
		if i == count {
			*c.broken = true
			return nil
		}
		value = value[:0]
		for k := range size {
			value = append(value, c.data[k*count+i])
		}
		i++
		return value
	}
}

func plainValues(c *cursor, e *format.SchemaElement) func() []byte {
	switch e.Type.V {
	case format.Boolean:
		var given uint64
		return asBytes(func() uint64 {
			given++
			return c.bitsAt(given-1, 1)
		}, 1)
	case format.ByteArray:
		return func() []byte { return c.take(int(littleEndian(c.take(4)))) }
	}
	size := valueSize(e)
	return func() []byte { return c.take(size) }
}

// valueSize is in bytes, for the types that have one.
func valueSize(e *format.SchemaElement) int {
	switch e.Type.V {
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	}
	return max(0, int(e.TypeLength.V))
}
