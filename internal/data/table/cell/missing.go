package cell

import (
	"bytes"
	"math"
	"slices"
)

var strongCodes = []float64{
	-99, -999, -9999, -99999, -999999, -9.99, -99.9, -99.99, -999.9, -999.99, -9999.9, -999.25,
	-888, -777, -32768, -1e30,
	999, 9999, 99999, 999999, 9999999, 99.99, 999.9, 999.99, 9999.9, 1e20, 1e30,
}

// IsCode knows the numbers that instruments and surveys write for a missing
// value. Those that are not strong are common as measurements too.
func IsCode(v float64) (usual, strong bool) {
	strong = math.Abs(v) > 9 && slices.Contains(strongCodes, v)
	return strong || v == -1 || v == -9 || v == 99, strong
}

// IsMissingText knows the marks that mean "missing" even among words. It is
// exact about case, because Na is sodium and Nan is a name.
func IsMissingText(text []byte) bool {
	switch string(text) {
	case "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NaT", "NULL", "null", `\N`, "?", ".", "..",
		"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!":
		return true
	}
	return false
}

// isMissing knows the marks that mean "missing" among numbers and dates.
func isMissing(text []byte) bool {
	if IsMissingText(text) || !isLetter(text[0]) && len(bytes.Trim(text, ".-*?#:–—…")) == 0 {
		return true
	}
	if flag, found := bytes.CutPrefix(text, []byte(": ")); found { // Eurostat gives the reason
		return isFlag(flag)
	}
	var buffer [8]byte
	switch string(lowerInto(buffer[:], text)) {
	case "na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "none", "missing", "#na", "#nv":
		return true
	}
	return false
}

// isCensored knows a measurement that lay beyond an instrument's range.
func isCensored(text []byte) bool {
	var buffer [8]byte
	switch string(lowerInto(buffer[:], text)) {
	case "nd", "n.d.", "n/d", "bdl", "bql", "<dl", "<lod", "<loq":
		return true
	}
	if isLetter(text[0]) {
		return false
	}
	limit := bytes.TrimLeft(text, "<>≤≥= ")
	return text[0] != '=' && len(limit) < len(text) && len(limit) > 0 && new(number).scan(limit)
}

// lowerInto returns text in ASCII lower case, or nothing if it outgrows buffer.
func lowerInto(buffer, text []byte) []byte {
	if len(text) > len(buffer) {
		return nil
	}
	for i, b := range text {
		if isLetter(b) {
			b |= 0x20
		}
		buffer[i] = b
	}
	return buffer[:len(text)]
}
