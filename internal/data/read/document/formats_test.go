package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func mustOpen(t testing.TB, content []byte) []Sheet {
	t.Helper()
	d, err := Open(bytes.NewReader(content), int64(len(content)))
	if err != nil || !IsBinary(content) {
		t.Fatalf("err = %v, IsBinary = %v", err, IsBinary(content))
	}
	return d
}

func TestEveryKindOfWorkbookGivesTheSameCells(t *testing.T) {
	const want = "'A title'||'a',1.125,'5,67',-7,1.23456789e+06|'a',0.13,5,5,'TRUE'|2020-04-13,2020-04-13T18:00:05,6h30m0s,24h3m0s|" +
		"2.25,'aé','#DIV/0!','TRUE',,2020-04-14|('hidden',1)|'two  spaces\nand 日本' hiding [2]"
	var long []string
	for i := range 60 {
		long = append(long, "'"+show(numberCell(float64(i)))+strings.Repeat("x", 200)+strings.Repeat("日", i%2)+"'")
	}
	for _, format := range []string{"xlsx", "ods", "xls"} {
		d := mustOpen(t, fixture(t, "kinds."+format))
		if len(d) != 2 || d[0].Name != "Größe" || d[0].Hidden || d[1].Name != "Strings" || !d[1].Hidden {
			t.Fatalf("%s has %v", format, d)
		}
		expect(t, format, dump(d[0]), want)
		expect(t, format, dump(d[1]), strings.Join(long, "|"))
	}
}

func TestAwkwardWorkbooks(t *testing.T) {
	for name, want := range map[string]string{
		"damaged-sheet.xlsx":              `sheet "Sheet" is damaged after row 7`,
		"hidden-column-and-booleans.xlsx": "1.5,'TRUE',8,15.9 hiding [0]",
		"hidden-rows.xlsx":                "6,11.8|(7,90)|(8,95)",
		"merged-cells.xlsx":               "10,2.1|10,3.9|20,6.4|20,7.7",
		"one-text-cell.xlsx":              "4.875,60|'5,67',71",
		"past-24-hours.xlsx":              "21h3m0s,0.454|24h3m0s,0.5",
		"sheet.ods":                       "'dose','resp'|1,2.1|2,3.9",
	} {
		if got := dumpBytes(fixture(t, name)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// The counts and correlations are R's, from the folder's INDEX.tsv.
func TestRealFiles(t *testing.T) {
	const folder = "../../../../shared/files"
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		t.Skip("the real files are not here")
	}
	for _, c := range []struct {
		name    string
		x, y, n int
		r       float64
	}{
		{"more/fredgraph.xls", 1, 2, 257, 0.941346668460619},
		{"more/penguins.parquet", 5, 6, 342, 0.871201767306012},
	} {
		content, err := os.ReadFile(filepath.Join(folder, c.name))
		if err != nil {
			t.Fatal(err)
		}
		var x, y []float64
		_, err = mustOpen(t, content)[0].Read(func(row Row) error {
			if len(row.Cells) > c.y && row.Cells[c.x].Type == Number && row.Cells[c.y].Type == Number {
				x, y = append(x, row.Cells[c.x].Value), append(y, row.Cells[c.y].Value)
			}
			return nil
		})
		if r := stat.Correlation(x, y, nil); err != nil || len(x) != c.n || !(math.Abs(r-c.r) < 1e-12) {
			t.Errorf("%s: n = %d, r = %v, err = %v", c.name, len(x), r, err)
		}
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "content.xml", UncompressedSize64: maxBytes + 1})
	_ = archive.Close()
	book := fixture(t, "kinds.xls")
	// renamed changes the name of the workbook's stream, whose entry holds 64 bytes of UTF-16 and then their length.
	renamed := func(name string) []byte {
		entry := make([]byte, 65)
		for i := range name {
			entry[2*i] = name[i]
		}
		entry[64] = byte(2*len(name) + 2)
		changed := bytes.Clone(book)
		copy(changed[bytes.Index(book, []byte("W\x00o\x00r\x00k\x00b\x00")):], entry)
		return changed
	}
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{zipped("data.csv", "x,y"), "not a workbook: unpack it"},
		{zipped("word/document.xml", ""), "a Word document"},
		{zipped("xl/workbook.bin", ""), ".xlsb"},
		{zipped("mimetype", "application/vnd.oasis.opendocument.text", "content.xml", ""), "OpenDocument text"},
		{zipped("content.xml", "", "META-INF/manifest.xml", "<manifest:encryption-data/>"), "password"},
		{bomb.Bytes(), "1 GiB"},
		{fixture(t, "kinds.xlsx")[:5000], "damaged or cut short"},
		{book[:5000], "damaged or cut short"},
		{fixture(t, "kinds.parquet")[:1000], "damaged or cut short"},
		{renamed("WordDocument"), "a Word document"},
		{renamed("EncryptedPackage"), "password"},
		{[]byte("PARE\x10\x00\x00\x00........PARE"), "encrypted"},
	} {
		if got := dumpBytes(c.content); !strings.Contains(got, c.want) {
			t.Errorf("got %.100s, want %s", got, c.want)
		}
	}
	if IsBinary([]byte("PAR1,PAR2\n")) || IsBinary([]byte("PARENT,CHILD\n")) {
		t.Error("text was taken for Parquet")
	}
}
