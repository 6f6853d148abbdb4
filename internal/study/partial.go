package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/points"
	"fulcrum/stats"
)

// Partial is the fit of y on x with the control columns held fixed.
type Partial struct {
	Control string // the controls' names, safe to show
	// Left is what the controls leave of x and y, by row: the added-variable plot. The slope
	// of its Fit is the adjusted slope, and its R the partial correlation.
	Left *points.Set
	Fit  stats.Fit
	// Same is x and y in the rows that have a value of each control, and Plain their
	// fit: what the adjusted figures are compared with. Lacking counts the other rows.
	Same    *points.Set
	Plain   stats.Fit
	Lacking int
	Why     string // why there is no adjusted slope; "" if there is one
	// Pulling lists the rows that move the adjusted slope most, in falling order.
	Pulling []int
	// MayBeCodes lists the controls of a few whole numbers, and Codes is one that would give another conclusion as groups, or nil.
	MayBeCodes []int
	Codes      *Codes

	study  *Study
	design *design
	model  *stats.Multiple // nil if Why is set

	allowance stats.Allowance // for the adjusted slope
	wasClear  bool            // the Plain slope is more than chance, by the method that suits it
}

// WhyNoControls says why no column can be held fixed under the chosen fit; "" if one can.
func WhyNoControls(m stats.Model) string {
	if m.HasR() {
		return ""
	}
	return "columns are held fixed only for a straight line with a free intercept, and the fit is a " + ShapeName(m)
}

// Partial holds the control columns fixed: text and the group column as groups, and any other
// as a straight line. At least one must be chosen. It walks the data.
func (s *Study) Partial() *Partial {
	p := s.fitPartial(s.isGroup).placed()
	if p.Why == "" {
		same := *s
		same.Set, same.Fit = p.Same, p.Plain
		p.Codes, p.wasClear = p.findCodes(), same.Infer(same.Diagnose(), DefaultLevel).FindsSlope() || p.Plain.Exact
	}
	return p
}

func (s *Study) isGroup(column int) bool { return column == s.Analysis.Group }

// fitPartial gives the model, but not yet what it leaves of each row.
func (s *Study) fitPartial(asGroups func(column int) bool) *Partial {
	p := &Partial{study: s, design: s.newDesign(asGroups), Same: s.Set}
	var names []string
	for _, c := range p.design.controls {
		names = append(names, c.Noun)
	}
	p.Control = format.List(names, len(names))
	if lacking := s.Set.Where(func(at points.Point) bool { return !p.design.isComplete(at.Row) }); lacking != nil {
		p.Same = s.Set.WithState(lacking, points.Deleted)
	}
	p.Plain = stats.NewFit(p.Same.Moments())
	p.Lacking, p.Left = s.Fit.N-p.Plain.N, points.NewSet(nil, nil)
	p.Why = cmp.Or(WhyNoControls(s.Fit.Model), p.design.listTerms(s.X))
	if p.Why == "" {
		p.fit()
	}
	return p
}

func (p *Partial) placed() *Partial {
	if p.Why == "" {
		p.allowance = p.chooseAllowance(p.placeLeftovers())
	}
	p.Fit = stats.NewFit(p.Left.Moments())
	return p
}

// PartialToggling is Partial as it would be with some rows dropped or, if they all are, brought back.
func (s *Study) PartialToggling(rows points.Rows) *Partial {
	data, state := s.Snapshot, points.Dropped
	if s.AllDropped(rows) {
		state = points.Active
	}
	data.Set = s.Set.WithState(rows, state)
	return New(data).fitPartial(s.isGroup).placed()
}

func (p *Partial) fit() {
	s, d := p.study, p.design
	m := stats.FitMultiple(d.rows(), len(d.terms), s.Fit.Model.Weights)
	last := len(d.terms) - 1
	determining, xIsAliased := m.Aliased[last]
	nothingLeft := func(v Variable, names string) string {
		return fmt.Sprintf("nothing is left of %s with %s held fixed", v.Noun, names)
	}
	switch {
	case m.N > 1 && len(m.Aliased) == last && !xIsAliased:
		p.Why = fmt.Sprintf("every %s is the same", p.Control)
	case m.DF < 1:
		p.Why = Reason(stats.TooFewPoints)
	case xIsAliased && determining == nil:
		p.Why = s.Why(stats.ConstantX, &p.Plain)
	case xIsAliased:
		p.Why = nothingLeft(s.X, p.columnsOf(determining))
	case m.Determined:
		p.Why = nothingLeft(s.Y, p.Control)
	default:
		p.model = m
	}
}

