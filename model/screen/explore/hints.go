package explore

import (
	"fulcrum/internal/data/dataset"
	"fulcrum/model/ui"
	"fulcrum/views"
)

func (e *Screen) hints() []ui.Hint {
	if e.isFittingLine() {
		reveal := "reveal best"
		if e.Manual.Revealed {
			reveal = "hide best"
		}
		nextStyle := [errorStyles]string{"squares", "no marks", "segments"}[e.Manual.Errors]
		return []ui.Hint{
			actSteerLine.Across("tilt"), actSteerLine.UpDown("raise"), actRevealLine.As(reveal), actTypeLine.As("type"),
			actErrors.As(nextStyle), actLeaveEye.As("leave"), actSteerLine.LargeSteps(),
		}
	}
	if e.isBoxing() {
		return []ui.Hint{
			ui.ActCursor.As("stretch"), ui.ActCursor.LargeSteps(), actCloseBox.As("done"),
			e.bench.DropHint(), actCancelBox.As("cancel"),
		}
	}
	for _, p := range []*views.Plot{e.scatter, e.lower} {
		if p != nil && p.Bins != nil && p.Bins.Hidden() > 0 && (p == e.scatter || !e.host.Theme.ASCII) {
			return append([]ui.Hint{ui.ActFitAxes.As("fit axes")}, e.pointHints()...)
		}
	}
	return e.pointHints()
}

func (e *Screen) pointHints() []ui.Hint {
	drop, undo, fit := e.bench.DropHint(), e.bench.UndoHint(), &e.bench.Study.Fit
	switch {
	case e.isHolding():
		return []ui.Hint{
			ui.ActCarry.As("move"), ui.ActCarry.LargeSteps(), ui.ActPutDown.As("put down"),
			ui.ActPutBack.As("put back"),
		}
	case len(e.bench.Selection()) > 1:
		return []ui.Hint{
			drop, e.bench.GroupHint(), ui.ActDelete.As("delete"), undo, ui.ActDeselect.As("select nothing"),
		}
	case len(e.bench.Selection()) == 1:
		return []ui.Hint{
			ui.ActPickUp.As("move"), drop, undo, e.bench.GroupHint(), e.bench.NextHint(),
			ui.ActInfluential.As("most influential"), ui.ActType.As("type"), actWalkY.As("walk"),
			ui.ActDeselect.As("select nothing"),
		}
	case e.bench.Predicting:
		return []ui.Hint{actSlide.Across("slide"), ui.ActPredict.As("type x"),
			actBands.As(ui.Either(e.Show.Bands, "one interval", "more intervals")), actStopPredicting.As("leave"),
			actSlide.LargeSteps()}
	case fit.N < 3 || !fit.Exists():
		return []ui.Hint{
			ui.ActCursor.As("cursor"), ui.ActAdd.As("add"), ui.ActType.As("type points"), undo, ui.ActOpen.As("open"),
			ui.ActQuit.As("quit"), ui.ActCursor.LargeSteps(),
		}
	case e.bench.Study.Source.Kind == dataset.Drawn:
		return []ui.Hint{
			ui.ActType.As("type points"), ui.ActNameAxes.As("name axes"), ui.ActSave.As("save"),
			undo, ui.ActNext.As("select"),
			ui.ActAdd.As("add"), ui.ActQuit.As("quit"), ui.ActPredict.As("predict"), actEye.As("fit by eye"),
		}
	case e.isOwnData():
		return []ui.Hint{
			ui.ActInfluential.As("most influential"), undo, ui.ActColumns.As("columns"), ui.ActPredict.As("predict"),
			ui.ActSave.As("save"), ui.ActQuit.As("quit"), ui.ActReport.As("report"),
			ui.ActNext.As("select"), ui.ActOpen.As("open"),
		}
	}
	return []ui.Hint{
		ui.ActInfluential.As("most influential"), ui.ActNext.As("select"), ui.ActAdd.As("add"), undo, actMap.As("map"),
		ui.ActOpen.As("open"), ui.ActQuit.As("quit"), ui.ActPredict.As("predict"), actEye.As("fit by eye"),
		ui.ActColumns.As("columns"), ui.ActSave.As("save"),
	}
}
