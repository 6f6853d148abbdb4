package read

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/read/scan"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// describe gives the table its account of how it was read.
func (r *reader) describe(t *table.Table) *table.Table {
	l, reading := r.scanner.Layout, &t.Reading
	beyondASCII := r.report.BeyondASCII
	r.report.CheckText(l.Text.Head[:l.Start], 1)
	r.report.BeyondASCII = beyondASCII // a title is not saved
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
	reading.Sheets, reading.Sheet, reading.Lean = l.Text.Sheets, l.Text.Sheet, r.Only != nil
	reading.Doubts = append(reading.Doubts, r.doubts...)
	reading.Lines = r.scanner.LineCount()
	below := r.linesBelow()
	reading.LeftOut = below.Count + l.Text.HiddenRows
	reading.Notes = slices.Concat(r.layoutNotes(t), r.lineNotes(t, below))
	reading.Omitted = r.omitted(below)
	reading.Style = r.style(t)
	return t
}

// linesBelow finds what lies below the table's last line.
func (r *reader) linesBelow() (below scan.LineSet) {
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
func places(place source.Place, lines scan.LineSet) string {
	var numbers []string
	for _, line := range lines.First[:min(len(lines.First), cell.MaxExamples)] {
		numbers = append(numbers, strconv.Itoa(line))
	}
	if lines.Count > 1 {
		place += "s"
	}
	return string(place) + " " + format.List(numbers, lines.Count)
}

func linesOf(records []layout.Record) (lines scan.LineSet) {
	for _, r := range records {
		lines.Add(r.Line)
	}
	return lines
}

func (r *reader) layoutNotes(t *table.Table) (notes []table.Note) {
	l, text := r.scanner.Layout, r.scanner.Layout.Text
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
	notes = append(notes, table.Notef("Read %s and %s %s.", format.Plural(t.Rows, "row"),
		format.Plural(len(t.Columns), "column"), from))
	if len(text.Sheets) > 1 {
		notes = append(notes, table.Notef("The sheets are %s; --sheet picks one.", table.QuoteList(text.Sheets)))
	}
	notes = append(notes, table.Notef("Columns: %s.", table.QuoteList(t.Names())))
	const fewestRows = 3 // fewer are export details
	switch {
	case l.RowsAbove >= fewestRows:
		notes = append(notes, table.Warningf("Skipped %s above the table, %d of them with values; "+
			"--header-row reads from another line.",
			format.Plural(l.Above, "line"), l.RowsAbove))
	case l.Above > 0:
		notes = append(notes, table.Notef("Skipped %s above the table.", format.Plural(l.Above, "line")))
	}
	if len(l.Between) > 0 {
		notes = append(notes, table.Notef("Skipped %s under the header, %s.",
			format.Plural(len(l.Between), "line"), places(text.Place, linesOf(l.Between))))
	}
	if text.HiddenRows > 0 {
		notes = append(notes, table.Warningf("Left out %s.", format.Plural(text.HiddenRows, "hidden row")))
	}
	if text.StoredZeros > 0 {
		notes = append(notes, table.Warningf("As when these edits were made, 0 stands for %s never calculated. "+
			"Open the workbook in a spreadsheet program and save it.", format.Plural(text.StoredZeros, "formula")))
	}
	if len(t.Saved.Dropped) > 0 {
		notes = append(notes, table.Notef("The file marks %s as dropped.", format.Plural(len(t.Saved.Dropped), "row")))
	}
	for _, c := range t.Columns {
		if c.Nearness == table.Uncomputed {
			notes = append(notes, table.Warningf("The column %s %s.", table.Quote(c.Name), c.NotNumeric))
		}
	}
	return notes
}

func (r *reader) lineNotes(t *table.Table, below scan.LineSet) (notes []table.Note) {
	roles, place := &r.report.Roles, r.scanner.Layout.Text.Place
	text := roles[table.TextLine]
	for _, kind := range []struct {
		lines        scan.LineSet
		noun, format string
		warning      bool
	}{
		{roles[table.CommentLine], "comment", "Skipped %s, %s.", false},
		{roles[table.HeaderLine], "repeated header", "Skipped %s, %s.", false},
		{text, "line", "Skipped %s of text, %s.", text.Count > 0 && text.First[0] < r.scanner.LineOf(t.Rows-1)},
		{roles[table.BrokenRow], "row", "Left out %s whose cells do not match the columns, %s.", true},
		{roles[table.ShortRow], "row", "Took the last cells as missing in %s with too few, %s.", true},
		{r.report.Wrapped, "row", "Found a line break within quotes in %s, %s.", false},
		{below, "line", "Left out %s below the table, %s.", len(r.notes) == 0 || below.Count > 1},
	} {
		if kind.lines.Count > 0 {
			sentence := fmt.Sprintf(kind.format, format.Plural(kind.lines.Count, kind.noun), places(place, kind.lines))
			notes = append(notes, table.Note{Text: sentence, Warning: kind.warning})
		}
	}
	notes = append(notes, r.notes...)
	if n := roles[table.BlankLine].Count - r.scanner.Layout.Text.HiddenRows; n > 0 {
		notes = append(notes, table.Notef("Skipped %s.", format.Plural(n, "blank row")))
	}
	if lines := r.report.Undecodable; lines.Count > 0 {
		notes = append(notes, table.Warningf("Some text is not UTF-8, first %s. If names look wrong, "+
			"try --encoding windows-1252.",
			place.At(slices.Min(lines.First))))
	}
	return notes
}

// omitted names what the source holds besides the table.
func (r *reader) omitted(below scan.LineSet) (parts []string) {
	l, text := r.scanner.Layout, r.scanner.Layout.Text
	omits := func(what string, args ...any) { parts = append(parts, fmt.Sprintf(what, args...)) }
	if l.Above > 0 {
		omits("%s above the table", format.Plural(l.Above, "line"))
	}
	for _, kind := range []struct {
		lines      scan.LineSet
		noun, what string
	}{
		{linesOf(l.Between), "line", " under the header"},
		{r.report.Roles[table.CommentLine], "comment", ""},
		{r.report.Roles[table.TextLine], "line", " of text"},
		{below, "line", " below the table"},
	} {
		if kind.lines.Count > 0 {
			omits("%s%s, %s", format.Plural(kind.lines.Count, kind.noun), kind.what, places(text.Place, kind.lines))
		}
	}
	if text.HiddenRows > 0 {
		omits("%s", format.Plural(text.HiddenRows, "hidden row"))
	}
	if others := slices.DeleteFunc(slices.Clone(text.Sheets),
		func(name string) bool { return name == text.Sheet }); len(others) > 0 {
		omits("the workbook's %s: %s", format.Plural(len(others), "other sheet"), table.QuoteList(others))
	}
	if text.Sheets != nil {
		omits("any formulas, formatting and charts in the workbook")
	}
	return append(parts, text.Omitted...)
}

func (r *reader) style(t *table.Table) table.Style {
	l, text := r.scanner.Layout, r.scanner.Layout.Text
	s := table.Style{
		Replaceable: !text.Typed && !text.Packed, LineEnd: "\n", Columns: r.columnOfField(t), Fields: l.Fields,
		HeaderLine: l.HeaderLine, HasNames: l.Names != nil, NotUTF8: r.report.Undecodable.Count > 0,
	}
	s.HasBrokenRows = r.report.Roles[table.BrokenRow].Count > 0
	s.Undecoded = text.Decoded && bytes.ContainsRune(text.Head, '\ufffd')
	s.SkipsNames = len(l.Names) < len(l.Header)
	s.NeedsBOM = text.HasBOM || r.report.BeyondASCII && !s.NotUTF8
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
