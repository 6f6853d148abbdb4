package document

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/brotli"
	"github.com/parquet-go/parquet-go/compress/gzip"
	"github.com/parquet-go/parquet-go/compress/lz4"
	"github.com/parquet-go/parquet-go/compress/snappy"
	"github.com/parquet-go/parquet-go/compress/zstd"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The expected values are those in testdata/make.py.
const (
	kindNames = "i8,u32,i64,u64,f16,f32,f64,decimal,date,ms,us,ns,time,time64,bool,text,a.b,bytes,null: "
	moment    = "2020-04-13T18:00:05.25"
	kindCells = "-128,4.294967295e+09,-9007199254740993,18446744073709551615,-0.1,0.1,'Infinity',-12.34,1969-12-30," +
		moment + "," + moment + "," + moment + ",6h30m0s,6h30m0s,'TRUE','12',1,'0xff'"
	kinds = kindNames + kindCells + "||" + kindCells + " without the columns that hold lists"
)

func TestParquetTypes(t *testing.T) {
	expect(t, "kinds", dumpBytes(fixture(t, "kinds.parquet")), kinds)
	expect(t, "INT96", dumpBytes(fixture(t, "int96.parquet")), "ns: "+moment+"||"+moment)
}

func TestParquetPages(t *testing.T) {
	counts, squares := make([]string, 1500), make([]string, 300)
	for i := range counts {
		if i%7 != 0 {
			counts[i] = fmt.Sprintf("%d,%[1]d,%[1]d,%[1]d,%[1]d,%[1]d", i%10)
		}
		if n := i*i - 5000; i%7 != 0 && i < len(squares) {
			squares[i] = fmt.Sprintf("%d,%[1]d,%[1]d,'%[1]d','%[1]d','%[1]d',%s", n, show(booleanCell(n > 0)))
		}
	}
	for _, name := range []string{"pages1.parquet", "pages2.parquet"} {
		expect(t, name, dumpBytes(fixture(t, name)),
			"none,snappy,gzip,brotli,zstd,lz4: "+strings.TrimRight(strings.Join(counts, "|"), "|"))
	}
	expect(t, "encodings", dumpBytes(fixture(t, "encodings.parquet")), "0,1,2,3,4,5,6: "+strings.Join(squares, "|"))
}

func TestParquetFooters(t *testing.T) {
	withRows := func(n int64) func(*format.FileMetaData) {
		return func(f *format.FileMetaData) {
			f.RowGroups[0].NumRows = n
			for j := range f.RowGroups[0].Columns {
				f.RowGroups[0].Columns[j].MetaData.NumValues = n
			}
		}
	}
	for want, change := range map[string]func(*format.FileMetaData){
		kinds: func(f *format.FileMetaData) { // as an early writer has it, which knew no nanoseconds or float16
			for j, e := range f.Schema {
				if e.ConvertedType.Valid {
					f.Schema[j].LogicalType.Value = nil
				}
			}
		},
		errManyRows.Error():  withRows(maxRows + 1),
		errManyCells.Error(): withRows(maxRows),
		`the Parquet file is damaged at row 4 of column "i8"`: withRows(4),
		errLargeParquet.Error():                               func(f *format.FileMetaData) { f.RowGroups[0].Columns[0].MetaData.TotalUncompressedSize = maxBytes },
		"this Parquet file is compressed with LZO, which cannot be read: save it with Snappy": func(f *format.FileMetaData) {
			f.RowGroups[0].Columns[0].MetaData.Codec = format.LZO
		},
	} {
		content := fixture(t, "kinds.parquet")
		start := len(content) - 8 - int(littleEndian(content[len(content)-8:][:4]))
		var footer format.FileMetaData
		if _, err := decodeThrift(content[start:], &footer); err != nil {
			t.Fatal(err)
		}
		change(&footer)
		changed, err := thrift.Marshal(&thrift.CompactProtocol{}, &footer)
		if err != nil {
			t.Fatal(err)
		}
		content = binary.LittleEndian.AppendUint32(append(content[:start], changed...), uint32(len(changed)))
		expect(t, "footer", dumpBytes(append(content, "PAR1"...)), want)
	}
	const longList = "PAR1\x15\x02\x19\xfc\xff\xff\xff\xff\x07\x09\x00\x00\x00PAR1" // of 2³¹ − 1 columns
	expect(t, "long list", dumpBytes([]byte(longList)), errDamagedParquet.Error())
}

