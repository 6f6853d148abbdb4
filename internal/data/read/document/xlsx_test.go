package document

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// xlsxOf makes a workbook of one sheet. Styles 1 to 3 are a date, h:mm and a number with a unit.
func xlsxOf(settings, sheet string) []byte {
	const (
		main  = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="a" Type="` + kinds + `/%s" Target="%s"/></Relationships>`
	)
	return zipped(
		"_rels/.rels", fmt.Sprintf(links, "officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels", fmt.Sprintf(links, "worksheet", "/xl/worksheets/Data.xml"),
		"xl/workbook.xml", `<workbook `+main+` xmlns:r="`+kinds+`">`+settings+
			`<sheets><sheet name="Data" sheetId="1" r:id="a"/></sheets></workbook>`,
		"xl/styles.xml", `<styleSheet `+main+`><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; days&quot;"/></numFmts>`+
			`<cellXfs><xf/><xf numFmtId="22"/><xf numFmtId="20"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/sharedStrings.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><sst><si><t>5,67</t></si>`+
			"<si><r><t>a_x000D_</t></r><r><t>\xe9</t></r><rPh><t>no</t></rPh></si></sst>",
		"xl/worksheets/Data.xml", `<worksheet `+main+`>`+sheet+`</worksheet>`)
}

// rowsOf writes sheet data from rows between bars, each of numbers between commas.
func rowsOf(text string) string {
	cells := strings.NewReplacer(",", "</v></c><c><v>", "|", "</v></c></row><row><c><v>").Replace(text)
	return "<sheetData><row><c><v>" + cells + "</v></c></row></sheetData>"
}

func TestXLSXCells(t *testing.T) {
	for _, c := range []struct{ settings, cells, want string }{
		{"", `<c><v>1.125</v></c><c t="s"><v>0</v></c><c r="D1" t="s"><v>1</v></c>`, "1.125,'5,67',,'a\ré'"},
		{"", `<c t="inlineStr"><is><t>12</t></is></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c>`,
			"'12','TRUE','#N/A'"},
		{"", `<c><v>9007199254740993</v></c><c><v>NaN</v></c><c s="3"><v>2</v></c>`, "9007199254740993,,2"},
		{"", `<c s="1"><v>43934.750001423614</v></c><c s="1"><v>59</v></c><c s="1"><v>61</v></c><c s="1"><v>-1</v></c>`,
			"2020-04-13T18:00:00.123,1900-02-28,1900-03-01,1899-12-29"},
		{`<workbookPr date1904="1"/>`, `<c s="1"><v>0</v></c><c s="1"><v>42472</v></c>`, "1904-01-01,2020-04-13"},
		{"", `<c s="2"><v>1.0020833333333334</v></c><c s="1"><v>0.5</v></c><c t="d"><v>2020-04-13T06:00:00Z</v></c>`,
			"24h3m0s,12h0m0s,2020-04-13T06:00:00"},
		{"", `<c><f>1</f></c><c><f>1</f><v/></c><c t="str"><f>""</f><v/></c><c><f>0</f><v>0</v></c>`, "=?,=?,,0"},
		{`<calcPr fullCalcOnLoad="1"/>`, `<c><v>0</v></c><c><f>1</f><v>0</v></c>`, "0,=?"},
		{`<calcPr fullCalcOnLoad="1"/>`, `<c><f>1</f><v>1</v></c><c><f>0</f><v>0</v></c>`, "1,0"},
		{`<calcPr fullCalcOnLoad="1"/>`, `<c r="A1"><f>1</f><v>1</v></c><c r="B1"><f>2</f><v>0</v></c>`, "1,=?"},
		{`<calcPr fullCalcOnLoad="1"/>`, `<c r="A1"><f t="array" ref="A1:B1">E1:F1</f><v>3</v></c><c><v>0</v></c>` +
			`<c><v>0</v></c>`, "3,=?,0"},
		{"", `<c s="2"><v>43934.25</v></c>`, "2020-04-13T06:00:00"},
	} {
		expect(t, c.cells, dumpBytes(xlsxOf(c.settings, "<sheetData><row>"+c.cells+"</row></sheetData>")), c.want)
	}
}