// placeLeftovers also places the dropped rows, by the fit of the others. It returns the sums for HC3.
func (p *Partial) placeLeftovers() (sandwich stats.Sandwich) {
	const mostPulling = 20
	set, slope := p.study.Set, p.Adjusted(DefaultLevel).Slope.Estimate.V
	x, y := make([]float64, set.Len()), make([]float64, set.Len())
	type sums struct {
		stats.Sandwich
		pulling leaders
	}
	pulling := leaders{most: mostPulling, floor: -1}
	for _, part := range parallel.Map(set.Runs(), func(k int) sums {
		own := sums{stats.Sandwich{Weights: set.Model().Weights}, leaders{most: mostPulling, floor: -1}}
		leftover, values, run := p.model.Leftovers(), make([]float64, len(p.design.terms)+1), set.FitRun(k)
		for i := range run.X {
			at := set.At(run.First + i)
			if !p.design.fill(values, at) {
				x[at.Row], y[at.Row] = math.NaN(), math.NaN()
				continue
			}
			left := leftover(values, run.Weight(i))
			x[at.Row], y[at.Row] = left.X, left.Y
			if at.InFit() {
				own.Add(left.X, left.Y-slope*left.X, run.Weight(i), left.Leverage)
				own.pulling.consider(at.Row, math.Abs(left.Pull))
			}
		}
		return own
	}) {
		sandwich.Merge(part.Sandwich)
		for _, leader := range part.pulling.best {
			pulling.consider(leader.row, leader.score)
		}
	}
	for _, leader := range pulling.best {
		p.Pulling = append(p.Pulling, leader.row)
	}
	fitting := points.Fitting{Model: set.Model()}
	if p.study.IsWeighted() {
		fitting.Weights = p.study.Values(p.study.Analysis.WeightColumn())
	}
	p.Left = points.NewFittedSet(x, y, nil, fitting).WithState(set.Dropped(), points.Dropped)
	return sandwich
}

// columnsOf names the columns of some terms, each once.
func (p *Partial) columnsOf(terms []int) string {
	var names []string
	for _, j := range terms {
		names = append(names, format.Name(p.design.terms[j].Column))
	}
	names = slices.Compact(names)
	return format.List(names, len(names))
}

// Estimate is a row of the adjusted model's coefficients, in the data's own units.
type Estimate struct {
	stats.Term
	Column, Level, Base string // all "" for the intercept

	name string
	per  Period
}

// Adjusted is the model with the controls in it. Its Estimates have the classical errors.
type Adjusted struct {
	*stats.Multiple
	// Estimates is the intercept, x, and then the controls' terms.
	Estimates []Estimate
	// Slope is that of x, tested by the Method that suits the data.
	Slope  stats.Coefficient
	Method stats.Method
}

// ClassicalSlope is that of x, as R's lm tests it.
func (a *Adjusted) ClassicalSlope() stats.Coefficient { return a.Estimates[1].Coefficient }

// Adjusted gives intervals at a level. It is nil if Why is set.
func (p *Partial) Adjusted(level float64) *Adjusted {
	if p.model == nil {
		return nil
	}
	intercept, terms := p.model.Coefficients(level)
	all := []Estimate{{Term: stats.Term{Coefficient: intercept}, name: "intercept", per: Period{Days: 1}}}
	for j, t := range p.design.terms {
		all = append(all, Estimate{terms[j], t.Column, t.Level, t.Base, t.Name, t.per})
	}
	last := len(all) - 1
	slope := p.allowance.Apply(all[last].Coefficient, level)
	return &Adjusted{p.model, slices.Concat(all[:1], all[last:], all[1:last]), slope, methodOf(p.allowance)}
}
