package workbench

import (
	"fmt"

	"fulcrum/model/ui"
)

// Actions select and change points, alike on every screen that shows the data.
func (w *Workbench) Actions() []ui.Action {
	return []ui.Action{
		{ID: ui.ActNext, Keys: ui.Keys("tab"), Help: "Select the next point", Run: func() { w.selectNeighbour(1) }},
		{ID: "previous", Keys: ui.Keys("shift+tab"), Help: "Select the previous point", Run: func() { w.selectNeighbour(-1) }},
		{
			ID: ui.ActInfluential, Keys: ui.Keys("i"), Help: "Select the most influential point; again for the next",
			Run: w.selectInfluential,
		},
		{ID: ui.ActHiddenGroup, Keys: ui.Keys("g"), Help: "Select a group of points that hide one another", Run: w.selectHiddenGroup},
		{
			ID: ui.ActDrop, Keys: ui.Keys("d"), Help: "Drop the selection from the fit, or bring it back",
			Run: w.ToggleDropped, WhyNot: w.needsSelection,
		},
		{
			ID: ui.ActDelete, Keys: ui.Keys("delete", "backspace"), Help: "Delete the selection (undo still works)",
			Run: w.deleteSelection, WhyNot: w.needsSelection,
		},
		{ID: ui.ActType, Keys: ui.Keys("e"), Help: "Type a point's exact x and y, or a new point's", Run: w.TypePoint, Private: true},
		{ID: "type-list", Help: "Type a list of new points", Run: w.typeList, WhyNot: w.whyNoList, Private: true},
		{ID: ui.ActUndo, Keys: ui.Keys("u"), Help: "Undo", Run: w.undo},
		{ID: ui.ActRedo, Keys: ui.Keys("ctrl+r"), Help: "Redo", Run: w.redo},
		{ID: ui.ActReset, Keys: ui.Keys("R"), Help: "Reset to the data as loaded (undo still works)", Run: w.reset},
		{ID: ui.ActDeselect, Keys: ui.Keys("esc"), Help: "Select nothing", Run: func() { w.Select() }},
	}
}

func (w *Workbench) needsSelection() string {
	if len(w.selection) > 0 {
		return ""
	}
	return fmt.Sprintf("select a point first: click one, or press %s or %s", w.host.KeyFor(ui.ActNext), w.host.KeyFor(ui.ActInfluential))
}

// DropHint offers to drop the selection, or to bring it back.
func (w *Workbench) DropHint() ui.Hint {
	if len(w.selection) > 0 && w.Study.AllDropped(w.selection) {
		return ui.ActDrop.As("bring back")
	}
	return ui.ActDrop.As("drop")
}

// UndoHint offers to undo, if there is something to undo.
func (w *Workbench) UndoHint() ui.Hint {
	if _, done := w.Data.History(); done == 0 {
		return ui.Hint{}
	}
	return ui.ActUndo.As("undo")
}