func TestAParquetPageUnpacksToNoMoreThanItsStatedSize(t *testing.T) {
	const size = 1 << 20
	for _, codec := range []compress.Codec{&snappy.Codec{}, &gzip.Codec{Level: 1}, &brotli.Codec{},
		&zstd.Codec{}, &lz4.Codec{}} {
		packed, err := codec.Encode(nil, make([]byte, size))
		if err != nil {
			t.Fatal(err)
		}
		for stated, want := range map[int]error{size: nil, 100: errMalformed, maxBytes + 1: errLargeParquet} {
			if _, err := (&unpacker{room: maxBytes}).unpack(codec.CompressionCodec(), packed,
				stated); !errors.Is(err, want) {
				t.Errorf("%s, stated as %d: got %v", codec, stated, err)
			}
		}
	}
}

func TestParquetRowsCanBePassedOver(t *testing.T) {
	for _, name := range []string{"pages1.parquet", "pages2.parquet", "encodings.parquet"} {
		content := fixture(t, name)
		d, _ := Open(bytes.NewReader(content), int64(len(content)))
		var rows [][]Cell // TestParquetPages checks them
		summary, err := readAll(d[0], func(row Row) error {
			rows = append(rows, append(slices.Clone(row.Cells), make([]Cell, 9)...))
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		checkCursors(t, summary, rows)
	}
}

func TestAParquetKeyNeedsNoValue(t *testing.T) {
	content := fixture(t, "kinds.parquet")
	start := len(content) - 8 - int(littleEndian(content[len(content)-8:][:4]))
	// Before the footer's end: field 5 by its number, a list of one structure, whose only field is the key.
	content = append(content[:len(content)-9], "\x09\x0a\x1c\x18\x03key\x00\x00"...)
	content = binary.LittleEndian.AppendUint32(content, uint32(len(content)-start))
	expect(t, "key", dumpBytes(append(content, "PAR1"...)), kinds)
}

func TestAParquetPageCannotClaimMoreValuesThanRows(t *testing.T) {
	const (
		run    = "\xfe\xff\xff\xff\x0f\x01"             // 2³¹ − 1 ones
		deltas = "\x80\x01\x04\xff\xff\xff\xff\x07\x00" // as many differences
		zero   = "\x80\x01\x04\x01\x00"
	)
	levels, _ := decodeLevels([]byte(run), 1, 10)
	positions, _ := decodePositions([]byte("\x01"+run), 10)
	if len(levels)+len(positions) > 0 {
		t.Errorf("%d levels and %d positions", len(levels), len(positions))
	}
	for encoding, page := range map[format.Encoding]string{format.DeltaBinaryPacked: deltas,
		format.DeltaLengthByteArray: deltas, format.DeltaByteArray: zero + deltas} {
		if _, err := decodeValues([]byte(page), encoding, &format.SchemaElement{}, 10); !errors.Is(err, errMalformed) {
			t.Errorf("%s: %v", encoding, err)
		}
	}
}

func TestAFloat32IsWidenedByItsShortestDecimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200_000 {
		single := float32(random.NormFloat64() * math.Pow10(random.IntN(16)-9))
		if i < 100 {
			single = float32(math.Ldexp(1, i-50))
		}
		want, _ := strconv.ParseFloat(fmt.Sprint(single), 64)
		if got := singleCell(binary.LittleEndian.AppendUint32(nil, math.Float32bits(single))); got.Value != want {
			t.Fatalf("got %v, want %v", got.Value, want)
		}
	}
}
