package classroom

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/terminal/display"
	"fulcrum/model"
	"fulcrum/model/class"
)

// room is all that the people in a class share.
type room struct {
	taught                    bool
	showsAnswers, marksClosed bool          // see Config.ShowAnswers
	anyStale                  chan struct{} // some seat has become stale
	anyUnkept                 chan struct{}
	started                   time.Time
	resumed                   string // says which class this carries on, if any
	name                      string
	due                       time.Time      // zero if answers are never overdue
	headings                  marks.Headings // of the class list; nil without one
	readLesson                func(context.Context, string) (*lesson.Lesson, error)
	expel                     func(*student)

	mu         sync.Mutex
	invitation invitation
	closed     bool // to newcomers
	teacher    *seat
	students   []*seat
	followers  int
	scene      *class.Scene
	plot       *classPlot // nil until the teacher starts one
	// Newcomers get a clone of starting, which is made from opening. startingText describes it.
	opening      class.Opening
	starting     *dataset.Dataset
	startingText string

	lessons  []*lesson.Lesson // never changed in place
	enrolled []*student       // in order of arrival, whether they are in or not
	arrivals int
	votes    []string // the questions so far
	vote     *vote    // nil unless one is on show
	// The teacher is looking at watched, whose screen is mirror when drawn in watchLook.
	watched   *student
	watchLook display.Look
	mirror    *display.Grid

	unkept  unkept
	notKept bool // the last write failed
}

// seat is one explorer's place in the room. It is a [class.Room].
type seat struct {
	room    *room
	student *student // nil for the teacher
	changed chan struct{}
	fixed   class.RoomState // what never changes

	// The room's lock guards these.
	watching class.Watching
	stale    bool      // something that shows has changed since State
	looked   time.Time // the last State
}

func newRoom(invited invitation, taught bool) *room {
	r := &room{
		invitation: invited, taught: taught, started: time.Now(),
		anyStale: make(chan struct{}, 1), anyUnkept: make(chan struct{}, 1),
	}
	r.teacher = r.newSeat(nil, class.RoomState{Teacher: true})
	return r
}

func (r *room) newSeat(who *student, fixed class.RoomState) *seat {
	fixed.Taught = r.taught
	return &seat{room: r, student: who, changed: make(chan struct{}, 1), fixed: fixed}
}

// admits says why a student cannot come in, if they cannot.
func (r *room) admits(who *student) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case who.marks.Removed:
		return errRemoved
	case who.marks.Number == 0 && r.closed:
		return errClosed
	case who.marks.Number == 0 && len(r.enrolled) >= maxEnrolled:
		return errFull
	}
	return nil
}

// earlier is what a student has left from other visits.
func (r *room) earlier(who *student) (*model.Session, map[string]lesson.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return who.work, who.marks.Progress
}

// holdsAnswers is true while someone could see a set lesson's answers under one name, and then join again to give them.
func (r *room) holdsAnswers() bool { return len(r.lessons) > 0 && !r.closed && !r.showsAnswers }

func (r *room) isJoinCode(key codeKey) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return key == keyOf(r.invitation.code) && !r.listed()
}

func (r *room) enter(who *student) *seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.newSeat(who, r.welcome(who))
	r.students, who.seat, who.void, who.at = append(r.students, s), s, false, class.Position{}
	if !slices.Contains(r.enrolled, who) {
		r.arrivals++
		who.marks.Number, r.enrolled = r.arrivals, append(r.enrolled, who)
	}
	if !who.marks.Came() {
		who.marks.Joined = time.Now().Truncate(time.Second)
	}
	r.noteChange(unkept{class: true})
	r.markStale(r.teacher)
	return s
}

func (s *seat) leave() {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	s.watch(class.OwnWork)
	s.student.seat = nil
	if r.watched == s.student {
		r.mirror = nil
	}
	r.students = slices.DeleteFunc(r.students, func(other *seat) bool { return other == s })
	r.markStale(r.teacher)
}

