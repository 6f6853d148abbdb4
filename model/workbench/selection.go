package workbench

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/views"
)

// SelectionKey identifies a selection of a study, for a memo.
type SelectionKey struct {
	Study *explain.Study
	id    int
}

// Selection is the selected rows. They must not be changed.
func (w *Workbench) Selection() points.Rows { return w.selection }

// SelectionID changes whenever rows are selected, even the same ones. It is never 0.
func (w *Workbench) SelectionID() int { return w.selectionID }

// Select replaces the selection with rows in rising order, or with none.
func (w *Workbench) Select(rows ...int) {
	w.setSelection(rows)
	w.JustEdited = false
}

func (w *Workbench) setSelection(rows points.Rows) {
	w.selection = rows
	w.selectionID++
}

// Only is the selected point, if exactly one is selected.
func (w *Workbench) Only() (points.Point, bool) {
	if len(w.selection) != 1 {
		return w.Study.Set.At(-1), false
	}
	return w.Study.Set.At(w.selection[0]), true
}

func (w *Workbench) selectionKey() SelectionKey { return SelectionKey{w.Study, w.selectionID} }

// CloudKey identifies the selection only when it is drawn as a cloud, so that
// selecting single points bins nothing again.
func (w *Workbench) CloudKey() SelectionKey {
	if len(w.selection) > 1 {
		return w.selectionKey()
	}
	return SelectionKey{Study: w.Study}
}

// SelectedByRank reports whether the selection was made by influence.
func (w *Workbench) SelectedByRank() bool { return w.selectionKey() == w.selectedByRank }

// Contrast is the fit without the selection; nil if nothing is selected, or it is pending or not to be shown.
func (w *Workbench) Contrast() *study.Contrast {
	s, rows := w.Study, w.selection
	if len(rows) == 0 || !w.Shown().Previews {
		return nil
	}
	cost := min(w.Cost(job.Walk), job.Pick.Times(len(rows)*points.BlockSize)) // each row may alter one block
	return w.contrast.Current(w.host.Jobs, w.selectionKey(), cost,
		func() *study.Contrast { return new(s.Contrast(rows)) })
}

// SelectionText describes the selection; it is empty if there is none.
func (w *Workbench) SelectionText() format.Phrase {
	c, diagnosis := w.Contrast(), w.diagnosis.Last()
	switch {
	case len(w.selection) == 0:
		return format.Phrase{}
	case c == nil || !w.Shown().Points:
		return format.Phrasef("%s selected", w.Study.Name(w.selection...)).Sentence()
	case w.diagnosis.Has(w.Study) && diagnosis.Hidden != nil && slices.Equal(c.Rows, diagnosis.Hidden.Rows):
		return w.Study.HiddenText(diagnosis.Hidden)
	}
	return w.Study.Describe(*c)
}

// PickOn selects the point under a click on any plot of the data, and drops or
// brings back the one under a right-click. It reports whether there was one.
func (w *Workbench) PickOn(p *views.Plot, e tea.MouseEvent) bool {
	if p == nil || e.Action != tea.MouseActionPress || e.IsWheel() {
		return false
	}
	row, ok := p.Pick(e.X, e.Y)
	if !ok || !w.Study.Set.At(row).Visible() {
		return false
	}
	right := e.Button == tea.MouseButtonRight
	if !p.ShowsSelectedAt(e.X, e.Y) && (!right || !w.selection.Has(row)) {
		w.Select(row)
	}
	if right {
		w.ToggleDropped()
	}
	return true
}

func (w *Workbench) selectNeighbour(direction int) {
	from, _ := w.Only()
	if next, ok := w.Study.Set.Neighbour(from, direction); ok {
		w.Select(next.Row)
	} else {
		w.host.Warn("There are no points.")
	}
}

// maxRanked is how many rows selectInfluential steps through before it starts again.
const maxRanked = 20

func (w *Workbench) selectInfluential() {
	s := w.Study
	rank := func() []study.Ranked { return s.Extremes(maxRanked).Influential }
	ranked := w.ranking.Current(w.host.Jobs, s, job.AtOnce, rank)
	if len(ranked) == 0 {
		why := cmp.Or(s.Missing(&s.Fit), s.ExactText())
		w.host.Warn(fmt.Sprintf("No point matters more than another (%s).", why))
		return
	}
	next := 0
	if w.SelectedByRank() {
		next = (slices.IndexFunc(ranked, func(r study.Ranked) bool { return r.Row == w.selection[0] }) +
			1) % len(ranked)
	}
	w.Select(ranked[next].Row)
	w.selectedByRank = w.selectionKey()
}

func (w *Workbench) selectHiddenGroup() {
	if w.host.Refuse(w.Study.WhyPlainOnly("the search for a hidden group")) {
		return
	}
	d, _ := w.diagnosis.Get(w.host.Jobs, w.Study, job.AtOnce, w.Study.Diagnose)
	if d.Hidden == nil {
		w.host.Say("No small group of points was found that turns the line while hiding one another.")
		return
	}
	w.Select(d.Hidden.Rows...)
}
