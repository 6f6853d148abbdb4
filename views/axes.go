package views

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
)

// drawAxes draws a plot's border, title and ticks. It returns the stretch of border that is free for a key.
func (p *Plot) drawAxes(f *Frame) (free Rect) {
	ink, outline := focusInk(p.Focused), p.Box
	if p.foot == footless {
		outline.H++
	}
	f.box(outline, ink)
	if p.SharesX() {
		f.divider(outline, p.Box.Y, ink)
	}
	notes := p.Notes
	if p.Pending {
		notes = []string{"updating…"}
	}
	free = f.caption(outline, p.Box.Y, doc.Span{p.Title, doc.Strong}, notes...)
	if p.foot > labelsInBorder {
		free = Rect{outline.X + 1, outline.Y + outline.H - 1, outline.W - 2, 1}
	}

	xTicks, yTicks := p.xTicks, p.yTicks
	if p.Chart.Empty != "" && len(p.Chart.Clouds) == 0 {
		yTicks = nil
		if !p.SharesX() { // else they serve the plot above
			xTicks = nil
		}
	}
	p.drawYAxis(f, yTicks)
	if p.foot != footless {
		p.drawXAxis(f, xTicks)
	}
	return free
}

func (p *Plot) drawYAxis(f *Frame, ticks []chart.Tick) {
	f.fill(Rect{p.Area.X - 1, p.Area.Y, 1, p.Area.H}, first(f.Glyphs.Border.Left), doc.Muted)
	for _, tick := range ticks {
		if at := p.View.Y.Position(tick.Value); at >= 0 && at < float64(p.Area.H) {
			y, width := p.Area.Y+p.Area.H-1-int(at), f.width(tick.Label)
			f.write(p.Area.X-1-width, y, width, doc.Span{tick.Label, doc.Muted})
			f.put(p.Area.X-1, y, f.Glyphs.YTick, doc.Muted)
		}
	}
}

func (p *Plot) drawXAxis(f *Frame, ticks []chart.Tick) {
	base, corner, border := p.Area.Y+p.Area.H, p.Box.X+p.Box.W-1, f.Glyphs.Border
	labelRow := base
	if p.foot == labelsInBorder {
		f.put(p.Area.X-1, base, first(border.MiddleBottom), focusInk(p.Focused))
	} else {
		f.fill(Rect{p.Area.X, base, p.Area.W, 1}, first(border.Bottom), doc.Muted)
		f.put(p.Area.X-1, base, first(border.BottomLeft), doc.Muted)
	}
	if p.foot == labelsUnderAxis {
		labelRow++
	}
	free := p.Box.X + 2
	for _, tick := range ticks {
		at := p.View.X.Position(tick.Value)
		if !(at >= 0 && at < float64(p.Area.W)) {
			continue
		}
		x, label := p.Area.X+int(at), " "+tick.Label+" "
		if p.foot == labelsUnderAxis {
			f.put(x, base, f.Glyphs.XTick, doc.Muted)
		}
		// A label at the very end may lose its trailing space and move in, but keeps the corner.
		width := f.width(label)
		start := x - (width-1)/2
		if start+width > corner {
			label, width = label[:len(label)-1], width-1
			start = max(start-(width-1)/2, min(start, corner-width))
		}
		if start >= free-1 && start+width <= corner {
			free = f.write(start, labelRow, width, doc.Span{label, doc.Muted})
		}
	}
}
