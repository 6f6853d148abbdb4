package looks

import (
	"math"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// chooser is the dialog of looks. Each change shows at once.
type chooser struct {
	*Looks
	before display.Choice
	row    ui.ControlRow
}

// firstSample is the richest set of glyphs that is drawn: one that the terminal may lack, only once it is chosen.
func (c *chooser) firstSample() display.Glyphs {
	return min(c.terminal.Glyphs, c.host.Theme.Look.Glyphs)
}

// chooseGlyphs stores the terminal's own as no limit, so that the choice suits other terminals too.
func (c *chooser) chooseGlyphs(to display.Glyphs) {
	c.choice.Glyphs, c.choice.Unicode = ui.Either(to == c.terminal.Glyphs, 0, to), to < c.terminal.Glyphs
}

// Controls offers nothing richer than the terminal can show, except that ASCII may have been a wrong guess.
func (c *chooser) Controls() []ui.Control {
	control := func(label string, names []string, from, now int, set func(to int)) ui.Control {
		at := max(0, now-from)
		return ui.Words(label, &at, names[min(from, len(names)-1):]...).Then(func() {
			set(from + at)
			c.Choose(c.choice)
		})
	}
	richest := c.terminal.With(display.Choice{Unicode: true})
	return []ui.Control{
		control("marks", display.GlyphsNames, int(richest.Glyphs), int(c.host.Theme.Look.Glyphs),
			func(to int) { c.chooseGlyphs(display.Glyphs(to)) }),
		control("colours", display.ColoursNames, int(richest.Colours), int(c.choice.Colours),
			func(to int) { c.choice.Colours = ui.Either(to == int(richest.Colours), 0, display.Colours(to)) }),
		control("theme", display.ShadeNames, 0, int(c.choice.Shade),
			func(to int) { c.choice.Shade = display.Shade(to) }),
		control("motion", []string{"on", "off"}, 0, ui.Either(c.choice.Still, 1, 0),
			func(to int) { c.choice.Still = to == 1 }),
	}
}

// Compose shows one chart in each set of glyphs, down to ASCII. The theme's own has the focus.
func (c *chooser) Compose(o *ui.Overlay) {
	richest, sample := c.firstSample(), sampleChart()
	advice := "Pick the first chart that shows solid points and a line, with no empty boxes or question marks."
	if richest == display.ASCII {
		advice = "This terminal seems to have only ASCII. " +
			"Press left to try other marks, and esc if they come out wrong."
	}
	panel := &views.Panel{Box: o.Area.Centred(96, 20), Title: "Looks", Items: []doc.Block{doc.Plain.Text(advice)},
		Focused: true}
	_, rest := panel.Box.Inset(1, 1).SplitY(panel.Height(o.Theme) - 2)
	plots, controls := rest.SplitY(rest.H - 1)
	o.Add(panel)
	for i, box := range plots.Grid(int(display.ASCII-richest)+1, 1) {
		look := o.Theme.Look
		look.Glyphs = richest + display.Glyphs(i)
		sample.Title = display.GlyphsNames[look.Glyphs]
		p := views.NewPlot(box, sample).Count()
		p.Focused = look == o.Theme.Look
		if p.Focused {
			p.Title = "[" + p.Title + "]"
		}
		o.Add(views.Themed{Theme: views.NewTheme(look), Widget: p})
		o.OnClick(box, func(_, _ int) {
			c.chooseGlyphs(look.Glyphs)
			c.Choose(c.choice)
		})
	}
	all := c.Controls()
	c.row.Compose(&o.Layer, controls, all)
	o.Hint("←→", "change")
	o.Hint("↑↓", "setting")
	o.On("enter", "done", c.remember)
	o.On("tab", "", func() { c.row.Steer(ui.Step{Y: -1}, all) })
	o.Other = func(key tea.KeyMsg) { // and not Steer, since the wheel turns the setting under it
		step, _ := ui.StepOf(ui.KeyName(key))
		c.row.Steer(step, all)
	}
}

// Cancelled implements [ui.Cancellable].
func (c *chooser) Cancelled() { c.Choose(c.before) }

// sampleChart is constructed points about a line.
func sampleChart() chart.Chart {
	var x, y []float64
	for i := range 24 {
		along := float64(i)
		x, y = append(x, 0.5+along*0.38), append(y, 2+along*0.26+1.8*math.Sin(along*along))
	}
	axis := chart.Axis{Range: chart.Range{Max: 10}}
	c := chart.Chart{X: axis, Y: axis, Clouds: []chart.Cloud{chart.Dots(chart.Point, x, y, nil)}}
	c.AddLine(chart.Fit, new(stats.FitPoints(x, y)), "")
	return c
}
