package stats

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// The errors of a series are taken to be AR(1): those k rows apart have the correlation ρᵏ. A short series cannot
// reveal its ρ, so every ρ has a say, by its prior and its restricted likelihood (Harville, 1974).
const (
	priorOfNoMemory = 0.7  // on ρ = 0
	priorOfWalk     = 0.02 // on the highest ρ, which stands for a random walk; the rest is even between them
	rhoStep         = 0.05 // in −log(1 − ρ), which resolves the long memories that a long series can show
)

// seriesRow is a row's weighted residual and then its weighted terms.
type seriesRow [1 + maxPowers]float64

// seriesSums holds what the likelihood of any ρ needs, for the first size entries of each row. The matrices are
// lower triangles.
type seriesSums struct {
	size, n        int
	first, last    seriesRow
	squares, steps [len(seriesRow{})]seriesRow // Σvvᵀ and Σddᵀ, where d is v less the row before
}

func (s *seriesSums) add(v *seriesRow) {
	if s.n == 0 {
		s.first, s.last = *v, *v
	}
	var d seriesRow
	for i, vi := range v[:s.size] {
		d[i] = vi - s.last[i]
		squares, steps := &s.squares[i], &s.steps[i]
		for j := range i + 1 {
			squares[j] += vi * v[j]
			steps[j] += d[i] * d[j]
		}
	}
	s.last, s.n = *v, s.n+1
}

// whiten fits the first terms by generalized least squares, and gives the sum of the squared shocks and
// log |XᵀX| of the whitened terms. The whitened products are ρΣddᵀ + (1 − ρ)²Σvvᵀ + ρ(1 − ρ)(v₁v₁ᵀ + vₙvₙᵀ),
// a form that does not cancel as ρ nears 1.
func (s *seriesSums) whiten(rho float64, terms int) (sse, logDet float64) {
	var m [len(seriesRow{})]seriesRow
	for i := range terms + 1 {
		for j := range i + 1 {
			ends := s.first[i]*s.first[j] + s.last[i]*s.last[j]
			m[i][j] = rho*s.steps[i][j] + (1-rho)*((1-rho)*s.squares[i][j]+rho*ends)
		}
	}
	for k := terms; k > 0; k-- {
		logDet += math.Log(m[k][k])
		for i := range k {
			for j := range i + 1 {
				m[i][j] -= m[k][i] * m[k][j] / m[k][k]
			}
		}
	}
	return m[0][0], logDet
}

// candidate is one value of ρ.
type candidate struct {
	rho, weight float64
	variance    float64 // of one error, over its classical estimate
}

// candidates lists, in rising order, each ρ that has a say in a model of the first terms. ρ runs up to a memory of
// four times the series' length.
func (s *seriesSums) candidates(terms int) []candidate {
	var all []candidate
	var logWeights []float64
	classical, _ := s.whiten(0, terms)
	last := int(math.Log(4*float64(s.n)) / rhoStep)
	for k := range last + 1 {
		rho := -math.Expm1(-(float64(k) - 0.5) * rhoStep)
		prior := (1 - priorOfNoMemory - priorOfWalk) * (1 - rho) * rhoStep
		switch k {
		case 0:
			rho, prior = 0, priorOfNoMemory
		case last:
			prior = priorOfWalk
		}
		sse, logDet := s.whiten(rho, terms)
		logLikelihood := (math.Log(1-rho*rho) - logDet - float64(s.n-terms)*math.Log(sse/classical)) / 2
		if Defined(logLikelihood).OK() { // it is not if the terms leave only rounding
			all = append(all, candidate{rho: rho, variance: sse / classical / (1 - rho*rho)})
			logWeights = append(logWeights, math.Log(prior)+logLikelihood)
		}
	}
	if all == nil {
		return []candidate{{weight: 1, variance: 1}}
	}
	total := floats.LogSumExp(logWeights)
	for i := range all {
		all[i].weight = math.Exp(logWeights[i] - total)
	}
	return slices.DeleteFunc(all, func(c candidate) bool { return c.weight < 1e-6 })
}

// termVariance sums ΣᵢΣⱼ qᵢqⱼρ^|i − j| for each candidate. If the term q is orthogonal to the others, that is in
// proportion to the variance of its ordinary coefficient.
//
// Only a long memory leaves many candidates in a long series. Rows far closer together than that memory are taken
// as one block, so the time does not grow with the candidates.
type termVariance struct {
	candidates            []candidate
	decay, carried, total []float64
	blockSize, rows       int
	block, squares        float64
}

func (s *seriesSums) newTermVariance(candidates []candidate) *termVariance {
	v := &termVariance{candidates: candidates, blockSize: max(1, min(s.n, int(1/(1-candidates[0].rho)))/64)}
	for _, c := range candidates {
		v.decay = append(v.decay, math.Pow(c.rho, float64(v.blockSize)))
	}
	v.carried, v.total = make([]float64, len(candidates)), make([]float64, len(candidates))
	return v
}

