package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
)

// WritePairs writes a matrix. y is a place in its columns to rank the others against, or table.None.
func WritePairs(w io.Writer, m *pairtext.Matrix, y int, form Form, pen Pen) error {
	out := bufio.NewWriter(w)
	switch form {
	case JSON:
		encoder{out, pen.Spell("é") != "é"}.object(pairsObject(m, y), "")
		_ = out.WriteByte('\n')
	case Markdown:
		composePairs(&markdownPage{out, pen}, m, y)
	default:
		composePairs(&textPage{out: out, pen: pen}, m, y)
	}
	return out.Flush() // which returns any earlier error too
}

func composePairs(p page, m *pairtext.Matrix, y int) {
	marked := m.Marked()
	figure := func(pair *pairs.Pair) string {
		sign := (pairtext.Sign(pair.Mark.Kind) + " ")[:1]
		if !pair.R.OK() {
			return "none "
		}
		return format.Unit(pair.R.V) + sign
	}
	if y == table.None {
		p.title(fmt.Sprintf("%s: all pairs of %s, %s", m.Data.DataTitle(), format.Plural(len(m.Columns), "column"), m.CountText()))
		writeMatrix(p, m, m.Measure()+", with x across and y down", figure)
		if fewest, most := m.Counts(); fewest < most {
			writeMatrix(p, m, "n", func(pair *pairs.Pair) string { return format.Count(pair.N) + " " })
		}
	} else {
		p.title(fmt.Sprintf("%s: %s against each other column", m.Data.DataTitle(), m.Names[y]))
		ranking := explain.Table{Headings: []string{"column", m.Measure() + " ", "n"}}
		for _, pair := range m.Ranked(y) {
			ranking.Rows = append(ranking.Rows, []string{m.Names[pair.X], figure(pair), format.Count(pair.N)})
		}
		p.heading("Strongest first")
		p.table(ranking)
		marked = slices.DeleteFunc(m.Ranked(y), func(pair *pairs.Pair) bool { return pair.Mark.Kind == "" })
	}
	if len(marked) > 0 {
		const mostListed = 60
		var items []string
		for _, pair := range marked[:min(len(marked), mostListed)] {
			items = append(items, fmt.Sprintf("%s, %s. %s", m.Title(pair), m.Figures(pair), m.MarkText(pair)))
		}
		if more := len(marked) - mostListed; more > 0 {
			items = append(items, fmt.Sprintf("And %s; --json lists them all.", format.Plural(more, "more pair")))
		}
		p.heading("Where r misleads: " + m.Key())
		p.list(items)
	}
	if notes := m.Notes(); len(notes) > 0 {
		p.heading("Data")
		p.list(notes)
	}
}

// writeMatrix numbers the columns, and splits them into as many tables as the page needs.
func writeMatrix(p page, m *pairtext.Matrix, heading string, cell func(*pairs.Pair) string) {
	const longestName, cellWidth = 24, 9
	labels, widest := make([]string, len(m.Names)), 0
	for i, name := range m.Names {
		labels[i] = fmt.Sprintf("%*d %s", len(fmt.Sprint(len(m.Names))), i+1, format.Cut(name, longestName, "…"))
		widest = max(widest, format.Width(labels[i]))
	}
	perTable := (pageWidth - 4 - widest) / cellWidth
	for first := 0; first < len(labels); first += perTable {
		t := explain.Table{Headings: []string{""}}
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
			p.heading(fmt.Sprintf("%s: columns %d to %d", heading, first+1, last))
		} else {
			p.heading(heading)
		}
		p.table(t)
	}
}

func pairsObject(m *pairtext.Matrix, y int) *object {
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
	named := func(pair *pairs.Pair, more ...member) *object {
		return &object{members: append([]member{{"x", name(pair.X)}, {"y", name(pair.Y)}}, more...)}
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
		o.set("ranked", each(slices.Values(m.Ranked(y)), func(pair *pairs.Pair) *object {
			return named(pair, member{"r", r[pair.Y][pair.X]}, member{"n", pair.N})
		}))
	}
	o.set("marks", each(slices.Values(m.Marked()), func(pair *pairs.Pair) *object {
		mark := named(pair, member{"kind", pair.Mark.Kind}, member{"text", m.MarkText(pair)})
		switch pair.Mark.Kind {
		case pairs.OneRow:
			mark.set("row", pair.Mark.Row+1)
		case pairs.Groups:
			mark.set("group", m.Data.Column(pair.Mark.Column).Name)
		}
		return mark
	}))
	o.set("undefined", each(slices.Values(undefined), func(pair *pairs.Pair) *object { return named(pair, member{"why", m.Why(pair)}) }))
	return o
}
