package job

import (
	"context"
)

// Memo is a result that is worked out when its key changes. Its job lasts only while each page asks for it.
type Memo[K comparable, V any] struct {
	key    K
	value  V
	filled bool

	job           *Job // until its work returns, even if it is cancelled
	jobKey, asked K
}

// Run returns the result for key, and true. Work that is not quick is done in the background, and until
// it ends Run returns the last result, and false. compute gives an error only if it stopped for its context.
//
// One job runs at a time. One for an older key is cancelled only once it is slow, since cancelling on each
// mouse event would starve the screen. When it ends the page is composed again, which asks for the newest key.
func (m *Memo[K, V]) Run(r *Runner, key K, cost Cost, compute func(context.Context, Progress) (V, error)) (V, bool) {
	m.asked = key
	switch {
	case m.Has(key):
	case cost.Quick() || r.Inline:
		value, err := compute(context.WithoutCancel(r.ctx), func(int64, int64) {})
		m.key, m.value, m.filled = key, value, err == nil
	case r.ctx.Err() != nil: // a job would stop at once, and the page would ask again
	case m.job == nil:
		m.start(r, key, compute)
	case m.jobKey == key || !m.job.Watch().Slow():
		r.wanted[m.job] = true
	}
	return m.value, m.Has(key)
}

func (m *Memo[K, V]) start(r *Runner, key K, compute func(context.Context, Progress) (V, error)) {
	var j *Job
	j = r.start(func(ctx context.Context, progress Progress) func() {
		var value V
		err := ctx.Err()
		if err == nil {
			value, err = compute(ctx, progress)
		}
		return func() {
			switch {
			case m.job != j: // the memo was made afresh
			case err == nil && !m.Has(m.asked):
				*m = Memo[K, V]{key: key, value: value, filled: true}
			default:
				*m = Memo[K, V]{key: m.key, value: m.value, filled: m.filled}
			}
		}
	}, true)
	m.job, m.jobKey, r.wanted[j] = j, key, true
}

// Get is Run for a few passes over the data, which have no point to stop at once they have begun.
func (m *Memo[K, V]) Get(r *Runner, key K, cost Cost, compute func() V) (V, bool) {
	return m.Run(r, key, cost, func(context.Context, Progress) (V, error) { return compute(), nil })
}

// Current is Get for results that must not be shown stale.
func (m *Memo[K, V]) Current(r *Runner, key K, cost Cost, compute func() V) V {
	return Fresh(m.Get(r, key, cost, compute))
}

// Fresh gives the zero value in place of a stale result.
func Fresh[V any](found V, fresh bool) (value V) {
	if fresh {
		return found
	}
	return value
}

// Progress is that of a job that has run long enough to be worth showing; ok is false if there is none.
func (m *Memo[K, V]) Progress() (done, total int64, ok bool) {
	if !m.Running() || !m.job.Watch().Slow() {
		return 0, 0, false
	}
	done, total = m.job.Progress()
	return done, total, true
}

// Forget drops the last result.
func (m *Memo[K, V]) Forget() { *m = Memo[K, V]{job: m.job, jobKey: m.jobKey} }

// Has reports whether the last result is for key.
func (m *Memo[K, V]) Has(key K) bool { return m.filled && m.key == key }

// Key is the key of the last result.
func (m *Memo[K, V]) Key() K { return m.key }

// Last is the last result, whatever its key.
func (m *Memo[K, V]) Last() V { return m.value }

// Running reports whether a result is on its way.
func (m *Memo[K, V]) Running() bool { return m.job != nil && m.job.Running() }
