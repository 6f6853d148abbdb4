package tutor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/screen"
	"fulcrum/model/ui"
)

func (c *course) progress() lesson.Progress {
	if c.leads() {
		return c.unrecorded
	}
	return c.tutor.Progress[c.lesson.Name]
}

func (c *course) answer() lesson.Answer { return c.progress().Answers[c.step().ID] }

// keep stores progress. Nothing counts while the lesson is being presented or checked, or has its marks closed.
func (c *course) keep(p lesson.Progress) {
	if c.leads() {
		c.unrecorded = p
		return
	}
	if c.host.Jobs.Inline || c.closed() {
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
	_, begun := c.tutor.Progress[c.lesson.Name]
	if p := c.progress(); !begun || step > p.Step || step == len(c.lesson.Steps) {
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

// counts reports whether an answer would be the one that is marked.
func (c *course) counts() bool {
	a := c.answer()
	return !c.leads() && !c.closed() && !a.Answered() && !a.SawAnswer()
}

// recordToAnswer is the record that an answer is added to. One that can still be changed is replaced.
func (c *course) recordToAnswer() lesson.Answer {
	if !c.Changeable {
		c.Before = c.answer()
	}
	return c.Before
}

// hold keeps back the verdict on the answer just given, if it must, and reports whether it did.
// A first answer can then be changed, since the user has learnt nothing by giving it.
func (c *course) hold() bool {
	if c.holds() {
		c.Phase, c.Changeable = Held, !c.Before.Answered() && !c.step().Written
	}
	return c.holds()
}

// pick marks a choice, from 1. The letters also edit the chart, so none of them gives an answer.
func (c *course) pick(choice int) {
	c.picked = choice
	c.host.Say("You have chosen " + lesson.Letters[choice-1] + ". Press enter to give that answer.")
}

// giveChoice answers with the choice that is picked.
func (c *course) giveChoice() {
	choice := c.picked
	c.picked = 0
	expected, verdict := "", lesson.Given
	if right := c.step().Answer; right > 0 {
		expected, verdict = lesson.Letters[right-1], verdictOf(choice == right)
	}
	a := c.recordToAnswer().Giving(lesson.Letters[choice-1], expected, verdict)
	c.Choice = choice
	if !c.hold() {
		a.Shown = a.Shown || verdict == lesson.Wrong
		c.conclude()
	}
	c.record(a)
}

// recall gives the verdict on the answer that is marked. A wrong number leaves the question open until its answer
// has been seen.
func (c *course) recall() {
	s, a := c.step(), c.answer()
	c.Typed, c.Choice = "", 0
	if _, typing := c.host.Dialog.(*answerField); typing && !s.Written { // it is too late to change it
		c.host.Close()
	}
	unseen := a.Result == lesson.Wrong && !a.Mended && !a.Shown
	if unseen && s.Number != "" && !c.closed() {
		c.Phase = Waiting
		return
	}
	a.Shown = a.Shown || unseen
	c.record(a)
	c.Recalled, c.Expected = true, a.Expected+forWhichData(a.Edited)
	c.conclude()
}

// pass goes on without an answer.
func (c *course) pass() {
	result := lesson.Skipped
	if c.step().Number != "" {
		expected := c.StartNumber
		if !c.asksOfFixedData() || math.IsNaN(expected.Value) {
			expected, _ = c.step().Expected(c) // checked before the lesson starts
		}
		result, c.Expected, c.Typed = lesson.Revealed, expected.Text, ""
	}
	a := c.answer().Unanswered(result)
	a.Shown = a.Shown || a.Result == lesson.Skipped || a.Result == lesson.Wrong && !a.Mended
	c.record(a)
	c.conclude()
}

// giveNumber checks a number against the data that were asked about, since changing them could make any answer right.
// The user's own data are taken as they are now. A wrong number leaves the question open.
func (c *course) giveNumber(text string) error {
	given, err := lesson.ReadNumber(text)
	if err != nil {
		return err
	}
	s, edited := c.step(), c.dataChanged()
	expected, _ := s.Expected(c)
	asAsked := s.Accepts(given, c.StartNumber.Value)
	isFixed := c.hasFixedAnswer()
	if isFixed && edited && !asAsked && (s.Accepts(given, expected.Value) || math.IsNaN(c.StartNumber.Value)) {
		if !c.host.Fail(c.setUp()) {
			c.host.Warn(format.Datum(given) + " is for the data as you changed them, so it does not count. " +
				"They are back: try again.")
		}
		return nil
	}
	if asAsked || (isFixed && edited || math.IsNaN(expected.Value)) && c.asksOfFixedData() {
		expected, edited = c.StartNumber, false
	}
	if math.IsNaN(expected.Value) {
		return errors.New("this has no answer for the data as they are now, or it is still being worked out")
	}
	right, a := s.Accepts(given, expected.Value), c.recordToAnswer()
	if !a.Answered() && edited { // the record is of the data that the first answer was checked against
		a.Asked, a.Edited = fill(s.Text, c.withoutLabels()), true
	}
	c.Typed = format.Datum(given)
	c.record(a.Giving(c.Typed, expected.Text, verdictOf(right)))
	if c.hold() || !right {
		return nil
	}
	c.Expected = expected.Text + forWhichData(edited)
	if asAsked {
		c.conclude()
	} else { // it is right for what is on show, which must stay
		c.reveal()
	}
	return nil
}

func (c *course) hasFixedAnswer() bool { return c.asksOfFixedData() && c.step().Data != dataset.Blank }

// forWhichData follows a number that is not for the step's own data.
func forWhichData(edited bool) string {
	return ui.Either(edited, ", for the data as you had changed them", "")
}

// dataChanged reports whether the points in the fit differ from those that the step began with.
func (c *course) dataChanged() bool {
	now := quickFacts(c.screens.Current)
	return slices.ContainsFunc([]string{"n", "mean_x", "mean_y", "sxx", "sxy", "syy"}, func(name string) bool {
		return cmp.Compare(now.Fact(name).Value, c.StartFacts[name].Value) != 0
	})
}

func (c *course) giveWritten(text string) error {
	if text == "" {
		return errors.New("write your answer, or press esc")
	}
	if over := charactersOver(text); over > 0 {
		return fmt.Errorf("that is %s too long; shorten it", format.Plural(over, "character"))
	}
	c.record(c.answer().Giving(text, "", lesson.Given))
	if c.Phase != Concluded && !c.hold() {
		c.conclude()
	}
	return nil
}

// showsWhatIsHidden lists the actions, besides the report and the other screens, that would show what a step has
// hidden.
var showsWhatIsHidden = []ui.ActionID{"hide-numbers", "hide-line", "hide-points", ui.ActPredict, ui.ActSave}

// WhyNot says why an open step rules an action out; "" if it does not.
func (t *Tutor) WhyNot(id ui.ActionID) string {
	switch {
	case !t.InLesson() || t.course.scripted || t.course.Phase == Concluded:
		return ""
	case t.course.disables(id):
		return "that is turned off in this step, since it would give the answer away"
	case !t.Asking() || !t.course.givesAway(id):
		return ""
	case t.course.Phase == Held:
		return "that would give the answer away, while answers are not shown"
	}
	return "answer first: that would give the answer away"
}

// The other actions by which a point can be taken out, and those by which its pull can be.
var (
	likeDrop = []ui.ActionID{ui.ActDelete, "filter"}
	likeMove = []ui.ActionID{ui.ActType, ui.ActPickUp, ui.ActColumns}
)

// disables reports whether the step turns an action off. With drop go the other ways to do the same, though a goal may
// need a point to be moved.
func (c *course) disables(id ui.ActionID) bool {
	s := c.step()
	return slices.Contains(s.Disable, string(id)) || slices.Contains(s.Disable, string(ui.ActDrop)) &&
		(slices.Contains(likeDrop, id) || s.Goal == nil && slices.Contains(likeMove, id))
}

// previews lists the actions that show what edits would do, and edits the commands that make one.
var (
	previews = []ui.ActionID{"map", "tipping"}
	edits    = []string{"drop", "delete", "add", "move"}
)

// givesAway reports whether an action would show what the step hides, the stage of Mean that it asks about,
// a prediction that it asks for, or what an edit would do.
func (c *course) givesAway(id ui.ActionID) bool {
	turnsStage := func(action string) bool { return action == "next-stage" || strings.HasPrefix(action, "stage-") }
	if turnsStage(string(id)) {
		return slices.ContainsFunc(c.step().Reveal, turnsStage)
	}
	isEdit := func(command string) bool { return slices.Contains(edits, strings.Fields(command)[0]) }
	predicts := func(command string) bool { return strings.HasPrefix(command, "predict") }
	s := c.step()
	showsMore := id == ui.ActReport || leavesScreen(c.set, id)
	switch {
	case slices.Contains(previews, id):
		return !s.Written && !slices.Contains(s.Setup, string(id))
	case c.Hidden.Any():
		return showsMore || slices.Contains(showsWhatIsHidden, id)
	case id == ui.ActPredict: // unless the step tells the user to press it
		return (s.Number != "" || slices.ContainsFunc(s.Reveal, predicts)) &&
			!strings.Contains(s.Text+s.Hint, "{key predict}") && !strings.Contains(s.Number, "predict")
	}
	return showsMore && slices.ContainsFunc(s.Reveal, isEdit)
}

func leavesScreen(set *screen.Set, id ui.ActionID) bool {
	return slices.ContainsFunc(set.All(),
		func(s ui.Screen) bool { return s != set.Active() && ui.ActionID(ui.IDOf(s)) == id })
}
