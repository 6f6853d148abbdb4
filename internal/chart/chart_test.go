package chart

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

func anyRange(random *rand.Rand) Range {
	length := math.Pow(10, 12*random.Float64()-6)
	from := length * []float64{0, -0.4, 3, -1000, 1e6}[random.IntN(5)]
	return Range{from, from + length}
}

func labelValue(t *testing.T, label string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "M", "e6", "B", "e9").Replace(label), 64)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestTicksAreTrueEvenAndAtTheCentresOfCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		want, cells := anyRange(random), 1+random.IntN(200)
		scale, ticks := NewScale(Axis{Range: want}, cells, Spacing{Ideal: 5, Beside: random.IntN(2) == 0})
		if scale.Position(want.Min) < 0 || scale.Position(want.Max) >= float64(cells) {
			t.Fatalf("%v does not fit %d cells", want, cells)
		}
		if cells >= 60 && (len(ticks) < 2 || want.Length()/scale.Range().Length() < 0.7) {
			t.Fatalf("%v in %d cells has the ticks %v and shows %v", want, cells, ticks, scale.Range())
		}
		for i, tick := range ticks {
			at := scale.Position(labelValue(t, tick.Label))
			if math.Abs(at-math.Floor(at)-0.5) > 1e-4 {
				t.Fatalf("%v in %d cells: the tick %q lies at %v", want, cells, tick.Label, at)
			}
			if i > 1 && math.Abs((at-scale.Position(ticks[i-1].Value))-(scale.Position(ticks[1].Value)-scale.Position(ticks[0].Value))) > 1e-4 {
				t.Fatalf("uneven ticks: %v", ticks)
			}
		}
	}
}

func TestDateTicksFallWherePeriodsBegin(t *testing.T) {
	const newYear2023 = 19358
	for _, c := range []struct {
		days  float64
		label string
		at    float64
	}{{
		365, "Jul 2023", newYear2023 + 181,
	}, {3000, "2024", newYear2023 + 365}, {9, "3 Jan", newYear2023 + 2}, {1, "12:00", newYear2023 + 0.5}} {
		_, ticks := NewScale(Axis{Range: Range{newYear2023, newYear2023 + c.days}, Date: true},
			90, Spacing{Ideal: 10, Beside: true})
		if !slices.Contains(ticks, Tick{c.at, c.label}) {
			t.Errorf("over %v days the ticks are %v, want %q among them", c.days, ticks, c.label)
		}
	}
}

func viewOf(w Window, cols, rows int) (v Viewport) {
	v.X, _ = NewScale(Axis{Range: w.X}, cols, Spacing{Ideal: 8})
	v.Y, _ = NewScale(Axis{Range: w.Y}, rows, Spacing{Ideal: 3})
	return v
}

func TestAPointIsPickableInTheCellWhereItIsDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 2000 {
		w := Window{anyRange(random), anyRange(random)}
		view := viewOf(w, 1+random.IntN(60), 1+random.IntN(30))
		at := XY{w.X.Min + random.Float64()*w.X.Length(), w.Y.Min + random.Float64()*w.Y.Length()}
		cell, _, side := view.Locate(at)
		row, ok := Count([]Cloud{Dots(Point, []float64{at.X}, []float64{at.Y}, []int{7})}, view).Pick(cell, 0)
		if centre, _, _ := view.Locate(view.Centre(cell)); side != Inside || !ok || row != 7 || centre != cell {
			t.Fatalf("%v in %v: cell %v, side %v, picked %v, and its centre lies in %v", at, w, cell, side, ok, centre)
		}
	}
}

func TestBinsCountEveryPointAndKeepALoneOutlierOnAnyCores(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	x, y := make([]float64, 200_000), make([]float64, 200_000)
	for i := range x {
		x[i], y[i] = random.NormFloat64(), random.NormFloat64()
	}
	x[123_456], y[123_456], x[5] = 20, 20, -100
	view, clouds := viewOf(Window{Range{-6, 21}, Range{-6, 21}}, 60, 20),
		[]Cloud{InFit(Point, points.NewSet(x, y), nil)}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	bins := Count(clouds, view)
	inside := 0
	for _, bin := range bins.Cells() {
		inside += int(bin.Count)
	}
	cell, _, _ := view.Locate(XY{20, 20})
	if row, _ := bins.Pick(cell, 0); row != 123_456 || inside != len(x)-1 || bins.Outside[Left] != 1 {
		t.Errorf("picked row %d, with %d inside and %v outside", row, inside, bins.Outside)
	}
	runtime.GOMAXPROCS(1)
	if !slices.Equal(Count(clouds, view).halves, bins.halves) {
		t.Error("one core bins differently from three")
	}
}

