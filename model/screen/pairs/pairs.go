// Package pairs is the matrix of every pair's r, with a scatter plot of the pair under the cursor.
package pairs

import (
	"context"
	"slices"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/pairtext"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench   *workbench.Workbench
	host    *ui.Host
	explore func()
	state

	matrix  job.Memo[matrixKey, result]
	preview job.Memo[*pairs.Pair, *chart.Chart]
	grid    views.TileGrid
}

type state struct {
	// X and Y name the cursor's columns, since a follower's table has them in other places.
	// The cursor starts again on the plotted pair when that is no longer Plotted.
	X        string    `cbor:"x"`
	Y        string    `cbor:"y"`
	Plotted  [2]string `cbor:"plotted"`
	Ranked   bool      `cbor:"ranked"`
	Spearman bool      `cbor:"spearman"`
}

type matrixKey struct {
	study    *explain.Study
	spearman bool
}

// result is a matrix, with what takes a pass over all its pairs.
type result struct {
	*pairtext.Matrix
	err        error
	marked     []*pairs.Pair
	key, count string
}

// The actions that hints name.
const (
	actMove     ui.ActionID = "move-in-pairs"
	actOpen     ui.ActionID = "explore-pair"
	actRank     ui.ActionID = "rank"
	actSpearman ui.ActionID = "spearman"
	actNextMark ui.ActionID = "next-mark"
)

// New makes the screen. explore goes to Explore.
func New(bench *workbench.Workbench, host *ui.Host, explore func()) *Screen {
	return &Screen{bench: bench, host: host, explore: explore}
}

func (*Screen) Title() string     { return "Pairs" }
func (s *Screen) State() any      { return s.state }
func (s *Screen) Adopt(saved any) { s.state = saved.(state) }

// ShowsData turns the point actions off, since they are for Explore's x and y.
func (*Screen) ShowsData() bool { return false }

func (s *Screen) Actions(menu ui.Menu) {
	unready := func() string {
		if m, _ := s.current(); m == nil {
			return "the matrix is not ready"
		}
		return ""
	}
	menu.Arrows(actMove, "Move to another pair", s.steer)
	menu.Unless(unready).Add(actOpen, "enter", "Open this pair in Explore", s.open)
	menu.Add(actRank, "S", "Sort the columns by r with this row's, or show all", ui.Toggle(&s.Ranked))
	menu.Add(actSpearman, "T", "Spearman's rank correlation, or Pearson's r", ui.Toggle(&s.Spearman))
	unmarked := func() string {
		if m, p := s.current(); m != nil && s.marked(m, p) == nil {
			return "no r here is marked"
		}
		return unready()
	}
	menu.Unless(unmarked).Add(actNextMark, "tab", "Go to the next r that misleads", s.nextMark)
}

// current is the matrix and the cursor's pair; nil until they are ready, or if there is no matrix.
func (s *Screen) current() (*pairtext.Matrix, *pairs.Pair) {
	data, spearman, isSample := s.bench.Study, s.Spearman, s.bench.IsSample
	columns := len(data.Table.Columns)
	correlate := func(ctx context.Context, _ job.Progress) (r result, _ error) {
		r.Matrix, r.err = pairtext.New(ctx, data.Snapshot, spearman)
		if r.err != nil {
			return r, ctx.Err()
		}
		if isSample {
			r.Unmark()
		}
		r.marked, r.key, r.count = r.Marked(), r.Key(), r.CountText()
		return r, nil
	}
	cost := job.Walk.Times(data.Set.Len() * columns * columns)
	m := job.Fresh(s.matrix.Run(s.host.Jobs, matrixKey{data, spearman}, cost, correlate)).Matrix
	if m == nil || len(m.Columns) < 2 {
		return nil, nil
	}
	plotted := [2]string{format.Name(data.Column(data.Analysis.X).Name), format.Name(data.Column(data.Analysis.Y).Name)}
	if s.Plotted != plotted {
		s.X, s.Y, s.Plotted = plotted[0], plotted[1], plotted
	}
	x, y := max(0, slices.Index(m.Names, s.X)), max(0, slices.Index(m.Names, s.Y))
	if x == y {
		x = (x + 1) % len(m.Columns)
	}
	return m, m.At(x, y)
}

func (s *Screen) goTo(m *pairtext.Matrix, p *pairs.Pair) { s.X, s.Y = m.Names[p.X], m.Names[p.Y] }

