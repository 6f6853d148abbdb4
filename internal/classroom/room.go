package classroom

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"fulcrum/internal/dataset"
	"fulcrum/internal/format"
	"fulcrum/model/class"
	"fulcrum/model/workbench"
)

// room is all that the people in a class share.
type room struct {
	invitation invitation
	taught     bool
	anyStale   chan struct{} // some seat has become stale

	mu        sync.Mutex
	teacher   *seat
	students  []*seat
	followers int
	scene     *class.Scene
	plot      *classPlot // nil until the teacher starts one
	// Newcomers get a clone of starting, which is made from opening. startingText describes it.
	opening      class.Opening
	starting     *dataset.Dataset
	startingText string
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
	r := &room{invitation: invited, taught: taught, anyStale: make(chan struct{}, 1)}
	r.teacher = r.newSeat(nil, class.RoomState{Teacher: true, Greeting: invited.greeting(), Details: invited.lines()})
	return r
}

func (r *room) newSeat(who *student, fixed class.RoomState) *seat {
	fixed.Taught = r.taught
	return &seat{room: r, student: who, changed: make(chan struct{}, 1), fixed: fixed}
}

func (r *room) enter(who *student) *seat {
	s := r.newSeat(who, class.RoomState{
		Greeting: fmt.Sprintf("Note your personal code, %s: as the password, it brings your work back if the link drops.", who.code),
		Banner:   []string{"your code " + who.code}, Details: comingBack(who.code),
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.students = append(r.students, s)
	r.markStale(r.teacher)
	return s
}

func (s *seat) leave() {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	s.watch(class.OwnWork)
	r.students = slices.DeleteFunc(r.students, func(other *seat) bool { return other == s })
	r.markStale(r.teacher)
}

func (s *seat) watch(now class.Watching) {
	r, was := s.room, s.watching
	s.watching = now
	if now == was {
		return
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
	state.Students, state.Followers, state.Scene, state.Plot = len(r.students), r.followers, r.scene, r.plot.seenBy(s.student)
	if s == r.teacher {
		count := format.Count(state.Students) + " in"
		if r.followers > 0 {
			count += fmt.Sprintf(", %d following", r.followers)
		}
		state.Banner = []string{r.invitation.command(), "code " + r.invitation.code, count}
		state.Details, state.Opening = append(slices.Clip(state.Details), r.startingText), r.opening
	}
	return state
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

func (s *seat) StartPlot(x, y string) (*class.Plot, error) {
	r := s.room
	if s != r.teacher {
		return nil, errOwnPoint
	}
	plot, err := newClassPlot(x, y)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.plot.seenBy(nil)
	if r.plot != nil {
		plot.hidden = r.plot.hidden
	}
	r.plot = plot
	r.markStale(r.teacher)
	r.markStale(r.students...)
	return old, nil
}

func (s *seat) FreezePlot(frozen bool) {
	s.changePlot(func(p *classPlot) { p.frozen = frozen })
}

func (s *seat) HideOnPlot(hidden workbench.Hidden) {
	s.changePlot(func(p *classPlot) { p.hidden = hidden })
}

// changePlot lets the teacher, and nobody else, change a setting of the class plot.
func (s *seat) changePlot(change func(*classPlot)) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s == r.teacher && r.plot != nil {
		change(r.plot)
		r.markWatchersStale(class.ThePlot)
	}
}

func (s *seat) EditPlot(of *dataset.Source, e dataset.Edit) (err error) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.plot == nil || r.plot.data.Source() != of:
		return errOldPlot
	case s == r.teacher:
		err = r.plot.moderate(e)
	default:
		err = r.plot.place(s.student, e)
	}
	if err == nil {
		r.markStale(r.teacher) // who keeps the plot, whatever is on the screen
		r.markWatchersStale(class.ThePlot)
	}
	return err
}

func (r *room) markWatchersStale(of class.Watching) {
	for _, s := range r.students {
		if s.watching == of {
			r.markStale(s)
		}
	}
}

func (r *room) markStale(seats ...*seat) {
	for _, s := range seats {
		if !s.stale {
			s.stale = true
			notify(r.anyStale)
		}
	}
}

// However fast the room changes, a seat is woken once in a round at most, and
// seats are woken one after another. So redrawing for others takes a bounded
// share of the machine, and never comes in a burst ahead of someone's own key.
const shortestRound, betweenSeats = time.Second / 30, time.Millisecond

// wakeSeats tells stale seats to look again, until ctx ends.
func (r *room) wakeSeats(ctx context.Context) {
	for {
		select {
		case <-r.anyStale:
		case <-ctx.Done():
			return
		}
		started := time.Now()
		r.mu.Lock()
		seats := append([]*seat{r.teacher}, r.students...)
		r.mu.Unlock()
		for _, s := range seats {
			if s.isDue() {
				notify(s.changed)
				sleep(ctx, betweenSeats)
			}
		}
		sleep(ctx, shortestRound-time.Since(started))
	}
}

// plotPause, for each student who is in, is how long a view of the class plot may
// lag. One who is busy moving a point sees the others' with their own, at no cost.
const plotPause = 2 * time.Millisecond

func (s *seat) isDue() bool {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.stale && s != r.teacher && s.watching == class.ThePlot && time.Since(s.looked) < plotPause*time.Duration(len(r.students)) {
		notify(r.anyStale) // for a later round
		return false
	}
	return s.stale
}

// notify leaves a signal in a channel of capacity one without waiting.
func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func sleep(ctx context.Context, wait time.Duration) {
	if wait <= 0 {
		return
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}
