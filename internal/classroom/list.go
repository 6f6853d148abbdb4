package classroom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fulcrum/internal/format"
	"fulcrum/internal/lesson/marks"
	"fulcrum/model/class"
)

// listed reports whether the class has a list. Its joining is then closed for good.
func (r *room) listed() bool { return r.headings != nil }

// enrol gives a code to each student on a list who has none. The server must not yet be serving.
func (s *Server) enrol(list *marks.List) error {
	r, before := s.room, s.room.enrolled
	switch {
	case s.config.Resume != "" && !r.listed():
		return errors.New("this class began without a list, so it cannot take one; start a new class")
	case r.listed() && !slices.Equal(r.headings, list.Headings):
		return fmt.Errorf("this class's list has the columns %s, and a newer one needs the same",
			strings.Join(r.headings, ", "))
	}
	r.headings, r.closed = list.Headings, true
	matched := map[*student]bool{}
	for _, row := range list.Rows {
		at := slices.IndexFunc(before, func(who *student) bool { return r.headings.Shared(who.marks.Listed, row) != "" })
		if at >= 0 && matched[before[at]] {
			return fmt.Errorf("two rows of the list have ids of %s", before[at].marks.Name)
		}
		who := newStudent()
		switch {
		case at < 0:
			r.arrivals++
			who.marks.Number, r.enrolled = r.arrivals, append(r.enrolled, who)
		case before[at].void: // they were removed, so they get their answers back under a new code
			before[at].code, before[at].key, before[at].void = who.code, who.key, false
			fallthrough
		default:
			who = before[at]
		}
		who.marks.Listed, who.marks.Removed, matched[who] = row, false, true
		who.marks.Name = format.Cut(r.headings.Name(row), class.LongestName, "…")
		if s.register.known[who.key] == nil {
			s.register.known[who.key], s.register.absent = who, append(s.register.absent, who)
		}
	}
	if count := len(s.register.known); count > marks.MaxListed || len(r.enrolled) > maxEnrolled {
		return fmt.Errorf("the class would have %d students, and takes %d", count, marks.MaxListed)
	}
	if r.resumed != "" {
		r.resumed += fmt.Sprintf(" The list adds %s.", format.Plural(len(r.enrolled)-len(before), "student"))
	}
	if gone := len(s.register.known) - len(list.Rows); gone > 0 {
		r.resumed += fmt.Sprintf(" It lacks %d, who can still come in.", gone)
	}
	r.noteChange(unkept{class: true})
	return nil
}

// dueText says when answers are due, in the server's time zone; "" if they never are.
func (r *room) dueText() string {
	when := r.due.Local().Format("Mon 2 Jan 15:04 MST")
	switch {
	case r.due.IsZero():
		return ""
	case time.Now().After(r.due):
		return "overdue since " + when
	}
	return "due " + when
}

// marksPause is how often the points that `fulcrum marks` stores are looked for.
const marksPause = time.Second

// takeInMarks shows students and the roster any new points. Only the goroutine that keeps the class may call it.
func (s *Server) takeInMarks() error {
	if s.folder == nil || s.folder.MarksSize() == s.marksSize {
		return nil
	}
	s.marksSize = s.folder.MarksSize()
	given, err := s.folder.ReadMarks()
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, who := range r.enrolled {
		who.marks.Marks = given[who.marks.Number]
	}
	r.markStale(r.teacher)
	r.markStale(r.students...)
	return err
}
