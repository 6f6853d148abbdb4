package job

import "context"

// Task is a [Memo] for work that may take long: it reports its progress, and can be cancelled.
type Task[K comparable, V any] struct {
	key    K
	value  V
	filled bool

	job    *Job // nil before the first
	jobKey K
}

// Get returns the result for key, and true; or the last result, and false, while it is worked out.
// A job for an older key is left to end unless it is slow, so that a drag does not starve the screen.
func (t *Task[K, V]) Get(r *Runner, key K, quick bool, compute func(context.Context, func(done, total int64)) V) (V, bool) {
	switch {
	case t.filled && t.key == key:
		t.Cancel()
	case quick || r.Inline:
		t.Cancel()
		t.key, t.value, t.filled = key, compute(r.ctx, func(int64, int64) {}), true
	case !t.Running() || t.jobKey != key && t.job.Slow():
		t.Cancel()
		t.jobKey = key
		t.job = r.Start(func(ctx context.Context, progress func(done, total int64)) func() {
			value := compute(ctx, progress)
			return func() { t.key, t.value, t.filled = key, value, true }
		})
	}
	return t.value, t.filled && t.key == key
}

// Running reports whether a result is on its way.
func (t *Task[K, V]) Running() bool { return t.job != nil && t.job.Running() }

// Last is the last result, whatever its key.
func (t *Task[K, V]) Last() V { return t.value }

// Progress is that of a job that has run long enough to be worth showing; ok is false if there is none.
func (t *Task[K, V]) Progress() (done, total int64, ok bool) {
	if !t.Running() || !t.job.Slow() {
		return 0, 0, false
	}
	done, total = t.job.Progress()
	return done, total, true
}

// Cancel stops any job.
func (t *Task[K, V]) Cancel() {
	if t.Running() {
		t.job.Cancel()
	}
}
