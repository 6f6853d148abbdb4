package document

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

// placeholders says where a stored 0 stands for no value. XlsxWriter, and so pandas, stores 0 for each formula that
// it was given no value for, pads array formulas with zeros, and asks Excel to work them all out.
type placeholders struct {
	computed map[string]bool // the columns, by letter, in which some formula stores another value
	arrays   []merge
}

var storedFormula = regexp.MustCompile(
	`<c(?: r="([A-Z]+))?[^>]*><f(?: t="array" ref="([^"]*)")?[^>]*>(?:[^<]*</f>)?<v>([^<]+)`)

func findPlaceholders(sheet []byte) (p placeholders) {
	const maxArrays = 1000 // bounds the work for each zero
	if !bytes.Contains(sheet, []byte("</f><v>")) {
		return p
	}
	p.computed = map[string]bool{}
	for _, match := range storedFormula.FindAllSubmatch(sheet, -1) {
		if string(match[3]) != "0" {
			p.computed[string(match[1])] = true
		}
		if array, ok := parseRange(string(match[2])); ok && len(p.arrays) < maxArrays {
			p.arrays = append(p.arrays, array)
		}
	}
	return p
}

// has reports whether the 0 in a cell is a placeholder. The row and column count from 0.
func (p placeholders) has(row, column int, isFormula bool) bool {
	if isFormula {
		letters, _ := excelize.ColumnNumberToName(column + 1) // it is within the limit
		return p.computed != nil && !p.computed[letters] && !p.computed[""]
	}
	return slices.ContainsFunc(p.arrays, func(m merge) bool {
		return m.top <= row && row <= m.bottom && m.left <= column && column <= m.right
	})
}
