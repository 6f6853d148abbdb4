package tutor

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// UnlabelledCard is Card with no row's label in it, since labels may be private.
func (t *Tutor) UnlabelledCard() *views.LessonCard {
	copied := t.withoutLabels()
	copied.After = copied.UnlabelledAfter
	return copied.Card()
}

// withoutLabels is a copy of the tutor, only for filling in text.
func (t *Tutor) withoutLabels() *Tutor {
	copied := *t
	copied.unlabelled = true
	return &copied
}

// Update brings the step up to date with what has happened. Call it before Compose.
func (t *Tutor) Update() {
	if !t.InLesson() {
		return
	}
	if t.Phase == Held && !t.holds() {
		t.recall()
	}
	if t.set.Still() {
		t.checkGoal()
		t.fixWords()
	}
	t.set.Bench.Narration = t.narration()
}

func (t *Tutor) narration() workbench.Narration {
	switch s := t.step(); {
	case t.Phase == Concluded || s.Goal != nil:
		return workbench.Explaining
	case s.Written:
		return workbench.Discussing
	}
	return workbench.Asking
}

// Compose lays out the active screen with the lesson's card.
func (t *Tutor) Compose(area views.Rect) ui.Body {
	t.drawn, t.area = t.Card(), area
	body := t.set.Compose(area, t.drawn)
	body.Hints = t.hints(body.Hints)
	return body
}

// editsByMouse lists the actions that a press on a chart can stand for.
var editsByMouse = []ui.ActionID{ui.ActAdd, ui.ActDrop, ui.ActPickUp}

// Mouse picks a choice that is clicked, or refuses a press that could make an edit that is off, and reports whether
// it did. Any other press takes a pick back.
func (t *Tutor) Mouse(e tea.MouseEvent) bool {
	if !t.InLesson() || t.drawn == nil || e.Action != tea.MouseActionPress {
		return false
	}
	t.picked = 0
	choice, ok := t.drawn.ChoiceAt(t.host.Theme, t.area, e.X, e.Y)
	if ok = ok && ui.IsClick(e) && t.takesChoice(); ok {
		t.pick(choice + 1)
	}
	isOff := func(id ui.ActionID) bool { return t.host.Refuse(t.WhyNot(id)) }
	return ok || ui.Wheel(e) == 0 && slices.ContainsFunc(editsByMouse, isOff)
}

// checkGoal concludes a step whose goal is met.
func (t *Tutor) checkGoal() {
	s := t.step()
	if t.Phase == Concluded || s.Goal == nil || t.showsOtherData() {
		return
	}
	if met, _ := s.Met(t); met {
		t.Phase = Concluded
		t.record(t.answer().Giving(lesson.GoalMet, "", lesson.Right))
		t.scheduleNext()
	}
}

// showsOtherData reports whether the user has opened data in place of those that the step is about.
func (t *Tutor) showsOtherData() bool {
	return t.AboutData && t.example != nil && t.set.Bench.Data != t.example
}

// Card is the step on show, or nil outside a lesson.
func (t *Tutor) Card() *views.LessonCard {
	if !t.InLesson() {
		return nil
	}
	s, asked := t.step(), t.asAsked()
	card := &views.LessonCard{Letters: lesson.Letters,
		Title: t.lesson.Title, Step: t.At + 1, Steps: len(t.lesson.Steps),
		Text: fill(s.Text, asked), Hint: fill(s.Hint, asked), Chosen: cmp.Or(t.picked, t.chosen()),
		Asks: t.asking() && !s.Written,
	}
	if t.playing {
		card.Mode = "any key takes over"
	} else if t.leads() {
		card.Mode = "presenting"
	}
	for _, choice := range s.Choices {
		card.Choices = append(card.Choices, fill(choice, asked))
	}
	if t.asking() {
		card.Prompt = t.prompt()
	}
	switch {
	case !s.Waits():
		card.Text += " " + fill(s.After, t)
	case t.Phase == Concluded:
		card.After, card.Verdict, card.Right = t.After, t.verdict(), s.Answer
		card.KeepsText = t.Recalled || s.Written && s.After == ""
		if t.After != "" || card.Verdict.Text != "" { // else its figures are still moving
			card.Showing = views.ShowingAfter
		}
	case t.Phase == Hinted:
		card.Showing, card.Standing = views.ShowingHint, t.standing()
	default:
		card.Standing = t.standing()
	}
	return card
}

// hints puts the lesson's hints before the screen's, or in their place during a question.
func (t *Tutor) hints(ofScreen []ui.Hint) []ui.Hint {
	back, leave := actLessonBack.As("back"), actLessonLeave.As("leave")
	var hints []ui.Hint
	if t.awaitsTyping() && t.step().Number != "" {
		enter := ui.Either(t.enterAnswers(), actAnswer.As("answer"), ui.ActPickUp.As("move"))
		return []ui.Hint{enter, actLessonNext.As(t.nextLabel()),
			actLessonKeys.As("use the keys, to look around or leave")}
	}
	if t.awaitsTyping() {
		return []ui.Hint{actAnswer.As("write"), actLessonKeys.As("use the keys, to look around, skip or leave")}
	}
	if t.takesChoice() {
		if t.picked > 0 {
			hints = append(hints, actAnswer.As("answer "+lesson.Letters[t.picked-1]))
		}
		hints = append(hints, answerAction("a").WithKeys(strings.Join(lesson.Letters[:len(t.step().Choices)], " "),
			"choose"))
		return append(hints, actLessonNext.As(t.nextLabel()), back, actLessonJump.As("go to step"), leave)
	}
	answered := t.settled() && (!t.step().Written || t.answer().Answered())
	if !answered {
		hints = append(hints, actAnswer.As("answer"))
	}
	hints = append(hints, actLessonNext.As(t.nextLabel()), leave)
	if answered {
		hints = append(hints, actAnswer.As("change your answer"))
	}
	if t.enterAnswers() {
		ofScreen = slices.DeleteFunc(ofScreen, func(h ui.Hint) bool { return t.host.KeyFor(h.ID) == "enter" })
	}
	if t.settled() {
		hints = append(hints, back, actLessonJump.As("go to step"))
	}
	return append(hints, slices.DeleteFunc(ofScreen,
		func(h ui.Hint) bool { return h.ID == ui.ActQuit || h.ID == ui.ActOpen })...)
}

func (t *Tutor) nextLabel() string {
	s, done := t.step(), t.settled()
	switch {
	case done && t.onLastStep():
		return "finish"
	case done:
		return "next"
	case t.offersHint():
		return "hint"
	case s.Written && t.answer().Answered():
		return "keep it"
	case s.Written, s.Choices != nil, t.holds():
		return "skip"
	case s.Goal != nil || s.Number != "":
		return "show me"
	}
	return "reveal"
}
