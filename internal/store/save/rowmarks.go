package save

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
)

// rowMarks is the cells of a saved file's last column, which say what was done to each row.
type rowMarks struct {
	set     *points.Set
	altered map[int]string
	deleted int
}

func newMarks(s *study.Study) rowMarks {
	all := s.Alterations()
	m := rowMarks{set: s.Set, altered: map[int]string{}, deleted: all.Deleted}
	for _, row := range all.Added {
		m.altered[row] = table.MarkAdded
		if filter := s.AddedUnder(row); filter != "" && filter != s.Analysis.Where {
			m.altered[row] += "&" + table.MarkUnder + "=" + url.QueryEscape(filter)
		}
	}
	for _, moved := range all.Moved {
		was := valueMark(table.MarkWas, s.Column(moved.Column), moved.Old)
		m.altered[moved.Row] = joinMarks(m.altered[moved.Row], was)
	}
	for j, c := range s.Source.Table.Columns {
		if len(c.Codes) == 0 {
			continue
		}
		for row, v := range s.Values(j) {
			if slices.Contains(c.Codes, v) {
				m.altered[row] = joinMarks(m.altered[row], valueMark(table.MarkIs, c, v))
			}
		}
	}
	return m
}

func valueMark(kind string, c *table.Column, v float64) string {
	return url.QueryEscape(kind+c.Name) + "=" + url.QueryEscape(table.FormatValue(c.Kind, v))
}

func (m rowMarks) of(row int) string {
	mark := m.altered[row]
	if m.set.Verdict(row) != points.Passes {
		mark = joinMarks(table.MarkFiltered, mark)
	}
	if m.set.At(row).State == points.Dropped {
		mark = joinMarks(table.MarkDropped, mark)
	}
	return mark
}

func joinMarks(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "&" + b
}

// daysMark keeps a time's day, which the rows' order would no longer show once some are moved or deleted.
func daysMark(field *field, row int, source *table.Line) string {
	if field.index >= len(source.Fields) {
		return ""
	}
	days := math.Round(field.column.Values[row] - field.column.Form.ValueOf(source.Fields[field.index]))
	if !(days > 0) {
		return ""
	}
	return url.QueryEscape(table.MarkDays+field.column.Name) + "=" + strconv.Itoa(int(days))
}

// newHeading holds the analysis, and the options under which the file gives these values.
func (f *file) newHeading() table.Heading {
	t, a := f.Table, f.Analysis
	// The units of a row under the header would be lost with it.
	if x := t.Columns[a.X]; x.Unit != x.Form.Unit {
		a.XUnit = cmp.Or(a.XUnit, x.Unit)
	}
	if y := t.Columns[a.Y]; y.Unit != y.Form.Unit {
		a.YUnit = cmp.Or(a.YUnit, y.Unit)
	}
	h := table.Heading{Rows: f.Set.Len() - f.Set.DeletedCount()}
	h.Analysis, h.Deleted = a.Named(t.Names()), f.marks.deleted
	for _, s := range t.Reading.InForce {
		if slices.Contains([]table.Flag{table.DateOrder, table.FirstYear, table.Missing, table.ReadAs, table.Subtotals},
			s.Flag) ||
			s.Flag == table.Decimal && f.style.Separator != "" {
			h.Options = append(h.Options, s)
		}
	}
	inUse := append(a.All(), a.Mentioned(t)...)
	for _, j := range f.Inputs(a.Mentioned(t)...) {
		h.Inputs = append(h.Inputs, t.Columns[j].Name)
	}
	for j, c := range f.Source.Table.Columns {
		if slices.Contains(inUse, j) || len(f.Changes(j)) > 0 || c.Form.Times || c.Notated {
			h.Options = h.Options.With(f.keptKind(j)...).With(c.Settled...).With(f.noCodes(j, h.Options)...)
		}
	}
	if !f.hasHeader() {
		h.Options = append(h.Options, table.HeaderRow.Is("0"))
	}
	if f.style.RowNames > 0 {
		h.Options = append(h.Options, table.Align.Is("right"))
	}
	if f.style.Separator == "gaps" {
		h.Options = append(h.Options, table.Delimiter.Is("gaps"))
	}
	return h
}

// keptKind says what a column holds, if the rows that are left might show another kind.
func (f *file) keptKind(j int) []table.Setting {
	c := f.Column(j)
	inUse := f.Analysis.Columns
	inUse.Label = table.None // a label is the same whatever its kind
	isRead := slices.Contains(append(inUse.All(), f.Analysis.Mentioned(f.Table)...), j)
	if f.Set.DeletedCount() == 0 || len(c.Settled) > 0 || !isRead {
		return nil
	}
	for row, v := range c.Values {
		if !math.IsNaN(v) && f.Set.At(row).State != points.Deleted {
			return nil
		}
	}
	form := map[table.Kind]string{table.Text: "text", table.Number: "number", table.Date: "date"}[c.Kind]
	return []table.Setting{table.ReadAs.Is(c.Name + "=" + form)}
}

// noCodes says that a column's numbers are all real, if one of them could be taken for a code.
func (f *file) noCodes(j int, options table.Options) []table.Setting {
	c := f.Column(j)
	isCode := func(v float64) bool {
		usual, _ := cell.IsCode(v)
		return usual
	}
	isTold := func(s table.Setting) bool {
		name, _ := s.CutColumn()
		return s.Flag == table.Missing && (name == "" || name == c.Name)
	}
	if c.Kind != table.Number || c.Question != nil || slices.ContainsFunc(options, isTold) ||
		!slices.ContainsFunc(f.Values(j), isCode) {
		return nil
	}
	return []table.Setting{table.Missing.Is(c.Name + "=none")}
}
