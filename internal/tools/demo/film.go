package main

import (
	"errors"
	"image"
	"image/color"
	"image/gif"
	"time"
)

// film is a GIF in which each frame holds only the pixels that changed, in their exact colours.
type film struct {
	gif.GIF
	shown *image.RGBA
}

func (f *film) add(picture *image.RGBA, lasts time.Duration) error {
	const tick = 10 * time.Millisecond
	delay := int(lasts.Round(tick) / tick)
	if f.shown == nil {
		f.shown = image.NewRGBA(picture.Rect)
	}
	frame := image.NewPaletted(picture.Rect, color.Palette{color.Transparent})
	indexes := map[color.RGBA]uint8{}
	var changed image.Rectangle
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			colour := picture.RGBAAt(x, y)
			if colour == f.shown.RGBAAt(x, y) {
				continue
			}
			if indexes[colour] == 0 {
				if len(frame.Palette) == 256 {
					return errors.New("a frame has more colours than a GIF can hold")
				}
				indexes[colour], frame.Palette = uint8(len(frame.Palette)), append(frame.Palette, colour)
			}
			frame.SetColorIndex(x, y, indexes[colour])
			changed = changed.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed.Empty() {
		f.Delay[len(f.Delay)-1] += delay
		return nil
	}
	f.Image = append(f.Image, frame.SubImage(changed).(*image.Paletted))
	f.Delay, f.Disposal, f.shown = append(f.Delay, delay), append(f.Disposal, gif.DisposalNone), picture
	return nil
}
