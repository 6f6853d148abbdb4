package library

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
)

// answerOptions offers the answers to each lesson that has some, the latest lesson first.
func (l *Library) answerOptions() (options []dialog.Option) {
	const maxOffered = 5
	lessons, progress := l.Answered()
	for i, taken := range lessons[:min(len(lessons), maxOffered)] {
		option := dialog.Option{
			Text: "Your answers to " + format.Name(taken.Title),
			Pick: func() { l.askName(taken, progress[taken.Name]) },
		}
		if i == 0 {
			option.Tag = "a"
		}
		options = append(options, option)
	}
	return options
}

func (l *Library) askName(taken *lesson.Lesson, progress lesson.Progress) {
	form := &dialog.Form{Title: "Your answers, to hand in"}
	form.AddField("Your name", "")
	form.Submit = func(typed []string) error {
		name := strings.TrimSpace(typed[0])
		if name == "" {
			return errors.New("type your name")
		}
		e := export{what: form.Title, suffix: "-answers.txt", prepare: func(*Library, string) writing {
			return func(w io.Writer) (outcome, error) {
				_, err := io.WriteString(w, taken.HandIn(name, progress))
				return outcome{}, err
			}
		}}
		l.askPath(e, taken.ShortName()+"-"+inFileName(name)+e.suffix, "")
		return nil
	}
	l.host.Show(form)
}

// inFileName is the words of a name with hyphens between, so that the files of a class do not replace one another.
func inFileName(name string) string {
	const maxLength = 40
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }
	return format.Cut(strings.Join(strings.FieldsFunc(name, isGap), "-"), maxLength, "")
}
