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
	})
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
		t.Errorf("the result is %d, running is %v, slow is %v, and %d redraws were asked for", result, j.Running(), j.Slow(), len(l.timers))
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
	get := func(key int) (int, bool) { return squares.Get(l.Runner, key, false, func() int { return key * key }) }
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
