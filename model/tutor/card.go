package tutor

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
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

// Compose checks the step's goal, and lays out the active screen with the lesson's card.
func (t *Tutor) Compose(area views.Rect) ui.Body {
	c := t.course
	if c.Phase == Held && !c.holds() {
		c.recall()
	}
	if t.Screens.Current.Still() {
		c.checkGoal()
	}
	c.drawn, c.area = c.card(), area
	body := t.Screens.Current.Compose(area, c.drawn)
	body.Hints = c.hints(body.Hints)
	return body
}

// Mouse answers a question with a click on a choice, and reports whether it did.
func (t *Tutor) Mouse(e tea.MouseEvent) bool {
	c := t.course
	if !t.InLesson() || c.drawn == nil || !ui.IsClick(e) || !c.takesChoice() {
		return false
	}
	choice, ok := c.drawn.ChoiceAt(t.Host.Theme, c.area, e.X, e.Y)
	if ok {
		c.choose(choice + 1)
	}
	return ok
}

// checkGoal concludes a step whose goal is met, and fixes the closing text of a concluded one.
func (c *course) checkGoal() {
	s := c.step()
	if c.Phase != Concluded && s.Goal != nil {
		if met, _ := s.Met(c); met {
			c.Phase = Concluded
			c.record(c.answer().Giving(lesson.GoalMet, "", lesson.Right))
			c.scheduleNext()
		}
	}
	if c.Phase == Concluded && s.Waits() && c.After == "" && c.screens.Current.Still() {
		if after := c.fill(s.After); !strings.Contains(after, lesson.Pending) {
			c.After, c.UnlabelledAfter = after, c.withoutLabels().fill(s.After)
		}
	}
}

func (c *course) fill(text string) string {
	filled, _ := lesson.Fill(text, c) // checked before the lesson starts
	return filled
}

func (c *course) card() *views.LessonCard {
	s := c.step()
	card := &views.LessonCard{
		Title: c.lesson.Title, Step: c.At + 1, Steps: len(c.lesson.Steps), Playing: c.playing,
		Text: c.fill(s.Text), Hint: c.fill(s.Hint),
	}
	for _, choice := range s.Choices {
		card.Choices = append(card.Choices, c.fill(choice))
	}
	card.Asks = c.asking() && !s.Written
	if c.asking() {
		card.Prompt = c.prompt()
	}
	if c.asking() && !c.takesChoice() {
		card.Choices = nil
	}
	if c.Phase != Concluded {
		card.Standing = c.standing()
	}
	switch {
	case !s.Waits():
		card.Text += " " + c.fill(s.After)
	case c.Phase == Hinted:
		card.Showing, card.Withholds = views.ShowingHint, s.Goal == nil
	case c.Phase == Concluded:
		card.Showing, card.After, card.Verdict = views.ShowingAfter, c.After, c.verdict(card.Choices)
		card.KeepsText = c.Recalled || s.Written && s.After == ""
		if c.After == "" && card.Verdict.Text == "" { // its figures are still moving
			card.Showing, card.Choices = views.ShowingText, nil
		}
	default:
		card.Withholds = s.Goal == nil
	}
	return card
}

// hints puts the lesson's hints before the screen's, or in their place during a question.
func (c *course) hints(ofScreen []ui.Hint) []ui.Hint {
	back, leave := actLessonBack.As("back"), actLessonLeave.As("leave")
	var hints []ui.Hint
	if c.takesChoice() {
		for _, letter := range lesson.Letters {
			hints = append(hints, answerAction(letter).As("answer"))
		}
		return append(hints, actLessonNext.As(c.nextLabel()), back, leave)
	}
	answered := c.settled() && (!c.step().Written || c.answer().Answered())
	if !answered {
		hints = append(hints, actAnswer.As("answer"))
	}
	hints = append(hints, actLessonNext.As(c.nextLabel()), leave)
	if answered {
		hints = append(hints, actAnswer.As("change your answer"))
	}
	if c.takesTyping() { // Enter is taken
		ofScreen = slices.DeleteFunc(ofScreen, func(h ui.Hint) bool { return c.host.KeyFor(h.ID) == "enter" })
	}
	if c.settled() {
		hints = append(hints, back)
	}
	return append(hints, slices.DeleteFunc(ofScreen, func(h ui.Hint) bool { return h.ID == ui.ActQuit || h.ID == ui.ActOpen })...)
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
