package study

import (
	"errors"
	"fmt"
	"math"

	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/table"
	"fulcrum/stats"
)

// MaxGroups is the most groups that are compared.
const MaxGroups = 10_000

// Group is the rows that share a value of the group column.
type Group struct {
	Name string // as it was read
	Rows points.Rows
	X, Y []float64 // of Rows, which are those in the fit
	Fit  stats.Fit
	// Dropped lists the group's dropped rows.
	Dropped points.Rows
}

// Groups is the study split by its group column.
type Groups struct {
	Column    string  // safe to show
	All       []Group // in order of first appearance
	Ungrouped Group   // rows with no value in the column
	Means     stats.Fit
	// Reversal is set when the slopes within groups run against the pooled slope.
	Reversal *Finding
}

// Groups fits each group. It walks the data.
func (s *Study) Groups() (*Groups, error) {
	if s.Analysis.Group == table.None {
		return nil, errors.New("choose a column with --group")
	}
	column := s.Column(s.Analysis.Group)
	codes, names := column.Groups()
	g := &Groups{Column: format.Name(column.Name)}
	if len(names) > MaxGroups {
		return nil, fmt.Errorf("column %s has %s different values, and at most %s groups are compared", g.Column, format.Count(len(names)), format.Count(MaxGroups))
	}
	all := make([]Group, len(names))
	for p := range s.Set.All() {
		group := &g.Ungrouped
		if p.Row < len(codes) && codes[p.Row] >= 0 {
			group = &all[codes[p.Row]]
		}
		if p.InFit() {
			group.Rows, group.X, group.Y = append(group.Rows, p.Row), append(group.X, p.X), append(group.Y, p.Y)
		} else if p.Visible() {
			group.Dropped = append(group.Dropped, p.Row)
		}
	}
	for i, group := range all {
		if len(group.Rows)+len(group.Dropped) > 0 {
			group.Name, group.Fit = names[i], stats.FitPoints(group.X, group.Y)
			g.All = append(g.All, group)
		}
	}
	g.Means = stats.FitPoints(g.MeanPoints())
	g.Reversal = s.reversal(g)
	return g, nil
}

// MeanPoints returns each group's means: NaN for a group that is all dropped.
func (g *Groups) MeanPoints() (x, y []float64) {
	for i := range g.All {
		x, y = append(x, g.All[i].Fit.MeanX.V), append(y, g.All[i].Fit.MeanY.V)
	}
	return x, y
}

// reversal needs most groups to slope against the pooled line, both the pooled
// and the within-group correlation to be at least 0.1 in size, and the latter to
// be more than chance.
func (s *Study) reversal(g *Groups) *Finding {
	var sxx, syy, sxy float64
	var sloped, against, df int
	for i := range g.All {
		if f := &g.All[i].Fit; f.Slope.OK() {
			sxx, syy, sxy = sxx+f.Sxx.V, syy+f.SSTotal.V, sxy+f.Sxy.V
			sloped, df = sloped+1, df+f.N-1
			if f.Slope.V*s.Fit.R.V < 0 {
				against++
			}
		}
	}
	within := sxy / math.Sqrt(sxx) / math.Sqrt(syy)
	reversed := sloped >= 2 && 2*against > sloped && within*s.Fit.R.V < 0 && min(math.Abs(within), math.Abs(s.Fit.R.V)) >= 0.1
	if t := within * math.Sqrt(float64(df-1)/max(1-within*within, 1e-15)); !reversed || stats.TwoSidedP(t, df-1) >= alarm {
		return nil
	}
	which, sign := fmt.Sprintf("%d of the %d groups", against, sloped), "positive"
	if against == sloped {
		which = fmt.Sprintf("each of the %d groups", sloped)
	}
	if within < 0 {
		sign = "negative"
	}
	return &Finding{Kind: Reversal, Text: fmt.Sprintf("The groups reverse the trend (Simpson's paradox): the pooled slope is %s, yet it is %s in %s of %s.",
		format.Signed(format.Number(s.Fit.Slope.V)), sign, which, g.Column)}
}

// MeansText compares r for rows with r for group means.
func (s *Study) MeansText(g *Groups) string {
	if !g.Means.R.OK() || !s.Fit.R.OK() {
		return format.Sentence("the group means have " + s.Missing(&g.Means))
	}
	text := fmt.Sprintf("r is %s for the %s rows and %s for the %s group means.",
		format.Unit(s.Fit.R.V), format.Count(s.Fit.N), format.Unit(g.Means.R.V), format.Count(g.Means.N))
	if math.Abs(g.Means.R.V-s.Fit.R.V) >= 0.02 {
		text += " To read the second as the first is the ecological fallacy."
	}
	return text
}
