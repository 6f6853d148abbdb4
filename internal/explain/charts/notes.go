package charts

import (
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/provenance"
	"fulcrum/samples"
)

// TitledSheet is a sheet with no charts yet, headed by the study's figures. It walks the data.
func TitledSheet(s *explain.Study) chart.Sheet {
	figures := append([]string{s.Equation(&s.Fit)}, s.Figures(&s.Fit)...)
	sheet := chart.Sheet{
		Title: s.Title(), Subtitle: strings.Join(append(figures, s.Count()), ",  "),
		Credit:  "Data: " + s.Source.Title(),
		Columns: 1,
	}
	if sample := s.Source.Sample; sample != (samples.Sample{}) {
		sheet.Credit += ". " + sample.Credit
	}
	if s.Edited() {
		sheet.Credit += ". Edited, or with rows dropped"
	}
	sheet.Note(s.ModelText(), provenance.FilterText(s), provenance.DefinitionsText(s), s.LeftOutText())
	return sheet
}

// NoteMarks notes what the sizes of a scatter plot's marks mean, and how far its bands can be trusted.
func NoteMarks(sheet *chart.Sheet, s *explain.Study, in *explain.Inference, c *chart.Chart) {
	if s.Analysis.Size != table.None && s.Analysis.Size != s.Analysis.WeightColumn() {
		size, equally := explain.NewVariable(s.Snapshot, s.Analysis.Size).Noun,
			"every row counts equally in the "+s.Shape()
		if s.IsWeighted() {
			equally = "the fit goes by " + s.WeightName()
		}
		if c.Size() != nil {
			sheet.Note("The marks show " + size + ", but " + equally + ".")
		} else {
			sheet.Note("The marks do not show " + size + ", and " + equally + ".")
		}
	}
	if !s.Fit.Model.HasSlope() && s.Fit.Exists() && !in.Pending && (!in.Adjusted() || len(c.Bands) == 0) {
		sheet.Note(in.AgainstLineText())
	}
	sheet.Note(in.SolutionTexts()...)
	if len(c.Bands) == 0 || in.Pending {
		return
	}
	if in.Adjusted() {
		sheet.Note(in.Headline())
	}
	sheet.Note(in.BandCaution())
}