func TestClipKeepsOnlyWhatIsInside(t *testing.T) {
	w := Window{Range{0, 10}, Range{0, 10}}
	if from, to, ok := w.Clip(XY{-10, -5}, XY{30, 15}); !ok || from != (XY{0, 0}) || to != (XY{10, 5}) {
		t.Errorf("clipped to %v–%v, %v", from, to, ok)
	}
	for _, end := range []XY{{-1, 20}, {math.NaN(), 5}, {5, math.Inf(1)}} {
		if _, _, ok := w.Clip(XY{-5, 3}, end); ok {
			t.Errorf("a segment to %v is visible", end)
		}
	}
}

func TestACellGoesToItsCommonestGroupOrIsMixed(t *testing.T) {
	view := viewOf(Window{Range{0, 1}, Range{0, 1}}, 1, 1)
	group := func(i, count int) Cloud { return Dots(Group(i), make([]float64, count), make([]float64, count), nil) }
	for _, c := range []struct {
		first, second int
		want          Role
		mixed         bool
	}{{300_000, 10, Group(0), false}, {1, 2, Group(1), false}, {150_000, 140_000, Group(0), true},
		{1, 1, Group(1), true}} {
		bin := Count([]Cloud{group(0, c.first), group(1, c.second)}, view).At(Cell{})
		if bin.Role != c.want || bin.Mixed() != c.mixed || int(bin.Count) != c.first+c.second {
			t.Errorf("%d and %d points gave %+v", c.first, c.second, bin)
		}
	}
}

func TestLogTicksAreInTheDataUnitsAndTrue(t *testing.T) {
	units := strings.NewReplacer("k", "e3", "M", "e6", "B", "e9")
	for _, r := range []Range{{-2.3, 3.8}, {0.3, 1.9}, {2.763, 2.766}, {0.5, 0.8}, {-9, 14}, {4.1, 6.2}, {-200, 250}} {
		_, ticks := NewScale(Axis{Range: r, Log: true}, 50, Spacing{Ideal: 10, Beside: true})
		if len(ticks) < 3 {
			t.Errorf("%v has the ticks %v", r, ticks)
		}
		for _, tick := range ticks {
			shown, err := strconv.ParseFloat(units.Replace(tick.Label), 64)
			if err != nil || math.Abs(math.Log10(shown)-tick.Value) > 1e-9 {
				t.Errorf("on %v the tick at %v says %s", r, tick.Value, tick.Label)
			}
		}
	}
}

func TestAxesOfAUsualSizeHaveThreeTicks(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 1))
	for range 2000 {
		length := math.Pow(10, 6*random.Float64()-2)
		from := length * (3*random.Float64() - 1)
		want, rows, cols := Range{from, from + length}, 5+random.IntN(12), 36+random.IntN(40)
		_, up := NewScale(Axis{Range: want}, rows, Spacing{Ideal: 2.5})
		_, across := NewScale(Axis{Range: want}, cols, Spacing{Ideal: 8, Beside: true})
		if len(up) < 3 || len(across) < 3 {
			t.Fatalf("%v has the ticks %v in %d rows and %v in %d columns", want, up, rows, across, cols)
		}
	}
}

func TestASplitCloudSumsSizesByHalfCellAsItsPartsDo(t *testing.T) {
	view := Viewport{Scale{Cells: 1, perUnit: 1}, Scale{Cells: 1, perUnit: 1}}
	cloud := Dots(Ungrouped, []float64{0, 0, 0, 0, 0}, []float64{0.1, 0.2, 0.3, 0.7, 0.9}, []int{0, 1, 2, 3, 4})
	cloud.Split = Split{Codes: []int32{1, 0, 1, -1}, Roles: []Role{Group(0), Group(1)}}
	cloud.Size = &Size{Values: []float64{1, 20, 300, math.NaN(), 4000}}
	want := [2]Bin{
		Lower: {Weight: 321, Count: 3, inRole: 2, Row: 2, Role: Group(1)},
		Upper: {Weight: 4000, Count: 2, inRole: 2, Row: 4, Role: Ungrouped},
	}
	for _, clouds := range [][]Cloud{{cloud}, cloud.Parts()} {
		if got := Count(clouds, view).Halves(Cell{}); got != want {
			t.Errorf("%d clouds gave %+v", len(clouds), got)
		}
	}
}

func TestADurationAxisRunsOnPastADay(t *testing.T) {
	_, ticks := NewScale(Axis{Range: Range{0, 2}, Date: true, Clock: true}, 60, Spacing{Ideal: 10, Beside: true})
	if !slices.Contains(ticks, Tick{1.5, "36:00"}) {
		t.Errorf("the ticks are %v", ticks)
	}
}

func TestAWindowWidensOnlyForASolutionWithinReach(t *testing.T) {
	w := Window{Range{0.6, 1.4}, Range{0, 120}}
	solved := func(x, y float64) Window { return w.WithSolutions([]stats.Solution{{X: stats.Value{V: x}, Y: y}}) }
	if near, far := solved(3, 240), solved(1e306, 1e308); !near.X.Holds(3) || !near.Y.Holds(240) || far != w {
		t.Errorf("got %v and %v", near, far)
	}
}
