package stats

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// Weighting says what the weight of a point means.
type Weighting uint8

// The weightings.
const (
	Unweighted Weighting = iota
	Precision            // a point's variance is σ²/w, as in R's lm(weights = w)
	Frequency            // a point stands for w cases that are all alike
)

// MostDegree is the highest degree of a curve.
const MostDegree = 3

// Model is what to fit. The zero value is the plain line.
//
// [Moments] carry their model, so whatever is merged from them or fitted to them follows it.
type Model struct {
	Degree  uint8 // 0 for a straight line; 2 or 3 for a polynomial
	Origin  bool  // a straight line through (0, 0)
	Weights Weighting
}

// Plain reports whether the model is the unweighted straight line with an intercept.
func (m Model) Plain() bool { return m == Model{} }

// Curved reports whether the model is a polynomial.
func (m Model) Curved() bool { return m.Degree > 1 }

// FreeLine reports whether the model is a straight line with an intercept, which is all that r describes.
func (m Model) FreeLine() bool { return !m.Curved() && !m.Origin }

// Terms counts the coefficients.
func (m Model) Terms() int {
	if m.Origin {
		return 1
	}
	return m.degree() + 1
}

func (m Model) degree() int { return max(1, int(m.Degree)) }

// factor is R of the QR decomposition of the columns √w·(1, u, …, uᵈ, v), where u
// and v are x and y less their margins' origins, in scaled units.
type factor [MostDegree + 2][MostDegree + 2]float64

// Summarize is the package's [Summarize] for this model. w is read only if the model
// has weights, and must then be above 0 for each complete pair.
func (m Model) Summarize(x, y, w []float64) Moments {
	if m.Plain() {
		return Summarize(x, y)
	}
	y = y[:len(x)]
	all := locate(x, y)
	all.Model = m
	if all.N == 0 {
		return all
	}
	all.X.countValues(all.X.anyBetween(x, y))
	all.Y.countValues(all.Y.anyBetween(y, x))
	weightOf := func(i int) float64 {
		switch {
		case math.IsNaN(x[i]) || math.IsNaN(y[i]):
			return 0
		case m.Weights == Unweighted:
			return 1
		}
		return w[i]
	}
	for i := range x {
		all.weight += weightOf(i)
	}
	all.X.centre(x, weightOf, all.weight)
	all.Y.centre(y, weightOf, all.weight)

	kx, ky := math.Ldexp(1, -all.X.exp), math.Ldexp(1, -all.Y.exp)
	last, columns := m.degree()+1, newColumns(m.degree()+2, all.N)
	at := 0
	for i := range x {
		root := math.Sqrt(weightOf(i))
		if root == 0 {
			continue
		}
		columns.Data[last*columns.Stride+at] = root * (y[i]*ky - all.Y.origin*ky)
		for j, u := 0, x[i]*kx-all.X.origin*kx; j < last; j, root = j+1, root*u {
			columns.Data[j*columns.Stride+at] = root
		}
		at++
	}
	all.setFactor(columns)
	return all
}

// centre moves the origin to the weighted mean.
func (m *Margin) centre(values []float64, weightOf func(int) float64, total float64) {
	k, sum := math.Ldexp(1, -m.exp), 0.0
	for i, v := range values {
		if w := weightOf(i); w > 0 {
			sum += w * (v*k - m.origin*k)
		}
	}
	m.origin = min(max((m.origin*k+sum/total)/k, m.Min), m.Max)
}

// newColumns holds a tall matrix transposed, so that each of its columns is contiguous. It is padded with rows of 0 to be square at least.
func newColumns(count, length int) blas64.General {
	length = max(length, count)
	return blas64.General{Rows: count, Cols: length, Stride: length, Data: make([]float64, count*length)}
}

// triangulate is Householder QR, done in place as LQ of the transpose. R[i][j] is then Data[j·Stride + i], for i ≤ j.
func triangulate(columns blas64.General) {
	scratch := make([]float64, 2*columns.Rows)
	lapack64.Gelqf(columns, scratch[:columns.Rows], scratch[columns.Rows:], columns.Rows)
}

