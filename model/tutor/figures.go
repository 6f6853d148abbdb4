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
func (t *Tutor) asksOfFixedData() bool {
	s := t.step()
	return s.Waits() && s.Goal == nil && s.Data != lesson.Mine
}

// asAsked gives the figures for the step's text, choices and hint.
func (t *Tutor) asAsked() lesson.World {
	if t.asksOfFixedData() {
		return askedWorld{Tutor: t}
	}
	return t
}

// askedWorld has each figure as it was when the question was put. It adds any that it has to work out to met.
type askedWorld struct {
	*Tutor
	met lesson.Facts // may be nil
}

func (w askedWorld) Fact(name string, atStart bool) (lesson.Fact, error) {
	if fact, fixed := w.AskedFacts[name]; fixed {
		return fact, nil
	}
	_, quick := w.StartFacts[name]
	fact, err := w.Tutor.Fact(name, atStart || quick)
	if !quick && w.met != nil {
		w.met[name] = fact
	}
	return fact, err
}

// wordsAreFixed reports whether the figures that the card is to keep have been noted.
func (t *Tutor) wordsAreFixed() bool {
	if t.Phase == Concluded {
		return t.After+t.Reply != "" || t.step().After+t.reply() == "" || !t.step().Waits()
	}
	return t.AskedFacts != nil || !t.asksOfFixedData()
}

// fixWords notes the figures of the question, or of the closing text, unless one is still being worked out.
func (t *Tutor) fixWords() {
	s := t.step()
	switch {
	case t.wordsAreFixed():
	case t.Phase == Concluded:
		after, reply := fill(s.After, t), fill(t.reply(), t)
		if s.Data == lesson.Mine { // followers get the same reply
			reply = fill(t.reply(), t.withoutLabels())
		}
		if !strings.Contains(after+reply, lesson.Pending) {
			t.After, t.UnlabelledAfter, t.Reply = after, fill(s.After, t.withoutLabels()), reply
		}
	default:
		asked := askedWorld{t, lesson.Facts{}}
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
		t.AskedFacts, t.StartNumber = asked.met, number
		t.Asked = fill(s.Text, t.withoutLabels().asAsked())
	}
}

// Settle must come before each key or click, so that the step's words are not about what the user does next.
func (t *Tutor) Settle() {
	if t.InLesson() && t.step().Data != lesson.Mine { // which may be too many to wait for
		t.settle()
	}
}

// settle ends any animation, and waits for any work, that the step's words depend on.
func (t *Tutor) settle() {
	if t.wordsAreFixed() {
		return
	}
	t.host.Jobs.AtOnce(func() {
		t.layOut()
		t.set.FinishAnimation()
		t.fixWords()
	})
}
