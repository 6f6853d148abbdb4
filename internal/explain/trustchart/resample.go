package trustchart

import (
	"fmt"
	"math"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/resampletext"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Resampling draws one run among the lines of the others.
type Resampling struct {
	*resample.Runs
	// Sample is the points of Run; nil shows the data.
	Sample *resample.Sample
	Run    int
	// Progress runs from 0 to 1 as a shuffle's points move from the data's places to their own.
	Progress float64
	// Band is the result of [Band], or nil.
	Band *chart.Band
}

// Band is the middle share of the bootstrap's lines; nil for a shuffle, and while there are too few.
func Band(r *resample.Runs, level float64) *chart.Band {
	const knots = 25
	if r.Method != resample.Bootstrap {
		return nil
	}
	span := chart.DataWindow(r.Study.Set).X
	knot := func(i int) float64 { return span.Min + span.Length()*float64(i)/(knots-1) }
	ranges := make([]chart.Range, knots)
	for i := range ranges {
		heights := r.Band(knot(i), level)
		if !heights.OK() {
			return nil
		}
		ranges[i] = chart.Range{Min: heights.Low, Max: heights.High}
	}
	return &chart.Band{Role: chart.ConfidenceBand, At: interpolated(knot, ranges)}
}

// Scatter is the sample with its line, the data's line, and those of the latest other runs.
func (v Resampling) Scatter(level float64) chart.Chart {
	const maxLines = 12
	s := explain.Of(v.Study)
	c := charts.Scatter(s, chart.DataWindow(s.Set))
	if v.Sample == nil {
		c.Title, c.Caption = "the data", ""
		c.AddFit(&s.Fit, "")
		return c
	}
	c.Title, c.Caption, c.Clouds = resampletext.Noun(v.Method)+" "+format.Count(v.Run+1), "", nil
	for run := max(0, len(v.All)-maxLines); run < len(v.All) && v.Band == nil; run++ {
		if run != v.Run && !math.IsNaN(v.All[run].Slope) {
			c.AddFunction(chart.Trail, v.Line(run).At, "")
		}
	}
	c.AddLine(chart.Emphasis, &s.Fit, "data")
	line := v.Line(v.Run)
	if v.Method == resample.Shuffle {
		line = v.addShuffled(&c, line)
	} else {
		v.addDrawn(&c)
	}
	if v.Band != nil {
		c.Bands, c.Title = []chart.Band{*v.Band}, c.Title+", "+format.Percent(level)+" band"
	}
	if !math.IsNaN(line.Slope) {
		c.AddFunction(chart.Fit, line.At, "")
	}
	return c
}

// cloud has a point for each row of the sample. place gives its row, its y and how many times to count it.
func (v Resampling) cloud(role chart.Role, place func(d resample.Drawn) (row int, y float64, times int)) chart.Cloud {
	return chart.Cloud{Role: role, Runs: v.Sample.Parts(), Run: func(k int, spare *chart.Run) chart.Run {
		for d := range v.Sample.Part(k) {
			row, y, times := place(d)
			for range times { // the repeated rows are 63% of the draws, so they fit in a run
				spare.X, spare.Y, spare.Rows = append(spare.X, d.X), append(spare.Y, y), append(spare.Rows, row)
			}
		}
		return *spare
	}}
}

// addShuffled draws the points on their way, and returns their line. The slope is linear in y, so it moves as they do.
func (v Resampling) addShuffled(c *chart.Chart, line stats.Line) stats.Line {
	t := v.Progress
	c.AddCloud(v.cloud(chart.Point, func(d resample.Drawn) (int, float64, int) {
		return chart.NoRow, (1-t)*d.Y + t*d.SampleY, 1
	}), "")
	line.Slope = (1-t)*v.Study.Fit.Slope.V + t*line.Slope
	return line
}

// addDrawn tells rows apart by how often they were drawn.
func (v Resampling) addDrawn(c *chart.Chart) {
	drawn := func(role chart.Role, least, most int) chart.Cloud {
		return v.cloud(role, func(d resample.Drawn) (int, float64, int) {
			if d.Times < least || d.Times > most {
				return d.Row, d.Y, 0
			}
			if v.Clusters != nil { // a run's rows may all be repeated, and would not fit
				return d.Row, d.Y, 1
			}
			return d.Row, d.Y, max(1, d.Times)
		})
	}
	c.AddCloud(drawn(chart.Chosen, 2, math.MaxInt), "repeated")
	c.AddCloud(drawn(chart.Faint, 0, 0), "not drawn")
	c.AddCloud(drawn(chart.Point, 1, 1), "")
	if v.Clusters == nil {
		v.labelRepeats(c)
	}
}

// labelRepeats gives, in a small sample, the count of the rows drawn most.
func (v Resampling) labelRepeats(c *chart.Chart) {
	const fewRows, maxLabels = 20, 5
	n, least := v.Study.Fit.N, 3
	if n <= fewRows {
		least = 2
	}
	for k := 0; k < v.Sample.Parts() && n <= 5*fewRows; k++ {
		for d := range v.Sample.Part(k) {
			if d.Times >= least && len(c.Marks) < maxLabels {
				c.AddMark(chart.NoRole, chart.XY{d.X, d.Y}, fmt.Sprintf("×%d", d.Times))
			}
		}
	}
}

// ResamplingSheet has the histogram of slopes for each of the methods. A single method also gets its last sample.
func ResamplingSheet(p *resample.Pair, d *explain.Diagnosis, in *explain.Inference,
	methods ...resample.Method) chart.Sheet {
	s := explain.Of(p.Shuffles.Study)
	sheet := newSheet(s, "Resampling")
	sheet.Credit += fmt.Sprintf(". Seed %d", p.Shuffles.Seed)
	shuffleText, bootstrapText := resampletext.Sentences(p, d, in)
	for _, method := range methods {
		runs := []*resample.Runs{p.Shuffles, p.Resamples}[method]
		if last := len(runs.All) - 1; len(methods) == 1 {
			v := Resampling{Runs: runs, Sample: runs.Sample(last), Run: last, Progress: 1, Band: Band(runs, in.Level)}
			sheet.Charts = append(sheet.Charts, v.Scatter(in.Level))
		}
		h := NewHistogram(runs.Summarize(resample.Slope))
		if method == resample.Shuffle {
			sheet.Charts = append(sheet.Charts, h.Shuffles(resample.Both))
			sheet.Note(shuffleText)
		} else {
			sheet.Charts = append(sheet.Charts, h.Resamples(in, h.Split != nil && h.Split.Wide))
			sheet.Note(bootstrapText)
		}
	}
	return sheet
}
