package document

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const maxParquetDepth = 32

var (
	errDamagedParquet = errors.New("the Parquet file is damaged or cut short")
	errLargeParquet   = limitError("the Parquet file unpacks to more than 1 GiB, which is the limit")
	errEncrypted      = errors.New("this Parquet file is encrypted: save a copy that is not")
)

// parquet is a Parquet file. parquet-go decodes its metadata and its values, but does not turn the pages, since no
// check of a page's header bounds what its page reader unpacks: one wrong byte in an LZ4 page uses up all the memory.
type parquet struct {
	content io.ReaderAt
	size    int64
	groups  []rowGroup
	fields  []parquetField
	leaves  int // the fields, and the columns that hold lists
}

// footer is the part of [format.FileMetaData] that is needed. That type refuses a key with no value, which is valid.
type footer struct {
	Schema     []format.SchemaElement     `thrift:"2,required"`
	Groups     []rowGroup                 `thrift:"4,required"`
	Encryption format.EncryptionAlgorithm `thrift:"8,optional"`
}

type rowGroup struct {
	Columns []struct {
		MetaData struct {
			Codec                 format.CompressionCodec `thrift:"4,required"`
			NumValues             int64                   `thrift:"5,required"`
			TotalUncompressedSize int64                   `thrift:"6,required"`
			TotalCompressedSize   int64                   `thrift:"7,required"`
			DataPageOffset        int64                   `thrift:"9,required"`
			DictionaryPageOffset  int64                   `thrift:"11,optional"`
		} `thrift:"3,optional"`
	} `thrift:"1,required"`
	NumRows int64 `thrift:"3,required"`
}

// parquetField is a column with at most one value in a row.
type parquetField struct {
	name    string
	leaf    int
	level   byte // the definition level of a value that is not null
	element *format.SchemaElement
	convert func([]byte) Cell
}

