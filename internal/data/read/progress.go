package read

import "sync"

// progress reports a count of bytes that only rises, one call at a time.
type progress struct {
	mu          sync.Mutex
	report      func(done, total int64)
	total       int64 // 0 if unknown
	cut, parsed int64
}

func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	switch {
	case p.report == nil:
	case p.total == 0:
		p.report(p.cut, 0)
	default: // a file is read once to cut it and once to parse it, which takes longer
		p.report(min(p.total, (p.cut+3*p.parsed)/4), p.total)
	}
}

func (p *progress) start(total int64) { p.update(func() { p.total = total }) }

func (p *progress) add(cut, parsed int) {
	p.update(func() { p.cut, p.parsed = p.cut+int64(cut), p.parsed+int64(parsed) })
}

func (p *progress) finish() { p.update(func() { p.parsed = 2 * p.total }) }

// stop ends the reports, since a cancelled read may outlive the call to Table.
func (p *progress) stop() { p.update(func() { p.report = nil }) }
