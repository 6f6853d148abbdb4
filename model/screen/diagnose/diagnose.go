// Package diagnose is five charts of the residuals, and what the checks saw in them.
package diagnose

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/charts"
	"fulcrum/internal/explain/panel"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/stats"
	"fulcrum/views"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench *workbench.Workbench
	host  *ui.Host
	state

	charts job.Memo[*explain.Study, []charts.Diagnostic]
	bins   [panelCount - 1]job.Bins[cloudsKey]
	plots  [panelCount - 1]*views.Plot
	boxes  []views.Rect
	keyBox views.Rect // under the panels, if their key needs a line
}

type state struct {
	Focus  int         `cbor:"focus"` // a chart, or after them the checks
	Full   bool        `cbor:"full"`
	Scroll ui.Scroller `cbor:"scroll"`
}

// cloudsKey is all that a plot's clouds depend on.
type cloudsKey struct {
	selection workbench.SelectionKey
	diagnosis *explain.Diagnosis
	grouping  *charts.Grouping
}

const checksPanel = panelCount - 1

// longestTitle decides for every panel whether the titles are short, so that they are worded alike.
const longestTitle = "residual against leverage"

// New makes the screen.
func New(bench *workbench.Workbench, host *ui.Host) *Screen { return &Screen{bench: bench, host: host} }

func (*Screen) Title() string { return "Diagnose" }

func (d *Screen) State() any { return d.state }

func (d *Screen) Adopt(saved any) { d.state = saved.(state) }

// Release drops the charts, which hold the sorted residuals.
func (d *Screen) Release() {
	d.charts.Forget()
	d.plots = [checksPanel]*views.Plot{}
}

// The actions that hints and sentences name.
const (
	actFull  ui.ActionID = "full"
	actPanel ui.ActionID = "panel"
)

func (d *Screen) Actions(menu ui.Menu) {
	menu.Arrows(actPanel, "Move to another panel, or scroll the enlarged checks", d.steer)
	menu.Add(actFull, "enter F", "Enlarge the panel, or go back", ui.Toggle(&d.Full))
	menu.When(func() bool { return d.Full }).Add("all-panels", "esc", "Go back to all the panels", func() { d.Full = false })
	helps := [panelCount]string{
		"Residuals against fitted values", "Residuals in the order of the rows",
		"Residuals against leverage, with Cook's D",
		"Histogram of the residuals", "Normal Q-Q plot of the residuals", "Checks of the conditions for inference",
	}
	for i, kind := range append(charts.DiagnosticKinds(), "checks") {
		menu.Add(ui.ActionID("panel-"+string(kind)), "", helps[i], func() { d.Focus = i })
	}
}

func (d *Screen) steer(s ui.Step) {
	alone := d.Full || len(d.boxes) < panelCount
	switch {
	case alone && d.Focus == checksPanel && s.Y != 0:
		d.Scroll.Steer(s)
	case alone:
		d.Focus += s.X - s.Y
	default:
		d.Focus += s.X - 3*s.Y
	}
	d.Focus = (d.Focus + panelCount) % panelCount
}

func (d *Screen) Compose(b *ui.Body, area views.Rect) {
	s := d.bench.Checked()
	var diagnosis *explain.Diagnosis
	if !d.bench.IsSample { // the checks name rows
		diagnosis = d.bench.Findings()
	}
	charts, fresh := d.currentCharts()
	d.boxes, d.plots, d.keyBox = panelBoxes(area, d.Full), [checksPanel]*views.Plot{}, views.Rect{}
	if len(d.boxes) > 1 && (d.bench.Grouping().HasMarks() || d.host.Theme.ASCII) {
		// No small panel has room for such a key.
		area, d.keyBox = b.Foot(area, area.W*2/3)
		d.boxes = area.Grid(3, 2)
	}

	for i, box := range d.boxes {
		if len(d.boxes) == 1 {
			i = d.Focus
		}
		switch {
		case i == checksPanel:
			full, brief := panel.Checks(s, diagnosis)
			checks := newChecks(d.host.Theme, box, cmp.Or(s, d.bench.Study).Count(), full, brief)
			checks.Focused = i == d.Focus
			if len(d.boxes) == 1 {
				d.Scroll.Apply(d.host.Theme, checks)
			}
			b.Add(checks)
		case charts == nil:
			b.Add(views.Working(box))
		case !fresh: // the charts from before the edit, and marked so
			p := views.NewPlot(box, charts[i].Chart)
			d.bins[i].FillStale(p)
			p.Title = panel.ShortDiagnoseTitle(d.charts.Key(), i)
			b.Add(p)
		default:
			b.Add(d.plot(i, box, charts[i], diagnosis))
		}
	}

	b.Tell(d.bench.SelectionText())
	if b.Message.Text == "" {
		checks := panel.DiagnoseMessage(d.Focus, diagnosis)
		b.Message = checks.Ink.Message(checks.Phrase().Then(d.offer()))
	}
	b.Hints = []ui.Hint{
		actPanel.As("panel"), actFull.As("enlarge"), d.bench.DropHint(), d.bench.UndoHint(), d.bench.NextHint(),
		ui.ActInfluential.As("most influential"), d.bench.GroupHint(),
	}
	if d.Full {
		b.Hints[1].Label = "back"
	}
}

