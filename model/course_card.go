package model

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/lesson"
	"fulcrum/views"
)

// still reports whether nothing on the screen is moving or in the mouse's grip.
func (c *course) still() bool {
	a, moves := c.m.screen().(animator)
	return (!moves || !a.animating()) && c.m.explore().pressed == nil
}

func (c *course) fill(text string) string {
	filled, _ := lesson.Fill(text, c) // checked before the lesson starts
	return filled
}

func (c *course) card() views.LessonCard {
	s := c.step()
	card := views.LessonCard{Title: c.lesson.Title, Step: c.at + 1, Steps: len(c.lesson.Steps), Text: c.fill(s.Text), Playing: c.playing}
	var choices []string
	for _, choice := range s.Choices {
		choices = append(choices, c.fill(choice))
	}
	card.Choices, card.Hint = choices, c.fill(s.Hint)
	switch {
	case !s.Waits():
		card.Text += " " + c.fill(s.After)
	case c.phase == hinted:
		card.Showing = views.ShowingHint
	case c.phase == concluded:
		card.Showing, card.After, card.Verdict = views.ShowingAfter, c.after, c.verdict(choices)
		if c.after == "" && card.Verdict.Text == "" { // its figures are still moving
			card.Showing, card.Choices = views.ShowingText, nil
		}
	default:
		card.Withholds = s.Goal == nil
	}
	return card
}

func (c *course) verdict(choices []string) views.Span {
	s := c.step()
	answer := func() string { return fmt.Sprintf("The answer is %c: %s.", 'a'+s.Answer-1, choices[s.Answer-1]) }
	switch {
	case s.Goal != nil && !c.shown:
		return views.Span{Text: "✓ Done.", Ink: views.Good}
	case s.Goal != nil && !c.playing:
		return views.Span{Text: "Like this.", Ink: views.Strong}
	case s.Answer == 0:
		return views.Span{}
	case c.choice == s.Answer:
		return views.Span{Text: "✓ Right.", Ink: views.Good}
	case c.choice == 0:
		return views.Span{Text: answer(), Ink: views.Strong}
	default:
		return views.Span{Text: "Not quite. " + answer(), Ink: views.Warn}
	}
}

func (c *course) compose() body {
	s := c.step()
	if c.phase != concluded && s.Goal != nil && c.still() {
		if met, _ := s.Met(c); met {
			c.phase = concluded
			c.wait()
		}
	}
	if c.phase == concluded && s.Waits() && c.after == "" && c.still() {
		// It stays as it is from here on, unless a figure is still to come from the background.
		if after := c.fill(s.After); !strings.Contains(after, pendingFact) {
			c.after = after
		}
	}
	c.drawn = new(c.card())
	b := c.m.composeUnder(c.drawn)

	label := "next"
	switch {
	case c.asking():
		b.hints, label = nil, "skip"
		for _, letter := range []string{"a", "b", "c", "d"} {
			b.hints = append(b.hints, hint{"answer-" + letter, "answer"})
		}
		b.hints = append(b.hints, hint{"lesson-next", label}, hint{"lesson-back", "back"}, hint{"lesson-leave", "leave"})
		return b
	case c.phase == waiting && s.Goal != nil && s.Hint != "":
		label = "hint"
	case c.phase != concluded && s.Goal != nil:
		label = "show me"
	case c.phase != concluded:
		label = "reveal"
	case c.at+1 == len(c.lesson.Steps):
		label = "finish"
	}
	own := []hint{{"lesson-next", label}, {"lesson-leave", "leave"}}
	if c.phase == concluded {
		own = append(own, hint{"lesson-back", "back"})
	}
	for _, h := range b.hints {
		if h.id != "quit" && h.id != "open" {
			own = append(own, h)
		}
	}
	b.hints = own
	return b
}

// composeUnder composes the active screen in the room that a lesson's card leaves; card may be nil.
func (m *Model) composeUnder(card *views.LessonCard) body {
	area := m.page.BodyArea()
	if m.narrated, m.withholding = card != nil, card != nil && card.Withholds; card == nil {
		return m.screen().compose(area)
	}
	panel, rest := card.LayOut(m.theme, area)
	b := m.screen().compose(rest)
	if b.add(panel); m.withholding {
		b.say("")
	}
	return b
}

// mouse answers a question with a click on a choice, and reports whether the card took the event.
func (c *course) mouse(e tea.MouseEvent) bool {
	if c.drawn == nil || !isClick(e) || !c.asking() {
		return false
	}
	choice, ok := c.drawn.ChoiceAt(c.m.theme, c.m.page.BodyArea(), e.X, e.Y)
	if ok {
		c.conclude(choice + 1)
	}
	return ok
}
