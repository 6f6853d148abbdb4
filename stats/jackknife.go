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

// add takes in a cluster without which some coefficients fall by delta, in standard errors. Those from tested on make
// its pull. If they do not exist without it, they fall by all of theta.
func (j *Jackknife) add(delta, theta []float64, tested int, exists bool) {
	pull := floats.Norm(delta[tested:], 2)
	if !exists {
		pull = math.Inf(1)
		copy(delta[tested:], theta[tested:])
	}
	j.Count, j.Pulls = j.Count+1, append(j.Pulls, pull)
	for k, own := range delta {
		floats.AddScaled(j.covariance[k][:len(delta)], own, delta)
	}
}

// jackknife is for the last of so many orthonormal terms, whose coefficients are theta. place gives a member's terms,
// weight and residual. Coefficients and residuals are in standard errors.
func jackknife[T any](clusters iter.Seq[[]T], terms int, theta []float64, tested int,
	place func(T) (q []float64, w, e float64)) *Jackknife {
	j, o := &Jackknife{}, newOmission(terms)
	for cluster := range clusters {
		if len(cluster) == 0 {
			j.Pulls = append(j.Pulls, 0)
			continue
		}
		o.reset()
		for _, member := range cluster {
			o.add(place(member))
		}
		j.add(o.delta[terms-len(theta):], theta, tested, o.solve())
	}
	return j
}

// Jackknife takes the fit's points, a cluster at a time. The fit must have a residual standard error above 0.
func (f *Fit) Jackknife(clusters iter.Seq[[]Sample]) *Jackknife {
	terms, scale, theta := f.Model.Terms(), f.standardizer(), f.basis.theta
	floats.Scale(1/f.scaledSE(), theta[:])
	tested, q := f.Model.firstTested(), vector{}
	return jackknife(clusters, terms, theta[:terms], tested, func(p Sample) ([]float64, float64, float64) {
		_, e := scale.of(p.X, p.Y)
		q = f.basis.at(p.X)
		return q[:], p.Weight, e
	})
}

// InferClustered is Infer with the standard errors of the fit's own jackknife, which must have two clusters.
func (f *Fit) InferClustered(level float64, j *Jackknife) Inference {
	c := j.covariance
	for k := range c {
		floats.Scale(j.shrink(), c[k][:])
	}
	return f.infer(Cluster, level, float64(j.Count-1), c)
}

// Jackknife is for the coefficient of x. read gives a row of a cluster as for [FitMultiple].
func (m *Multiple) Jackknife(clusters iter.Seq[[]int], read func(row int) ([]float64, float64)) *Jackknife {
	count, last := len(m.kept), len(m.means)-1
	y, se, q := m.r[count][:count], m.ResidualSE.V*m.scales[last], make([]float64, count+1)
	q[0] = 1 / math.Sqrt(m.weight)
	return jackknife(clusters, count+1, []float64{y[count-1] / se}, 0, func(row int) ([]float64, float64, float64) {
		values, w := read(row)
		return q, w, (m.centred(last, values[last]) - floats.Dot(m.orthonormal(q[1:], values), y)) / se
	})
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
			j.add([]float64{shift / p.Slope.SE.V}, []float64{p.Slope.T.V}, 0, sxx-lostXX > singular*sxx)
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
	var curves, waves, fans []float64
	for cluster := range clusters {
		var curve, wave, fan float64
		for _, p := range cluster {
			z, e := scale.of(p.X, p.Y)
			excess := p.Weight*e*e - s.e2/s.n
			if hasCounts {
				excess = p.Weight * (e*e - s.e2/s.n)
			}
			curve, wave, fan = curve+p.Weight*e*q[next].at(z), wave+p.Weight*e*q[next+1].at(z), fan+excess*(z-s.z/s.n)
		}
		if len(cluster) > 0 {
			curves, waves, fans = append(curves, curve), append(waves, wave), append(fans, fan)
		}
	}
	allowance := func(classical Test, parts []float64) Allowance {
		count := float64(len(parts))
		mean, variance := stat.MeanVariance(parts, nil)
		return Allowance{Method: Cluster, Inflation: max(1, classical.t*classical.t*variance/(count*mean*mean)),
			DF: count - 1}
	}
	return allowance(s.Curve(), curves), allowance(s.Wave(), waves), allowance(s.Fan(), fans)
}

// GroupsDiffer is the one-way F test of values whose weights are precisions, in groups numbered from 0 up to count.
// A NaN, and a value whose group is −1, is left out. Its Size is F.
func GroupsDiffer(groups []int32, count int, values, weights []float64) Test {
	means, totals, n, within := make([]float64, count), make([]float64, count), 0, 0.0
	for i, g := range groups {
		if v, w := values[i], weights[i]; g >= 0 && !math.IsNaN(v) { // Welford's update
			gap := v - means[g]
			totals[g] += w
			means[g] += gap * w / totals[g]
			n, within = n+1, within+w*gap*(v-means[g])
		}
	}
	between := stat.PopVariance(means, totals) * floats.Sum(totals)
	within = max(within, epsilon*between) // groups that are each constant differ beyond doubt
	used := floats.Count(func(w float64) bool { return w > 0 }, totals)
	betweenDF, withinDF := float64(used-1), float64(n-used)
	return Test{Size: between / betweenDF / (within / withinDF), P: nestedP(between, within, betweenDF, withinDF)}
}
