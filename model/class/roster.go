package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// roster is the teacher's grid of students by steps. It is a dialog, so no follower's scene can hold it.
type roster struct {
	*Member
	lesson, step int
	row          int
	number       int // of the student in that row, whom the choice follows as others arrive
	students     []Student
	ticking      bool
}

// A student is stuck after this long on one question, or this many wrong numbers.
const stuckAfter, stuckTries = 3 * time.Minute, 3

func (r *roster) show() { r.host.Show(r) }

// chosenLesson is nil if none is set.
func (r *roster) chosenLesson() *lesson.Lesson {
	all := r.state.Lessons
	if len(all) == 0 {
		return nil
	}
	r.lesson %= len(all)
	r.step = max(0, min(r.step, len(all[r.lesson].Steps)-1))
	return all[r.lesson]
}

// refresh orders the students by name or, for a projector, by how far they have got, which says less of who they are.
func (r *roster) refresh(l *lesson.Lesson) {
	r.students = r.room.Roster()
	slices.SortStableFunc(r.students, func(a, b Student) int {
		if r.host.Theme.Present && l != nil {
			p, q := a.Progress[l.Name], b.Progress[l.Name]
			return cmp.Or(q.Step-p.Step, l.Tally(q).Answered-l.Tally(p).Answered, cmp.Compare(p.Seed, q.Seed))
		}
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	if at := slices.IndexFunc(r.students, func(s Student) bool { return s.Number == r.number }); at >= 0 {
		r.row = at
	}
	r.move(0)
	if !r.ticking { // time alone can make a student stuck
		r.ticking = true
		r.host.Jobs.After(15*time.Second, func() { r.ticking = false })
	}
}

func (r *roster) move(by int) {
	r.row = max(0, min(r.row+by, len(r.students)-1))
	if len(r.students) > 0 {
		r.number = r.students[r.row].Number
	}
}

func (r *roster) nameOf(s Student) string {
	if s.Name == "" {
		return fmt.Sprint("Student ", s.Number)
	}
	var all []marks.Student
	for _, other := range r.students {
		all = append(all, other.Student)
	}
	return s.NameAmong(all)
}

func isStuck(s Student, l *lesson.Lesson) bool {
	if l == nil || s.Away || s.Watching != OwnWork || s.At.Lesson != l.Name || s.At.Step >= len(l.Steps) {
		return false
	}
	step, a := &l.Steps[s.At.Step], s.Answer(l, s.At.Step)
	retrying := step.Number != "" && a.Result == lesson.Wrong && !a.Mended
	return retrying && a.Tries >= stuckTries || (retrying || step.IsMarked() && !a.Answered()) && s.For >= stuckAfter
}

func statusOf(s Student, l *lesson.Lesson, due time.Time) doc.Span {
	overdue := 0
	if l != nil && !isStuck(s, l) {
		overdue, _ = s.Overdue(l, due)
	}
	switch finished := l != nil && s.Progress[l.Name].Finished; {
	case !s.Came():
		return doc.Span{Text: "not come yet", Ink: doc.Muted}
	case overdue > 0:
		return doc.Span{Text: fmt.Sprint(overdue, " overdue", ui.Either(s.Away, ", away", "")), Ink: doc.Warn}
	case finished && s.Away:
		return doc.Span{Text: "done, away", Ink: doc.Good}
	case s.Away:
		return doc.Span{Text: "away", Ink: doc.Muted}
	case isStuck(s, l) && s.For < stuckAfter:
		return doc.Span{Text: fmt.Sprintf("stuck, %d tries", s.Answer(l, s.At.Step).Tries), Ink: doc.Warn}
	case isStuck(s, l):
		return doc.Span{Text: fmt.Sprintf("stuck, %d min", int(s.For.Minutes())), Ink: doc.Warn}
	case finished:
		return doc.Span{Text: "done", Ink: doc.Good}
	case s.Watching == TheTeacher:
		return doc.Span{Text: "following"}
	case s.Watching == ThePlot:
		return doc.Span{Text: "class plot"}
	case l != nil && s.Name == "":
		return doc.Span{Text: "giving a name", Ink: doc.Muted}
	case s.At.Lesson == "":
		return doc.Span{Text: "exploring"}
	case l == nil || s.At.Lesson != l.Name:
		return doc.Span{Text: "other lesson"}
	}
	return doc.Span{}
}

// resultOnShow gives no verdict on a projector, where the count of right answers would pick out the right choice in
// the tally.
func (r *roster) resultOnShow(a lesson.Answer) lesson.Result {
	if r.host.Theme.Present && a.Answered() {
		return lesson.Given
	}
	return a.Result
}

func (r *roster) grid(l *lesson.Lesson) *views.Roster {
	grid := &views.Roster{Title: "Roster", Legend: rosterLegend, Row: r.row, Step: r.step,
		MarksRow: !r.host.Theme.Present}
	if l != nil {
		grid.Title, grid.Steps = "Roster: "+format.Name(l.Title), len(l.Steps)
	}
	var away, stuck int
	for _, s := range r.students {
		row := views.RosterRow{Name: "a student", Status: statusOf(s, l, r.state.Due), At: -1}
		if !r.host.Theme.Present {
			row.Name = r.nameOf(s)
		}
		if !r.host.Theme.Present && l != nil && s.Came() {
			tally := s.Tally(l)
			row.Score = format.Datum(tally.Points) + "/" + format.Datum(tally.Possible) +
				ui.Either(tally.Unmarked > 0, "?", "")
		}
		for step := range grid.Steps {
			row.Marks, row.Reached = append(row.Marks, resultMarks[r.resultOnShow(s.Answer(l, step))]),
				s.Progress[l.Name].Step
		}
		if l != nil && s.At.Lesson == l.Name {
			row.At = s.At.Step
		}
		if s.Away {
			away++
		}
		if isStuck(s, l) {
			stuck++
		}
		grid.Rows = append(grid.Rows, row)
	}
	grid.Note = fmt.Sprintf("%d in, %d away, %d stuck", len(r.students)-away, away, stuck)
	return grid
}

// Compose implements [ui.Dialog].
func (r *roster) Compose(o *ui.Overlay) {
	h, l, state := o.Host, r.chosenLesson(), &r.state
	r.refresh(l)
	grid := r.grid(l)
	grid.Box, o.Esc = o.Area, "close"
	o.Add(grid)
	if l != nil {
		below := r.stepPanel(l, o.Area)
		grid.Box, below.Box = o.Area.SplitY(o.Area.H - min(o.Area.H/2, max(6, below.Height(o.Theme))))
		o.Add(below)
		o.Hint("←→", "step")
		o.On("enter", "answers", func() { h.Show(&answerList{roster: r}) })
	}
	o.Steer(func(step ui.Step) {
		across, up := step.Times(10)
		r.step += across
		r.move(-up)
	})
	o.OnClick(grid.Box, func(x, y int) {
		if row, ok := grid.RowAt(x, y); ok {
			r.move(row - r.row)
		}
	})
	o.On("P", "projector", h.TogglePresenting)
	joining := ui.Either(state.Closed, "open joining", "close joining")
	o.On("o", ui.Either(state.Listed, "", joining), r.toggleJoining)
	o.On("tab", ui.Either(len(state.Lessons) > 1, "lesson", ""), func() { r.lesson++ })
	o.On("s", "set lesson", r.chooseLesson)
	o.On("G q", "", h.Close)
	o.On("v", "",
		r.withStudent(func(s Student) { h.Show(&watching{member: r.Member, number: s.Number, name: r.nameOf(s)}) }))
	o.On("c", "", r.withStudent(r.sayCode))
	o.On("x", "", r.withStudent(r.askToRemove))
	if !o.Theme.Present && len(r.students) > 0 && h.Notice.Text == "" { // the footer has no room for these
		h.Sayf("v shows the chosen student's screen%s, and x removes them.",
			ui.Either(state.Listed, "", ", c gives their code"))
	}
}

func (r *roster) toggleJoining() {
	if r.state.Listed {
		r.host.Warn("Only those on the class list can come in. To add someone, resume the class with a newer list.")
		return
	}
	closed := !r.state.Closed
	r.room.CloseJoining(closed)
	if closed {
		r.host.Sayf("Joining is closed, with %s on the roster. For a latecomer, o opens it again.",
			format.Plural(len(r.students), "student"))
	} else {
		r.host.Say("Anyone with the join code can join again.")
	}
}

// withStudent is what a key does to the chosen student.
func (r *roster) withStudent(do func(Student)) func() {
	return func() {
		if r.host.Theme.Present {
			r.host.Warn("That would put a student's name on the projector. P stops presenting.")
		} else if len(r.students) > 0 {
			do(r.students[r.row])
		}
	}
}

func (r *roster) sayCode(s Student) {
	if r.state.Listed {
		r.host.Say("The codes of a class list are never on this screen. fulcrum marks --codes prints them.")
		return
	}
	if s.Code == "" {
		r.host.Warn(r.nameOf(s) + " was away while too many others were, and their code has lapsed. " +
			"Their answers are kept.")
		return
	}
	r.host.Sayf("The personal code of %s is %s. Whoever has it can answer as them.",
		r.nameOf(s), s.Code)
}

func (r *roster) askToRemove(s Student) {
	p := dialog.Confirm(r.host, "Remove "+r.nameOf(s)+"?",
		"This disconnects them and ends their personal code. Their answers stay in the marks. ",
		"No", "Yes, remove them", func() { r.room.Remove(s.Number, false) })
	if r.state.Listed {
		p.Intro += "Resuming the class with a list that has them gives them a new code."
	} else {
		p.Intro += "With the join code they could come in again."
		p.Add("c", "Yes, and change the join code", "", func() { r.room.Remove(s.Number, true) })
	}
}

var resultMarks = map[lesson.Result]doc.Span{
	lesson.Right: {"✓", doc.Good}, lesson.Wrong: {"x", doc.Warn}, lesson.Hinted: {"h", doc.Key},
	lesson.Revealed: {"r", doc.Warn}, lesson.Skipped: {"s", doc.Warn}, lesson.Late: {"l", doc.Key},
	lesson.Given: {"a", doc.Good},
}

const rosterLegend = "✓ right  x wrong  h hinted  r revealed  s skipped  l late  a answered"
