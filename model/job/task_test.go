package job

import (
	"context"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

func TestATaskRestartsOnlyASlowJob(t *testing.T) {
	r := NewRunner(t.Context())
	var timers []func()
	r.Timer = func(_ time.Duration, then func()) tea.Cmd {
		timers = append(timers, then)
		return nil
	}
	var task Task[int, int]
	cancelled := map[int]bool{}
	get := func(key int) (int, bool) {
		return task.Get(r, key, false, func(ctx context.Context, _ func(done, total int64)) int {
			cancelled[key] = ctx.Err() != nil
			return 10 * key
		})
	}
	get(1)
	get(2) // the first is not yet slow, so it goes on
	timers[0]()
	get(3)
	for _, command := range r.commands {
		if command != nil {
			command().(Done)()
		}
	}
	if value, fresh := get(3); value != 30 || !fresh || len(cancelled) != 2 || !cancelled[1] || cancelled[3] {
		t.Errorf("got %d, fresh %v, after the jobs %v", value, fresh, cancelled)
	}
}
