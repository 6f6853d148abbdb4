package classroom

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"fulcrum/internal/lesson/marks"
	"fulcrum/model"
	"fulcrum/model/class"
)

var (
	errFull     = errors.New("the classroom is full")
	errReplaced = errors.New("your personal code was used on another connection, and your work has gone there")
)

// student is known by their personal code alone. A user name means nothing.
type student struct {
	code string
	key  codeKey
	seed uint64 // of their samples

	// The room's lock guards these.
	work  *model.Session // as of the last checkpoint or visit
	marks marks.Student
	at    class.Position
	since time.Time // when they got there
	seat  *seat     // nil while they are away
	void  bool      // their code no longer works

	// The register's lock guards these.
	latest  *visit // nil while they are away
	address string
}

func newStudent() *student {
	code := newCode(personalCodeLength)
	return &student{code: code, key: keyOf(code), seed: 1 + rand.Uint64N(1<<52)}
}

// visit is one stay of a student's.
type visit struct {
	student *student
	end     context.CancelCauseFunc
	over    chan struct{} // closed once its work has been handed back
}

// register is who is in, and whose work is waiting for them.
type register struct {
	limits limits
	// forget is told of a student whose work is no longer kept.
	forget func(*student)

	mu      sync.Mutex
	known   map[codeKey]*student
	present int
	absent  []*student // the longest away first
}

func (r *register) find(key codeKey) *student {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.known[key]
}

// begin starts a visit, by a new student if who is nil. It ends any visit of
// theirs that still seems alive, and waits for its work.
func (r *register) begin(who *student, address string, end context.CancelCauseFunc) (*visit, error) {
	if who == nil {
		who = newStudent()
	}
	v := &visit{student: who, end: end, over: make(chan struct{})}
	earlier, err := r.note(v, address)
	if earlier != nil {
		earlier.end(errReplaced)
		<-earlier.over
	}
	return v, err
}

func (r *register) note(v *visit, address string) (earlier *visit, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	who := v.student
	earlier = who.latest
	if earlier == nil {
		if r.present >= r.limits.guests {
			return nil, errFull
		}
		r.present++
	}
	who.latest, who.address, r.known[who.key] = v, address, who
	r.absent = slices.DeleteFunc(r.absent, func(s *student) bool { return s == who })
	return earlier, nil
}

func (r *register) finish(v *visit) {
	defer close(v.over)
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.student.latest != v {
		return
	}
	v.student.latest = nil
	r.present--
	if r.known[v.student.key] == nil {
		return
	}
	r.absent = append(r.absent, v.student)
	if len(r.absent) > r.limits.absent {
		at := evictionIndex(r.absent, func(s *student) string { return s.address })
		delete(r.known, r.absent[at].key)
		r.forget(r.absent[at])
		r.absent = slices.Delete(r.absent, at, at+1)
	}
}

// expel ends a student's code, and their visit if they are in.
func (r *register) expel(who *student) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.known, who.key)
	r.absent = slices.DeleteFunc(r.absent, func(s *student) bool { return s == who })
	if who.latest != nil {
		who.latest.end(errRemoved)
	}
}
