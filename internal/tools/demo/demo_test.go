package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"slices"
	"testing"
	"time"

	"fulcrum/internal/tools/emulator"
)

func paintLines(t *testing.T, lines ...string) (*image.RGBA, error) {
	t.Helper()
	p, err := newPainter()
	if err != nil {
		t.Fatal(err)
	}
	cells := make(screen, len(lines))
	for y, line := range lines {
		for _, r := range line {
			cells[y] = append(cells[y], emulator.Cell{Text: string(r)})
		}
	}
	return p.paint(cells)
}

func TestTheFilmPlaysBackEveryPixel(t *testing.T) {
	var f film
	var want []*image.RGBA
	for i, line := range []string{"r ⣿●", "r ⡀●", "r ⡀●", "R²░ "} {
		picture, err := paintLines(t, line)
		if err != nil {
			t.Fatal(err)
		}
		if err := f.add(picture, time.Second); err != nil {
			t.Fatal(err)
		}
		if i != 2 { // a repeat only lengthens the frame before it
			want = append(want, picture)
		}
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &f.GIF); err != nil {
		t.Fatal(err)
	}
	played, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(played.Delay, []int{100, 200, 100}) {
		t.Fatalf("delays = %v", played.Delay)
	}
	shown := image.NewRGBA(want[0].Rect)
	for i, frame := range played.Image {
		if draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over); !bytes.Equal(shown.Pix, want[i].Pix) {
			t.Errorf("frame %d differs from its picture", i)
		}
	}
}

func TestBordersJoin(t *testing.T) {
	picture, err := paintLines(t, "╭─╮", "│ │", "╰─╯")
	if err != nil {
		t.Fatal(err)
	}
	paper := picture.RGBAAt(0, 0)
	for x := cellWidth - 1; x <= 2*cellWidth; x++ {
		if picture.RGBAAt(margin+x, margin+midY) == paper {
			t.Errorf("the top has a gap at x = %d", x)
		}
	}
	for y := cellHeight - 1; y <= 2*cellHeight; y++ {
		if picture.RGBAAt(margin+midX, margin+y) == paper {
			t.Errorf("the side has a gap at y = %d", y)
		}
	}
}

func TestAMissingGlyphIsAnError(t *testing.T) {
	if _, err := paintLines(t, "漢"); err == nil {
		t.Error("a character that the font lacks was painted")
	}
}
