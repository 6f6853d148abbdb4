package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// part is a part that a column can play.
type part struct {
	key, name, purpose string
	of                 func(*table.Roles) *int
	numeric, optional  bool
}

func parts() []part {
	return []part{
		{"x", "x", "across", func(r *table.Roles) *int { return &r.X }, true, false},
		{"y", "y", "up", func(r *table.Roles) *int { return &r.Y }, true, false},
		{"l", "label", "names each point", func(r *table.Roles) *int { return &r.Label }, false, true},
		{"g", "group", "splits the Compare screen", func(r *table.Roles) *int { return &r.Group }, false, true},
		{"s", "size", fmt.Sprintf("sizes the marks, up to %d rows", chart.MostSized), func(r *table.Roles) *int { return &r.Size }, true, true},
		{"c", "control", "held fixed on the Compare screen", func(r *table.Roles) *int { return &r.Control }, true, true},
	}
}

func partNamed(name string) part {
	all := parts()
	return all[slices.IndexFunc(all, func(p part) bool { return p.name == name })]
}

func (m *Model) showColumns() {
	roles := m.study.Axes.Roles
	p := &picker{m: m, title: "Columns"}
	for _, part := range parts() {
		name := "none"
		if column := *part.of(&roles); column != table.None {
			name = format.Name(m.study.Column(column).Name)
		}
		p.options = append(p.options, option{
			Choice: views.Choice{Tag: part.key, Text: fmt.Sprintf(" %-16s%s", part.name+" column", name), Note: part.purpose},
			pick:   func() { m.askColumn(part) },
		})
	}
	if source := m.study.Source; len(source.Table.Sheets) > 1 && source.Kind == dataset.FromFile && m.Files != nil {
		p.options = append(p.options, option{Choice: views.Choice{Tag: "w", Text: fmt.Sprintf(" %-16s%s", "worksheet", format.Name(source.Table.Sheet))}, pick: m.askSheet})
	}
	m.dialog = p
}

func (m *Model) askSheet() {
	source := m.study.Source
	p := &picker{m: m, title: "Sheets of " + source.Name, search: searchField(), current: slices.Index(source.Table.Sheets, source.Table.Sheet)}
	for _, sheet := range source.Table.Sheets {
		p.options = append(p.options, option{Choice: views.Choice{Text: format.Name(sheet)}, pick: func() { m.loadAndOpen(m.fileLoader(source.Path, table.Options{Sheet: sheet})) }})
	}
	m.dialog = p
}

func (m *Model) askColumn(part part) {
	roles := m.study.Axes.Roles
	p := &picker{m: m, title: "Column for " + part.name, search: searchField()}
	for i, column := range m.study.Source.Table.Columns {
		if part.numeric && column.Kind == table.Text && column.Err() == nil {
			continue
		}
		note := map[table.Kind]string{table.Text: "text", table.Number: "numbers", table.Date: "dates"}[column.Kind]
		if column.Err() != nil {
			note = "ambiguous"
		}
		if i == *part.of(&roles) {
			p.current = len(p.options)
		}
		p.options = append(p.options, option{Choice: views.Choice{Text: format.Name(column.Name), Note: note}, pick: func() { m.assign(part, i) }})
	}
	if part.optional {
		p.options = append(p.options, option{Choice: views.Choice{Text: "(none)"}, pick: func() { m.assign(part, table.None) }})
	}
	m.dialog = p
}

// assign gives a column a part. x and y trade places rather than share a column.
func (m *Model) assign(part part, column int) {
	old := m.study.Axes
	axes := old
	*part.of(&axes.Roles) = column
	switch {
	case axes == old:
		return
	case axes.X == axes.Y && !part.optional:
		axes = old.Swapped()
	default:
		axes.LogX, axes.LogY = old.LogX && axes.X == old.X, old.LogY && axes.Y == old.Y
	}
	if ambiguous, ok := errors.AsType[*table.AmbiguousError](axes.Check(m.study.Source.Table)); ok && m.study.Source.Kind == dataset.FromFile && m.Files != nil {
		m.askReading(ambiguous, m.rereader(axes), m.open, func(err error) { m.fail(err) })
		return
	}
	m.setAxes(axes)
	if warnings := m.study.Source.Table.Warnings(m.study.Axes.Roles); len(warnings) > 0 && m.notice.Text == "" {
		m.warn(strings.Join(warnings, " "))
	}
}

// rereader reads the open file again for other axes, and makes the same edits to it.
func (m *Model) rereader(axes dataset.Axes) Loader {
	source, files := m.study.Source, m.Files
	edits, done := m.data.History()
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		request := dataset.Request{Options: source.Options, Choice: axes.Choice(), LogX: axes.LogX, LogY: axes.LogY}
		adjust(&request.Options)
		data, err := files.Open(ctx, source.Path, request)
		for i := 0; i < done && err == nil && data.Source().Table.Digest == source.Table.Digest; i++ {
			err = data.Do(edits[i])
		}
		return data, err
	}
}
