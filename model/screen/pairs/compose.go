package pairs

import (
	"cmp"
	"slices"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

func (s *Screen) Compose(body *ui.Body, area views.Rect) {
	m, p := s.current()
	if m == nil {
		body.Add(s.whyNoMatrix(area))
		return
	}
	tiles, hidden := s.tiles(m, p), !s.bench.Shown().Numbers
	left, right := s.split(area, tiles)
	s.grid = views.TileGrid{
		Box: left, Title: "All pairs: " + m.Measure(), Note: s.matrix.Last().count,
		Key: s.matrix.Last().key, Tiles: tiles,
		Cursor: chart.Cell{Col: p.X, Row: p.Y}, First: s.grid.First, Concealed: hidden,
	}
	if s.Ranked {
		ranked := m.Ranked(p.Y)
		s.grid.Title, s.grid.Cursor = "Sorted by "+m.Measure(), chart.Cell{Row: slices.Index(ranked, p)}
		s.grid.Beside = func(row int) string { return "n = " + format.Count(ranked[row].N) }
	}
	if s.bench.Study.Edited() {
		s.grid.Note += ", as edited"
	}
	const leastForList = 5
	if marked, height := s.marked(m, p), len(tiles.Rows)+3; marked != nil && !hidden && left.H-height >= leastForList {
		var below views.Rect
		s.grid.Box, below = left.SplitY(height)
		body.Add(marksPanel(below, m, marked, p))
	}
	s.grid.Lay(s.host.Theme)
	body.Add(&s.grid)
	if !s.bench.IsEnlarged() {
		body.OnWheel(s.steer)
		body.OnClick(s.grid.Box, s.click)
	}
	if right.W > 0 && right.H > 0 || s.bench.IsEnlarged() {
		s.addPlot(body, right, m, p)
	}
	body.Say(m.Title(p) + ".")
	if !hidden {
		body.Say(explain.Join(m.Title(p)+": "+m.Figures(p)+".", cmp.Or(m.MarkText(p), m.DoubtText())))
	}
	body.Hints = []ui.Hint{
		actMove.As("move"), actOpen.As("explore"), actNextMark.As("next mark"),
		actRank.As(ui.Either(s.Ranked, "all pairs", "sort")),
		actSpearman.As(ui.Either(s.Spearman, "Pearson", "Spearman")),
	}
}

// marksPanel lists the marked pairs, from just before the cursor's if it is one of them.
func marksPanel(box views.Rect, m *pairtext.Matrix, marked []*pairs.Pair, current *pairs.Pair) *views.Panel {
	panel := &views.Panel{Box: box, Title: "Where r misleads", More: "tab for more"}
	marked = marked[max(0, slices.Index(marked, current)-(box.H-2)/4):]
	for _, p := range marked[:min(len(marked), box.H)] {
		ink := doc.Plain
		if p == current {
			ink = doc.Accent
		}
		heading := doc.Line{{Text: pairtext.Sign(p.Mark.Kind) + " " + m.Title(p), Ink: ink}}
		panel.Items = append(panel.Items, heading, doc.Muted.Text(m.MarkText(p)))
	}
	return panel
}

func (s *Screen) whyNoMatrix(area views.Rect) views.Widget {
	last := s.matrix.Last()
	switch {
	case !s.matrix.Has(matrixKey{s.bench.Study, s.Spearman}):
		return views.Working(area)
	case last.err != nil:
		return views.Notice(area, format.Sentence(last.err.Error()))
	}
	return views.Notice(area, explain.Join("A matrix needs two numeric columns.", last.DoubtText()))
}

// split puts the chart beside the tiles, or below them where that leaves it more room.
func (s *Screen) split(area views.Rect, tiles *chart.Tiles) (grid, plot views.Rect) {
	const leastWidth, leastHeight = 30, 10
	width, height := s.host.Theme.TileGridWidth(tiles), len(tiles.Rows)+3
	if s.Ranked {
		width += 12
	}
	width = max(width, 36)
	switch {
	case area.H-height >= leastHeight && (area.W-width < leastWidth ||
		min(area.W, 3*(area.H-height)) >= min(area.W-width, 3*area.H)):
		return area.SplitY(height)
	case area.W >= 2*leastWidth:
		return area.SplitX(min(width, area.W-max(leastWidth, area.W/3)))
	}
	return area, views.Rect{}
}

func (s *Screen) addPlot(body *ui.Body, box views.Rect, m *pairtext.Matrix, p *pairs.Pair) {
	var data *dataset.Dataset
	if !s.preview.Has(p) {
		data = s.bench.Data.Clone()
	}
	shown := s.preview.Current(s.host.Jobs, p, s.bench.Cost(job.Walk),
		func() *chart.Chart { return preview(data, m, p) })
	if shown == nil {
		body.Plot(box, chart.Chart{Empty: "Working" + doc.Pending})
		return
	}
	c := *shown
	if !s.bench.Shown().Line {
		c.Curves = nil
	}
	plot := body.Plot(box, c)
	plot.Title, plot.Notes = "↑ "+c.Y.Name, []string{c.X.Name + " →"}
	body.Bins.Fill(plot, s.bench.Cost(job.Bin), shown)
}

// preview plots a pair with only those parts of the analysis that the matrix used.
func preview(data *dataset.Dataset, m *pairtext.Matrix, p *pairs.Pair) *chart.Chart {
	full := analysisOf(m, p)
	a := dataset.Plotting(full.X, full.Y)
	a.Label, a.Group, a.Where, a.Computed = full.Label, full.Group, full.Where, full.Computed
	a.Weight, a.Count = full.Weight, full.Count
	data.SetAnalysis(a)
	return charts.Pair(explain.New(data.Now()), p)
}
