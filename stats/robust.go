package stats

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// The functions in this file take complete pairs: no NaN and no ±Inf.

// Ranks numbers the values from 1 in rising order. Ties share their mean rank.
func Ranks(values []float64) []float64 {
	type entry struct {
		value float64
		index int
	}
	order := make([]entry, len(values))
	for i, v := range values {
		order[i] = entry{v, i}
	}
	slices.SortFunc(order, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	ranks := make([]float64, len(values))
	for start := 0; start < len(order); {
		end := start + 1
		for end < len(order) && order[end].value == order[start].value {
			end++
		}
		for _, e := range order[start:end] {
			ranks[e.index] = float64(start+end+1) / 2
		}
		start = end
	}
	return ranks
}

// Spearman is the correlation of the ranks.
func Spearman(x, y []float64) Value { return FitPoints(Ranks(x), Ranks(y)).R }

// TheilSenExactLimit is the largest n for which [TheilSen] uses every pair.
const TheilSenExactLimit = 5000

// Resistant is a line that a few wild points cannot move far.
type Resistant struct {
	Slope, Intercept Value
	// Estimated is set when the slope comes from a sample of the pairs.
	Estimated bool
}

// TheilSen gives the median slope over all pairs with different x, and the
// median of y − slope·x. Above [TheilSenExactLimit] points the slope comes from
// 500,000 pairs drawn with the seed.
func TheilSen(x, y []float64, seed uint64) Resistant {
	if fit := FitPoints(x, y); !fit.Slope.OK() {
		return Resistant{Slope: fit.Slope, Intercept: fit.Slope}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	line := Resistant{Estimated: len(x) > TheilSenExactLimit}
	if line.Estimated {
		line.Slope = Defined(selectMedian(sampleSlopes(x, y, 500_000, random)))
	} else {
		line.Slope = Defined(medianSlope(x, y, random))
	}
	heights := make([]float64, len(x))
	for i := range x {
		heights[i] = y[i] - line.Slope.V*x[i]
	}
	height := selectMedian(heights)
	line.Intercept = Defined(unlessNoise(height, 4*epsilon*math.Abs(line.Slope.V*x[0])))
	return line
}

// sampleSlopes draws evenly from the pairs with different x. It draws the
// second point from outside the commonest x, so that it stays quick when nearly
// every x is the same.
func sampleSlopes(x, y []float64, count int, random *rand.Rand) []float64 {
	common, lead := x[0], 0
	for _, v := range x { // Boyer and Moore's majority vote
		if lead == 0 {
			common = v
		}
		lead--
		if v == common {
			lead += 2
		}
	}
	var others []int32
	for i, v := range x {
		if v != common {
			others = append(others, int32(i))
		}
	}
	slopes := make([]float64, 0, count)
	for len(slopes) < count {
		i, j := random.IntN(len(x)), int(others[random.IntN(len(others))])
		// A pair of two others can be drawn in either order: keep one of them.
		if x[i] != x[j] && (x[i] == common || i < j) {
			slopes = append(slopes, (y[j]-y[i])/(x[j]-x[i]))
		}
	}
	return slopes
}

// medianSlope is exact without holding all n²/2 slopes: a sample brackets the
// median, and only the slopes inside the bracket are kept.
func medianSlope(x, y []float64, random *rand.Rand) float64 {
	if len(x) > 200 {
		sample := sampleSlopes(x, y, 10*len(x), random)
		slices.Sort(sample)
		margin := int(2 * math.Sqrt(float64(len(sample)))) // four standard errors
		if median, ok := medianWithin(x, y, sample[len(sample)/2-margin], sample[len(sample)/2+margin]); ok {
			return median
		}
	}
	median, _ := medianWithin(x, y, math.Inf(-1), math.Inf(1))
	return median
}

func medianWithin(x, y []float64, low, high float64) (median float64, ok bool) {
	var total, below, atLow, atHigh int
	var inside []float64
	for i := range x {
		for j := range i {
			if x[i] == x[j] {
				continue
			}
			total++
			switch slope := (y[j] - y[i]) / (x[j] - x[i]); {
			case slope < low:
				below++
			case slope > high:
			case slope == low:
				atLow++
			case slope == high:
				atHigh++
			default:
				inside = append(inside, slope)
			}
		}
	}
	slices.Sort(inside)
	for _, rank := range [2]int{(total - 1) / 2, total / 2} {
		switch k := rank - below - atLow; {
		case rank < below || k >= len(inside)+atHigh:
			return 0, false
		case k < 0:
			median += low / 2
		case k < len(inside):
			median += inside[k] / 2
		default:
			median += high / 2
		}
	}
	return median, true
}
