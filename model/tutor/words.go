package tutor

import (
	"cmp"
	"fmt"
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/ui"
)

// prompt says how to give a number or a written answer, or that an answer awaits its verdict.
func (t *Tutor) prompt() doc.Span {
	s, a := t.step(), t.answer()
	say := func(text string) doc.Span { return doc.Span{Text: text, Ink: doc.Key} }
	kept := "Answer kept: " + s.Spell(a.First) + "."
	switch {
	case s.Written && t.closed():
		return say("Marks are closed. You wrote: " + cmp.Or(format.Name(a.Last), "nothing.") + t.teachersPoints())
	case s.Written && t.hasUnsentWords():
		return unsentWords
	case s.Written && a.Answered():
		return say("Answer kept. Press enter to change it.")
	case s.Written && t.awaitsTyping():
		return say("Type your answer, and press enter.")
	case s.Written:
		return say("Press enter to write your answer.")
	case t.Changeable:
		return say(kept + " You can change it until you leave this step.")
	case t.Phase == Held && t.terms() == lesson.Delayed:
		return say(kept + " It is final. Your teacher shows the right one later.")
	case t.Phase == Held:
		return say(kept + " It is final.")
	case s.Number == "":
		return doc.Span{}
	case t.hasUnsentWords():
		return doc.Span{Text: "You have typed " + format.Name(t.unsent()) +
			", which is not sent yet. Press enter to go on with it.", Ink: doc.Warn}
	case t.Typed != "":
		return doc.Span{Text: t.Typed + " is not it. " + t.replyTo(t.Typed), Ink: doc.Warn}
	case a.Result == lesson.Wrong && t.recalls(): // it was given on another day, or its verdict was held
		return doc.Span{Text: t.replyTo(a.First), Ink: doc.Warn}
	}
	return say("Type your answer, to within " + format.Datum(*s.Tolerance) + ", and press enter.")
}

// replyTo answers a wrong number, which may have been worked from the data as they were or as they are.
func (t *Tutor) replyTo(typed string) string {
	const again = "Type another to try again."
	given, _ := lesson.ReadNumber(typed) // it was read when it was given
	for _, world := range []lesson.World{t.asAsked(), t} {
		if reply := t.step().ReplyTo(given, world); reply != "" {
			return fill(reply, world) + " " + again
		}
	}
	return again
}

// chosen is the choice, from 1, that the card is about; 0 if there is none.
func (t *Tutor) chosen() int {
	if t.Choice == 0 && (t.Recalled || t.Phase == Held) {
		return slices.Index(lesson.Letters[:len(t.step().Choices)], t.answer().First) + 1
	}
	return t.Choice
}

// reply is the feedback on the user's choice, with its figures unfilled.
func (t *Tutor) reply() string {
	if s := t.step(); s.Feedback != nil && t.chosen() > 0 {
		return s.Feedback[t.chosen()-1]
	}
	return ""
}

var unsentWords = doc.Span{Text: "What you typed is not sent yet. Press enter to go on with it.", Ink: doc.Warn}

func (t *Tutor) hasUnsentWords() bool {
	_, typing := t.host.Dialog.(*answerField)
	return !typing && t.unsent() != "" && t.unsent() != t.answer().Last
}

// standing says, at an open step, why a right answer would not be marked right; "" if it would.
func (t *Tutor) standing() string {
	s, a := t.step(), t.answer()
	switch {
	case s.Goal != nil && t.showsOtherData():
		return t.host.Sprintf("This goal is about the step's own data. Press %s to get them back.", actLessonBack)
	case !s.IsScored() || t.leads() || t.Phase == Held:
		return ""
	case s.Goal != nil && a.Answered():
		return "You have met this goal, and another try is practice."
	case a.Answered() && t.holds():
		return "Your first answer is kept, and another try is practice."
	case a.Result == lesson.Wrong:
		return "You answered " + s.Spell(a.First) + ", which is marked wrong. Another try is practice."
	case a.Answered():
		return "Your first answer is marked " + string(a.Result) + ". Another try is practice."
	case t.closed():
		return "You gave no answer, and marks are closed, so this is practice."
	case a.SawAnswer():
		return "You have been shown the answer, so this is practice."
	case a.Result == lesson.Skipped:
		return "You skipped this step, so a right answer is marked late."
	}
	return ""
}

// costOfGoingOn is said before the key that goes on can lose a chosen letter or a mark; "" if it cannot.
func (t *Tutor) costOfGoingOn() string {
	var chosen, template string
	if t.picked > 0 {
		chosen = "Press enter to give " + lesson.Letters[t.picked-1] + "."
	}
	switch {
	case t.settled() || !t.counts() || !t.step().IsScored() || t.answer().Result != "":
		return ui.Either(chosen == "", "",
			t.host.Sprintf("%s Press %s again to go on without it.", chosen, actLessonNext))
	case t.holds():
		template = "Press %s again to skip this step. If you come back to it, a right answer is marked late%s."
	case t.offersHint():
		template = "Press %s again for the hint. A right answer is then marked as hinted%s."
	default:
		template = "Press %s again to be shown the answer. This step is then marked as revealed%s."
	}
	return explain.Join(chosen,
		t.host.Sprintf(template, actLessonNext, ui.Either(t.step().MaxPoints() > 0, ", and earns no points", "")))
}

