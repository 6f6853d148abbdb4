package views

import (
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// Experiment is the layout of the Mean and Simulate screens: a few lines of
// text, the charts, and a row of controls.
type Experiment struct {
	Story            Widget
	Charts, Controls Rect
	// HasNote says that the story shows where the numbers come from.
	HasNote bool
}

// NewExperiment lays an area out. The story has a box only where the charts can spare the rows. Without
// narrated, as in a lesson that has its own words, only the title and note are shown. A low area has the short form.
func NewExperiment(t *Theme, area Rect, title, note string, told format.Phrase, narrated bool) Experiment {
	const roomy, cramped, leastForCharts = 26, 12, 5
	var e Experiment
	var rest, box Rect
	rest, e.Controls = area.SplitY(area.H - 1)
	// A usual length, so that the charts hold still from step to step.
	usual := (200 + area.W - 5) / max(1, area.W-4)
	text := told.Long
	if t.Present && area.H < roomy || area.H < cramped {
		text, usual = told.Short, 1
	}
	switch {
	case !narrated:
		box, e.Charts = rest.SplitY(1)
		e.Story, e.HasNote = Strip{box.Inset(1, 0),
			[]doc.Block{doc.Row{Label: doc.Span{title, doc.Strong}, Cells: []doc.Span{{note, doc.Muted}}}}}, true
	case area.H >= roomy:
		story := &Panel{Box: area, Title: title, Note: note, Items: []doc.Block{doc.Plain.Text(text)}}
		story.Box, e.Charts = rest.SplitY(max(story.Height(t), 2+usual))
		e.Story, e.HasNote = story, true
	default:
		story := doc.Lead{First: doc.Span{title + ".", doc.Key}, Rest: text}
		box, e.Charts = rest.SplitY(min(max(usual, len(t.lines(story, area.W-2))), rest.H-leastForCharts))
		e.Story = Strip{box.Inset(1, 0), []doc.Block{story}}
	}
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
	return Experiment{Story: Strip{box.Inset(1, 0), []doc.Block{doc.Plain.Text(text)}},
		Charts: charts, Controls: controls}
}
