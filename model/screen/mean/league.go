package mean

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"fulcrum/internal/analysis/league"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/table"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/leaguetext"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/explain/trustchart"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// leagueState is the league table of the user's data, with x the trials and y the events.
type leagueState struct {
	Shown bool       `cbor:"shown"`
	Step  leagueStep `cbor:"step"`
	Later string     `cbor:"later"` // the name of the column of later rates, or ""
}

type leagueStep int

const (
	stepRates leagueStep = iota
	stepForecasts
	stepLater
	leagueSteps
)

var leagueStories = [leagueSteps]struct {
	id, title string
	text      format.Phrase
}{
	{"rates", "Rates", format.Phrase{Short: "Who is at the top and the bottom?",
		Long: "Chance moves a small unit's rate far, so small units fill both ends. " +
			"Inside the funnel, chance can explain a rate."}},
	{"forecasts", "Forecasts", format.Phrase{Short: "What should we expect next time?",
		Long: "Luck does not repeat, so each forecast moves toward the mean: far for a small unit, and hardly at " +
			"all for a large one."}},
	{"later", "What happened next", format.Phrase{Short: "Which did better?",
		Long: "A point on the line was foretold exactly. Which lie nearer to it, the raw rates or the forecasts?"}},
}

type leagueKey struct {
	study *explain.Study
	later int
	level float64
}

// ranked is a table, or why there is none.
type ranked struct {
	league *leaguetext.League
	err    error
}

func (m *Screen) leagueActions(menu ui.Menu) {
	for step, story := range leagueStories {
		menu.When(m.in(leagueTable)).Add(ui.ActionID("league-"+story.id), "", "Go to the step: "+story.title,
			func() { m.League.Step, m.Frame = leagueStep(step), 0 })
	}
}

// laterColumns is table.None, and then the other columns whose first rows could be rates.
func laterColumns(s *explain.Study) []int {
	columns := []int{table.None}
	for j, c := range s.Table.Columns {
		if c.Kind != table.Number || c.Hidden || j == s.Analysis.X || j == s.Analysis.Y {
			continue
		}
		span := chart.RangeOf(c.Values[:min(len(c.Values), 100)]...)
		if span.Min >= 0 && span.Max <= leaguetext.WholeRate(s, j) {
			columns = append(columns, j)
		}
	}
	return columns
}

// later is the laterColumns, and the place among them of the chosen one.
func (m *Screen) later() (columns []int, at int) {
	s := m.bench.Study
	columns = m.laters.Current(m.host.Jobs, s, job.AtOnce, func() []int { return laterColumns(s) })
	return columns, 1 + slices.IndexFunc(columns[1:], func(j int) bool { return s.Column(j).Name == m.League.Later })
}

func (m *Screen) leagueControls() []ui.Control {
	columns, at := m.later()
	if len(columns) == 1 || m.League.Step != stepLater {
		return nil
	}
	names := []string{""}
	for _, j := range columns[1:] {
		names = append(names, m.bench.Study.Column(j).Name)
	}
	show := func(name string) string { return cmp.Or(format.Name(name), "none") }
	return []ui.Control{ui.Among("later rate", &at, names, show).Then(func() { m.League.Later = names[at] })}
}

func (m *Screen) leagueKey() leagueKey {
	columns, at := m.later()
	return leagueKey{m.bench.Study, columns[at], m.bench.Level}
}

// rank sorts the data.
func (key leagueKey) rank() *ranked {
	l, err := leaguetext.New(key.study, key.later, key.level)
	if err == nil {
		l.Standings()
	}
	return &ranked{l, err}
}

// currentLeague is nil while it is pending.
func (m *Screen) currentLeague() *ranked {
	key := m.leagueKey()
	return m.league.Current(m.host.Jobs, key, m.bench.Cost(job.Sort), key.rank)
}