func (v *termVariance) add(q float64) {
	v.block, v.squares, v.rows = v.block+q, v.squares+q*q, v.rows+1
	if v.rows == v.blockSize {
		v.endBlock()
	}
}

func (v *termVariance) endBlock() {
	q, carried, total := v.block, v.carried[:len(v.decay)], v.total[:len(v.decay)]
	for i, decay := range v.decay {
		total[i] += q * (q + 2*carried[i])
		carried[i] = decay * (carried[i] + q)
	}
	v.block, v.rows = 0, 0
}

// allowance merges the candidates' t distributions, each on df degrees of freedom, into the one t whose log variance
// has the same mean and variance. On ν degrees of freedom those are log(ν/2) − ψ(ν/2) and ψ′(ν/2).
// It never narrows an interval.
func (v *termVariance) allowance(df float64) Allowance {
	v.endBlock()
	var mean, square float64
	for i, c := range v.candidates {
		inflation := math.Log(max(1, c.variance*v.total[i]/v.squares))
		mean, square = mean+c.weight*inflation, square+c.weight*inflation*inflation
	}
	bias := func(df float64) float64 { return math.Log(df/2) - mathext.Digamma(df/2) }
	spread := func(df float64) float64 { return mathext.Zeta(2, df/2) }
	wanted := spread(df) + square - mean*mean
	merged := Bisect(df, 1, func(df float64) bool { return spread(df) <= wanted })
	return Allowance{Method: Serial, Inflation: max(1, math.Exp(mean+bias(df)-bias(merged))), DF: merged}
}

// Drift is the allowances for a fit whose errors go with their neighbours.
type Drift struct {
	// Fit is for the slope, or a curve's highest term. The others are for the tests of a [Shape].
	Fit, Curve, Wave, Fan Allowance

	lower [MaxDegree]float64 // the inflation of each lower term of the fit's basis
}

// Drift walks twice through a series that meets the conditions of [Shape.Memory]. Each test weighs ρ by the residuals
// of its own model, so that a bend is not taken for memory. That of a fan is a line in the squared residuals.
func (s *Shape) Drift(series iter.Seq[Sample]) *Drift {
	f, scale := s.fit, s.fit.standardizer()
	q, _, _ := s.orthogonal()
	own, next, meanZ := f.Model.Terms(), f.Model.degree()+1, s.z/s.n
	walk := func(visit func(row, squared *seriesRow)) {
		var row, squared seriesRow
		for p := range series {
			z, e := scale.of(p.X, p.Y)
			root, terms := math.Sqrt(p.Weight), f.basis.at(p.X)
			row[next] = root // the constant, if the fit lacks it
			for j, term := range terms[:own] {
				row[1+j] = root * term
			}
			row[0], row[next+1], row[next+2] = root*e, root*q[next].at(z), root*q[next+1].at(z)
			squared[0], squared[1], squared[2] = row[0]*row[0], 1, z-meanZ
			visit(&row, &squared)
		}
	}
	sums, ofSquares := seriesSums{size: next + 3}, seriesSums{size: 3}
	walk(func(row, squared *seriesRow) {
		sums.add(row)
		ofSquares.add(squared)
	})
	terms, ofFit := make([]*termVariance, own), sums.candidates(own)
	for j := range terms {
		terms[j] = sums.newTermVariance(ofFit)
	}
	curve, wave := sums.newTermVariance(sums.candidates(next+1)), sums.newTermVariance(sums.candidates(next+2))
	fan := ofSquares.newTermVariance(ofSquares.candidates(2))
	walk(func(row, squared *seriesRow) {
		for j, term := range terms {
			term.add(row[1+j])
		}
		curve.add(row[next+1])
		wave.add(row[next+2])
		fan.add(squared[2])
	})
	df := func(terms int) float64 { return float64(sums.n - terms) }
	d := &Drift{Fit: terms[own-1].allowance(df(own)), Curve: curve.allowance(df(next + 1)),
		Wave: wave.allowance(df(next + 2)), Fan: fan.allowance(df(2))}
	for j, term := range terms[:own-1] {
		d.lower[j] = term.allowance(df(own)).Inflation
	}
	return d
}

// SerialAllowance is for a slope that is fitted beside other terms, on df degrees of freedom. The series yields, in
// order of time and twice over, what those terms leave of x as X, and the fit's residual as Y.
func SerialAllowance(series iter.Seq[Sample], df int) Allowance {
	sums := seriesSums{size: 3}
	for p := range series {
		root := math.Sqrt(p.Weight)
		sums.add(&seriesRow{root * p.Y, root, root * p.X})
	}
	slope := sums.newTermVariance(sums.candidates(2))
	for p := range series {
		slope.add(math.Sqrt(p.Weight) * p.X)
	}
	return slope.allowance(float64(df))
}