// verdict is on what has just been done or, if the step is recalled, on the answer that is marked.
func (t *Tutor) verdict() doc.Span {
	s, a, solution := t.step(), t.answer(), ""
	if s.Number != "" {
		solution = "The answer is " + t.Expected + "."
	} else if s.Answer > 0 {
		solution = "The answer is " + lesson.Letters[s.Answer-1] + "."
	}
	reply := ui.Either(t.Reply == "", "", " "+t.Reply)
	switch {
	case s.Written && t.closed():
		return t.prompt()
	case s.Written && t.hasUnsentWords():
		return unsentWords
	case s.Written && a.Answered():
		return doc.Span{Text: "✓ Answer kept." + t.teachersPoints(), Ink: doc.Good}
	case s.Written && !t.leads():
		return doc.Span{Text: "Skipped.", Ink: doc.Warn}
	case t.Recalled:
		return recollection(s, a, reply, solution)
	case s.Goal != nil && !t.SolutionShown:
		return doc.Span{Text: "✓ Done." + t.howMarked(), Ink: doc.Good}
	case s.Goal != nil && !t.playing:
		return doc.Span{Text: "Like this.", Ink: doc.Strong}
	case solution == "":
		return doc.Span{Text: t.Reply, Ink: doc.Strong}
	case t.Typed != "":
		return doc.Span{Text: "✓ Right: " + t.Expected + "." + t.howMarked(), Ink: doc.Good}
	case t.Choice == 0:
		return doc.Span{Text: solution, Ink: doc.Strong}
	case t.Choice == s.Answer:
		return doc.Span{Text: "✓ Right." + reply + t.howMarked(), Ink: doc.Good}
	}
	return doc.Span{Text: "Not quite." + reply + " " + solution + t.howMarked(), Ink: doc.Warn}
}

// teachersPoints follows a written answer that has been marked.
func (t *Tutor) teachersPoints() string {
	points, unmarked := t.lesson.Earned(t.step(), t.progress())
	if unmarked || !t.answer().Answered() || t.step().MaxPoints() == 0 {
		return ""
	}
	return " Your teacher gave it " + lesson.Tally{Points: points, Possible: t.step().MaxPoints()}.Score() + "."
}

// howMarked follows the verdict on a try, if the mark is not what that would suggest.
func (t *Tutor) howMarked() string {
	switch a := t.answer(); {
	case t.leads():
	case t.closed() && a.Result == "":
		return " That was practice."
	case t.closed() || a.Tries > 1 || a.Result == lesson.Revealed:
		return " That was practice: your mark stays " + string(a.Result) + "."
	case a.Result == lesson.Late:
		return " It is marked late."
	}
	return ""
}

func recollection(s *lesson.Step, a lesson.Answer, reply, solution string) doc.Span {
	gave := "You answered " + s.Spell(a.First)
	switch a.Result {
	case lesson.Given:
		return doc.Span{Text: gave + "." + reply, Ink: doc.Strong}
	case lesson.Wrong:
		return doc.Span{Text: gave + ", which is wrong." + reply + " " + solution, Ink: doc.Warn}
	case lesson.Revealed:
		return doc.Span{Text: gave + ", but only after the answer was shown. " + solution, Ink: doc.Warn}
	}
	text := "✓ " + gave + ", which is right" + map[lesson.Result]string{
		lesson.Hinted: ", after the hint", lesson.Late: ", but marked late since you had skipped it",
	}[a.Result] + "." + reply
	if s.Number != "" {
		text += " " + solution
	}
	return doc.Span{Text: text, Ink: doc.Good}
}

// ending is said when the user goes on from the last step.
func (t *Tutor) ending() string {
	text := fmt.Sprintf(`That is the end of "%s".`, format.Name(t.lesson.Title))
	tally := t.lesson.Tally(t.progress())
	if tally.Questions == 0 || t.leads() {
		return text + " Your own data are as you left them."
	}
	if tally.Possible > 0 && !t.terms().Holds() {
		text += " You finished with " + tally.Score() + "."
	}
	save := ui.Named(t.keymap.Active(), ui.ActSave)
	switch {
	case t.closed():
		text += " Marks are closed."
	case tally.Answered < tally.Questions:
		text += fmt.Sprintf(" You answered %d of %d; enter goes back to the rest.", tally.Answered, tally.Questions)
	case t.terms() >= lesson.Marked:
		text += " Your teacher has your answers."
	case save != nil && save.WhyNot() == "":
		text += fmt.Sprintf(" Press %s, then a, to save your answers to hand in.", save.KeyName())
	}
	return text
}

// sayAnswersAreShown tells a student who has answered something how to see their marks.
func (t *Tutor) sayAnswersAreShown() {
	const shown = "Hints and right answers are shown from now on. "
	answered := func(l *lesson.Lesson) bool { return l.Tally(t.Progress[l.Name]).Answered > 0 }
	switch {
	case !slices.ContainsFunc(t.assigned, answered):
	case t.InLesson():
		t.host.Sayf(shown+"%s goes back over yours.", actLessonBack)
	default:
		t.host.Say(shown + "The list of lessons has your score; open a lesson there to go over your answers.")
	}
}
