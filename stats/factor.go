package stats

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// factor is R of the QR decomposition of the columns √w·(1, u, …, uᵈ, v), where u
// and v are x and y less their margins' origins, in scaled units.
type factor [MaxDegree + 2][MaxDegree + 2]float64

// Summarize is the package's [Summarize] for this model. w is read only if the model has weights, and must
// then be above 0 for each complete pair. The plain line takes the package's, which is three times as quick as QR.
func (m Model) Summarize(x, y, w []float64) Moments {
	if m.Plain() {
		return Summarize(x, y)
	}
	y = y[:len(x)]
	all := locate(x, y)
	all.Model, all.byQR = m, true
	if all.N == 0 {
		return all
	}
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

// newColumns holds a tall matrix transposed, so that each of its columns is contiguous. It is padded with rows of 0
// to be square at least.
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

// mergeFactors merges the moments of a curve. It rewrites both factors about the common origins,
// stacks them and decomposes again.
func (m *Moments) mergeFactors(other *Moments) Moments {
	all := Moments{N: m.N + other.N, Model: m.Model, weight: m.weight + other.weight, byQR: true}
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
