package roworder

import (
	"math"
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
)

func TestATimeOutweighsSignsOfAnotherOrder(t *testing.T) {
	column := func(name string, of func(i float64) float64) *table.Column {
		values := make([]float64, 60)
		for i := range values {
			values[i] = of(float64(i))
		}
		return table.Numbers(name, values)
	}
	x, y := column("x", math.Sin), column("y", math.Cos)
	batch := column("batch", func(i float64) float64 { return math.Floor(i / 10) })
	year := column("year", func(i float64) float64 { return 1960 + i })
	for name, c := range map[string]struct {
		columns []*table.Column
		want    bool
	}{
		"no sign":           {[]*table.Column{x, y}, true},
		"sorted batches":    {[]*table.Column{x, y, batch}, false},
		"batches and years": {[]*table.Column{x, y, batch, year}, true},
	} {
		if got := CouldBeTime(dataset.FromColumns("", c.columns...).Now()); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
