package tutor

import (
	"strings"

	"fulcrum/internal/lesson"
)

func fill(text string, world lesson.World) string {
	filled, _ := lesson.Fill(text, world) // checked before the lesson starts
	return filled
}

// asksOfFixedData reports whether the step's question stays as it was put, whatever the user then does.
// A goal's text follows their progress, and a question about their own data follows those.
func (c *course) asksOfFixedData() bool {
	s := c.step()
	return s.Waits() && s.Goal == nil && s.Data != lesson.Mine
}

// asAsked gives the figures for the step's text, choices and hint.
func (c *course) asAsked() lesson.World {
	if c.asksOfFixedData() {
		return askedWorld{course: c}
	}
	return c
}

// askedWorld has each figure as it was when the question was put. It adds any that it has to work out to met.
type askedWorld struct {
	*course
	met lesson.Facts // may be nil
}

func (w askedWorld) Fact(name string, atStart bool) (lesson.Fact, error) {
	if fact, fixed := w.AskedFacts[name]; fixed {
		return fact, nil
	}
	_, quick := w.StartFacts[name]
	fact, err := w.course.Fact(name, atStart || quick)
	if !quick && w.met != nil {
		w.met[name] = fact
	}
	return fact, err
}

// wordsAreFixed reports whether the figures that the card is to keep have been noted.
func (c *course) wordsAreFixed() bool {
	if c.Phase == Concluded {
		return c.After+c.Reply != "" || c.step().After+c.reply() == "" || !c.step().Waits()
	}
	return c.AskedFacts != nil || !c.asksOfFixedData()
}

// fixWords notes the figures of the question, or of the closing text, unless one is still being worked out.
func (c *course) fixWords() {
	s := c.step()
	switch {
	case c.wordsAreFixed():
	case c.Phase == Concluded:
		after, reply := fill(s.After, c), fill(c.reply(), c)
		if s.Data == lesson.Mine { // followers get the same reply
			reply = fill(c.reply(), c.withoutLabels())
		}
		if !strings.Contains(after+reply, lesson.Pending) {
			c.After, c.UnlabelledAfter, c.Reply = after, fill(s.After, c.withoutLabels()), reply
		}
	default:
		asked := askedWorld{c, lesson.Facts{}}
		fill(strings.Join(append([]string{s.Text, s.Hint}, s.Choices...), " "), asked)
		var number lesson.Fact
		if s.Number != "" {
			number, _ = s.Expected(asked) // checked before the lesson starts
		}
		for _, fact := range asked.met {
			if fact.Text == lesson.Pending {
				return
			}
		}
		c.AskedFacts, c.StartNumber = asked.met, number
		c.Asked = fill(s.Text, c.withoutLabels().asAsked())
	}
}

// Settle must come before each key or click, so that the step's words are not about what the user does next.
func (t *Tutor) Settle() {
	if t.InLesson() && t.course.step().Data != lesson.Mine { // which may be too many to wait for
		t.course.settle()
	}
}

// settle ends any animation, and waits for any work, that the step's words depend on.
func (c *course) settle() {
	if c.wordsAreFixed() {
		return
	}
	jobs := c.host.Jobs
	defer func(inline bool) { jobs.Inline = inline }(jobs.Inline)
	jobs.Inline = true
	c.layOut()
	c.set.FinishAnimation()
	c.fixWords()
}
