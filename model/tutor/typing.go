package tutor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/text/width"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Press takes the keys, and the pastes, that mean something else in a lesson, and reports whether it did.
func (t *Tutor) Press(key tea.KeyMsg) bool {
	if !t.InLesson() {
		return false
	}
	switch {
	case key.Type == tea.KeyPgDown || key.Type == tea.KeyPgUp:
		return t.turnPage(key.String())
	case !t.beginsAnswer(key):
		return false
	}
	t.set.EndGesture()
	t.openField().press(key)
	t.host.Refuse(t.whyNotLetter(key))
	return true
}

// beginsAnswer reports whether a key is the start of a number or of a written answer.
func (t *Tutor) beginsAnswer(key tea.KeyMsg) bool {
	text := width.Fold.String(key.String())
	switch {
	case len(key.Runes) == 0, !t.takesTyping():
		return false
	case key.Paste:
		return true
	case text == t.host.KeyFor(ui.ActHelp):
		return false
	case t.step().Written:
		return t.awaitsTyping()
	}
	// What follows a refused letter was meant for it, and must not be taken for a number: "p70" is none.
	return t.awaitsTyping() && text != t.host.KeyFor(actLessonNext) ||
		strings.ContainsAny(text, "0123456789-−.") || t.whyNotLetter(key) != ""
}

// whyNotLetter says why a number question rules out the action of a letter; "" if it does not.
func (t *Tutor) whyNotLetter(key tea.KeyMsg) string {
	a := ui.Keyed(t.keymap.Active(), key.String())
	if a == nil || t.step().Number == "" || !unicode.IsLetter(key.Runes[0]) {
		return ""
	}
	return t.WhyNot(a.ID)
}

// awaitsTyping reports whether any character begins the answer. A presenter's keys stay commands.
func (t *Tutor) awaitsTyping() bool {
	return t.takesTyping() && !t.settled() && !t.leads() && !t.usesKeys
}

// actPageDown is the action of a screen that scrolls by the page.
const actPageDown ui.ActionID = "page-down"

// turnPage steps the lesson for a presenter's clicker. Anyone else may mean to scroll, and must not lose a mark by it.
func (t *Tutor) turnPage(key string) bool {
	ofScreen, _ := t.set.Actions()
	switch {
	case !t.leads() && ui.Named(ofScreen, actPageDown) != nil:
		return false
	case key == "pgup":
		t.back()
	case t.leads() || t.settled() || !t.step().IsMarked():
		t.next()
	default:
		t.host.Sayf("This step is still open. Answer it, or press %s (%s).", actLessonNext, t.nextLabel())
	}
	return true
}

// enterAnswers reports whether Enter opens the answer field. A number begins with its first digit, so Enter is then
// left to end a gesture and, until the question is answered, to pick up a selected point.
func (t *Tutor) enterAnswers() bool {
	ofScreen, _ := t.set.Actions()
	a := ui.Keyed(ofScreen, "enter")
	isNeeded := a != nil && (a.ID == ui.ActPickUp && !t.settled() || a.KeepsGesture) &&
		a.WhyNot()+t.WhyNot(a.ID) == ""
	return t.takesTyping() && (!isNeeded || t.step().Written || t.unsent() != "")
}

// takesTyping reports whether an answer can be typed. A written one can be changed afterwards.
func (t *Tutor) takesTyping() bool {
	return t.step().Written && !t.closed() || t.step().Number != "" && (!t.settled() || t.Changeable)
}

func (t *Tutor) draftKey() string { return t.lesson.Key(t.step()) }

// unsent is what the user has typed at this step, but not given as their answer.
func (t *Tutor) unsent() string {
	if t.leads() {
		return ""
	}
	return t.Drafts[t.draftKey()]
}

func (t *Tutor) keepDraft(text string) {
	key := t.draftKey()
	if t.leads() || text == t.unsent() {
		return
	}
	t.Drafts[key] = text
	if text == "" {
		delete(t.Drafts, key)
	}
	t.library.KeepDraft(key, text)
}

