package trustchart

import (
	"math"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Histogram is the runs of a summary in bars. Its values are in the units that are shown.
type Histogram struct {
	*resample.Summary
	Bars  []Bar // those that hold a run, from left to right
	Split *resample.Split
	span  chart.Range
}

// Bar is the runs whose statistic lies in a span.
type Bar struct {
	Span chart.Range
	Runs []int
}

// NewHistogram bins the runs. The axis and bars of a shuffle, and at first of a bootstrap, come from the data
// alone, so they hold still.
func NewHistogram(s *resample.Summary) *Histogram {
	h := &Histogram{Summary: s, Split: s.Split()}
	fit, observed := &s.Study.Fit, h.shown(s.Observed)
	sd := h.shown(s.Unit()) / math.Sqrt(float64(fit.N-1)) // of a shuffle, exactly
	if s.Method == resample.Shuffle {
		reach := max(min(4*sd, h.shown(s.Unit())), math.Abs(observed))
		h.span = chart.Range{Min: -reach, Max: reach}
	} else {
		sd *= max(math.Sqrt(1-fit.RSquared.V), 1e-6)
		h.span = chart.Range{Min: observed - 3.5*sd, Max: observed + 3.5*sd}
		if s.Statistic == resample.R {
			h.span = h.span.Within(chart.Range{Min: -1, Max: 1})
		}
	}
	if len(s.Sorted) > 0 {
		h.span = h.span.With(h.shown(s.Sorted[0]), h.shown(s.Sorted[len(s.Sorted)-1]))
	}
	h.span = h.span.Drawable()
	width := chart.RoundBelow(h.span.Length() / 18)
	if size := math.Abs(observed); s.Method == resample.Shuffle && size > width/2 {
		width = size / math.Round(size/width) // so that the tails begin at an edge
	}
	h.fill(width)
	return h
}

// shown is a value of the statistic in the units of the axis.
func (h *Histogram) shown(v float64) float64 { return resampletext.Shown(h.Summary, v) }

// fill puts a value on an edge in the bar further from 0, where the tails have their ties.
func (h *Histogram) fill(width float64) {
	place := func(v float64) float64 {
		outward := math.Floor(math.Abs(v)/width + 1e-9)
		if v < 0 {
			return -outward - 1
		}
		return outward
	}
	first := place(h.span.Min)
	runs := make([][]int, int(place(h.span.Max)-first)+1)
	scale := h.shown(1)
	for run := range h.All {
		if v := scale * h.Value(run); !math.IsNaN(v) {
			i := int(max(0, min(place(v)-first, float64(len(runs)-1))))
			runs[i] = append(runs[i], run)
		}
	}
	edge := func(i int) float64 { return (first + float64(i)) * width }
	for i := range runs {
		if len(runs[i]) > 0 {
			h.Bars = append(h.Bars, Bar{chart.Range{Min: edge(i), Max: edge(i + 1)}, runs[i]})
		}
	}
	h.span = h.span.With(edge(0), edge(len(runs)))
}

// Nearest is the index of the bar nearest to x. There must be one.
func (h *Histogram) Nearest(x float64) (nearest int) {
	for i, bar := range h.Bars {
		if math.Abs(bar.Span.Middle()-x) < math.Abs(h.Bars[nearest].Span.Middle()-x) {
			nearest = i
		}
	}
	return nearest
}

// chart picks out each bar in which most runs pass a test.
func (h *Histogram) chart(picked func(run int) bool, key string) chart.Chart {
	c := chart.Chart{
		Title: resampletext.Name(h.Summary) + " in " + format.Plural(len(h.All), resampletext.Noun(h.Method)),
		X:     chart.Axis{Name: resampletext.Name(h.Summary), Range: h.span},
		Y:     chart.Axis{Name: resampletext.Noun(h.Method) + "s", Range: chart.Range{Max: 4}, Counts: true},
	}
	for _, bar := range h.Bars {
		role, passed := chart.Point, 0
		for _, run := range bar.Runs {
			if picked(run) {
				passed++
			}
		}
		if 2*passed > len(bar.Runs) {
			role = chart.Chosen
		}
		c.AddBar(role, bar.Span, float64(len(bar.Runs)))
	}
	c.AddKey(chart.Chosen, key)
	return c
}

// Shuffles marks the observed value, and picks out the tail.
func (h *Histogram) Shuffles(tail resample.Tail) chart.Chart {
	c := h.chart(func(run int) bool { return h.InTail(h.Value(run), tail) }, format.Count(h.Hits(tail))+" as extreme")
	observed, top := h.shown(h.Observed), c.Y.Range.Max
	c.AddUpright(chart.Emphasis, observed)
	if tail == resample.Both {
		c.AddUpright(chart.Guide, -observed)
	}
	c.Y.Range.Max *= 1.15
	c.AddMark(chart.Target, chart.XY{observed, 1.1 * top}, "data "+resampletext.Show(h.Summary, h.Observed))
	return c
}

// Resamples has both intervals over the bars. With split, it picks out the bars that mostly lack the watched row.
func (h *Histogram) Resamples(in *explain.Inference, split bool) chart.Chart {
	var key string
	split = split && h.Split != nil
	if split {
		key = "mostly without " + resampletext.WatchedName(h.Runs, h.Split)
	}
	c := h.chart(func(run int) bool { return split && !h.All[run].HasWatched }, key)
	top := c.Y.Range.Max
	c.Y.Range.Max *= 1.6
	c.AddPath(chart.Guide, chart.XY{h.shown(h.Observed), 0}, chart.XY{h.shown(h.Observed), top})
	add := func(role chart.Role, name string, i stats.Interval, height float64) {
		if !i.OK() {
			return
		}
		line := chart.Level(role, height)
		line.Span = chart.Range{Min: h.shown(i.Low), Max: h.shown(i.High)}
		c.X.Range = c.X.Range.Union(line.Span)
		c.AddCurve(line, name)
	}
	add(chart.Own, "percentile", h.Percentiles(in.Level), 1.15*top)
	if name, formula := resampletext.Formula(h.Summary, in); !in.Pending {
		add(chart.Smooth, name+" interval", formula, 1.45*top)
	}
	if h.Undefined > 0 {
		c.Title += ", " + format.Count(h.Undefined) + " with none"
	}
	return c
}
