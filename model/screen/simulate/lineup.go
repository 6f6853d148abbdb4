package simulate

import (
	"cmp"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/simchart"
	"fulcrum/internal/explain/simtext"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// lineUp hides the data's residual plot among five from a true line.
type lineUp struct {
	Round    int  `cbor:"round"`
	Pick     int  `cbor:"pick"`
	Answered bool `cbor:"answered"`
	Right    int  `cbor:"right"`
	Answers  int  `cbor:"answers"`

	of    *points.Set // the points that the round is about
	made  lineUpRound
	boxes []views.Rect
}

// lineUpRound is the plots of one round, for one seed.
type lineUpRound struct {
	number    int
	seed      uint64
	x         []float64
	residuals [][]float64 // nil if the data allow no line-up
	real      int
}

const (
	lineUpPlots = 6
	// maxInLineUp is about the most points in each plot; more are sampled.
	maxInLineUp = 300
)

func (*lineUp) name() string { return "line-up" }
func (l *lineUp) restart()   { *l = lineUp{} }

func (l *lineUp) proceedLabel() string {
	if l.Answered {
		return "again"
	}
	return "pick"
}

func (l *lineUp) controls(*Screen) []ui.Control {
	if l.Answered {
		return nil
	}
	return []ui.Control{{Label: "plot", At: &l.Pick, Count: lineUpPlots, Show: plotLetter}}
}

func plotLetter(i int) string { return string(rune('A' + i)) }

func (*lineUp) instructions(s *Screen) string {
	return fmt.Sprintf("One of these is the residual plot of %s. "+
		"The others come from a true line with normal errors. Which is yours?",
		s.bench.Study.Source.Name)
}

// prepare makes the round's plots, and reports whether the data allow any.
func (l *lineUp) prepare(s *Screen) bool {
	set, seed := s.bench.Study.Set, s.bench.Seed
	if l.of != set {
		*l = lineUp{of: set, Round: l.Round + 1}
	}
	if !set.Model().Plain() {
		return false
	}
	if l.made.number != l.Round || l.made.seed != seed {
		x, y := set.Sample(maxInLineUp)
		l.made = lineUpRound{number: l.Round, seed: seed, x: x}
		if fit := stats.FitPoints(x, y); fit.N >= 5 && fit.R.OK() && !fit.Exact {
			l.made.residuals, l.made.real = sim.LineUp(x, y, lineUpPlots, sim.Random(seed, l.Round))
		}
	}
	return l.made.residuals != nil
}

func (l *lineUp) whyNot(s *Screen) string {
	if l.prepare(s) {
		return ""
	}
	const needs = "a line-up needs five or more points with some scatter about a line; press %s to open other data"
	return cmp.Or(s.bench.Study.WhyPlainOnly("the line-up"), s.host.Sprintf(needs, ui.ActOpen))
}

func (l *lineUp) proceed(s *Screen) {
	if !l.prepare(s) {
		return
	}
	l.Answered = !l.Answered
	if !l.Answered {
		l.Round++
		return
	}
	l.Answers++
	if l.Pick == l.made.real {
		l.Right++
	}
}

func (l *lineUp) click(s *Screen, e tea.MouseEvent) {
	i := ui.BoxAt(l.boxes, e)
	if i < 0 {
		return
	}
	if !l.Answered && len(l.boxes) > 1 {
		l.Pick = i
	}
	l.proceed(s)
}

func (l *lineUp) sample(s *Screen) (x, y []float64) {
	if !l.prepare(s) {
		return nil, nil
	}
	return l.made.x, l.made.residuals[l.Pick]
}

func (l *lineUp) compose(s *Screen, body *ui.Body, area views.Rect) {
	l.boxes = area.Grid(3, 2)
	if area.W < 60 || area.H < 10 || s.bench.IsEnlarged() {
		l.boxes = []views.Rect{area}
	}
	charts := simchart.LineUp(l.made.x, l.made.residuals)
	for i, box := range l.boxes {
		if len(l.boxes) == 1 {
			i = l.Pick
		}
		charts[i].Title = plotLetter(i)
		p := body.Plot(box, charts[i]).Count()
		p.Focused, p.Bare = i == l.Pick, true
		if p.Focused {
			p.Title = "[" + p.Title + "]"
		}
		if l.Answered && i == l.made.real {
			p.Notes = []string{"real"}
		}
		body.Add(p)
	}
	if l.Answered {
		body.Say(simtext.LineUpText(plotLetter(l.Pick), plotLetter(l.made.real), l.Right, l.Answers))
	} else {
		body.Say("If yours is easy to spot, its residuals have a pattern that chance does not explain.")
	}
}

func (l *lineUp) results(*Screen) []doc.Result {
	return []doc.Result{{Label: "spotted", Figure: fmt.Sprintf("%d of %d", l.Right, l.Answers)}}
}
