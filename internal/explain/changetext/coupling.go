package changetext

import (
	"errors"
	"fmt"
	"slices"

	"fulcrum/internal/analysis/coupling"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Coupling is a change plotted against its own baseline, with its sentences.
type Coupling struct {
	coupling.Coupling
	Study *explain.Study
}

// ErrNotCoupled is why there is no fair chart.
var ErrNotCoupled = errors.New("the fair chart is for a y that is the change from x to a second measurement of it, " +
	"and no column with a like mean and spread gives this y")

// FindCoupling is [coupling.Find].
func FindCoupling(s *explain.Study) *Coupling {
	if found := coupling.Find(&s.Study); found != nil {
		return &Coupling{*found, s}
	}
	return nil
}

// P is that of the fair test.
func (c *Coupling) P() stats.Value { return c.Fair.Infer(study.DefaultLevel).Slope.P }

// Text says what chance alone would give, and what the fair test finds.
func (c *Coupling) Text() format.Phrase {
	s, chance := c.Study, format.Decimals(c.RByChance, 2)
	fair, scale := "r = "+format.Decimals(c.Fair.R.V, 2), ""
	if p := c.P(); p.OK() {
		fair += " (" + format.PIs(p.V) + ")"
	}
	if c.Kind != coupling.Difference {
		scale = ", in logarithms"
	}
	verdict := "so nothing shows that the change depends on the level"
	if c.P().V < 1-study.DefaultLevel {
		verdict = "so there is more to it: the second measurement is less spread out than the first"
		if c.Fair.R.V*c.RByChance < 0 {
			verdict = "so the truth runs the other way: the second measurement is more spread out than the first"
		}
	}
	return format.Phrase{
		Long: fmt.Sprintf("Regression to the mean is built into this chart. It plots a change against its own "+
			"starting point, %s, so chance alone would give r = %s. The fair test sets the change against the mean of "+
			"the two measurements%s. That gives %s, %s.", s.X.Noun, chance, scale, fair, verdict),
		Short: fmt.Sprintf("Regression to the mean: chance alone gives r = %s here. The fair test gives %s.",
			chance, fair),
	}
}

// Finding is the coupling as one of the findings.
func (c *Coupling) Finding() *explain.Finding {
	return &explain.Finding{Finding: study.Finding{Kind: study.Coupled}, Text: c.Text().Long}
}

// NotZero follows the slope's interval in place of a verdict.
const NotZero = "That sets the slope against 0, which is not what chance would give here."

// FairAnalysis plots the change against the mean of the two measurements: for any kind but a difference, their ratio
// against their geometric mean, both in logarithms.
func (c *Coupling) FairAnalysis() dataset.Analysis {
	s := c.Study
	a := s.Analysis
	x, y := formula.Spell(s.Column(a.X).Name), formula.Spell(s.Column(a.Y).Name)
	sign, over := "+", "*"
	if c.Reversed {
		sign, over = "-", "/"
	}
	second := [...]string{fmt.Sprintf("%s %s %s", x, sign, y), fmt.Sprintf("%s * (1 %s %s / %v)", x, sign, y, c.Scale),
		fmt.Sprintf("%s %s (%s / %v)", x, over, y, c.Scale)}[c.Kind]
	if c.Second != table.None {
		second = formula.Spell(s.Column(c.Second).Name)
	}
	define := func(role dataset.Role, name, text string) {
		for slices.Contains(s.Source.Table.Names(), name) {
			name += "_"
		}
		column := dataset.Definition{Name: name, Formula: text}
		a.Define(column)
		a = a.With(role, len(s.Source.Table.Columns)+slices.Index(a.Definitions(), column))
	}
	if c.Kind == coupling.Difference {
		define(dataset.RoleX, "mean_of_both", fmt.Sprintf("(%s + %s) / 2", x, second))
		return a
	}
	if c.Lift > 0 {
		x, second = fmt.Sprintf("(%s + %v)", x, c.Lift), fmt.Sprintf("(%s + %v)", second, c.Lift)
	}
	define(dataset.RoleX, "mean_of_both", fmt.Sprintf("sqrt(%s * %s)", x, second))
	if c.Reversed {
		define(dataset.RoleY, "ratio_of_both", fmt.Sprintf("%s / (%s)", x, second))
	} else {
		define(dataset.RoleY, "ratio_of_both", fmt.Sprintf("%s / %s", second, x))
	}
	a.LogX, a.LogY = true, true
	return a
}
