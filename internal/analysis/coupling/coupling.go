package coupling

import (
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fulcrum/internal/analysis/scales"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// Form is how y comes from x and the second measurement: y = Scale·(second − x), Scale·(second − x)/x or
// Scale·second/x. With Reversed, the two trade places in the difference or the ratio.
type Form struct {
	Kind     Kind
	Scale    float64
	Reversed bool
}

// Kind is a way to measure change.
type Kind int

// The kinds.
const (
	Difference Kind = iota
	Relative
	Ratio
)

var forms = []Form{
	{Difference, 1, false}, {Difference, 1, true},
	{Relative, 100, false}, {Relative, 100, true}, {Relative, 1, false}, {Relative, 1, true},
	{Ratio, 1, false}, {Ratio, 1, true}, {Ratio, 100, false}, {Ratio, 100, true},
}

func (f Form) sign() float64 {
	if f.Reversed {
		return -1
	}
	return 1
}

func (f Form) y(x, second float64) float64 {
	return f.Scale * [...]float64{f.sign() * (second - x), f.sign() * (second - x) / x,
		math.Pow(second/x, f.sign())}[f.Kind]
}

// second is the inverse of y.
func (f Form) second(x, y float64) float64 {
	y /= f.Scale
	switch {
	case f.Kind == Difference:
		return x + f.sign()*y
	case f.Kind == Relative:
		return x * (1 + f.sign()*y)
	case f.Reversed:
		return x / y
	}
	return x * y
}

// Coupling is the finding. For any kind but a difference, its figures are of the logarithms of the two measurements.
type Coupling struct {
	Form
	// Second is the column of the second measurement, or table.None if only the names of x and y tell of it.
	Second int
	// Lift is added to both measurements before their logarithms are taken.
	Lift float64
	// RByChance is the r of y with x that would be expected if the change had nothing to do with the level:
	// ∓√((1 − ρ)/2), where ρ correlates the two measurements.
	RByChance float64
	// Fair is the fit of the change on the mean of the two.
	Fair stats.Fit
}

// The words in names that tell of a change, of a first measurement, of any one occasion, and of a sum of parts.
var (
	changeName   = regexp.MustCompile(`(?i)change|gain|loss|lost|diff([^i]|$)|delta|improve|growth|increase|reduction|Δ`)
	baselineName = regexp.MustCompile(`(?i)baseline|before|initial|(^|[^a-z])pre([^a-z]|test|$)`)
	occasionName = regexp.MustCompile(`(?i)baseline|before|after|initial|final|follow|retest|` +
		`(^|[^a-z])(pre|post|base)([^a-z]|test|$)`)
	sumName     = regexp.MustCompile(`(?i)total|(^|[^a-z])sum([^a-z]|$)`)
	percentName = regexp.MustCompile(`(?i)pct|percent|%`)
	digits      = regexp.MustCompile(`\d+`)
)

const (
	minRows = 5
	// maxExact is the most rows whose second measurement is read; of more, it is worked out from x and y.
	maxExact = 20_000
)

// Find is nil if y is no such change. It walks the data only if the first rows suggest that it is.
func Find(s *study.Study) *Coupling {
	if s.Fit.N < minRows || s.Column(s.Analysis.X).Kind != table.Number {
		return nil
	}
	c, tolerance := match(s)
	if c == nil {
		return nil
	}
	var seconds []float64
	if c.Second != table.None && s.Table.Rows <= maxExact {
		if rows, parts := s.Table.Spread([]int{c.Second}, maxExact); len(rows) == s.Table.Rows {
			seconds = parts[0].Values
		}
	}
	measurements := func(row int, x, y float64) (first, second float64) {
		x, y = unplotted(x, s.Analysis.LogX), unplotted(y, s.Analysis.LogY)
		if row < len(seconds) && math.Abs(c.y(x, seconds[row])-y) <= tolerance {
			return x, seconds[row] // y may have been rounded
		}
		return x, c.second(x, y)
	}
	if c.Kind != Difference {
		var scores []float64
		for p := range s.Set.Sampled(maxExact) {
			first, second := measurements(p.Row, p.X, p.Y)
			scores = append(scores, first, second)
		}
		c.Lift = scales.Lift(scores)
	}
	model := stats.Model{Weights: s.Fit.Model.Weights}
	both, fair := stats.Moments{Model: model}, stats.Moments{Model: model}
	for k := range s.Set.Runs() {
		run := s.Set.FitRun(k)
		var first, second, mean, change []float64
		for i := range run.X {
			x, again := measurements(run.First+i, run.X[i], run.Y[i])
			if c.Kind != Difference {
				x, again = logarithm(x+c.Lift), logarithm(again+c.Lift)
			}
			first, second = append(first, x), append(second, again)
			mean, change = append(mean, (x+again)/2), append(change, c.sign()*(again-x))
		}
		both, fair = both.Merge(model.Summarize(first, second, run.W)), fair.Merge(model.Summarize(mean, change, run.W))
	}
	twice := stats.NewFit(both)
	c.Fair, c.RByChance = stats.NewFit(fair), -c.sign()*math.Sqrt((1-twice.R.V)/2)
	if !c.isOneMeasurement(s, &twice) {
		return nil
	}
	return c
}

// IsChange reports whether y is a change, and so no score like x: it is found to be one, or it alone is named as one.
func IsChange(s *study.Study) bool {
	isNamed := func(column int) bool { return changeName.MatchString(s.Column(column).Name) }
	return isNamed(s.Analysis.Y) && !isNamed(s.Analysis.X) || Find(s) != nil
}

func unplotted(v float64, log bool) float64 {
	if log {
		return math.Pow(10, v)
	}
	return v
}

// logarithm is NaN at 0, which leaves out a zero that the sample did not show.
func logarithm(v float64) float64 { return stats.Defined(math.Log(v)).V }

// match finds the column and the form that give y most nearly in the first rows, and how near counts as giving it.
func match(s *study.Study) (best *Coupling, tolerance float64) {
	const maxCompared = 100
	a := s.Analysis
	x, y := s.Column(a.X).Values, s.Column(a.Y).Values
	var rows []int
	var ys []float64
	for row := 0; row < s.Table.Head() && len(rows) < maxCompared; row++ {
		if !math.IsNaN(x[row]+y[row]) && x[row] != 0 { // 0 over any column is 0
			rows, ys = append(rows, row), append(ys, y[row])
		}
	}
	if len(rows) < minRows {
		return nil, 0
	}
	centre, misses := stats.Median(slices.Clone(ys)), make([]float64, len(rows))
	for i := range misses {
		misses[i] = math.Abs(ys[i] - centre)
	}
	tolerance = max(0.2*stats.Median(misses), 1e-9*slices.Max(misses))
	// Any column that is mostly 0 gives a y that is mostly 0, so the errors allowed go by the other rows.
	least, allowed := math.Inf(1), floats.Count(func(miss float64) bool { return miss > 0 }, misses)/10
	for j, column := range s.Table.Columns {
		if j == a.X || j == a.Y || column.Kind != table.Number || len(column.Values) <= rows[len(rows)-1] {
			continue
		}
		for _, form := range forms {
			total, wrong := 0.0, 0
			for i := 0; i < len(rows) && wrong <= allowed; i++ {
				if miss := math.Abs(form.y(x[rows[i]], column.Values[rows[i]]) - ys[i]); miss <= tolerance {
					total += miss
				} else {
					total, wrong = total+tolerance, wrong+1
				}
			}
			if wrong <= allowed && total < least {
				best, least = &Coupling{Form: form, Second: j}, total
			}
		}
	}
	xName, yName := s.Column(a.X).Name, s.Column(a.Y).Name
	if best == nil && !s.IsComputed(a.X) && baselineName.MatchString(xName) && changeName.MatchString(yName) {
		best = &Coupling{Form: Form{Difference, 1, s.Fit.R.V > 0}, Second: table.None}
		if percentName.MatchString(yName) {
			best.Kind, best.Scale = Relative, 100
		}
	}
	return best, tolerance
}

// isOneMeasurement tells a change from a part of a total, or a rate beside its denominator. The two must have like
// means and spreads, and not run against each other. Unless a formula or the names tell of a change, it must also
// be unlike a part, which keeps one sign, or makes the total more spread out than the rest.
func (c *Coupling) isOneMeasurement(s *study.Study, twice *stats.Fit) bool {
	names := []string{s.Column(s.Analysis.X).Name, s.Column(s.Analysis.Y).Name, ""}
	if c.Second != table.None {
		names[2] = s.Column(c.Second).Name
	}
	isFormula := s.IsComputed(s.Analysis.Y) && c.Kind != Ratio // a rate is a ratio too
	isMeant := isFormula || slices.ContainsFunc(names, occasionName.MatchString) ||
		digits.ReplaceAllString(names[0], "") == digits.ReplaceAllString(names[2], "")
	hasBothSigns := c.Fair.Y.Min < 0 && c.Fair.Y.Max > 0
	addsSpread := math.Abs(c.Fair.R.V) > 0.75*math.Abs(c.RByChance) && c.Fair.Infer(0.99).Slope.P.V < 0.01
	isChange := changeName.MatchString(names[1]) ||
		!slices.ContainsFunc(names, sumName.MatchString) && (isMeant || hasBothSigns && !addsSpread)
	wider, narrower := max(twice.SDX.V, twice.SDY.V), min(twice.SDX.V, twice.SDY.V)
	// A change of nearly nothing, beside the spread of x, makes no r to speak of.
	const minByChance = 0.05
	return isChange && c.Fair.R.OK() && 10*twice.N >= 9*s.Fit.N &&
		math.Abs(c.RByChance) >= minByChance && !(twice.Infer(0.99).Slope.CI.High < 0) &&
		wider <= (2+10/float64(twice.N))*narrower && math.Abs(twice.MeanY.V-twice.MeanX.V) <= 4*wider
}
