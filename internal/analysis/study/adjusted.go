package study

import (
	"math"

	"fulcrum/internal/analysis/roworder"
	"fulcrum/internal/data/table"
)

// Change is what holding the controls fixed does to the slope.
type Change int

// The changes. "Clear" is more than chance.
const (
	Untested Change = iota
	NeverClear
	NowClear
	MostlyGoneAndUnclear
	NowUnclear
	ChangesSign
	MostlyGone
	AboutTheSame
	PartlyGone
	Steeper
)

// Change follows the adjusted slope's size against the plain one, and its interval. There must be no Problem.
func (p *Partial) Change() Change {
	adjusted := p.Adjusted(DefaultLevel).Slope
	isClear := !adjusted.CI.Contains(0)
	switch kept := adjusted.Estimate.V / p.Plain.Slope.V; {
	case !adjusted.CI.OK():
		return Untested
	case !p.wasClear && !isClear:
		return NeverClear
	case !p.wasClear:
		return NowClear
	case !isClear && math.Abs(kept) < 0.5:
		return MostlyGoneAndUnclear
	case !isClear:
		return NowUnclear
	case kept < 0:
		return ChangesSign
	case kept < 0.5:
		return MostlyGone
	case isAboutTheSame(kept):
		return AboutTheSame
	case kept < 1:
		return PartlyGone
	}
	return Steeper
}

// SteadyTime is a time that is held fixed as a line, beside a slope that is still more than chance. Series that
// wander often give that.
func (p *Partial) SteadyTime() (column int, found bool) {
	for _, c := range p.Design.Controls {
		if !c.Grouped && p.Problem == "" && roworder.IsByTime(p.study.Snapshot, c.Column, c.Values) {
			return c.Column, p.Adjusted(DefaultLevel).Slope.P.V < alarm
		}
	}
	return table.None, false
}

// NotableInflation is the variance inflation factor from which terms are called nearly collinear.
const NotableInflation = 10

// Collinearity is the terms that others determine, wholly or nearly.
type Collinearity struct {
	Aliased map[int][]int // as in [stats.Multiple]
	Near    []int         // of the controls' terms
	// OfX is x's variance inflation factor if that is notable, and otherwise 0.
	OfX float64
}

// Collinearity is empty with a Problem.
func (p *Partial) Collinearity() (c Collinearity) {
	if p.model == nil {
		return c
	}
	c.Aliased = p.model.Aliased
	_, terms := p.model.Coefficients(DefaultLevel)
	for j, of := range p.Design.Terms {
		switch inflation := terms[j].Inflation; {
		case !(inflation >= NotableInflation):
		case of.IsX:
			c.OfX = inflation
		case of.Level == "": // a small base category inflates the others harmlessly
			c.Near = append(c.Near, j)
		}
	}
	return c
}
