// Package parallel spreads a loop over the cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// grain is the fewest steps, each a few thousand rows, that repay a goroutine.
const grain = 16

// Workers is how many goroutines Each uses for n steps.
func Workers(n int) int { return Cores(n / grain) }

// Cores is Workers for n steps that are each long enough to repay a goroutine.
func Cores(n int) int { return max(1, min(runtime.GOMAXPROCS(0), n)) }

// Each calls step for every i below n. Each of the workers, numbered from 0,
// takes one stretch of rising i, so results kept per worker can be joined in
// order. A panic in a worker is raised again in the caller, where it can be
// recovered and the terminal restored.
func Each(n, workers int, step func(worker, i int)) {
	stretch := func(worker int) {
		for i := n * worker / workers; i < n*(worker+1)/workers; i++ {
			step(worker, i)
		}
	}
	if workers == 1 {
		stretch(0)
		return
	}
	var group sync.WaitGroup
	var failure atomic.Value
	for worker := range workers {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
				}
			}()
			stretch(worker)
		})
	}
	group.Wait()
	if cause := failure.Load(); cause != nil {
		panic(cause)
	}
}

// Map returns step(i) for every i below n. The result does not depend on the
// number of cores.
func Map[T any](n int, step func(i int) T) []T {
	results := make([]T, n)
	Each(n, Workers(n), func(_, i int) { results[i] = step(i) })
	return results
}
