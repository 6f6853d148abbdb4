package workbench

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Actions select and change points, alike on every screen that shows the data.
func (w *Workbench) Actions() []ui.Action {
	return []ui.Action{
		{ID: ui.ActNext, Keys: ui.Keys("tab"), Help: "Select the next point", Run: func() { w.selectNeighbour(1) }},
		{ID: "previous", Keys: ui.Keys("shift+tab"), Help: "Select the previous point",
			Run: func() { w.selectNeighbour(-1) }},
		{
			ID: ui.ActInfluential, Keys: ui.Keys("i"), Help: "Select the most influential point; again for the next",
			Run: w.selectInfluential,
		},
		{ID: ui.ActHiddenGroup, Keys: ui.Keys("g"), Help: "Select the next group or cluster that matters",
			Run: w.selectGroup},
		{
			ID: ui.ActDrop, Keys: ui.Keys("d"), Help: "Drop the selection from the fit, or bring it back",
			Run: w.ToggleDropped, WhyNot: w.needsSelection,
		},
		{
			ID: ui.ActDelete, Keys: ui.Keys("backspace", "delete"), Help: "Delete the selection (undo still works)",
			Run: w.deleteSelection, WhyNot: w.needsSelection,
		},
		{ID: ui.ActType, Keys: ui.Keys("e"), Help: "Type a point's exact x and y, or a new point's",
			Run: w.TypePoint, Private: true},
		{ID: "type-list", Help: "Type a list of new points", Run: w.typeList, WhyNot: w.whyNoList, Private: true},
		{ID: ui.ActUndo, Keys: ui.Keys("u"), Help: "Undo", Run: w.undo},
		{ID: "redo", Keys: ui.Keys("ctrl+r"), Help: "Redo", Run: w.redo},
		{ID: "reset", Keys: ui.Keys("R"), Help: "Reset to the data as loaded (undo still works)", Run: w.reset},
		{ID: ui.ActDeselect, Keys: ui.Keys("esc"), Help: "Select nothing", Run: func() { w.Select() }},
	}
}

func (w *Workbench) needsSelection() string {
	if len(w.selection) > 0 {
		return ""
	}
	return fmt.Sprintf("select a point first: click one, or press %s or %s",
		w.host.KeyFor(ui.ActNext), w.host.KeyFor(ui.ActInfluential))
}

// NextHint offers to select a point, or the next.
func (w *Workbench) NextHint() ui.Hint {
	if len(w.selection) == 1 {
		return ui.ActNext.As("next")
	}
	return ui.ActNext.As("select")
}

// DropHint offers to drop the selection, or to bring it back.
func (w *Workbench) DropHint() ui.Hint {
	if len(w.selection) > 0 && w.Study.AllDropped(w.selection) {
		return ui.ActDrop.As("bring back")
	}
	return ui.ActDrop.As("drop")
}

// GroupHint offers to select a cluster, if there are some.
func (w *Workbench) GroupHint() ui.Hint {
	if d := w.lastFindings(); d == nil || !d.Clusters.CanAllow() {
		return ui.Hint{}
	}
	return ui.ActHiddenGroup.As(ui.Either(len(w.selection) == 1, "its cluster", "next cluster"))
}

// UndoHint offers to undo, if there is something to undo.
func (w *Workbench) UndoHint() ui.Hint {
	if _, done := w.Data.History(); done == 0 {
		return ui.Hint{}
	}
	return ui.ActUndo.As("undo")
}

// Refusal fills an area with the reason why it has nothing to show and, under another fit, the way back to the
// plain line.
func (w *Workbench) Refusal(area views.Rect, why string) views.Widget {
	text := format.Sentence(why)
	if !w.Study.Fit.Model.Plain() && !w.ViewOnly {
		text += fmt.Sprintf(" Press %s and then f to choose the fit.", w.host.KeyFor(ui.ActColumns))
	}
	return views.Notice(area, text)
}
