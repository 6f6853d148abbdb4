package document

import (
	"strings"
	"testing"
)

// odsTags abbreviates OpenDocument's names.
var odsTags = strings.NewReplacer("<row", "<t:table-row", "</row", "</t:table-row", "<c",
	"<t:table-cell", "</c", "</t:table-cell",
	" rows=", " t:number-rows-repeated=", " columns=", " t:number-columns-repeated=", " is=", " o:value-type=",
	" n=", ` o:value-type="float" o:value=`)

func odsOf(table string) []byte {
	return zipped("content.xml", `<o:body><t:table t:name="Data">`+odsTags.Replace(table)+`</t:table></o:body>`)
}

var odsCases = [][2]string{
	{`<row rows="2"><c n="1" columns="2"/><c columns="16000"/></row><row rows="2000000000"><c columns="99999"/></row>`,
		"1,1|1,1"},
	{`<row rows="2"/><t:table-row-group><row t:visibility="filter"><c/><c n="2"/></row></t:table-row-group>`, "||(,2)"},
	{`<t:table-column columns="2"/><t:table-column columns="2" t:visibility="collapse"/><row><c n="1"/></row>`,
		"1 hiding [2 3]"},
	{`<row><c n="1" t:number-rows-spanned="2"/></row><row rows="9"/><row><c n="2"/></row>`, "1|1|||||||||2"},
	{`<row><c><o:annotation><p>no</p></o:annotation><p>a<s t:c="2"/><span>b</span></p><p>c</p></c></row>`, "'a  b\nc'"},
	{`<row><c is="time" o:time-value="-P1DT2H0M0.5S"/><c is="boolean" o:boolean-value="false"/></row>`,
		"-26h0m0.5s,'FALSE'"},
	{`<row><c is="boolean" o:value="true"/><c is="time" o:time-value="PT1054422H"/></row>`,
		"'TRUE',2020-04-13T06:00:00"},
	{`<row><c t:formula="=1"/><c t:formula="=1"><p/></c><c t:formula="=1" n="0"><p>Err:502</p></c></row>`,
		"=?,,'Err:502'"},
	{`<row><c n="1"/></row><row><c n="2"></row>`,
		`sheet "Data" is damaged after row 1: repair the workbook in a spreadsheet program`},
	{`<row rows="50000001"><c n="1"/></row>`, errManyRows.Error()},
	{`<row rows="50000000"/><row><c n="1"/></row>`, errManyRows.Error()},
	{`<row><c n="1" columns="16385"/></row>`, errManyColumns.Error()},
	{`<row rows="1000000"><c n="1" columns="251"/></row>`, errManyCells.Error()},
	{`<row rows="1000000"><c columns="200"><p>abcdef</p></c></row>`, errManyBytes.Error()},
}

func TestODS(t *testing.T) {
	for _, c := range odsCases {
		expect(t, c[0], dumpBytes(odsOf(c[0])), c[1])
	}
}
