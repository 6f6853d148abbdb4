package layout

import (
	"fmt"
	"regexp"
	"slices"

	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// The values of table.Align.
const (
	alignLeft   = "left"   // cells or names left over are the last ones
	alignRight  = "right"  // they are the first ones, as R's row names are
	alignStrict = "strict" // a row with more cells than the table has no values
)

var (
	labelName = regexp.MustCompile(`(?i)^(name|id|label|site|sample|subject|country|state|city|species|student|group|date)s?$`)
	noteName  = regexp.MustCompile(`(?i)note|comment|remark|flag`)
)

// findAlignment says how the names lie over the cells of delimited text, or asks.
func (l *Layout) findAlignment(header Record, data []Record) (string, error) {
	names := header.width()
	var shorter, equal, longer int // the rows of data, against the names
	var odd Record                 // the first longer row, or else the first shorter
	for _, r := range slices.Backward(data) {
		switch values, words := count(l.Holds, r.Classes); {
		case r.comment || values <= words:
		case r.filled() > names:
			longer, odd = longer+1, r
		case r.width() >= names:
			equal++
		default:
			if shorter++; longer == 0 {
				odd = r
			}
		}
	}
	cause := fmt.Sprintf("the header %s has %s, but the row %s has %s",
		l.Text.Place.At(header.Line), format.Plural(names, "name"),
		l.Text.Place.At(odd.Line), format.Plural(odd.width(), "cell"))
	ask := func(answers ...table.Answer) error {
		return &table.Question{Ask: "Which cells do the names belong to?", Cause: cause, Answers: answers}
	}
	switch separator := l.Format.Separator; {
	case longer == 0 && (equal > 0 || shorter == 0 || header.filled() <= l.Width ||
		noteName.Match(header.Fields[header.filled()-1].Text)):
		return "", nil
	case longer == 0:
		return "", ask(table.Align.Answer(alignLeft, "the last names having no cells"),
			table.Align.Answer(alignRight, "the first names having no cells"))
	case equal > 0 && (longer == 1 || 10*longer <= equal):
		return alignStrict, nil
	case equal > 0 && (!separator.Aligned() || names != l.Width-1):
		return "", ask(table.Align.Answer(alignLeft, "extra cells that come last"),
			table.Align.Answer(alignStrict, "leaving such rows out"))
	case names == l.Width-1 && !hasRowNames(data, l.Width):
		return alignLeft, nil
	case names == l.Width-1 && (odd.Fields[0].Quoted || separator.Aligned() ||
		separator == '\t' && odd.Classes[0] == cell.Word && !labelName.Match(header.Fields[0].Text)):
		return alignRight, nil
	}
	return "", ask(table.Align.Answer(alignLeft, "unnamed columns that come last"),
		table.Align.Answer(alignRight, "unnamed columns that come first, as R's row names do"))
}

// hasRowNames reports whether the first column could be R's row names, which
// are all different.
func hasRowNames(data []Record, width int) bool {
	seen := map[string]bool{}
	for _, r := range data {
		if r.width() != width || r.values == 0 {
			continue
		}
		name := r.Fields[0].String()
		if seen[name] {
			return false
		}
		seen[name] = true
	}
	return true
}

// setHeader lays the names over the columns.
func (l *Layout) setHeader(header Record, data []Record, side string) (err error) {
	if side == "" && !l.Text.Typed && !l.Verbatim {
		side, err = l.findAlignment(header, data)
		if err != nil {
			return err
		}
	}
	l.Header, l.HeaderLine, l.Names, l.align = header.Fields[:header.filled()], header.Line, header.texts(), side
	switch spare := l.Width - header.width(); {
	case side == alignRight && spare > 0:
		l.Names, l.RowNames = append(make([]string, spare), l.Names...), true
	case side == alignRight:
		l.Names = l.Names[max(0, len(l.Names)-l.Width):]
	case side == alignStrict && spare > 0:
		l.Width, l.Fields = header.width(), header.width()
	case side == alignLeft:
		for _, r := range data {
			if !r.comment && r.values > 0 {
				l.Width = max(l.Width, r.filled())
			}
		}
		l.padsShort = true
	}
	l.Width = max(l.Width, len(l.Names))
	return nil
}
