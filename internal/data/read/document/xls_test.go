package document

import (
	"encoding/binary"
	"testing"
)

func record(kind uint16, data string) string {
	return string(binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, kind), uint16(len(data)))) +
		data
}

func dumpRecords(stream []byte) string {
	sheets, err := readGlobals(stream)
	if err != nil {
		return err.Error()
	}
	return dump(sheets[0])
}

func TestXLSRecords(t *testing.T) {
	const excel5, excel97 = "\x00\x05", "\x00\x06"
	const a1, b1, a2 = "\x00\x00\x00\x00\x00\x00", "\x00\x00\x01\x00\x00\x00", "\x01\x00\x00\x00\x00\x00"
	const seven = "\x1e\x00\x00\x00"
	start, end := record(recordBOF, excel97), record(recordEOF, "")
	for _, c := range []struct{ version, globals, sheet, want string }{
		{excel97, "", record(recordRK, a2+seven) + record(recordRK, b1+"\xe7\xff\xff\xff"), ",-0.07|7"},
		{excel97, record(recordDate1904, "\x01\x00") + record(recordXF, "\x00\x00\x0e\x00"),
			record(recordRK, a1+seven), "1904-01-08"},
		{excel97, "", record(recordRK, a1+seven) + start + record(recordRK, b1+seven) + end, "7"},
		{excel97, "", record(recordFormula, a1+"\x00\x00\x00\x00\x00\x00\xff\xff"), "=?"},
		{excel5, record(recordCodePage, "\xe3\x04"), record(recordLabel, a1+"\x02\x00\xe4\xe0"), "'да'"},
		{excel97, record(recordSST, "12345678\x02\x00\x08\x01\x00a") +
			record(recordContinue, "\x01\xe5\x65run!\x01\x00\x00b"),
			record(recordLabelSST, a1+"\x00\x00\x00\x00") + record(recordLabelSST, b1+"\x01\x00\x00\x00"), "'a日','b'"},
		{excel97, record(recordFilePass, ""), "", errPassword.Error()},
		{excel97, "", record(recordRK, a1+seven) + record(recordRK, a2+seven) + record(recordNumber, a2),
			`sheet "S" is damaged after row 1: repair the workbook in a spreadsheet program`},
	} {
		name := map[string]string{excel5: "\x01S", excel97: "\x01\x00S"}[c.version]
		head := func(offset int) string {
			sheet := record(recordBoundSheet, string([]byte{byte(offset), 0, 0, 0, 0, 0})+name)
			return record(recordBOF, c.version) + c.globals + sheet + end
		}
		expect(t, c.want, dumpRecords([]byte(head(len(head(0)))+start+c.sheet+end)), c.want)
	}
}
