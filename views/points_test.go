package views

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
)

func everyLook() (looks []display.Look) {
	for glyphs := range display.ASCII + 1 {
		for colours := range display.NoStyle + 1 {
			for shade := range display.Light + 1 {
				looks = append(looks, display.Look{Glyphs: glyphs, Colours: colours, Ground: shade.Usual()})
			}
		}
	}
	return looks
}

func square(clouds ...chart.Cloud) chart.Chart {
	axis := chart.Axis{Range: chart.Range{Max: 10}}
	return chart.Chart{X: axis, Y: axis, Clouds: clouds}
}

func (p *Plot) cellOf(grid *display.Grid, x, y float64) display.Cell {
	at, _, _ := p.View.Locate(chart.XY{X: x, Y: y})
	return *grid.At(p.Area.X+at.Col, p.Area.Y+at.Row)
}

func TestNoLineNameOrKeyChangesALonePoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, look := range everyLook() {
		var x, y []float64
		for i := range 14 {
			x, y = append(x, 0.7*float64(i)), append(y, 0.7*float64(i)+float64(i%2)*random.NormFloat64())
		}
		box, bare := Rect{0, 0, 60, 16}, square(chart.Dots(chart.Point, x, y, nil))
		busy := bare
		busy.AddFunction(chart.Fit, func(x float64) float64 { return x }, "least squares")
		busy.AddCurve(chart.Level(chart.Contrast, y[5]), "without it")
		busy.Marks = []chart.Mark{{XY: chart.XY{X: x[7], Y: y[7]}, Label: "a named point"}}
		p := NewPlot(box, bare).Count()
		before, after := NewTheme(look).Draw(60, 16, p), NewTheme(look).Draw(60, 16, NewPlot(box, busy).Count())
		for i := range x {
			if was, is := p.cellOf(before, x[i], y[i]), p.cellOf(after, x[i], y[i]); was != is || was.Rune <= ' ' {
				t.Fatalf("in %+v, point %d was %+v and is %+v:\n%s", look, i, was, is, after)
			}
		}
		text := after.String()
		if !strings.Contains(text, "squares") || !strings.Contains(text, "without") ||
			!strings.Contains(text, "named") {
			t.Errorf("in %+v, a name is missing:\n%s", look, text)
		}
	}
}

func TestAPileLooksHeavierAndTheSameInEachPanel(t *testing.T) {
	pile := func(count int, x float64) chart.Cloud {
		return chart.Dots(chart.Point, slices.Repeat([]float64{x}, count), slices.Repeat([]float64{5}, count), nil)
	}
	for _, look := range everyLook() {
		left := NewPlot(Rect{0, 0, 30, 12}, square(pile(1, 2), pile(9, 5))).Count()
		right := NewPlot(Rect{30, 0, 30, 12}, square(pile(9, 5), pile(5000, 8))).Count()
		grid := NewTheme(look).Draw(60, 12, left, right)
		if left.cellOf(grid, 5, 5) != right.cellOf(grid, 5, 5) || left.cellOf(grid, 2, 5) == left.cellOf(grid, 5, 5) {
			t.Errorf("in %+v:\n%s", look, grid)
		}
	}
}
