package job

import (
	"context"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/parallel"
)

// Progress is told how far work has got, from any goroutine. total is 0 if it is unknown.
type Progress = func(done, total int64)

// Work runs off the event loop, and must read only values that never change. If it is long, it calls
// [parallel.Yield] between its steps. What it returns is called on the event loop, unless the job was cancelled.
type Work func(context.Context, Progress) (then func())

// Job is work in the background, which is charged to its user and can be cancelled.
// Its methods belong to the event loop.
type Job struct {
	runner                 *Runner
	done, total            atomic.Int64
	cancel                 context.CancelFunc
	running, watched, slow bool
}

// Start begins work.
func (r *Runner) Start(work Work) *Job { return r.start(work, false) }

// start can call what work returns even if the job was cancelled.
func (r *Runner) start(work Work, evenIfCancelled bool) *Job {
	ctx, cancel := context.WithCancel(r.ctx)
	j, collect := &Job{runner: r, cancel: cancel, running: true}, r.collect
	run := func() Done {
		var then func()
		collect()
		parallel.Charge(ctx, func(ctx context.Context) { then = work(ctx, j.report) })
		return func() {
			wanted := j.running || evenIfCancelled
			j.Cancel() // which frees the context
			if wanted {
				then()
			}
		}
	}
	if r.Inline {
		run()()
	} else {
		r.Send(func() tea.Msg { return run() })
	}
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

// The wait before a job counts as slow, and between redraws after that.
const slowAfter, redrawEvery = 200 * time.Millisecond, 100 * time.Millisecond

// Watch starts timing the job, unless that has begun. Once it is slow the page is composed ten
// times a second, so that its progress shows.
func (j *Job) Watch() *Job {
	var redraw func()
	redraw = func() {
		if j.running {
			j.slow = true
			j.runner.After(redrawEvery, redraw)
		}
	}
	if j.running && !j.watched {
		j.watched = true
		j.runner.After(slowAfter, redraw)
	}
	return j
}

// Slow reports whether the job has been watched long enough for its progress to be worth showing.
func (j *Job) Slow() bool { return j.slow }

// Cancel tells the work to stop, and discards its result.
func (j *Job) Cancel() {
	j.running = false
	j.cancel()
}