func (m *Screen) leaguePart() ui.ReportPart {
	key := m.leagueKey()
	return func(_ context.Context, options *report.Options) error {
		options.League = key.rank().league
		return nil
	}
}

func (m *Screen) composeLeague(body *ui.Body, area views.Rect) {
	bench, found, step := m.bench, m.currentLeague(), m.League.Step
	body.Hints = []ui.Hint{m.viewHint(), ui.ActColumns.As("columns"), ui.ActOpen.As("open")}
	if found == nil {
		body.Add(views.Working(area))
		return
	} else if found.err != nil && bench.Study.Fit.Model.Plain() {
		remedy := m.host.Sprintf("Press %s to choose the columns, or %s to open nc-sids.", ui.ActColumns, ui.ActOpen)
		if bench.Study.Edited() {
			remedy = m.host.Sprintf("Press %s to undo.", ui.ActUndo)
		}
		body.Notice(area, explain.Join(format.Sentence(found.err.Error()), remedy))
		return
	} else if found.err != nil {
		body.Add(bench.Refusal(area, found.err.Error()))
		return
	}
	l := found.league
	title := leagueStories[step].title
	if body.Hints = ui.ControlHints(m.Controls()); bench.Shown().Guidance {
		title = fmt.Sprintf("Step %d of %d: %s", step+1, leagueSteps, title)
		body.Hints = append(body.Hints, actNextStage.As("next"), actPreviousStage.As("back"), m.viewHint(),
			bench.NextHint())
	}
	layout := m.layOut(body, area, title, leagueStories[step].text)
	left, right := layout.Charts.SplitX(layout.Charts.W - min(layout.Charts.W/2, 44))
	if step == stepRates || area.W < 76 {
		left, right = layout.Charts, views.Rect{}
	}
	switch {
	case step != stepLater:
		m.composeFunnel(body, left, l)
		if right.W > 0 {
			ranks := l.Ranks(l.Standings().Ends(right.H-4), right.W-32)
			body.Add(&views.Panel{Box: right, Title: "raw and forecast ranks", Items: []doc.Block{ranks}})
		}
	case l.Later == table.None && len(m.Controls()) > 0:
		body.Notice(layout.Charts, "Choose the column of the later rate with left and right.")
	case l.Later == table.None:
		body.Notice(layout.Charts, "No column holds a later rate, from 0 to 1. If you have later counts, "+
			"press "+m.host.KeyFor(ui.ActColumns)+" and add a column that divides the events by the trials.")
	default:
		for i, box := range layout.Charts.Grid(2, 1) {
			plot := body.Plot(box, trustchart.Later(l, i == 1))
			body.Bins.Fill(plot, bench.Cost(job.Walk), l)
		}
		body.Tell(l.LaterText())
	}
}

func (m *Screen) composeFunnel(body *ui.Body, box views.Rect, l *leaguetext.League) {
	funnel := trustchart.Funnel{League: l}
	if body.Say(l.FunnelText()); m.League.Step == stepForecasts {
		funnel.Slid = max(m.progress(), math.SmallestNonzeroFloat64)
		body.Say(l.SpreadText())
	}
	c := funnel.Chart()
	if p, one := m.bench.Only(); one && league.Holds(p) {
		c.Marks = []chart.Mark{{Role: chart.Selected, XY: funnel.Place(l.Of(p)), Label: l.Name(l.Of(p))}}
		body.Say(l.UnitText(l.Of(p)))
	}
	plot := body.Plot(box, c)
	plot.Notes = []string{c.X.Name + " →"}
	body.Bins.Fill(plot, m.bench.Cost(job.Walk), l, funnel.Slid)
	m.bench.LetPick(body, plot)
}

// Subject implements [ui.OtherSubject].
func (m *Screen) Subject() (title string) {
	if m.view() != leagueTable {
		return ""
	} else if found := m.currentLeague(); found != nil && found.err == nil {
		title = ": " + found.league.RateName()
	}
	return "League table" + title
}
