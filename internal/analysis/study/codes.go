package study

import (
	"fulcrum/internal/analysis/design"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// Codes is a control of a few whole numbers that gives another conclusion when they are taken as groups.
type Codes struct {
	Column int               // in the table
	Count  int               // of its values
	Slope  stats.Coefficient // adjusted, with those as groups
}

// findCodes refits with each such control as groups. That must fit better than the
// straight line does by more than chance gives any of them, and change what the slope says.
func (p *Partial) findCodes() *Codes {
	s := p.study
	var suspects []design.Control
	for _, c := range p.Design.Controls {
		if !c.Grouped && s.Column(c.Column).Kind != table.Date && p.Design.CountCodes(c) > 2 {
			// Any line passes through two groups.
			suspects, p.MayBeCodes = append(suspects, c), append(p.MayBeCodes, c.Column)
		}
	}
	for _, c := range suspects {
		grouped := s.fitPartial(func(column int) bool { return column == c.Column || column == s.Analysis.Group })
		if grouped.Problem != "" || !(grouped.model.PAgainst(p.model).V < alarm/float64(len(suspects))) {
			continue
		}
		slope := grouped.placed().Adjusted(DefaultLevel).Slope
		if concludesOtherwise(p.Adjusted(DefaultLevel).Slope, slope) {
			return &Codes{c.Column, p.Design.CountCodes(c), slope}
		}
	}
	return nil
}

// concludesOtherwise reports whether only one of two slopes can be told from 0, or the first lies well outside the
// second's interval.
func concludesOtherwise(first, second stats.Coefficient) bool {
	if !first.CI.OK() || !second.CI.OK() {
		return false
	}
	return first.CI.Contains(0) != second.CI.Contains(0) ||
		!second.CI.Contains(first.Estimate.V) && !isAboutTheSame(second.Estimate.V/first.Estimate.V)
}

// isAboutTheSame judges the ratio of two slopes.
func isAboutTheSame(ratio float64) bool { return ratio >= 0.8 && ratio <= 1.25 }
