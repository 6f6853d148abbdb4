package panel

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
)

// previewLimit is about the most points that a preview draws.
const previewLimit = 20_000

// Preview is a few words on a data set.
func Preview(s *explain.Study) doc.Doc {
	about := doc.Doc{Title: s.Source.Title(), Note: s.Count()}
	if s.Fit.R.OK() {
		about.Note = "r = " + format.Unit(s.Fit.R.V) + ", " + about.Note
	}
	switch s.Source.Kind {
	case dataset.FromSample:
		about.Blocks = SampleItems(s)[1:]
	case dataset.Drawn:
		about.Add(doc.Plain.Text("An empty chart, to draw your own points on."))
	}
	return about
}

// PreviewChart is a scatter plot that is quick to draw.
func PreviewChart(s *explain.Study) chart.Chart {
	c := chart.Scatter(s, chart.DataWindow(s.Set))
	if s.Set.Len() > previewLimit {
		x, y := s.Set.Sample(previewLimit)
		c.Title, c.Clouds = "a sample of "+c.Title, []chart.Cloud{chart.Dots(chart.Point, x, y, nil)}
	}
	c.AddFit(&s.Fit, "")
	return c
}

// FitInBrief is n, r and the equation.
func FitInBrief(s *explain.Study, ink doc.Ink) doc.Flow {
	parts := doc.Flow{{{s.Count(), ink}}}
	if s.Fit.R.OK() {
		parts = append(parts, []doc.Span{{"r = " + format.Unit(s.Fit.R.V), ink}})
	}
	if s.Fit.Exists() {
		parts = append(parts, []doc.Span{{s.Equation(&s.Fit), ink}})
	}
	return parts
}
