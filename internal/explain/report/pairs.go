package report

import (
	"fmt"
	"slices"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/format"
)

// Pairs is the report of a matrix. Y is a place in its columns to rank the others against, or table.None.
type Pairs struct {
	Matrix *pairtext.Matrix
	Y      int
}

// Compose implements [doc.Report].
func (all Pairs) Compose(p doc.Page) {
	m, y := all.Matrix, all.Y
	marked := m.Marked()
	figure := func(pair *pairs.Pair) string {
		sign := (pairtext.Sign(pair.Mark.Kind) + " ")[:1]
		if !pair.R.OK() {
			return "none "
		}
		return format.Unit(pair.R.V) + sign
	}
	if y == table.None {
		p.Add(doc.Title(fmt.Sprintf("%s: all pairs of %s, %s",
			m.Data.DataTitle(), format.Plural(len(m.Columns), "column"), m.CountText())))
		writeMatrix(p, m, m.Measure()+", with x across and y down", figure)
		if fewest, most := m.Counts(); fewest < most {
			writeMatrix(p, m, "n", func(pair *pairs.Pair) string { return format.Count(pair.N) + " " })
		}
	} else {
		p.Add(doc.Title(fmt.Sprintf("%s: %s against each other column", m.Data.DataTitle(), m.Names[y])))
		ranking := doc.Table{Headings: []string{"column", m.Measure() + " ", "n"}}
		for _, pair := range m.Ranked(y) {
			ranking.Rows = append(ranking.Rows, []string{m.Names[pair.X], figure(pair), format.Count(pair.N)})
		}
		p.Add(doc.Heading("Strongest first"), ranking)
		marked = slices.DeleteFunc(m.Ranked(y), func(pair *pairs.Pair) bool { return pair.Mark.Kind == "" })
	}
	if len(marked) > 0 {
		const maxListed = 60
		var items []string
		for _, pair := range marked[:min(len(marked), maxListed)] {
			items = append(items, fmt.Sprintf("%s, %s. %s", m.Title(pair), m.Figures(pair), m.MarkText(pair)))
		}
		if more := len(marked) - maxListed; more > 0 {
			items = append(items, fmt.Sprintf("And %s; --json lists them all.", format.Plural(more, "more pair")))
		}
		p.Add(doc.Heading("Where r misleads: "+m.Key()), doc.List(items))
	}
	if notes := m.Notes(); len(notes) > 0 {
		p.Add(doc.Heading("Data"), doc.List(notes))
	}
}

// writeMatrix numbers the columns, and splits them into as many tables as the page needs.
func writeMatrix(p doc.Page, m *pairtext.Matrix, heading string, cell func(*pairs.Pair) string) {
	const longestName, cellWidth = 24, 9
	labels, widest := make([]string, len(m.Names)), 0
	for i, name := range m.Names {
		labels[i] = fmt.Sprintf("%*d %s", len(fmt.Sprint(len(m.Names))), i+1, format.Cut(name, longestName, "…"))
		widest = max(widest, format.Width(labels[i]))
	}
	perTable := max(1, (p.Width()-4-widest)/cellWidth)
	for first := 0; first < len(labels); first += perTable {
		t := doc.Table{Headings: []string{""}}
		last := min(first+perTable, len(labels))
		for x := first; x < last; x++ {
			t.Headings = append(t.Headings, fmt.Sprint(x+1, " "))
		}
		for y, label := range labels {
			row := []string{label}
			for x := first; x < last; x++ {
				if x == y {
					row = append(row, ". ")
				} else {
					row = append(row, cell(m.At(x, y)))
				}
			}
			t.Rows = append(t.Rows, row)
		}
		if len(labels) > perTable {
			p.Add(doc.Heading(fmt.Sprintf("%s: columns %d to %d", heading, first+1, last)))
		} else {
			p.Add(doc.Heading(heading))
		}
		p.Add(t)
	}
}

// Object implements [doc.Report].
func (all Pairs) Object() doc.Object {
	m, y := all.Matrix, all.Y
	k := len(m.Columns)
	name := func(i int) string { return m.Data.Column(m.Columns[i]).Name }
	names, r, n := make([]string, k), make([][]any, k), make([][]int, k)
	var withoutR []*pairs.Pair
	for row := range k {
		names[row] = name(row)
		for x := range k {
			pair := m.At(x, row)
			r[row], n[row] = append(r[row], when(pair.R.OK(), pair.R.V)), append(n[row], pair.N)
			if !pair.R.OK() && x <= row {
				withoutR = append(withoutR, pair)
			}
		}
	}
	method := "pearson"
	if m.Spearman {
		method = "spearman"
	}
	var ranked any
	if y != table.None {
		ranked = list(m.Ranked(y), func(pair *pairs.Pair) doc.Object {
			return doc.Object{{"x", name(pair.X)}, {"y", name(y)}, {"r", r[y][pair.X]}, {"n", pair.N}}
		})
	}
	return present(doc.Object{{"schema", schema}, {"method", method}}, formulaMembers(m.Data), weightMembers(m.Data),
		doc.Object{
			{"columns", names}, {"r", r}, {"n", n}, {"ranked", ranked},
			{"marks", list(m.Marked(), func(pair *pairs.Pair) doc.Object {
				mark := pair.Mark
				o := doc.Object{{"x", name(pair.X)}, {"y", name(pair.Y)},
					{"kind", mark.Kind}, {"text", m.MarkText(pair)}}
				switch mark.Kind {
				case pairs.OneRow:
					o = append(o, doc.Member{"row", mark.Rows[0] + 1})
				case pairs.FewRows:
					o = append(o, doc.Member{"rows", numbered(mark.Rows)})
				case pairs.Groups:
					o = append(o, doc.Member{"group", m.Data.Column(mark.Column).Name})
				}
				return o
			})},
			{"undefined", list(withoutR, func(pair *pairs.Pair) doc.Object {
				return doc.Object{{"x", name(pair.X)}, {"y", name(pair.Y)}, {"why", m.Why(pair)}}
			})},
		})
}