func TestXLSXLayout(t *testing.T) {
	merged := func(ranges ...string) string {
		return `<mergeCells><mergeCell ref="` + strings.Join(ranges, `"/><mergeCell ref="`) + `"/></mergeCells>`
	}
	const damaged = `sheet "Data" is damaged after row 1: repair the workbook in a spreadsheet program`
	for _, c := range [][2]string{
		{rowsOf("1,2|9,3|,4|5,6") + merged("A1:A3"), "1,2|1,3|1,4|5,6"},
		{rowsOf("1,,2|,,3") + merged("A1:B2"), "1,1,2|1,1,3"},
		{rowsOf("1,9||2,3") + merged("A1:C2"), "1||2,3"},
		{`<cols><col min="2" max="3" hidden="1"/></cols><sheetData><row r="3" hidden="1"><c><v>1</v></c></row></sheetData>`,
			"||(1) hiding [1 2]"},
		{`<sheetData><row ht="0"><c><v>1</v></c></row></sheetData>`, "(1)"},
		{`<sheetData><row/><row><c></row></sheetData>`, damaged},
		{`<sheetData><row/><row r="1"/></sheetData>`, damaged},
		{`<sheetData><row/><row><c t="s"><v>7</v></c></row></sheetData>`, damaged},
		{`<sheetData><row/><row><c r="2"><v>7</v></c></row></sheetData>`, damaged},
		{`<sheetData><row r="99999999999999"/></sheetData>`, errManyRows.Error()},
	} {
		expect(t, c[0], dumpBytes(xlsxOf("", c[0])), c[1])
	}
}

func TestFormatTypes(t *testing.T) {
	for want, codes := range map[Type][]string{
		Number: {"General", "0.00E+00", `0.0\ \m`, `"day "0`, "[Red]#,##0", "[$-409]0%", "0.0 ms", "@",
			"USD #,##0.00", "Standard", "DM 0", "SEK #,##0;-SEK #,##0", "[$CHF] 0"},
		Date: {"yyyy", "d/m/yy h:mm", "mmm", "mm", "[$-F800]dddd", "h:mm d", "yyyy-mm-ddThh:mm:ss.000Z",
			"yyyy年m月d日 aaaa"},
		Time: {"h:mm", "[h]:mm", "mm:ss.0", "[mm]", "[$-409]h:mm AM/PM;@"},
	} {
		for _, code := range codes {
			if got := formatType(164, code); got != want {
				t.Errorf("%s: got type %d, want %d", code, got, want)
			}
		}
	}
}

func TestCallersErrorsComeBackUnchanged(t *testing.T) {
	content := xlsxOf("", rowsOf("1|2"))
	book, err := Open(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	stop := errors.New("enough")
	for i, sheet := range append(book, OpenJSON(t.Context(), strings.NewReader(`[{"x":1}]`))) {
		if _, err := sheet.Read(func(Row) error { return stop }); !errors.Is(err, stop) || err.Error() != "enough" {
			t.Errorf("sheet %d: %v", i, err)
		}
	}
}

func TestALongSheetIsReadInOrderUpToAnyDamage(t *testing.T) {
	rows := make([]string, 9000)
	for i := range rows {
		rows[i] = fmt.Sprintf("%d,%d", i, -i-1)
	}
	want := strings.Join(rows, "|")
	sheet := rowsOf(want)
	expect(t, "long", dumpBytes(xlsxOf("", sheet)), want)
	expect(t, "comments", dumpBytes(xlsxOf("", strings.ReplaceAll(sheet, "</row>", "</row><!-- <a><b><c> -->"))), want)
	for _, damage := range []string{"<v>&7000<", "<w>7000<"} {
		expect(t, damage, dumpBytes(xlsxOf("", strings.Replace(sheet, "<v>7000<", damage, 1))),
			`sheet "Data" is damaged after row 7000: repair the workbook in a spreadsheet program`)
	}
}
