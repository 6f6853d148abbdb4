package study

import (
	"math"
	"slices"
	"sync"

	"fulcrum/internal/analysis/design"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/parallel"
	"fulcrum/stats"
)

// Partial is the fit of y on x with the control columns held fixed.
type Partial struct {
	// Left is what the controls leave of x and y, by row: the added-variable plot. The slope
	// of its Fit is the adjusted slope, and its R the partial correlation.
	Left *points.Set
	Fit  stats.Fit
	// Same is x and y in the rows that have a value of each control, and Plain their
	// fit: what the adjusted figures are compared with. Lacking counts the other rows.
	Same    *points.Set
	Plain   stats.Fit
	Lacking int
	// Problem is why there is no adjusted slope. With TooManyTerms, Crowded is the control that passed the limit,
	// and with NothingLeftOfX, Determining is the terms that determine x.
	Problem     Problem
	Crowded     *design.Control
	Determining []int
	// MayBeCodes lists the controls of a few whole numbers, and Codes is one that would give another conclusion as
	// groups, or nil.
	MayBeCodes []int
	Codes      *Codes

	// Design is the controls and their terms.
	Design *design.Design

	study    *Study
	model    *stats.Multiple // nil with a Problem
	leverage []float64       // of each row, in the model
	allowed  func() (stats.Allowance, *Clusters)
	alongX   func() *Study
	wasClear bool // the Plain slope is more than chance, by the method that suits it
}

// The problems of holding columns fixed.
const (
	NeedsFreeLine    Problem = "needs_free_line"
	TooManyTerms     Problem = "too_many_terms"
	ConstantControls Problem = "constant_controls"
	NoSpareRows      Problem = "no_spare_rows"
	ConstantX        Problem = "constant_x"
	NothingLeftOfX   Problem = "nothing_left_of_x"
	NothingLeftOfY   Problem = "nothing_left_of_y"
)

// Partial holds the control columns fixed: text and the group column as groups, and any other
// as a straight line. At least one must be chosen. It walks the data.
func (s *Study) Partial() *Partial {
	p := s.fitPartial(s.isGroup).placed()
	if p.Problem == "" {
		p.allowed() // here, and not while a screen is composed
		same := *s
		same.Set, same.Fit = p.Same, p.Plain
		p.Codes, p.wasClear = p.findCodes(), same.Infer(same.Diagnose(), DefaultLevel).FindsSlope() || p.Plain.Exact
	}
	return p
}

func (s *Study) isGroup(column int) bool { return column == s.Analysis.Group }

// fitPartial gives the model, but not yet what it leaves of each row.
func (s *Study) fitPartial(asGroups func(column int) bool) *Partial {
	p := &Partial{study: s, Design: design.New(s.Snapshot, asGroups), Same: s.Set}
	if lacking := s.Set.Where(func(at points.Point) bool { return !p.Design.IsComplete(at.Row) }); lacking != nil {
		p.Same = s.Set.WithState(lacking, points.Deleted)
	}
	p.Plain = stats.NewFit(p.Same.Moments())
	p.Lacking, p.Left = s.Fit.N-p.Plain.N, points.NewSet(nil, nil)
	switch p.Crowded = p.Design.ListTerms(s.Analysis.X); {
	case !s.Fit.Model.HasR():
		p.Problem = NeedsFreeLine
	case p.Crowded != nil:
		p.Problem = TooManyTerms
	default:
		p.fit()
	}
	return p
}

func (p *Partial) placed() *Partial {
	if p.Problem == "" {
		sandwich := p.placeLeftovers()
		p.allowed = sync.OnceValues(func() (stats.Allowance, *Clusters) {
			return p.allowForClusters(p.chooseAllowance(sandwich))
		})
	}
	p.Fit, p.alongX = stats.NewFit(p.Left.Moments()), sync.OnceValue(p.partialResiduals)
	return p
}

func (p *Partial) fit() {
	s, d := p.study, p.Design
	m := stats.FitMultiple(d.Rows(), len(d.Terms), s.Fit.Model.Weights)
	last := len(d.Terms) - 1
	determining, xIsAliased := m.Aliased[last]
	switch {
	case m.N > 1 && len(m.Aliased) == last && !xIsAliased:
		p.Problem = ConstantControls
	case m.DF < 1:
		p.Problem = NoSpareRows
	case xIsAliased && determining == nil:
		p.Problem = ConstantX
	case xIsAliased:
		p.Problem, p.Determining = NothingLeftOfX, determining
	case m.Determined:
		p.Problem = NothingLeftOfY
	default:
		p.model = m
	}
}

func (p *Partial) placeLeftovers() (sandwich stats.Sandwich) {
	set, slope := p.study.Set, p.classicalSlope().Estimate.V
	x, y := make([]float64, set.Len()), make([]float64, set.Len())
	p.leverage = make([]float64, set.Len())
	for _, part := range parallel.Map(set.Runs(), func(k int) stats.Sandwich {
		own := stats.Sandwich{Weights: set.Model().Weights}
		leftover, values, run := p.model.Leftovers(), make([]float64, len(p.Design.Terms)+1), set.FitRun(k)
		for i := range run.X {
			at := set.At(run.First + i)
			if !p.Design.Fill(values, at) {
				x[at.Row], y[at.Row] = math.NaN(), math.NaN()
				continue
			}
			left := leftover(values, run.Weight(i))
			x[at.Row], y[at.Row], p.leverage[at.Row] = left.X, left.Y, left.Leverage
			if at.InFit() {
				own.Add(left.X, left.Y-slope*left.X, run.Weight(i), left.Leverage)
			}
		}
		return own
	}) {
		sandwich.Merge(part)
	}
	p.Left = p.study.setOf(x, y)
	return sandwich
}

// Estimate is a row of the adjusted model's coefficients, in the data's own units.
type Estimate struct {
	stats.Term
	Of design.Term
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

func (p *Partial) classicalSlope() stats.Coefficient {
	_, terms := p.model.Coefficients(DefaultLevel)
	return terms[len(terms)-1].Coefficient
}

// Allowance is that of the adjusted slope, which there must be. Of a partial with rows left out, it may walk the data.
func (p *Partial) Allowance() stats.Allowance {
	a, _ := p.allowed()
	return a
}

// Adjusted gives intervals at a level. It is nil with a Problem.
func (p *Partial) Adjusted(level float64) *Adjusted {
	if p.model == nil {
		return nil
	}
	intercept, terms := p.model.Coefficients(level)
	all := []Estimate{{stats.Term{Coefficient: intercept}, design.Term{Column: table.None}}}
	for j, t := range p.Design.Terms {
		all = append(all, Estimate{terms[j], t})
	}
	last := len(all) - 1
	slope := p.Allowance().Apply(all[last].Coefficient, level)
	return &Adjusted{p.model, slices.Concat(all[:1], all[last:], all[1:last]), slope, methodOf(p.Allowance())}
}
