package stats

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The cluster jackknife (MacKinnon, Nielsen and Webb, 2022). With b₍g₎ an estimate without cluster g, of G, its
// variance is (G − 1)/G·Σ(b₍g₎ − b)², on G − 1 degrees of freedom. A slope that does not exist without a cluster
// counts as 0 (Hansen, 2022), so that one cluster alone never shows a slope.

// singular is the share of a term's variation that must lie outside a cluster, for the others to estimate it.
const singular = 1e-10

// omission leaves some rows out of a least-squares fit whose terms q are orthonormal. The coefficients then fall by
// the δ that solves (I − Σw·qqᵀ)δ = Σw·q·e.
type omission struct {
	rest  [][]float64 // the lower triangle of I − Σw·qqᵀ
	delta []float64
}

func newOmission(terms int) *omission {
	o := &omission{make([][]float64, terms), make([]float64, terms)}
	for j := range o.rest {
		o.rest[j] = make([]float64, j+1)
	}
	return o
}

func (o *omission) reset() {
	clear(o.delta)
	for j, row := range o.rest {
		clear(row)
		row[j] = 1
	}
}

func (o *omission) add(q []float64, w, e float64) {
	for j, row := range o.rest {
		wq := w * q[j]
		o.delta[j] += wq * e
		for k := range row {
			row[k] -= wq * q[k]
		}
	}
}

// solve is Cholesky's method, passing over any term that the other rows cannot estimate. It reports whether they can
// estimate the last.
func (o *omission) solve() bool {
	over := func(v, pivot float64) float64 {
		if pivot == 0 {
			return 0
		}
		return v / pivot
	}
	for j, row := range o.rest {
		for k, earlier := range o.rest[:j] {
			row[k] = over(row[k]-floats.Dot(row[:k], earlier[:k]), earlier[k])
		}
		own := row[j] - floats.Dot(row[:j], row[:j])
		row[j] = math.Sqrt(unlessNoise(max(own, 0), singular))
		o.delta[j] = over(o.delta[j]-floats.Dot(row[:j], o.delta[:j]), row[j])
	}
	last := len(o.rest) - 1
	for j := last; j >= 0; j-- {
		o.delta[j] = over(o.delta[j], o.rest[j][j])
		floats.AddScaled(o.delta[:j], -o.delta[j], o.rest[j][:j])
	}
	return o.rest[last][last] > 0
}

// Jackknife is a fit without each cluster in turn.
type Jackknife struct {
	// Count is that of the clusters with a row in the fit.
	Count int
	// Pulls has, for each cluster given, how far it moves the slope, or a whole curve, in classical standard errors.
	// It is +Inf for a cluster without which there is no fit.
	Pulls []float64

	covariance covariance // of a Fit's θ; the last term's alone for other fits
}

func (j *Jackknife) shrink() float64 { return float64(j.Count-1) / float64(j.Count) }

// Allowance is for the slope that the pulls are of. There must be two clusters.
func (j *Jackknife) Allowance() Allowance {
	return Allowance{Method: Cluster, Inflation: j.shrink() * j.covariance[0][0], DF: float64(j.Count - 1)}
}

// addSlope takes in a cluster that moves a slope by so many standard errors, or that the slope t cannot do without.
func (j *Jackknife) addSlope(pull float64, exists bool, t float64) {
	size := math.Abs(pull)
	if !exists {
		pull, size = t, math.Inf(1)
	}
	j.Count, j.Pulls = j.Count+1, append(j.Pulls, size)
	j.covariance[0][0] += pull * pull
}

// Jackknife takes the fit's points, a cluster at a time. The fit must have a residual standard error above 0.
func (f *Fit) Jackknife(clusters iter.Seq[[]Sample]) *Jackknife {
	terms, tested, scale := f.Model.Terms(), f.Model.firstTested(), f.standardizer()
	j, o := &Jackknife{}, newOmission(terms)
	for cluster := range clusters {
		if len(cluster) == 0 {
			j.Pulls = append(j.Pulls, 0)
			continue
		}
		o.reset()
		for _, p := range cluster {
			_, e := scale.of(p.X, p.Y)
			q := f.basis.at(p.X)
			o.add(q[:], p.Weight, e)
		}
		exists := o.solve()
		pull := floats.Norm(o.delta[tested:], 2)
		if !exists {
			pull = math.Inf(1)
			floats.ScaleTo(o.delta[tested:], 1/f.scaledSE(), f.basis.theta[tested:terms])
		}
		j.Count, j.Pulls = j.Count+1, append(j.Pulls, pull)
		for k, delta := range o.delta {
			floats.AddScaled(j.covariance[k][:terms], delta, o.delta)
		}
	}
	return j
}

// InferClustered is Infer with the standard errors of the fit's own jackknife, which must have two clusters.
func (f *Fit) InferClustered(level float64, j *Jackknife) Inference {
	c := j.covariance
	for k := range c {
		floats.Scale(j.shrink(), c[k][:])
	}
	return f.infer(Cluster, level, float64(j.Count-1), c)
}

// Jackknife is for the coefficient of x. Each cluster yields its rows as for [FitMultiple].
func (m *Multiple) Jackknife(clusters iter.Seq[iter.Seq2[[]float64, float64]]) *Jackknife {
	count, last := len(m.kept), len(m.means)-1
	y, se := m.r[count][:count], m.ResidualSE.V*m.scales[last]
	j, o, q := &Jackknife{}, newOmission(count+1), make([]float64, count+1)
	q[0] = 1 / math.Sqrt(m.weight)
	for cluster := range clusters {
		o.reset()
		isEmpty := true
		for row, w := range cluster {
			o.add(q, w, (m.centred(last, row[last])-floats.Dot(m.orthonormal(q[1:], row), y))/se)
			isEmpty = false
		}
		if isEmpty {
			j.Pulls = append(j.Pulls, 0)
			continue
		}
		exists := o.solve()
		j.addSlope(o.delta[count], exists, y[count-1]/se)
	}
	return j
}

