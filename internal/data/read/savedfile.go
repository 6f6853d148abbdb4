package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/read/layout"
	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// findHeading looks for the name of a saved file's marks column, and puts its options beneath the request's.
func (r *reader) findHeading(text *source.Text) error {
	at := bytes.Index(text.Head, []byte(table.MarksName+"."))
	if at < 0 {
		return nil
	}
	name := text.Head[at:]
	if end := bytes.IndexFunc(name, func(c rune) bool { return c <= ' ' || strings.ContainsRune(`",;|&`, c) }); end >= 0 {
		name = name[:end]
	}
	heading, ok := table.ParseHeading(string(name))
	if !ok {
		return nil
	}
	if heading.Version > table.SavedVersion {
		return errors.New("a newer version of fulcrum saved this file: upgrade, or delete its column " +
			table.MarksName)
	}
	r.heading = heading
	// The separator is the one before the name, in case a spreadsheet has saved the file again with another.
	own := heading.Options
	if before := bytes.TrimSuffix(text.Head[:at], []byte{'"'}); len(before) > 0 && !text.Typed &&
		own.Get(table.Delimiter) != "gaps" {
		if s, err := table.NewSetting(table.Delimiter, string(before[len(before)-1:])); err == nil {
			own = own.With(s)
		}
	}
	r.options = own.With(r.options...)
	return nil
}

// withoutLostColumns drops a saved file's own settings for columns that have since been renamed or removed.
func (r *reader) withoutLostColumns(l *layout.Layout) table.Options {
	names := l.ColumnNames()
	return slices.DeleteFunc(slices.Clone(r.options), func(s table.Setting) bool {
		name, _ := s.CutColumn()
		return name != "" && slices.Contains(r.heading.Options, s) && table.FindName(names, name) == table.None
	})
}

// findMarks gives the field that holds, or may hold, fulcrum's marks. They count even if the rest of their name is
// lost.
func (r *reader) findMarks(l *layout.Layout) int {
	if j := slices.IndexFunc(l.Header, layout.IsMarksName); j >= 0 && j+len(l.Names) >= len(l.Header) {
		r.heading.Version, r.heading.InFit = table.SavedVersion, cmp.Or(r.heading.InFit, table.InFitName)
		return j + len(l.Names) - len(l.Header)
	}
	if r.heading.Version == 0 {
		for j, name := range slices.Backward(l.Names) {
			if name == layout.DroppedName && r.options.Get(table.DroppedColumn) != "data" {
				return j
			}
		}
		return table.None
	}
	for _, row := range l.Rows { // a file with no header has the name in a row
		if j := slices.IndexFunc(row.Fields, layout.IsMarksName); j >= 0 {
			return j
		}
	}
	return table.None
}

// takeOutAdded removes the columns that a saved file has for other programs, since fulcrum works them out afresh.
// Where it no longer can, because the analysis or an input is gone, they stay as data.
func (r *reader) takeOutAdded(t *table.Table) {
	h, names := r.heading, t.Names()
	added := append([]string{h.InFit}, h.Computed...)
	if slices.ContainsFunc(h.Inputs, func(name string) bool { return table.MatchName(names, name) == table.None }) {
		added, t.Saved.Analysis = nil, maps.Clone(h.Analysis)
		t.Saved.Analysis.Del("column")
	}
	for _, name := range added {
		j := table.MatchName(t.Names(), name)
		switch {
		case j == table.None || len(h.Analysis) == 0:
			continue
		case name == h.InFit:
			t.Saved.StoredInFit = t.Columns[j]
		default:
			t.Saved.StoredComputed = append(t.Saved.StoredComputed, t.Columns[j])
		}
		t.Columns = slices.Delete(t.Columns, j, j+1)
	}
}

// assemble makes a table of the fields' columns, without those that fulcrum added to a saved file.
func (r *reader) assemble(fields []*table.Column, rows int) *table.Table {
	t := &table.Table{Columns: slices.Clone(fields), Rows: rows}
	t.Reading.Origin, t.Reading.SampleRows = r.scanner, len(r.scanner.Layout.Rows)
	if r.scanner.Layout.Format1 {
		t.Saved.Version = 1
	}
	if r.marks == table.None {
		return t
	}
	marks := fields[r.marks]
	if r.heading.Version > 0 {
		t.Columns, t.Saved = slices.Delete(t.Columns, r.marks, r.marks+1), r.heading.Saved
		r.takeOutAdded(t)
		readMarks(t, marks)
		for _, c := range t.Columns {
			c.Added = t.Saved.Added
		}
		for _, name := range r.heading.Inputs {
			if j := table.MatchName(t.Names(), name); j != table.None {
				t.Columns[j].Altered = t.Saved.Deleted+len(t.Saved.Moved) > 0
			}
		}
		return t
	}
	dropped, ok := trueRows(marks)
	switch {
	case !ok:
	case r.options.Get(table.DroppedColumn) == "marks", len(dropped) == 0 && t.Saved.Version == 1:
		t.Columns, t.Saved.Dropped = slices.Delete(t.Columns, r.marks, r.marks+1), dropped
	case len(dropped) > 0:
		t.Reading.Doubts = []table.Doubt{r.doubtDropped(dropped)}
	}
	return t
}

