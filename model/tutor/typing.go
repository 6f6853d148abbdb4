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
	c := t.course
	switch {
	case key.Type == tea.KeyPgDown || key.Type == tea.KeyPgUp:
		return c.turnPage(key.String())
	case !c.beginsAnswer(key):
		return false
	}
	c.set.EndGesture()
	c.openField().press(key)
	c.host.Refuse(c.whyNotLetter(key))
	return true
}

// beginsAnswer reports whether a key is the start of a number or of a written answer.
func (c *course) beginsAnswer(key tea.KeyMsg) bool {
	text := width.Fold.String(key.String())
	switch {
	case len(key.Runes) == 0, !c.takesTyping():
		return false
	case key.Paste:
		return true
	case text == c.host.KeyFor(ui.ActHelp):
		return false
	case c.step().Written:
		return c.awaitsTyping()
	}
	// What follows a refused letter was meant for it, and must not be taken for a number: "p70" is none.
	return c.awaitsTyping() && text != c.host.KeyFor(actLessonNext) ||
		strings.ContainsAny(text, "0123456789-−.") || c.whyNotLetter(key) != ""
}

// whyNotLetter says why a number question rules out the action of a letter; "" if it does not.
func (c *course) whyNotLetter(key tea.KeyMsg) string {
	a := ui.Keyed(c.tutor.Keymap.Active(), key.String())
	if a == nil || c.step().Number == "" || !unicode.IsLetter(key.Runes[0]) {
		return ""
	}
	return c.tutor.WhyNot(a.ID)
}

// awaitsTyping reports whether any character begins the answer. A presenter's keys stay commands.
func (c *course) awaitsTyping() bool {
	return c.takesTyping() && !c.settled() && !c.leads() && !c.usesKeys
}

// actPageDown is the action of a screen that scrolls by the page.
const actPageDown ui.ActionID = "page-down"

// turnPage steps the lesson for a presenter's clicker. Anyone else may mean to scroll, and must not lose a mark by it.
func (c *course) turnPage(key string) bool {
	ofScreen, _ := c.set.Actions()
	switch {
	case !c.leads() && ui.Named(ofScreen, actPageDown) != nil:
		return false
	case key == "pgup":
		c.back()
	case c.leads() || c.settled() || !c.step().IsMarked():
		c.next()
	default:
		c.host.Sayf("This step is still open. Answer it, or press %s (%s).", actLessonNext, c.nextLabel())
	}
	return true
}

// enterAnswers reports whether Enter opens the answer field. A number begins with its first digit, so Enter is then
// left to pick up a selected point and to end a gesture.
func (c *course) enterAnswers() bool {
	ofScreen, _ := c.set.Actions()
	a := ui.Keyed(ofScreen, "enter")
	isNeeded := a != nil && (a.ID == ui.ActPickUp || a.KeepsGesture) && a.WhyNot()+c.tutor.WhyNot(a.ID) == ""
	return c.takesTyping() && (!isNeeded || c.step().Written || c.unsent() != "")
}

// takesTyping reports whether an answer can be typed. A written one can be changed afterwards.
func (c *course) takesTyping() bool {
	return c.step().Written && !c.closed() || c.step().Number != "" && (!c.settled() || c.Changeable)
}

func (c *course) draftKey() string { return c.lesson.Key(c.step()) }

// unsent is what the user has typed at this step, but not given as their answer.
func (c *course) unsent() string {
	if c.leads() {
		return ""
	}
	return c.tutor.Drafts[c.draftKey()]
}

func (c *course) keepDraft(text string) {
	key := c.draftKey()
	if c.leads() || text == c.unsent() {
		return
	}
	c.tutor.Drafts[key] = text
	if text == "" {
		delete(c.tutor.Drafts, key)
	}
	c.tutor.Library.KeepDraft(key, text)
}

// charactersOver is by how much a written answer is too long; less than 0 if there is room.
func charactersOver(text string) int { return utf8.RuneCountInString(text) - lesson.MaxWritten }

// openField starts where the user left off. It takes more than an answer may have, so that none is cut.
func (c *course) openField() *answerField {
	field := dialog.NewField("Number", c.unsent())
	if c.step().Written {
		field = dialog.NewLongField("Answer", cmp.Or(c.unsent(), c.answer().Last))
	}
	f := &answerField{field.Unselected(), c}
	c.host.Show(f)
	return f
}

// answerField lies at the foot of the screen, so that the question and the chart stay in view.
// Its text outlasts Esc, so that the user can look something up in mid-sentence.
type answerField struct {
	*dialog.Field
	course *course
}

func (f *answerField) Compose(o *ui.Overlay) {
	c, s, area := f.course, f.course.step(), o.Area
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
		if c.counts() && !c.holds() {
			panel.Note = "only the first is marked"
		}
		if c.dataChanged() && c.hasFixedAnswer() {
			const changed = "You have changed the data. Answer for them as they were."
			panel.Items = append(panel.Items, doc.Warn.Text(changed))
		}
	}
	if s.Written && c.teachersPoints() != "" {
		panel.Items = append(panel.Items, doc.Warn.Text("If you change it, it has no points until it is marked again."))
	}
	panel.Items = append(panel.Items, f.View(true))
	_, panel.Box = area.SplitY(max(area.H/3, area.H-panel.Height(o.Theme)))
	panel.Scroll = max(0, panel.Height(o.Theme)-panel.Box.H)
	o.Add(panel)

	o.Esc, o.Other = "back to the screen", f.press
	o.On("enter", "answer", func() {
		give := ui.Either(s.Written, c.giveWritten, c.giveNumber)
		if err := give(format.Clean(strings.TrimSpace(f.Text()))); err != nil {
			c.host.Refuse(err.Error())
		} else {
			f.close()
			c.usesKeys = false
		}
	})
	if a := f.displaced(); a != nil {
		o.On("tab", "use "+f.openedBy()+" as a key, not for an answer", func() {
			f.close()
			c.tutor.Keymap.Perform(a, ui.Step{})
		})
	}
}

func (f *answerField) openedBy() string { return cmp.Or(f.Text(), "enter") }

// displaced is the action of the one key that opened the field, such as 5 for Work; nil if there is none.
func (f *answerField) displaced() *ui.Action {
	c := f.course
	others := slices.DeleteFunc(c.tutor.Keymap.Active(), func(a ui.Action) bool {
		return a.Steer != nil || a.ID == actAnswer || c.tutor.WhyNot(a.ID) != ""
	})
	if len(f.Text()) > 1 {
		return nil
	}
	return ui.Keyed(others, strings.Replace(f.openedBy(), " ", "space", 1))
}

func (f *answerField) press(key tea.KeyMsg) {
	f.Press(key)
	f.course.keepDraft(f.Text())
}

func (f *answerField) close() {
	f.course.host.Close()
	f.course.keepDraft("")
}

// Cancelled implements [ui.Cancellable]. One character was likely meant for the screen, and is no draft.
func (f *answerField) Cancelled() {
	f.course.usesKeys = true
	if utf8.RuneCountInString(f.Text()) == 1 {
		f.course.keepDraft("")
	}
}
