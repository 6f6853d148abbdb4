package views

import (
	"strings"

	"fulcrum/internal/chart"
)

// Plots picks the plots out of some widgets.
func Plots(widgets []Widget) (plots []*Plot) {
	for _, w := range widgets {
		if p, ok := w.(*Plot); ok {
			plots = append(plots, p)
		}
	}
	return plots
}

// SharesX reports whether the plot is the lower of a stack.
func (p *Plot) SharesX() bool { return p.above != nil }

// NewFitStack lays a scatter plot over its residuals, with y named at the top
// and x on the border between them.
func NewFitStack(box Rect, scatter, residuals chart.Chart) (upper, lower *Plot) {
	share := func(rows int) int { return max(rows*3/10, min(6, rows/2)) }
	upper, lower = newStack(box, scatter, residuals, share)
	// Round ticks may leave the residuals a row that they do not use. It goes to the scatter plot, if that gains by it.
	taller, shorter := newStack(box, scatter, residuals, func(rows int) int { return share(rows) - 1 })
	losesNothing := shorter.View.Y.CellSize() <= lower.View.Y.CellSize() && len(shorter.yTicks) >= 3
	if losesNothing && taller.View.Y.CellSize() < upper.View.Y.CellSize() {
		upper, lower = taller, shorter
	}
	upper.Title = "↑ " + scatter.Y.Name
	lower.Title, lower.Notes = "residuals", []string{scatter.X.Name + " →"}
	return upper, lower
}

// DrawSheet draws a sheet's charts as lines of text. A grid of charts takes more
// than height if it must. It walks the data.
func (t *Theme) DrawSheet(sheet chart.Sheet, width, height int) string {
	var widgets []Widget
	if sheet.Stacked {
		upper, lower := NewFitStack(Rect{0, 0, width, height}, sheet.Charts[0], sheet.Charts[1])
		widgets = []Widget{upper.Count(), lower.Count()}
	} else {
		const narrowest, lowest = 36, 11
		cols := max(1, min(sheet.Columns, width/narrowest))
		rows := (len(sheet.Charts) + cols - 1) / cols
		height = max(height, rows*lowest)
		for i, box := range (Rect{0, 0, width, height}).Grid(cols, rows)[:len(sheet.Charts)] {
			widgets = append(widgets, NewPlot(box, sheet.Charts[i]).Count())
		}
	}
	return strings.TrimRight(t.Render(width, height, widgets...), "\n") + "\n"
}
