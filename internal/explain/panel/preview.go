package panel

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/provenance"
	"fulcrum/internal/format"
)

// Preview is a few words on a data set.
func Preview(s *explain.Study) doc.Doc {
	about := doc.Doc{Title: s.Source.Title(), Note: s.Count()}
	if s.Fit.R.OK() {
		about.Note = "r = " + format.Unit(s.Fit.R.V) + ", " + about.Note
	}
	if s.Source.Kind == dataset.FromSample {
		about.Blocks = []doc.Block{doc.Plain.Text(provenance.SampleShows(s)), doc.Muted.Text(s.Source.Sample.Credit)}
	}
	return about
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
