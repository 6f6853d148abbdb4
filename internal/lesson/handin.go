package lesson

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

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
	record := func(heading string, s *Step) {
		a := p.Answers[s.ID]
		text.WriteString("\n")
		line(heading, cmp.Or(a.Asked, s.Outline()))
		line("  Result", cmp.Or(string(a.Result), "not tried"))
		line("  First answer", s.Spell(a.First))
		if a.Last != a.First {
			line("  Last answer", s.Spell(a.Last))
		}
		if a.Result == Wrong || s.Choices == nil {
			line("  Expected", s.Spell(a.Expected))
		}
		if a.Edited {
			line("  Data", "changed before the first answer")
		}
	}
	for i := range l.Steps {
		if l.Steps[i].IsMarked() {
			record(fmt.Sprintf("Step %d", i+1), &l.Steps[i])
		}
	}
	for _, id := range l.Retired(p) {
		record("No longer asked", &Step{ID: id, Choices: releasedChoices()[id]})
	}
	return text.String()
}

// Retired lists the ids of the questions that a user answered, and that the lesson has since reworded or lost.
// Their answers are kept, and belong to no step.
func (l *Lesson) Retired(p Progress) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Answers)), func(id string) bool {
		return !p.Answers[id].Answered() || slices.ContainsFunc(l.Steps, func(s Step) bool { return s.ID == id })
	})
}

//go:embed released.toml
var released []byte

// releasedChoices gives the words of the letters that an earlier release stored, by the question's id.
func releasedChoices() (choices map[string][]string) {
	_ = toml.Unmarshal(released, &choices) // a test reads it
	return choices
}

// Letters name a question's choices.
var Letters = []string{"a", "b", "c", "d"}

// Wording is the step's text on one line, with its figures unfilled.
func (s *Step) Wording() string { return format.Clean(strings.Join(strings.Fields(s.Text), " ")) }

// Outline is Wording with an ellipsis for each figure.
func (s *Step) Outline() string {
	return replaceBlanks(s.Wording(), func(string) string { return "…" })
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
