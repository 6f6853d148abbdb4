package views

import (
	"math"
	"strings"

	"fulcrum/stats"
)

// Meter is a share from 0 to 1, as a bar.
type Meter struct {
	Label string
	Share stats.Value
}

func (m Meter) lines(t *Theme, width int) []line {
	length, filled := max(0, width-t.width(m.Label)), 0
	if m.Share.OK() {
		filled = int(math.Round(max(0, min(1, m.Share.V)) * float64(length)))
	}
	return Line{
		{m.Label, Muted}, {strings.Repeat(t.glyphs.filled, filled), fitInk}, {strings.Repeat(t.glyphs.empty, length-filled), Muted},
	}.lines(t, width)
}

// Dial is a value from −1 to 1, as a knob on a track.
type Dial struct {
	Label string
	Value stats.Value
}

func (d Dial) lines(t *Theme, width int) []line {
	label := d.Label + "-1 "
	length := max(1, width-t.width(label)-3)
	at, knob := length/2, Span{t.glyphs.track, Muted}
	if d.Value.OK() {
		at, knob = int(math.Round((max(-1, min(1, d.Value.V))+1)/2*float64(length-1))), Span{t.glyphs.knob, fitInk}
	}
	return Line{
		{label + strings.Repeat(t.glyphs.track, at), Muted}, knob, {strings.Repeat(t.glyphs.track, length-1-at) + " +1", Muted},
	}.lines(t, width)
}
