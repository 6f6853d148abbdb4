package charts

import (
	"cmp"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Exploration is a scatter plot and its residuals, with all that a user can lay over them.
// Whatever is nil or zero is not drawn.
type Exploration struct {
	Study         *explain.Study
	Window        chart.Window
	ResidualRange chart.Range
	ZScale        *ZScale // labels the axes in z-scores
	Grouping      *Grouping
	Signs         bool
	Influence     Quantity

	HideLine, HidePoints bool
	// Other is the fit that the next action would give, such as "without".
	Other      *stats.Fit
	OtherName  string
	Bands      *explain.Inference
	BothBands  bool
	Prediction *stats.Prediction
	Solutions  []stats.Solution
	// Robust and Smooth are nil while they are being worked out.
	WantsRobust   bool
	Robust        *resistant.Robust
	SmoothPending bool
	Smooth        *resistant.Smooth
	Manual        *stats.Line // the user's own, fitted by eye

	Named     points.Rows // the rows that findings speak of
	Selection points.Rows
	Browsing  bool // the cursor is only passing over it, so its group does not flash up
	Held      bool // the selected point is being moved
	Box       *[2]chart.XY
	Cursor    *chart.XY
}

// ZScale is the means and standard deviations that turn values into z-scores.
type ZScale struct{ MeanX, SDX, MeanY, SDY stats.Value }

// ZScaleOf is the scale of a fit's points.
func ZScaleOf(fit *stats.Fit) ZScale { return ZScale{fit.MeanX, fit.SDX, fit.MeanY, fit.SDY} }

func inZScores(a *chart.Axis, mean, sd stats.Value) {
	if sd.OK() && sd.V > 0 {
		*a = chart.Axis{Name: "z(" + a.Name + ")", Range: a.Range, Padded: a.Padded, Signed: true,
			Centre: mean.V, Spread: sd.V}
	}
}

// Scatter is the upper chart.
func (x *Exploration) Scatter() chart.Chart {
	s := x.Study
	c := Scatter(s, x.Window)
	if z := x.ZScale; z != nil {
		inZScores(&c.X, z.MeanX, z.SDX)
		inZScores(&c.Y, z.MeanY, z.SDY)
	}
	if x.Signs {
		markBySign(&c, s)
	} else if !x.HidePoints {
		c.Legend = x.markGroups(&c)
	}
	if x.Influence != "" {
		c.Field = influenceMap(s, x.Influence, x.Window)
	}
	if (c.Field != nil || x.Signs || x.ZScale != nil) && s.Fit.N > 0 {
		addPivot(&c, &s.Fit)
	}
	if !x.HideLine {
		x.addLines(&c)
	}
	if x.Manual != nil {
		c.AddFunction(chart.Own, x.Manual.At, "your line")
	}
	if x.Box != nil {
		a, b := x.Box[0], x.Box[1]
		c.Areas = []chart.Area{{Role: chart.Emphasis,
			Window: chart.Window{X: chart.RangeOf(a.X, b.X), Y: chart.RangeOf(a.Y, b.Y)}}}
	}
	x.labelNamed(&c)
	if mark := x.markPoints(&c, nil); mark != nil {
		mark.Label = labelOf(s, x.Selection[0])
	}
	if x.Cursor != nil {
		c.AddMark(chart.Cursor, *x.Cursor, "")
	}
	return c
}

// labelOf is a row's own label or else its number. A group's name alone would seem to name the group.
func labelOf(s *explain.Study, row int) string {
	if s.Analysis.Label == s.Analysis.Group {
		return s.Name(row)
	}
	return cmp.Or(format.Name(s.Label(row)), s.Name(row))
}

// labelNamed labels the points that findings name, if they are few enough to leave the chart clear.
func (x *Exploration) labelNamed(c *chart.Chart) {
	const maxLabels = 4
	if x.HidePoints || len(x.Named) > maxLabels {
		return
	}
	for _, row := range x.Named {
		if p := x.Study.Set.At(row); p.InFit() {
			c.AddMark(chart.NoRole, chart.XY{p.X, p.Y}, labelOf(x.Study, row))
		}
	}
}

// HighlightedGroup is the code of the group that stands out among many, or −1.
func (x *Exploration) HighlightedGroup() int32 {
	if x.Browsing {
		return -1
	}
	return x.Grouping.highlighted(x.Selection)
}

func (x *Exploration) markGroups(c *chart.Chart) []chart.Key {
	return x.Grouping.mark(c, x.Study.Set.Len(), x.HighlightedGroup())
}

func (x *Exploration) addLines(c *chart.Chart) {
	s := x.Study
	c.AddFit(&s.Fit, fitName(s, x.Manual != nil || x.WantsRobust))
	if !s.Fit.Model.HasSlope() && (x.Held || x.Other == nil) {
		c.AddLine(chart.Guide, s.StraightFit(), "line")
	}
	if x.Other != nil {
		c.AddLine(chart.Contrast, x.Other, x.OtherName+[]string{"", " it", " them"}[min(2, len(x.Selection))])
	}
	if loaded := s.Loaded.Moments(); loaded != s.Set.Moments() {
		// Where the other fit is the line as loaded, one line says both.
		if original := stats.NewFit(loaded); x.Other == nil || x.Other.Moments != original.Moments {
			c.AddLine(chart.Ghost, &original, "as loaded")
		}
	}
	if x.Bands != nil {
		addBands(c, x.Bands, x.BothBands)
	}
	if x.Prediction != nil {
		AddPrediction(c, s.Y, &s.Fit, *x.Prediction)
	}
	addSolutions(c, s.X, x.Solutions)
	if x.Robust != nil {
		addRobust(c, x.Robust.TheilSen)
	}
	if x.Smooth != nil {
		addSmooth(c, x.Smooth)
	} else if x.SmoothPending {
		c.AddKey(chart.Smooth, "LOWESS …")
	}
}

// Residuals is the lower chart: of the user's own line if there is one.
func (x *Exploration) Residuals() chart.Chart {
	s, w := x.Study, chart.Window{X: x.Window.X, Y: x.ResidualRange}
	c, place := Residuals(s, w), AboutFit(&s.Fit)
	if x.Manual != nil {
		c, place = ResidualsAbout(s, *x.Manual, w), aboutLine(*x.Manual)
		c.Y.Name, c.Y.Caption = "your residual", ""
	}
	if z := x.ZScale; z != nil {
		inZScores(&c.X, z.MeanX, z.SDX)
		inZScores(&c.Y, stats.Defined(0), z.SDY)
	}
	if x.HideLine && x.Manual == nil {
		c.Clouds, c.Curves, c.Empty = nil, nil, "Hidden with the line"
	}
	if c.Empty == "" && !x.Signs {
		x.markGroups(&c)
	}
	if c.Empty == "" {
		x.markPoints(&c, place)
	}
	return c
}

// markPoints shows the selection, or takes the points away if they are hidden. It
// returns the mark of a single selected point, or nil.
func (x *Exploration) markPoints(c *chart.Chart, place chart.Placement) *chart.Mark {
	if x.HidePoints {
		c.Clouds = nil
		return nil
	}
	MarkSelection(c, x.Study, x.Study.Set, x.Selection, place)
	if len(x.Selection) != 1 {
		return nil
	}
	mark := &c.Marks[len(c.Marks)-1]
	if x.Held {
		mark.Role = chart.Held
	}
	return mark
}
