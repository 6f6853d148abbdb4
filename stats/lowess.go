package stats

import (
	"cmp"
	"math"
	"slices"
)

// Lowess is Cleveland's (1979) smooth with the defaults of R's lowess: local
// lines through two thirds of the points, tricube weights, three rounds that
// play down outliers, and straight stretches over gaps under 1% of x's range.
// It returns the points' x in rising order with the smooth's height at each.
// The pairs must be complete.
func Lowess(x, y []float64) (sortedX, smooth []float64) {
	n := len(x)
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	s := smoother{x: make([]float64, n), y: make([]float64, n), trust: make([]float64, n), weight: make([]float64, n)}
	for i, from := range order {
		s.x[i], s.y[i], s.trust[i] = x[from], y[from], 1
	}
	if n < 2 {
		return s.x, s.y
	}
	smooth = s.pass()
	for round := 0; round < 3 && s.reweigh(smooth); round++ {
		smooth = s.pass()
	}
	return s.x, smooth
}

type smoother struct{ x, y, trust, weight []float64 }

func (s *smoother) pass() []float64 {
	n := len(s.x)
	window, gap := max(2, 2*n/3), (s.x[n-1]-s.x[0])/100
	smooth := make([]float64, n)
	for done, i, left := -1, 0, 0; done < n-1; {
		for left+window < n && s.x[i]-s.x[left] > s.x[left+window]-s.x[i] {
			left++
		}
		smooth[i] = s.localFit(i, left, max(s.x[i]-s.x[left], s.x[left+window-1]-s.x[i]))
		for j := done + 1; j < i; j++ {
			share := (s.x[j] - s.x[done]) / (s.x[i] - s.x[done])
			smooth[j] = share*smooth[i] + (1-share)*smooth[done]
		}
		for done = i; done+1 < n && s.x[done+1] == s.x[i]; done++ {
			smooth[done+1] = smooth[i]
		}
		for i = done + 1; i+1 < n && s.x[i+1] <= s.x[done]+gap; {
			i++
		}
	}
	return smooth
}

// localFit is the height at x[at] of the weighted line through the points within radius.
func (s *smoother) localFit(at, left int, radius float64) float64 {
	var total, meanX, meanY float64
	right := left
	for ; right < len(s.x) && s.x[right]-s.x[at] <= radius; right++ {
		dx, w := s.x[right]-s.x[at], 0.0
		if d := math.Abs(dx); d <= 0.001*radius {
			w = 1
		} else if u := d / radius; u <= 0.999 {
			w = 1 - u*u*u
			w *= w * w
		}
		w *= s.trust[right]
		s.weight[right] = w
		total, meanX, meanY = total+w, meanX+w*dx, meanY+w*s.y[right]
	}
	if total <= 0 {
		return s.y[at]
	}
	meanX, meanY = meanX/total, meanY/total
	var sxx, sxy float64
	for j := left; j < right; j++ {
		dx := s.x[j] - s.x[at] - meanX
		sxx, sxy = sxx+s.weight[j]*dx*dx, sxy+s.weight[j]*dx*(s.y[j]-meanY)
	}
	if math.Sqrt(sxx/total) <= 0.001*(s.x[len(s.x)-1]-s.x[0]) { // too narrow to hold a slope
		return meanY
	}
	return meanY - meanX*sxy/sxx
}

// reweigh sets each point's trust to the bisquare of its residual over six
// median residuals. It reports false when most points are fitted exactly.
func (s *smoother) reweigh(smooth []float64) bool {
	sizes := make([]float64, len(smooth))
	var mean float64
	for i := range sizes {
		sizes[i] = math.Abs(s.y[i] - smooth[i])
		mean += sizes[i] / float64(len(sizes))
	}
	limit := 6 * selectMedian(slices.Clone(sizes))
	if limit <= 1e-7*mean {
		return false
	}
	for i, size := range sizes {
		switch u := size / limit; {
		case u <= 0.001:
			s.trust[i] = 1
		case u <= 0.999:
			s.trust[i] = (1 - u*u) * (1 - u*u)
		default:
			s.trust[i] = 0
		}
	}
	return true
}
