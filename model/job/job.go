package job

import (
	"context"
	"sync/atomic"
	"time"
)

// Work runs off the event loop. It should stop soon after ctx ends, and may call
// progress from any goroutine, with a total of 0 if that is unknown. What it
// returns is called on the event loop, unless the job was cancelled.
type Work func(ctx context.Context, progress func(done, total int64)) (then func())

// Job is work that reports its progress and can be cancelled. Its methods belong to the event loop.
type Job struct {
	done, total atomic.Int64
	cancel      context.CancelFunc
	running     bool
	slow        bool
}

// The wait before a job counts as slow, and between redraws after that.
const slowAfter, redrawEvery = 200 * time.Millisecond, 100 * time.Millisecond

// Start begins work. While it is slow the page is composed ten times a second, so that its progress shows.
func (r *Runner) Start(work Work) *Job {
	ctx, cancel := context.WithCancel(r.ctx)
	j := &Job{cancel: cancel, running: true}
	var redraw func()
	redraw = func() {
		if j.running {
			j.slow = true
			r.After(redrawEvery, redraw)
		}
	}
	r.After(slowAfter, redraw)
	r.Background(func() func() {
		defer cancel()
		then := work(ctx, j.report)
		return func() {
			if j.running {
				j.running = false
				then()
			}
		}
	})
	return j
}

func (j *Job) report(done, total int64) {
	j.done.Store(done)
	j.total.Store(total)
}

// Progress is what the work last reported.
func (j *Job) Progress() (done, total int64) { return j.done.Load(), j.total.Load() }

// Running reports whether the job has neither ended nor been cancelled.
func (j *Job) Running() bool { return j.running }

// Slow reports whether the job has run long enough for its progress to be worth showing.
func (j *Job) Slow() bool { return j.slow }

// Cancel tells the work to stop, and discards its result.
func (j *Job) Cancel() {
	j.running = false
	j.cancel()
}
