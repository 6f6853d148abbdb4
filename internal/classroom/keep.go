package classroom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/archive"
	"fulcrum/model"
)

// An edit reaches the disk within the sum of these, and the time that a write takes. An answer needs only the second.
const checkpointWait, writePause = 400 * time.Millisecond, 300 * time.Millisecond

// unkept is what has changed since the class was last written.
type unkept struct{ class, work bool }

// noteChange must be called with the lock held.
func (r *room) noteChange(change unkept) {
	r.unkept = unkept{r.unkept.class || change.class, r.unkept.work || change.work}
	notify(r.anyUnkept)
}

func (r *room) keepWork(who *student, work *model.Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	who.work = work
	r.noteChange(unkept{work: true})
}

// snapshot is the class at one moment. Nothing in it changes afterwards.
type snapshot struct {
	unkept
	record   archive.Class
	lessons  []*lesson.Lesson
	starting *dataset.Dataset
	sessions map[int]*archive.Work
}

func (r *room) takeUnkept() snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := snapshot{unkept: r.unkept, lessons: r.lessons, starting: r.starting, sessions: map[int]*archive.Work{},
		record: archive.Class{
			Started: r.started, JoinCode: r.invitation.code, Closed: r.closed, Votes: slices.Clip(r.votes),
			Name: r.name, Due: r.due, Headings: r.headings,
			Plot:        r.plot.stored(r.enrolled),
			OpeningText: r.startingText, Practice: r.showsAnswers && !r.marksClosed,
		}}
	r.unkept = unkept{}
	for _, who := range r.enrolled {
		stored := archive.Student{Student: who.marks, Seed: who.seed}
		if !who.void {
			stored.Code = who.code
		}
		s.record.Students = append(s.record.Students, stored)
		if who.work != nil && !who.void {
			s.sessions[who.marks.Number] = (*archive.Work)(who.work)
		}
	}
	return s
}

// keepClass writes what has changed. A class that nobody has joined is not kept, so it cannot displace the latest
// real one.
func (s *Server) keepClass() (err error) {
	now := s.room.takeUnkept()
	if s.folder == nil && len(now.record.Students) == 0 {
		return nil
	}
	if s.folder == nil {
		s.folder, err = archive.Create(s.config.Store, now.record.Started)
	}
	if err == nil && now.class {
		err = s.folder.WriteClass(now.record, now.lessons, now.starting)
	}
	if err == nil && now.work {
		err = s.folder.WriteWork(now.sessions)
	}
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if failing := err != nil; failing != s.room.notKept {
		s.room.notKept = failing
		s.room.markStale(s.room.teacher)
	}
	if err != nil {
		s.room.noteChange(now.unkept) // to try again
		return fmt.Errorf("the class is not being kept: %w", err)
	}
	return nil
}

// keepAsItChanges runs keep after each signal or tick, and reports the first of each run of failures.
func (s *Server) keepAsItChanges(changed <-chan struct{}, ticks <-chan time.Time, keep func() error) {
	var failing error
	for {
		select {
		case <-changed:
		case <-ticks:
		case <-s.ctx.Done():
			return
		}
		err := keep()
		if err != nil && failing == nil {
			s.config.Report(err)
		}
		failing = err
		sleep(s.ctx, writePause)
	}
}

// resume takes up a stored class, with every student away. The server must not yet be serving.
func (s *Server) resume() (err error) {
	s.folder, err = archive.Find(s.config.Store, s.config.Resume)
	if err != nil {
		return err
	}
	if err := s.folder.Hold(); err != nil {
		return err
	}
	stored, err := s.folder.ReadClass()
	if err != nil {
		return err
	}
	r := s.room
	r.started, r.votes, r.closed = stored.Started, stored.Votes, stored.Closed
	r.name, r.due, r.headings = stored.Name, stored.Due, stored.Headings
	r.marksClosed = r.showsAnswers && !stored.Practice && len(stored.Lessons) > 0
	r.invitation.code = cmp.Or(s.config.JoinCode, stored.JoinCode)
	// The teacher may have withheld or deleted some of SOURCE.
	r.startingText, r.opening.Withheld = stored.OpeningText, true
	r.starting, err = s.folder.ReadOpening(stored)
	if err != nil {
		return fmt.Errorf("class %s: %w", s.folder.ID, err)
	}
	for _, set := range stored.Lessons {
		l, err := s.folder.ReadLesson(stored, set)
		if err != nil {
			return fmt.Errorf("class %s: %w", s.folder.ID, err)
		}
		r.lessons = append(r.lessons, l)
	}
	work, err := s.folder.ReadWork(func(w *archive.Work) error { return (*model.Session)(w).Check() })
	if err != nil {
		s.config.Report(err)
	}
	for _, was := range stored.Students {
		who := &student{
			code: was.Code, key: keyOf(was.Code), seed: was.Seed, marks: was.Student, void: was.Code == "",
			work: (*model.Session)(work[was.Number]),
		}
		r.enrolled, r.arrivals = append(r.enrolled, who), max(r.arrivals, was.Number)
		if !who.void {
			s.register.known[who.key], s.register.absent = who, append(s.register.absent, who)
		}
	}
	r.resumed = fmt.Sprintf("Resumed class %s, of %s.", cmp.Or(r.name, s.folder.ID),
		format.Plural(len(r.enrolled), "student"))
	r.plot, err = restorePlot(stored.Plot, r.enrolled)
	r.noteChange(unkept{true, true})
	return errors.Join(err, s.takeInMarks())
}
