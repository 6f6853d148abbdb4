package points

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"fulcrum/stats"
)

// noisyLine spans enough blocks to be shared among workers, and lacks some values.
func noisyLine() (x, y []float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40*BlockSize + 7 {
		v := random.NormFloat64()
		if x, y = append(x, v), append(y, 2*v+random.NormFloat64()); i%1000 == 999 {
			y[i] = math.NaN()
		}
	}
	return x, y
}

func TestDroppingAHugeOutlierEqualsAFreshFit(t *testing.T) {
	x, y := noisyLine()
	const row = 70_000
	x[row], y[row] = 1e12, -1e15
	got := stats.NewFit(NewSet(x, y).WithState(Rows{row}, Dropped).Moments())
	want := stats.FitPoints(slices.Delete(x, row, row+1), slices.Delete(y, row, row+1))
	if got.N != want.N || math.Abs(got.Slope.V/want.Slope.V-1) > 1e-12 || math.Abs(got.R.V/want.R.V-1) > 1e-12 {
		t.Errorf("n %d, slope %v, r %v; a fresh fit gives %d, %v, %v", got.N, got.Slope.V, got.R.V,
			want.N, want.Slope.V, want.R.V)
	}
}

func TestMomentsDoNotDependOnTheCores(t *testing.T) {
	x, y := noisyLine()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := NewSet(x, y).Moments()
	runtime.GOMAXPROCS(7)
	if many := NewSet(x, y).Moments(); many != one {
		t.Errorf("one core: %+v\nseven: %+v", one, many)
	}
}

func TestEditsLeaveTheOldSetAlone(t *testing.T) {
	x, y := make([]float64, BlockSize), make([]float64, BlockSize)
	y[3] = math.NaN()
	old := NewSet(x, y)
	edited := old.WithPoint(1, 5, 6, 1, Passes).
		WithPoint(BlockSize, 7, 8, 1, Passes).WithState(Rows{0, 3}, Dropped).WithState(Rows{2}, Deleted)
	if old.At(1) != (Point{Row: 1}) || old.Len() != BlockSize || old.DroppedCount() != 0 {
		t.Errorf("the old set changed: %+v", old.At(1))
	}
	got := []int{edited.Len(), edited.Moments().N, edited.DroppedCount(), edited.SkippedCount()}
	if want := []int{BlockSize + 1, BlockSize - 2, 1, 1}; !slices.Equal(got, want) || edited.At(BlockSize).Y != 8 {
		t.Errorf("rows, n, dropped and skipped are %v, want %v", got, want)
	}
}

func TestNeighbourVisitsEveryPointInOrderAndWraps(t *testing.T) {
	set := NewSet([]float64{2, 1, 2, math.NaN(), 2, 0}, []float64{5, 9, 5, 1, 4, 0}).WithState(Rows{5}, Deleted)
	for direction, want := range map[int][]int{1: {1, 4, 0, 2, 1}, -1: {2, 0, 4, 1, 2}} {
		var rows []int
		for p := set.At(-1); len(rows) < len(want); rows = append(rows, p.Row) {
			p, _ = set.Neighbour(p, direction)
		}
		if !slices.Equal(rows, want) {
			t.Errorf("direction %d visits %v, want %v", direction, rows, want)
		}
	}
}
