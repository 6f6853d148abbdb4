package trustchart

import (
	"math"
	"slices"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/format"
)

// ChosenScatter is the second score against the first, with the chosen picked out. It has lines if r is not nil.
func ChosenScatter(s *explain.Study, q beforeafter.Question, r *changetext.Result) chart.Chart {
	w := chart.DataWindow(s.Set)
	if q.HasPopulationMean {
		at := s.Fit.Line.At(q.PopulationMean)
		w = chart.Window{X: w.X.With(q.PopulationMean), Y: w.Y.With(q.PopulationMean, at)}.Padded(chart.Padding)
	}
	c := charts.Scatter(s, w)
	among := func(chosen bool) chart.Placement {
		return func(p points.Point) chart.XY {
			if q.Chooses(p.X) != chosen {
				return chart.Nowhere()
			}
			return chart.XY{p.X, p.Y}
		}
	}
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Faint, s.Set, among(false))}
	c.AddCloud(chart.InFit(chart.Chosen, s.Set, among(true)), "chosen")
	far := math.Inf(1)
	if q.Side == beforeafter.Below {
		far = -far
	}
	chosen, others := chart.RangeOf(q.CutOff, far), chart.RangeOf(q.CutOff, -far)
	if q.Side != beforeafter.Everyone {
		c.Areas = []chart.Area{{Role: chart.Chosen, Window: chart.Window{X: chosen, Y: chart.Everywhere()}}}
	}
	c.AddFunction(chart.Guide, chart.Diagonal, "no change")
	switch {
	case r == nil:
	case r.HasStep():
		stepped := func(x float64) float64 { return r.Predicted(x) + r.Extra.Estimate.V }
		c.AddCurve(chart.Curve{Role: chart.Fit, At: r.Predicted, Span: others}, "")
		c.AddCurve(chart.Curve{Role: chart.Extrapolated, At: r.Predicted, Span: chosen}, "")
		c.AddCurve(chart.Curve{Role: chart.Own, At: stepped, Span: chosen}, "step")
		c.AddPath(chart.Own, chart.XY{q.CutOff, r.Predicted(q.CutOff)}, chart.XY{q.CutOff, stepped(q.CutOff)})
	default:
		c.AddFit(&s.Fit, "")
	}
	if q.HasPopulationMean {
		c.AddMark(chart.MeanPoint, chart.XY{q.PopulationMean, q.PopulationMean}, "population")
	}
	return c
}

// FirstScores piles up a sample of the first scores, with the chosen picked out. It gives nothing of the second away.
func FirstScores(s *explain.Study, q beforeafter.Question) chart.Chart {
	scores, _ := s.Set.Sample(2000)
	c := chart.Chart{Title: s.X.AxisName(), X: charts.Scatter(s, chart.DataWindow(s.Set)).X,
		Y: chart.Axis{Name: "rows", Counts: true}}
	width := chart.RoundBelow(c.X.Range.Length() / 10)
	c.AddHistogram(chart.Faint, scores, nil, width)
	c.AddHistogram(chart.Chosen, slices.DeleteFunc(scores, func(x float64) bool { return !q.Chooses(x) }), nil, width)
	c.AddKey(chart.Chosen, "chosen")
	return c
}

// maxBars is the most bars of a [Split]. Those after the parts compare groups.
const maxBars = 8

// Roomy is room for all that a [Split] can show.
const Roomy = 2 * maxBars

// comparisons has the largest differences from the first group, with the naive ones if there is room for both.
func comparisons(r *changetext.Result, maxRows int) (rows []changetext.Part) {
	for _, c := range r.Largest(maxRows) {
		rows = append(rows, changetext.Part{Coefficient: c.Adjusted, Name: format.ShortName(c.Name, 11)})
		if 2*len(r.Comparisons) <= maxRows {
			rows = append(rows, changetext.Part{Coefficient: c.Plain, Name: "(naive)"})
		}
	}
	for i := range rows {
		rows[i].Figure = format.Value(rows[i].Estimate, r.Gap)
	}
	return rows
}

