package dataset

import (
	"context"
	"slices"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/points"
	"fulcrum/stats"
)

// Dataset is a source with its history of edits. It belongs to one goroutine;
// hand others a [Snapshot] or a Clone.
type Dataset struct {
	source   *Source
	analysis Analysis
	formulas *formulas
	prepared *formulas // for the next SetAnalysis, or nil
	edits    []Edit    // never changed in place: snapshots share it
	steps    []step    // steps[i] is the state after i edits
	done     int       // edits[done:] can be redone
	trial    *Snapshot
	// revision counts changes to the history and the analysis.
	revision int
	// opened is the analysis that the work began with.
	opened Analysis
	kept   *groupings
}

// Headline is the figures that are traced from edit to edit.
type Headline struct{ R, RSquared, Slope stats.Value }

type step struct {
	headline Headline
	set      *points.Set // nil once forgotten
}

// keepEvery bounds memory and the cost of undo together: the latest sets are
// kept, and one in this many of the older ones, from which the rest are replayed.
const keepEvery = 32

// New starts work on a source. The analysis must pass [Analysis.Check].
func New(source *Source, analysis Analysis) *Dataset {
	d := &Dataset{source: source, opened: analysis, kept: &groupings{labels: map[int]string{}}}
	d.SetAnalysis(analysis)
	return d
}

// Clone returns a copy whose edits are its own.
func (d *Dataset) Clone() *Dataset {
	clone := *d
	clone.edits, clone.steps = slices.Clip(d.edits), slices.Clone(d.steps)
	return &clone
}

// Source is the table as loaded.
func (d *Dataset) Source() *Source { return d.source }

// Analysis says what is plotted.
func (d *Dataset) Analysis() Analysis { return d.analysis }

// Revision changes whenever the history or the analysis does.
func (d *Dataset) Revision() int { return d.revision }

// HasWork reports whether there is anything to lose: an edit, or a formula typed since the data were opened.
func (d *Dataset) HasWork() bool {
	a := d.analysis
	return len(d.edits) > 0 || a.HasFormulas() && (a.Where != d.opened.Where || a.Computed != d.opened.Computed)
}

// IsRechosen reports whether the columns, scales or fit are no longer those that the data were opened with.
func (d *Dataset) IsRechosen() bool { return d.analysis != d.opened }

// History returns every edit, and how many are in force; the rest can be redone.
func (d *Dataset) History() (edits []Edit, done int) { return slices.Clip(d.edits), d.done }

// SetAnalysis plots other columns or scales, and keeps the edits. The analysis must pass [Analysis.Check].
func (d *Dataset) SetAnalysis(analysis Analysis) {
	old := d.analysis
	d.analysis, d.trial = analysis, nil
	d.revision++
	if f := d.formulasFor(context.Background(), analysis); f != d.formulas {
		d.formulas, d.steps = f, nil
	}
	d.prepared = nil
	sameFit := old.Model() == analysis.Model() && old.WeightColumn() == analysis.WeightColumn()
	if d.steps != nil && sameFit && old.X == analysis.X && old.Y == analysis.Y &&
		old.LogX == analysis.LogX && old.LogY == analysis.LogY {
		return
	}
	t := d.formulas.table
	x, y := onScale(t.Columns[analysis.X].Values, analysis.LogX), onScale(t.Columns[analysis.Y].Values, analysis.LogY)
	loaded := points.NewFittedSet(x, y, Snapshot{Source: d.source, formulas: d.formulas}.loadedVerdicts(),
		analysis.fitting(t))
	d.steps = nil
	d.push(loaded.WithState(t.Saved.Dropped, points.Dropped))
	for i, e := range d.edits {
		d.push(d.after(i).with(e).Set)
	}
}

func onScale(values []float64, log bool) []float64 {
	if !log {
		return values
	}
	return eachRow(context.Background(), len(values),
		func(r formula.Row) float64 { return plotted(values[r.Index], true) })
}

func headlineOf(set *points.Set) Headline {
	fit := stats.NewFit(set.Moments())
	return Headline{fit.R, fit.RSquared, fit.Slope}
}

func (d *Dataset) push(set *points.Set) {
	d.steps = append(d.steps, step{headlineOf(set), set})
	if old := len(d.steps) - 1 - keepEvery; old > 0 && old%keepEvery != 0 {
		d.steps[old].set = nil
	}
}

func (d *Dataset) setAfter(edits int) *points.Set {
	if d.steps[edits].set == nil {
		d.steps[edits].set = d.after(edits - 1).with(d.edits[edits-1]).Set
	}
	return d.steps[edits].set
}

// Now is the data as they stand, with any edit on trial.
func (d *Dataset) Now() Snapshot {
	if d.trial != nil {
		return *d.trial
	}
	return d.Settled()
}

// Settled is the data without any edit on trial.
func (d *Dataset) Settled() Snapshot { return d.after(d.done) }

func (d *Dataset) after(edits int) Snapshot {
	return Snapshot{
		Source: d.source, Table: d.formulas.table, Analysis: d.analysis, formulas: d.formulas,
		Set: d.setAfter(edits), Loaded: d.steps[0].set, edits: d.edits[:edits:edits], kept: d.kept,
	}
}

// Try shows an edit without recording it, in place of any earlier trial. A drag
// is a series of trials and one Keep.
func (d *Dataset) Try(e Edit) error {
	s := d.Settled()
	if err := e.check(s); err != nil {
		return err
	}
	d.trial = new(s.with(e))
	return nil
}

// Trial is the edit on trial, if there is one.
func (d *Dataset) Trial() (e Edit, ok bool) {
	if d.trial == nil {
		return Edit{}, false
	}
	return *d.trial.trial, true
}

// Abandon forgets the edit on trial.
func (d *Dataset) Abandon() { d.trial = nil }

// Keep records the edit on trial, if there is one, and forgets what could be redone.
func (d *Dataset) Keep() {
	if d.trial == nil {
		return
	}
	if d.done < len(d.edits) {
		d.edits, d.steps = slices.Clip(d.edits[:d.done]), d.steps[:d.done+1]
	}
	d.edits = append(d.edits, *d.trial.trial)
	d.push(d.trial.Set)
	d.seek(d.done + 1)
}

// Do makes and records an edit.
func (d *Dataset) Do(e Edit) error {
	if err := d.Try(e); err != nil {
		return err
	}
	d.Keep()
	return nil
}

// Undo takes back the last edit and returns it. ok is false when there is none.
func (d *Dataset) Undo() (e Edit, ok bool) {
	if d.done == 0 {
		return Edit{}, false
	}
	d.seek(d.done - 1)
	return d.edits[d.done], true
}

// Redo makes the last undone edit again and returns it. ok is false when there is none.
func (d *Dataset) Redo() (e Edit, ok bool) {
	if d.done == len(d.edits) {
		return Edit{}, false
	}
	d.seek(d.done + 1)
	return d.edits[d.done-1], true
}

func (d *Dataset) seek(done int) {
	d.done, d.trial = done, nil
	d.revision++
}

// Trace returns the headline figures as loaded and after each edit in force,
// the one on trial included, up to the latest most.
func (d *Dataset) Trace(most int) []Headline {
	var trace []Headline
	for _, s := range d.steps[max(0, d.done+1-most) : d.done+1] {
		trace = append(trace, s.headline)
	}
	if d.trial != nil {
		trace = append(trace, headlineOf(d.trial.Set))
	}
	return trace[max(0, len(trace)-most):]
}