// Member is a point of one of several groups.
type Member struct {
	Sample
	Group int
}

// cell sums the points that a cluster and a group share, about the group's means.
type cell struct{ w, x, y, xx, xy float64 }

// lost is what the group's Sxx and Sxy lose without the cell, given the group's weight.
func (c cell) lost(weight float64) (sxx, sxy float64) {
	if rest := weight - c.w; rest > singular*weight {
		return c.xx + c.x*c.x/rest, c.xy + c.x*c.y/rest
	}
	return c.xx, c.xy
}

// Clustered gives the allowances for clusters. p must have been fitted to these groups, and have a test. A group that
// lies within one cluster keeps the classical variance of its own slope.
func (p Parallel) Clustered(groups []*Fit, clusters iter.Seq[[]Member]) (slope, equalSlopes Allowance) {
	sxx, j, cells, own := sumOfSxx(groups), &Jackknife{}, map[int]cell{}, make([]float64, len(groups))
	for cluster := range clusters {
		clear(cells)
		for _, at := range cluster {
			c, w := cells[at.Group], at.Weight
			dx, dy := at.X-groups[at.Group].MeanX.V, at.Y-groups[at.Group].MeanY.V
			cells[at.Group] = cell{c.w + w, c.x + w*dx, c.y + w*dy, c.xx + w*dx*dx, c.xy + w*dx*dy}
		}
		var lostXX, lostXY float64
		for _, at := range cluster { // and not over the map, whose order would change the rounding
			c, isNew := cells[at.Group]
			if f := groups[at.Group]; isNew && f.Slope.OK() {
				xx, xy := c.lost(f.Weight())
				lostXX, lostXY = lostXX+xx, lostXY+xy
				shift := (xy - f.Slope.V*xx) / (f.Sxx.V - xx)
				own[at.Group] += shift * shift
				if f.Sxx.V-xx <= singular*f.Sxx.V {
					own[at.Group] = math.NaN()
				}
			}
			delete(cells, at.Group)
		}
		if len(cluster) > 0 {
			shift := (lostXY - p.Slope.Estimate.V*lostXX) / (sxx - lostXX)
			j.addSlope(shift/p.Slope.SE.V, sxx-lostXX > singular*sxx, p.Slope.T.V)
		}
	}
	slope = j.Allowance()
	return slope, p.equalSlopes(Cluster, slope.DF, groups, func(i int) float64 { return own[i] * groups[i].Sxx.V })
}

// AcrossClusters gives the allowances for [Shape.Curve], [Shape.Wave] and [Shape.Fan], from the shape's own points.
// Each test is that a sum of scores is 0, and its variance is taken from the clusters' parts of the sum, so that no
// one cluster can make a bend or a fan.
func (s *Shape) AcrossClusters(clusters iter.Seq[[]Sample]) (curve, wave, fan Allowance) {
	scale, next, hasCounts := s.fit.standardizer(), s.fit.Model.degree()+1, s.fit.Model.HasCounts()
	q, _, _ := s.orthogonal()
	var parts [3][]float64
	for cluster := range clusters {
		var sums [3]float64
		for _, p := range cluster {
			z, e := scale.of(p.X, p.Y)
			spread := (p.Weight*e*e - s.e2/s.n) * (z - s.z/s.n)
			if hasCounts {
				spread = p.Weight * (e*e - s.e2/s.n) * (z - s.z/s.n)
			}
			sums = [3]float64{sums[0] + p.Weight*e*q[next].at(z), sums[1] + p.Weight*e*q[next+1].at(z),
				sums[2] + spread}
		}
		for k := 0; k < len(sums) && len(cluster) > 0; k++ {
			parts[k] = append(parts[k], sums[k])
		}
	}
	allowance := func(classical Test, parts []float64) Allowance {
		count := float64(len(parts))
		mean, variance := stat.MeanVariance(parts, nil)
		return Allowance{Method: Cluster, Inflation: max(1, classical.t*classical.t*variance/(count*mean*mean)),
			DF: count - 1}
	}
	return allowance(s.Curve(), parts[0]), allowance(s.Wave(), parts[1]), allowance(s.Fan(), parts[2])
}

// GroupsDiffer is the one-way F test of values whose weights are precisions, in groups numbered from 0 up to count.
// Its Size is F.
func GroupsDiffer(groups []int32, count int, values, weights []float64) Test {
	sums, totals := make([]float64, count), make([]float64, count)
	for i, g := range groups {
		sums[g], totals[g] = sums[g]+weights[i]*values[i], totals[g]+weights[i]
	}
	mean, used := floats.Sum(sums)/floats.Sum(totals), floats.Count(func(w float64) bool { return w > 0 }, totals)
	var between, within float64
	for i, g := range groups {
		own := sums[g] / totals[g]
		between, within = between+weights[i]*(own-mean)*(own-mean), within+weights[i]*(values[i]-own)*(values[i]-own)
	}
	betweenDF, withinDF := float64(used-1), float64(len(groups)-used)
	return Test{Size: between / betweenDF / (within / withinDF), P: nestedP(between, within, betweenDF, withinDF)}
}