// steer passes over the diagonal. In the ranking, left and right take another y.
func (s *Screen) steer(step ui.Step) {
	m, p := s.current()
	if m == nil {
		return
	}
	across, up := step.Times(5)
	if s.Ranked && up != 0 {
		ranked := m.Ranked(p.Y)
		s.goTo(m, ranked[max(0, min(slices.Index(ranked, p)-up, len(ranked)-1))])
		return
	}
	if s.Ranked {
		s.goTo(m, m.Ranked((p.Y + step.X + len(m.Columns)) % len(m.Columns))[0])
		return
	}
	inside := func(i int) int { return max(0, min(i, len(m.Columns)-1)) }
	x, y := inside(p.X+across), inside(p.Y-up)
	if x == y {
		x, y = inside(x+step.X), inside(y-step.Y)
	}
	if x == y { // a corner, so go round it
		x, y = p.Y, p.X
	}
	s.goTo(m, m.At(x, y))
}

func (s *Screen) marked(m *pairtext.Matrix, p *pairs.Pair) []*pairs.Pair {
	if !s.Ranked {
		return s.matrix.Last().marked
	}
	var marked []*pairs.Pair
	for _, other := range m.Ranked(p.Y) {
		if other.Mark.Kind != "" {
			marked = append(marked, other)
		}
	}
	return marked
}

func (s *Screen) nextMark() {
	m, p := s.current()
	marked := s.marked(m, p)
	s.goTo(m, marked[(slices.Index(marked, p)+1)%len(marked)])
}

// analysisOf plots a pair as the matrix has it: with no logarithms, and with the groups that reverse it.
func analysisOf(m *pairtext.Matrix, p *pairs.Pair) dataset.Analysis {
	a := m.Data.Analysis
	columns := a.Columns
	columns.X, columns.Y = m.Columns[p.X], m.Columns[p.Y]
	if p.Mark.Kind == pairs.Groups {
		columns.Group = p.Mark.Column
	}
	a = a.WithColumns(columns)
	a.LogX, a.LogY = false, false
	return a
}

func (s *Screen) open() {
	m, p := s.current()
	s.bench.SetAnalysis(analysisOf(m, p))
	if s.bench.Study.Analysis != analysisOf(m, p) {
		return
	}
	s.explore()
	if p.Mark.Rows != nil {
		s.bench.Select(p.Mark.Rows...)
	}
}

// click goes to a tile's pair or, if the cursor is on it, opens it.
func (s *Screen) click(x, y int) {
	m, p := s.current()
	at, ok := s.grid.TileAt(x, y)
	if !ok || at.Row >= len(m.Columns) || at.Col >= len(m.Columns) {
		return
	}
	clicked := m.At(at.Col, at.Row)
	if s.Ranked {
		ranked := m.Ranked(p.Y)
		clicked = ranked[min(at.Row, len(ranked)-1)]
	}
	if clicked == p {
		s.open()
	} else if clicked.X != clicked.Y {
		s.goTo(m, clicked)
	}
}

func (s *Screen) tiles(m *pairtext.Matrix, p *pairs.Pair) *chart.Tiles {
	if s.Ranked {
		return charts.RankedTiles(m, p.Y)
	}
	return charts.PairTiles(m)
}

// Figure implements [ui.TableShower]. It is empty, and so cannot be saved, until the matrix is ready.
func (s *Screen) Figure() chart.Sheet {
	m, p := s.current()
	if m == nil {
		return chart.Sheet{}
	}
	return charts.PairsSheet(m, s.tiles(m, p))
}

// Results implements [ui.Presenter].
func (s *Screen) Results(views.Rect) []doc.Result {
	m, p := s.current()
	if m == nil {
		return []doc.Result{{Label: "r"}, {Label: "n"}}
	}
	return []doc.Result{panel.ResultOf(m.Measure(), p.R, format.Unit), {Label: "n", Figure: format.Count(p.N)}}
}

// AddFacts implements [ui.FactSource].
func (s *Screen) AddFacts(f lesson.Sources) {
	f.Later("pair pair_marked pair_r pair_n", func() lesson.Facts {
		m, p := s.current()
		if m == nil {
			return nil
		}
		return lesson.Facts{
			"pair": lesson.Words(m.Title(p)), "pair_marked": lesson.Truth(p.Mark.Kind != ""),
			"pair_r": lesson.Figure(p.R, format.Unit), "pair_n": lesson.Number(float64(p.N)),
		}
	})
}
