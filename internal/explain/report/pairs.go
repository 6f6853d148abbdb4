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
	var undefined []*pairs.Pair
	for row := range k {
		names[row], r[row], n[row] = name(row), make([]any, k), make([]int, k)
		for x := range k {
			pair := m.At(x, row)
			n[row][x] = pair.N
			if pair.R.OK() {
				r[row][x] = pair.R.V
			} else if x <= row {
				undefined = append(undefined, pair)
			}
		}
	}
	named := func(pair *pairs.Pair, more ...doc.Member) doc.Object {
		return append(doc.Object{{"x", name(pair.X)}, {"y", name(pair.Y)}}, more...)
	}
	o := &object{}
	o.set("schema", schema)
	method := "pearson"
	if m.Spearman {
		method = "spearman"
	}
	o.set("method", method)
	o.setFormulas(m.Data)
	if a := m.Data.Analysis; a.Weight != table.None {
		o.set("weight", m.Data.Column(a.Weight).Name)
	} else if a.Count != table.None {
		o.set("count", m.Data.Column(a.Count).Name)
	}
	o.set("columns", names)
	o.set("r", r)
	o.set("n", n)
	if y != table.None {
		o.set("ranked", each(slices.Values(m.Ranked(y)), func(pair *pairs.Pair) doc.Object {
			return named(pair, doc.Member{"r", r[pair.Y][pair.X]}, doc.Member{"n", pair.N})
		}))
	}
	o.set("marks", each(slices.Values(m.Marked()), func(pair *pairs.Pair) doc.Object {
		mark := named(pair, doc.Member{"kind", pair.Mark.Kind}, doc.Member{"text", m.MarkText(pair)})
		switch pair.Mark.Kind {
		case pairs.OneRow:
			mark = append(mark, doc.Member{"row", pair.Mark.Rows[0] + 1})
		case pairs.FewRows:
			mark = append(mark, doc.Member{"rows", numbered(pair.Mark.Rows)})
		case pairs.Groups:
			mark = append(mark, doc.Member{"group", m.Data.Column(pair.Mark.Column).Name})
		}
		return mark
	}))
	o.set("undefined", each(slices.Values(undefined),
		func(pair *pairs.Pair) doc.Object { return named(pair, doc.Member{"why", m.Why(pair)}) }))
	return o.members
}
