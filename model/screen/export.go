package screen

import (
	"cmp"
	"fmt"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Figure is the charts on the screen, or else those of Explore, for saving.
func (s *Set) Figure() chart.Sheet {
	if shower, ok := s.Active().(ui.TableShower); ok {
		return shower.Figure()
	}
	plots := views.Plots(s.last.Widgets)
	sheet := charts.TitledSheet(s.Bench.Study)
	onExplore := len(plots) == 0 || s.On(ui.Explore)
	if len(plots) == 0 {
		plots = views.Plots(s.LayOut(s.index(ui.Explore), s.area))
	} else if !s.ShowsData() {
		sheet = chart.Sheet{Title: s.Active().Title(), Credit: fmt.Sprintf("Simulated, with seed %d", s.Bench.Seed)}
	}
	if checked := s.Bench.Checked(); checked != nil && s.On(ui.Diagnose) && !onExplore {
		sheet.Note(checked.ControlsText())
	} else if onExplore || s.ShowsData() && !s.On(ui.Compare) {
		sheet.Note(s.Bench.Study.UnadjustedText())
	}
	if !s.Bench.Shown().Numbers {
		sheet.Subtitle = ""
	}
	if title := s.otherSubject(); title != "" {
		sheet.Title, sheet.Subtitle = title, ""
	}
	sheet.Subtitle = cmp.Or(s.last.Caption, sheet.Subtitle)
	sheet.Columns = min(len(plots), (len(plots)+1)/2+1, 3)
	if len(plots) == 4 {
		sheet.Columns = 2
	}
	sheet.Stacked = len(plots) == 2 && plots[1].SharesX()
	if onExplore && s.Bench.Enlarged <= 1 && s.Bench.Shown().Numbers {
		charts.NoteMarks(&sheet, s.Bench.Study, s.Bench.Inference(), &plots[0].Chart)
	}
	for _, p := range plots {
		c := p.Chart
		c.Marks = slices.DeleteFunc(slices.Clone(c.Marks),
			func(mark chart.Mark) bool { return mark.Role == chart.Cursor })
		sheet.Charts = append(sheet.Charts, c)
	}
	return sheet
}

// ReportParts is what the screens add to a report.
func (s *Set) ReportParts() (parts []ui.ReportPart) {
	for reporter := range Each[ui.Reporter](s) {
		if part := reporter.ReportPart(); part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

func (s *Set) otherSubject() (title string) {
	if screen, has := s.Active().(ui.OtherSubject); has {
		return screen.Subject()
	}
	return ""
}
