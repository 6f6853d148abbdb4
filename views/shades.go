package views

import (
	"cmp"
	"slices"

	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
)

// markStyle is how the points of a look are drawn.
type markStyle uint8

const (
	colouredHalves markStyle = iota // a half cell, whose lightness is the weight and whose hue is the kind
	solidHalves                     // no colour: a quarter of a cell, or a half for more
	glyphMarks                      // a glyph for the whole cell
)

// shades is how the charts of one page show the weight of their marks. They
// share it, so that a mark means the same in each, and one key serves them all.
type shades struct {
	style markStyle
	kinds bool        // there are several kinds of point
	hued  bool        // a chart's points take the colour of their group
	size  *chart.Size // nil if points are counted
	steps []float64   // the weight at which each shade begins
	most  float64
	// keyed and mixKeyed say that a chart has shown the key to the shades, and to the glyph for a mix of groups.
	keyed, mixKeyed bool
}

// shareShades gives the plots among some widgets the same shades.
func (t *Theme) shareShades(widgets []Widget) {
	plots := Plots(widgets)
	shared := t.shadesFor(plots)
	for _, p := range plots {
		if p.Chart.Size() == nil == (shared.size == nil) {
			p.shades = shared
		}
	}
}

func (t *Theme) shadesFor(plots []*Plot) *shades {
	s := &shades{}
	for _, p := range plots {
		if size := p.Chart.Size(); size != nil {
			s.size = size
		}
		s.kinds = s.kinds || slices.ContainsFunc(p.Chart.Clouds, isKind)
		s.hued = s.hued || p.Chart.Hue != chart.NoRole
	}
	count := s.chooseStyle(t)

	var all []chart.Weights
	for _, p := range plots {
		if p.Bins == nil || p.Chart.Size() == nil != (s.size == nil) {
			continue
		}
		if weights := s.weigh(p.Bins); !weights.IsEmpty() {
			all = append(all, weights)
		}
	}
	if len(all) == 0 {
		return s
	}
	// The middle chart sets the steps. The densest, such as a squeezed plot of residuals, would leave the others pale.
	slices.SortFunc(all, func(a, b chart.Weights) int { return cmp.Compare(a.Max, b.Max) })
	middle := all[(len(all)-1)/2]
	s.steps, s.most = middle.CountSteps(count), all[len(all)-1].Max
	if s.size != nil {
		s.steps = middle.SizeSteps(count)
	}
	return s
}

// isKind reports whether a cloud's points must be told from others by hue or letter. One group that
// stands out does not count, so that selecting a point leaves the rest of the chart as it was.
func isKind(cloud chart.Cloud) bool {
	return len(cloud.Split.Roles) > 1 || cloud.Role == chart.Faint ||
		cloud.Role > chart.Point && cloud.Role <= chart.Chosen
}

// chooseStyle returns the number of shades that the style has.
func (s *shades) chooseStyle(t *Theme) int {
	switch {
	case t.HasHues():
		return len(s.ramp(t, chart.Point))
	case t.Look.Glyphs == display.Braille && !s.kinds:
		s.style = solidHalves
		return 2
	}
	s.style = glyphMarks
	if s.kinds {
		return 2
	}
	return len(t.Glyphs.Marks[chart.Point])
}

func (s *shades) ramp(t *Theme, role chart.Role) []uint8 { return t.Ramp(role, !s.kinds && !s.hued) }

func (s *shades) weigh(bins *chart.Bins) chart.Weights {
	weights := chart.NoWeights()
	for at, whole := range bins.Cells() {
		marks := [2]chart.Bin{whole}
		if s.style != glyphMarks {
			marks = bins.Halves(at)
		}
		for _, bin := range marks {
			if bin.Count > 0 && bin.Role != chart.Dropped {
				weights.Add(bin.Weight)
			}
		}
	}
	return weights
}

// step is the shade of a weight, from 0.
func (s *shades) step(weight float64) (step int) {
	for step+1 < len(s.steps) && weight >= s.steps[step+1] {
		step++
	}
	return step
}

// colour is that of a role's mark at a step. The role must have a ramp.
func (c *canvas) colour(role chart.Role, step int) display.Colour {
	if !c.shades.kinds && role != chart.Point { // one group among many, whose weight would be mostly that of the others
		step = 0
	}
	if role == chart.Point {
		role = cmp.Or(c.plot.Chart.Hue, role)
	}
	colours := c.shades.ramp(c.Theme, role)
	return display.Indexed(colours[min(step, len(colours)-1)])
}
