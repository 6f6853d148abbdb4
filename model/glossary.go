package model

import (
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/glossary"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

const actGlossary ui.ActionID = "glossary"

func (m *Model) showGlossary() { dialog.Search(m.host, "Glossary", "").Options = m.termOptions() }

// termOptions is the glossary. Picking a term runs the action that shows it, on this screen or else on another.
func (m *Model) termOptions() (options dialog.Options) {
	for _, term := range glossary.Terms {
		shower := m.optionFor(ui.ActionID(term.Action))
		option := options.Add("", term.Name, "", shower.Pick)
		option.Keywords = term.Name + ", " + term.Also
		option.Detail = func() []doc.Block {
			blocks := m.entry(&term)
			if shower.Pick != nil && !shower.Dim {
				how := shower.Text + ui.Either(shower.Note == "", "", " ("+shower.Note+")")
				blocks = append(blocks, doc.Gap(), doc.Lead{First: doc.Span{"enter", doc.Key}, Rest: how})
			}
			return blocks
		}
	}
	return options
}

// optionFor is an action of this screen, or else of another; an empty option if it applies on none.
func (m *Model) optionFor(id ui.ActionID) *dialog.Option {
	var options dialog.Options
	if a := ui.Named(m.keymap.Active(), id); a != nil {
		return m.addAction(&options, a)
	}
	m.addActionsElsewhere(&options, id)
	return append(options, &dialog.Option{})[0]
}

// entry is a term's meaning, and its value in the data on show if nothing about them is being kept back.
func (m *Model) entry(term *glossary.Term) []doc.Block {
	bench := m.screens.Bench()
	if term.IsIdea() && !bench.Shown().Conclusions {
		return doc.Section(term.Name, "Answer the lesson's question first: this could give it away.")
	}
	blocks := doc.Section(term.Name, term.Meaning)
	if !bench.Shown().Readings || bench.Study.Set.Len() == 0 {
		return blocks
	}
	data := glossary.Data{
		Study: bench.Study, Inference: bench.Inference(), Checked: bench.Checked(), Findings: bench.Findings(),
		Selected: -1,
	}
	if p, one := bench.Only(); one {
		data.Selected = p.Row
	}
	return append(blocks, doc.Section("In "+bench.Study.Source.Title(), term.In(&data))...)
}
