package document

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// chunk gives the cells of one column in one row group, unpacking a page at a time.
type chunk struct {
	field      parquetField
	convert    func([]byte) Cell
	stored     cursor // the pages still to come
	codec      format.CompressionCodec
	unpacker   *unpacker
	dictionary []Cell
	left       int           // rows in the current page
	levels     func() uint64 // nil if no value can be null
	values     func() Cell
	broken     *bool // shared by every cursor in the chunk
}

func newChunk(field parquetField, stored []byte, codec format.CompressionCodec, u *unpacker) chunk {
	broken := new(bool)
	return chunk{field: field, convert: converter(field.element), stored: cursor{stored, broken},
		codec: codec, unpacker: u, broken: broken}
}

func (c *chunk) next(cell *Cell) error {
	for c.left <= 0 {
		if err := c.turnPage(); err != nil {
			return err
		}
	}
	c.left--
	*cell = Cell{}
	if c.levels == nil || c.levels() == c.field.level {
		*cell = c.values()
	}
	if *c.broken {
		return errMalformed
	}
	return nil
}

func (c *chunk) turnPage() error {
	var header format.PageHeader
	length, err := decodeThrift(c.stored.data, &header)
	if err != nil {
		return err
	}
	c.stored.take(length)
	packed, size := c.stored.split(int(header.CompressedPageSize)), int(header.UncompressedPageSize)
	if *c.broken || header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(packed.data) {
		return errMalformed
	}
	codec, v2 := c.codec, header.DataPageHeaderV2.V
	var levels *cursor
	if header.Type == format.DataPageV2 { // its levels are never compressed
		packed.take(int(v2.RepetitionLevelsByteLength))
		levels = packed.split(int(v2.DefinitionLevelsByteLength))
		size -= int(v2.RepetitionLevelsByteLength) + int(v2.DefinitionLevelsByteLength)
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	page := &cursor{broken: c.broken}
	page.data, err = c.unpacker.unpack(codec, packed.data, size)
	if err != nil {
		return err
	}
	v1 := header.DataPageHeader.V
	switch header.Type {
	case format.DictionaryPage:
		return c.readDictionary(page, int(header.DictionaryPageHeader.V.NumValues))
	case format.DataPageV2:
		c.startPage(page, levels, int(v2.NumValues), v2.Encoding)
	case format.DataPage:
		if c.field.level > 0 {
			if v1.DefinitionLevelEncoding != format.RLE {
				return errMalformed
			}
			levels = page.counted()
		}
		c.startPage(page, levels, int(v1.NumValues), v1.Encoding)
	}
	return nil
}

func (c *chunk) readDictionary(page *cursor, count int) error {
	if count > min(len(page.data)+1, maxRows) {
		return errMalformed
	}
	c.dictionary = nil
	for raw := plainValues(page, c.field.element); len(c.dictionary) < count && !*c.broken; {
		c.dictionary = append(c.dictionary, c.convert(raw()))
	}
	return nil
}

func (c *chunk) startPage(page, levels *cursor, rows int, encoding format.Encoding) {
	c.left = rows
	if c.field.level > 0 {
		c.levels = runs(levels, bits.Len64(c.field.level))
	}
	// A page of nulls may hold nothing at all, so decoding starts at the first value.
	c.values = func() Cell {
		c.values = c.decoder(page, rows, encoding)
		return c.values()
	}
}

func (c *chunk) decoder(page *cursor, rows int, encoding format.Encoding) func() Cell {
	var raw func() []byte
	switch encoding {
	case format.PlainDictionary, format.RLEDictionary: //nolint:staticcheck // many writers still use the older name
		positions := runs(page, int(littleEndian(page.take(1))))
		return func() Cell {
			if i := positions(); i < uint64(len(c.dictionary)) {
				return c.dictionary[i]
			}
			*c.broken = true
			return Cell{}
		}
	case format.Plain:
		raw = plainValues(page, c.field.element)
	case format.RLE:
		raw = asBytes(runs(page.counted(), 1), 1)
	case format.DeltaBinaryPacked:
		numbers, _ := deltas(page, rows)
		raw = asBytes(numbers, min(valueSize(c.field.element), 8))
	case format.DeltaLengthByteArray:
		raw = deltaLengthValues(page, rows)
	case format.DeltaByteArray:
		raw = prefixedValues(page, rows)
	case format.ByteStreamSplit:
		raw = splitValues(page, valueSize(c.field.element))
	default:
		*c.broken = true
		return func() Cell { return Cell{} }
	}
	return func() Cell { return c.convert(raw()) }
}

func asBytes(numbers func() uint64, size int) func() []byte {
	value := make([]byte, 8)
	return func() []byte {
		binary.LittleEndian.PutUint64(value, numbers())
		return value[:size]
	}
}

var codecs = []format.CompressionCodec{format.Uncompressed, format.Snappy, format.Gzip, format.Brotli,
	format.Zstd, format.Lz4Raw}

// unpacker decompresses a file's pages, each to no more than the size that it claims.
type unpacker struct {
	room int
	zstd *zstd.Decoder
}

func (u *unpacker) unpack(codec format.CompressionCodec, packed []byte, size int) (page []byte, err error) {
	switch {
	case size < 0:
		return nil, errMalformed
	case size > u.room:
		return nil, errLargeParquet
	case codec == format.Uncompressed || size == 0:
		u.room -= len(packed)
		return packed, nil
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
		if u.zstd == nil { // with these options it starts no goroutine, and cannot fail
			u.zstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		}
		page, err = u.zstd.DecodeAll(packed, page[:0])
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
