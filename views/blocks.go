package views

import (
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/doc/layout"
)

// lines lays a block out. Lists and charts are for reports, which package export lays out.
func (t *Theme) lines(block doc.Block, width int) (lines []line) {
	switch b := block.(type) {
	case doc.Heading:
		return []line{{[]doc.Span{{string(b), doc.Strong}}, true}}
	case doc.Line:
		return []line{{spans: b}}
	case doc.Text:
		for _, text := range t.wrap(b.Text, width) {
			lines = append(lines, line{spans: []doc.Span{{text, b.Ink}}})
		}
	case doc.Together:
		for _, part := range b {
			lines = append(lines, t.lines(part, width)...)
		}
	case doc.Padded:
		lines = t.lines(b.Block, width)
		return append(lines, make([]line, max(0, b.Lines-len(lines)))...)
	case doc.Lead:
		return t.lead(b, width)
	case doc.Flow:
		return t.flow(b, width)
	case doc.Row:
		return t.row(b, width)
	case doc.Table:
		return t.table(b, width)
	case doc.Equation:
		return t.equation(b, width)
	case doc.Formula:
		return t.formula(b, width)
	case doc.Field:
		return t.field(b, width)
	case doc.Large:
		return t.large(b, width)
	case doc.Meter:
		return []line{{spans: t.bar(b.Share*float64(width), width, doc.Muted)}}
	case doc.Headline:
		return t.headline(b, width)
	case doc.Split:
		return t.split(b, width)
	case doc.Trace:
		return t.trace(b, width)
	case doc.Tally:
		return t.tally(b, width)
	}
	return lines
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func (t *Theme) row(r doc.Row, width int) []line {
	if r.Group != nil {
		mark := doc.Span{string(first(t.LineSample(chart.Own))), r.Label.Ink}
		if *r.Group != doc.Pooled {
			mark = t.Sample(chart.Group(*r.Group))
		}
		r.Label, r.Group = doc.Span{mark.Text + " " + r.Label.Text, mark.Ink}, nil
	}
	column := r.CellWidth
	if column == 0 {
		column = max(10, min(11, (width-9)/max(1, len(r.Cells))))
	}
	// Lay the figures from the right. A long one pushes its neighbours aside.
	var spans []doc.Span
	used := 0
	for i := len(r.Cells) - 1; i >= 0; i-- {
		pad := (len(r.Cells)-1-i)*column - used
		if used > 0 {
			pad = max(pad, 1)
		}
		spans = append([]doc.Span{r.Cells[i], {spaces(pad), doc.Plain}}, spans...)
		used += t.width(r.Cells[i].Text) + max(pad, 0)
	}
	if last := len(r.Cells) - 1; last > 0 && r.Cells[last].Text == "" && t.width(r.Label.Text) >= width-used {
		r.Cells = r.Cells[:last] // an empty column gives way before the label is cut
		return t.lines(r, width)
	}
	if r.Short != "" && t.width(r.Label.Text) >= width-used {
		r.Label.Text = r.Short
	}
	if room := width - used - 1; room < min(t.width(r.Label.Text), 5) { // no figure is ever cut
		lines := []line{{spans: []doc.Span{r.Label}}}
		for _, c := range r.Cells {
			lines = append(lines, line{spans: []doc.Span{{spaces(width - t.width(c.Text)), doc.Plain}, c}})
		}
		return lines
	}
	label := doc.Span{t.cut(r.Label.Text, width-used-1), r.Label.Ink}
	return []line{{spans: append([]doc.Span{label, {spaces(width - used - t.width(label.Text)), doc.Plain}}, spans...)}}
}

func (t *Theme) flow(w doc.Flow, width int) []line {
	lines, used := []line{{}}, 0
	for _, phrase := range w {
		length := t.SpansWidth(phrase)
		if used > 0 && used+length > width {
			lines, used = append(lines, line{}), 0
		}
		last := &lines[len(lines)-1]
		last.spans, used = append(append(last.spans, phrase...), doc.Span{"  ", doc.Plain}), used+length+2
	}
	return lines
}

func (t *Theme) lead(l doc.Lead, width int) (lines []line) {
	left := len(t.Spell(l.First.Text))
	if left > 0 {
		l.First.Text += " "
	}
	for _, text := range t.wrap(l.First.Text+l.Rest, width) {
		cut := max(0, min(left, len(text)))
		lines, left = append(lines, line{spans: []doc.Span{{text[:cut], l.First.Ink}, {text[cut:], doc.Plain}}}),
			left-len(text)-1
	}
	return lines
}

// table turns each row into a list where it is too wide.
func (t *Theme) table(table doc.Table, width int) (lines []line) {
	aligned := layout.Table(table, t.Spell, layout.Plain)
	if t.width(aligned[0]) > width {
		for _, row := range table.Rows {
			lines = append(lines, t.flow(table.Phrases(row), width)...)
		}
		return lines
	}
	for _, text := range aligned {
		lines = append(lines, line{spans: []doc.Span{{text, doc.Plain}}})
	}
	lines[0].spans[0].Ink = doc.Muted
	return lines
}

func (t *Theme) equation(e doc.Equation, width int) (lines []line) {
	var texts []string
	for _, term := range e.Terms {
		if last := len(texts) - 1; last >= 0 && t.width(texts[last]+" "+term) <= width {
			texts[last] += " " + term
		} else {
			texts = append(texts, term)
		}
	}
	for _, text := range texts {
		lines = append(lines, t.lines(e.Ink.Text(text), width)...)
	}
	return lines
}

func (t *Theme) formula(f doc.Formula, width int) (lines []line) {
	margin := 13
	if width < 60 {
		margin = 1
		if f.Name != "" {
			lines = []line{{spans: []doc.Span{{f.Name, doc.Key}}}}
		}
		f.Name = ""
	}
	parts := t.wrap(strings.TrimSpace(f.Working+" "+f.Result), width-margin)
	for i, part := range parts {
		spans := []doc.Span{{f.Name + spaces(margin-t.width(f.Name)), doc.Key}, {part, doc.Plain}}
		if result := t.Spell(f.Result); i == len(parts)-1 && len(result) <= len(part) {
			spans = append(spans[:1], doc.Span{part[:len(part)-len(result)], doc.Plain}, doc.Span{result, doc.Strong})
		}
		lines, f.Name = append(lines, line{spans: spans}), ""
	}
	return lines
}
