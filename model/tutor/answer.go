package tutor

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

func (c *course) progress() lesson.Progress { return c.tutor.Progress[c.lesson.Name] }

func (c *course) answer() lesson.Answer { return c.progress().Answers[c.step().ID] }

// keep stores progress. Nothing counts while the lesson plays by itself or is being checked.
func (c *course) keep(p lesson.Progress) {
	if c.playing || c.host.Jobs.Inline {
		return
	}
	p.Seed = c.seed
	if tally := c.lesson.Tally(p); p.Step >= len(c.lesson.Steps) && tally.Answered == tally.Questions {
		p.Finished = true
	}
	c.tutor.Progress[c.lesson.Name] = p
	c.tutor.revision++
	c.tutor.Library.KeepLessonProgress(c.lesson.Name, p)
}

// reach notes that the user has got as far as a step.
func (c *course) reach(step int) {
	if p, begun := c.tutor.Progress[c.lesson.Name]; !begun || step > p.Step || step == len(c.lesson.Steps) {
		p.Step = max(p.Step, step)
		c.keep(p)
	}
}

func (c *course) record(a lesson.Answer) {
	if !c.step().IsMarked() || a == c.answer() {
		return
	}
	if a.Asked == "" {
		a.Asked = c.Asked
	}
	c.keep(c.progress().With(c.step(), a))
}

func verdictOf(right bool) lesson.Result {
	if right {
		return lesson.Right
	}
	return lesson.Wrong
}

// choose answers with a choice, from 1.
func (c *course) choose(choice int) {
	expected, verdict := "", lesson.Given
	if right := c.step().Answer; right > 0 {
		expected, verdict = lesson.Letters[right-1], verdictOf(choice == right)
	}
	c.record(c.answer().Giving(lesson.Letters[choice-1], expected, verdict))
	c.Choice = choice
	c.judge()
}

// judge gives the verdict on the answer at hand, unless that is held back. A wrong number leaves the question open.
func (c *course) judge() {
	switch s := c.step(); {
	case c.holds():
		c.Phase = Held
	case s.Number != "":
		given, _ := lesson.ReadNumber(c.Typed) // it was read when it was typed
		if expected, _ := s.Expected(c); s.Accepts(given, expected.Value) {
			c.Expected = expected.Text
			c.conclude()
		} else if c.Phase == Held && expected.Text != lesson.Pending {
			c.Phase = Waiting
		}
	default:
		a := c.answer()
		a.Shown = a.Shown || s.Answer > 0 && c.Choice != s.Answer
		c.record(a)
		c.conclude()
	}
}

// pass goes on without an answer.
func (c *course) pass() {
	result := lesson.Skipped
	if c.step().Number != "" {
		expected, _ := c.step().Expected(c) // checked before the lesson starts
		result, c.Expected, c.Typed = lesson.Revealed, expected.Text, ""
	}
	a := c.answer().Unanswered(result)
	a.Shown = a.Shown || a.Result == lesson.Skipped || a.Result == lesson.Wrong && !a.Mended
	c.record(a)
	c.conclude()
}

// giveNumber checks a number against the data as they are now. A wrong one leaves the question open.
func (c *course) giveNumber(text string) error {
	given, err := lesson.ReadNumber(text)
	if err != nil {
		return err
	}
	expected, _ := c.step().Expected(c)
	if math.IsNaN(expected.Value) {
		return errors.New("this has no answer for the data as they are now, or it is still being worked out")
	}
	right := c.step().Accepts(given, expected.Value)
	c.Typed = format.Datum(given)
	a := c.answer()
	if !a.Answered() { // the record is of the data that the first answer was checked against
		a.Asked, a.Edited = c.withoutLabels().fill(c.step().Text), c.dataChanged()
	}
	c.record(a.Giving(c.Typed, expected.Text, verdictOf(right)))
	c.judge()
	return nil
}

