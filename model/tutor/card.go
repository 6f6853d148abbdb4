package tutor

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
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
	if c.Phase == Held {
		c.judge()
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
	if c.asking() && !c.takesChoice() {
		card.Prompt, card.Choices = c.prompt(), nil
	}
	switch {
	case !s.Waits():
		card.Text += " " + c.fill(s.After)
	case c.Phase == Hinted:
		card.Showing, card.Withholds = views.ShowingHint, s.Goal == nil
	case c.Phase == Concluded:
		card.Showing, card.After, card.Verdict = views.ShowingAfter, c.After, c.verdict(card.Choices)
		if c.After == "" && card.Verdict.Text == "" { // its figures are still moving
			card.Showing, card.Choices = views.ShowingText, nil
		}
	default:
		card.Withholds = s.Goal == nil
	}
	return card
}

// prompt says how to give a number or a written answer, or that an answer awaits its verdict.
func (c *course) prompt() views.Span {
	switch s := c.step(); {
	case s.Written && c.answer().Answered():
		return views.Span{Text: "Answer kept. Press enter to change it.", Ink: views.Key}
	case c.Phase == Held:
		return views.Span{Text: "Answer kept: " + s.Spell(c.answer().First) + ". Your teacher shows the right one later.", Ink: views.Key}
	case s.Written:
		return views.Span{Text: "Press enter to write your answer.", Ink: views.Key}
	case c.Typed != "":
		return views.Span{Text: c.Typed + " is not it. Press enter to try again.", Ink: views.Warn}
	default:
		return views.Span{Text: "Press enter to answer, to within " + format.Datum(*s.Tolerance) + ".", Ink: views.Key}
	}
}

func (c *course) verdict(choices []string) views.Span {
	s, counts := c.step(), ""
	if a := c.answer(); a.Result == lesson.Wrong || a.Result == lesson.Revealed {
		counts = " The first try is the one that is marked."
	}
	switch {
	case s.Goal != nil && !c.SolutionShown:
		return views.Span{Text: "✓ Done.", Ink: views.Good}
	case s.Goal != nil && !c.playing:
		return views.Span{Text: "Like this.", Ink: views.Strong}
	case s.Number != "" && c.Typed != "":
		return views.Span{Text: "✓ Right: " + c.Expected + "." + counts, Ink: views.Good}
	case s.Number != "":
		return views.Span{Text: "The answer is " + c.Expected + ".", Ink: views.Strong}
	case s.Written && c.Typed != "":
		return views.Span{Text: "✓ Answer kept.", Ink: views.Good}
	case s.Answer == 0:
		return views.Span{}
	case c.Choice == s.Answer:
		return views.Span{Text: "✓ Right." + counts, Ink: views.Good}
	}
	answer := fmt.Sprintf("The answer is %s: %s.", lesson.Letters[s.Answer-1], choices[s.Answer-1])
	if c.Choice == 0 {
		return views.Span{Text: answer, Ink: views.Strong}
	}
	return views.Span{Text: "Not quite. " + answer, Ink: views.Warn}
}

// hints puts the lesson's hints before the screen's, or in their place during a question.
func (c *course) hints(ofScreen []ui.Hint) []ui.Hint {
	back, leave := actLessonBack.As("back"), actLessonLeave.As("leave")
	var hints []ui.Hint
	if c.takesChoice() {
		for _, letter := range lesson.Letters {
			hints = append(hints, answerAction(letter).As("answer"))
		}
		return append(hints, actLessonNext.As("skip"), back, leave)
	}
	answered := c.Phase == Concluded || c.Phase == Held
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
	if answered {
		hints = append(hints, back)
	}
	return append(hints, slices.DeleteFunc(ofScreen, func(h ui.Hint) bool { return h.ID == ui.ActQuit || h.ID == ui.ActOpen })...)
}

func (c *course) nextLabel() string {
	s, done := c.step(), c.Phase == Concluded || c.Phase == Held
	switch {
	case done && c.onLastStep():
		return "finish"
	case done:
		return "next"
	case c.offersHint():
		return "hint"
	case s.Written && c.answer().Answered():
		return "keep it"
	case s.Written, c.holds():
		return "skip"
	case s.Goal != nil || s.Number != "":
		return "show me"
	}
	return "reveal"
}
