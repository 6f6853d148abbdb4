package stats

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Multiple is the least-squares fit of y on an intercept and several terms. The last term is
// the one of interest, x, and the others are held fixed.
type Multiple struct {
	N, Cases, DF         int
	RSquared, ResidualSE Value
	// Aliased has, for each term that the earlier ones determine, those that take part: none if it
	// is constant. Such a term is left out, as in R's lm.
	Aliased map[int][]int
	// Exact says that the terms determine y, and Determined that those before x do.
	Exact, Determined bool

	weight        float64
	means, scales []float64   // of the terms, and then y
	kept          []int       // the terms in the fit
	r             [][]float64 // r[j] is column j of R, for the kept terms and then y, centred and scaled
}

// aliasTolerance is the share of a column's length that must be its own. It is that of R's lm.
const aliasTolerance = 1e-7

// FitMultiple decomposes the centred columns by QR, a block of rows at a time. rows yields the
// terms and then y, with a weight above 0, and is read twice. It may reuse its slice.
func FitMultiple(rows iter.Seq2[[]float64, float64], terms int, weighting Weighting) *Multiple {
	m := &Multiple{Aliased: map[int][]int{}, means: make([]float64, terms+1), scales: make([]float64, terms+1)}
	for row, w := range rows {
		m.N, m.weight = m.N+1, m.weight+w
		for j, v := range row {
			m.means[j] += (v - m.means[j]) * (w / m.weight)
			m.scales[j] = max(m.scales[j], math.Abs(v))
		}
	}
	m.Cases = m.N
	if weighting == Frequency {
		m.Cases = int(m.weight)
	}
	for j, largest := range m.scales {
		_, exp := math.Frexp(max(largest, 0x1p-1000))
		m.scales[j] = math.Ldexp(1, -exp)
	}
	m.chooseTerms(m.decompose(rows))
	m.DF = m.Cases - len(m.kept) - 1
	y := m.r[len(m.kept)]
	total, left := floats.Norm(y, 2), math.Abs(y[len(m.kept)])
	m.Exact = left <= 1e-12*total
	m.Determined = floats.Norm(y[max(0, len(y)-2):], 2) <= 1e-12*total
	if m.Exact {
		left, y[len(m.kept)] = 0, 0
	}
	m.RSquared, m.ResidualSE = Defined(1-(left/total)*(left/total)),
		Defined(left/m.scales[terms]/math.Sqrt(float64(m.DF)))
	if total == 0 {
		m.RSquared = Undefined(ConstantY)
	}
	if m.DF < 1 {
		m.ResidualSE = Undefined(NoSparePoints)
	}
	return m
}

// decompose gives the columns of R for every term and y. A column of ones goes first, to take up the rounding of
// the means.
func (m *Multiple) decompose(rows iter.Seq2[[]float64, float64]) (r [][]float64) {
	const block = 1024
	size := len(m.means) + 1
	columns, at := newColumns(size, size+min(block, m.N)), size
	flush := func() {
		triangulate(columns)
		for j := range size {
			clear(columns.Data[j*columns.Stride+j+1 : (j+1)*columns.Stride])
		}
		at = size
	}
	for row, w := range rows {
		root := math.Sqrt(w)
		columns.Data[at] = root
		for j, v := range row {
			columns.Data[(j+1)*columns.Stride+at] = root * m.centred(j, v)
		}
		at++
		if at == columns.Cols {
			flush()
		}
	}
	flush()
	for j := 1; j < size; j++ {
		r = append(r, columns.Data[j*columns.Stride+1:][:size-1])
	}
	return r
}

func (m *Multiple) centred(j int, v float64) float64 { return v*m.scales[j] - m.means[j]*m.scales[j] }

// chooseTerms keeps each term that has something of its own, and makes R triangular again without the others.
func (m *Multiple) chooseTerms(columns [][]float64) {
	var units [][]float64
	for j, column := range columns {
		length, along := floats.Norm(column, 2), make([]float64, len(units)+1)
		for range 2 { // a second pass restores orthogonality
			for i, unit := range units {
				part := floats.Dot(unit, column)
				floats.AddScaled(column, -part, unit)
				along[i] += part
			}
		}
		own := floats.Norm(column, 2)
		if j < len(columns)-1 && own <= aliasTolerance*length {
			m.Aliased[j] = nil
			for i, b := range m.backward(along[:len(units)]) {
				if math.Abs(b)*floats.Norm(m.r[i], 2) > 10*aliasTolerance*length {
					m.Aliased[j] = append(m.Aliased[j], m.kept[i])
				}
			}
			continue
		}
		along[len(units)] = own
		m.r = append(m.r, along)
		if j < len(columns)-1 {
			floats.Scale(1/own, column)
			units, m.kept = append(units, column), append(m.kept, j)
		}
	}
}

// backward solves R·b = v for the first len(v) kept terms.
func (m *Multiple) backward(v []float64) []float64 {
	b := slices.Clone(v)
	for j := len(b) - 1; j >= 0; j-- {
		b[j] /= m.r[j][j]
		floats.AddScaled(b[:j], -b[j], m.r[j][:j])
	}
	return b
}