// charactersOver is by how much a written answer is too long; less than 0 if there is room.
func charactersOver(text string) int { return utf8.RuneCountInString(text) - lesson.MaxWritten }

// openField starts where the user left off. It takes more than an answer may have, so that none is cut.
func (t *Tutor) openField() *answerField {
	field := dialog.NewField("Number", t.unsent())
	if t.step().Written {
		field = dialog.NewLongField("Answer", cmp.Or(t.unsent(), t.answer().Last))
	}
	f := &answerField{field.Unselected(), t}
	t.host.Show(f)
	return f
}

// answerField lies at the foot of the screen, so that the question and the chart stay in view.
// Its text outlasts Esc, so that the user can look something up in mid-sentence.
type answerField struct {
	*dialog.Field
	tutor *Tutor
}

func (f *answerField) Compose(o *ui.Overlay) {
	t, s, area := f.tutor, f.tutor.step(), o.Area
	panel := &views.Panel{Box: area, Title: "Your answer", Focused: true}
	const labelAndBorders = 14
	if format.Width(f.Text()) > area.W-labelAndBorders {
		panel.Items = append(panel.Items, doc.Muted.Text(f.Text()))
		panel.Note = format.Plural(-charactersOver(f.Text()), "character") + " left"
	}
	if over := charactersOver(f.Text()); over > 0 {
		panel.Note = format.Plural(over, "character") + " too long"
	}
	if s.Number != "" {
		panel.Title += ", to within " + format.Datum(*s.Tolerance)
		if t.counts() && !t.holds() {
			panel.Note = "only the first is marked"
		}
		if t.dataChanged() && t.hasFixedAnswer() {
			const changed = "You have changed the data. Answer for them as they were."
			panel.Items = append(panel.Items, doc.Warn.Text(changed))
		}
	}
	if s.Written && t.teachersPoints() != "" {
		panel.Items = append(panel.Items, doc.Warn.Text("If you change it, it has no points until it is marked again."))
	}
	panel.Items = append(panel.Items, f.View(true))
	_, panel.Box = area.SplitY(max(area.H/3, area.H-panel.Height(o.Theme)))
	panel.Scroll = max(0, panel.Height(o.Theme)-panel.Box.H)
	o.Add(panel)

	o.Esc, o.Other = "back to the screen", f.press
	o.On("enter", "answer", func() {
		give := ui.Either(s.Written, t.giveWritten, t.giveNumber)
		if err := give(format.Clean(strings.TrimSpace(f.Text()))); err != nil {
			t.host.Refuse(err.Error())
		} else {
			f.close()
			t.usesKeys = false
		}
	})
	if a := f.displaced(); a != nil {
		o.On("tab", "use "+f.openedBy()+" as a key, not for an answer", func() {
			f.close()
			t.keymap.Perform(a, ui.Step{})
		})
	}
}

func (f *answerField) openedBy() string { return cmp.Or(f.Text(), "enter") }

// displaced is the action of the one key that opened the field, such as 5 for Work; nil if there is none.
func (f *answerField) displaced() *ui.Action {
	t := f.tutor
	others := slices.DeleteFunc(t.keymap.Active(), func(a ui.Action) bool {
		return a.Steer != nil || a.ID == actAnswer || t.WhyNot(a.ID) != ""
	})
	if len(f.Text()) > 1 {
		return nil
	}
	return ui.Keyed(others, strings.Replace(f.openedBy(), " ", "space", 1))
}

func (f *answerField) press(key tea.KeyMsg) {
	f.Press(key)
	f.tutor.keepDraft(f.Text())
}

func (f *answerField) close() {
	f.tutor.host.Close()
	f.tutor.keepDraft("")
}

// Cancelled implements [ui.Cancellable]. One character was likely meant for the screen, and is no draft.
func (f *answerField) Cancelled() {
	f.tutor.usesKeys = true
	if utf8.RuneCountInString(f.Text()) == 1 {
		f.tutor.keepDraft("")
	}
}
