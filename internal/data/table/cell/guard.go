package cell

import (
	"bytes"
	"strings"
)

// IsFormula reports whether a spreadsheet would run the text. A signed number,
// a dash for a missing value and R's -Inf are data.
func IsFormula(text []byte) bool {
	if !startsFormula(text) {
		return false
	}
	if text[0] == '=' || text[0] == '@' {
		return true
	}
	name := string(bytes.TrimLeft(text, "+-"))
	return name != "" && !strings.EqualFold(name, "inf") && Classify(Field{Text: text}) == Word
}

func startsFormula(text []byte) bool { return len(text) > 0 && strings.IndexByte("=+-@", text[0]) >= 0 }

// Unguard removes the apostrophe that keeps a spreadsheet from running a cell.
// Format 1 of saved files also put one before text that looks like a missing
// value or a decimal.
func Unguard(text []byte) []byte {
	if len(text) < 2 || text[0] != '\'' {
		return text
	}
	bare := Trim(bytes.TrimLeft(text, "'"))
	class := Classify(Field{Text: bare})
	if startsFormula(bare) || IsMissingText(bare) || class.IsNumber() && class != Whole {
		return text[1:]
	}
	return text
}
