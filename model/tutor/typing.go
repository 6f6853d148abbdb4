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
	c.openField()
	c.host.Dialog.Press(c.host, key)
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

// takesTyping reports whether Enter opens the answer field. A written answer can be changed afterwards.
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
func (c *course) openField() {
	field := dialog.NewField("Number", c.unsent())
	if c.step().Written {
		field = dialog.NewLongField("Answer", cmp.Or(c.unsent(), c.answer().Last))
	}
	c.host.Show(&answerField{field.Unselected(), c})
}

// answerField lies at the foot of the screen, so that the question and the chart stay in view.
// Its text outlasts Esc, so that the user can look something up in mid-sentence.
type answerField struct {
	*dialog.Field
	course *course
}

func (f *answerField) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	panel := &views.Panel{Box: area, Title: "Your answer", Focused: true}
	const labelAndBorders = 14
	if format.Width(f.Text()) > area.W-labelAndBorders {
		panel.Items = append(panel.Items, doc.Muted.Text(f.Text()))
		panel.Note = format.Plural(-charactersOver(f.Text()), "character") + " left"
	}
	if over := charactersOver(f.Text()); over > 0 {
		panel.Note = format.Plural(over, "character") + " too long"
	}
	if c, s := f.course, f.course.step(); s.Number != "" {
		panel.Title += ", to within " + format.Datum(*s.Tolerance)
		if c.counts() && !c.holds() {
			panel.Note = "only the first is marked"
		}
		if c.dataChanged() && c.hasFixedAnswer() {
			const changed = "You have changed the data. Answer for them as they were."
			panel.Items = append(panel.Items, doc.Warn.Text(changed))
		}
	}
	if f.course.step().Written && f.course.teachersPoints() != "" {
		panel.Items = append(panel.Items, doc.Warn.Text("If you change it, it has no points until it is marked again."))
	}
	panel.Items = append(panel.Items, f.View(true))
	_, panel.Box = area.SplitY(max(area.H/3, area.H-panel.Height(h.Theme)))
	panel.Scroll = max(0, panel.Height(h.Theme)-panel.Box.H)
	hints := []views.Hint{{Key: "enter", Label: "answer"}}
	if f.displaced() != nil {
		hints = append(hints, views.Hint{Key: "tab", Label: "use " + f.openedBy() + " as a key, not for an answer"})
	}
	return []views.Widget{panel}, hints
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

func (f *answerField) Press(h *ui.Host, key tea.KeyMsg) {
	c, give := f.course, f.course.giveNumber
	if c.step().Written {
		give = c.giveWritten
	}
	switch a := f.displaced(); {
	case key.Type == tea.KeyTab && a != nil:
		f.close(h)
		c.tutor.Keymap.Perform(a, ui.Step{})
	case key.Type == tea.KeyEnter:
		if err := give(format.Clean(strings.TrimSpace(f.Text()))); err != nil {
			h.Refuse(err.Error())
		} else {
			f.close(h)
			c.usesKeys = false
		}
	default:
		f.Field.Press(key)
		c.keepDraft(f.Text())
	}
}

func (f *answerField) close(h *ui.Host) {
	h.Dialog = nil
	f.course.keepDraft("")
}

// Cancelled implements [ui.Cancellable]. One character was likely meant for the screen, and is no draft.
func (f *answerField) Cancelled() {
	f.course.usesKeys = true
	if utf8.RuneCountInString(f.Text()) == 1 {
		f.course.keepDraft("")
	}
}

func (*answerField) EscLabel() string { return "back to the screen" }
