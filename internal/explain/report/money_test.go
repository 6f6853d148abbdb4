package report

import (
	"testing"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
)

func TestMoneyHasTwoDecimalsOrNone(t *testing.T) {
	// y = 12.5 + 440.57·x, with residuals of ±0.5 that leave the line where it is.
	data := dataset.FromColumns("test", table.Numbers("x", []float64{1, 1, 2, 2, 4, 4}),
		table.Numbers("cost ($)", []float64{452.57, 453.57, 893.14, 894.14, 1774.28, 1775.28}))
	says(t, prose(t, explain.New(data.Now()), Options{}), "is $440.57 higher", "The slope is $440.57 per",
		"cost is $12.50")
}
