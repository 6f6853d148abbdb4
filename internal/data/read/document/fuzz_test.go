package document

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

var binarySeeds = []string{"kinds.xls", "kinds.parquet", "int96.parquet", "pages1.parquet",
	"pages2.parquet", "encodings.parquet"}

// survive checks that any content gives finite cells or one line, and no panic.
func survive(t *testing.T, content []byte) {
	d, err := Open(bytes.NewReader(content), int64(len(content)))
	if !IsBinary(content) {
		d, err = []Sheet{OpenJSON(t.Context(), bytes.NewReader(content))}, nil
	}
	if err == nil {
		rows := 0
		_, err = readAll(d[0], func(row Row) error {
			for _, cell := range row.Cells {
				if math.IsNaN(cell.Value) || math.IsInf(cell.Value, 0) {
					t.Errorf("cell = %+v", cell)
				}
			}
			rows++
			if rows > 2000 {
				return errors.New("enough")
			}
			return nil
		})
	}
	if err != nil && (strings.ContainsAny(err.Error(), "\n\x1b") ||
		strings.Contains(err.Error(), errMalformed.Error())) {
		t.Errorf("err = %q", err)
	}
}

func TestDamagedBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range binarySeeds {
		whole := fixture(t, name)
		for range 150 {
			content := bytes.Clone(whole)
			for range 1 + random.IntN(4) {
				content[random.IntN(len(content))] = byte(random.Uint32())
			}
			survive(t, content)
		}
	}
}

func FuzzBinary(f *testing.F) {
	for _, name := range binarySeeds {
		f.Add(fixture(f, name))
	}
	f.Fuzz(survive)
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{
		`[{"x":1.5e3,"p":{"y":NaN},"z":[1,"\u00e9"]}]`, `{"x":[1,2],"y":[3,null]}`,
		`{"x":{"0":1,"1":2},"y":{"0":3,"1":[]}}`,
		`{"a":{"x":1,"g":"u"},"b":{"x":2,"g":"v"}}`, `{"columns":["x","y"],"index":[0,3],"data":[[1,3],[2]]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(survive)
}

func FuzzSheets(f *testing.F) {
	f.Add(rowsOf("1,2|3,4") + `<mergeCells><mergeCell ref="A1:A2"/></mergeCells>`)
	f.Add(`<cols><col min="1" max="2" hidden="1"/></cols><sheetData><row r="2"><c r="B2" s="1" t="n"><f/><v>1</v></c></row></sheetData>`)
	for _, c := range odsCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, sheet string) {
		survive(t, xlsxOf("", sheet))
		survive(t, odsOf(sheet))
	})
}