// setFactor decomposes the columns, and reads the straight line's weighted sums off R.
func (m *Moments) setFactor(columns blas64.General) {
	triangulate(columns)
	r, last := &m.factor, columns.Rows-1
	for j := range columns.Rows {
		for i := range j + 1 {
			r[i][j] = columns.Data[j*columns.Stride+i]
		}
	}
	m.X.offset, m.Y.offset = r[0][1]/r[0][0], r[0][last]/r[0][0]
	m.X.ss, m.sxy, m.sse = r[1][1]*r[1][1], r[1][1]*r[1][last], 0
	for i := 2; i <= last; i++ {
		m.sse += r[i][last] * r[i][last]
	}
	m.Y.ss = m.sse + r[1][last]*r[1][last]
}

// mergeFactors rewrites both factors about the common origins, stacks them and decomposes again.
func (m *Moments) mergeFactors(other *Moments) Moments {
	all := Moments{N: m.N + other.N, Model: m.Model, weight: m.weight + other.weight}
	share := other.weight / all.weight
	all.X, _ = mergeMargins(m.X, other.X, share, 0)
	all.Y, _ = mergeMargins(m.Y, other.Y, share, 0)
	size := m.Model.degree() + 2
	last, columns := size-1, newColumns(size, 2*size)
	for k, part := range [2]*Moments{m, other} {
		ax, bx := part.X.into(all.X)
		ay, by := part.Y.into(all.Y)
		for i := range size {
			row, at := &part.factor[i], k*size+i
			for j := range last {
				columns.Data[j*columns.Stride+at] = power(ax, bx, j).dot(vector(row[:len(vector{})]))
			}
			columns.Data[last*columns.Stride+at] = ay*row[last] + by*row[0]
		}
	}
	all.setFactor(columns)
	return all
}

// into gives a and b such that a·u + b is this margin's u in the terms of a wider one.
func (m Margin) into(wider Margin) (a, b float64) {
	return math.Ldexp(1, m.exp-wider.exp), math.Ldexp(m.origin, -wider.exp) - math.Ldexp(wider.origin, -wider.exp)
}

// vector has an entry for each term of the largest model.
type vector [MostDegree + 1]float64

func (v vector) dot(o vector) float64 { return v[0]*o[0] + v[1]*o[1] + v[2]*o[2] + v[3]*o[3] }

// power is the coefficients of (a·u + b)ⁿ, from the constant up.
func power(a, b float64, n int) vector {
	p := vector{1}
	for range n {
		p = vector{b * p[0], b*p[1] + a*p[0], b*p[2] + a*p[1], b*p[3] + a*p[2]}
	}
	return p
}

// Weight is the sum of the weights, which is N if there are none.
func (m *Moments) Weight() float64 {
	if m.Model.Plain() {
		return float64(m.N)
	}
	return m.weight
}

// Cases is the number of observations: N, or the sum of the counts.
func (m *Moments) Cases() int {
	if m.Model.Weights == Frequency {
		return int(m.weight)
	}
	return m.N
}

// DF is the residual degrees of freedom.
func (m *Moments) DF() int { return m.Cases() - m.Model.Terms() }

// UsualWeight is that of one new observation: the mean of weights for precision, and otherwise 1.
func (m *Moments) UsualWeight() float64 {
	if m.Model.Weights == Precision && m.N > 0 {
		return m.weight / float64(m.N)
	}
	return 1
}

// AddWeighted is [Moments.Add] for a point with its own weight.
func (m Moments) AddWeighted(x, y, w float64) Moments {
	return m.Merge(m.Model.Summarize([]float64{x}, []float64{y}, []float64{w}))
}

// Straight is the moments of the same weighted points for a straight line with an intercept.
func (m Moments) Straight() Moments {
	if m.Model.Curved() {
		last, was := m.Model.degree()+1, m.factor
		m.factor = factor{{was[0][0], was[0][1], was[0][last]}, {0, was[1][1], was[1][last]}, {2: math.Sqrt(m.sse)}}
	}
	m.Model.Degree, m.Model.Origin = 0, false
	return m
}