// Split lays the parts of the chosen's change end to end, from 0 to where the bar of the whole change ends. The
// comparisons follow, as far as there is room for their rows.
func Split(r *changetext.Result, room int) chart.Chart {
	parts, name, per := r.Parts(), "change", r.Study.Y.Per.Days
	spare := max(0, min(room, maxBars)-len(parts))
	rows := slices.Concat(parts, comparisons(r, spare))
	rows = rows[:min(len(rows), max(room, 3))] // on the smallest screen, only the parts
	if unit := r.Unit(); unit != "" {
		name += " (" + unit.Many() + ")"
	}
	c := chart.Chart{
		Title: "their " + name, X: chart.Axis{Name: name, Signed: true},
		Y: chart.Axis{Range: chart.Range{Min: 0.4 - float64(len(rows)), Max: 0.4}},
	}
	c.AddUpright(chart.Guide, 0)
	if shown := len(r.Largest(spare)); shown > 0 {
		groups := "groups"
		if shown < len(r.Comparisons) {
			groups = format.Count(shown) + " of " + format.Plural(len(r.Comparisons), "group")
		}
		c.Title = name + "; " + groups + " less " + format.Name(r.Reference) + ", adjusted"
	}
	from, isCramped := 0.0, room < 2*len(rows) // for an interval under each bar
	for i, row := range rows {
		y, role := -float64(i), chart.Point
		switch whole := len(parts) - 1; {
		case i == 0:
			role = chart.Chosen
		case i <= whole:
			c.AddPath(chart.Trail, chart.XY{from, y + 1}, chart.XY{from, y})
		}
		if i >= len(parts)-1 {
			from, role = 0, chart.Group(1+min(1, i+1-len(parts))*2) // the whole change, and then the groups
		}
		to := from + row.Estimate.V/per
		c.Y.Named = append(c.Y.Named, chart.Tick{Value: y, Label: row.Name})
		c.X.Range = c.X.Range.With(0, to)
		if row.Estimate.OK() {
			c.Bars = append(c.Bars, chart.Bar{Role: role, Span: chart.RangeOf(from, to), Height: y, Lying: true})
		}
		if low, high := row.CI.Low/per, row.CI.High/per; row.CI.OK() && from == 0 && isCramped {
			rows[i].Figure += " ± " + r.Size((row.CI.High-row.CI.Low)/2)
		} else if row.CI.OK() && from == 0 {
			c.AddPath(chart.Emphasis, chart.XY{low, y - 0.35}, chart.XY{high, y - 0.35})
			c.X.Range = c.X.Range.With(low, high)
		}
		from = to
	}
	figures := 1.3
	if !isCramped {
		figures = 0.45
		c.AddKey(chart.Emphasis, format.Percent(r.Level)+" interval")
	}
	// The figures stand in a column at the right, each on its own row.
	drawn := c.X.Range.Padded(0.04)
	c.X.Range = drawn.With(drawn.Max + figures*drawn.Length())
	for i, row := range rows {
		c.AddMark(chart.NoRole, chart.XY{drawn.Max, -float64(i)}, row.Figure)
	}
	return c
}

// BeforeAfterSheet has the chosen beside the split.
func BeforeAfterSheet(r *changetext.Result) chart.Sheet {
	sheet := newSheet(r.Study, "Before and after")
	if r.HasStep() { // the one line through all the rows is not drawn
		sheet.Subtitle = ""
	}
	sheet.Charts = []chart.Chart{ChosenScatter(r.Study, r.Question, r), Split(r, Roomy)}
	sheet.Note(r.Caution(), r.VerdictText().Long, r.SplitText(), r.ShapeText(), r.ComparisonText().Long, r.Basis())
	return sheet
}
