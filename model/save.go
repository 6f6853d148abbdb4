package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/figure"
	"fulcrum/internal/format"
	"fulcrum/internal/report"
	"fulcrum/internal/save"
	"fulcrum/internal/study"
	"fulcrum/internal/table"
	"fulcrum/stats"
	"fulcrum/views"
)

func (m *Model) whyNoFiles() string {
	if m.Files == nil {
		return "files cannot be saved from a classroom"
	}
	return ""
}

// export is something that can be written to a file.
type export struct {
	key, what, suffix string
	isData            bool
	// write runs in the background.
	write func(w io.Writer, path string) error
}

func (m *Model) exports() []export {
	s, theme := m.study, views.PlainTheme(m.theme.ASCII)
	options := report.Options{Level: m.Level, Robust: m.explore().resistant}
	if m.predict != nil {
		options.Predict = []float64{*m.predict}
	}
	reportAs := func(form report.Form) func(io.Writer, string) error {
		return func(w io.Writer, _ string) error {
			r, err := report.New(s, options)
			if err != nil {
				return err
			}
			return r.Write(w, form, theme)
		}
	}
	sheet := m.sheet()
	drawn := func(w io.Writer, path string) error {
		kind, _ := figure.FormatOf(path)
		return figure.Write(w, sheet, kind)
	}
	return []export{
		{"d", "The data, with your edits (CSV)", "-edited.csv", true, func(w io.Writer, _ string) error { return save.CSV(w, s, false) }},
		{"f", "The same, with fitted values and residuals", "-fitted.csv", true, func(w io.Writer, _ string) error { return save.CSV(w, s, true) }},
		{"t", "The report, as text", "-report.txt", false, reportAs(report.Text)},
		{"m", "The report, as Markdown", "-report.md", false, reportAs(report.Markdown)},
		{"s", "These charts, as SVG", ".svg", false, drawn},
		{"p", "These charts, as PNG", ".png", false, drawn},
	}
}

// sheet is the charts on the screen, or else those of Explore, without the cursor.
func (m *Model) sheet() chart.Sheet {
	plots := views.Plots(m.page.Body)
	sheet := chart.TitledSheet(m.study)
	if len(plots) == 0 {
		plots = views.Plots(m.explore().compose(m.page.BodyArea()).widgets)
	} else if !m.showsData() {
		sheet = chart.Sheet{Title: m.screen().title(), Credit: fmt.Sprintf("Simulated, with seed %d", m.Seed)}
	}
	if eye := m.explore().eye; eye != nil && m.active == exploreTab {
		own := "your line: " + study.Equation(stats.Defined(eye.line.At(0)), eye.line.Slope, "x") + ", sum of squares " + format.Value(m.study.Fit.SumOfSquares(eye.line), format.Number)
		if sheet.Subtitle = own; eye.revealed {
			sheet.Subtitle += ";  least squares: " + m.study.Equation(&m.study.Fit, "x") + ", " + format.Value(m.study.Fit.SSResidual, format.Number)
		}
	} else if m.hidden.numbers {
		sheet.Subtitle = ""
	}
	sheet.Columns = min(len(plots), (len(plots)+1)/2+1, 3)
	if len(plots) == 4 {
		sheet.Columns = 2
	}
	for _, p := range plots {
		c := p.Chart
		c.Marks = nil
		for _, mark := range p.Chart.Marks {
			if mark.Role != chart.Cursor {
				c.Marks = append(c.Marks, mark)
			}
		}
		sheet.Charts, sheet.Stacked = append(sheet.Charts, c), len(plots) == 2 && p.SharesX()
	}
	return sheet
}

func (m *Model) showSave() {
	p := &picker{m: m, title: "Save"}
	for _, e := range m.exports() {
		p.options = append(p.options, option{Choice: views.Choice{Tag: e.key, Text: e.what}, pick: func() { m.askPath(e, m.suggestedPath(e.suffix), "") }})
	}
	m.dialog = p
}

