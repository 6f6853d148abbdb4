package paint

import (
	"math/rand/v2"
	"testing"

	"fulcrum/internal/terminal/display"
)

// BenchmarkPaint alternates two frames of scattered points at 200×60, with a line that turns between them.
func BenchmarkPaint(b *testing.B) {
	const width, height = 200, 60
	var frames [2]*display.Grid
	for i := range frames {
		random := rand.New(rand.NewPCG(1, 0))
		frames[i] = display.NewGrid(width, height)
		for x := range width {
			frames[i].Put(x, x*(height-6*i)/width, '⠤', display.Style{Foreground: display.Indexed(214)})
			for range 5 {
				frames[i].Put(x, random.IntN(height), '▀', display.Style{Foreground: display.Indexed(33)})
			}
		}
	}
	screen := NewScreen(width, height)
	for i := 0; b.Loop(); i++ {
		screen.Paint(frames[i%2])
	}
}
