package dataset

import (
	"math"
	"math/rand/v2"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
)

// Sample is the same analysis of at most so many rows, drawn at random from those that are
// neither dropped nor filtered out. The rows are numbered afresh. Its time does not grow with the rows.
func (s Snapshot) Sample(most int) *Dataset {
	random := rand.New(rand.NewPCG(1, 0))
	var drawn []int
	for tries := 0; len(drawn) < most && tries < 100*most; tries++ {
		if row := random.IntN(s.Set.Len()); s.Set.At(row).State == points.Active && s.Set.Includes(row) {
			drawn = append(drawn, row)
		}
	}
	rows := points.RowsOf(drawn...)
	columns := make([]*table.Column, len(s.Table.Columns))
	for j := range columns {
		columns[j] = s.sampleColumn(j, rows)
	}
	a := s.Analysis
	a.Where, a.Computed = "", ""
	return New(&Source{Kind: Generated, Name: "≈ a sample of " + s.Source.Name, Table: table.New(columns...)}, a)
}

func (s Snapshot) sampleColumn(index int, rows points.Rows) *table.Column {
	c, changes := *s.Column(index), s.Changes(index)
	var texts table.PieceBuilder
	var values []float64
	for i, row := range rows {
		v, edited := changes[row]
		if text, written := c.Written.At(row); c.Kind == table.Text || written && !edited {
			texts.AddAt(i, []byte(text))
		} else if !edited && (index == s.Analysis.Group || index == s.Analysis.Cluster) {
			texts.AddAt(i, []byte(c.Code(row)))
		}
		switch {
		case c.Kind == table.Text:
		case edited:
			values = append(values, v)
		case row < len(c.Values):
			values = append(values, c.Values[row])
		default:
			values = append(values, math.NaN())
		}
	}
	c.Rows, c.Values, c.Written, c.Formula = len(rows), values, table.Cells{texts.Finish(0)}, ""
	c.Spellings, c.Marks, c.Zone, c.Added = nil, nil, nil, nil // they go by the old rows
	return &c
}
