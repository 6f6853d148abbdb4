package lesson

import (
	"cmp"
	"fmt"
	"strings"

	"fulcrum/internal/format"
)

// HandIn is a user's answers as plain text, for their teacher to read.
func (l *Lesson) HandIn(name string, p Progress) string {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s: %s\n", label, format.Clean(value))
		}
	}
	tally := l.Tally(p)
	line("Lesson", l.Title)
	line("Name", name)
	line("Answered", fmt.Sprintf("%d of %d", tally.Answered, tally.Questions))
	line("Score", tally.Score())
	for i := range l.Steps {
		s := &l.Steps[i]
		if !s.IsMarked() {
			continue
		}
		a := p.Answers[s.ID]
		text.WriteString("\n")
		line(fmt.Sprintf("Step %d", i+1), cmp.Or(a.Asked, s.Outline()))
		line("  Result", cmp.Or(string(a.Result), "not tried"))
		line("  First answer", s.Spell(a.First))
		if a.Last != a.First {
			line("  Last answer", s.Spell(a.Last))
		}
		if a.Result == Wrong || s.Number != "" {
			line("  Expected", s.Spell(a.Expected))
		}
		if a.Edited {
			line("  Data", "changed before the first answer")
		}
	}
	return text.String()
}

// Letters name a question's choices.
var Letters = []string{"a", "b", "c", "d"}

// Wording is the step's text on one line, with its figures unfilled.
func (s *Step) Wording() string { return format.Clean(strings.Join(strings.Fields(s.Text), " ")) }

// Outline is Wording with an ellipsis for each figure.
func (s *Step) Outline() string {
	return placeholder.ReplaceAllStringFunc(s.Wording(), func(match string) string {
		if match == "{{" || match == "}}" {
			return match[:1]
		}
		return "…"
	})
}

// Spell adds the words of a choice to its letter, unless they depend on the user's figures.
func (s *Step) Spell(answer string) string {
	for i, choice := range s.Choices {
		if answer == Letters[i] && !strings.Contains(choice, "{") {
			return answer + " (" + format.Clean(choice) + ")"
		}
	}
	return answer
}
