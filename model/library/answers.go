package library

import (
	"context"
	"errors"
	"io"
	"strings"
	"unicode"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
)

// addAnswers offers the answers to each lesson that has some, the latest lesson first.
func (l *Library) addAnswers(p *dialog.Picker) {
	const maxOffered = 5
	lessons, progress := l.Answered()
	for i, taken := range lessons[:min(len(lessons), maxOffered)] {
		p.Add(ui.Either(i == 0, "a", ""), "Your answers to "+format.Name(taken.Title), "",
			func() { l.askName(taken, progress[taken.Name]) })
	}
}

func (l *Library) askName(taken *lesson.Lesson, progress lesson.Progress) {
	const title = "Your answers, to hand in"
	dialog.Ask(l.host, title, "").Field("Your name", "", func(name string) error {
		if name == "" {
			return errors.New("type your name")
		}
		e := export{what: title, suffix: "-answers.txt", prepare: func(string) writing {
			return func(_ context.Context, w io.Writer) (outcome, error) {
				_, err := io.WriteString(w, taken.HandIn(name, progress))
				return outcome{}, err
			}
		}}
		l.askPath(e, taken.ShortName()+"-"+inFileName(name)+e.suffix, "")
		return nil
	})
}

// inFileName is the words of a name with hyphens between, so that the files of a class do not replace one another.
func inFileName(name string) string {
	const maxLength = 40
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }
	return format.Cut(strings.Join(strings.FieldsFunc(name, isGap), "-"), maxLength, "")
}
