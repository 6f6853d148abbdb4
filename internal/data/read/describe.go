package read

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// describe gives the table its account of how it was read.
func (r *reader) describe(t *table.Table) *table.Table {
	l, reading := r.scanner.Layout, &t.Reading
	beyondASCII := r.scanner.BeyondASCII
	r.scanner.CheckText(l.Text.Head[:l.Start], 1)
	r.scanner.BeyondASCII = beyondASCII // a title is not saved
	reading.Options, reading.Layout = r.Options, r.Layout.With(l.Settings()...)
	reading.InForce = r.withoutLostColumns(l)
	if len(r.subtotals) > 0 {
		reading.InForce = reading.InForce.With(table.Subtotals.Is("skip"))
		r.notes = append(r.notes, table.Warningf("Took the values out of %s of totals, the first %s; "+
			"--subtotals keep fits them.",
			format.Plural(len(r.subtotals), "row"), l.Text.Place.At(r.scanner.LineOf(r.subtotals[0]))))
	}
	if r.hasMeans {
		reading.Layout = reading.Layout.With(table.Subtotals.Is("skip"))
	}
	if l.Text.Sheets != nil {
		reading.Layout = reading.Layout.With(table.Sheet.Is(l.Text.Sheet))
	}
	reading.Sheets, reading.Sheet = l.Text.Sheets, l.Text.Sheet
	reading.Lean, reading.Lines, reading.Style = r.Only != nil, r.scanner.LineCount(), r.style(t)
	reading.Doubts = append(reading.Doubts, r.doubts...)
	r.describeLayout(t)
	r.describeLines(t)
	return t
}

// linesBelow finds what lies below the table's last line.
func (r *reader) linesBelow() (below record.Lines) {
	const maxRead = 100_000
	last := r.scanner.Layout.LastLine
	if last == 0 {
		return below
	}
	for line, err := range r.scanner.Lines(last + 1) {
		if err != nil || line.Number > last+maxRead {
			below.Count += r.scanner.LineCount() - line.Number + 1
			break
		}
		if line.Role == table.BelowLine {
			below.Add(line.Number)
		}
	}
	return below
}

