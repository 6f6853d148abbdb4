package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
)

// Preview is a chart over a few words on it.
func Preview(t *Theme, box Rect, c chart.Chart, words doc.Doc) []Widget {
	about := NewPanel(box, words)
	var above Rect
	above, about.Box = box.SplitY(box.H - about.Height(t))
	return []Widget{NewPlot(above, c).Count(), about}
}

// Blurb is a preview that is only words.
func Blurb(title, text string) func(Rect) []Widget {
	return func(box Rect) []Widget {
		return []Widget{&Panel{Box: box, Title: title, Items: []doc.Block{doc.Plain.Text(text)}}}
	}
}

// ReadingPreview is the scatter plot that one reading of a file gives, over its fit.
func ReadingPreview(t *Theme, box Rect, title string, fit doc.Block, c chart.Chart) []Widget {
	about := &Panel{Box: box, Title: title, Items: []doc.Block{fit}}
	var below Rect
	about.Box, below = box.SplitY(max(4, about.Height(t)))
	return []Widget{about, NewPlot(below, c).Count()}
}
