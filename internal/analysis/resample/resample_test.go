package resample

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

func draw(t testing.TB, s *study.Study, method Method, count int, earlier *Runs) *Runs {
	t.Helper()
	runs, err := Draw(t.Context(), Setup{s, method, 1, -1}, count, earlier, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func TestAgainstR(t *testing.T) {
	var want struct {
		Exact, Cars struct{ X, Y, P, Slope, R []float64 }
		Quantiles   []float64
	}
	text, err := os.ReadFile("testdata/r.json")
	if err := errors.Join(err, json.Unmarshal(text, &want)); err != nil {
		t.Fatal(err)
	}
	const runs = 100_000
	shuffles := draw(t, study.OfPoints(want.Exact.X, want.Exact.Y), Shuffle, runs, nil)
	resamples := draw(t, study.OfPoints(want.Cars.X, want.Cars.Y), Bootstrap, runs, nil)
	for statistic, ends := range map[Statistic][]float64{Slope: want.Cars.Slope, R: want.Cars.R} {
		for tail, p := range want.Exact.P {
			if got := shuffles.Summarize(statistic).P(Tail(tail)); math.Abs(got-p) > 4*math.Sqrt(p*(1-p)/runs) {
				t.Errorf("statistic %d, tail %d: p = %v, and over every shuffle %v", statistic, tail, got, p)
			}
		}
		got := resamples.Summarize(statistic).Percentiles(0.95)
		if max(math.Abs(got.Low-ends[0]), math.Abs(got.High-ends[1])) > 0.01*(ends[1]-ends[0]) {
			t.Errorf("statistic %d: %v, and from boot %v", statistic, got, ends)
		}
	}
	var squares []float64
	for i := 1.0; i <= 47; i++ {
		squares = append(squares, i*i)
	}
	if got := percentiles(squares, 0.9); math.Abs(got.Low-want.Quantiles[0])+math.Abs(got.High-want.Quantiles[1]) > 1e-9 {
		t.Errorf("quantiles %v, want %v", got, want.Quantiles)
	}
}

func TestEachRunIsTheFitOfItsSample(t *testing.T) {
	for name, s := range map[string]*study.Study{
		"plain": study.OfPoints(sim.Population{N: 40, Slope: 1}.Sample(1, 0)),
		"gaps":  withGaps(3*pileSize, 0.2),
		"huge":  study.OfPoints([]float64{1, 2, 3, 4, 5, 1e12}, []float64{2, 1, 4, 3, 7, 1e11}),
		"offset": study.OfPoints([]float64{1e15, 1e15 + 1, 1e15 + 2, 1e15 + 4, 1e15 + 9, 1e15 + 9},
			[]float64{2, 1, 4, 3, 7, 5}),
	} {
		for _, method := range []Method{Shuffle, Bootstrap} {
			runs := draw(t, s, method, min(300, 500_000/s.Fit.N), nil)
			for run, got := range runs.All {
				want := stats.FitPoints(runs.Sample(run).Points())
				if want.R.OK() == math.IsNaN(got.R) ||
					math.Abs(got.R-want.R.V)+math.Abs(got.Slope-want.Slope.V) > 1e-9 {
					t.Fatalf("%s, method %d, run %d: %+v, but its sample has slope %v and r %v",
						name, method, run, got, want.Slope, want.R)
				}
			}
		}
	}
}

// withGaps has x = y = the row, less a share of the rows at random and the whole of the second block.
func withGaps(rows int, share float64) *study.Study {
	x, random := make([]float64, rows), rand.New(rand.NewPCG(1, 1))
	for row := range x {
		x[row] = float64(row)
		if random.Float64() < share || row/points.BlockSize == 1 {
			x[row] = math.NaN()
		}
	}
	return study.OfPoints(x, x)
}

// With y = x, a shuffle that favoured any place would keep some correlation. A fair one has E r = 0 and Var r =
// 1/(n − 1).
func TestShufflingInPilesIsFair(t *testing.T) {
	const runs = 200
	s := withGaps(2*pileSize+5000, 0.01)
	shuffles := draw(t, s, Shuffle, runs, nil)
	var z []float64
	for _, run := range shuffles.All {
		z = append(z, run.R*math.Sqrt(float64(s.Fit.N-1)))
	}
	if mean, sd := stat.MeanStdDev(z, nil); math.Abs(mean) > 4/math.Sqrt(runs) || math.Abs(sd-1) > 4/math.Sqrt(2*runs) {
		t.Errorf("r·√(n − 1) has mean %v and SD %v", mean, sd)
	}
	x, y := shuffles.Sample(0).Points()
	slices.Sort(y)
	if !slices.Equal(x, y) {
		t.Error("a shuffle lost or repeated a value")
	}
}

// The mean of a resample has variance Σ(x − x̄)²/n². With x = the row, nearly all of that comes from the parts' counts.
func TestResamplingByPartsVariesAsResamplingAllRows(t *testing.T) {
	const runs = 400
	s := withGaps(3*points.BlockSize+30, 0.3)
	resamples, n := draw(t, s, Bootstrap, runs, nil), float64(s.Fit.N)
	var z []float64
	var missed float64
	for run := range runs {
		sample := resamples.Sample(run)
		x, _ := sample.Points()
		if len(x) != s.Fit.N {
			t.Fatalf("resample %d has %d rows of %d", run, len(x), s.Fit.N)
		}
		z = append(z, (stat.Mean(x, nil)-s.Fit.MeanX.V)*n/math.Sqrt(s.Fit.Sxx.V))
		missed += 1 - float64(len(slices.Compact(x)))/n
	}
	if mean, sd := stat.MeanStdDev(z, nil); math.Abs(mean) > 4/math.Sqrt(runs) || math.Abs(sd-1) > 4/math.Sqrt(2*runs) {
		t.Errorf("the standardized mean has mean %v and SD %v", mean, sd)
	}
	if want := math.Pow(1-1/n, n); math.Abs(missed/runs-want) > 0.001 {
		t.Errorf("a share of %v of the rows is not drawn, want %v", missed/runs, want)
	}
}

func TestOneSeedGivesOneResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s := study.OfPoints(sim.Population{N: 500, Slope: 0.1}.Sample(1, 0))
	for _, method := range []Method{Shuffle, Bootstrap} {
		runtime.GOMAXPROCS(1)
		alone := fmt.Sprint(draw(t, s, method, 1000, nil).All)
		runtime.GOMAXPROCS(7)
		atOnce, inTwo := draw(t, s, method, 1000, nil), draw(t, s, method, 1000, draw(t, s, method, 11, nil))
		if fmt.Sprint(atOnce.All) != alone || fmt.Sprint(inTwo.All) != alone {
			t.Errorf("the runs of method %d depend on the cores, or on how they were asked for", method)
		}
	}
}

// A resample misses a given row of n with probability (1 − 1/n)ⁿ, and here then has no slope.
func TestResamplesWithNoSlopeAreCounted(t *testing.T) {
	const runs = 20_000
	s := draw(t, study.OfPoints([]float64{8, 8, 8, 8, 19}, []float64{5, 6, 7, 8, 20}), Bootstrap,
		runs, nil).Summarize(Slope)
	if want := math.Pow(0.8, 5) + math.Pow(0.2, 5); math.Abs(float64(s.Undefined)/runs-want) > 0.012 ||
		s.Undefined+len(s.Sorted) != runs {
		t.Errorf("%d of %d have no slope, want a share of %v", s.Undefined, runs, want)
	}
}

func TestErrorRates(t *testing.T) {
	const samples = 500
	var rejected, covered, split int
	for run := range samples {
		if draw(t, study.OfPoints(sim.Population{N: 20}.Sample(2, run)), Shuffle, 199,
			nil).Summarize(Slope).P(Both) <= 0.05 {
			rejected++
		}
		slopes := draw(t, study.OfPoints(sim.Population{N: 50, Slope: 1}.Sample(3, run)), Bootstrap,
			1000, nil).Summarize(Slope)
		if slopes.Percentiles(0.95).Contains(1) {
			covered++
		}
		if slopes.Split().Wide {
			split++
		}
	}
	t.Logf("of %d: %d shuffle tests reject, %d intervals cover, %d histograms are called split",
		samples, rejected, covered, split)
	if rejected < 12 || rejected > 40 || covered < 455 || covered > 490 || split > samples/20 {
		t.Error("a rate is off")
	}
}

func TestDrawingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	setup := Setup{Study: study.OfPoints(sim.Population{N: 1000}.Sample(1, 0))}
	if _, err := Draw(ctx, setup, MaxRuns, nil, func(int64, int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTenThousandRuns(b *testing.B) {
	s := study.OfPoints(sim.Population{N: 1000, Slope: 0.5}.Sample(1, 0))
	for _, method := range []Method{Shuffle, Bootstrap} {
		b.Run(fmt.Sprint("method=", method), func(b *testing.B) {
			for b.Loop() {
				draw(b, s, method, 10_000, nil).Summarize(Slope)
			}
		})
	}
}

func BenchmarkTenRunsOfTenMillion(b *testing.B) {
	s := study.OfPoints(sim.Population{N: 10_000_000, Slope: 0.5}.Sample(1, 0))
	for _, method := range []Method{Shuffle, Bootstrap} {
		b.Run(fmt.Sprint("method=", method), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				draw(b, s, method, 10, nil)
			}
		})
	}
}
