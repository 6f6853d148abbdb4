// Package trustchart describes the charts that ask how far a line can be trusted:
// the tipping point, before and after, and resampling.
package trustchart

import (
	"math"
	"sort"

	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/tippingtext"
	"fulcrum/internal/format"
)

// TippingScatter is the data with some rows taken out, and the line of the rest.
func TippingScatter(stage *tipping.Stage, w chart.Window) chart.Chart {
	s := explain.Of(stage.Drawn)
	c := charts.Scatter(s, w)
	c.Clouds = []chart.Cloud{chart.DroppedOf(s.Set, nil), chart.InFit(chart.Point, stage.Rest, nil)}
	c.AddCloud(chart.Listed(chart.Faint, s.Set, stage.Out, nil), "taken out")
	if len(stage.Waiting) > 0 {
		c.AddCloud(chart.Listed(chart.Noteworthy, s.Set, stage.Waiting, nil), "still to go")
	}
	var name string
	if len(stage.Out) > 0 {
		name = "all rows"
		c.AddLine(chart.Contrast, &stage.Line, "without")
	}
	if stage.Study().IsHeld() {
		name = "unadjusted"
	}
	c.AddFit(&s.Fit, name)
	if len(stage.Rows) > 0 { // name the latest row out, or else the first to go
		p := s.Set.At(stage.Rows[max(0, len(stage.Out)-1)])
		c.AddMark(chart.NoRole, chart.XY{p.X, p.Y}, s.Name(p.Row))
	}
	return c
}

// TippingTrace is the slope and its interval against the number of rows removed, with a mark at the stage.
func TippingTrace(stage *tipping.Stage) chart.Chart {
	s, trace := explain.Of(stage.Study()), stage.Trace
	name, band := s.SlopeName(), ", textbook "+format.Percent(stage.Level)
	if s.IsHeld() {
		name = "adjusted " + name
	} else {
		band += " interval"
	}
	c := chart.Chart{
		Title: name + band,
		X:     chart.Axis{Name: "rows removed", Range: chart.Range{Max: float64(max(1, len(stage.Rows)))}, Whole: true},
		Y:     chart.Axis{Name: name},
	}
	if len(stage.Rows) == 0 {
		c.Empty = format.Sentence(tippingtext.Why(stage.Path))
		return c
	}
	line := chart.Path{Role: chart.Emphasis}
	intervals, per := make([]chart.Range, len(trace)), s.X.Per.Days/s.Y.Per.Days
	for i, step := range trace {
		slope := per * step.Slope.Estimate.V
		intervals[i] = chart.Range{Min: per * step.Slope.CI.Low, Max: per * step.Slope.CI.High}
		line.Points = append(line.Points, chart.XY{float64(step.Removed), slope})
		c.Y.Range = c.Y.Range.With(slope, intervals[i].Min, intervals[i].Max)
	}
	c.Y.Range, c.Y.Padded = c.Y.Range.Padded(chart.Padding), true
	c.Bands = []chart.Band{{Role: chart.ConfidenceBand,
		At: interpolated(func(i int) float64 { return line.Points[i].X }, intervals)}}
	c.Curves, c.Paths = []chart.Curve{chart.Level(chart.Guide, 0)}, []chart.Path{line}
	c.AddMark(chart.Target, chart.XY{float64(len(stage.Out)), s.Rate(stage.Fit.Slope).V}, "")
	return c
}

// interpolated joins ranges at two or more rising knots by straight edges. There is nothing beyond the knots.
func interpolated(knot func(i int) float64, ranges []chart.Range) func(x float64) chart.Range {
	return func(x float64) chart.Range {
		if x < knot(0) || x > knot(len(ranges)-1) {
			return chart.Range{Min: math.NaN(), Max: math.NaN()}
		}
		i := max(1, sort.Search(len(ranges), func(i int) bool { return knot(i) >= x }))
		t, a, b := (x-knot(i-1))/(knot(i)-knot(i-1)), ranges[i-1], ranges[i]
		return chart.Range{Min: a.Min + t*(b.Min-a.Min), Max: a.Max + t*(b.Max-a.Max)}
	}
}

// TippingSheet has, for each goal, the data without its rows beside the trace.
func TippingSheet(r *tipping.Result) chart.Sheet {
	s := explain.Of(r.Study)
	sheet := charts.TitledSheet(s)
	sheet.Title, sheet.Columns = "The tipping point: "+s.Title(), 2
	sheet.Note(explain.Of(r.Paths[tipping.Sign].Study()).ControlsText())
	for _, path := range r.Paths {
		stage := path.At(len(path.Rows))
		scatter := TippingScatter(stage, chart.DataWindow(s.Set))
		scatter.Title, scatter.Caption = tippingtext.Name(path)+": "+format.Plural(len(path.Rows), "row")+" out", ""
		if !path.Found() {
			scatter.Title = tippingtext.Name(path) + ": not tipped"
		}
		sheet.Charts = append(sheet.Charts, scatter, TippingTrace(stage))
		sheet.Note(tippingtext.Headline(path))
	}
	sheet.Note(tippingtext.MethodCaution(r), tippingtext.Caveat)
	return sheet
}

// newSheet is a sheet of two columns on a topic, with no charts yet.
func newSheet(s *explain.Study, topic string) chart.Sheet {
	sheet := charts.TitledSheet(s)
	sheet.Title, sheet.Columns = topic+": "+s.Title(), 2
	sheet.Note(s.UnadjustedText())
	return sheet
}
