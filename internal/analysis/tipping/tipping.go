package tipping

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/points"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// MaxRows is the most rows that are searched.
const MaxRows = 2_000_000

// Goal is the conclusion to be changed.
type Goal int

// The goals.
const (
	Sign         Goal = iota // of the slope
	Significance             // which side of the level its classical p-value lies on
)

// Result is a search for each goal.
type Result struct {
	// Study is the one that was asked about. With controls, the paths are of its adjusted slope.
	Study *study.Study
	Paths [2]*Path // by Goal
}

// Path is rows taken out one after another.
type Path struct {
	Goal Goal
	// Rows are in order of removal. With a Problem they are as far as the search went, and change nothing.
	Rows []int
	// Problem is why no set was found.
	Problem study.Problem
	// Start is with every row, and Without the exact refit without all of Rows.
	Start, Without Outcome
	// All and Rest are what the sentences would infer with and without Rows. Both are nil for Sign, and Rest with a
	// Problem.
	All, Rest *study.Inference
	// Usual is the count for clean data of this size and strength; 0 if that is over half the rows.
	Usual int
	// Trace follows the slope from no row out to all of Rows, in at most traceSteps steps.
	Trace []Step

	// Drawn is the analysis with nothing held fixed, whose points are the data's own.
	Drawn *study.Study
	// Level is that of the test, and of the trace's intervals.
	Level float64

	study *study.Study
}

// Outcome is a fit, with the slope's classical p-value and the R² of the whole model.
type Outcome struct {
	Fit         stats.Fit
	P, RSquared stats.Value
}

// Step is the slope with some rows out.
type Step struct {
	Removed int
	Slope   stats.Coefficient
}

const traceSteps = 100

// The problems of a search. The first is that of the study, and the others those of one Path.
const (
	TooManyRows study.Problem = "too_many_rows"
	NoSlope     study.Problem = "no_slope"
	NoPValue    study.Problem = "no_p_value"
	NoSign      study.Problem = "no_sign"
	ExactLine   study.Problem = "exact_line"
	NotFound    study.Problem = "not_found" // among half the rows
)

// Check says why a study of more than so many rows, or of another fit, is not searched.
func Check(s *study.Study, maxRows int) study.Problem {
	switch {
	case !s.Fit.Model.Plain():
		return study.NeedsPlainLine
	case s.Fit.N > maxRows:
		return TooManyRows
	}
	return ""
}