// currentCharts gives those from before an edit until the new ones come, and nil if there are none for these columns.
func (d *Screen) currentCharts() (all []charts.Diagnostic, fresh bool) {
	if s := d.bench.Checked(); s != nil {
		_, fresh = d.charts.Get(d.host.Jobs, s, d.bench.Cost(job.Sort),
			func() []charts.Diagnostic { return charts.Diagnostics(s) })
	}
	if last := d.charts.Key(); last == nil || last.Loaded != d.bench.Study.Loaded {
		return nil, false
	}
	return d.charts.Last(), fresh
}

// offer names the keys that follow up what the panel in focus shows; "" if there are none.
func (d *Screen) offer() string {
	const againstFitted, inRowOrder = 0, 1
	switch keys := d.bench.LogKeys(); {
	case d.Focus == againstFitted && d.bench.CurveOffer() != "" && d.bench.GroupFinding() != nil:
		return "Groups may cause it: see Compare."
	case d.Focus == againstFitted && keys != "":
		return "On Explore, press " + keys + " for logs."
	case d.Focus == againstFitted && d.bench.WeightsKey() != "":
		return "Press " + d.bench.WeightsKey() + " to try weights."
	case d.Focus == againstFitted:
		return d.bench.CurveOffer()
	case d.Focus == inRowOrder:
		return d.bench.SeriesOffer()
	}
	return ""
}

func (d *Screen) plot(i int, box views.Rect, c charts.Diagnostic, diagnosis *explain.Diagnosis) *views.Plot {
	s := d.charts.Key()
	keys := d.bench.Grouping().Mark(&c.Chart, s.Set.Len())
	if len(d.boxes) == 1 {
		c.Legend = slices.Concat(keys, c.Legend)
	}
	if diagnosis != nil && len(c.Bars) == 0 {
		c = c.Highlight(chart.Noteworthy, s.Set, diagnosis.Rows())
	}
	if d.bench.IsSample {
		c.Marks = nil
	} else if p, one := d.bench.Only(); one {
		c.Marks = slices.DeleteFunc(slices.Clone(c.Marks),
			func(mark chart.Mark) bool { return mark.XY == c.Place.At(s.Set.At(p.Row)) })
	}
	p := views.NewPlot(box, c.Highlight(chart.Selected, s.Set, d.bench.Selection()).Chart)
	p.Focused, d.plots[i] = i == d.Focus, p
	if len(d.boxes) == 1 {
		p.Notes = []string{s.Source.Title() + ", " + s.Count(), s.Count()}
		if s.IsHeld() {
			p.Notes = []string{"controls held fixed, " + s.Count(), "held fixed"}
		}
	} else if d.host.Theme.Overflows(longestTitle, d.boxes[0]) || d.host.Theme.Overflows(p.Title, box) {
		p.Title = panel.ShortDiagnoseTitle(s, i)
	}
	if i == 0 && d.keyBox.W > 0 {
		p.Chart.Legend, p.KeyBox = keys, d.keyBox
	}
	d.bins[i].Fill(d.host.Jobs, p, cloudsKey{d.bench.CloudKey(), diagnosis, d.bench.Grouping()}, d.bench.Cost(job.Walk))
	return p
}

// Results implements [ui.Presenter].
func (d *Screen) Results(views.Rect) []doc.Result {
	s := cmp.Or(d.bench.Checked(), d.bench.Study)
	results := []doc.Result{
		{Label: "checks that warn"}, {Label: "largest Cook's D"},
		panel.ResultOf("residual SE", typicalMiss(s), s.Y.Change),
	}
	results[2].Figure = strings.TrimPrefix(results[2].Figure, "+")
	found := d.bench.Findings()
	if found == nil {
		return results
	}
	warnings := 0
	for _, check := range found.Checks {
		if check.Verdict == study.Seen {
			warnings++
		}
	}
	results[0].Figure = fmt.Sprintf("%d of %d", warnings, len(found.Checks))
	if len(found.Influential) > 0 {
		most := found.Influential[0]
		results[1] = panel.ResultOf(fmt.Sprintf("Cook's D of row %d", most.Row+1), most.CooksD, format.Fixed)
	}
	return results
}

// typicalMiss has the degrees of freedom of the whole model.
func typicalMiss(s *explain.Study) stats.Value {
	miss := study.TypicalMiss(&s.Fit)
	miss.V *= math.Sqrt(float64(s.Fit.DF()) / float64(s.ModelDF()))
	return miss
}

// AddFacts implements [ui.FactSource].
func (d *Screen) AddFacts(f lesson.Facts) {
	f["findings_text"] = lesson.Later(d.bench.Findings, func(found *explain.Diagnosis) lesson.Fact {
		return lesson.Words(found.DoubtsText())
	})
}

func (d *Screen) Mouse(e tea.MouseEvent) {
	over := ui.BoxAt(d.boxes, e)
	if over < 0 || e.Action != tea.MouseActionPress {
		return
	}
	if len(d.boxes) == 1 {
		over = d.Focus
	}
	switch {
	case e.IsWheel():
		d.Scroll.Steer(ui.Step{Y: ui.Wheel(e)})
	case over < checksPanel && d.bench.PickOn(d.plots[over], e):
		d.Focus = over
	case over == d.Focus:
		d.Full = !d.Full
	default:
		d.Focus = over
	}
}
