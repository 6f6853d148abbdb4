package views

// Experiment is the layout of the Mean and Simulate screens: a few lines of
// text, the charts, and a row of controls.
type Experiment struct {
	Story            Widget
	Charts, Controls Rect
}

// NewExperiment lays an area out. Without narrated, as in a lesson that has its
// own words, only the title and note are shown.
func NewExperiment(t *Theme, area Rect, title, note, text string, narrated bool) Experiment {
	var e Experiment
	story := &Panel{Box: area, Title: title, Note: note, Items: []Item{Text{text, Plain}}}
	rest, controls := area.SplitY(area.H - 1)
	// A usual height, so that the charts hold still from step to step.
	height := max(story.Height(t), 2+(200+area.W-5)/max(1, area.W-4))
	switch {
	case narrated && rest.H-height >= 8:
		story.Box, e.Charts = rest.SplitY(height)
		e.Story = story
	case narrated:
		return NewSimulation(t, area, text+" ("+note+")")
	default:
		var box Rect
		box, e.Charts = rest.SplitY(1)
		e.Story = Strip{box.Inset(1, 0), []Item{Row{Label: Span{title, Strong}, Cells: []Span{{note, Muted}}}}}
	}
	e.Controls = controls
	return e
}

// Beside splits an area for a main chart and a narrower one. In a narrow area the first gets no room.
func Beside(area Rect) (left, right Rect) {
	if area.W < 60 {
		return area.SplitX(0)
	}
	return area.SplitX(area.W * 58 / 100)
}

// NewSimulation lays an area out with bare text at the top.
func NewSimulation(t *Theme, area Rect, text string) Experiment {
	rest, controls := area.SplitY(area.H - 1)
	rows := 0
	if text != "" {
		rows = min(len(t.wrap(text, area.W-2)), rest.H-5)
	}
	box, charts := rest.SplitY(rows)
	return Experiment{Strip{box.Inset(1, 0), []Item{Text{text, Plain}}}, charts, controls}
}
