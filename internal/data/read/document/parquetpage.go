package document

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// chunk gives the cells of one column in one row group. It unpacks a page at a time, and only those that are needed.
type chunk struct {
	*parquetField
	file        *parquet
	codec       format.CompressionCodec
	offset, end int64 // of the pages still to come
	rows        int
	unpacker    *unpacker
	buffer      *[]byte // for a page until it is unpacked
	dictionary  values

	// The current page.
	row, next int    // its first row that has not been passed, and the next page's first
	levels    []byte // from that row on; nil if no value can be null
	taken     int    // the values before that row
	values    values
	positions []int32 // in the dictionary, in place of values
}

// cell gives a row of the current page, after any that it gave before.
func (c *chunk) cell(row int) Cell {
	passed, isNull := row-c.row, false
	if c.levels != nil {
		isNull = c.levels[passed] != c.level
		if passed > 0 {
			passed = bytes.Count(c.levels[:passed], []byte{c.level})
		}
		c.levels = c.levels[row-c.row+1:]
	}
	c.row, c.taken = row+1, c.taken+passed
	if isNull {
		return Cell{}
	}
	c.taken++
	if c.positions != nil {
		return c.convert(c.dictionary.at(int(c.positions[c.taken-1])))
	}
	return c.convert(c.values.at(c.taken - 1))
}

// turnTo makes the page that holds a row the current one.
func (c *chunk) turnTo(row int) error {
	for c.next <= row {
		header, err := c.header()
		if err != nil {
			return err
		}
		start := c.offset
		rows := int(header.DataPageHeader.V.NumValues) + int(header.DataPageHeaderV2.V.NumValues)
		c.offset, c.row, c.next = start+int64(header.CompressedPageSize), c.next, c.next+rows
		if c.offset < start || c.offset > c.end || rows < 0 || c.next > c.rows {
			return errMalformed
		}
		if c.next > row || header.Type == format.DictionaryPage {
			if err := c.decode(&header, c.file.bytesAt(start, c.offset-start, c.buffer)); err != nil {
				return err
			}
		}
	}
	return nil
}

// header reads the next page's header, whose length is not known beforehand.
func (c *chunk) header() (header format.PageHeader, err error) {
	for size := int64(512); ; size *= 64 {
		length, err := decodeThrift(c.file.bytesAt(c.offset, min(size, c.end-c.offset), c.buffer), &header)
		if err == nil || size >= c.end-c.offset {
			c.offset += int64(length)
			return header, err
		}
	}
}

func (c *chunk) decode(header *format.PageHeader, packed []byte) error {
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(packed) {
		return errMalformed
	}
	v1, v2, codec := header.DataPageHeader.V, header.DataPageHeaderV2.V, c.codec
	if v2.IsCompressed.Valid && !v2.IsCompressed.V {
		codec = format.Uncompressed
	}
	apart := int(v2.RepetitionLevelsByteLength) + int(v2.DefinitionLevelsByteLength) // these are never compressed
	levels, encoding := packed[v2.RepetitionLevelsByteLength:apart], v2.Encoding
	page, err := c.unpacker.unpack(codec, packed[apart:], int(header.UncompressedPageSize)-apart)
	switch {
	case err != nil:
		return err
	case header.Type == format.DictionaryPage:
		c.dictionary, err = decodeValues(page, format.Plain, c.element,
			min(int(header.DictionaryPageHeader.V.NumValues), 8*len(page), maxRows))
		return err
	case header.Type == format.DataPageV2:
	case c.level == 0:
		encoding = v1.Encoding
	case v1.DefinitionLevelEncoding == format.RLE:
		end := 4 + int(binary.LittleEndian.Uint32(page))
		levels, page, encoding = page[4:end], page[end:], v1.Encoding
	default:
		return errMalformed
	}
	return c.decodeRows(levels, page, encoding)
}

// decodeRows also checks that every row can be given.
func (c *chunk) decodeRows(levels, page []byte, encoding format.Encoding) (err error) {
	rows := c.next - c.row
	filled := rows
	if c.level > 0 {
		c.levels, err = decodeLevels(levels, bits.Len8(c.level), rows)
		if err != nil || len(c.levels) < rows {
			return errMalformed
		}
		filled = bytes.Count(c.levels[:rows], []byte{c.level})
	}
	c.taken, c.positions = 0, nil
	var isWhole bool
	switch {
	case filled == 0: // a page of nulls may hold nothing at all
		return nil
	case encoding == format.RLEDictionary || encoding == format.PlainDictionary: //nolint:staticcheck // still written
		c.positions, err = decodePositions(page, filled)
		isWhole = len(c.positions) >= filled && slices.Min(c.positions[:filled]) >= 0 &&
			int(slices.Max(c.positions[:filled])) < c.dictionary.count()
	default:
		c.values, err = decodeValues(page, encoding, c.element, rows)
		isWhole = c.values.count() >= filled
	}
	if !isWhole {
		return errors.Join(err, errMalformed)
	}
	return err
}

var codecs = []format.CompressionCodec{format.Uncompressed, format.Snappy, format.Gzip, format.Brotli,
	format.Zstd, format.Lz4Raw}

// unpacker decompresses a row group's pages, each to no more than the size that it claims.
type unpacker struct{ room int }

var zstdDecoder = sync.OnceValue(func() *zstd.Decoder {
	// With these options it cannot fail.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
	return decoder
})

func (u *unpacker) unpack(codec format.CompressionCodec, packed []byte, size int) (page []byte, err error) {
	switch {
	case size < 0:
		return nil, errMalformed
	case size > u.room:
		return nil, errLargeParquet
	case codec == format.Uncompressed || size == 0:
		u.room -= len(packed)
		return bytes.Clone(packed), nil
	}
	u.room -= size
	page = make([]byte, size)
	var n int
	switch codec {
	case format.Snappy:
		n, err = snappy.DecodedLen(packed)
		if n == size {
			page, err = snappy.Decode(page, packed)
		}
	case format.Gzip:
		var reader io.Reader
		reader, err = gzip.NewReader(bytes.NewReader(packed))
		if err == nil {
			n, err = readExactly(reader, page)
		}
	case format.Brotli:
		n, err = readExactly(brotli.NewReader(bytes.NewReader(packed)), page)
	case format.Zstd:
		page, err = zstdDecoder().DecodeAll(packed, page[:0])
		n = len(page)
	default:
		n, err = lz4.UncompressBlock(packed, page)
	}
	if err != nil || n != size {
		return nil, errMalformed
	}
	return page, nil
}

// readExactly reads on to the end of a stream, which is where its checksum is checked.
func readExactly(reader io.Reader, page []byte) (int, error) {
	n, err := io.ReadFull(reader, page)
	if err != nil {
		return n, err
	}
	extra, err := io.Copy(io.Discard, io.LimitReader(reader, 1))
	return n + int(extra), err
}
