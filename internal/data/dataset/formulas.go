package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/parallel"
)

// maxComputed is the limit on computed columns.
const maxComputed = 32

// Definition is a computed column.
type Definition struct{ Name, Formula string }

// ParseDefinition reads "ratio = a / b". A formula alone is its own name.
func ParseDefinition(text string) Definition {
	name, body := formula.CutName(strings.NewReplacer("\n", " ", "\r", " ").Replace(text))
	return Definition{cmp.Or(name, body), body}
}

func (d Definition) String() string { return formula.Spell(d.Name) + " = " + d.Formula }

// Definitions lists the computed columns. They follow the table's own columns, in this order.
func (s Settings) Definitions() (all []Definition) {
	for line := range strings.Lines(s.Computed) {
		all = append(all, ParseDefinition(line))
	}
	return all
}

// HasFormulas reports whether there is a filter or a computed column.
func (s Settings) HasFormulas() bool { return s.Where != "" || s.Computed != "" }

// Define adds computed columns, each in place of any that has its name.
func (s *Settings) Define(definitions ...Definition) {
	all := s.Definitions()
	for _, d := range definitions {
		if i := slices.IndexFunc(all, func(other Definition) bool { return other.Name == d.Name }); i >= 0 {
			all[i] = d
		} else {
			all = append(all, d)
		}
	}
	s.setDefinitions(all)
}

func (s *Settings) setDefinitions(all []Definition) {
	lines := make([]string, len(all))
	for i, d := range all {
		lines[i] = d.String()
	}
	s.Computed = strings.Join(lines, "\n")
}

// Redefined puts a definition in place of the computed column at an index of the
// table, or adds it at the index after the last. A definition that is zero removes the column.
func (a Analysis) Redefined(t *table.Table, column int, d Definition) (Analysis, error) {
	all, i := a.Definitions(), column-len(t.Columns)
	if d != (Definition{}) {
		a.setDefinitions(slices.Replace(all, i, min(i+1, len(all)), d))
		return a, nil
	}
	if i == len(all) {
		return a, errNoDefinition
	}
	if column == a.X || column == a.Y {
		return a, fmt.Errorf("%s is on the chart; choose another column for its axis first", table.Quote(all[i].Name))
	}
	a.setDefinitions(slices.Delete(all, i, i+1))
	for _, role := range Roles {
		if used := a.Of(role); *used == column {
			*used = table.None
		} else if *used > column {
			*used--
		}
	}
	return a, nil
}

// FormulaError is a mistake in a filter or a computed column.
type FormulaError struct {
	Of   string // "the filter", or the column's name in quotes
	Text string
	Err  error
}

func (e *FormulaError) Error() string { return fmt.Sprintf("in %s, %v", e.Of, e.Err) }
func (e *FormulaError) Unwrap() error { return e.Err }

// formulas is a filter and computed columns, compiled for a table. It never changes.
type formulas struct {
	where, definitions string // what was compiled
	// table has the computed columns after the first own.
	table    *table.Table
	own      int
	computed []*formula.Formula
	sources  [][]int          // for each of them, the table's own columns that it comes from
	filter   *formula.Formula // or nil
	verdicts []points.Verdict // of the rows as loaded; nil if all pass
}

// outline compiles the formulas and works out no values. After a mistake, it still has every column by name.
func (s Settings) outline(t *table.Table) (*formulas, error) {
	return s.compile(context.Background(), t, 0)
}

// Analysed is a clone with another analysis, or the error of [Analysis.Check]. It stops when ctx ends.
func (d *Dataset) Analysed(ctx context.Context, a Analysis) (*Dataset, error) {
	t := d.source.Table
	if err := cmp.Or(a.check(ctx, t), a.checkNewFilter(d.Analysis().Where, t)); err != nil {
		return nil, err
	}
	clone := d.Clone()
	clone.prepared = d.formulasFor(ctx, a)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	clone.SetAnalysis(a)
	return clone, nil
}

// Reuse spares the next SetAnalysis from working out the formulas that a clone has.
func (d *Dataset) Reuse(clone *Dataset) {
	if clone.source == d.source {
		d.prepared = clone.formulas
	}
}

// formulasFor works out an analysis's formulas, unless that has been done.
func (d *Dataset) formulasFor(ctx context.Context, a Analysis) *formulas {
	for _, f := range []*formulas{d.formulas, d.prepared} {
		if f != nil && f.where == a.Where && f.definitions == a.Computed {
			return f
		}
	}
	f, _ := a.compile(ctx, d.source.Table, d.source.Table.Rows) // it has passed Check
	return f
}

