package scheme

import (
	"testing"

	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
)

func TestEachGlyphHasOneMeaning(t *testing.T) {
	for set := range display.ASCII + 1 {
		theme := New(display.Look{Glyphs: set, Colours: display.NoColour}, false)
		g, meanings := theme.Glyphs, map[rune]any{}
		mean := func(meaning any, chars ...rune) {
			for _, char := range chars {
				if other, taken := meanings[char]; taken && other != meaning {
					t.Errorf("in %s, %c is both %v and %v", display.GlyphsNames[set], char, other, meaning)
				}
				meanings[char] = meaning
			}
		}
		mean("an arrow", g.Beyond[1:]...)
		mean("a mix", g.Mixed)
		mean("a zone", g.Zone)
		mean("a line", append(g.heights, g.Upright, '/', '\\')...)
		for role := range chart.Roles {
			if plain := theme.StrokeOf(role).plain; plain != 0 {
				mean("a line", plain)
			}
			if role != chart.Held { // which is the selected point
				mean(role, g.Marks[role]...)
			}
		}
	}
}
