package explain

import (
	"errors"
	"fmt"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Groups is a study's groups, with the name of their column and any finding in words.
type Groups struct {
	*study.Groups
	Column  string // safe to show
	Finding *Finding
}

// Groups fits each group. It walks the data.
func (s *Study) Groups() (*Groups, error) {
	found, err := s.Study.Groups()
	if err != nil {
		return nil, errors.New(s.WhyNoGroups(err))
	}
	g := &Groups{Groups: found, Column: s.GroupColumn()}
	if f := found.Finding; f != nil && f.Kind == study.Reversal {
		g.Finding = &Finding{*f, s.reversalText(g)}
	} else if f != nil {
		g.Finding = &Finding{*f, s.confoundedText(g)}
	}
	return g, nil
}

// GroupColumn is the name of the group column, which must be chosen.
func (s *Study) GroupColumn() string { return s.ColumnName(s.Analysis.Group) }

// WhyNoGroups words an error of [study.Study.Groups].
func (s *Study) WhyNoGroups(err error) string {
	if count, ok := errors.AsType[study.TooManyGroups](err); ok {
		return fmt.Sprintf("column %s has %s different values, and at most %s groups are compared",
			s.GroupColumn(), format.Count(int(count)), format.Count(study.MaxGroups))
	}
	return "choose a column with --group"
}

func (s *Study) reversalText(g *Groups) string {
	which := fmt.Sprintf("%d of the %d groups", g.Against, g.Sloped)
	if g.Against == g.Sloped {
		which = fmt.Sprintf("each of the %d groups", g.Sloped)
	}
	return fmt.Sprintf("The groups reverse the trend (Simpson's paradox): "+
		"the pooled slope is %s%s, yet the slope is %s in %s of %s.",
		format.Signed(s.SlopeFigure(g.Pooled.Slope.V)), g.sameRows(), signName(-g.Pooled.R.V), which, g.Column)
}

func (s *Study) confoundedText(g *Groups) string {
	common := g.Classical(study.DefaultLevel).Slope
	text := fmt.Sprintf("The trend lies mostly between the groups of %s: the pooled slope is %s%s, "+
		"but within them it is %s (textbook 95%% interval %s).",
		g.Column, s.SlopeFigure(g.Pooled.Slope.V), g.sameRows(), s.SlopeFigure(common.Estimate.V),
		s.RateInterval(common.CI, format.Number))
	if g.SlopesDiffer(study.DefaultLevel) {
		text += " That is an average of slopes that differ."
	}
	return text
}

// sameRows qualifies a pooled figure that is not the study's own, because some rows have no group.
func (g *Groups) sameRows() string {
	if len(g.Ungrouped.Rows) == 0 {
		return ""
	}
	return fmt.Sprintf(" (in the %s with a group)", format.Plural(g.Pooled.N, "row"))
}

// CommonSlopeText compares the slope within groups with the pooled one.
func (s *Study) CommonSlopeText(g *Groups, level float64) string {
	common := g.Classical(level).Slope
	if !common.Estimate.OK() {
		return format.Sentence("there is no common slope: " + Reason(common.Estimate.Why))
	}
	text := "Within groups the common slope is " + s.SlopeFigure(common.Estimate.V)
	if common.P.OK() {
		text += " (" + s.testText(common, g.OfSlope, level) + ")"
	}
	return fmt.Sprintf("%s; the pooled slope is %s%s.", text, s.SlopeFigure(g.Pooled.Slope.V), g.sameRows())
}

// EqualSlopesText reads the test of equal slopes.
func (g *Groups) EqualSlopesText(level float64) string {
	p := g.Parallel(level).EqualSlopesP
	switch {
	case p.Why == stats.NoCommonSlope: // CommonSlopeText has said so
		return ""
	case !p.OK():
		return format.Sentence("equal slopes cannot be tested: " + Reason(p.Why))
	}
	test := "test of equal slopes, " + format.PIs(p.V)
	if !g.OfEqualSlopes.IsClassical() {
		test += ", " + Allowing(g.Method()) + "; textbook " + format.PIs(g.Classical(level).EqualSlopesP.V)
	}
	if g.SlopesDiffer(level) {
		return "The groups' slopes differ by more than chance would often give (" + test +
			"), so no one slope describes them all."
	}
	return "The groups' slopes differ by no more than chance could give (" + test + ")."
}

// GroupSlopesText lists the slopes of a few groups; "" for more.
func (s *Study) GroupSlopesText(g *Groups) string {
	var slopes []string
	for i := range g.All {
		if f := &g.All[i].Fit; f.Slope.OK() && len(g.All) <= maxListed {
			slopes = append(slopes, s.SlopeFigure(f.Slope.V)+" for "+shortName(g.All[i].Name))
		}
	}
	if slopes == nil {
		return ""
	}
	return "They are " + format.And(slopes) + "."
}

// MeansText compares r for rows with r for group means.
func (s *Study) MeansText(g *Groups) string {
	if !s.Fit.Model.HasSlope() && g.Means.DF() < 1 {
		return fmt.Sprintf("There are too few groups: a %s can pass through %s exactly.",
			ShapeName(s.Fit.Model), format.Plural(g.Means.N, "mean"))
	}
	if g.Means.R.OK() && g.Means.N == 2 {
		return "There are only two groups. A line passes through any two means, so their r says nothing."
	}
	if !s.Fit.Model.HasR() && g.Means.RSquared.OK() && g.Pooled.RSquared.OK() {
		return fmt.Sprintf("%s is %s for the rows and %s for the %s group means. "+
			"To read the second as the first is the ecological fallacy.",
			s.RSquaredName(), format.Unit(g.Pooled.RSquared.V), format.Unit(g.Means.RSquared.V),
			format.Count(g.Means.N))
	}
	if !g.Means.R.OK() || !g.Pooled.R.OK() {
		return format.Sentence("the group means have " + s.Missing(&g.Means))
	}
	rows := format.Plural(g.Pooled.N, "row")
	if len(g.Ungrouped.Rows) > 0 {
		rows += " with a group"
	}
	text := fmt.Sprintf("r is %s for the %s and %s for the %s group means.",
		format.Unit(g.Pooled.R.V), rows, format.Unit(g.Means.R.V), format.Count(g.Means.N))
	if g.MeansMislead() {
		text += " To read the second as the first is the ecological fallacy."
	}
	return text
}

// GroupCountText counts the groups and the rows in none. pooled is the figures of all the rows together.
func GroupCountText(g *Groups, pooled string) string {
	text := fmt.Sprintf("%s, from the column %s. Pooled: %s.", format.Plural(len(g.All), "group"), g.Column, pooled)
	if left := len(g.Ungrouped.Rows); left > 0 {
		text += fmt.Sprintf(" In no group: %s.", format.Plural(left, "row"))
	}
	return text
}

// GroupPredictionsText explains the groups' predictions at one x.
func (s *Study) GroupPredictionsText() string {
	return fmt.Sprintf("What each "+s.Shape()+" predicts for %s at one value of %s. "+
		"Where they differ, the same x means different things in different groups.", s.Y.Noun, s.X.Noun)
}

// GroupFigures is a group's r and slope, or why it has none.
func (s *Study) GroupFigures(fit *stats.Fit) string {
	if missing := s.Missing(fit); missing != "" {
		return missing
	}
	name, strength := s.Strength(fit)
	if !fit.Model.HasSlope() {
		return name + " " + format.Unit(strength.V)
	}
	return fmt.Sprintf("%s %s, slope %s%s", name, format.Unit(strength.V),
		s.Show(Rate, fit.Slope), s.RateUnit())
}
