package cli

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fulcrum/internal/terminal"
)

// progress is a bar on standard error, for work that takes a while.
type progress struct {
	done, total atomic.Int64
	describe    func(done, total int64) string
	// stop ends the bar and clears it.
	stop func()
}

func (p *progress) update(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

func (p *progress) line() string {
	return p.describe(p.done.Load(), p.total.Load()) + " (Ctrl-C cancels)"
}

func meter(done, total int64) string {
	const width = 30
	filled := int(min(done, total) * width / max(1, total))
	return "[" + strings.Repeat("#", filled) + strings.Repeat(".", width-filled) + "]"
}

func readingText(done, total int64) string {
	if total <= 0 {
		return fmt.Sprintf("reading: %d MB", done/1e6)
	}
	return fmt.Sprintf("reading %s %d of %d MB", meter(done, total), done/1e6, total/1e6)
}

func (a *app) startProgress(describe func(done, total int64) string) *progress {
	p := &progress{describe: describe, stop: func() {}}
	if !terminal.IsTerminal(a.stderr) {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		widest := 0
		for wait := 200 * time.Millisecond; ; wait = 100 * time.Millisecond {
			select {
			case <-time.After(wait):
				if p.done.Load() > 0 { // and not while someone is typing the data
					widest = max(widest, len(p.line()))
					fmt.Fprintf(a.stderr, "\r%-*s", widest, p.line())
				}
			case <-stopped:
				if widest > 0 {
					fmt.Fprintf(a.stderr, "\r%*s\r", widest, "")
				}
				return
			}
		}
	})
	p.stop = func() {
		close(stopped)
		drawing.Wait()
	}
	return p
}

// startWaiting counts the seconds of work that has no measure of its own.
func (a *app) startWaiting(doing string) (stop func()) {
	began := time.Now()
	bar := a.startProgress(func(int64, int64) string { return fmt.Sprintf("%s: %.1f s", doing, time.Since(began).Seconds()) })
	bar.update(1, 0)
	return bar.stop
}
