package explore

import (
	"cmp"
	"fmt"

	"fulcrum/internal/chart"
	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/study"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// message chooses the sentence under the charts. Sentences about the data come from study.
func (e *Screen) message(field *chart.Field) views.Span {
	bench, s, held := e.bench, e.bench.Study, e.heldPoint()
	prediction, predicting := e.prediction()
	var text string
	switch {
	case bench.FitConcealed && !e.isFittingLine(): // any figure would give the fit away
	case bench.FitConcealed:
		text = "Make the sum of squared residuals as small as you can. " +
			"Up and down raise your line, left and right tilt it, H J K L in big steps; or drag it."
	case e.isFittingLine():
		text = s.ManualFitText(e.Manual.Line)
	case e.box() != nil:
		text = cmp.Or(bench.SelectionText(), "Stretch the box over some points, with the arrows or by dragging.")
	case bench.Hidden.Numbers:
		text = bench.SelectionText()
	case held != nil && !held.Moved:
		text = fmt.Sprintf("Holding %s. The arrows move it finely, and farther with Shift or H J K L.", s.Name(held.Row))
	case held != nil && s.Fit.Model.Curved():
		text = s.FollowText(held.Row, bench.Before)
	case held != nil:
		text = format.Sentence("moving " + s.Name(held.Row) + ": " + s.Shift(bench.Before, &s.Fit))
	case len(bench.Selection()) > 0:
		text = bench.SelectionText()
	case predicting:
		text, warns := bench.Inference().PredictionHeadline(prediction)
		return views.Span{Text: text, Ink: map[bool]views.Ink{true: views.Warn}[warns]}
	case s.Analysis.Solve != "" && !bench.Hidden.Line:
		return e.solutionMessage()
	case field != nil && s.Fit.Model.Origin:
		text = study.OriginMapText
	case field != nil:
		text = e.Show.Influence.MapText()
	case e.Show.Signs:
		text = study.SignsText
	case e.Show.Standardised:
		text = study.StandardisedText
	case e.Show.Bands && e.headline() != "":
		text = e.headline()
	case !bench.ViewOnly:
		text = e.suggestion()
	}
	return views.Span{Text: text}
}

// solutionMessage reads the last solution.
func (e *Screen) solutionMessage() views.Span {
	all := e.solutions()
	if len(all) == 0 {
		return views.Span{}
	}
	last := all[len(all)-1]
	warns := last.Extrapolation || !last.Interval.OK() || e.bench.Inference().LeavesData(last)
	return views.Span{Text: e.bench.Inference().SolutionText(last), Ink: map[bool]views.Ink{true: views.Warn}[warns]}
}

// headline gives an adjusted interval beside the classical one; "" if the classical one stands, or that is not yet known.
func (e *Screen) headline() string {
	if in := e.bench.Inference(); in.Adjusted() && !in.Pending {
		return in.Headline()
	}
	return ""
}

// suggestion says what to try when nothing else is going on.
func (e *Screen) suggestion() string {
	s, keyFor := e.bench.Study, e.host.KeyFor
	if s.Fit.N < 2 {
		return fmt.Sprintf("Click to add points, or move the cursor with the arrows and press %s. Two points make a line. "+
			"Or press %s to type them.", keyFor(ui.ActAdd), keyFor(ui.ActType))
	}
	if missing := s.Missing(&s.Fit); missing != "" {
		return format.Sentence("there is " + missing)
	}
	if e.previewsAddition() {
		return `The dotted ` + s.Shape() + ` and the "if added" column show the fit with a new point at the cursor. ` +
			"Press " + keyFor(ui.ActAdd) + " to add it."
	}
	if e.bench.Narrated {
		return ""
	}
	if d := e.bench.Diagnosis(); d != nil && d.Hidden != nil {
		return fmt.Sprintf("%s Press %s to select them.", s.HiddenText(d.Hidden), keyFor(ui.ActHiddenGroup))
	}
	if e.isOwnData() && e.bench.Caution() != "" {
		return e.bench.Caution()
	}
	offer := e.bench.CurveOffer()
	switch {
	case s.Fit.Model.Curved() && e.bench.Inference().Pending:
		return ""
	case s.Fit.Model.Curved() && offer != "":
		return "The parabola still leaves a bend in the residuals. " + offer
	case s.Fit.Model.Curved():
		return e.bench.Inference().AgainstLineText()
	case offer != "" && e.isOwnData() && e.headline() == "":
		return "The residuals bend. " + offer
	}
	if s.ModelText() != "" {
		return s.ModelText()
	}
	if e.isOwnData() && e.headline() != "" {
		return e.headline()
	}
	if s.Fit.Exact {
		return "The points lie exactly on a line. Drag one, or click an empty place to add one, and watch r."
	}
	return fmt.Sprintf("Try it: press %s to find the point that matters most, then %s to drop it. "+
		"Or drag any point, or click an empty place to add one.", keyFor(ui.ActInfluential), keyFor(ui.ActDrop))
}

// addGuidance lets a policy that limits editing say what can be done, when no gesture is under way.
func (e *Screen) addGuidance(body *ui.Body) {
	policy := e.bench.Policy()
	guide, guides := policy.(workbench.Guide)
	if !guides || e.heldPoint() != nil || e.box() != nil || e.Manual != nil {
		return
	}
	var text string
	text, body.Hints = guide.Guidance()
	own, _ := policy.OwnRow()
	p, one := e.bench.Only()
	_, predicting := e.prediction()
	if len(e.bench.Selection()) == 0 && !predicting {
		body.Say(text)
	} else if one && p.Row == own {
		body.Message.Text = "Your point. " + body.Message.Text
	}
}

func (e *Screen) hints() []ui.Hint {
	if e.isFittingLine() {
		reveal := "reveal best"
		if e.Manual.Revealed {
			reveal = "hide best"
		}
		nextStyle := [errorStyles]string{"squares", "no marks", "segments"}[e.Manual.Errors]
		return []ui.Hint{
			actSteerLine.As("raise, tilt"), actRevealLine.As(reveal), actTypeLine.As("type"), actErrors.As(nextStyle),
			actLeaveEye.As("stop"), actSteerLine.LargeSteps(),
		}
	}
	if e.box() != nil {
		return []ui.Hint{
			ui.ActCursor.As("stretch"), ui.ActCursor.LargeSteps(), actCloseBox.As("done"), e.bench.DropHint(), actCancelBox.As("cancel"),
		}
	}
	for _, p := range []*views.Plot{e.scatter, e.lower} {
		if p != nil && p.Bins != nil && p.Bins.Hidden() > 0 {
			return append([]ui.Hint{ui.ActFitAxes.As("fit axes")}, e.pointHints()...)
		}
	}
	return e.pointHints()
}

func (e *Screen) pointHints() []ui.Hint {
	drop, undo, fit := e.bench.DropHint(), e.bench.UndoHint(), &e.bench.Study.Fit
	switch {
	case e.heldPoint() != nil:
		return []ui.Hint{
			ui.ActCarry.As("move it"), ui.ActCarry.LargeSteps(), ui.ActPutDown.As("put down"), ui.ActPutBack.As("put back"),
			actTrace.As("trace"), actResistant.As("resistant"),
		}
	case len(e.bench.Selection()) > 1:
		return []ui.Hint{drop, ui.ActDelete.As("remove"), undo, ui.ActDeselect.As("select nothing")}
	case len(e.bench.Selection()) == 1:
		return []ui.Hint{
			drop, ui.ActPickUp.As("move"), undo, ui.ActNext.As("next"), ui.ActInfluential.As("most influential"),
			actWalkY.As("walk"), ui.ActType.As("type"), actWalkX.As("walk in x"), actTrace.As("trace"),
			actResistant.As("resistant line"),
		}
	case e.bench.Predicting:
		return []ui.Hint{actSlide.As("slide"), actSlide.LargeSteps(), ui.ActPredict.As("type x"), actStopPredicting.As("stop predicting")}
	case fit.N < 3 || !fit.Exists():
		return []ui.Hint{
			ui.ActAdd.As("add"), ui.ActCursor.As("cursor"), ui.ActType.As("type points"), undo, ui.ActOpen.As("open"),
			ui.ActQuit.As("quit"), ui.ActCursor.LargeSteps(),
		}
	case e.bench.Study.Source.Kind == dataset.Drawn:
		return []ui.Hint{
			ui.ActType.As("type points"), ui.ActColumns.As("name axes"), ui.ActSave.As("save"), undo, ui.ActNext.As("select"),
			ui.ActAdd.As("add"), ui.ActQuit.As("quit"), ui.ActPredict.As("predict"), actEye.As("fit by eye"),
		}
	}
	return []ui.Hint{
		ui.ActInfluential.As("most influential"), ui.ActNext.As("select"), ui.ActAdd.As("add"), undo, actMap.As("map"),
		ui.ActOpen.As("open"), ui.ActQuit.As("quit"), actBox.As("box"), ui.ActPredict.As("predict"),
		actResistant.As("resistant line"), actEye.As("fit by eye"), ui.ActColumns.As("columns"), ui.ActSave.As("save"),
	}
}