// columnOfField gives each field's column in a table that assemble made, or None.
func (r *reader) columnOfField(t *table.Table) []int {
	var columns []int
	next := 0
	for _, name := range r.scanner.Layout.ColumnNames() {
		column := table.None
		if next < len(t.Columns) && t.Columns[next].Name == name {
			column, next = next, next+1
		}
		columns = append(columns, column)
	}
	return columns
}

func isFraction(v float64) bool { return v != 0 && v != 1 && !math.IsNaN(v) }

// trueRows lists the rows that are TRUE, if every other row is FALSE or blank.
func trueRows(c *table.Column) (rows []int, ok bool) {
	if c.Rows > 0 && c.Kind != table.Text && (!c.Form.Truth || slices.ContainsFunc(c.Values, isFraction)) {
		return nil, false
	}
	for row, text := range c.Written.All {
		if text == "TRUE" {
			rows = append(rows, row)
		} else if text != "FALSE" && text != "" {
			return nil, false
		}
	}
	return rows, true
}

func (r *reader) doubtDropped(rows []int) table.Doubt {
	q := &table.Question{
		Ask: `What is the column "dropped"?`,
		Cause: fmt.Sprintf(`the column "dropped", first TRUE %s, could be your own data, `+
			`or the marks with which fulcrum used to save dropped rows`,
			r.scanner.Layout.Text.Place.At(r.scanner.LineOf(rows[0]))),
		Answers: []table.Answer{
			table.DroppedColumn.Answer("data", "your data, with every row in the fit"),
			table.DroppedColumn.Answer("marks", "marks, with the TRUE rows out of the fit"),
		},
	}
	return func(_, _ *table.Column, fitted table.Fitted) *table.Question {
		if slices.ContainsFunc(rows, fitted) {
			return q
		}
		return nil
	}
}

// readMarks takes what each row's mark says.
func readMarks(t *table.Table, marks *table.Column) {
	names := t.Names()
	t.Saved.AddedUnder = map[int]string{}
	for row, text := range marks.Written.All {
		if text == "" || text == table.MarkNone {
			continue
		}
		for pair := range strings.SplitSeq(text, "&") {
			key, value, _ := strings.Cut(pair, "=")
			key, _ = url.QueryUnescape(key)
			value, _ = url.QueryUnescape(value)
			switch {
			case key == table.MarkDropped:
				t.Saved.Dropped = append(t.Saved.Dropped, row)
			case key == table.MarkAdded:
				t.Saved.Added = append(t.Saved.Added, row)
			case key == table.MarkUnder:
				t.Saved.AddedUnder[row] = value
			case key == table.MarkFiltered && slices.Contains(strings.Split(text, "&"), table.MarkAdded):
				t.Saved.AddedOutside = append(t.Saved.AddedOutside, row)
			default:
				kind, name, _ := strings.Cut(key, ".")
				if j := table.MatchName(names, name); j != table.None {
					readCellMark(t, row, j, kind+".", value)
				}
			}
		}
	}
}

// readCellMark takes what a mark says of one cell.
func readCellMark(t *table.Table, row, column int, kind, text string) {
	const maxDays = 1_000_000
	c := t.Columns[column]
	value, ok := cell.Typed(c.Kind, text)
	if !ok {
		value = math.NaN()
	}
	switch {
	case kind == table.MarkWas:
		t.Saved.Moved = append(t.Saved.Moved, table.Move{Row: row, Column: column, Old: value})
	case row >= len(c.Values) || c.Rows != t.Rows: // it holds text, or was not kept
	case kind == table.MarkIs && math.IsNaN(c.Values[row]):
		c.Values[row] = value
	case kind == table.MarkDays:
		days, _ := strconv.Atoi(text)
		c.Values[row] = cell.AddDays(c.Values[row], min(days, maxDays))
	}
}

// isAsSaved reports whether the file is a saved one that has gained no rows, so that all of them are data.
func (r *reader) isAsSaved(t *table.Table) bool {
	return r.heading.Version > 0 && t.Rows <= r.heading.Rows
}
