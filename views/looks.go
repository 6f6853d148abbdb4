package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/display"
	"fulcrum/internal/doc"
)

// LooksDialog shows one chart in each set of glyphs, side by side, over a row for controls.
type LooksDialog struct {
	Widgets  []Widget
	Samples  []Rect
	Controls Rect
}

// NewLooksDialog offers the sets from the richest given down to ASCII. The theme's own has the focus.
func NewLooksDialog(t *Theme, area Rect, richest display.Glyphs, sample chart.Chart) LooksDialog {
	advice := "Pick the first chart that shows solid points and a line, with no empty boxes or question marks."
	if richest == display.ASCII {
		advice = "Only ASCII is offered, because it was asked for or the locale is not UTF-8."
	}
	panel := &Panel{Box: area.Centred(96, 20), Title: "Looks", Items: []doc.Block{doc.Plain.Text(advice)}, Focused: true}
	_, rest := panel.Box.Inset(1, 1).SplitY(panel.Height(t) - 2)
	charts, controls := rest.SplitY(rest.H - 1)
	d := LooksDialog{Widgets: []Widget{panel}, Samples: charts.Grid(int(display.ASCII-richest)+1, 1), Controls: controls}
	for i, box := range d.Samples {
		look := t.Look
		look.Glyphs = richest + display.Glyphs(i)
		sample.Title = display.GlyphsNames[look.Glyphs]
		p := NewPlot(box, sample).Count()
		p.Focused = look == t.Look
		if p.Focused {
			p.Title = "[" + p.Title + "]"
		}
		d.Widgets = append(d.Widgets, themed{NewTheme(look), p})
	}
	return d
}

// themed is a widget in a theme of its own.
type themed struct {
	theme  *Theme
	widget Widget
}

func (t themed) draw(f *Frame) { t.widget.draw(&Frame{t.theme, f.grid}) }
