package workbench

import (
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Actions select and change points, alike on every screen that shows the data.
func (w *Workbench) Actions(menu ui.Menu) {
	menu.Add(ui.ActNext, "tab", "Select the next point", func() { w.selectNeighbour(1) })
	menu.Add("previous", "shift-tab", "Select the previous point", func() { w.selectNeighbour(-1) })
	menu.Unless(w.needsLine).Add(ui.ActInfluential, "i", "Select the most influential point; again for the next",
		w.selectInfluential)
	menu.Unless(w.needsLine).Add(ui.ActHiddenGroup, "g", "Select the next group or cluster that matters", w.selectGroup)
	menu.Unless(w.needsSelection).Add(ui.ActDrop, "d", "Drop the selection from the fit, or bring it back",
		w.ToggleDropped)
	menu.Unless(w.needsSelection).Add(ui.ActDelete, "backspace delete", "Delete the selection (undo still works)",
		w.deleteSelection)
	menu.Private().Add(ui.ActType, "e", "Type a point's exact x and y, or a new point's", w.TypePoint)
	menu.Private().Unless(w.whyNoList).Add("type-list", "", "Type a list of new points", w.typeList)
	menu.Add(ui.ActUndo, "u", "Undo", w.undo)
	menu.Add("redo", "ctrl-r", "Redo", w.redo)
	menu.Add("reset", "R", "Reset to the data as loaded (undo still works)", w.reset)
	menu.Add(ui.ActDeselect, "esc", "Select nothing", func() { w.Select() })
}

func (w *Workbench) needsLine() string {
	if !w.LineIsAside {
		return ""
	}
	return w.host.Sprintf("no line is drawn here for a point to pull on; click one, or press %s", ui.ActNext)
}

func (w *Workbench) needsSelection() string {
	if len(w.selection) > 0 {
		return ""
	}
	return w.host.Sprintf("select a point first: click one, or press %s or %s", ui.ActNext, ui.ActInfluential)
}

// NextHint offers to select a point, or the next.
func (w *Workbench) NextHint() ui.Hint {
	return ui.ActNext.As(ui.Either(len(w.selection) == 1, "next", "select"))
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
		text += w.host.Sprintf(" Press %s and then f to choose the fit.", ui.ActColumns)
	}
	return views.Notice(area, text)
}
