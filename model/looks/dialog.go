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
	before  display.Choice
	row     ui.ControlRow
	samples []views.Rect
}

// Controls offers nothing richer than the terminal can show. Its richest is stored as no limit, so that it suits
// other terminals too.
func (c *chooser) Controls() []ui.Control {
	control := func(label string, names []string, from, now int, set func(choice *display.Choice, to int)) ui.Control {
		at := max(0, now-from)
		return ui.Among(label, &at, names[min(from, len(names)-1):],
			func(name string) string { return name }).Then(func() {
			choice, to := c.choice, 0
			if at > 0 {
				to = from + at
			}
			set(&choice, to)
			c.Choose(choice)
		})
	}
	var still int
	if c.choice.Still {
		still = 1
	}
	return []ui.Control{
		control("marks", display.GlyphsNames, int(c.terminal.Glyphs), int(c.choice.Glyphs),
			func(choice *display.Choice, to int) { choice.Glyphs = display.Glyphs(to) }),
		control("colours", display.ColoursNames, int(c.terminal.Colours), int(c.choice.Colours),
			func(choice *display.Choice, to int) { choice.Colours = display.Colours(to) }),
		control("theme", display.ShadeNames, 0, int(c.choice.Shade),
			func(choice *display.Choice, to int) { choice.Shade = display.Shade(to) }),
		control("motion", []string{"on", "off"}, 0, still,
			func(choice *display.Choice, to int) { choice.Still = to == 1 }),
	}
}

// Compose shows one chart in each set of glyphs, from the terminal's richest down to ASCII. The theme's own has the
// focus.
func (c *chooser) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	richest, sample := c.terminal.Glyphs, sampleChart()
	advice := "Pick the first chart that shows solid points and a line, with no empty boxes or question marks."
	if richest == display.ASCII {
		advice = "Only ASCII is offered, because it was asked for or the locale is not UTF-8."
	}
	panel := &views.Panel{Box: area.Centred(96, 20), Title: "Looks", Items: []doc.Block{doc.Plain.Text(advice)},
		Focused: true}
	_, rest := panel.Box.Inset(1, 1).SplitY(panel.Height(h.Theme) - 2)
	plots, controls := rest.SplitY(rest.H - 1)
	c.samples = plots.Grid(int(display.ASCII-richest)+1, 1)
	widgets := []views.Widget{panel}
	for i, box := range c.samples {
		look := h.Theme.Look
		look.Glyphs = richest + display.Glyphs(i)
		sample.Title = display.GlyphsNames[look.Glyphs]
		p := views.NewPlot(box, sample).Count()
		p.Focused = look == h.Theme.Look
		if p.Focused {
			p.Title = "[" + p.Title + "]"
		}
		widgets = append(widgets, views.Themed{Theme: views.NewTheme(look), Widget: p})
	}
	hints := []views.Hint{{Key: "←→", Label: "change"}, {Key: "↑↓", Label: "setting"}, {Key: "enter", Label: "done"}}
	return append(widgets, c.row.Compose(controls, c.Controls())), hints
}

func (c *chooser) Press(h *ui.Host, key tea.KeyMsg) {
	step, steers := ui.StepOf(key.String())
	switch {
	case steers:
		c.row.Action(c).Steer(step)
	case key.Type == tea.KeyTab:
		c.row.Action(c).Steer(ui.Step{Y: -1})
	case key.Type == tea.KeyEnter:
		h.Dialog = nil
		c.remember()
	}
}

func (c *chooser) Mouse(h *ui.Host, e tea.MouseEvent) {
	if at := ui.BoxAt(c.samples, e); at >= 0 && ui.IsClick(e) {
		marks := c.Controls()[0]
		*marks.At = at
		marks.Changed()
	}
	c.row.Mouse(h.Theme, e, c.Controls())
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
