package job

import (
	"context"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// loop plays the event loop's part, and holds timers back.
type loop struct {
	*Runner
	timers []func()
}

func newLoop(ctx context.Context) *loop {
	l := &loop{Runner: NewRunner(ctx)}
	l.Timer = func(_ time.Duration, then func()) tea.Cmd {
		l.timers = append(l.timers, then)
		return nil
	}
	return l
}

// launch starts the one job that is queued, and gives its message when it ends.
func (l *loop) launch() <-chan Done {
	ended, command := make(chan Done, 1), l.TakeCommands()
	go func() { ended <- command().(Done) }()
	return ended
}

func TestAJobReportsProgressAndThenItsResult(t *testing.T) {
	l, halfway, finish, result := newLoop(t.Context()), make(chan bool), make(chan bool), 0
	j := l.Start(func(_ context.Context, progress func(done, total int64)) func() {
		progress(5, 10)
		halfway <- true
		<-finish
		return func() { result = 42 }
	}).Watch()
	ended := l.launch()
	<-halfway
	if done, total := j.Progress(); done != 5 || total != 10 || !j.Running() || j.Slow() {
		t.Errorf("at %d of %d, running is %v and slow is %v", done, total, j.Running(), j.Slow())
	}
	l.timers[0]()
	close(finish)
	(<-ended)()
	l.timers[1]()
	if result != 42 || j.Running() || !j.Slow() || len(l.timers) != 2 {
		t.Errorf("the result is %d, running is %v, slow is %v, and %d redraws were asked for",
			result, j.Running(), j.Slow(), len(l.timers))
	}
}

func TestACancelledJobStopsAndGivesNoResult(t *testing.T) {
	l := newLoop(t.Context())
	j := l.Start(func(ctx context.Context, _ func(done, total int64)) func() {
		<-ctx.Done()
		return func() { t.Error("the result was used") }
	})
	ended := l.launch()
	j.Cancel()
	(<-ended)()
}

func TestAMemoRunsOneJobAtATimeAndNeverCallsAnOldResultFresh(t *testing.T) {
	l := newLoop(t.Context())
	var squares Memo[int, int]
	get := func(key int) (int, bool) { return squares.Get(l.Runner, key, Slow, func() int { return key * key }) }
	get(2)
	first := l.launch()
	get(3)
	if l.TakeCommands() != nil {
		t.Fatal("a second job was started")
	}
	(<-first)()
	if value, fresh := get(3); value != 4 || fresh {
		t.Errorf("got %d, fresh %v; want the stale 4", value, fresh)
	}
	(<-l.launch())()
	if value, fresh := get(3); value != 9 || !fresh || l.TakeCommands() != nil {
		t.Errorf("got %d, fresh %v; want 9 with no more work", value, fresh)
	}
}

// tens is a memo of ten times its key, whose work waits to be released.
type tens struct {
	Memo[int, int]
	*loop
	started, release chan struct{}
}

func newTens(t *testing.T) *tens {
	return &tens{loop: newLoop(t.Context()), started: make(chan struct{}, 1), release: make(chan struct{})}
}

// page asks for a key, as composing a page does.
func (m *tens) page(key int) (int, bool) {
	defer m.Sweep()
	return m.Run(m.Runner, key, Slow, func(ctx context.Context, _ Progress) (int, error) {
		m.started <- struct{}{}
		<-m.release
		return 10 * key, ctx.Err()
	})
}

func TestAMemoCancelsItsJobForAnOlderKeyOnlyOnceThatIsSlow(t *testing.T) {
	m := newTens(t)
	m.page(1)
	first := m.launch()
	<-m.started
	if m.page(2); !m.Running() {
		t.Fatal("a job was cancelled before it was slow")
	}
	m.timers[0]()
	if m.page(3); m.Running() || m.TakeCommands() != nil {
		t.Fatal("the slow job was not cancelled, or another began before it had stopped")
	}
	close(m.release)
	(<-first)()
	if value, _ := m.page(3); value != 0 {
		t.Errorf("the cancelled job left %d", value)
	}
	(<-m.launch())()
	if value, fresh := m.page(3); value != 30 || !fresh {
		t.Errorf("got %d, fresh %v", value, fresh)
	}
}

func TestAMemoThatAPageDoesNotAskForIsCancelled(t *testing.T) {
	m := newTens(t)
	m.page(1)
	m.Sweep()
	(<-m.launch())()
	if len(m.started) > 0 || m.Has(1) {
		t.Error("its work was done")
	}
}

func TestALateResultDoesNotDisplaceTheOneOnShow(t *testing.T) {
	l := newLoop(t.Context())
	var m Memo[int, int]
	m.Get(l.Runner, 1, Slow, func() int { return 10 })
	late := l.launch()
	m.Get(l.Runner, 2, AtOnce, func() int { return 20 })
	if (<-late)(); !m.Has(2) || m.Last() != 20 {
		t.Errorf("it has %d", m.Last())
	}
}
