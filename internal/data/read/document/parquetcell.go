package document

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"
)

// converter gives the function that turns a column's stored bytes into cells,
// following LogicalTypes.md in the Parquet specification.
func converter(e *format.SchemaElement) func([]byte) Cell {
	switch logical := logicalType(e).(type) {
	case *format.DateType:
		return func(raw []byte) Cell { return Cell{Type: Date, Value: float64(signed(raw))} }
	case *format.TimeType:
		ticks := perSecond(logical.Unit)
		return func(raw []byte) Cell { return timeCell(float64(signed(raw)) / float64(ticks)) }
	case *format.TimestampType:
		ticks := perSecond(logical.Unit)
		return func(raw []byte) Cell { return dateCell(time.Unix(signed(raw)/ticks, signed(raw)%ticks*(1e9/ticks))) }
	case *format.DecimalType:
		return scaled(e.Type.V, int(logical.Scale))
	case *format.Float16Type:
		return halfCell
	case *format.StringType:
		return func(raw []byte) Cell { return Cell{Text: string(raw)} }
	case *format.IntType:
		if !logical.IsSigned {
			return func(raw []byte) Cell { return wholeCell(littleEndian(raw)) }
		}
	}
	switch e.Type.V {
	case format.Boolean:
		return func(raw []byte) Cell { return booleanCell(littleEndian(raw) != 0) }
	case format.Int32, format.Int64:
		return func(raw []byte) Cell { return wholeCell(signed(raw)) }
	case format.Int96:
		return julianCell
	case format.Float:
		return singleCell
	case format.Double:
		return func(raw []byte) Cell { return numberCell(math.Float64frombits(littleEndian(raw))) }
	}
	return bytesCell
}

// logicalType also understands the older annotations, which are all that some writers give.
func logicalType(e *format.SchemaElement) format.LogicalTypeValue {
	if e.LogicalType.Value != nil || !e.ConvertedType.Valid {
		return e.LogicalType.Value
	}
	milli, micro := format.TimeUnit{Value: &format.MilliSeconds{}}, format.TimeUnit{Value: &format.MicroSeconds{}}
	switch e.ConvertedType.V {
	case deprecated.UTF8:
		return &format.StringType{}
	case deprecated.Date:
		return &format.DateType{}
	case deprecated.TimeMillis:
		return &format.TimeType{Unit: milli}
	case deprecated.TimeMicros:
		return &format.TimeType{Unit: micro}
	case deprecated.TimestampMillis:
		return &format.TimestampType{Unit: milli}
	case deprecated.TimestampMicros:
		return &format.TimestampType{Unit: micro}
	case deprecated.Decimal:
		return &format.DecimalType{Scale: e.Scale.V}
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		return &format.IntType{IsSigned: false}
	}
	return nil
}

func perSecond(unit format.TimeUnit) int64 {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return 1e3
	case *format.MicroSeconds:
		return 1e6
	}
	return 1e9
}

// littleEndian reads up to eight bytes.
func littleEndian(raw []byte) (n uint64) {
	if len(raw) >= 8 {
		return binary.LittleEndian.Uint64(raw)
	}
	for i, b := range raw {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func signed(raw []byte) int64 {
	if len(raw) == 4 {
		return int64(int32(littleEndian(raw)))
	}
	return int64(littleEndian(raw))
}

func wholeCell[T int64 | uint64](n T) Cell {
	if math.Abs(float64(n)) >= 1<<53 {
		return decimalCell(fmt.Sprint(n))
	}
	return numberCell(float64(n))
}

// scaled reads integers that count in 10^−scale. In an array of bytes they are big-endian, in two's complement.
func scaled(stored format.Type, scale int) func([]byte) Cell {
	const longest = 128 // bytes; beyond the range of a float64
	exponent := ""
	if scale != 0 {
		exponent = "e" + strconv.Itoa(-scale)
	}
	return func(raw []byte) Cell {
		if n := signed(raw); stored == format.Int32 || stored == format.Int64 {
			if max(n, ^n) < 1<<53 && scale >= 0 && scale <= 22 { // both are exact, so the quotient is rounded once
				return numberCell(float64(n) / math.Pow10(scale))
			}
			return decimalCell(strconv.FormatInt(n, 10) + exponent)
		}
		if len(raw) == 0 || len(raw) > longest {
			return bytesCell(raw)
		}
		n := new(big.Int).SetBytes(raw)
		if raw[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(raw))))
		}
		return decimalCell(n.String() + exponent)
	}
}

// julianCell reads an INT96: nanoseconds within the day, then the Julian day.
func julianCell(raw []byte) Cell {
	const day1970 = 2440588
	if len(raw) != 12 {
		return Cell{}
	}
	return dateCell(time.Unix((signed(raw[8:])-day1970)*secondsPerDay, signed(raw[:8])))
}

// singleCell widens a float32 by its shortest decimal, so that 0.1 is not 0.10000000149011612.
func singleCell(raw []byte) Cell {
	bits := uint32(littleEndian(raw))
	single := math.Float32frombits(bits)
	// Rounding to ever more places, from six digits at most, takes a fifth of strconv's time. It is exact up to
	// 12 places, but for a power of two, whose neighbours are not equally far.
	for places := 4 - (int(bits>>23&255)-127)*1233>>12; places >= 0 && places <= 12; places++ { // 1233/4096 is log₁₀ 2
		scale := math.Pow10(places)
		if v := math.RoundToEven(float64(single)*scale) / scale; float32(v) == single && bits<<9 != 0 {
			return Cell{Type: Number, Value: v}
		}
	}
	return decimalCell(strconv.FormatFloat(float64(single), 'e', -1, 32))
}

// halfCell does the same for a float16.
func halfCell(raw []byte) Cell {
	half := float16.Frombits(uint16(littleEndian(raw)))
	for digits := 0; ; digits++ {
		cell := decimalCell(strconv.FormatFloat(float64(half.Float32()), 'e', digits, 64))
		if !half.IsFinite() || float16.Fromfloat32(float32(cell.Value)) == half {
			return cell
		}
	}
}

// bytesCell takes bytes of no stated type as text if they can be, since early writers marked no strings.
func bytesCell(raw []byte) Cell {
	if utf8.Valid(raw) {
		return Cell{Text: string(raw)}
	}
	return Cell{Text: "0x" + hex.EncodeToString(raw)}
}
