package save

import (
	"path/filepath"
	"testing"

	"fulcrum/internal/dataset"
	"fulcrum/internal/load/disk"
	"fulcrum/internal/points"
)

func TestRealFiles(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/files/*.*")
	if len(paths) == 0 {
		t.Skip("there is no shared/files beside the checkout")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			d, err := disk.Open(t.Context(), path, dataset.Request{})
			if err != nil {
				t.Skip(err) // it needs flags, or is not a table
			}
			must(t, d.Do(dataset.Edit{Op: dataset.Drop, Rows: points.Rows{0}}))
			must(t, d.Do(d.Now().Place(d.Now().Set.Len(), 1, 2)))
			roundTrip(t, d, true)
			d.SetAnalysis(d.Analysis().Swapped())
			roundTrip(t, d, false)
		})
	}
}
