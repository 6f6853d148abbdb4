package table

import (
	"context"
	"io"
	"sync"
)

// progress reports a count of bytes that only rises, one call at a time.
type progress struct {
	mu     sync.Mutex
	report func(done, total int64)
	total  int64 // 0 if unknown
	read   int64
	done   int64 // bytes parsed
}

func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change(); p.report == nil {
		return
	}
	if p.total == 0 {
		p.report(p.read, 0)
		return
	}
	// A file is read once to cut it and once to parse it, which takes longer.
	p.report(min(p.total, (p.read+3*p.done)/4), p.total)
}

func (p *progress) parsed(n int) { p.update(func() { p.done += int64(n) }) }

func (p *progress) finish() { p.update(func() { p.done = 2 * p.total }) }

// stop ends the reports, since a cancelled read may outlive the call to Read.
func (p *progress) stop() { p.update(func() { p.report = nil }) }

// meteredReader counts what is read, and stops when the context ends.
type meteredReader struct {
	ctx      context.Context
	input    io.Reader
	progress *progress
}

func (m meteredReader) Read(buffer []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.input.Read(buffer)
	m.progress.update(func() { m.progress.read += int64(n) })
	return n, err
}
