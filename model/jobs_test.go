package model

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/parallel"
	"fulcrum/model/job"
)

// noise is a constructed table of unrelated columns, c0 and on.
func noise(rows, columns int) *dataset.Dataset {
	random := rand.New(rand.NewPCG(1, 1))
	all := make([]*table.Column, columns)
	for j := range all {
		values := make([]float64, rows)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		all[j] = table.Numbers(fmt.Sprint("c", j), values)
	}
	return dataset.FromColumns("noise", all...)
}

var longFilter = strings.Repeat("exp(sqrt(abs(c1)))+", 3) + "c0>4"

// A job pays its budget before it begins. The user leaves then, and finds on coming back that the work was not done.
func TestWorkIsChargedAndStopsWhenItsScreenOrDialogIsLeft(t *testing.T) {
	data := noise(40_000, 4)
	for _, c := range []struct{ start, leave, back, pending, done string }{
		{"8", "7", "8", "Working", "All pairs"},
		{"3", "7", "3", "Working", "Q-Q"},
		{"2" + strings.Repeat(" enter", 9), "7", "2", "Running the trials", "Over 1000 trials"},
	} {
		u, charged := startWith(t, Config{Data: data.Clone()}).keys("7"), false
		u.useContext(parallel.WithBudget(t.Context(), func(time.Duration) time.Duration {
			if !charged {
				charged = true
				u.keys(c.leave)
			}
			return 0
		}))
		u.slow = true
		u.keys(c.start).sees(c.pending).idle()
		u.keys(c.back).sees(c.pending).idle()
		if u.sees(c.done); !charged {
			t.Errorf("%q was not charged", c.start)
		}
	}
}

func (u *user) useContext(ctx context.Context) {
	jobs := job.NewRunner(ctx)
	jobs.Timer, u.host.Jobs = u.host.Jobs.Timer, jobs
}

func TestASlowFormulaIsAwaitedAndCanBeCancelled(t *testing.T) {
	u := startWith(t, Config{Data: noise(40_000, 2)})
	u.slow = true
	u.keys("& " + longFilter + " enter esc").idle()
	if u.sees("Filter the rows"); u.bench().Study.Filter() != "" {
		t.Error("the cancelled filter is in force")
	}
	u.keys("backspace 5 enter 7").idle() // the last key is typed ahead
	if u.sees("Lessons").doesNotSee("Filter the rows"); !strings.HasSuffix(u.bench().Study.Filter(), "c0>5") {
		t.Errorf("the filter is %q", u.bench().Study.Filter())
	}
}
