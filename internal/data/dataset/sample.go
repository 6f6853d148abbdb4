package dataset

import (
	"math/rand/v2"

	"fulcrum/internal/data/formula"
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
	a, rows := s.Analysis, points.RowsOf(drawn...)
	all, edited := s.editedRows(), map[int]formula.Row{}
	for i, row := range rows {
		edited[i] = all[row]
	}
	var columns []*table.Column
	for j, c := range s.Table.Columns {
		part := withEdits(c.Pick(rows, j == a.Group || j == a.Cluster), j, edited, len(rows))
		part.Formula, columns = "", append(columns, part)
	}
	a.Where, a.Computed = "", ""
	return New(&Source{Kind: Generated, Name: "≈ a sample of " + s.Source.Name, Table: table.New(columns...)}, a)
}
