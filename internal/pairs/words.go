package pairs

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Sign is the character that follows a marked r.
func (k MarkKind) Sign() string { return map[MarkKind]string{OneRow: "!", Groups: "g", Bend: "~"}[k] }

// Key explains the signs that the matrix has; "" if it has none.
func (m *Matrix) Key() string {
	if m.isWeighted() {
		return "not checked, as rows are weighted"
	}
	var parts []string
	for i, kind := range []MarkKind{OneRow, Groups, Bend} {
		if slices.ContainsFunc(m.pairs, func(p Pair) bool { return p.Mark.Kind == kind }) {
			parts = append(parts, kind.Sign()+" "+[]string{"one row", "groups", "bend"}[i])
		}
	}
	return strings.Join(parts, "  ")
}

// Measure names the statistic.
func (m *Matrix) Measure() string {
	switch {
	case m.Spearman:
		return "Spearman's r"
	case m.isWeighted():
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
func (m *Matrix) Title(p *Pair) string { return m.Names[p.Y] + " against " + m.Names[p.X] }

// Figures gives a pair's r and n, or says why it has no r.
func (m *Matrix) Figures(p *Pair) string {
	n := "n = " + format.Count(p.N)
	if p.R.OK() {
		return format.Is(m.Measure(), format.Unit(p.R.V)) + ", " + n
	}
	return "no r, " + n + ": " + m.Why(p)
}

// Why says why a pair has no r.
func (m *Matrix) Why(p *Pair) string {
	switch p.R.Why {
	case stats.ConstantX, stats.ConstantY:
		return "one of the two does not vary"
	}
	return explain.Reason(p.R.Why)
}

// MarkText says why a pair's r misleads; "" if it has no mark.
func (m *Matrix) MarkText(p *Pair) string {
	switch mark := p.Mark; mark.Kind {
	case OneRow:
		row := explain.New(m.Data).Name(mark.Row)
		if !mark.R.OK() {
			return fmt.Sprintf("One row makes this r: without %s there is none.", row)
		}
		does := "strengthens"
		switch kept := mark.R.V / p.R.V; { // the share of r that is left without it
		case math.Abs(kept) < 0.5:
			does = "makes"
		case kept < 0:
			does = "turns the sign of"
		case kept > 1:
			does = "weakens"
		}
		return fmt.Sprintf("One row %s this r: without %s it is %s.", does, row, format.Unit(mark.R.V))
	case Groups:
		column := format.Name(m.Data.Column(mark.Column).Name)
		if m.Spearman {
			return fmt.Sprintf("Groups reverse this r: among rows of the same %s, the ranks go the other way.", column)
		}
		return fmt.Sprintf("Groups reverse this r: among rows of the same %s it is %s.", column, format.Signed(format.Unit(mark.R.V)))
	case Bend:
		if m.Spearman {
			return "The ranks bend, so this r understates how the two are related."
		}
		return "The data bend, and r measures only the straight part."
	}
	return ""
}

// Counts gives the fewest and the most rows that any pair has.
func (m *Matrix) Counts() (fewest, most int) {
	fewest = m.Data.Set.Len()
	for _, p := range m.pairs {
		if p.X != p.Y {
			fewest, most = min(fewest, p.N), max(most, p.N)
		}
	}
	return fewest, most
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
	notes := []string{s.FilterText(), s.DefinitionsText()}
	if m.isWeighted() {
		notes = append(notes, "Rows are weighted by "+s.WeightName()+", so no r has been checked for outliers, groups or bends.")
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
	return slices.DeleteFunc(append(notes, m.DoubtText()), func(note string) bool { return note == "" })
}

// DoubtText names the columns that are left out until a question is answered; "" if there are none.
func (m *Matrix) DoubtText() string {
	var names []string
	for _, j := range slices.Sorted(maps.Keys(m.InDoubt)) {
		names = append(names, format.Name(m.Data.Column(j).Name))
	}
	if names == nil {
		return ""
	}
	return "Left out because the reading is in doubt: " + format.List(names[:min(len(names), 8)], len(names)) + "."
}
