package views

import (
	"fmt"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/stats"
)

// previewLimit is about the most points that a preview draws.
const previewLimit = 20_000

// Preview is a data set's scatter plot over a few words on it.
func Preview(t *Theme, box Rect, s *study.Study) []Widget {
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
	c := chart.Scatter(s, chart.DataWindow(s.Set))
	if s.Set.Len() > previewLimit {
		x, y := s.Set.Sample(previewLimit)
		c.Title, c.Clouds = "a sample of "+c.Title, []chart.Cloud{chart.Dots(chart.Point, x, y, nil)}
	}
	c.AddFit(&s.Fit, "")
	return []Widget{NewPlot(above, c).Count(), about}
}

// Blurb is a preview that is only words.
func Blurb(title, text string) func(Rect) []Widget {
	return func(box Rect) []Widget {
		return []Widget{&Panel{Box: box, Title: title, Items: []Item{Text{text, Plain}}}}
	}
}

// Progress is the dialog of a long load or save. total is 0 if it is not known.
func Progress(t *Theme, area Rect, title string, done, total int64) Widget {
	items := []Item{Text{fmt.Sprintf("%d MB", done/1e6), Plain}}
	if total > 0 {
		items = []Item{
			Meter{Share: stats.Defined(float64(done) / float64(total))},
			Text{fmt.Sprintf("%d of %d MB", done/1e6, total/1e6), Plain},
		}
	}
	return Dialog(t, area, title, items)
}