func (s *seat) watch(now class.Watching) {
	r, was := s.room, s.watching
	s.watching = now
	if now == was {
		return
	}
	if s != r.teacher && r.teacher.watching == class.TheRoster {
		r.markStale(r.teacher)
	}
	if now == class.TheTeacher {
		r.followers++
		r.markStale(r.teacher)
	}
	if was == class.TheTeacher {
		r.followers--
		if r.followers == 0 {
			r.scene = nil // the teacher stops sending them, so it would go stale
		}
		r.markStale(r.teacher)
	}
}

func (s *seat) Changed() <-chan struct{} { return s.changed }

func (s *seat) State(watching class.Watching) class.RoomState {
	r, state := s.room, s.fixed
	r.mu.Lock()
	defer r.mu.Unlock()
	s.watch(watching)
	s.stale, s.looked = false, time.Now()
	state.Students, state.Followers, state.Scene, state.Plot = len(r.students), r.followers,
		r.scene, r.plot.seenBy(s.student)
	state.Lessons, state.Vote = r.lessons, r.vote.seenBy(s.student)
	state.Closed, state.HoldsAnswers, state.MarksClosed = r.closed, r.holdsAnswers(), r.marksClosed
	state.Listed, state.Due = r.listed(), r.due
	if s != r.teacher {
		state.Name, state.Marks = s.student.marks.Name, s.student.marks.Marks
		if !r.due.IsZero() && !r.marksClosed {
			state.Banner = slices.Concat([]string{r.dueText()}, state.Banner)
		}
		if r.watched == s.student {
			state.Watched = new(r.watchLook)
		}
	} else {
		count := format.Count(state.Students) + " in"
		if r.followers > 0 {
			count += fmt.Sprintf(", %d following", r.followers)
		}
		state.Banner = []string{r.invitation.command(), "code " + r.invitation.code, count}
		if r.listed() {
			state.Banner[1] = "listed students only"
		} else if r.closed {
			state.Banner[1] = "joining closed"
		}
		if r.notKept {
			state.Banner = slices.Insert(state.Banner, 0, "ANSWERS ARE NOT BEING KEPT ON DISK")
		}
		state.Greeting = strings.TrimSpace(r.resumed + " " + r.invitation.greeting())
		state.Details, state.Opening, state.Mirrored = r.details(), r.opening, r.mirror
	}
	return state
}

func (r *room) details() []string {
	password := "Join code (the password): " + r.invitation.code
	if r.listed() {
		password = "Password: each student's own code, which `fulcrum marks --codes` prints"
	} else if r.closed {
		password = "Password: each student's personal code"
	}
	lines := append(r.invitation.lines(password), r.startingText)
	for _, l := range r.lessons {
		lines = append(lines, "Lesson set: "+format.Name(l.Title))
	}
	if !r.due.IsZero() {
		lines = append(lines, "Answers are "+r.dueText()+".")
	}
	if r.marksClosed {
		lines = append(lines, "Marks are closed: students can go over their answers, and no new one is recorded. "+
			"To record more, resume without --show-answers.")
	}
	switch {
	case r.listed() && len(r.lessons) > 0:
		lines = append(lines, "Only those on the class list can come in. The lesson opens first, ahead of those data.")
	case r.listed():
		lines = append(lines, "Only those on the class list can come in.")
	case r.closed && r.taught:
		lines = append(lines, "Joining is closed, so only personal codes let anyone in. To open it, "+
			"press o in the roster.")
	case r.closed:
		lines = append(lines, "Joining is closed, so only personal codes let anyone in. "+
			"To open it, resume without --headless and press o in the roster.")
	case r.holdsAnswers() && r.taught:
		lines = append(lines, "Students get no hints or right answers until you close joining in the roster.")
	case r.holdsAnswers():
		lines = append(lines, "Students get no hints or right answers, since anyone can join twice. "+
			"To go over their answers afterwards, resume the class with --show-answers.")
	}
	if r.resumed != "" {
		lines = append(lines, r.resumed+" Each comes back with their personal code.")
	}
	return lines
}

func (s *seat) Show(scene *class.Scene) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s == r.teacher && r.followers > 0 {
		r.scene = scene
		r.markWatchersStale(class.TheTeacher)
	}
}
