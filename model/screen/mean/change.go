package mean

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/beforeafter"
	"fulcrum/internal/analysis/sim"
	"fulcrum/internal/chart"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// changeState is the last step on the user's data: before and after, in the data's units.
type changeState struct {
	Shown bool `cbor:"shown"`
	// Of names the scores that the values below are about. For any others they are unset.
	Of                string  `cbor:"of"`
	HasCutOff         bool    `cbor:"hasCutOff"`
	HasPopulationMean bool    `cbor:"hasPopulationMean"`
	CutOff            float64 `cbor:"cutOff"` // as plotted
	PopulationMean    float64 `cbor:"populationMean"`
}

type changeKey struct {
	study     *explain.Study
	diagnosis *explain.Diagnosis
	question  beforeafter.Question
	level     float64
	// unasked is set while the user has given no cut-off.
	unasked bool
}

// answer is a result, or why there is none.
type answer struct {
	result *changetext.Result
	err    error
}

var errLooksCutOff = errors.New("the first scores look cut off, as if every row was chosen for them, " +
	"so the mean first score of the population is needed")

const actAskValues ui.ActionID = "type-cut-off"

func (m *Screen) changeActions(menu ui.Menu) {
	menu.When(m.in(beforeAfter)).Private().Add(actAskValues, "e", "Type the population's mean, or the cut-off",
		m.askValues)
}

// values is the state with the cut-off and mean forgotten if they were for other scores.
func (m *Screen) values() *changeState {
	s := m.bench.Study
	if of := fmt.Sprint(s.Source.Name, s.X.Name, s.Loaded.Len(), s.Loaded.Moments().X); of != m.Change.Of {
		m.Change = changeState{Shown: m.Change.Shown, Of: of}
	}
	return &m.Change
}

// cutOffs is the round values that the arrows and the mouse move among: count of them, a step apart.
type cutOffs struct {
	first, step float64 // first counts steps from 0
	count       int
}

func cutOffsOf(s *explain.Study) cutOffs {
	span := chart.Range{Min: s.Fit.X.Min, Max: s.Fit.X.Max}.Drawable()
	step := chart.RoundBelow(span.Length() / 30)
	first := math.Floor(span.Min / step)
	return cutOffs{first, step, int(math.Ceil(span.Max/step)-first) + 1}
}

func (c cutOffs) at(i int) float64 { return chart.Tidy((c.first + float64(i)) * c.step) }

func (c cutOffs) nearest(v float64) int {
	return int(max(0, min(math.Round(v/c.step)-c.first, float64(c.count-1))))
}

// question chooses about a tenth of the rows until there is a cut-off, or all of them if the population's mean is
// given.
func (m *Screen) question() beforeafter.Question {
	v, s := m.values(), m.bench.Study
	q := beforeafter.Question{
		Side: beforeafter.Above, CutOff: v.CutOff, HasPopulationMean: v.HasPopulationMean,
		PopulationMean: v.PopulationMean,
	}
	const tenthOfNormal = 1.28
	outward := tenthOfNormal
	if m.End == 1 {
		q.Side, outward = beforeafter.Below, -outward
	}
	switch grid := cutOffsOf(s); {
	case v.HasCutOff:
	case v.HasPopulationMean:
		q.Side = beforeafter.Everyone
	default:
		q.CutOff = grid.at(max(1, min(grid.nearest(s.Fit.MeanX.V+outward*s.Fit.SDX.V), grid.count-2)))
		if last, ok := m.lastChosen(); ok {
			q.CutOff = last
		}
	}
	return q
}

// lastChosen is the least extreme x that the experiment chose among few rows, unless that leaves no others.
func (m *Screen) lastChosen() (float64, bool) {
	s := m.bench.Study
	n := s.Fit.N
	if n < 2 || n > sim.FewRows {
		return 0, false
	}
	x, _ := s.Set.Sample(n)
	slices.Sort(x)
	if m.End != 1 {
		slices.Reverse(x)
	}
	last := x[min(m.Rows, n/2-1)]
	return last, last != x[n-1]
}

func (m *Screen) changeKey() changeKey {
	return changeKey{m.bench.Study, m.bench.Diagnosis(), m.question(), m.bench.Level, !m.Change.HasCutOff}
}

// currentAnswer is nil while it is pending.
func (m *Screen) currentAnswer() *answer {
	if err := changetext.Check(m.bench.Study); err != nil {
		return &answer{err: err}
	}
	key := m.changeKey()
	return m.answer.Current(m.host.Jobs, key, m.bench.Cost(job.Walk), key.answer)
}

// answer walks the data.
func (key changeKey) answer() *answer {
	result, err := changetext.Answer(key.study, key.diagnosis, key.question, key.level)
	if err == nil && result.LooksCutOff && key.unasked {
		return &answer{err: errLooksCutOff}
	}
	return &answer{result, err}
}