// places names the first few of some lines.
func places(place source.Place, lines record.Lines) string {
	var numbers []string
	for _, line := range lines.First[:min(len(lines.First), cell.MaxExamples)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	if lines.Count > 1 {
		place += "s"
	}
	return string(place) + " " + format.List(numbers, lines.Count)
}

// account adds to a table's notes, and to its list of what a saved file would omit.
type account struct{ *table.Reading }

func (a account) note(warning bool, text string, args ...any) {
	a.Notes = append(a.Notes, table.Note{Text: fmt.Sprintf(text, args...), Warning: warning})
}

// omit also notes what was omitted, by a sentence with one blank.
func (a account) omit(what string, warning bool, sentence string) {
	a.Omitted = append(a.Omitted, what)
	a.note(warning, sentence, what)
}

func (r *reader) describeLayout(t *table.Table) {
	a, l, text := account{&t.Reading}, r.scanner.Layout, r.scanner.Layout.Text
	separators := map[record.Separator]string{
		',': "commas", ';': "semicolons", '\t': "tabs", '|': "pipes", record.Spaces: "spaces", record.Gaps: "spaces",
	}
	from := cmp.Or(text.From, "separated by "+cmp.Or(separators[l.Format.Separator],
		table.Quote(l.Format.Separator.String())))
	switch {
	case l.Header != nil:
		from += ", with the header " + text.Place.At(l.HeaderLine)
	case text.Names == nil:
		from += ", with no header"
	}
	a.note(false, "Read %s and %s %s.", format.Plural(t.Rows, "row"), format.Plural(len(t.Columns), "column"), from)
	if len(text.Sheets) > 1 {
		a.note(false, "The sheets are %s; --sheet picks one.", table.QuoteList(text.Sheets))
	}
	a.note(false, "Columns: %s.", table.QuoteList(t.Names()))
	const fewestRows = 3 // fewer are export details
	if above := format.Plural(l.Above, "line") + " above the table"; l.RowsAbove >= fewestRows {
		a.omit(above, true, "Skipped %s, "+strconv.Itoa(l.RowsAbove)+" of them with values; "+
			"--header-row reads from another line.")
	} else if l.Above > 0 {
		a.omit(above, false, "Skipped %s.")
	}
	if l.Between.Count > 0 {
		a.omit(format.Plural(l.Between.Count, "line")+" under the header, "+places(text.Place, l.Between), false,
			"Skipped %s.")
	}
	if text.HiddenRows > 0 {
		a.omit(format.Plural(text.HiddenRows, "hidden row"), true, "Left out %s.")
	}
	if text.StoredZeros > 0 {
		a.note(true, "As when these edits were made, 0 stands for %s never calculated. "+
			"Open the workbook in a spreadsheet program and save it.", format.Plural(text.StoredZeros, "formula"))
	}
	if len(t.Saved.Dropped) > 0 {
		a.note(false, "The file marks %s as dropped.", format.Plural(len(t.Saved.Dropped), "row"))
	}
	for _, c := range t.Columns {
		if c.Nearness == table.Uncomputed {
			a.note(true, "The column %s %s.", table.Quote(c.Name), c.NotNumeric)
		}
	}
}

func (r *reader) describeLines(t *table.Table) {
	a, roles, text := account{&t.Reading}, &r.scanner.Roles, r.scanner.Layout.Text
	words, below := roles[table.TextLine], r.linesBelow()
	a.LeftOut = below.Count + text.HiddenRows
	for _, kind := range []struct {
		lines            record.Lines
		verb, noun, what string
		omitted, warning bool
	}{
		{roles[table.CommentLine], "Skipped", "comment", "", true, false},
		{roles[table.HeaderLine], "Skipped", "repeated header", "", false, false},
		{words, "Skipped", "line", " of text", true, words.Count > 0 && words.First[0] < r.scanner.LineOf(t.Rows-1)},
		{roles[table.BrokenRow], "Left out", "row", " whose cells do not match the columns", false, true},
		{roles[table.ShortRow], "Took the last cells as missing in", "row", " with too few", false, true},
		{r.scanner.Wrapped, "Found a line break within quotes in", "row", "", false, false},
		{below, "Left out", "line", " below the table", true, len(r.notes) == 0 || below.Count > 1},
	} {
		what := format.Plural(kind.lines.Count, kind.noun) + kind.what + ", " + places(text.Place, kind.lines)
		if kind.lines.Count > 0 && kind.omitted {
			a.omit(what, kind.warning, kind.verb+" %s.")
		} else if kind.lines.Count > 0 {
			a.note(kind.warning, "%s %s.", kind.verb, what)
		}
	}
	a.Notes = append(a.Notes, r.notes...)
	if n := roles[table.BlankLine].Count - text.HiddenRows; n > 0 {
		a.note(false, "Skipped %s.", format.Plural(n, "blank row"))
	}
	if lines := r.scanner.Undecodable; lines.Count > 0 {
		a.note(true, "Some text is not UTF-8, first %s. If names look wrong, try --encoding windows-1252.",
			text.Place.At(slices.Min(lines.First)))
	}
	others := slices.DeleteFunc(slices.Clone(text.Sheets), func(name string) bool { return name == text.Sheet })
	if len(others) > 0 {
		a.Omitted = append(a.Omitted,
			"the workbook's "+format.Plural(len(others), "other sheet")+": "+table.QuoteList(others))
	}
	if text.Sheets != nil {
		a.Omitted = append(a.Omitted, "any formulas, formatting and charts in the workbook")
	}
	a.Omitted = append(a.Omitted, text.Omitted...)
}

func (r *reader) style(t *table.Table) table.Style {
	l, text := r.scanner.Layout, r.scanner.Layout.Text
	s := table.Style{
		Replaceable: !text.Typed && !text.Packed, LineEnd: "\n", Columns: r.columnOfField(t), Fields: l.Fields,
		HeaderLine: l.HeaderLine, HasNames: l.Names != nil, NotUTF8: r.scanner.Undecodable.Count > 0,
	}
	s.HasBrokenRows = r.scanner.Roles[table.BrokenRow].Count > 0
	s.Undecoded = text.Decoded && bytes.ContainsRune(text.Head, '\ufffd')
	s.SkipsNames = len(l.Names) < len(l.Header)
	s.NeedsBOM = text.HasBOM || r.scanner.BeyondASCII && !s.NotUTF8
	if text.Typed {
		return s
	}
	s.Separator = l.Format.Separator.String()
	if l.RowNames {
		s.RowNames = len(l.Names) - len(l.Header)
	}
	if end := bytes.IndexAny(text.Head, "\r\n"); end >= 0 {
		s.LineEnd = string(text.Head[end:record.PastLineEnd(text.Head, end)])
	}
	return s
}
