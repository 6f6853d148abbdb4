// Package lessons is the list of lessons.
package lessons

import (
	"fmt"
	"slices"
	"strconv"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Tutor runs the lesson that is chosen.
type Tutor interface {
	AllProgress() map[string]lesson.Progress
	Lessons() (set, own, builtIn []*lesson.Lesson)
	TermsOf(*lesson.Lesson) lesson.Terms
	Presents(*lesson.Lesson) bool
	Continue(*lesson.Lesson)
	Restart(*lesson.Lesson)
	Play(*lesson.Lesson)
}

// Screen implements [ui.Screen].
type Screen struct {
	host    *ui.Host
	tutor   Tutor
	current int
}

// New makes the screen.
func New(host *ui.Host, tutor Tutor) *Screen { return &Screen{host: host, tutor: tutor} }

func (*Screen) Title() string { return "Lessons" }

// ShowsData implements [ui.DataShower].
func (*Screen) ShowsData() bool { return false }

func (l *Screen) State() any { return l.current }

func (l *Screen) Adopt(state any) { l.current = state.(int) }

// The actions that hints and sentences name.
const (
	actChooseLesson  ui.ActionID = "choose-lesson"
	actPlayLesson    ui.ActionID = "play-lesson"
	actRestartLesson ui.ActionID = "restart-lesson"
	actStartLesson   ui.ActionID = "start-lesson"
)

func (l *Screen) Actions(menu ui.Menu) {
	menu.Arrows(actChooseLesson, "Choose a lesson", l.steer)
	menu = menu.Private()
	menu.Add(actStartLesson, "enter pgdn", "Start the lesson, or go on with it",
		func() { l.tutor.Continue(l.chosen()) })
	menu.Add(actRestartLesson, "r", "Start over, with each question asked again",
		func() { l.tutor.Restart(l.chosen()) })
	menu.Add(actPlayLesson, "a", "Let the lesson play by itself", func() { l.tutor.Play(l.chosen()) })
}

func (l *Screen) steer(s ui.Step) { l.current += s.X - s.Y }

// chosen keeps the choice among the lessons.
func (l *Screen) chosen() *lesson.Lesson {
	all := slices.Concat(l.tutor.Lessons())
	l.current = max(0, min(l.current, len(all)-1))
	return all[l.current]
}

// Choose chooses a lesson, or the next after it.
func (l *Screen) Choose(chosen *lesson.Lesson, next bool) {
	l.current = slices.IndexFunc(slices.Concat(l.tutor.Lessons()), chosen.Is)
	if next {
		l.current++
	}
}

func (l *Screen) Compose(body *ui.Body, area views.Rect) {
	body.Say(l.chosen().Summary)
	body.AddList(l.list(area), func(index int) {
		if index == l.current {
			l.tutor.Continue(l.chosen())
		}
		l.current = index
	})
	body.OnWheel(l.steer)
	body.Hints = []ui.Hint{
		actChooseLesson.UpDown("move"), actStartLesson.As("start"), actRestartLesson.As("start over"),
		actPlayLesson.As("autoplay"),
		ui.ActQuit.As("quit"),
	}
}

// progressNote has the score, unless answers are held back or an earlier release kept none.
func (l *Screen) progressNote(of *lesson.Lesson) string {
	var p lesson.Progress
	if !l.tutor.Presents(of) {
		p = l.tutor.AllProgress()[of.Name]
	}
	tally, score := of.Tally(p), ""
	if tally.Answered > 0 && tally.Possible > 0 && !l.tutor.TermsOf(of).Holds() {
		score = ", " + tally.Score()
	}
	switch {
	case p.Finished && tally.Answered < tally.Questions && len(p.Answers) > 0:
		return "done, " + format.Plural(tally.Questions-tally.Answered, "new question")
	case p.Finished && score == "":
		return "✓ done"
	case p.Finished:
		return "done" + score
	case p.Step >= len(of.Steps):
		return fmt.Sprintf("%d of %d answered", tally.Answered, tally.Questions) + score
	case p.Step > 0 || tally.Answered > 0:
		return fmt.Sprintf("at step %d of %d", p.Step+1, len(of.Steps)) + score
	}
	return format.Plural(len(of.Steps), "step")
}

// list has the lessons with the user's progress: those that were set, their own, and the built-in ones, which are
// numbered.
func (l *Screen) list(box views.Rect) *views.List {
	set, own, builtIn := l.tutor.Lessons()
	list, others := &views.List{Box: box, Title: "Lessons", Current: l.current}, len(set)+len(own)
	if others == 0 && box.H >= len(builtIn)+5 {
		list.Above = []doc.Block{doc.Muted.Text("About five minutes each. " +
			"They leave your own data and edits untouched."), doc.Gap()}
	}
	for i, one := range slices.Concat(set, own, builtIn) {
		choice := views.Choice{Text: one.Title, Note: l.progressNote(one)}
		if i < others {
			choice.Section = ui.Either(i < len(set), "Set for the class", "From a file")
		} else {
			choice.Tag, choice.Section = strconv.Itoa(i-others+1)+".", ui.Either(others > 0, "Built in", "")
		}
		list.Choices = append(list.Choices, choice)
	}
	return list
}
