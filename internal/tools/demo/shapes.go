package main

import (
	"image"
	"image/color"
	"math"
	"strings"
)

// shape is the ink, from 0 to 1, at a position in a cell. A font's lines and
// blocks do not fill the cell, so they would not meet their neighbours.
type shape func(x, y float64) float64

const (
	midX, midY = cellWidth / 2, cellHeight / 2
	lightLine  = 1.0 // half the width of a line; a heavy one is twice as wide
)

func (s shape) fill(mask *image.Alpha) {
	const samples = 4 // each way, in a pixel
	for y := range cellHeight {
		for x := range cellWidth {
			sum := 0.0
			for i := range samples * samples {
				sum += s(float64(x)+(float64(i%samples)+0.5)/samples, float64(y)+(float64(i/samples)+0.5)/samples)
			}
			mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * sum / (samples * samples))})
		}
	}
}

func solid(inside func(x, y float64) bool) shape {
	return func(x, y float64) float64 {
		if inside(x, y) {
			return 1
		}
		return 0
	}
}

// shapeOf is nil for a character that is left to the font.
func shapeOf(r rune) shape {
	switch {
	case r >= '⠀' && r <= '⣿':
		return braille(r - '⠀')
	case r >= '▁' && r <= '█':
		return solid(func(_, y float64) bool { return y > cellHeight*float64('█'-r)/8 })
	case r == '▀':
		return solid(func(_, y float64) bool { return y < midY })
	case r >= '░' && r <= '▓':
		return func(_, _ float64) float64 { return float64(r-'░'+1) / 4 }
	case r >= '╭' && r <= '╰':
		return corner(r == '╭' || r == '╰', r == '╭' || r == '╮')
	case r == '┄':
		return solid(func(x, y float64) bool { return math.Abs(y-midY) < lightLine && int(x)%4 < 2 })
	}
	return junction(r)
}

// braille spaces its dots evenly within cells and between them.
func braille(bits rune) shape {
	const pitch, radius = cellWidth / 2, 2.1
	bitAt := [4][2]int{{0, 3}, {1, 4}, {2, 5}, {6, 7}}
	return solid(func(x, y float64) bool {
		return bits>>bitAt[int(y/pitch)][int(x/pitch)]&1 == 1 &&
			math.Hypot(math.Mod(x, pitch)-pitch/2, math.Mod(y, pitch)-pitch/2) < radius
	})
}

// corner is a quarter circle, then a straight line to the top or bottom edge.
func corner(right, down bool) shape {
	const radius = midX
	return solid(func(x, y float64) bool {
		if !right {
			x = cellWidth - x
		}
		if !down {
			y = cellHeight - y
		}
		return math.Abs(math.Hypot(x-cellWidth, min(y-midY-radius, 0))-radius) < lightLine
	})
}

// junction draws the box characters that are arms from the middle of the cell.
func junction(r rune) shape {
	const (
		heavy = "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻"
		left  = "─┐┘┤┬┴┼━┓┛┫┳┻╋╸"
		right = "─┌└├┬┴┼━┏┗┣┳┻╋╺"
		up    = "│└┘├┤┴┼┃┗┛┣┫┻╋╹"
		down  = "│┌┐├┤┬┼┃┏┓┣┫┳╋╻"
	)
	in := func(set string) bool { return strings.ContainsRune(set, r) }
	if !in(left + right + up + down) {
		return nil
	}
	half := lightLine
	if in(heavy) {
		half *= 2
	}
	return solid(func(x, y float64) bool {
		dx, dy := x-midX, y-midY
		return math.Abs(dy) < half && (in(left) && dx < half || in(right) && dx > -half) ||
			math.Abs(dx) < half && (in(up) && dy < half || in(down) && dy > -half)
	})
}