func (m *Model) suggestedPath(suffix string) string {
	name := m.study.Source.Name
	switch m.study.Source.Kind {
	case dataset.FromFile:
		name = strings.TrimSuffix(name, filepath.Ext(name))
	case dataset.Drawn, dataset.Generated: // there is no original
		suffix = strings.TrimPrefix(suffix, "-edited")
	}
	return strings.NewReplacer(" ", "-", "/", "-", `\`, "-", ":", "", ",", "").Replace(name) + suffix
}

func (m *Model) askPath(e export, path, problem string) {
	f := &form{m: m, title: e.what, problem: problem}
	f.addField("File", path)
	f.submit = func(typed []string) error {
		path := strings.TrimSpace(typed[0])
		if path == "" {
			return errors.New("type a name for the file")
		}
		if filepath.Ext(path) == "" {
			path += filepath.Ext(e.suffix)
		}
		_, wantsFigure := figure.FormatOf(e.suffix)
		if _, isFigure := figure.FormatOf(path); isFigure != wantsFigure || strings.EqualFold(filepath.Ext(path), ".xlsx") {
			return fmt.Errorf("end the name with %s", filepath.Ext(e.suffix))
		}
		m.write(e, path, false)
		return nil
	}
	m.dialog = f
}

func (m *Model) isSource(path string) bool {
	return m.study.Source.Kind == dataset.FromFile && m.Files.Same(path, m.study.Source.Path)
}

const saving = "Saving"

// watched is a writer that reports its progress, and fails once its context ends.
type watched struct {
	io.Writer
	ctx      context.Context
	progress func(done, total int64)
	done     int64
}

func (w *watched) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.done += int64(len(p))
	w.progress(w.done, 0)
	return w.Writer.Write(p)
}

func (m *Model) write(e export, path string, replace bool) {
	// Points may have arrived in a class plot while the name was being typed.
	all := m.exports()
	e = all[slices.IndexFunc(all, func(other export) bool { return other.key == e.key })]
	files, s, k, overSource := m.Files, m.study, m.keptOf(m.data), m.isSource(path)
	cancelled := func() { m.warn("Cancelled: " + format.Name(path) + " was not saved, unless it was just finishing.") }
	m.await(saving, cancelled, func(ctx context.Context, progress func(done, total int64)) func() {
		m.writing.Lock()
		defer m.writing.Unlock()
		err := ctx.Err()
		if err == nil {
			err = files.Write(path, replace, func(w io.Writer) error { return e.write(&watched{Writer: w, ctx: ctx, progress: progress}, path) })
		}
		return func() {
			switch {
			case errors.Is(err, save.ErrExists):
				m.askToReplace(e, path)
			case err != nil:
				m.askPath(e, path, "Not saved: "+format.Clean(err.Error()))
			case !e.isData || k == nil:
				m.say("Saved " + format.Name(path) + ".")
			case overSource:
				m.reopen(k, path)
			default:
				if k.data.Now().Set == s.Set {
					k.exported = k.data.Revision()
				}
				m.say(strings.Join(append([]string{"Saved " + format.Name(path) + "."}, save.Losses(s)...), " "))
			}
		}
	})
}

// reopen reads a source that has just been saved over. Edits to its old content
// could never be resumed, so the work goes on from the new.
func (m *Model) reopen(old *kept, path string) {
	old.exported = old.data.Revision()
	m.load(m.fileLoader(path, table.Options{}), func(data *dataset.Dataset) {
		m.shelf = slices.DeleteFunc(m.shelf, func(k *kept) bool { return k == old })
		if old.keeper != nil {
			_ = old.keeper.Discard() // at worst a stale record is reported later
		}
		m.open(data)
		m.say("Saved " + format.Name(path) + ", and opened it afresh.")
	}, m.failUnlessCancelled)
}

func (m *Model) askToReplace(e export, path string) {
	intro := format.Name(path) + " already exists."
	if m.isSource(path) {
		intro = strings.Join(append([]string{format.Name(path) + " is the file that these data came from, and replacing it cannot be undone."}, save.Losses(m.study)...), " ")
	}
	m.dialog = &picker{m: m, title: "Replace it?", intro: intro, options: []option{
		{Choice: views.Choice{Tag: "n", Text: "No, choose another name"}, pick: func() { m.askPath(e, path, "") }},
		{Choice: views.Choice{Tag: "y", Text: "Yes, replace it"}, pick: func() { m.write(e, path, true) }},
	}}
}
