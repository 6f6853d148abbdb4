package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// parquetOf writes texts and float64s plainly, with a page for each column of each 7,000 rows.
func parquetOf(names []string, rows [][]any) string {
	marshal := func(file []byte, v any) []byte {
		encoded, _ := thrift.Marshal(&thrift.CompactProtocol{}, v)
		return append(file, encoded...)
	}
	file := []byte("PAR1")
	footer := format.FileMetaData{Schema: []format.SchemaElement{{NumChildren: thrift.New(int32(len(names)))}}}
	for j, name := range names {
		kind := format.Double
		if _, isText := rows[0][j].(string); isText {
			kind = format.ByteArray
		}
		footer.Schema = append(footer.Schema, format.SchemaElement{Name: name, Type: thrift.New(kind)})
	}
	for some := range slices.Chunk(rows, 7000) {
		group := format.RowGroup{NumRows: int64(len(some))}
		for j := range names {
			var page []byte
			for _, row := range some {
				if text, isText := row[j].(string); isText {
					page = append(binary.LittleEndian.AppendUint32(page, uint32(len(text))), text...)
				} else {
					page = binary.LittleEndian.AppendUint64(page, math.Float64bits(row[j].(float64)))
				}
			}
			start, size := len(file), int32(len(page))
			file = append(marshal(file, &format.PageHeader{UncompressedPageSize: size, CompressedPageSize: size,
				DataPageHeader: thrift.New(format.DataPageHeader{NumValues: int32(len(some))})}), page...)
			group.Columns = append(group.Columns, format.ColumnChunk{MetaData: format.ColumnMetaData{
				NumValues: group.NumRows, DataPageOffset: int64(start), TotalCompressedSize: int64(len(file) - start)}})
		}
		footer.RowGroups = append(footer.RowGroups, group)
	}
	start := len(file)
	file = marshal(file, &footer)
	return string(binary.LittleEndian.AppendUint32(file, uint32(len(file)-start))) + "PAR1"
}

// The table is constructed, and too long to be searched whole. Its schools are clusters, its sites reverse the trend,
// and its last row is far out.
func TestFindingsDoNotDependOnTheFormat(t *testing.T) {
	random, names := rand.New(rand.NewPCG(1, 2)), []string{"name", "site", "school", "x", "y"}
	var rows [][]any
	var records []string
	csv := bytes.NewBufferString(strings.Join(names, ",") + "\n")
	for i := range 30_000 {
		school := random.IntN(90)
		x := float64(4*(school%3)) + random.NormFloat64()
		y := x - float64(9*(school%3)) + math.Sin(float64(school)) + random.NormFloat64()
		if i == 29_999 {
			y += 900
		}
		row := []any{fmt.Sprint("pupil ", i+1), fmt.Sprint("site ", school%3), fmt.Sprint("s", school), x, y}
		fmt.Fprintf(csv, "%v,%v,%v,%v,%v\n", row...)
		rows = append(rows, row)
		records = append(records, fmt.Sprintf(`{"name":%q,"site":%q,"school":%q,"x":%v,"y":%v}`, row...))
	}
	var packed strings.Builder
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write(csv.Bytes())
	_ = zip.Close()
	report := func(data string) string { return output(t, data, "report", "-", "--brief", "--markdown") }
	want := report(csv.String())
	for _, part := range []string{"pupil 30000", "groups of site reverse", "school"} {
		if !strings.Contains(want, part) {
			t.Errorf("the report lacks %q:\n%s", part, want)
		}
	}
	for name, data := range map[string]string{"gzip": packed.String(), "JSON Lines": strings.Join(records, "\n"),
		"JSON": "[" + strings.Join(records, ",") + "]", "Parquet": parquetOf(names, rows)} {
		if got := report(data); got != want {
			t.Errorf("%s:\n%s\nCSV:\n%s", name, got, want)
		}
		// Finding a label reads them all.
		got := output(t, data, "report", "-", "--drop", "pupil 29999", "--json")
		if !strings.Contains(got, `"n": 29999`) {
			t.Errorf("%s: a row was not dropped by its label:\n%.300s", name, got)
		}
	}
}