// Find is the one way in. It walks the data many times, and reports the rows removed out of the most that could be.
func Find(ctx context.Context, s *study.Study, level float64, progress func(done, total int64)) (*Result, error) {
	if problem := Check(s, MaxRows); problem != "" {
		return nil, problem
	}
	r, searched := &Result{Study: s}, s
	if s.Analysis.Controls() != nil {
		if held := s.Partial().Held(); held.IsHeld() {
			searched = held
		}
	}
	rows, x, y := searched.FitPoints()
	var removed [2]atomic.Int64
	err := parallel.Run(ctx, 2, 2, func(_, goal int) {
		search := stats.Tipping{X: x, Y: y, Continue: func(count int) bool {
			removed[goal].Store(int64(count))
			progress(max(removed[Sign].Load(), removed[Significance].Load()), int64(len(x)/2))
			return parallel.Yield(ctx) == nil
		}}
		r.Paths[goal] = &Path{Goal: Goal(goal), study: searched, Drawn: s, Level: level}
		r.Paths[goal].find(ctx, search, rows)
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (g Goal) search(t stats.Tipping, level float64) stats.Removal {
	if g == Sign {
		return t.Sign()
	}
	return t.Significance(level)
}

func (p *Path) find(ctx context.Context, search stats.Tipping, rows []int) {
	s := p.study
	p.Start = p.outcome(s)
	p.Without = p.Start
	if p.Problem = p.checkStart(); !p.Found() {
		return
	}
	if s.IsHeld() {
		p.Rows = p.searchHeld(ctx, search.Continue)
	} else {
		for _, i := range p.Goal.search(search, p.Level).Order {
			p.Rows = append(p.Rows, rows[i])
		}
	}
	if ctx.Err() != nil {
		return
	}
	// The claim rests on the very refit that dropping the rows would give.
	rest := p.without(p.Rows)
	p.Without = p.outcome(rest)
	if p.Goal == Significance {
		p.All = s.Infer(s.Diagnose(), p.Level)
	}
	if !p.isTipped(p.Without) {
		p.Problem = NotFound
	}
	if p.Found() && p.Goal == Significance {
		p.Rest = rest.Infer(rest.Diagnose(), p.Level)
	}
	if s.IsHeld() {
		p.traceHeld(ctx)
	} else {
		p.trace()
	}
	p.Usual = usual(p.Goal, s.Fit.N, math.Abs(s.Fit.R.V), p.Level)
}

func (p *Path) checkStart() study.Problem {
	switch fit := &p.study.Fit; {
	case !fit.Slope.OK():
		return NoSlope
	case p.Goal == Significance && !p.Start.P.OK():
		return NoPValue
	case p.Goal == Sign && fit.Slope.V == 0:
		return NoSign
	case fit.Exact:
		return ExactLine
	}
	return ""
}

// trace works back from the last fit, since points can be merged into moments but not taken out.
func (p *Path) trace() {
	x, y := make([]float64, len(p.Rows)), make([]float64, len(p.Rows))
	for k, row := range p.Rows {
		at := p.study.Set.At(row)
		x[k], y[k] = at.X, at.Y
	}
	m, steps, end := p.Without.Fit.Moments, max(1, min(len(x), traceSteps)), len(x)
	for step := steps; step >= 0; step-- {
		removed := step * len(x) / steps
		m, end = m.Merge(stats.Summarize(x[removed:end], y[removed:end])), removed
		fit := stats.NewFit(m)
		p.Trace = append(p.Trace, Step{removed, fit.Infer(p.Level).Slope})
	}
	slices.Reverse(p.Trace)
}

func (p *Path) without(rows []int) *study.Study {
	if len(rows) == 0 {
		return p.study
	}
	return p.study.Dropping(points.RowsOf(rows...))
}

func (p *Path) classical(s *study.Study) stats.Coefficient {
	return s.Infer(new(study.Diagnosis), p.Level).Classical.Slope
}

func (p *Path) outcome(s *study.Study) Outcome {
	return Outcome{s.Fit, p.classical(s).P, s.ModelRSquared()}
}

// IsSignificant reports whether the classical p-value is below the level.
func (p *Path) IsSignificant(o Outcome) bool { return o.P.V < 1-p.Level }

// isTipped reports whether an outcome's conclusion differs from the study's.
func (p *Path) isTipped(o Outcome) bool {
	if p.Goal == Sign {
		return o.Fit.Slope.V*math.Copysign(1, p.study.Fit.Slope.V) < 0
	}
	return o.P.OK() && p.IsSignificant(o) != p.IsSignificant(p.Start)
}

// ConclusionStands reports whether Rows tip only the classical p-value, and not the one that the sentences use.
func (p *Path) ConclusionStands() bool {
	return p.Rest != nil && p.All.FindsSlope() == p.Rest.FindsSlope()
}

// IsOnlyClassical reports whether the sentences, with Rows or without them, use another p-value than the search does.
func (p *Path) IsOnlyClassical() bool {
	return p.All != nil && p.All.Adjusted() || p.Rest != nil && p.Rest.Adjusted()
}

// Found reports whether Rows reach the goal.
func (p *Path) Found() bool { return p.Problem == "" }

// Stage is a path with its first rows out.
type Stage struct {
	*Path
	Out, Waiting points.Rows // Waiting is the rest of a set that was found
	Outcome
	// Rest is the drawn points without Out, and Line their own fit.
	Rest *points.Set
	Line stats.Fit
}

// At takes rows out, up to all of the path's, and refits exactly.
func (p *Path) At(removed int) *Stage {
	removed = min(removed, len(p.Rows))
	stage := &Stage{Path: p, Out: points.RowsOf(p.Rows[:removed]...)}
	if p.Found() {
		stage.Waiting = points.RowsOf(p.Rows[removed:]...)
	}
	data := p.Drawn.Snapshot
	data.Set = data.Set.WithState(stage.Out, points.Deleted)
	rest := study.New(data)
	stage.Rest, stage.Line = rest.Set, rest.Fit
	if p.study.IsHeld() {
		rest = p.without(stage.Out)
	}
	stage.Outcome = p.outcome(rest)
	return stage
}

// Untouched is a stage with no rows to take out, for showing a study while it is searched.
func Untouched(s *study.Study) *Stage {
	return (&Path{study: s, Drawn: s, Level: study.DefaultLevel}).At(0)
}

// Study is the analysis that the path starts from.
func (p *Path) Study() *study.Study { return p.study }