// ReportPart implements [ui.Reporter].
func (m *Screen) ReportPart() ui.ReportPart {
	switch {
	case !m.bench.Shown().Conclusions:
		return nil
	case m.view() == leagueTable:
		return m.leaguePart()
	case m.view() == experiment || changetext.Check(m.bench.Study) != nil:
		return nil
	}
	key := m.changeKey()
	return func(_ context.Context, options *report.Options) error {
		key.diagnosis = key.study.Diagnose()
		options.BeforeAfter = key.answer().result // nil where the screen, too, has only a reason
		return nil
	}
}

func (m *Screen) setCutOff(v float64) {
	values := m.values()
	values.HasCutOff, values.CutOff = true, v
}

func (m *Screen) changeControls(end ui.Control) []ui.Control {
	s := m.bench.Study
	if changetext.Check(s) != nil {
		return nil
	}
	grid, q := cutOffsOf(s), m.question()
	now, shown := grid.nearest(q.CutOff), showCutOff(s, q.CutOff)
	if q.Side == beforeafter.Everyone {
		now, shown = m.End*(grid.count-1), "none"
	}
	at := now
	cutOff := ui.Control{Label: "cut-off", At: &at, Count: grid.count, Changed: func() { m.setCutOff(grid.at(at)) }}
	cutOff.Show = func(i int) string {
		if i == now { // a typed one may lie between the round ones
			return shown
		}
		return showCutOff(s, grid.at(i))
	}
	return []ui.Control{cutOff, end}
}

func showCutOff(s *explain.Study, v float64) string {
	if s.X.Log {
		return s.X.PlainEstimate(v)
	}
	return s.X.Plain(v)
}

// dragCutOff moves the cut-off with the left button, anywhere on the scatter plot. The other buttons pick points.
func (m *Screen) dragCutOff(p *views.Plot, e tea.MouseEvent) {
	if e.Action != tea.MouseActionMotion {
		m.dragging = ui.IsClick(e) && p.Area.Holds(e.X, e.Y)
	}
	if grid := cutOffsOf(m.bench.Study); m.dragging {
		m.setCutOff(grid.at(grid.nearest(p.View.Centre(p.Cell(e.X, e.Y)).X)))
	} else {
		m.bench.PickOn(p, e)
	}
}

func (m *Screen) askValues() {
	s, v := m.bench.Study, m.values()
	form := dialog.Ask(m.host, "Before and after", "If all the rows were picked for their first scores, "+
		"give the mean first score of all those they were picked from. Either may be empty.")
	form.SubmitEarly = true
	next := *v
	field := func(label string, has *bool, value *float64) {
		form.Field(label, ui.Either(*has, s.X.Plain(*value), ""), func(typed string) (err error) {
			if *has = typed != ""; *has {
				*value, err = changetext.Parse(s, typed)
			}
			return err
		})
	}
	if found := m.currentAnswer(); found != nil && needsMean(found.err) {
		field("population mean", &next.HasPopulationMean, &next.PopulationMean)
		field("cut-off", &next.HasCutOff, &next.CutOff)
	} else {
		field("cut-off", &next.HasCutOff, &next.CutOff)
		field("population mean", &next.HasPopulationMean, &next.PopulationMean)
	}
	form.Submit = func() error {
		// A new cut-off chooses the end that it lies nearer to.
		if mean := ui.Either(next.HasPopulationMean, next.PopulationMean, s.Fit.MeanX.V); next.HasCutOff &&
			next.CutOff != v.CutOff && s.Fit.X.Min < next.CutOff && next.CutOff < s.Fit.X.Max {
			m.End = ui.Either(next.CutOff < mean, 1, 0)
		}
		m.Change = next
		return nil
	}
}

// RunCommand implements [ui.Commander], for "population-mean M" and "cut-off V".
func (m *Screen) RunCommand(verb string, numbers []float64) bool {
	switch {
	case len(numbers) != 1:
		return false
	case verb == "cut-off":
		m.setCutOff(numbers[0])
	case verb == "population-mean":
		v := m.values()
		v.HasPopulationMean, v.PopulationMean = true, numbers[0]
	default:
		return false
	}
	return true
}

func needsMean(err error) bool {
	return errors.Is(err, changetext.ErrOnlyChosen) || errors.Is(err, errLooksCutOff)
}

// problem words why there is no result, and asks for the population's mean if that is the reason.
func (m *Screen) problem(err error) string {
	text := format.Sentence(err.Error())
	if needsMean(err) {
		text += m.host.Sprintf(" Press %s to give it.", actAskValues)
	}
	return text
}
