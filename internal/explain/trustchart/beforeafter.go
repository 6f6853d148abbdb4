package trustchart

import (
	"math"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// ChosenScatter is the second score against the first, with the chosen picked out.
// With concealed, every point is drawn as if it had not changed.
func ChosenScatter(s *explain.Study, q beforeafter.Question, concealed bool) chart.Chart {
	w := chart.DataWindow(s.Set)
	if concealed {
		w.Y = w.X
	}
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
			if concealed {
				p.Y = p.X
			}
			return chart.XY{p.X, p.Y}
		}
	}
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Faint, s.Set, among(false))}
	c.AddCloud(chart.InFit(chart.Chosen, s.Set, among(true)), "chosen")
	if q.Side != beforeafter.Everyone {
		far := math.Inf(1)
		if q.Side == beforeafter.Below {
			far = -far
		}
		c.Areas = []chart.Area{{Role: chart.Chosen,
			Window: chart.Window{X: chart.RangeOf(q.CutOff, far), Y: chart.Everywhere()}}}
		c.AddUpright(chart.Emphasis, q.CutOff)
	}
	c.AddFunction(chart.Resistant, chart.Diagonal, "no change")
	if concealed {
		c.Title = "if nobody had changed"
		return c
	}
	c.AddFit(&s.Fit, "")
	if q.HasPopulationMean {
		c.AddMark(chart.MeanPoint, chart.XY{q.PopulationMean, q.PopulationMean}, "population")
	}
	return c
}

// splitRow is a mark at a figure, on a line across its interval if it has one.
type splitRow struct {
	name, figure string
	at, from, to float64
}

func partRow(name, figure string, at float64) splitRow {
	return splitRow{name, figure, at, math.NaN(), math.NaN()}
}

func intervalRow(r *changetext.Result, name string, v stats.Value, i stats.Interval) splitRow {
	return splitRow{name, format.Value(v, r.Gap), v.V, i.Low, i.High}
}

// SplitRows is the most rows of a [Split]. The first four are always there, and the rest compare groups.
const SplitRows = 8

// comparisonRows has the largest differences from the first group, with the naive ones if there is room for both.
func comparisonRows(r *changetext.Result, maxRows int) (rows []splitRow) {
	for _, c := range r.Largest(maxRows) {
		name := format.Cut(format.Name(c.Name), 11, "…")
		rows = append(rows, intervalRow(r, name, c.Adjusted.Estimate, c.Adjusted.CI))
		if 2*len(r.Comparisons) <= maxRows {
			rows = append(rows, intervalRow(r, "(naive)", c.Plain.Estimate, c.Plain.CI))
		}
	}
	return rows
}

// Split draws the change of the chosen and its two parts, and then the shift and the comparisons with their intervals,
// as far as there is room for their rows.
func Split(r *changetext.Result, room int) chart.Chart {
	maxRows := max(0, min(room, SplitRows)-4)
	change, fromRegression, rest := r.Parts()
	rows := append([]splitRow{
		partRow("change", change, r.Change), partRow("to mean", fromRegression, r.FromRegression),
		partRow("rest", rest, r.Rest),
		intervalRow(r, "average", r.Shift, r.ShiftCI),
	}, comparisonRows(r, maxRows)...)
	name, per := "change", r.Study.Y.Per.Days
	if unit := r.Unit(); unit != "" {
		name += " (" + unit.Many() + ")"
	}
	c := chart.Chart{
		Title: "the " + name + ", split", X: chart.Axis{Name: name, Signed: true},
		Y: chart.Axis{Range: chart.Range{Min: 0.5 - float64(len(rows)), Max: 0.5}},
	}
	c.AddUpright(chart.Guide, 0)
	c.AddKey(chart.Own, format.Percent(r.Level)+" interval")
	if shown := len(r.Largest(maxRows)); shown > 0 {
		groups := "groups"
		if shown < len(r.Comparisons) {
			groups = format.Count(shown) + " of " + format.Plural(len(r.Comparisons), "group")
		}
		c.Title = name + "; " + groups + " less " + format.Name(r.Reference) + ", adjusted"
	}
	for i, row := range rows {
		y, from, to := -float64(i), row.from/per, row.to/per
		c.X.Range = c.X.Range.With(0, from, to, row.at/per)
		c.Y.Named = append(c.Y.Named, chart.Tick{Value: y, Label: row.name})
		if !math.IsNaN(from) {
			c.AddPath(chart.Own, chart.XY{from, y}, chart.XY{to, y})
		}
		if !math.IsNaN(row.at) {
			c.AddMark(chart.Target, chart.XY{row.at / per, y}, "")
		}
	}
	// The figures stand in a column at the right, each on its own row.
	drawn := c.X.Range.Padded(0.05)
	c.X.Range = drawn.With(drawn.Max + 0.55*drawn.Length())
	for i, row := range rows {
		c.AddMark(chart.NoRole, chart.XY{drawn.Max, -float64(i)}, row.figure)
	}
	return c
}

// CentreRows moves the level lines of a [Split] to the middle of their cells, where their marks and names are.
func CentreRows(c *chart.Chart, view chart.Viewport) {
	for _, path := range c.Paths[1:] {
		cell, _, _ := view.Locate(path.Points[0])
		path.Points[0].Y, path.Points[1].Y = view.Centre(cell).Y, view.Centre(cell).Y
	}
}

// BeforeAfterSheet has the chosen beside the split.
func BeforeAfterSheet(r *changetext.Result) chart.Sheet {
	sheet := newSheet(r.Study, "Before and after")
	sheet.Charts = []chart.Chart{ChosenScatter(r.Study, r.Question, false), Split(r, SplitRows)}
	sheet.Note(r.Caution(), r.SplitText(), r.Verdict(), r.ComparisonText(), r.Basis())
	return sheet
}
