package marks

import (
	"math"
	"slices"
	"strconv"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// Spread counts numbers by value if few differ, and otherwise in ranges with round ends.
// The outer ranges are open, so that one wild guess cannot squash the rest.
func Spread(values []float64) []doc.Count {
	const maxApart = 4
	sorted := slices.Sorted(slices.Values(values))
	below := func(v float64) int {
		count, _ := slices.BinarySearch(sorted, v)
		return count
	}
	var shares []doc.Count
	if distinct := slices.Compact(slices.Clone(sorted)); len(distinct) <= maxApart {
		for _, v := range distinct {
			shares = append(shares, doc.Count{Label: format.Datum(v),
				N: below(math.Nextafter(v, math.Inf(1))) - below(v)})
		}
		return shares
	}
	edges := edgesWithin(sorted[len(sorted)/5], sorted[len(sorted)-1-len(sorted)/5])
	shares = append(shares, doc.Count{Label: "under " + format.Datum(edges[0]), N: below(edges[0])})
	for i, edge := range edges[1:] {
		shares = append(shares, doc.Count{Label: format.Datum(edges[i]) + " to under " + format.Datum(edge),
			N: below(edge) - below(edges[i])})
	}
	last := edges[len(edges)-1]
	return append(shares, doc.Count{Label: format.Datum(last) + " or more", N: len(sorted) - below(last)})
}

// edgesWithin is one to four round numbers from low to high.
func edgesWithin(low, high float64) []float64 {
	power := math.Pow(10, math.Floor(math.Log10((high-low)/4)))
	for _, step := range []float64{power, 2 * power, 5 * power, 10 * power} {
		first, last := math.Ceil(low/step), math.Floor(high/step)
		if count := last - first + 1; count >= 1 && count <= 4 {
			edges := make([]float64, int(count))
			for i := range edges {
				// 3 × 0.1 is over 0.3.
				edges[i], _ = strconv.ParseFloat(strconv.FormatFloat((first+float64(i))*step, 'g', 14, 64), 64)
			}
			return edges
		}
	}
	return []float64{low}
}
