package model

import (
	"fmt"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/sim"
	"fulcrum/internal/study"
	"fulcrum/stats"
	"fulcrum/views"
)

// lineUp hides the data's residual plot among five from a true line.
type lineUp struct {
	study           *study.Study // that the round is about
	round, pick     int
	answered        bool
	right, answers  int
	boxes           []views.Rect
	x               []float64
	plots           [][]float64
	real, madeRound int
	madeSeed        uint64
}

const (
	lineUpPlots = 6
	// mostInLineUp is about the most points in each plot; more are sampled.
	mostInLineUp = 300
)

func (*lineUp) name() string        { return "line-up" }
func (l *lineUp) restart()          { *l = lineUp{} }
func (l *lineUp) clone() simulation { return new(*l) }

func (l *lineUp) proceedLabel() string {
	if l.answered {
		return "again"
	}
	return "pick"
}

func (l *lineUp) controls(*Model) []control {
	if l.answered {
		return nil
	}
	return []control{{label: "plot", at: &l.pick, count: lineUpPlots, show: plotLetter}}
}

func plotLetter(i int) string { return string(rune('A' + i)) }

func (l *lineUp) narration(m *Model) string {
	return fmt.Sprintf("One of these is the residual plot of %s. The others come from a true line with normal errors. Which is yours?", m.study.Source.Name)
}

// prepare makes the round's plots, and reports whether the data allow any.
func (l *lineUp) prepare(m *Model) bool {
	if l.study == nil || l.study.Set != m.study.Set {
		*l = lineUp{study: m.study, round: l.round + 1}
	}
	if l.madeRound != l.round || l.madeSeed != m.seed {
		x, y := m.study.Set.Sample(mostInLineUp)
		l.x, l.plots, l.madeRound, l.madeSeed = x, nil, l.round, m.seed
		if fit := stats.FitPoints(x, y); fit.N >= 5 && fit.R.OK() && !fit.Exact {
			l.plots, l.real = sim.LineUp(x, y, lineUpPlots, sim.Random(m.seed, l.round))
		}
	}
	return l.plots != nil
}

func (l *lineUp) proceed(m *Model) {
	if !l.prepare(m) {
		return
	}
	if l.answered = !l.answered; !l.answered {
		l.round++
		return
	}
	if l.answers++; l.pick == l.real {
		l.right++
	}
}

func (l *lineUp) click(m *Model, x, y int) {
	if i := slices.IndexFunc(l.boxes, func(r views.Rect) bool { return r.Holds(x, y) }); i >= 0 {
		if !l.answered && len(l.boxes) > 1 {
			l.pick = i
		}
		l.proceed(m)
	}
}

func (l *lineUp) sample(m *Model) (x, y []float64) {
	if !l.prepare(m) {
		return nil, nil
	}
	return l.x, l.plots[l.pick]
}

func (l *lineUp) compose(m *Model, b *body, area views.Rect) {
	if l.boxes = nil; !l.prepare(m) {
		b.add(views.Notice(area, fmt.Sprintf("A line-up needs five or more points with some scatter about a line. Press %s to open other data.", m.keyFor("open"))))
		return
	}
	window := chart.Window{X: chart.NoRange().With(l.x...), Y: chart.NoRange().With(slices.Concat(l.plots...)...)}.Padded(chart.Padding)
	l.boxes = area.Grid(3, 2)
	if area.W < 60 || area.H < 10 {
		l.boxes = []views.Rect{area}
	}
	for i, box := range l.boxes {
		if len(l.boxes) == 1 {
			i = l.pick
		}
		c := chart.Chart{
			Title: plotLetter(i), Curves: []chart.Curve{chart.Level(chart.Guide, 0)}, Clouds: []chart.Cloud{chart.Dots(chart.Point, l.x, l.plots[i], nil)},
			X: chart.Axis{Range: window.X, Named: []chart.Tick{}}, Y: chart.Axis{Range: window.Y, Named: []chart.Tick{}},
		}
		p := views.NewPlot(box, c).Count()
		if p.Focused, p.Bare = i == l.pick, true; p.Focused {
			p.Title = "[" + p.Title + "]"
		}
		if l.answered && i == l.real {
			p.Notes = []string{"real"}
		}
		b.add(p)
	}
	switch {
	case !l.answered:
		b.say("If yours is easy to spot, its residuals have a pattern that chance does not explain.")
	case l.pick == l.real:
		b.say(fmt.Sprintf("Yes, %s is the real one. A blind guess is right one time in six; your score is %d of %d.", plotLetter(l.real), l.right, l.answers))
	default:
		b.say(fmt.Sprintf("No, the real one is %s. Does it have a pattern that the others lack? Your score is %d of %d.", plotLetter(l.real), l.right, l.answers))
	}
}
