package classroom

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/model"
	"fulcrum/model/class"
)

// The clock is synctest's, and sleeping stands for work. After a burst of 1 s, each second of work takes five.
func TestBackgroundWorkKeepsToAGuestsShare(t *testing.T) {
	for name, steps := range map[string]int{"in short steps": 1100, "in one": 1} {
		synctest.Test(t, func(t *testing.T) {
			guest, began := parallel.WithBudget(t.Context(), newBudget()), time.Now()
			parallel.Charge(guest, func(ctx context.Context) {
				_ = parallel.Run(ctx, steps, 8, func(int, int) { time.Sleep(11 * time.Second / time.Duration(steps)) })
			})
			parallel.Charge(guest, func(context.Context) {})
			if took := time.Since(began); took < 50*time.Second || took > 62*time.Second {
				t.Errorf("after 11 s of work %s, the next began at %v", name, took)
			}
		})
	}
}

func TestWorkThatWaitsForItsShareCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget, began := newBudget(), time.Now()
		budget(time.Hour)
		guest, cancel := context.WithTimeout(parallel.WithBudget(t.Context(), budget), time.Second)
		defer cancel()
		parallel.Charge(guest, func(ctx context.Context) {
			_ = parallel.Run(ctx, 1, 1, func(int, int) { t.Error("a step was taken") })
		})
		if took := time.Since(began); took != time.Second {
			t.Errorf("it ended after %v", took)
		}
	})
}

// Time on other goroutines would escape the charge.
func TestAGuestsLoopsKeepToOneGoroutine(t *testing.T) {
	c := newClass(t)
	c.newExplorer = func(ctx context.Context, config model.Config) explorer {
		_ = parallel.Run(ctx, 8, 8, func(worker, _ int) {
			if worker > 0 {
				t.Error("a loop under the guest's context was spread")
			}
		})
		return model.New(ctx, config)
	}
	c.open().join()
	if runs := (class.MaxRows+maxEdits)/points.BlockSize + 1; parallel.Workers(runs) > 1 {
		t.Error("a pass over the rows that a guest may have is spread")
	}
}
