package model

import (
	"cmp"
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

// roleNotes say what each role does on the screens.
var roleNotes = map[dataset.Role]string{
	dataset.RoleX: "across", dataset.RoleY: "up", dataset.RoleGroup: "splits the Compare screen",
	dataset.RoleSize: fmt.Sprintf("sizes the marks, up to %d rows", chart.MostSized), dataset.RoleControl: "held fixed on the Compare screen",
}

func partNamed(name string) dataset.Role {
	role, _ := dataset.RoleNamed(name)
	return role
}

func (m *Model) showColumns() {
	roles := m.study.Analysis
	p := &picker{m: m, title: "Columns"}
	for _, part := range dataset.Roles {
		name := "none"
		if column := *roles.Of(part); column != table.None {
			name = format.Name(m.study.Column(column).Name)
		}
		p.options = append(p.options, option{
			Choice: views.Choice{Tag: part.Name[:1], Text: fmt.Sprintf(" %-16s%s", part.Name+" column", name), Note: cmp.Or(roleNotes[part], part.Purpose)},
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

func (m *Model) askColumn(part dataset.Role) {
	roles := m.study.Analysis
	p := &picker{m: m, title: "Column for " + part.Name, search: searchField()}
	for i, column := range m.study.Source.Table.Columns {
		if part.Numeric && column.Kind == table.Text && column.Err() == nil {
			continue
		}
		note := map[table.Kind]string{table.Text: "text", table.Number: "numbers", table.Date: "dates"}[column.Kind]
		if column.Err() != nil {
			note = "ambiguous"
		}
		if i == *roles.Of(part) {
			p.current = len(p.options)
		}
		p.options = append(p.options, option{Choice: views.Choice{Text: format.Name(column.Name), Note: note}, pick: func() { m.assign(part, i) }})
	}
	if part.Optional {
		p.options = append(p.options, option{Choice: views.Choice{Text: "(none)"}, pick: func() { m.assign(part, table.None) }})
	}
	m.dialog = p
}

// assign gives a column a part. x and y trade places rather than share a column.
func (m *Model) assign(part dataset.Role, column int) {
	axes := m.study.Analysis.With(part, column)
	if axes == m.study.Analysis {
		return
	}
	if ambiguous, ok := errors.AsType[*table.AmbiguousError](axes.Check(m.study.Source.Table)); ok && m.study.Source.Kind == dataset.FromFile && m.Files != nil {
		m.askReading(ambiguous, m.rereader(axes), m.open, func(err error) { m.fail(err) })
		return
	}
	m.setAxes(axes)
	if warnings := m.study.Warnings(); len(warnings) > 0 && m.notice.Text == "" {
		m.warn(strings.Join(warnings, " "))
	}
}

// rereader reads the open file again for other axes, and makes the same edits to it.
func (m *Model) rereader(axes dataset.Analysis) Loader {
	source, files := m.study.Source, m.Files
	edits, done := m.data.History()
	return func(ctx context.Context, adjust func(*table.Options)) (*dataset.Dataset, error) {
		request := dataset.Request{Options: source.Options, Columns: axes.Positions(), Settings: axes.Settings}
		adjust(&request.Options)
		data, err := files.Open(ctx, source.Path, request)
		for i := 0; i < done && err == nil && data.Source().Table.Digest == source.Table.Digest; i++ {
			err = data.Do(edits[i])
		}
		return data, err
	}
}
