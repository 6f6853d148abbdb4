package model

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/stats"
	"fulcrum/views"
)

func (e *explore) scatterChart(card views.FitCard, in *stats.Inference) chart.Chart {
	m, s := e.m, e.m.study
	c := chart.Scatter(s, e.window)
	e.standardise(&c.X, e.zScores.MeanX, e.zScores.SDX)
	e.standardise(&c.Y, e.zScores.MeanY, e.zScores.SDY)
	if e.signs {
		c.MarkBySign(s)
	}
	if e.influence != "" {
		c.Field = chart.InfluenceMap(&s.Fit, e.influence, e.window)
	}
	if (c.Field != nil || e.signs || e.standardised) && s.Fit.N > 0 {
		c.Marks = append(c.Marks, chart.Mark{Role: chart.MeanPoint, XY: chart.XY{X: s.Fit.MeanX.V, Y: s.Fit.MeanY.V}, Label: "mean"})
	}
	if !m.hidden.line && !card.HideLine {
		e.addLines(&c, card, in)
	}
	if e.eye != nil {
		c.AddCurve(chart.Curve{Role: chart.Own, At: e.eye.line.At, Span: chart.Everywhere()}, "your line")
	}
	if e.corner != nil {
		a, b := *e.corner, e.cursor
		c.Paths = append(c.Paths, chart.Path{Role: chart.Emphasis, Points: []chart.XY{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}, a}})
	}
	e.markPoints(&c, nil, true)
	if _, one := m.only(); e.cursorShown && (!one || e.corner != nil) && e.eye == nil && m.predict == nil {
		c.Marks = append(c.Marks, chart.Mark{Role: chart.Cursor, XY: e.cursor})
	}
	return c
}

func (e *explore) standardise(axis *chart.Axis, mean, sd stats.Value) {
	if e.standardised && sd.OK() && sd.V > 0 {
		*axis = chart.Axis{Name: "z(" + axis.Name + ")", Range: axis.Range, Signed: true, Centre: mean.V, Spread: sd.V}
	}
}

func (e *explore) addLines(c *chart.Chart, card views.FitCard, in *stats.Inference) {
	m, s := e.m, e.m.study
	var name string
	if e.eye != nil || e.resistant {
		name = "least squares"
	}
	c.AddFit(&s.Fit, name)
	if card.Other != nil {
		c.AddLine(chart.Contrast, card.Other, card.OtherName+[]string{"", " it", " them"}[min(2, len(m.selection.rows))])
	}
	if loaded := s.Loaded.Moments(); loaded != s.Set.Moments() {
		// Where the contrast is the line as loaded, one line says both.
		if original := stats.NewFit(loaded); card.Other == nil || card.Other.Line != original.Line {
			c.AddLine(chart.Ghost, &original, "as loaded")
		}
	}
	prediction, predicting := m.prediction(in)
	if e.bands || predicting {
		c.AddBands(in)
	}
	if predicting {
		c.AddPrediction(&s.Fit, prediction)
	}
	if e.resistant {
		if robust := e.currentRobust(); robust != nil {
			c.AddRobust(robust.TheilSen)
		}
	}
	if e.lowess {
		if smooth := e.smooth.current(m, s, m.within(quickToPair), s.Smooth); smooth != nil {
			c.AddSmooth(smooth)
		} else {
			c.Legend = append(c.Legend, chart.Key{Role: chart.Smooth, Text: "LOWESS " + views.Pending})
		}
	}
}

func (e *explore) residualChart() chart.Chart {
	m, s := e.m, e.m.study
	w := chart.Window{X: e.window.X, Y: e.residuals}
	c, place := chart.Residuals(s, w), chart.AboutFit(&s.Fit)
	if e.eye != nil {
		c, place = chart.ResidualsAbout(s, e.eye.line, w), chart.AboutLine(e.eye.line)
		c.Y.Name = "your residual"
	}
	e.standardise(&c.X, e.zScores.MeanX, e.zScores.SDX)
	e.standardise(&c.Y, stats.Defined(0), e.zScores.SDY)
	if m.hidden.line && e.eye == nil {
		c.Clouds, c.Curves, c.Empty = nil, nil, "Hidden with the line"
	}
	if c.Empty == "" {
		e.markPoints(&c, place, false)
	}
	return c
}

// markPoints shows the selection, or takes the points away if the presenter is hiding them.
func (e *explore) markPoints(c *chart.Chart, place chart.Placement, labelled bool) {
	m := e.m
	if m.hidden.points {
		c.Clouds = nil
		return
	}
	m.markSelection(c, m.study.Set, place)
	if p, one := m.only(); one {
		mark := &c.Marks[len(c.Marks)-1]
		if e.hand != nil {
			mark.Role = chart.Held
		}
		if labelled {
			mark.Label = format.Name(m.study.Label(p.Row))
		}
	}
}

// markSelection shows the selected rows of a set on a chart.
func (m *Model) markSelection(c *chart.Chart, set *points.Set, place chart.Placement) {
	switch rows := m.selection.rows; {
	case len(rows) > 1 && m.study.AllDropped(rows): // they keep their own mark
	case len(rows) > 1:
		c.Clouds = append(c.Clouds[:len(c.Clouds):len(c.Clouds)], chart.Listed(chart.Selected, set, rows, place))
	case len(rows) == 1:
		p, role := set.At(rows[0]), chart.Selected
		if p.State == points.Dropped {
			role = chart.Dropped
		}
		c.Marks = append(c.Marks[:len(c.Marks):len(c.Marks)], chart.Mark{Role: role, XY: place.At(p)})
	}
}
