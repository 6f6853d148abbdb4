package sim

import "fulcrum/stats"

// Population is the known line y = Slope·x + error, with x and the error standard normal.
type Population struct {
	N     int // points in a sample, at least 3
	Slope float64
	Level float64
}

// Sample is the points of one numbered run.
func (p Population) Sample(seed uint64, run int) (x, y []float64) {
	random := Random(seed, run)
	x, y = make([]float64, p.N), make([]float64, p.N)
	for i := range x {
		x[i] = random.NormFloat64()
		y[i] = p.Slope*x[i] + random.NormFloat64()
	}
	return x, y
}

// Estimate is what one sample says of the slope.
type Estimate struct {
	Line     stats.Line     `cbor:"line"`
	CI       stats.Interval `cbor:"ci"`
	P        stats.Value    `cbor:"p"`
	RSquared stats.Value    `cbor:"rSquared"`
	Covers   bool           `cbor:"covers"` // the interval holds the true slope
}

// Estimate fits the sample of one run.
func (p Population) Estimate(seed uint64, run int) Estimate {
	fit := stats.FitPoints(p.Sample(seed, run))
	slope := fit.Infer(p.Level).Slope
	return Estimate{fit.Line, slope.CI, slope.P, fit.RSquared, slope.CI.Contains(p.Slope)}
}

// Covered counts the runs whose interval holds the true slope.
func (p Population) Covered(seed uint64, runs int) (covered int) {
	for run := range runs {
		if p.Estimate(seed, run).Covers {
			covered++
		}
	}
	return covered
}

// CountCovering counts the intervals that hold the true slope.
func CountCovering(estimates []Estimate) (count int) {
	for _, e := range estimates {
		if e.Covers {
			count++
		}
	}
	return count
}
