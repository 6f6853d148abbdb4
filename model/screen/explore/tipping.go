package explore

import (
	"cmp"
	"context"
	"math"

	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

// tippingState is how far the user has gone in taking out the rows that carry the conclusion.
type tippingState struct {
	Shown   bool         `cbor:"shown"`
	Goal    tipping.Goal `cbor:"goal"`
	Removed int          `cbor:"removed"`
	// Over is the overlays when it began. Asking for another ends it, since it has no room for them.
	Over overlays `cbor:"over"`
}

// tippingWork is what is worked out from it. Each follower works out their own.
type tippingWork struct {
	search job.Memo[searchKey, *tipping.Result]
	stage  job.Memo[stageKey, *tipping.Stage]
}

type searchKey struct {
	study *explain.Study
	level float64
}

type stageKey struct {
	path    *tipping.Path
	removed int
}

const (
	actTippingStep   ui.ActionID = "tipping-step"
	actTippingAll    ui.ActionID = "tipping-all"
	actTippingSelect ui.ActionID = "tipping-select"
	actLeaveTipping  ui.ActionID = "leave-tipping"
)

func (e *Screen) tippingActions(menu ui.Menu) {
	on := menu.When(func() bool { return e.showsTipping() && !e.isHolding() })
	on.Arrows(actTippingStep, "Right takes a row out; up and down change the goal", e.stepTipping)
	on.Add(actTippingAll, "end", "Take out all the tipping rows", func() { e.takeOut(math.MaxInt32) })
	on.Add("tipping-goal", "", "Tip the p-value, or the slope's sign", e.switchGoal)
	on.Unless(e.needsTippingRows).Add(actTippingSelect, "enter", "Select the rows taken out, or else the whole set",
		e.selectTippingRows)
	on.Add(actLeaveTipping, "esc", "Leave the tipping point, and stop any search", e.leaveTipping)
	menu.Unless(e.whyNoTipping).Add("tipping", "", "Tipping point: which few rows carry the conclusion?",
		e.startTipping)
}

func (e *Screen) whyNoTipping() string {
	if e.bench.Hidden.Any() {
		return "the tipping point would give away what is hidden"
	}
	if err := tippingtext.Check(e.bench.Study, e.bench.Limits.People); err != nil {
		return err.Error()
	}
	return e.needsLine()
}

// showsTipping is false while something else needs the usual charts.
func (e *Screen) showsTipping() bool {
	busy := e.Manual != nil || e.isBoxing() || e.bench.Predicting || len(e.bench.Selection()) > 1
	return e.Tipping.Shown && !busy && e.whyNoTipping() == ""
}

func (e *Screen) startTipping() {
	e.sync()
	e.Tipping, e.Manual = tippingState{Shown: true, Over: e.Show}, nil
	e.resetGesture()
	e.deselect()
	e.bench.StopPredicting()
}

func (e *Screen) leaveTipping() { e.Tipping = tippingState{} }

func (e *Screen) switchGoal() { e.Tipping.Goal, e.Tipping.Removed = 1-e.Tipping.Goal, 0 }

// currentTipping is nil while the search is pending, or not asked for.
func (e *Screen) currentTipping() *tipping.Result {
	key := searchKey{e.bench.Study, e.bench.Level}
	// Each step of a drag would start it again.
	if !e.showsTipping() || e.isHolding() && !e.bench.Cost(job.Walk).Quick() {
		return nil
	}
	search := func(ctx context.Context, progress job.Progress) (*tipping.Result, error) {
		return tipping.Find(ctx, &key.study.Study, key.level, progress) // it is within the limit
	}
	return job.Fresh(e.tipping.search.Run(e.host.Jobs, key, e.bench.Cost(job.Search), search))
}

// ReportPart implements [ui.Reporter], for the resistant line and the tipping point.
func (e *Screen) ReportPart() ui.ReportPart {
	s, robust, tips, found := e.bench.Study, e.Show.Resistant, e.showsTipping(), e.currentTipping()
	return func(ctx context.Context, options *report.Options) (err error) {
		options.Robust, options.Tipping = robust, found
		if tips && found == nil {
			options.Tipping, err = tipping.Find(ctx, &s.Study, options.Level, func(int64, int64) {})
		}
		return err
	}
}

// currentStage is nil while the search is pending. Of large data it may be some steps behind.
func (e *Screen) currentStage() *tipping.Stage {
	found := e.currentTipping()
	if found == nil {
		return nil
	}
	path := found.Paths[e.Tipping.Goal]
	key := stageKey{path, min(e.Tipping.Removed, len(path.Rows))}
	cost := e.bench.Cost(job.Walk)
	if path.Study().IsHeld() {
		cost = e.bench.Cost(job.Sort)
	}
	if key.removed == 0 {
		cost = min(cost, job.Sort.Times(len(path.Rows)))
	}
	stage, _ := e.tipping.stage.Get(e.host.Jobs, key, cost, func() *tipping.Stage { return path.At(key.removed) })
	if stage == nil || stage.Path != path {
		return nil
	}
	return stage
}

// tippingRows is the rows that can be taken out; nil while they are pending.
func (e *Screen) tippingRows() []int {
	if found := e.currentTipping(); found != nil {
		return found.Paths[e.Tipping.Goal].Rows
	}
	return nil
}

// takeOut keeps a count that arrives before the search ends, to be bounded later.
func (e *Screen) takeOut(count int) {
	e.Tipping.Removed = max(0, count)
	if e.currentTipping() != nil {
		e.Tipping.Removed = min(e.Tipping.Removed, len(e.tippingRows()))
	}
}

func (e *Screen) stepTipping(step ui.Step) {
	if step.Y != 0 {
		e.switchGoal()
		return
	}
	e.takeOut(e.Tipping.Removed)
	by, _ := step.Times(max(5, len(e.tippingRows())/10))
	e.takeOut(e.Tipping.Removed + by)
}

func (e *Screen) needsTippingRows() string {
	found := e.currentTipping()
	switch {
	case found == nil:
		return "the search has not ended"
	case e.Tipping.Removed == 0 || len(e.tippingRows()) == 0:
		return tippingtext.Why(found.Paths[e.Tipping.Goal])
	}
	return ""
}

func (e *Screen) selectTippingRows() {
	rows := e.tippingRows()
	e.bench.Select(points.RowsOf(rows[:min(cmp.Or(e.Tipping.Removed, len(rows)), len(rows))]...)...)
	e.leaveTipping()
}
