package classroom

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/class"
)

var (
	errTeacherOnly = errors.New("only the teacher can do that")
	errRemoved     = errors.New("the teacher has removed you from the class")
	errClosed      = errors.New("the teacher has closed joining: give your personal code as the password, " +
		"or ask them to let you in")
)

// change makes a change to what is kept and shown in the roster. It returns do's refusal.
func (r *room) change(do func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := do(); err != nil {
		return err
	}
	r.noteChange(unkept{class: true})
	if r.teacher.watching == class.TheRoster {
		r.markStale(r.teacher)
	}
	return nil
}

// apply calls [room.change] with a change that cannot fail.
func (r *room) apply(do func()) {
	_ = r.change(func() error {
		do()
		return nil
	})
}

func (s *seat) SetName(name string) error {
	name = strings.Join(strings.Fields(format.Clean(name)), " ")
	if length := len([]rune(name)); length == 0 || length > class.LongestName || format.Width(name) == 0 {
		return fmt.Errorf("give a name of up to %d characters", class.LongestName)
	}
	return s.room.change(func() error {
		if s.student != nil && !s.room.listed() {
			s.student.marks.Name = name
		}
		return nil
	})
}

func (s *seat) Report(at class.Position, progress map[string]lesson.Progress) {
	s.room.apply(func() {
		if who := s.student; who != nil && !who.void {
			if who.at != at {
				who.at, who.since = at, time.Now()
			}
			who.marks.Record(s.room.lessons, progress, time.Now().Truncate(time.Second))
		}
	})
}

func (s *seat) ReadLesson(ctx context.Context, name string) (*lesson.Lesson, error) {
	if s != s.room.teacher || s.room.readLesson == nil {
		return nil, errTeacherOnly
	}
	return s.room.readLesson(ctx, name)
}

func (s *seat) SetLesson(l *lesson.Lesson) error {
	r := s.room
	if s != r.teacher {
		return errTeacherOnly
	}
	for _, step := range l.Steps {
		if step.File != nil && step.File.Source().Table.Rows > class.MaxRows {
			return fmt.Errorf("%s has more than the %s rows that a classroom takes",
				format.Name(step.Data), format.Count(class.MaxRows))
		}
	}
	return r.change(func() error {
		at := slices.IndexFunc(r.lessons, func(set *lesson.Lesson) bool { return set.ShortName() == l.ShortName() })
		source, _ := lesson.Source(l.Name)
		switch {
		// A class keeps a built-in lesson as it was when it was set.
		case at >= 0 && (bytes.Equal(r.lessons[at].Text, l.Text) || r.lessons[at].Name == l.Name && source != nil):
			return nil
		case at >= 0:
			return fmt.Errorf("another lesson named %s is already set, and has its answers; rename this file",
				format.Name(l.ShortName()))
		case r.marksClosed:
			return errors.New("this class's marks are closed; to set another lesson, resume it without --show-answers")
		case len(r.lessons) >= maxLessons:
			return fmt.Errorf("a class can have at most %d lessons", maxLessons)
		}
		r.lessons = append(slices.Clip(r.lessons), l)
		r.markStale(r.teacher)
		r.markStale(r.students...)
		return nil
	})
}

func (s *seat) CloseJoining(closed bool) {
	r := s.room
	r.apply(func() {
		if s == r.teacher && !r.listed() {
			r.closed = closed
			r.markStale(r.students...)
		}
	})
}

func (s *seat) Roster() (roster []class.Student) {
	r := s.room
	if s != r.teacher {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, who := range r.enrolled {
		if who.marks.Removed {
			continue
		}
		row := class.Student{Student: who.marks, At: who.at, For: time.Since(who.since), Away: who.seat == nil}
		if !who.void && !r.listed() {
			row.Code = who.code
		}
		if who.seat != nil {
			row.Watching = who.seat.watching
		}
		roster = append(roster, row)
	}
	return roster
}

// numbered finds a student by their number, or gives nil.
func numbered(enrolled []*student, number int) *student {
	if at := slices.IndexFunc(enrolled, func(who *student) bool { return who.marks.Number == number }); at >= 0 {
		return enrolled[at]
	}
	return nil
}

func (s *seat) LookAt(number int, look display.Look) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s != r.teacher {
		return
	}
	was := r.watched
	r.watched, r.watchLook, r.mirror = numbered(r.enrolled, number), look, nil
	for _, who := range []*student{was, r.watched} {
		if who != nil && who.seat != nil {
			r.markStale(who.seat)
		}
	}
}

func (s *seat) Mirror(frame *display.Grid) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.student != nil && s.student == r.watched {
		r.mirror = frame
		r.markStale(r.teacher)
	}
}

func (s *seat) Remove(number int, newJoinCode bool) {
	r := s.room
	var who *student
	r.apply(func() {
		if s != r.teacher {
			return
		}
		who = numbered(r.enrolled, number)
		if who != nil {
			who.marks.Removed, who.void = true, true
		}
		if newJoinCode {
			r.invitation.code = newCode(joinCodeLength)
		}
		if r.vote != nil {
			delete(r.vote.ballots, who)
			r.vote.sorted = nil
		}
	})
	if who != nil {
		r.expel(who)
	}
}

// forget ends a student's code and lets go of their work. Their row stays if there is anything in it to mark.
func (r *room) forget(who *student) {
	r.apply(func() {
		who.void, who.work = true, nil
		answered := func(l *lesson.Lesson) bool { return len(who.marks.Progress[l.Name].Answers) > 0 }
		if len(who.marks.Votes) == 0 && !slices.ContainsFunc(r.lessons, answered) {
			r.enrolled = slices.DeleteFunc(r.enrolled, func(other *student) bool { return other == who })
		}
	})
}