func openParquet(content io.ReaderAt, size int64) ([]Sheet, error) {
	p := &parquet{content: content, size: size}
	tail := p.bytesAt(size-8, 8, new([]byte))
	if tail != nil && string(tail[4:]) == "PARE" {
		return nil, errEncrypted
	}
	if tail == nil || string(tail[4:]) != "PAR1" {
		return nil, errDamagedParquet
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	var footer footer
	_, err := decodeThrift(p.bytesAt(size-8-length, length, new([]byte)), &footer)
	if err != nil || len(footer.Schema) == 0 {
		return nil, errDamagedParquet
	}
	if footer.Encryption.Value != nil {
		return nil, errEncrypted
	}
	p.groups = footer.Groups
	rest, err := p.addFields(footer.Schema, parquetField{}, false, 0)
	switch {
	case err != nil:
		return nil, err
	case len(rest) > 0:
		return nil, errDamagedParquet
	case len(p.fields) == 0:
		return nil, errors.New("there is no table in this Parquet file: it has no columns other than lists")
	}
	return []Sheet{{Read: p.read}}, p.checkGroups()
}

// bytesAt reads into a buffer. It gives nil for a range that is not in the file.
func (p *parquet) bytesAt(offset, length int64, buffer *[]byte) []byte {
	if offset < 0 || length < 0 || length > min(p.size-offset, maxBytes) {
		return nil
	}
	*buffer = slices.Grow((*buffer)[:0], int(length))
	content := (*buffer)[:length:length]
	if n, _ := p.content.ReadAt(content, offset); n < len(content) {
		return nil
	}
	return content
}

// addFields takes the children of the first element of a schema, which lists its tree depth first.
func (p *parquet) addFields(schema []format.SchemaElement, parent parquetField, inList bool,
	depth int) ([]format.SchemaElement, error) {
	if depth > maxParquetDepth {
		return nil, errors.New("the Parquet file is nested more than 32 deep, which is the limit")
	}
	if len(parent.name) > maxPrefix {
		return nil, errLongPrefix
	}
	children, rest := schema[0].NumChildren.V, schema[1:]
	for range children {
		if len(rest) == 0 {
			return nil, errDamagedParquet
		}
		e := &rest[0]
		field := parquetField{name: parent.name + e.Name, leaf: p.leaves, level: parent.level, element: e}
		if e.RepetitionType.V == format.Optional {
			field.level++
		}
		listed := inList || e.RepetitionType.V == format.Repeated
		if !e.Type.Valid || e.NumChildren.V > 0 {
			field.name += "."
			var err error
			rest, err = p.addFields(rest, field, listed, depth+1)
			if err != nil {
				return nil, err
			}
			continue
		}
		if p.leaves == maxColumns {
			return nil, errManyColumns
		}
		p.leaves, rest = p.leaves+1, rest[1:]
		if !listed {
			field.convert = converter(e)
			p.fields = append(p.fields, field)
		}
	}
	return rest, nil
}

// checkGroups refuses at once what the footer shows to be damaged or too large.
func (p *parquet) checkGroups() error {
	var rows, unpacked int64
	for _, group := range p.groups {
		if group.NumRows < 0 || len(group.Columns) != p.leaves {
			return errDamagedParquet
		}
		rows += min(group.NumRows, maxRows+1)
		var packed int64
		for _, field := range p.fields {
			chunk := &group.Columns[field.leaf].MetaData
			packed += min(chunk.TotalCompressedSize, p.size)
			unpacked += min(chunk.TotalUncompressedSize, maxBytes+1)
			if chunk.NumValues != group.NumRows || chunk.TotalCompressedSize < 0 || packed > p.size {
				return errDamagedParquet
			}
			if !slices.Contains(codecs, chunk.Codec) {
				return fmt.Errorf("this Parquet file is compressed with %s, which cannot be read: save it with Snappy",
					chunk.Codec)
			}
		}
	}
	switch {
	case rows > maxRows:
		return errManyRows
	case rows*int64(len(p.fields)) > maxCells:
		return errManyCells
	case unpacked > maxBytes:
		return errLargeParquet
	}
	return nil
}

// read emits nothing: each row group is a block.
func (p *parquet) read(func(Row) error) (Summary, error) {
	summary := Summary{From: "from Parquet"}
	above := 0
	for _, group := range p.groups {
		if group.NumRows > 0 {
			summary.Blocks = append(summary.Blocks, p.block(group, above))
		}
		above += int(group.NumRows)
	}
	for _, field := range p.fields {
		summary.Names = append(summary.Names, field.name)
	}
	if p.leaves > len(p.fields) {
		summary.Omitted = []string{"the columns that hold lists"}
	}
	return summary, nil
}

// block reads a row group that has so many rows above it.
func (p *parquet) block(group rowGroup, above int) Block {
	open := func(columns []int, buffer *[]byte) Cursor {
		cells, chunks, pages := make([]Cell, len(p.fields)), make([]chunk, len(columns)), &unpacker{maxBytes}
		for i, j := range columns {
			stored := &group.Columns[p.fields[j].leaf].MetaData
			start := stored.DataPageOffset
			if stored.DictionaryPageOffset > 0 {
				start = min(start, stored.DictionaryPageOffset)
			}
			chunks[i] = chunk{parquetField: &p.fields[j], file: p, codec: stored.Codec, offset: start,
				end: start + stored.TotalCompressedSize, rows: int(group.NumRows), unpacker: pages, buffer: buffer}
		}
		return func(row int) ([]Cell, error) {
			for i, j := range columns {
				c := &chunks[i]
				if row >= c.next {
					_, err := guarded(func() (any, error) { return nil, c.turnTo(row) })
					if errors.Is(err, errLargeParquet) {
						return nil, errLargeParquet
					} else if err != nil {
						return nil, fmt.Errorf("the Parquet file is damaged at row %d of column %.40q",
							above+row+1, c.name)
					}
				}
				cells[j] = c.cell(row)
			}
			return cells, nil
		}
	}
	return Block{Rows: int(group.NumRows), Open: open}
}

// decodeThrift reads a structure from the start of data, and gives its length.
func decodeThrift(data []byte, into any) (int, error) {
	return guarded(func() (int, error) {
		var protocol thrift.CompactProtocol
		if err := checkThrift(protocol.NewReaderFromBytes(data), thrift.STRUCT, 0); err != nil {
			return 0, err
		}
		reader := protocol.NewReaderFromBytes(data)
		err := thrift.NewDecoder(reader).Decode(into)
		return reader.BytesRead(), err
	})
}

// checkThrift walks a value, to see that its lists are as long as they claim: the decoder allocates on trust.
func checkThrift(r thrift.Reader, kind thrift.Type, depth int) (err error) {
	if depth > maxParquetDepth {
		return errMalformed
	}
	switch kind {
	case thrift.TRUE, thrift.FALSE, thrift.I8:
		_, err = r.ReadInt8()
	case thrift.I16, thrift.I32, thrift.I64:
		_, err = r.ReadInt64()
	case thrift.DOUBLE:
		_, err = r.ReadFloat64()
	case thrift.BINARY:
		_, err = r.ReadBytes()
	case thrift.LIST:
		var list thrift.List
		for list, err = r.ReadList(); err == nil && list.Size > 0; list.Size-- {
			err = checkThrift(r, list.Type, depth+1)
		}
	case thrift.STRUCT:
		for err == nil {
			var field thrift.Field
			field, err = r.ReadField()
			if err != nil || field.Type == thrift.STOP {
				break
			}
			if field.Type != thrift.TRUE && field.Type != thrift.FALSE { // such a field's type is its value
				err = checkThrift(r, field.Type, depth+1)
			}
		}
	default:
		err = errMalformed
	}
	return err
}
