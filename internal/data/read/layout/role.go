package layout

import (
	"bytes"
	"slices"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// Role says what a record below the header is. It depends on nothing but the record
// and the layout, so neither the blocks nor the columns kept can change what counts as a row.
func (l *Layout) Role(fields []cell.Field) table.Role {
	n := record.Filled(fields)
	if n == 0 && l.Text.Names == nil {
		return table.BlankLine
	}
	fit := table.DataRow
	switch separator := l.Format.Separator; {
	case l.Text.Typed:
	case n > l.Width, len(fields) < l.Width && separator.Aligned() && !l.padsShort:
		fit = table.BrokenRow
	case len(fields) < l.Width && (!l.padsShort || len(fields) < len(l.Names)):
		fit = table.ShortRow
	}
	if l.Verbatim {
		return fit
	}
	if l.repeatsHeader(fields[:n]) {
		return table.HeaderLine
	}
	marked := hasCommentMark(fields)
	if marked && (l.Holds[0] != Words || fit != table.DataRow) {
		return table.CommentLine
	}
	values, words := 0, 0
	for j, f := range fields[:min(n, l.Width)] {
		if l.Holds[j] == Words {
			continue
		}
		switch c := cell.Classify(f); {
		case l.Holds[j].isValue(c) && fit == table.DataRow:
			return fit
		case l.Holds[j].isValue(c):
			values++
		case c >= cell.Censored:
			words++
		}
	}
	switch {
	case marked:
		return table.CommentLine
	case fit != table.DataRow && words > values,
		n == 1 && l.Width > 1 && values == 0 && (words > 0 || len(fields) == 1 || isFootnote(fields[0])):
		return table.TextLine
	case fit == table.DataRow && words > 1:
		return table.WordRow
	}
	return fit
}

func (l *Layout) repeatsHeader(fields []cell.Field) bool {
	return slices.EqualFunc(fields, l.Header, func(a, b cell.Field) bool {
		return bytes.Equal(a.Text, b.Text) && a.Value == b.Value && (a.Quoted == b.Quoted || !cell.HasDigit(a.Text))
	})
}

// isFootnote tells "Source: ..." from the label of a row that has no values.
func isFootnote(f cell.Field) bool {
	return bytes.Contains(f.Text, []byte(": ")) || len(f.Text) > 60 ||
		bytes.HasPrefix(f.Text, []byte("*")) && cell.Classify(f) != cell.Missing
}

// AreNames tells a header from a row such as "Bo,absent,absent" or "<5,<2".
func AreNames(fields []cell.Field) bool {
	seen := map[string]bool{}
	for _, f := range fields {
		if f.IsBlank() {
			continue
		}
		name := string(f.Text)
		if seen[name] || cell.Classify(f) != cell.Word || cell.IsDigit(name[0]) {
			return false
		}
		seen[name] = true
	}
	return len(seen) > 1
}
