package study

import (
	"cmp"
	"math"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// MaxGroups is the most groups that are compared.
const MaxGroups = 10_000

// NoGroupColumn is the problem of an analysis that has none.
const NoGroupColumn Problem = "no_group_column"

// TooManyGroups is the error of a column with so many values, more than [MaxGroups].
type TooManyGroups int

func (TooManyGroups) Error() string { return "too_many_groups" }

// Group is the rows that share a value of the group column.
type Group struct {
	Name    string // as it was read
	Rows    points.Rows
	X, Y    []float64 // of Rows, which are those in the fit
	weights []float64 // nil without any
	Fit     stats.Fit
	// Dropped lists the group's dropped rows.
	Dropped points.Rows
	// Appearance is the group's place among them all, by the first row of each.
	Appearance int
}

// Groups is the study split by its group column.
type Groups struct {
	All       []Group // in the order of GroupCodes
	Ungrouped Group   // rows with no value in the column
	Means     stats.Fit
	// Pooled is one line through the rows that have a group: what the groups are compared with.
	Pooled stats.Fit
	// Finding is set when the slope within groups reverses the pooled one, or mostly vanishes.
	Finding *Finding

	// Against counts, with a Reversal, the groups that slope against the pooled line, of the Sloped that have a slope.
	Against, Sloped int
	// The allowances are for the common slope, and for the test of equal slopes.
	OfSlope, OfEqualSlopes stats.Allowance
}

// GroupCodes gives each row's group, or −1, and for each group its name and its place by first appearance.
// Groups of numbers or dates are in rising order, and others in order of first appearance. It walks the data.
func (s *Study) GroupCodes() (codes []int32, names []string, appearance []int) {
	codes, appearing := s.Snapshot.Groups(s.Analysis.Group)
	for i := range appearing {
		appearance = append(appearance, i)
	}
	column := s.Categories(s.Analysis.Group)
	if column.Kind == table.Text || len(appearing) > MaxGroups {
		return codes, appearing, appearance
	}
	values := slices.Repeat([]float64{math.Inf(1)}, len(appearing)) // a cell that is no number comes last
	for row, code := range codes[:min(len(codes), len(column.Values))] {
		if code >= 0 && !math.IsNaN(column.Values[row]) {
			values[code] = column.Values[row]
		}
	}
	slices.SortStableFunc(appearance, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	renumbered := make([]int32, len(appearing))
	for place, code := range appearance {
		renumbered[code], names = int32(place), append(names, appearing[code])
	}
	renumber(codes, renumbered)
	return codes, names, appearance
}

// Groups fits each group. It walks the data.
func (s *Study) Groups() (*Groups, error) {
	if s.Analysis.Group == table.None {
		return nil, NoGroupColumn
	}
	codes, names, appearance := s.GroupCodes()
	g := &Groups{}
	if len(names) > MaxGroups {
		return nil, TooManyGroups(len(names))
	}
	all := make([]Group, len(names))
	sizes := make([]int, len(names))
	for _, code := range codes {
		if code >= 0 {
			sizes[code]++
		}
	}
	for i, size := range sizes {
		all[i].Rows, all[i].X, all[i].Y = make(points.Rows, 0, size), make([]float64, 0, size), make([]float64, 0, size)
	}
	placeOf := func(row int) int {
		if row >= len(codes) {
			return -1
		}
		return int(codes[row])
	}
	for p := range s.Set.All() {
		group := &g.Ungrouped
		if placeOf(p.Row) >= 0 {
			group = &all[placeOf(p.Row)]
		}
		if p.InFit() {
			group.Rows, group.X, group.Y = append(group.Rows, p.Row), append(group.X, p.X), append(group.Y, p.Y)
			if s.IsWeighted() {
				group.weights = append(group.weights, s.Set.Weight(p.Row))
			}
		} else if p.Visible() {
			group.Dropped = append(group.Dropped, p.Row)
		}
	}
	places := make([]int32, len(all))
	for i, group := range all {
		if places[i] = int32(len(g.All)); len(group.Rows)+len(group.Dropped) > 0 {
			group.Name, group.Appearance = names[i], appearance[i]
			group.Fit = stats.NewFit(s.Fit.Model.Summarize(group.X, group.Y, group.weights))
			g.All = append(g.All, group)
		}
	}
	renumber(codes, places)
	unweighted := s.Fit.Model // each group's mean point has an equal say
	unweighted.Weights = stats.Unweighted
	x, y := g.MeanPoints()
	g.Means, g.Pooled = stats.NewFit(unweighted.Summarize(x, y, nil)), s.FitWithout(g.Ungrouped.Rows...)
	if s.Fit.Model.HasR() {
		s.allowFor(g, placeOf)
		g.Finding = g.find()
	}
	return g, nil
}

// renumber replaces each code but −1.
func renumber(codes, numbers []int32) {
	for row, code := range codes {
		if code >= 0 {
			codes[row] = numbers[code]
		}
	}
}

// MeanPoints returns each group's means: NaN for a group that is all dropped.
func (g *Groups) MeanPoints() (x, y []float64) {
	for i := range g.All {
		x, y = append(x, g.All[i].Fit.MeanX.V), append(y, g.All[i].Fit.MeanY.V)
	}
	return x, y
}

// Classical fits one slope to all the groups, each at its own height.
func (g *Groups) Classical(level float64) stats.Parallel { return stats.FitParallel(g.fits(), level) }

// Parallel is that fit with its tests made by [Groups.Method]. Sentences and screens use it.
func (g *Groups) Parallel(level float64) stats.Parallel {
	return g.Classical(level).Allowing(g.OfSlope, g.OfEqualSlopes, level)
}

// Method is the one that suits the data.
func (g *Groups) Method() stats.Method { return methodOf(g.OfSlope) }

func (g *Groups) fits() []*stats.Fit {
	fits := make([]*stats.Fit, len(g.All))
	for i := range g.All {
		fits[i] = &g.All[i].Fit
	}
	return fits
}
