package stats

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func fitWithout(x, y []float64, out []int) Fit {
	x = slices.Clone(x)
	for _, i := range out {
		x[i] = math.NaN()
	}
	return FitPoints(x, y)
}

// trendWithTails is a weak trend. With heavy set, x and the errors have the tails of a ratio.
func trendWithTails(random *rand.Rand, n int, slope float64, heavy bool) (x, y []float64) {
	draw := func() float64 {
		if heavy {
			return random.NormFloat64() / math.Sqrt(random.ExpFloat64())
		}
		return random.NormFloat64()
	}
	for i := range n {
		x = append(x, draw())
		y = append(y, slope*x[i]+draw())
	}
	return x, y
}

// trueMinimum tries every subset of up to half the points. It is 0 if none will do.
func trueMinimum(x, y []float64, tipped func(*Fit) bool) int {
	for size := 1; size <= len(x)/2; size++ {
		for mask := range uint(1) << len(x) {
			if bits.OnesCount(mask) != size {
				continue
			}
			var out []int
			for rest := mask; rest != 0; rest &= rest - 1 {
				out = append(out, bits.TrailingZeros(rest))
			}
			if fit := fitWithout(x, y, out); tipped(&fit) {
				return size
			}
		}
	}
	return 0
}

func TestTippingAgainstBruteForce(t *testing.T) {
	significant := func(f *Fit) bool { return TwoSidedP(f.R.V*math.Sqrt(float64(f.N-2)/(1-f.RSquared.V)), f.N-2) < 0.05 }
	random := rand.New(rand.NewPCG(16, 1))
	var possible, minimal, missed [2]int
	for run := range 400 {
		x, y := trendWithTails(random, 8+run%5, 0.6, run%2 == 0)
		all, search := FitPoints(x, y), Tipping{X: x, Y: y}
		goals := []func(*Fit) bool{
			func(f *Fit) bool { return f.Slope.V*all.Slope.V < 0 },
			func(f *Fit) bool { return significant(f) != significant(&all) },
		}
		for goal, found := range []Removal{search.Sign(), search.Significance(0.95)} {
			least, without := trueMinimum(x, y, goals[goal]), fitWithout(x, y, found.Order)
			if found.Tipped != goals[goal](&without) || found.Tipped && len(found.Order) < least {
				t.Fatalf("run %d, goal %d: %+v is a false claim; the minimum is %d", run, goal, found, least)
			}
			if least == 1 && len(found.Order) != 1 {
				t.Errorf("run %d, goal %d: one point is enough, but the search took %v", run, goal, found.Order)
			}
			switch {
			case least == 0:
				continue
			case !found.Tipped:
				missed[goal]++
			case len(found.Order) == least:
				minimal[goal]++
			}
			possible[goal]++
		}
	}
	for goal, name := range []string{"sign", "significance"} {
		t.Logf("%s: the true minimum in %d of %d, and no set in %d", name, minimal[goal], possible[goal], missed[goal])
		if minimal[goal] < possible[goal]*85/100 {
			t.Errorf("%s: the minimum was found too seldom", name)
		}
	}
}

func TestTippingSurvivesAHugePoint(t *testing.T) {
	found := Tipping{X: []float64{1, 2, 3, 4, 5, 1e12}, Y: []float64{5, 4, 4, 2, 1, 1e12}}.Sign()
	if !found.Tipped || !slices.Equal(found.Order, []int{5}) {
		t.Errorf("got %+v, want the last point alone", found)
	}
}

func TestTippingNeverLeavesAConstantX(t *testing.T) {
	found := Tipping{X: []float64{8, 8, 8, 8, 8, 19}, Y: []float64{5, 6, 7, 8, 9, 20}}.Sign()
	if found.Tipped || slices.Contains(found.Order, 5) {
		t.Errorf("got %+v", found)
	}
}

// Past poolSize a step sees only the pool. It must still take the point that a walk of all the data would.
func TestThePoolFollowsThePlainSearch(t *testing.T) {
	for _, heavy := range []bool{false, true} {
		x, y := trendWithTails(rand.New(rand.NewPCG(16, 2)), 6*poolSize, 0.12, heavy)
		found := Tipping{X: x, Y: y}.follow(route{bySlope, -1}, len(x)/2, func(f *Fit) bool { return f.Slope.V < 0 })
		var plain []int
		for fit := FitPoints(x, y); fit.Slope.V >= 0; fit = FitPoints(x, y) {
			best, most := 0, 0.0
			for i := range x { // DFBETA
				dx := x[i] - fit.MeanX.V
				if fall := dx * fit.Line.Residual(x[i], y[i]) / (1 - 1/float64(fit.N) - dx*dx/fit.Sxx.V); fall > most {
					best, most = i, fall
				}
			}
			plain, x[best] = append(plain, best), math.NaN()
		}
		if !slices.Equal(found.Order, plain) {
			t.Errorf("heavy %v: the pool took %d points and the plain search %d, or others",
				heavy, len(found.Order), len(plain))
		}
	}
}

func TestAWideListLeavesTheSearchAsItWas(t *testing.T) {
	x, y := trendWithTails(rand.New(rand.NewPCG(16, 2)), 4*wideSize+1, 0.12, false)
	wide, direct := newPool(x, y, route{bySlope, -1}), newPool(x, y, route{bySlope, -1})
	direct.wide, direct.shortlist = nil, shortlist{size: poolSize, allX: slices.Clone(x), allY: y}
	direct.choose(Summarize(x, y))
	for step := range 5000 {
		got, _ := wide.removeBest()
		if want, _ := direct.removeBest(); got != want {
			t.Fatalf("step %d took point %d, not %d", step, got, want)
		}
	}
	if wide.wide.chosenAt.N == len(x) {
		t.Error("the wide list was never chosen again")
	}
}

func TestSeveralPointsAtATimeFindAsSmallASet(t *testing.T) {
	x, y := trendWithTails(rand.New(rand.NewPCG(16, 2)), 100_000, 0.25, false)
	flipped := func(f *Fit) bool { return f.Slope.V < 0 }
	steps := 0
	found := Tipping{X: x, Y: y}.follow(route{bySlope, -1}, len(x)/2, func(f *Fit) bool {
		steps++
		return flipped(f)
	})
	p, singly := newPool(x, y, route{bySlope, -1}), 0
	for fit := FitPoints(x, y); !flipped(&fit); fit = NewFit(p.moments()) {
		p.removeBest()
		singly++
	}
	all, butOne := fitWithout(x, y, found.Order), fitWithout(x, y, found.Order[:len(found.Order)-1])
	if !flipped(&all) || flipped(&butOne) || len(found.Order) > singly+1 || steps > singly*2/3 {
		t.Errorf("%d points in %d steps leave slopes of %v and then %v; singly it takes %d",
			len(found.Order), steps, butOne.Slope.V, all.Slope.V, singly)
	}
}
