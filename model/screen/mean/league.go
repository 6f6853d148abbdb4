package mean

import (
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
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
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

// unitsKey is all that a chart's cloud of units depends on.
type unitsKey struct {
	league *leaguetext.League
	step   leagueStep
	slid   float64
}

func (m *Screen) leagueActions(menu ui.Menu) {
	for step, story := range leagueStories {
		menu.When(m.in(leagueTable)).Add(ui.ActionID("league-"+story.id), "", "Go to the step: "+story.title, func() { m.League.Step, m.Frame = leagueStep(step), 0 })
	}
}

// laterColumns is table.None, and then the other columns whose first rows could be rates.
func (m *Screen) laterColumns() []int {
	s, columns := m.bench.Study, []int{table.None}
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

func (m *Screen) laterName(column int) string {
	if column == table.None {
		return ""
	}
	return m.bench.Study.Column(column).Name
}

// later is the place of the chosen column among the laterColumns.
func (m *Screen) later(columns []int) int {
	return max(0, slices.IndexFunc(columns, func(j int) bool { return m.laterName(j) == m.League.Later }))
}

func (m *Screen) leagueControls() []ui.Control {
	columns := m.laterColumns()
	if len(columns) == 1 || m.League.Step != stepLater {
		return nil
	}
	at := m.later(columns)
	show := func(j int) string { return ui.Either(j == table.None, "none", format.Name(m.laterName(j))) }
	return []ui.Control{ui.Among("later rate", &at, columns, show).
		Then(func() { m.League.Later = m.laterName(columns[at]) })}
}

func (m *Screen) leagueKey() leagueKey {
	columns := m.laterColumns()
	return leagueKey{m.bench.Study, columns[m.later(columns)], m.bench.Level}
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
		body.Add(views.Notice(area, explain.Join(format.Sentence(found.err.Error()), remedy)))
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
		body.Add(views.Notice(layout.Charts, "Choose the column of the later rate with left and right."))
	case l.Later == table.None:
		body.Add(views.Notice(layout.Charts, "No column holds a later rate, from 0 to 1. If you have later counts, "+
			"press "+m.host.KeyFor(ui.ActColumns)+" and add a column that divides the events by the trials."))
	default:
		for i, box := range layout.Charts.Grid(2, 1) {
			plot := body.Plot(box, trustchart.Later(l, i == 1))
			m.unitBins[i].Fill(m.host.Jobs, plot, unitsKey{l, step, 0}, bench.Cost(job.Walk))
			body.Add(plot)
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
	m.scatter = body.Plot(box, c)
	m.scatter.Notes = []string{c.X.Name + " →"}
	m.unitBins[0].Fill(m.host.Jobs, m.scatter, unitsKey{l, m.League.Step, funnel.Slid}, m.bench.Cost(job.Walk))
	body.Add(m.scatter)
}

func (m *Screen) addLeagueFacts(f lesson.Facts) {
	rate := func(l *leaguetext.League, v float64) lesson.Fact { return lesson.Fact{Value: v, Text: l.Show(v)} }
	top := func(l *leaguetext.League) league.Unit { return l.Standings().At(l.Standings().ByRate, 0) }
	for name, fact := range map[string]func(*leaguetext.League) lesson.Fact{
		"league_mean":  func(l *leaguetext.League) lesson.Fact { return rate(l, l.Mean) },
		"top_rate":     func(l *leaguetext.League) lesson.Fact { return rate(l, top(l).Rate) },
		"top_forecast": func(l *leaguetext.League) lesson.Fact { return rate(l, top(l).Forecast) },
		"error_ratio": func(l *leaguetext.League) lesson.Fact {
			return lesson.Figure(stats.Defined(l.ErrorRatio()),
				func(v float64) string { return format.Digits(v, 2) })
		},
	} {
		f[name] = lesson.Later(m.currentLeague, func(found *ranked) lesson.Fact {
			if found.err != nil {
				return lesson.Figure(lesson.NoValue(), format.Number)
			}
			return fact(found.league)
		})
	}
}

// Subject implements [ui.OtherSubject].
func (m *Screen) Subject() (title string, ok bool) {
	if m.view() != leagueTable {
		return "", false
	} else if found := m.currentLeague(); found != nil && found.err == nil {
		title = ": " + found.league.RateName()
	}
	return "League table" + title, true
}