// dataChanged reports whether the points in the fit differ from those that the step began with.
func (c *course) dataChanged() bool {
	now := quickFacts(c.screens.Current)
	return slices.ContainsFunc([]string{"n", "mean_x", "mean_y", "sxx", "sxy", "syy"}, func(name string) bool {
		return cmp.Compare(now[name]().Value, c.StartFacts[name].Value) != 0
	})
}

func (c *course) giveWritten(text string) error {
	if text == "" {
		return errors.New("write your answer, or press esc")
	}
	c.Typed = text
	c.record(c.answer().Giving(text, "", lesson.Given))
	if c.Phase != Concluded {
		c.judge()
	}
	return nil
}

// takesTyping reports whether Enter opens the answer field. A written answer can be changed afterwards.
func (c *course) takesTyping() bool {
	return c.step().Written || c.step().Number != "" && c.Phase != Concluded && c.Phase != Held
}

func (c *course) openField() {
	if c.field == nil {
		c.field = &answerField{Field: dialog.NewField("Number", ""), title: "Your answer", submit: c.giveNumber}
		if c.step().Written {
			c.field.Field, c.field.submit = dialog.NewField("Answer", cmp.Or(c.Draft, c.answer().Last)).Unselected(), c.giveWritten
		} else {
			c.field.title, c.field.once = "Your answer, to within "+format.Datum(*c.step().Tolerance), true
		}
	}
	c.host.Show(c.field)
}

// answerField lies at the foot of the screen, so that the question and the chart stay in view.
// Its text outlasts Esc, so that the user can look something up in mid-sentence.
type answerField struct {
	*dialog.Field
	title  string
	submit func(string) error
	once   bool // the next try starts afresh
}

func (f *answerField) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	panel := &views.Panel{Box: area, Title: f.title, Focused: true, Items: []views.Item{f.View(true)}}
	const labelAndBorders = 14
	if format.Width(f.Text()) > area.W-labelAndBorders {
		panel.Items = []views.Item{views.Text{Text: f.Text(), Ink: views.Muted}, f.View(true)}
		panel.Note = format.Count(dialog.LongestField-len([]rune(f.Text()))) + " characters left"
	}
	_, panel.Box = area.SplitY(max(area.H/3, area.H-panel.Height(h.Theme)))
	panel.Scroll = max(0, panel.Height(h.Theme)-panel.Box.H)
	return []views.Widget{panel}, []views.Hint{{Key: "enter", Label: "answer"}}
}

func (f *answerField) Press(h *ui.Host, key tea.KeyMsg) {
	if key.Type != tea.KeyEnter {
		f.Field.Press(key)
		return
	}
	if err := f.submit(format.Clean(strings.TrimSpace(f.Text()))); err != nil {
		h.Refuse(err.Error())
		return
	}
	h.Dialog = nil
	if f.once {
		f.Field = dialog.NewField("Number", "")
	}
}

func (*answerField) Mouse(*ui.Host, tea.MouseEvent) {}

func (*answerField) EscLabel() string { return "back to the screen" }

// showsWhatIsHidden lists the actions, besides going to another screen, that would show what a step has hidden.
var showsWhatIsHidden = []ui.ActionID{"hide-numbers", "hide-line", "hide-points", ui.ActPredict, ui.ActSave, ui.ActReport}

// WhyNot says why an open question rules an action out; "" if it does not.
func (t *Tutor) WhyNot(id ui.ActionID) string {
	if !t.Asking() || t.course.scripted || t.course.Hidden == (workbench.Hidden{}) {
		return ""
	}
	switch {
	case !slices.Contains(showsWhatIsHidden, id) && !leavesScreen(t.Screens.Current, id):
		return ""
	case t.course.Phase == Held:
		return "that waits until your teacher shows the answers"
	}
	return "answer first: that would show what the question hides"
}

func leavesScreen(set *screen.Set, id ui.ActionID) bool {
	return slices.ContainsFunc(set.All(), func(s ui.Screen) bool { return s != set.Active() && ui.ActionID(ui.IDOf(s)) == id })
}
