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

func (t *Tutor) progress() lesson.Progress {
	if t.leads() {
		return t.unrecorded
	}
	return t.Progress[t.lesson.Name]
}

func (t *Tutor) answer() lesson.Answer { return t.progress().Answers[t.step().ID] }

// keep stores progress. Nothing counts while the lesson is being presented or checked, or has its marks closed.
func (t *Tutor) keep(p lesson.Progress) {
	if t.leads() {
		t.unrecorded = p
		return
	}
	if t.host.Jobs.Inline || t.closed() {
		return
	}
	p.Seed = t.seed
	if tally := t.lesson.Tally(p); p.Step >= len(t.lesson.Steps) && tally.Answered == tally.Questions {
		p.Finished = true
	}
	t.Progress[t.lesson.Name] = p
	t.revision++
	t.library.KeepLessonProgress(t.lesson.Name, p)
}

// reach notes that the user has got as far as a step.
func (t *Tutor) reach(step int) {
	_, begun := t.Progress[t.lesson.Name]
	if p := t.progress(); !begun || step > p.Step || step == len(t.lesson.Steps) {
		p.Step = max(p.Step, step)
		t.keep(p)
	}
}

func (t *Tutor) record(a lesson.Answer) {
	if !t.step().IsMarked() || a == t.answer() {
		return
	}
	if a.Asked == "" {
		a.Asked = t.Asked
	}
	t.keep(t.progress().With(t.step(), a))
}

func verdictOf(right bool) lesson.Result {
	if right {
		return lesson.Right
	}
	return lesson.Wrong
}

// counts reports whether an answer would be the one that is marked.
func (t *Tutor) counts() bool {
	a := t.answer()
	return !t.leads() && !t.closed() && !a.Answered() && !a.SawAnswer()
}

// recordToAnswer is the record that an answer is added to. One that can still be changed is replaced.
func (t *Tutor) recordToAnswer() lesson.Answer {
	if !t.Changeable {
		t.Before = t.answer()
	}
	return t.Before
}

// hold keeps back the verdict on the answer just given, if it must, and reports whether it did.
// A first answer can then be changed, since the user has learnt nothing by giving it.
func (t *Tutor) hold() bool {
	if t.holds() {
		t.Phase, t.Changeable = Held, !t.Before.Answered() && !t.step().Written
	}
	return t.holds()
}

// pick marks a choice, from 1. The letters also edit the chart, so none of them gives an answer.
func (t *Tutor) pick(choice int) {
	t.picked, t.warned = choice, false
	t.host.Say("You have chosen " + lesson.Letters[choice-1] + ". Press enter to give that answer.")
}

// giveChoice answers with the choice that is picked.
func (t *Tutor) giveChoice() {
	choice := t.picked
	t.picked = 0
	expected, verdict := "", lesson.Given
	if right := t.step().Answer; right > 0 {
		expected, verdict = lesson.Letters[right-1], verdictOf(choice == right)
	}
	a := t.recordToAnswer().Giving(lesson.Letters[choice-1], expected, verdict)
	t.Choice = choice
	if !t.hold() {
		a.Shown = a.Shown || verdict == lesson.Wrong
		t.conclude()
	}
	t.record(a)
}

// recall gives the verdict on the answer that is marked. A wrong number leaves the question open until its answer
// has been seen.
func (t *Tutor) recall() {
	s, a := t.step(), t.answer()
	t.Typed, t.Choice = "", 0
	if _, typing := t.host.Dialog.(*answerField); typing && !s.Written { // it is too late to change it
		t.host.Close()
	}
	unseen := a.Result == lesson.Wrong && !a.Mended && !a.Shown
	if unseen && s.Number != "" && !t.closed() {
		t.Phase = Waiting
		return
	}
	a.Shown = a.Shown || unseen
	t.record(a)
	t.Recalled, t.Expected = true, a.Expected+forWhichData(a.Edited)
	t.conclude()
}

// pass goes on without an answer.
func (t *Tutor) pass() {
	result := lesson.Skipped
	if t.step().Number != "" {
		expected := t.StartNumber
		if !t.asksOfFixedData() || math.IsNaN(expected.Value) {
			expected, _ = t.step().Expected(t) // checked before the lesson starts
		}
		result, t.Expected, t.Typed = lesson.Revealed, expected.Text, ""
	}
	a := t.answer().Unanswered(result)
	a.Shown = a.Shown || a.Result == lesson.Skipped || a.Result == lesson.Wrong && !a.Mended
	t.record(a)
	t.conclude()
}

