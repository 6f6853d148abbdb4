package ui

import (
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/views"
)

// Body is what a screen shows. It is made afresh for each page, and is all that composing writes to.
type Body struct {
	Layer
	Bins    *job.Bins
	Message doc.Message
	Hints   []Hint

	// Enlarged is the number, from 1, of the chart that is to have the Whole body; 0 for none.
	Enlarged int
	Whole    views.Rect
	// BesideStatus is the free part of the line under the screen that says how the data were changed, if there is one.
	BesideStatus views.Rect
	// Plots is those that were made with Plot.
	Plots []*views.Plot
	// Tabs is nil unless they were added.
	Tabs *views.Tabs
	// Caption, if set, is the subtitle of an exported figure.
	Caption string
}

// AddTabs puts the names of a screen's views at the top of an area, and returns the rest.
func (b *Body) AddTabs(area views.Rect, names []string, active int, pick func(int)) views.Rect {
	top, rest := area.SplitY(1)
	b.Tabs = &views.Tabs{Box: top, Names: names, Active: active}
	b.Add(b.Tabs)
	b.OnClick(top, func(x, y int) {
		if i, ok := b.Tabs.At(x, y); ok && (b.Enlarged == 0 || b.Plots == nil) { // an enlarged chart covers them
			pick(i)
		}
	})
	return rest
}

// Say sets the message.
func (b *Body) Say(text string) { b.Message = doc.Message{Text: text} }

// Warn is Say in the colour of a warning.
func (b *Body) Warn(text string) { b.Message = doc.Message{Text: text, Ink: doc.Warn} }

// Tell is Say for a sentence that has a short form.
func (b *Body) Tell(p format.Phrase) { b.Message = doc.Plain.Message(p) }

// Plot adds a chart in its usual box, or in the whole body if it is the enlarged one.
// A screen that makes its charts with it, the main one first, needs nothing more to let them be enlarged.
func (b *Body) Plot(box views.Rect, c chart.Chart) *views.Plot {
	if len(b.Plots)+1 == b.Enlarged {
		box = b.Whole
	}
	p := views.NewPlot(box, c)
	b.Plots = append(b.Plots, p)
	b.Add(p)
	return p
}

// KeepEnlarged takes away all but the enlarged chart and the settings.
func (b *Body) KeepEnlarged() {
	shown := b.Plots[b.Enlarged-1]
	b.Widgets = slices.DeleteFunc(b.Widgets, func(w views.Widget) bool {
		_, isControls := w.(views.Controls)
		p, _ := w.(*views.Plot)
		return p != shown && !isControls
	})
	for _, p := range b.Plots {
		if p != shown {
			p.Area = views.Rect{} // out of the mouse's reach
		}
	}
}

// Foot gives a line of some width under charts, and what is left of their area. It shares the status's line if it can.
func (b *Body) Foot(area views.Rect, width int) (rest, foot views.Rect) {
	if b.BesideStatus.W >= width {
		return area, b.BesideStatus
	}
	return area.SplitY(area.H - 1)
}
