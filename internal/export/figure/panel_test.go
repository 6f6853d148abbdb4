package figure

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fulcrum/internal/chart"
)

func TestPointsLandWhereTheAxesSay(t *testing.T) {
	c := square()
	x, y := []float64{0, 2.5, 7, 10}, []float64{10, 1.25, 6.5, 0}
	c.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
	r := read(t, c)
	for i := range x {
		if r.tint(x[i], y[i]) < 80 || r.tint(x[i]+0.12, y[i]) != 0 || r.tint(x[i]-0.12, y[i]) > 25 ||
			r.tint(x[i], y[i]+0.3) != 0 {
			t.Errorf("the point at (%g, %g) is elsewhere", x[i], y[i])
		}
	}
}

func TestCoincidingPointsAreLarger(t *testing.T) {
	c := square()
	c.AddCloud(chart.Dots(chart.Point, []float64{3, 7, 7, 7, 7}, []float64{5, 5, 5, 5, 5}, nil), "")
	r := read(t, c)
	width := func(x float64) (inked float64) {
		for dx := -0.5; dx < 0.5; dx += 0.001 {
			if r.tint(x+dx, 5) > 60 {
				inked++
			}
		}
		return inked
	}
	if ratio := width(7) / width(3); math.Abs(ratio-2) > 0.2 {
		t.Errorf("four points are %.2f times as wide as one, so their area is not four times its", ratio)
	}
}

// crowd is n points about (3, 3), and one at (9, 8).
func crowd(n int) chart.Chart {
	random, x, y := rand.New(rand.NewPCG(1, 2)), make([]float64, n), make([]float64, n)
	for i := range n {
		x[i], y[i] = 3+random.NormFloat64()/2, 3+random.NormFloat64()/2
	}
	x[n/2], y[n/2] = 9, 8
	c := square()
	c.AddCloud(chart.Dots(chart.Point, x, y, nil), "")
	return c
}

func TestDensityIsSmallAndKeepsALoneOutlier(t *testing.T) {
	c := crowd(1_000_000)
	if size := len(render(t, sheetOf(c), SVG)); size > 150_000 {
		t.Errorf("the SVG has %d bytes", size)
	}
	r := read(t, c)
	if r.tint(9, 8) < 80 || r.tint(8.5, 7.5) != 0 {
		t.Error("the outlier is not inked, or the space around it is")
	}
	if middle, fringe := r.tint(3.1, 3.1), r.tint(4.7, 3.1); fringe <= 0 || middle <= fringe {
		t.Errorf("the middle has a tint of %d and the fringe %d", middle, fringe)
	}
}

func TestLinesKeepToTheirGapsAndTheFrame(t *testing.T) {
	c := square()
	c.AddFunction(chart.Fit, func(x float64) float64 {
		if x > 2 && x < 4 {
			return math.NaN()
		}
		return 2*x - 1
	}, "")
	c.AddUpright(chart.Fit, 8.5)
	r := read(t, c)
	for at, want := range map[chart.XY]bool{
		{X: 1, Y: 1}: true, {X: 3, Y: 5}: false, {X: 5, Y: 9}: true, {X: 5.8, Y: 10.6}: false,
		{X: 8.5, Y: 0}: true, {X: 8.5, Y: 10}: true, {X: 8.5, Y: 10.5}: false,
	} {
		if got := r.tint(at.X, at.Y) < -60; got != want {
			t.Errorf("ink at %v: %v", at, got)
		}
	}
}

func TestAreasCoverWhatTheyShould(t *testing.T) {
	band, bars, field := square(), square(), square()
	band.Bands = []chart.Band{{Role: chart.ConfidenceBand, At: func(x float64) chart.Range { return span(x-1, x+1) }}}
	bars.Bars = []chart.Bar{{Role: chart.Point, Span: span(2, 4), Height: 6}}
	field.Field = &chart.Field{At: func(x, _ float64) float64 { return x - 5 }, Steps: [3]float64{1, 2, 3}}

	if r := read(t, band); r.tint(5, 5.5) < 20 || r.tint(5, 5.5) > 60 || r.tint(5, 6.5) != 0 {
		t.Error("the band is misplaced, or not translucent")
	}
	if r := read(t, bars); r.tint(3, 5.8) < 80 || r.tint(3, 6.3) != 0 || r.tint(4.2, 3) != 0 {
		t.Error("the bar is misplaced")
	}
	r := read(t, field)
	var tints []int
	for _, x := range []float64{1, 2.5, 3.5, 5, 6.5, 7.5, 9} {
		tints = append(tints, r.tint(x, 5))
	}
	if !slices.IsSorted(tints) || tints[3] != 0 || len(slices.Compact(slices.Clone(tints))) != 7 {
		t.Errorf("the field's tints are %v", tints)
	}
}

func TestAPointOffTheChartIsShownAtItsEdge(t *testing.T) {
	c := square()
	c.AddCloud(chart.Dots(chart.Point, []float64{5}, []float64{math.Inf(1)}, nil), "")
	if r := read(t, c); r.tint(5, 10.2) > -60 {
		t.Error("there is no arrowhead")
	}
}

func BenchmarkTenMillionPoints(b *testing.B) {
	sheet := sheetOf(crowd(10_000_000))
	for _, f := range []Format{SVG, PNG} {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				if err := Write(io.Discard, sheet, f); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
