package class

import (
	"fmt"
	"slices"
	"weak"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// sharing is what the teacher has decided about one table.
type sharing struct {
	shown bool  // to followers
	extra []int // the columns that are shared though not in use
	// agreed is the columns that the teacher has been asked about, or has put to use in view of the class.
	agreed []int
}

// decisions is the teacher's sharing of each table. It keeps no table in memory.
type decisions map[weak.Pointer[dataset.Source]]*sharing

func (d decisions) about(source *dataset.Source) *sharing {
	key := weak.Make(source)
	if d[key] == nil {
		d[key] = &sharing{}
	}
	return d[key]
}

// sharing is that of the data on the teacher's screen.
func (m *Member) sharing() *sharing {
	if m.decisions == nil {
		m.decisions = decisions{}
		first := m.state.Opening
		s := m.decisions.about(first.Data.Source)
		s.extra = first.Extra
		if !first.Withheld {
			s.shown, s.agreed = true, first.Data.SharedColumns(nil)
		}
	}
	return m.decisions.about(m.screens.Bench().Data.Source())
}

// showsPublicData reports whether the data on show are a sample or a lesson's example, which every guest can open.
func (m *Member) showsPublicData() bool {
	return m.screens.Bench().Data.Source().Kind == dataset.FromSample || m.tutor.ShowsExample()
}

// choosesSharing reports whether this is a teacher, whose screen shows data of their own.
func (m *Member) choosesSharing() bool { return m.state.Teacher && !m.showsPublicData() && !m.onPlot() }

// AskBeforeSharing withholds from followers any data that the teacher has just
// opened, and asks whether to show them. Call it before each Publish.
func (m *Member) AskBeforeSharing() {
	if !m.choosesSharing() {
		return
	}
	data, s := m.screens.Bench().Data, m.sharing()
	inUse := data.Settled().SharedColumns(nil)
	isNew := func(column int) bool { return !slices.Contains(s.agreed, column) && !slices.Contains(s.extra, column) }
	justOpened := data != m.lastOwnData || s.agreed == nil
	if justOpened && slices.ContainsFunc(inUse, isNew) {
		edits, _ := data.History()
		s.shown = data.Source().Kind == dataset.Drawn && len(edits) == 0 // an empty chart has nothing to give away
		if !s.shown && m.host.Dialog != nil {
			return // the question waits for its turn
		}
		if !s.shown {
			m.askToShow(s)
		}
	}
	m.lastOwnData = data
	s.agreed = append(s.agreed, slices.DeleteFunc(inUse, func(column int) bool { return !isNew(column) })...)
}

func (m *Member) askToShow(s *sharing) {
	data, notice := m.screens.Bench().Data.Settled(), m.host.Notice
	answer := func(show bool) func() {
		return func() {
			s.shown, m.host.Notice = show, notice // what was said of the data is still to be read
		}
	}
	m.host.Show(&dialog.Picker{
		Title: "Show these data to the class?",
		Intro: fmt.Sprintf("Students who follow you would see %s, and could copy %s.", data.Source.Name, SharedText(data, s.extra)),
		Options: []dialog.Option{
			{Tag: "n", Text: "No, keep them to myself", Pick: answer(false)},
			{Tag: "y", Text: "Yes, show them", Pick: answer(true)},
			{Tag: "c", Text: "Choose the columns first", Pick: func() { m.showSharing(0) }},
		},
		OnCancel: answer(false),
	})
}

// SharedText says which columns guests get: "2 of 5 columns: hours and score".
func SharedText(data dataset.Snapshot, extra []int) string {
	columns, all := data.SharedColumns(extra), len(data.Table.Columns)
	const mostNamed = 12
	var names []string
	for _, column := range columns[:min(len(columns), mostNamed)] {
		names = append(names, format.Name(data.Column(column).Name))
	}
	count := fmt.Sprintf("%d of %d columns", len(columns), all)
	if len(columns) == all {
		count = "every column"
	}
	if data.Filter() != "" && data.Source.Kind != dataset.FromSample {
		count = "the filtered rows of " + count
	}
	return count + ": " + format.List(names, len(columns))
}

// sharingBanner is the teacher's line on what is shared of their own data.
func (m *Member) sharingBanner() []string {
	text := "Not shown to students"
	if s := m.sharing(); s.shown {
		text = "Students get " + SharedText(m.screens.Bench().Data.Settled(), s.extra)
	}
	return []string{text, m.host.KeyFor(ui.ActHelp) + " share"}
}

func (m *Member) whyNoSharing() string {
	if m.choosesSharing() {
		return ""
	}
	return "samples, the lessons' examples and the class plot are shared whole"
}

// showSharing lists the choices, with one of them current. Each takes effect at once.
func (m *Member) showSharing(current int) {
	data, s := m.screens.Bench().Data.Settled(), m.sharing()
	p := &dialog.Picker{
		Title: "Sharing " + data.Source.Name, Intro: m.sharingBanner()[0] + ".", Search: dialog.SearchField(), Current: current,
	}
	add := func(text, note string, change func()) {
		at := len(p.Options)
		p.Add(dialog.Option{Text: text, Note: note, Pick: func() {
			change()
			if opening := m.state.Opening; data.Source == opening.Data.Source {
				opening.Withheld, opening.Extra = !s.shown, s.extra
				m.room.SetOpening(opening)
			}
			m.showSharing(at)
		}})
	}
	p.Add(dialog.Option{Text: "Done"})
	if s.shown {
		add("Stop showing these data", "", func() { s.shown = false })
	} else {
		add("Show these data", "", func() { s.shown = true })
	}
	add("Share all columns", "", func() { s.extra = EveryColumn(data.Source) })
	add("Share only the columns in use", "", func() { s.extra = nil })
	inUse := data.SharedColumns(nil)
	for i, column := range data.Source.Table.Columns {
		name := format.Name(column.Name)
		others := func() []int {
			return slices.DeleteFunc(slices.Clone(s.extra), func(other int) bool { return other == i })
		}
		switch {
		case slices.Contains(inUse, i):
			add(name, "shared: in use", func() {})
		case slices.Contains(s.extra, i):
			add(name, "shared", func() { s.extra = others() })
		default:
			add(name, "private", func() { s.extra = append(others(), i) })
		}
	}
	m.host.Show(p)
}

// EveryColumn lists the indexes of a source's columns.
func EveryColumn(source *dataset.Source) []int {
	all := make([]int, len(source.Table.Columns))
	for i := range all {
		all[i] = i
	}
	return all
}
