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

// Card is the step on show, or nil outside a lesson.
func (t *Tutor) Card() *views.LessonCard {
	if !t.InLesson() {
		return nil
	}
	return t.course.card()
}

// UnlabelledCard is Card with no row's label in it, since labels may be private.
func (t *Tutor) UnlabelledCard() *views.LessonCard {
	if !t.InLesson() {
		return nil
	}
	c := t.course.withoutLabels()
	c.After = c.UnlabelledAfter
	return c.card()
}

// withoutLabels is a copy of the course, only for filling in text.
func (c *course) withoutLabels() *course {
	copied := *c
	copied.unlabelled = true
	return &copied
}

// Update brings the step up to date with what has happened. Call it before Compose.
func (t *Tutor) Update() {
	if !t.InLesson() {
		return
	}
	c := t.course
	if c.Phase == Held && !c.holds() {
		c.recall()
	}
	if c.set.Still() {
		c.checkGoal()
		c.fixWords()
	}
	c.set.Bench.Narration = c.narration()
}

func (c *course) narration() workbench.Narration {
	switch s := c.step(); {
	case c.Phase == Concluded || s.Goal != nil:
		return workbench.Explaining
	case s.Written:
		return workbench.Discussing
	}
	return workbench.Asking
}

// Compose lays out the active screen with the lesson's card.
func (t *Tutor) Compose(area views.Rect) ui.Body {
	c := t.course
	c.drawn, c.area = c.card(), area
	body := c.set.Compose(area, c.drawn)
	body.Hints = c.hints(body.Hints)
	return body
}

// editsByMouse lists the actions that a press on a chart can stand for.
var editsByMouse = []ui.ActionID{ui.ActAdd, ui.ActDrop, ui.ActPickUp}

// Mouse picks a choice that is clicked, or refuses a press that could make an edit that is off, and reports whether
// it did. Any other press takes a pick back.
func (t *Tutor) Mouse(e tea.MouseEvent) bool {
	c := t.course
	if !t.InLesson() || c.drawn == nil || e.Action != tea.MouseActionPress {
		return false
	}
	c.picked = 0
	choice, ok := c.drawn.ChoiceAt(t.Host.Theme, c.area, e.X, e.Y)
	if ok = ok && ui.IsClick(e) && c.takesChoice(); ok {
		c.pick(choice + 1)
	}
	isOff := func(id ui.ActionID) bool { return t.Host.Refuse(t.WhyNot(id)) }
	return ok || ui.Wheel(e) == 0 && slices.ContainsFunc(editsByMouse, isOff)
}

// checkGoal concludes a step whose goal is met.
func (c *course) checkGoal() {
	s := c.step()
	if c.Phase == Concluded || s.Goal == nil || c.showsOtherData() {
		return
	}
	if met, _ := s.Met(c); met {
		c.Phase = Concluded
		c.record(c.answer().Giving(lesson.GoalMet, "", lesson.Right))
		c.scheduleNext()
	}
}

// showsOtherData reports whether the user has opened data in place of those that the step is about.
func (c *course) showsOtherData() bool {
	return c.AboutData && c.example != nil && c.set.Bench.Data != c.example
}

func (c *course) card() *views.LessonCard {
	s, asked := c.step(), c.asAsked()
	card := &views.LessonCard{Letters: lesson.Letters,
		Title: c.lesson.Title, Step: c.At + 1, Steps: len(c.lesson.Steps),
		Text: fill(s.Text, asked), Hint: fill(s.Hint, asked), Chosen: cmp.Or(c.picked, c.chosen()),
		Asks: c.asking() && !s.Written,
	}
	if c.playing {
		card.Mode = "any key takes over"
	} else if c.leads() {
		card.Mode = "presenting"
	}
	for _, choice := range s.Choices {
		card.Choices = append(card.Choices, fill(choice, asked))
	}
	if c.asking() {
		card.Prompt = c.prompt()
	}
	switch {
	case !s.Waits():
		card.Text += " " + fill(s.After, c)
	case c.Phase == Concluded:
		card.After, card.Verdict, card.Right = c.After, c.verdict(), s.Answer
		card.KeepsText = c.Recalled || s.Written && s.After == ""
		if c.After != "" || card.Verdict.Text != "" { // else its figures are still moving
			card.Showing = views.ShowingAfter
		}
	case c.Phase == Hinted:
		card.Showing, card.Standing = views.ShowingHint, c.standing()
	default:
		card.Standing = c.standing()
	}
	return card
}

// hints puts the lesson's hints before the screen's, or in their place during a question.
func (c *course) hints(ofScreen []ui.Hint) []ui.Hint {
	back, leave := actLessonBack.As("back"), actLessonLeave.As("leave")
	var hints []ui.Hint
	if c.awaitsTyping() && c.step().Number != "" {
		enter := ui.Either(c.enterAnswers(), actAnswer.As("answer"), ui.ActPickUp.As("move"))
		return []ui.Hint{enter, actLessonNext.As(c.nextLabel()),
			actLessonKeys.As("use the keys, to look around or leave")}
	}
	if c.awaitsTyping() {
		return []ui.Hint{actAnswer.As("write"), actLessonKeys.As("use the keys, to look around, skip or leave")}
	}
	if c.takesChoice() {
		if c.picked > 0 {
			hints = append(hints, actAnswer.As("answer "+lesson.Letters[c.picked-1]))
		}
		hints = append(hints, answerAction("a").WithKeys(strings.Join(lesson.Letters[:len(c.step().Choices)], " "),
			"choose"))
		return append(hints, actLessonNext.As(c.nextLabel()), back, actLessonJump.As("go to step"), leave)
	}
	answered := c.settled() && (!c.step().Written || c.answer().Answered())
	if !answered {
		hints = append(hints, actAnswer.As("answer"))
	}
	hints = append(hints, actLessonNext.As(c.nextLabel()), leave)
	if answered {
		hints = append(hints, actAnswer.As("change your answer"))
	}
	if c.enterAnswers() {
		ofScreen = slices.DeleteFunc(ofScreen, func(h ui.Hint) bool { return c.host.KeyFor(h.ID) == "enter" })
	}
	if c.settled() {
		hints = append(hints, back, actLessonJump.As("go to step"))
	}
	return append(hints, slices.DeleteFunc(ofScreen,
		func(h ui.Hint) bool { return h.ID == ui.ActQuit || h.ID == ui.ActOpen })...)
}

func (c *course) nextLabel() string {
	s, done := c.step(), c.settled()
	switch {
	case done && c.onLastStep():
		return "finish"
	case done:
		return "next"
	case c.offersHint():
		return "hint"
	case s.Written && c.answer().Answered():
		return "keep it"
	case s.Written, s.Choices != nil, c.holds():
		return "skip"
	case s.Goal != nil || s.Number != "":
		return "show me"
	}
	return "reveal"
}
