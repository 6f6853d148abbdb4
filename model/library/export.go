package library

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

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
	// prepare takes what it needs from the screens, and returns the writing, which runs in the background.
	prepare func(path string) writing
}

// writing writes a file.
type writing func(context.Context, io.Writer) (outcome, error)

// outcome is what the user should know of a file that was written.
type outcome struct {
	notes []string
	calls save.Calls // of data
}

func (e export) isData() bool { return filepath.Ext(e.suffix) == ".csv" }

func (l *Library) exports() []export {
	return []export{
		{"d", "The data, with your edits (CSV)", "-edited.csv", func(string) writing { return l.prepareData(false) }},
		{"f", "The same, with fitted values and residuals", "-fitted.csv",
			func(string) writing { return l.prepareData(true) }},
		{"t", "The report, as text", "-report.txt", func(string) writing { return l.prepareReport(page.Text, 0) }},
		{"m", "The report, as Markdown", "-report.md", func(string) writing { return l.prepareReport(page.Markdown, 0) }},
		{"s", "These charts, as SVG", ".svg", l.prepareFigure},
		{"p", "These charts, as PNG", ".png", l.prepareFigure},
	}
}

func (l *Library) prepareData(withFit bool) writing {
	s := l.screens.Bench().Study
	return func(_ context.Context, w io.Writer) (outcome, error) {
		result, err := save.CSV(w, &s.Study, withFit)
		var notes []string
		if result.Respelled > 0 {
			notes = append(notes, fmt.Sprintf("%s was overwritten before it could be copied, so %s are written "+
				"from their values: a cell such as 1.10 is now 1.1.", s.Source.Name,
				format.Plural(result.Respelled, "row")))
		}
		notes = append(notes, save.Losses(&s.Study)...)
		if s.Set.DroppedCount()+s.Set.FilteredCount() > 0 {
			notes = append(notes, fmt.Sprintf("Rows out of the fit are saved too; %s is TRUE for the %s in it.",
				result.InFit, format.Count(s.Fit.N)))
		}
		return outcome{notes, result.Calls}, err
	}
}

// prepareReport takes a width of 0 for the usual.
func (l *Library) prepareReport(form page.Form, width int) writing {
	bench := l.screens.Bench()
	s, theme := bench.Study, views.PlainTheme(l.host.Theme.ASCII)
	options, parts := report.Options{Level: bench.Level}, l.screens.Current.ReportParts()
	if bench.Predicting {
		options.Predict = []float64{bench.PredictX}
	}
	return func(ctx context.Context, w io.Writer) (outcome, error) {
		for _, add := range parts {
			if err := add(ctx, &options); err != nil {
				return outcome{}, err
			}
		}
		r, err := report.New(s, options)
		if err != nil {
			return outcome{}, err
		}
		return outcome{}, page.Write(w, r, page.Options{Form: form, Pen: theme, Width: width})
	}
}

func (l *Library) prepareFigure(path string) writing {
	sheet := l.screens.Current.Figure()
	kind, _ := figure.FormatOf(path)
	return func(_ context.Context, w io.Writer) (outcome, error) { return outcome{}, figure.Write(w, sheet, kind) }
}
