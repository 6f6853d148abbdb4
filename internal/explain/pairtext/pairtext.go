// Package pairtext words the correlations of all pairs.
package pairtext

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Matrix is a matrix with the names of its columns, and its sentences.
type Matrix struct {
	*pairs.Matrix
	Names []string // safe to show
}

// New is [pairs.New].
func New(ctx context.Context, data dataset.Snapshot, spearman bool) (*Matrix, error) {
	found, err := pairs.New(ctx, data, spearman)
	switch count, tooMany := errors.AsType[pairs.TooManyColumns](err); {
	case tooMany:
		return nil, fmt.Errorf("there are %s numeric columns, and a matrix can have %d",
			format.Count(int(count)), pairs.MaxColumns)
	case errors.Is(err, pairs.WeightedRanks):
		return nil, errors.New("ranks take no weights or counts, so there is no Spearman's r")
	case err != nil:
		return nil, err
	}
	m := &Matrix{Matrix: found}
	for _, j := range found.Columns {
		m.Names = append(m.Names, format.Name(data.Column(j).Name))
	}
	return m, nil
}

// Sign is the character that follows a marked r.
func Sign(kind pairs.MarkKind) string {
	return map[pairs.MarkKind]string{
		pairs.OneRow: "!", pairs.FewRows: "*", pairs.Groups: "g", pairs.Bend: "~",
	}[kind]
}

var rowEffects = map[pairs.Effect]string{
	pairs.Makes:       "One row makes this r: without %s it is %s.",
	pairs.TurnsSign:   "One row turns the sign of this r: without %s it is %s.",
	pairs.Weakens:     "One row weakens this r: without %s it is %s.",
	pairs.Strengthens: "One row strengthens this r: without %s it is %s.",
}

var fewRowsEffects = map[pairs.Effect]string{
	pairs.Makes:       "A few rows that lie apart make this r: without %s it is %s.",
	pairs.TurnsSign:   "A few rows that lie apart turn the sign of this r: without %s it is %s.",
	pairs.Weakens:     "A few rows that lie apart weaken this r: without %s it is %s.",
	pairs.Strengthens: "A few rows that lie apart strengthen this r: without %s it is %s.",
}

// Key explains the signs that the matrix has; "" if it has none.
func (m *Matrix) Key() string {
	if m.IsWeighted() {
		return "not checked, as rows are weighted"
	}
	var parts []string
	for i, kind := range []pairs.MarkKind{pairs.OneRow, pairs.FewRows, pairs.Groups, pairs.Bend} {
		if m.Has(kind) {
			parts = append(parts, Sign(kind)+" "+[]string{"one row", "a few rows", "groups", "bend"}[i])
		}
	}
	return strings.Join(parts, "  ")
}

// Measure names the statistic.
func (m *Matrix) Measure() string {
	switch {
	case m.Spearman:
		return "Spearman's r"
	case m.IsWeighted():
		return "weighted r"
	}
	return "r"
}

// Short is r to two decimals. Only an exact line shows as 1.00.
func Short(r stats.Value) string {
	switch {
	case !r.OK():
		return "none"
	case math.Abs(r.V) == 1:
		return format.Decimals(r.V, 2)
	}
	return format.Decimals(max(-0.99, min(r.V, 0.99)), 2)
}

// Title names a pair.
func (m *Matrix) Title(p *pairs.Pair) string { return m.Names[p.Y] + " against " + m.Names[p.X] }

// Figures gives a pair's r and n, or says why it has no r.
func (m *Matrix) Figures(p *pairs.Pair) string {
	n := "n = " + format.Count(p.N)
	if p.R.OK() {
		return format.Is(m.Measure(), format.Unit(p.R.V)) + ", " + n
	}
	return "no r, " + n + ": " + m.Why(p)
}

// Why says why a pair has no r.
func (m *Matrix) Why(p *pairs.Pair) string {
	switch p.R.Why {
	case stats.ConstantX, stats.ConstantY:
		return "one of the two does not vary"
	}
	return explain.Reason(p.R.Why)
}

// MarkText says why a pair's r misleads; "" if it has no mark.
func (m *Matrix) MarkText(p *pairs.Pair) string {
	switch mark := p.Mark; mark.Kind {
	case pairs.OneRow:
		row := explain.New(m.Data).Name(mark.Rows...)
		if !mark.R.OK() {
			return fmt.Sprintf("One row makes this r: without %s there is none.", row)
		}
		return fmt.Sprintf(rowEffects[p.RowEffect()], row, format.Unit(mark.R.V))
	case pairs.FewRows:
		return fmt.Sprintf(fewRowsEffects[p.RowEffect()], explain.New(m.Data).Name(mark.Rows...), format.Unit(mark.R.V))
	case pairs.Groups:
		column := format.Name(m.Data.Column(mark.Column).Name)
		if m.Spearman {
			return fmt.Sprintf("Groups reverse this r: among rows of the same %s, the ranks go the other way.", column)
		}
		return fmt.Sprintf("Groups reverse this r: among rows of the same %s it is %s.",
			column, format.Signed(format.Unit(mark.R.V)))
	case pairs.Bend:
		if m.Spearman {
			return "The ranks bend, so this r understates how the two are related."
		}
		return "The data bend, and r measures only the straight part."
	}
	return ""
}

// CountText is "n = 342", or "n = 111 to 153".
func (m *Matrix) CountText() string {
	fewest, most := m.Counts()
	if fewest == most {
		return "n = " + format.Count(most)
	}
	return "n = " + format.Count(fewest) + " to " + format.Count(most)
}

// Notes says which rows and columns are not in the matrix. It walks the data.
func (m *Matrix) Notes() []string {
	s := explain.New(m.Data)
	notes := []string{provenance.FilterText(s), provenance.DefinitionsText(s)}
	if m.IsWeighted() {
		notes = append(notes, "Rows are weighted by "+s.WeightName()+", so no r has been checked for outliers, "+
			"groups or bends.")
	}
	dropped := 0
	for p := range m.Data.Set.All() {
		if p.State == points.Dropped && m.Data.Set.Includes(p.Row) {
			dropped++
		}
	}
	if dropped > 0 {
		notes = append(notes, "Left out as dropped: "+format.Plural(dropped, "row")+".")
	}
	if all := m.Data.Alterations(); len(all.Moved)+len(all.Added)+all.Deleted > 0 {
		notes = append(notes, "The data have been edited.")
	}
	if fewest, most := m.Counts(); fewest < most {
		notes = append(notes, "Each pair uses the rows that have both its values.")
	}
	return explain.Said(append(notes, m.DoubtText())...)
}

// DoubtText names the columns that are left out until a question is answered; "" if there are none.
func (m *Matrix) DoubtText() string {
	if len(m.InDoubt) == 0 {
		return ""
	}
	return "Left out because the reading is in doubt: " +
		format.Some(slices.Sorted(maps.Keys(m.InDoubt)), 8, explain.New(m.Data).ColumnName) + "."
}
