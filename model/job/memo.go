package job

import (
	"fulcrum/internal/chart"
	"fulcrum/views"
)

// The most rows for which each kind of work takes only a few milliseconds, and
// so is done in the event loop.
const (
	QuickToBin  = 1_200_000
	QuickToWalk = 30_000
	QuickToSort = 3_000
	QuickToPair = 200
)

// Memo is a result that is worked out when its key changes.
type Memo[K comparable, V any] struct {
	key             K
	value           V
	filled, running bool
}

// Get returns the result for key, and true. Work that is not quick is done in
// the background, and until it ends Get returns the last result, and false.
//
// One job runs at a time and is never cancelled, since cancelling on each mouse
// event would starve the screen. When it ends the page is composed again, which
// asks for the newest key.
func (m *Memo[K, V]) Get(r *Runner, key K, quick bool, compute func() V) (V, bool) {
	switch {
	case m.Has(key):
	case quick || r.Inline:
		m.key, m.value, m.filled = key, compute(), true
	case !m.running:
		m.running = true
		r.Background(func() func() {
			value := compute()
			return func() { *m = Memo[K, V]{key: key, value: value, filled: true} }
		})
	}
	return m.value, m.Has(key)
}

// Current is Get for results that must not be shown stale: it gives the zero value until they are ready.
func (m *Memo[K, V]) Current(r *Runner, key K, quick bool, compute func() V) (value V) {
	if found, fresh := m.Get(r, key, quick, compute); fresh {
		return found
	}
	return value
}

// Forget drops the last result.
func (m *Memo[K, V]) Forget() { *m = Memo[K, V]{running: m.running} }

// Has reports whether the last result is for key.
func (m *Memo[K, V]) Has(key K) bool { return m.filled && m.key == key }

// Key is the key of the last result.
func (m *Memo[K, V]) Key() K { return m.key }

// Last is the last result, whatever its key.
func (m *Memo[K, V]) Last() V { return m.value }

// Running reports whether a result is on its way.
func (m *Memo[K, V]) Running() bool { return m.running }

// Bins keeps a plot's points counted. K says all that its clouds depend on.
type Bins[K comparable] struct {
	memo Memo[binsKey[K], *chart.Bins]
}

type binsKey[K comparable] struct {
	clouds K
	view   chart.Viewport
}

// Forget drops the counts, and the key that they were for.
func (b *Bins[K]) Forget() { b.memo.Forget() }

// FillStale gives a plot the last counts, if they are for its view, and marks it as waiting. It starts no work.
func (b *Bins[K]) FillStale(p *views.Plot) {
	p.Pending = true
	if bins := b.memo.Last(); bins != nil && bins.View == p.View {
		p.Bins = bins
	}
}

// Fill gives a plot its counts, or marks it as waiting for them.
func (b *Bins[K]) Fill(r *Runner, p *views.Plot, key K, quick bool) {
	if len(p.Chart.Clouds) == 0 {
		return
	}
	clouds, view := p.Chart.Clouds, p.View
	bins, fresh := b.memo.Get(r, binsKey[K]{key, view}, quick, func() *chart.Bins { return chart.Count(clouds, view) })
	p.Pending = !fresh
	if bins != nil && bins.View == view {
		p.Bins = bins
	}
}