// forward solves Rᵀ·q = v in place. |q|² is then the variance of v·b in units of s².
func (m *Multiple) forward(v []float64) []float64 {
	for j := range v {
		column, left := m.r[j], v[j]
		for i, earlier := range v[:j] { // too short to repay a call of floats.Dot
			left -= column[i] * earlier
		}
		v[j] = left / column[j]
	}
	return v
}

// Term is a coefficient with its variance inflation factor, 1/(1 − R²) of the term on the others.
type Term struct {
	Coefficient
	Inflation float64
}

// Coefficients gives the classical tests and intervals: the intercept's, and each term's.
func (m *Multiple) Coefficients(level float64) (intercept Coefficient, terms []Term) {
	count, last := len(m.kept), len(m.means)-1
	critical := criticalT(level, float64(m.DF))
	test := func(estimate, spread float64) Coefficient {
		return newCoefficient(Defined(estimate), m.ResidualSE.Times(spread), float64(m.DF), critical, ExactFit)
	}
	terms = make([]Term, last)
	for j := range m.Aliased {
		terms[j].Coefficient = untested(Undefined(Collinear), Collinear)
	}
	height, centre := m.means[last], make([]float64, count)
	for i, b := range m.backward(m.r[count][:count]) {
		j, unit := m.kept[i], make([]float64, count)
		unit[i] = 1
		spread := floats.Norm(m.forward(unit), 2)
		b = unlessNoise(b, 16*epsilon*spread*floats.Norm(m.r[count], 2)) * m.scales[j] / m.scales[last]
		terms[j] = Term{test(b, spread*m.scales[j]), math.Pow(spread*floats.Norm(m.r[i], 2), 2)}
		height, centre[i] = height-b*m.means[j], m.means[j]*m.scales[j]
	}
	return test(height, math.Hypot(1/math.Sqrt(m.weight), floats.Norm(m.forward(centre), 2))), terms
}

// orthonormal writes a row's kept terms into q, as they are once centred and made orthonormal in turn.
func (m *Multiple) orthonormal(q, row []float64) []float64 {
	for i, j := range m.kept {
		q[i] = m.centred(j, row[j])
	}
	return m.forward(q)
}

// Leftover is a row on the added-variable plot, whose slope is the coefficient of x (Frisch, Waugh and Lovell).
type Leftover struct {
	X, Y     float64 // what the other terms leave
	Leverage float64 // in the whole model
}

// Leftovers returns the function that places a row. x must not be aliased. The function is for one goroutine.
func (m *Multiple) Leftovers() func(row []float64, w float64) Leftover {
	count, last := len(m.kept), len(m.means)-1
	q, x, y := make([]float64, count), m.r[count-1], m.r[count]
	return func(row []float64, w float64) Leftover {
		m.orthonormal(q, row)
		left := m.centred(last, row[last]) - floats.Dot(q[:count-1], y[:count-1])
		return Leftover{q[count-1] * x[count-1] / m.scales[last-1], left / m.scales[last],
			w * (1/m.weight + floats.Dot(q, q))}
	}
}

// Terms counts the coefficients, with the intercept.
func (m *Multiple) Terms() int { return len(m.kept) + 1 }

// Influence is [Fit.Influence] in the whole model, for a row of weight w. added is the fit of the leftovers, and the
// slope and r without the row are the adjusted slope and the partial r. Fitted is on the added-variable plot.
func (m *Multiple) Influence(added *Fit, at Leftover, w float64) Influence {
	in := Influence{Fitted: added.Fitted(at.X), Residual: added.Residual(at.X, at.Y), Leverage: Defined(at.Leverage)}
	in.SlopeWithout, in.RWithout = added.Slope, added.R
	// The sums lose w·dx·dy/(1 − h′), where h′ is the leverage that the other terms give. At 1, they lose nothing.
	if free := 1 - at.Leverage + w*at.X*at.X/added.Sxx.V; free > singular {
		sxx, sxy := added.Sxx.V-w*at.X*at.X/free, added.Sxy.V-w*at.X*at.Y/free
		in.SlopeWithout, in.RWithout = Defined(sxy/sxx), Defined(sxy/math.Sqrt(sxx*(added.SSTotal.V-w*at.Y*at.Y/free)))
		if sxx <= singular*added.Sxx.V {
			undefine(DecidesAlone, &in.SlopeWithout, &in.RWithout)
		}
	}
	free := 1 - at.Leverage
	switch {
	case m.Exact:
		undefine(ExactFit, &in.Standardized, &in.Studentized, &in.CooksD)
	case free <= singular:
		undefine(DecidesTerm, &in.Standardized, &in.Studentized, &in.CooksD)
	default:
		inSEs, df := in.Residual.V/m.ResidualSE.V, float64(m.DF)
		in.CooksD = Defined(w * (inSEs / free) * (inSEs / free) * at.Leverage / float64(m.Terms()))
		if added.Model.HasCounts() {
			w, free = 1, 1-at.Leverage/w
		}
		t := inSEs * math.Sqrt(w/free)
		in.Standardized, in.Studentized = Defined(t), Defined(t*math.Sqrt((df-1)/(df-t*t)))
		if m.DF == 1 {
			in.Studentized = Undefined(TooFewPoints)
		} else if df-t*t <= singular*df {
			in.Studentized = Undefined(OthersExact)
		}
	}
	return in
}
