package class

import (
	"cmp"
	"fmt"
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// stepPanel sums up the chosen step. For a projector it counts the results, and shows no answer.
func (r *roster) stepPanel(l *lesson.Lesson, area views.Rect) *views.Panel {
	s := &l.Steps[r.step]
	p := &views.Panel{Box: area, Title: fmt.Sprint("Step ", r.step+1), Note: r.resultCounts(l),
		More: "enter for more"}
	p.Items = []doc.Block{doc.Line{{Text: r.question(l), Ink: doc.Muted}}}
	if r.host.Theme.Present || !s.IsMarked() || len(r.students) == 0 {
		return p
	}
	if shares := r.spread(l, true); shares != nil {
		p.Items = append(p.Items, doc.Tally{Counts: shares, Compact: area.H < 26})
	}
	chosen := r.students[r.row]
	if asked := chosen.Answer(l, r.step).Asked; asked != "" {
		p.Items[0] = doc.Line{{Text: asked, Ink: doc.Muted}}
	}
	p.Items = append(p.Items, doc.Text{Text: r.nameOf(chosen) + ": " + r.describe(l, chosen)})
	return p
}

// question has the figures filled in, if every student who has tried it saw the same ones.
func (r *roster) question(l *lesson.Lesson) string {
	s, asked := &l.Steps[r.step], ""
	for _, student := range r.students {
		theirs := student.Answer(l, r.step).Asked
		if s.Sample > 0 || s.Data == lesson.Mine || asked != "" && theirs != "" && theirs != asked {
			return s.Outline()
		}
		asked = cmp.Or(asked, theirs)
	}
	return cmp.Or(asked, s.Outline())
}

func (r *roster) resultCounts(l *lesson.Lesson) string {
	counts := map[lesson.Result]int{}
	for _, s := range r.students {
		counts[r.resultOnShow(s.Answer(l, r.step))]++
	}
	var phrases []string
	for _, result := range []lesson.Result{
		lesson.Right, lesson.Wrong, lesson.Given, lesson.Late, lesson.Hinted, lesson.Revealed, lesson.Skipped,
	} {
		if counts[result] > 0 {
			phrases = append(phrases, fmt.Sprintf("%d %s", counts[result], result))
		}
	}
	return strings.Join(phrases, ", ")
}

// spread counts the first answers to a choice or a number; nil for any other step.
func (r *roster) spread(l *lesson.Lesson, marksRight bool) (shares []doc.Count) {
	s := &l.Steps[r.step]
	if s.Number != "" && (s.Sample > 0 || s.Data == lesson.Mine) {
		return r.misses(l)
	}
	var numbers []float64
	counts := map[string]int{}
	for _, student := range r.students {
		first := student.Answer(l, r.step).First
		counts[first]++
		if v, err := lesson.ReadNumber(first); err == nil && s.Number != "" {
			numbers = append(numbers, v)
		}
	}
	for i, letter := range lesson.Letters[:len(s.Choices)] {
		share := doc.Count{Label: s.Spell(letter), N: counts[letter]}
		if marksRight && i+1 == s.Answer {
			share.Label = "✓ " + share.Label
		}
		shares = append(shares, share)
	}
	return append(shares, marks.Spread(numbers)...)
}

// misses is the spread of numbers that each have their own right value.
func (r *roster) misses(l *lesson.Lesson) []doc.Count {
	shares := []doc.Count{{Label: "too low"}, {Label: "right"}, {Label: "too high"}}
	for _, student := range r.students {
		a := student.Answer(l, r.step)
		first, unread := lesson.ReadNumber(a.First)
		expected, _ := lesson.ReadNumber(a.Expected)
		switch {
		case unread != nil, a.Result == lesson.Revealed:
		case a.Result != lesson.Wrong:
			shares[1].N++
		case first < expected:
			shares[0].N++
		default:
			shares[2].N++
		}
	}
	return shares
}

// describe is one student's record of the step, with what time and the teacher have added.
func (r *roster) describe(l *lesson.Lesson, student Student) string {
	s, a := &l.Steps[r.step], student.Answer(l, r.step)
	text := describeAnswer(s, a)
	if student.IsOverdue(l, r.step, r.state.Due) {
		text += " (overdue)"
	}
	if points, unmarked := l.Earned(s, student.In(l)); unmarked {
		text += " (unmarked)"
	} else if s.Written && a.Answered() {
		text += " (" + lesson.Tally{Points: points, Possible: s.MaxPoints()}.Score() + ")"
	}
	return text
}

func describeAnswer(s *lesson.Step, a lesson.Answer) string {
	switch {
	case !a.Answered():
		return cmp.Or(string(a.Result), "not tried")
	case s.Written:
		return a.Last
	case s.Goal != nil:
		return "met the goal, " + string(a.Result)
	}
	text := s.Spell(a.First) + ", " + string(a.Result)
	if s.Number != "" {
		text += "; expected " + a.Expected
	}
	if a.Edited {
		text += ", on data that they had changed"
	}
	if a.Tries > 1 {
		text += fmt.Sprintf("; %s at try %d", a.Last, a.Tries)
	}
	return text
}

// answerList is every answer to the roster's step. For a projector it has only their spread.
type answerList struct {
	*roster
	scroll ui.Scroller
}

func (a *answerList) Compose(o *ui.Overlay) {
	l := a.chosenLesson()
	a.refresh(l)
	s := &l.Steps[a.step]
	p := &views.Panel{Box: o.Area, Title: fmt.Sprint("Answers to step ", a.step+1),
		Note: a.resultCounts(l), Focused: true}
	p.Items = append(p.Items, doc.Strong.Text(a.question(l)), doc.Gap())
	if shares := a.spread(l, !o.Theme.Present); shares != nil {
		p.Items = append(p.Items, doc.Tally{Counts: shares}, doc.Gap())
	}
	if o.Theme.Present && s.Written {
		p.Items = append(p.Items, doc.Muted.Text("Written answers are not shown while presenting."))
	} else if s.Written {
		p.Items = append(p.Items, doc.Muted.Text("To give points, run fulcrum marks --mark, now or after the class."))
	}
	for _, student := range a.students {
		if answer := student.Answer(l, a.step); answer.Result != "" && !o.Theme.Present {
			p.Items = append(p.Items, doc.Lead{First: doc.Span{a.nameOf(student) + ":", doc.Key},
				Rest: a.describe(l, student)})
		}
	}
	o.AddScrolled(p, &a.scroll)
	o.Hint("←→", "step")
	o.Hint("↑↓", "scroll")
	o.Steer(func(step ui.Step) {
		if a.scroll.Steer(step); step.X != 0 {
			a.step, a.scroll = a.step+step.X, 0
		}
	})
	o.On("P", "", o.Host.TogglePresenting)
	o.CloseOnOthers()
	o.Esc = "roster"
}

// watching is one student's screen, live. The arrows move over one that is larger than the teacher's.
type watching struct {
	member *Member
	number int
	name   string
	x, y   int
}

func (w *watching) Compose(o *ui.Overlay) {
	o.Hint("Looking at", w.name+", who can see that")
	o.Steer(func(step ui.Step) { w.x, w.y = w.x+10*step.X, w.y-5*step.Y })
	o.On("P", "", func() {
		o.Host.TogglePresenting()
		o.Host.Close()
	})
	o.CloseOnOthers()
	o.Esc = "roster"

	frame := w.member.state.Mirrored
	whole := views.Rect{W: o.Area.W, H: o.Area.Y + o.Area.H + 2} // all but the footer
	if frame == nil {
		o.Add(views.Blank(whole))
		o.Notice(o.Area, "There is no screen to show while "+w.name+" is away.")
		return
	}
	w.x, w.y = max(0, min(w.x, frame.Width-whole.W)), max(0, min(w.y, frame.Height-whole.H))
	if frame.Width > whole.W || frame.Height > whole.H+1 {
		o.Hint("arrows", "see the rest")
	}
	o.Add(views.Mirror{Box: whole, Of: frame, X: w.x, Y: w.y})
}

// syncLooking tells the room whose screen is on the teacher's, however that dialog came or went.
func (m *Member) syncLooking() {
	number := 0
	if w, ok := m.host.Dialog.(*watching); ok {
		number = w.number
	}
	if number != m.lookingAt {
		m.lookingAt = number
		m.room.LookAt(number, m.host.Theme.Look)
	}
}

// onRoster reports whether the roster, or a list that is made from it, is on show.
func (m *Member) onRoster() bool {
	_, listing := m.host.Dialog.(*answerList)
	return listing || m.host.Dialog == &m.roster
}
