package model

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/study"
	"fulcrum/views"
)

// diagnose is five charts of the residuals, and what the checks saw in them.
type diagnose struct {
	m *Model
	diagnoseState

	charts memo[*study.Study, []chart.Diagnostic]
	bins   [views.DiagnosePanels - 1]binsMemo[diagnoseClouds]
	plots  [views.DiagnosePanels - 1]*views.Plot
	boxes  []views.Rect
}

type diagnoseState struct {
	focus  int // a chart, or after them the checks
	full   bool
	scroll scroller
}

type diagnoseClouds struct {
	selected
	diagnosis *study.Diagnosis
}

const checksPanel = views.DiagnosePanels - 1

func newDiagnose(m *Model) *diagnose { return &diagnose{m: m} }

func (*diagnose) title() string { return "Diagnose" }

func (d *diagnose) state() any { return d.diagnoseState }

func (d *diagnose) adopt(state any) { d.diagnoseState = state.(diagnoseState) }

func (d *diagnose) actions() []action {
	all := []action{
		{id: "panel", help: "Move to another panel, or scroll the checks when they fill the screen", steer: d.steer},
		{id: "full", keys: keys("enter", "F"), help: "Let the panel fill the screen, or go back", run: func() { d.full = !d.full }},
		{id: "all-panels", keys: keys("esc"), help: "Show all the panels", run: func() { d.full = false }, when: func() bool { return d.full }},
	}
	for i, kind := range append(chart.DiagnosticKinds(), "checks") {
		all = append(all, action{id: "panel-" + string(kind), help: "Go to the " + string(kind) + " panel", run: func() { d.focus = i }})
	}
	return all
}

func (d *diagnose) steer(s step) {
	alone := d.full || len(d.boxes) < views.DiagnosePanels
	switch {
	case alone && d.focus == checksPanel && s.y != 0:
		d.scroll.steer(s)
	case alone:
		d.focus += s.x - s.y
	default:
		d.focus += s.x - 3*s.y
	}
	d.focus = (d.focus + views.DiagnosePanels) % views.DiagnosePanels
}

func (d *diagnose) compose(area views.Rect) body {
	m, s := d.m, d.m.study
	diagnosis := m.currentDiagnosis()
	charts, fresh := d.charts.get(m, s, m.within(quickToSort), func() []chart.Diagnostic { return chart.Diagnostics(s) })
	if !fresh && charts != nil && d.charts.key.Loaded != s.Loaded {
		charts = nil
	}
	d.boxes, d.plots = views.DiagnoseBoxes(area, d.full), [checksPanel]*views.Plot{}

	var b body
	for i, box := range d.boxes {
		if len(d.boxes) == 1 {
			i = d.focus
		}
		switch {
		case i == checksPanel:
			panel := views.Checks(m.theme, box, s, diagnosis)
			panel.Focused = i == d.focus
			if len(d.boxes) == 1 {
				d.scroll.apply(m.theme, panel)
			}
			b.add(panel)
		case charts == nil:
			b.add(views.NewPlot(box, chart.Chart{Empty: "Working" + views.Pending}))
		case !fresh: // the charts from before the edit, and marked so
			p := views.NewPlot(box, charts[i].Chart)
			d.bins[i].fill(m, p, diagnoseClouds{selected: selected{study: d.charts.key}}, false)
			p.Title, p.Pending = views.ShortDiagnoseTitle(i), true
			b.add(p)
		default:
			b.add(d.plot(i, box, charts[i], diagnosis))
		}
	}

	if b.say(m.selectionText()); b.message.Text == "" {
		b.message = views.DiagnoseMessage(d.focus, diagnosis)
	}
	b.hints = []hint{{"panel", "panel"}, {"full", "enlarge"}, {"influential", "most influential"}, m.toDrop(), m.undoHint(), {"next", "select"}}
	if d.full {
		b.hints[1].label = "all panels"
	}
	return b
}

func (d *diagnose) plot(i int, box views.Rect, c chart.Diagnostic, diagnosis *study.Diagnosis) *views.Plot {
	m, s := d.m, d.m.study
	if diagnosis != nil && len(c.Bars) == 0 {
		c = c.Highlight(chart.Noteworthy, s.Set, diagnosis.Rows())
	}
	if p, one := m.only(); one {
		c.Marks = slices.DeleteFunc(slices.Clone(c.Marks), func(mark chart.Mark) bool { return mark.XY == c.Place.At(p) })
	}
	p := views.NewPlot(box, c.Highlight(chart.Selected, s.Set, m.selection.rows).Chart)
	p.Focused, d.plots[i] = i == d.focus, p
	if len(d.boxes) == 1 {
		p.Notes = []string{s.Source.Title() + ", " + s.Count(), s.Count()}
	} else if m.theme.Overflows(p.Title, box) {
		p.Title = views.ShortDiagnoseTitle(i)
	}
	d.bins[i].fill(m, p, diagnoseClouds{m.selectedMany(), diagnosis}, m.within(quickToWalk))
	return p
}

func (d *diagnose) mouse(e tea.MouseEvent) {
	over := slices.IndexFunc(d.boxes, func(r views.Rect) bool { return r.Holds(e.X, e.Y) })
	if over < 0 || e.Action != tea.MouseActionPress {
		return
	}
	if len(d.boxes) == 1 {
		over = d.focus
	}
	switch {
	case e.IsWheel():
		d.scroll.steer(step{y: wheel(e)})
	case over < checksPanel && d.m.pickOn(d.plots[over], e):
		d.focus = over
	case over == d.focus:
		d.full = !d.full
	default:
		d.focus = over
	}
}
