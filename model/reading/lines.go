package reading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// window is a stretch of a table's lines.
type window struct {
	table *table.Table
	first int
}

// windowStep is how far apart the windows start. Each covers three steps, so it fills any screen.
const windowStep = 200

// sourceLine is a line of the source, and what became of it.
type sourceLine struct {
	number     int
	mark, text doc.Span
}

// sourceLines reads a window of the source, and says what became of each line.
func sourceLines(data dataset.Snapshot, first int) (lines []sourceLine) {
	const longest = 1000
	t := data.Source.Table
	for line, err := range t.Reading.Origin.Lines(first) {
		if err != nil || line.Number >= first+3*windowStep {
			break
		}
		shown := sourceLine{line.Number, doc.Span{"", doc.Muted},
			doc.Span{string(line.Text[:min(len(line.Text), longest)]), doc.Muted}}
		if t.Reading.Style.Separator == "" {
			var cells []string
			for _, f := range line.Fields[:min(len(line.Fields), longest/4)] {
				cells = append(cells, f.String())
			}
			shown.text.Text = strings.Join(cells, " | ")
		}
		switch {
		case line.Role == table.HeaderLine && line.Number == t.Reading.Style.HeaderLine:
			shown.mark, shown.text.Ink = doc.Span{"header", doc.Key}, doc.Strong
		case line.Role.IsRow() && data.Loaded.At(line.Row).Visible():
			shown.mark, shown.text.Ink = doc.Span{fmt.Sprint("row ", line.Row+1), doc.Good}, doc.Plain
		case line.Role.IsRow():
			shown.mark = doc.Span{"no value", doc.Warn}
		case line.Role == table.BelowLine:
			shown.mark = doc.Span{"left out", doc.Warn}
		case line.Role != table.BlankLine:
			shown.mark.Text = "skipped"
		}
		lines = append(lines, shown)
	}
	return lines
}

// composeLines shows the lines around the current one.
func (s *Screen) composeLines(o *ui.Overlay, box views.Rect) {
	data, w := s.bench.Study.Snapshot, window{s.table(), max(1, (s.line/windowStep-1)*windowStep)}
	lines, last := s.lines.Current(s.host.Jobs, w, job.Slow, func() []sourceLine { return sourceLines(data, w.first) }),
		w.table.Reading.Lines
	p := &views.Panel{
		Box: box, Title: data.Source.Name, Note: fmt.Sprintf("line %d of %s", s.line, format.Count(last)),
		Focused: s.focus == linesPane,
	}
	at, found := slices.BinarySearchFunc(lines, s.line, func(l sourceLine, number int) int { return l.number - number })
	if !found {
		at = max(0, at-1) // within a record of several lines
	}
	rows := box.Inset(1, 1).H
	first := max(0, min(at-rows/2, len(lines)-rows))
	shown := lines[first:min(len(lines), first+rows)]
	digits, markWidth := len(strconv.Itoa(last)), len("left out")
	for _, l := range shown {
		markWidth = max(markWidth, len(l.mark.Text))
	}
	for i, l := range shown {
		number := doc.Span{fmt.Sprintf("%*d ", digits, l.number), doc.Muted}
		if p.Focused && first+i == at {
			number.Ink, l.mark.Ink = doc.Reversed, doc.Reversed
		}
		l.mark.Text, l.text.Text = fmt.Sprintf("%-*s", markWidth, l.mark.Text),
			" "+strings.ReplaceAll(l.text.Text, "\t", "  ")
		p.Items = append(p.Items, doc.Line{number, l.mark, l.text})
		o.OnClick(views.Rect{X: box.X, Y: box.Y + 1 + i, W: box.W, H: 1}, func(_, _ int) {
			s.line = l.number
			s.askLine()
		})
	}
	o.Add(p)
}
