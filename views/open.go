package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// previewLimit is about the most points that a preview draws.
const previewLimit = 20_000

// Preview is a data set's scatter plot over a few words on it.
func Preview(t *Theme, box Rect, s *explain.Study) []Widget {
	about := &Panel{Box: box, Title: s.Source.Title(), Note: s.Count()}
	if s.Fit.R.OK() {
		about.Note = "r = " + format.Unit(s.Fit.R.V) + ", " + about.Note
	}
	switch s.Source.Kind {
	case dataset.FromSample:
		about.Items = SampleItems(s)[1:]
	case dataset.Drawn:
		about.Items = []Item{Text{"An empty chart, to draw your own points on.", Plain}}
	}
	var above Rect
	above, about.Box = box.SplitY(box.H - about.Height(t))
	return []Widget{previewPlot(above, s), about}
}

func previewPlot(box Rect, s *explain.Study) *Plot {
	c := chart.Scatter(s, chart.DataWindow(s.Set))
	if s.Set.Len() > previewLimit {
		x, y := s.Set.Sample(previewLimit)
		c.Title, c.Clouds = "a sample of "+c.Title, []chart.Cloud{chart.Dots(chart.Point, x, y, nil)}
	}
	c.AddFit(&s.Fit, "")
	return NewPlot(box, c).Count()
}

// Blurb is a preview that is only words.
func Blurb(title, text string) func(Rect) []Widget {
	return func(box Rect) []Widget {
		return []Widget{&Panel{Box: box, Title: title, Items: []Item{Text{text, Plain}}}}
	}
}
