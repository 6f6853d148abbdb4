package parallel

import (
	"context"
	"time"
)

// Budget is a user's share of the processor. It is told of time that they have used, from any
// goroutine, and says how long they must now wait.
type Budget func(used time.Duration) (wait time.Duration)

type (
	budgetKey struct{}
	meterKey  struct{}
)

// WithBudget keeps each [Run] under the context to one goroutine, so that the time it takes is the time it uses.
func WithBudget(ctx context.Context, budget Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// meter times the work of one goroutine.
type meter struct {
	budget Budget
	since  time.Time
}

// Charge runs work at the expense of the context's budget, if it has one. Work waits for
// the budget before it begins, and at each [Yield].
func Charge(ctx context.Context, work func(context.Context)) {
	budget, limited := ctx.Value(budgetKey{}).(Budget)
	if !limited {
		work(ctx)
		return
	}
	m := &meter{budget, time.Now()}
	m.pay(ctx)
	work(context.WithValue(ctx, meterKey{}, m))
	budget(time.Since(m.since)) // the result need not wait; the user's next work will
}

func (m *meter) pay(ctx context.Context) {
	select {
	case <-time.After(m.budget(time.Since(m.since))):
	case <-ctx.Done():
	}
	m.since = time.Now()
}

// Yield is for long work to call between its steps. It waits for any budget,
// and returns an error if the work should stop.
func Yield(ctx context.Context) error {
	const slice = 2 * time.Millisecond // short, since the user's keys wait behind each payment
	if m, metered := ctx.Value(meterKey{}).(*meter); metered && time.Since(m.since) >= slice {
		m.pay(ctx)
	}
	return ctx.Err()
}

// Run is [Each] for long work: it yields before each step, and leaves out the rest once the context ends.
func Run(ctx context.Context, n, workers int, step func(worker, i int)) error {
	if ctx.Value(budgetKey{}) != nil {
		workers = 1
	}
	Each(n, workers, func(worker, i int) {
		if Yield(ctx) == nil {
			step(worker, i)
		}
	})
	return ctx.Err()
}