// giveNumber checks a number against the data that were asked about, since changing them could make any answer right.
// The user's own data are taken as they are now. A wrong number leaves the question open.
func (t *Tutor) giveNumber(text string) error {
	given, err := lesson.ReadNumber(text)
	if err != nil {
		return err
	}
	s, edited := t.step(), t.dataChanged()
	expected, _ := s.Expected(t)
	asAsked := s.Accepts(given, t.StartNumber.Value)
	isFixed := t.hasFixedAnswer()
	if isFixed && edited && !asAsked && (s.Accepts(given, expected.Value) || math.IsNaN(t.StartNumber.Value)) {
		if !t.host.Fail(t.setUp()) {
			t.host.Warn(format.Datum(given) + " is for the data as you changed them, so it does not count. " +
				"They are back: try again.")
		}
		return nil
	}
	if asAsked || (isFixed && edited || math.IsNaN(expected.Value)) && t.asksOfFixedData() {
		expected, edited = t.StartNumber, false
	}
	if math.IsNaN(expected.Value) {
		return errors.New("this has no answer for the data as they are now, or it is still being worked out")
	}
	right, a := s.Accepts(given, expected.Value), t.recordToAnswer()
	if !a.Answered() && edited { // the record is of the data that the first answer was checked against
		a.Asked, a.Edited = fill(s.Text, t.withoutLabels()), true
	}
	t.Typed = format.Datum(given)
	t.record(a.Giving(t.Typed, expected.Text, verdictOf(right)))
	if t.hold() || !right {
		return nil
	}
	t.Expected = expected.Text + forWhichData(edited)
	if asAsked {
		t.conclude()
	} else { // it is right for what is on show, which must stay
		t.reveal()
	}
	return nil
}

func (t *Tutor) hasFixedAnswer() bool { return t.asksOfFixedData() && t.step().Data != dataset.Blank }

// forWhichData follows a number that is not for the step's own data.
func forWhichData(edited bool) string {
	return ui.Either(edited, ", for the data as you had changed them", "")
}

// dataChanged reports whether the points in the fit differ from those that the step began with.
func (t *Tutor) dataChanged() bool {
	now := quickFacts(t.screens.Current)
	return slices.ContainsFunc([]string{"n", "mean_x", "mean_y", "sxx", "sxy", "syy"}, func(name string) bool {
		return cmp.Compare(now.Fact(name).Value, t.StartFacts[name].Value) != 0
	})
}

func (t *Tutor) giveWritten(text string) error {
	if text == "" {
		return errors.New("write your answer, or press esc")
	}
	if over := charactersOver(text); over > 0 {
		return fmt.Errorf("that is %s too long; shorten it", format.Plural(over, "character"))
	}
	t.record(t.answer().Giving(text, "", lesson.Given))
	if t.Phase != Concluded && !t.hold() {
		t.conclude()
	}
	return nil
}

// showsWhatIsHidden lists the actions, besides the report and the other screens, that would show what a step has
// hidden.
var showsWhatIsHidden = []ui.ActionID{"hide-numbers", "hide-line", "hide-points", ui.ActPredict, ui.ActSave}

// WhyNot says why an open step rules an action out; "" if it does not.
func (t *Tutor) WhyNot(id ui.ActionID) string {
	switch {
	case !t.InLesson() || t.scripted || t.Phase == Concluded:
		return ""
	case t.disables(id):
		return "that is turned off in this step, since it would give the answer away"
	case !t.Asking() || !t.givesAway(id):
		return ""
	case t.Phase == Held:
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
func (t *Tutor) disables(id ui.ActionID) bool {
	s := t.step()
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
func (t *Tutor) givesAway(id ui.ActionID) bool {
	turnsStage := func(action string) bool { return action == "next-stage" || strings.HasPrefix(action, "stage-") }
	if turnsStage(string(id)) {
		return slices.ContainsFunc(t.step().Reveal, turnsStage)
	}
	isEdit := func(command string) bool { return slices.Contains(edits, strings.Fields(command)[0]) }
	predicts := func(command string) bool { return strings.HasPrefix(command, "predict") }
	s := t.step()
	showsMore := id == ui.ActReport || leavesScreen(t.set, id)
	switch {
	case slices.Contains(previews, id):
		return !s.Written && !slices.Contains(s.Setup, string(id))
	case t.Hidden.Any():
		return showsMore || slices.Contains(showsWhatIsHidden, id)
	case id == ui.ActPredict: // unless the step tells the user to press it
		return (s.Number != "" || slices.ContainsFunc(s.Reveal, predicts)) &&
			!strings.Contains(s.Text+s.Hint, "{key predict}") && !strings.Contains(s.Number, "predict")
	}
	return showsMore && slices.ContainsFunc(s.Reveal, isEdit)
}

func leavesScreen(set *screen.Set, id ui.ActionID) bool {
	return slices.ContainsFunc(set.All(),
		func(s ui.Screen) bool { return s != set.Active() && ui.IDOf(s) == id })
}
