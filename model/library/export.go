package library

import (
	"context"
	"fmt"
	"io"

	"fulcrum/internal/explain/report"
	"fulcrum/internal/export/figure"
	"fulcrum/internal/export/page"
	"fulcrum/internal/format"
	"fulcrum/internal/store/save"
	"fulcrum/views"
)

// export is something that can be written to a file.
type export struct {
	key, what, suffix string
	isData            bool
	// prepare takes what it needs from the screens, and returns the writing, which runs in the background.
	prepare func(l *Library, path string) writing
}

// writing writes a file.
type writing func(io.Writer) (outcome, error)

// outcome is what the user should know of a file that was written.
type outcome struct {
	notes []string
	calls save.Calls // of data
}

var exports = []export{
	{"d", "The data, with your edits (CSV)", "-edited.csv", true, exportData(false)},
	{"f", "The same, with fitted values and residuals", "-fitted.csv", true, exportData(true)},
	{"t", "The report, as text", "-report.txt", false, exportReport(page.Text)},
	{"m", "The report, as Markdown", "-report.md", false, exportReport(page.Markdown)},
	{"s", "These charts, as SVG", ".svg", false, exportFigure},
	{"p", "These charts, as PNG", ".png", false, exportFigure},
}

func exportData(withFit bool) func(*Library, string) writing {
	return func(l *Library, _ string) writing {
		s := l.screens.Bench().Study
		return func(w io.Writer) (outcome, error) {
			result, err := save.CSV(w, &s.Study, withFit)
			var notes []string
			if result.Respelled > 0 {
				notes = append(notes, fmt.Sprintf("%s was overwritten before it could be copied, "+
					"so %s are written from their values: "+
					"a cell such as 1.10 is now 1.1.", s.Source.Name, format.Plural(result.Respelled, "row")))
			}
			notes = append(notes, save.Losses(&s.Study)...)
			if s.Set.DroppedCount()+s.Set.FilteredCount() > 0 {
				notes = append(notes, fmt.Sprintf("Rows out of the fit are saved too; %s is TRUE for the %s in it.",
					result.InFit, format.Count(s.Fit.N)))
			}
			return outcome{notes, result.Calls}, err
		}
	}
}

func exportReport(form page.Form) func(*Library, string) writing {
	return func(l *Library, _ string) writing {
		write := l.prepareReport(form)
		return func(w io.Writer) (outcome, error) { return outcome{}, write(context.Background(), w) }
	}
}

func (l *Library) prepareReport(form page.Form) func(context.Context, io.Writer) error {
	bench := l.screens.Bench()
	s, theme := bench.Study, views.PlainTheme(l.host.Theme.ASCII)
	options, parts := report.Options{Level: bench.Level}, l.screens.Current.ReportParts()
	if bench.Predicting {
		options.Predict = []float64{bench.PredictX}
	}
	return func(ctx context.Context, w io.Writer) error {
		for _, add := range parts {
			if err := add(ctx, &options); err != nil {
				return err
			}
		}
		r, err := report.New(s, options)
		if err != nil {
			return err
		}
		return page.Write(w, r, page.Options{Form: form, Pen: theme})
	}
}

func exportFigure(l *Library, path string) writing {
	sheet := l.screens.Current.Figure()
	kind, _ := figure.FormatOf(path)
	return func(w io.Writer) (outcome, error) { return outcome{}, figure.Write(w, sheet, kind) }
}
