package explore

import (
	"cmp"
	"fmt"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/overlaytext"
	"fulcrum/internal/format"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// message chooses the sentence under the charts. Sentences about the data come from study.
func (e *Screen) message(field *chart.Field) doc.Message {
	bench, s, held := e.bench, e.bench.Study, e.heldPoint()
	prediction, predicting := e.prediction()
	var text string
	switch {
	case bench.FitByEye && !e.isFittingLine(): // any figure would give the fit away
	case bench.FitByEye:
		text = "Make the sum of squared residuals as small as you can. Drag your line, or use the arrows; " +
			"H J K L take big steps."
	case e.isFittingLine():
		text = overlaytext.ManualFitText(s, e.Manual.Line)
	case e.isBoxing():
		stretch := format.Words("Stretch the box over some points, with the arrows or by dragging.")
		return doc.Plain.Message(cmp.Or(bench.SelectionText(), stretch))
	case !bench.Shown().Numbers:
		return doc.Plain.Message(bench.SelectionText())
	case held != nil && !held.Moved:
		text = fmt.Sprintf("Holding %s. The arrows move it in small steps, and H J K L in big ones.", s.Name(held.Row))
	case held != nil:
		return doc.Plain.Message(s.MovingText(held.Row, bench.Before))
	case len(bench.Selection()) > 0:
		return doc.Plain.Message(bench.SelectionText())
	case predicting:
		text, warns := bench.Inference().PredictionHeadline(prediction)
		return ui.Either(warns, doc.Warn, doc.Plain).Message(text)
	case s.Analysis.Solve != "" && bench.Shown().Line:
		return e.solutionMessage()
	case field != nil && !s.Fit.Model.HasIntercept():
		text = overlaytext.OriginMapText
	case field != nil:
		text = e.Show.Influence.MapText()
	case e.Show.Signs:
		text = overlaytext.SignsText
	case e.Show.Standardised:
		text = overlaytext.StandardisedText
	case e.Show.Bands && e.headline() != "":
		text = e.headline()
	case bench.ViewOnly:
	case e.suggestion() != "" || !bench.Shown().Guidance:
		text = e.suggestion()
	default:
		return e.advice()
	}
	return doc.Message{Text: text}
}

// solutionMessage reads the last solution.
func (e *Screen) solutionMessage() doc.Message {
	all := e.bench.Solutions()
	if len(all) == 0 {
		return doc.Message{}
	}
	last := all[len(all)-1]
	warns := last.Extrapolation || !last.Interval.OK() || e.bench.Inference().LeavesData(last)
	return ui.Either(warns, doc.Warn, doc.Plain).Message(e.bench.Inference().SolutionText(last))
}

// headline gives an adjusted interval beside the classical one; "" if the classical one stands, or that is not yet
// known.
func (e *Screen) headline() string {
	if in := e.bench.Inference(); in.Adjusted() && !in.Pending {
		return in.Headline()
	}
	return ""
}

// suggestion says what to try where there is no fit to advise on, or the cursor previews another; else it is empty.
func (e *Screen) suggestion() string {
	s := e.bench.Study
	if s.Fit.N < 2 {
		return e.host.Sprintf("Click to add points, or move the cursor with the arrows and press %s. "+
			"Two points make a line. "+
			"Or press %s to type them.", ui.ActAdd, ui.ActType)
	}
	if missing := s.Missing(&s.Fit); missing != "" {
		return format.Sentence("there is " + missing)
	}
	if e.previewsAddition() {
		return e.host.Sprintf(`The dotted %s and the "if added" figures show the fit with a new point at the cursor. `+
			"Press %s to add it.", s.Shape(), ui.ActAdd)
	}
	return ""
}

// addGuidance lets a policy that limits editing say what can be done, when no gesture is under way.
func (e *Screen) addGuidance(body *ui.Body) {
	policy := e.bench.Policy()
	guide, guides := policy.(workbench.Guide)
	if !guides || e.isHolding() || e.isBoxing() || e.Manual != nil {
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
		body.Message = body.Message.Ink.Message(format.Phrasef("Your point. %s", body.Message.Phrase()))
	}
}
