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
	alone  bool // the last page had one panel
}

type state struct {
	Focus  int         `cbor:"focus"` // a chart, or after them the checks
	Full   bool        `cbor:"full"`
	Scroll ui.Scroller `cbor:"scroll"`
}

// The checks come after the five charts.
const checksPanel, panelCount = 5, 6

// longestTitle decides for every panel whether the titles are short, so that they are worded alike.
const longestTitle = "residual against leverage"

// New makes the screen.
func New(bench *workbench.Workbench, host *ui.Host) *Screen { return &Screen{bench: bench, host: host} }

func (*Screen) Title() string { return "Diagnose" }

func (d *Screen) State() any { return d.state }

func (d *Screen) Adopt(saved any) { d.state = saved.(state) }

// Release drops the charts, which hold the sorted residuals.
func (d *Screen) Release() { d.charts.Forget() }

// The actions that hints and sentences name.
const (
	actFull  ui.ActionID = "full"
	actPanel ui.ActionID = "panel"
)

func (d *Screen) Actions(menu ui.Menu) {
	menu.Arrows(actPanel, "Move to another panel, or scroll the enlarged checks", d.steer)
	menu.Add(actFull, "enter F", "Enlarge the panel, or go back", ui.Toggle(&d.Full))
	menu.When(func() bool { return d.Full }).Add("all-panels", "esc", "Go back to all the panels",
		func() { d.Full = false })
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
	switch {
	case d.alone && d.Focus == checksPanel && s.Y != 0:
		d.Scroll.Steer(s)
	case d.alone:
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
	d.alone = d.Full || area.W < 72 || area.H < 14
	var keyBox views.Rect
	if !d.alone && (d.bench.Grouping().HasMarks() || b.Theme.ASCII) { // no small panel has room for such a key
		area, keyBox = b.Foot(area, area.W*2/3)
	}
	boxes := area.Grid(3, 2)
	overflows := b.Theme.Overflows(longestTitle, boxes[0])
	for i, box := range boxes {
		if d.alone && i != d.Focus {
			continue
		} else if d.alone {
			box = area
		}
		var plot *views.Plot // nil if it has no points to pick
		switch {
		case i == checksPanel:
			d.addChecks(b, box, s, diagnosis)
		case charts == nil:
			b.Add(views.Working(box))
		case !fresh: // the charts from before the edit, and marked so
			p := views.NewPlot(box, charts[i].Chart)
			b.Bins.FillStale(p)
			p.Title = panel.ShortDiagnoseTitle(d.charts.Key(), i)
			b.Add(p)
		default:
			plot = d.plot(box, charts[i], diagnosis, ui.Either(i == 0, keyBox, views.Rect{}))
			if plot.Focused = i == d.Focus; !d.alone && (overflows || b.Theme.Overflows(plot.Title, box)) {
				plot.Title = panel.ShortDiagnoseTitle(s, i)
			}
			b.Bins.Fill(plot, d.bench.Cost(job.Walk), d.bench.CloudKey(), diagnosis, d.bench.Grouping(), i)
			b.Add(plot)
		}
		b.OnMouse(func(e tea.MouseEvent) {
			switch {
			case e.Action != tea.MouseActionPress || !box.Holds(e.X, e.Y):
			case e.IsWheel():
				d.Scroll.Steer(ui.Step{Y: ui.Wheel(e)})
			case plot != nil && d.bench.PickOn(plot, e), i != d.Focus:
				d.Focus = i
			default:
				d.Full = !d.Full
			}
		})
	}
	b.Tell(d.bench.SelectionText())
	if b.Message.Text == "" {
		checks := panel.DiagnoseMessage(d.Focus, diagnosis)
		b.Message = checks.Ink.Message(checks.Phrase().Then(d.offer()))
	}
	b.Hints = []ui.Hint{
		actPanel.As("panel"), actFull.As(ui.Either(d.Full, "back", "enlarge")), d.bench.DropHint(), d.bench.UndoHint(),
		d.bench.NextHint(),
		ui.ActInfluential.As("most influential"), d.bench.GroupHint(),
	}
}

// addChecks gives them in full, or in brief where that does not fit.
func (d *Screen) addChecks(b *ui.Body, box views.Rect, s *explain.Study, diagnosis *explain.Diagnosis) {
	full, brief := panel.Checks(s, diagnosis)
	p := &views.Panel{Box: box, Title: "Checks", Note: cmp.Or(s, d.bench.Study).Count(), Items: full,
		Focused: d.Focus == checksPanel}
	if b.Theme.Overflows(p.Title+"  "+p.Note, box) {
		p.Note = ""
	}
	if p.Height(b.Theme) > box.H && box.W < 60 {
		p.Items = brief
	}
	if d.alone {
		b.AddScrolled(p, &d.Scroll)
	} else {
		b.Add(p)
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

func (d *Screen) plot(box views.Rect, c charts.Diagnostic, diagnosis *explain.Diagnosis,
	keyBox views.Rect) *views.Plot {
	s := d.charts.Key()
	keys := d.bench.Grouping().Mark(&c.Chart, s.Set.Len())
	if d.alone {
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
	if d.alone {
		p.Notes = []string{s.Source.Title() + ", " + s.Count(), s.Count()}
		if s.IsHeld() {
			p.Notes = []string{"controls held fixed, " + s.Count(), "held fixed"}
		}
	}
	if keyBox.W > 0 {
		p.Chart.Legend, p.KeyBox = keys, keyBox
	}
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
func (d *Screen) AddFacts(f lesson.Sources) {
	f.Later("findings_text", func() lesson.Facts {
		if found := d.bench.Findings(); found != nil {
			return lesson.Facts{"findings_text": lesson.Words(found.DoubtsText())}
		}
		return nil
	})
}