// compile works out the values of the first rows, until ctx ends.
func (s Settings) compile(ctx context.Context, t *table.Table, rows int) (_ *formulas, first error) {
	f := &formulas{where: s.Where, definitions: s.Computed, table: t, own: len(t.Columns)}
	definitions := s.Definitions()
	if len(definitions) > maxComputed {
		return f, fmt.Errorf("there can be %d computed columns at most", maxComputed)
	}
	if definitions != nil {
		f.table = new(*t)
		f.table.Columns = slices.Clip(t.Columns)
	}
	for _, d := range definitions {
		compiled, err := formula.Compile(d.Formula, f.table.Columns)
		if slices.ContainsFunc(f.table.Names(), func(name string) bool { return strings.EqualFold(name, d.Name) }) {
			first = cmp.Or(first, errNameTaken(d))
		} else if err != nil {
			first = cmp.Or[error](first, &FormulaError{"the formula for " + table.Quote(d.Name), d.Formula, err})
		}
		column := &table.Column{Kind: table.Number}
		var sources []int
		if err == nil {
			column, sources = computeColumn(ctx, compiled, rows), f.inputs(compiled.Inputs...)
		}
		column.Name, column.Formula, f.sources = d.Name, d.Formula, append(f.sources, sources)
		f.computed, f.table.Columns = append(f.computed, compiled), append(f.table.Columns, column)
	}
	if s.Where == "" {
		return f, first
	}
	var err error
	f.filter, err = formula.CompileTest(s.Where, f.table.Columns)
	if err != nil {
		return f, cmp.Or[error](first, &FormulaError{"the filter", s.Where, err})
	}
	f.verdicts = eachRow(ctx, rows, func(r formula.Row) points.Verdict { return verdictOf(f.filter.Number(r)) })
	return f, first
}

var errNoDefinition = errors.New("a computed column is written as name = formula")

func errNameTaken(d Definition) error {
	if d.Name == d.Formula {
		return errNoDefinition
	}
	return fmt.Errorf("there is already a column %s; give the computed one another name", table.Quote(d.Name))
}

// asTwoValues says how to plot a text column that has two values; "" for any other.
func asTwoValues(c *table.Column) string {
	values := c.Distinct(3, c.Rows)
	if len(values) != 2 {
		return ""
	}
	test := formula.Spell("is_"+values[1]) + " = " + formula.Spell(c.Name) + " == " + table.Quote(values[1])
	return "; to compare its two values, plot a computed column: --column " + table.ShellWord(test)
}

// eachRow leaves the rest of the results zero once ctx ends.
func eachRow[T any](ctx context.Context, rows int, of func(formula.Row) T) []T {
	const run = 512 // rows, of which the longest formula takes a few milliseconds
	results := make([]T, rows)
	_ = parallel.Run(ctx, (rows+run-1)/run, parallel.Workers(rows/points.BlockSize), func(_, k int) {
		for row := k * run; row < min(rows, (k+1)*run); row++ {
			results[row] = of(formula.Row{Index: row})
		}
	})
	return results
}

func computeColumn(ctx context.Context, f *formula.Formula, rows int) *table.Column {
	if f.Kind() == formula.Text {
		return table.Texts("", eachRow(ctx, rows, f.Text))
	}
	values := eachRow(ctx, rows, func(r formula.Row) float64 { return finite(f.Number(r)) })
	column := table.Numbers("", values)
	switch f.Kind() {
	case formula.Date:
		column.Kind, column.Zone = table.Date, f.Zone()
	case formula.Truth:
		names := map[float64]string{0: "FALSE", 1: "TRUE"}
		name := func(r formula.Row) string { return names[values[r.Index]] }
		column.Written = table.Texts("", eachRow(ctx, rows, name)).Written
		column.Form.Truth = true
	}
	return column
}

// finite makes the result of a division by zero, or the logarithm of zero, a missing value.
func finite(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}

func verdictOf(truth float64) points.Verdict {
	switch truth {
	case 1:
		return points.Passes
	case 0:
		return points.Fails
	}
	return points.Unknown
}

// row is a row with edited cells, and with its computed cells worked out from them.
func (f *formulas) row(index int, edited map[int]float64) formula.Row {
	r := formula.Row{Index: index, Edited: edited, EditedText: map[int]string{}}
	for i, computed := range f.computed {
		if computed.Kind() == formula.Text {
			r.EditedText[f.own+i] = computed.Text(r)
		} else {
			r.Edited[f.own+i] = finite(computed.Number(r))
		}
	}
	return r
}

// inputs lists the table's own columns from which some columns come.
func (f *formulas) inputs(columns ...int) (own []int) {
	for _, j := range columns {
		if j >= f.own {
			own = append(own, f.sources[j-f.own]...)
		} else if j != table.None {
			own = append(own, j)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(own)))
}

// readsWords reports whether some formula takes a numeric column as text.
func (f *formulas) readsWords(c *table.Column) bool {
	reads := func(one *formula.Formula) bool { return one != nil && slices.Contains(one.Worded, c) }
	return reads(f.filter) || slices.ContainsFunc(f.computed, reads)
}

// standIns replaces a computed x or y with columns that it comes from, since the reader's doubts know only those.
func (f *formulas) standIns(x, y int) (int, int) {
	own := f.inputs(x, y)
	switch {
	case x < f.own && y < f.own:
		return x, y
	case len(own) == 0:
		return 0, 0
	}
	return own[0], own[len(own)-1]
}

// Mentioned lists the table's own columns that the formulas name.
func (s Settings) Mentioned(t *table.Table) []int {
	names := t.Names()
	columns := formula.Mentioned(s.Where, names)
	for _, d := range s.Definitions() {
		columns = append(columns, formula.Mentioned(d.Formula, names)...)
	}
	return columns
}

// checkNewFilter refuses a filter that would merge two codes, unless it is the one that was in force.
func (s Settings) checkNewFilter(old string, t *table.Table) error {
	if s.Where == "" || s.Where == old {
		return nil
	}
	if f, err := s.outline(t); err == nil { // Check reports a mistake
		if err := f.filter.CheckCodes(); err != nil {
			return &FormulaError{"the filter", s.Where, err}
		}
	}
	return nil
}
