package views

import (
	"math"
	"strconv"

	"fulcrum/internal/chart"
	"fulcrum/internal/format"
	"fulcrum/internal/points"
	"fulcrum/internal/study"
	"fulcrum/samples"
	"fulcrum/stats"
)

// Pending stands for a figure that is still being worked out.
const Pending = "…"

// FitCard is the figures of a fit, beside those of another.
type FitCard struct {
	Study *study.Study
	// Other is the fit that an action would give, and OtherName its heading.
	Other     *stats.Fit
	OtherName string
	// Before is the fit before the last edit. With room for only one more
	// column, its changes are shown if JustEdited or there is no Other.
	Before     *stats.Fit
	JustEdited bool
	// Standardised shows the line as it is in z-scores.
	Standardised bool
	// HideAll hides every figure, and HideLine those that would give the line away.
	HideAll, HideLine bool
}

type figure struct {
	label  string
	of     func(*stats.Fit) stats.Value
	form   func(float64) string
	change func(float64) string
	ofLine bool
}

func (c FitCard) figures() []figure {
	unitChange := func(v float64) string {
		if math.Abs(v) < 0.0005 && math.Abs(v) > 1e-12 {
			return format.Signed(format.Digits(v, 1))
		}
		return format.Signed(format.Decimals(v, 3))
	}
	whole := func(v float64) string { return format.Decimals(v, 0) }
	r := func(f *stats.Fit) stats.Value { return f.R }
	slope, intercept := func(f *stats.Fit) stats.Value { return f.Slope }, func(f *stats.Fit) stats.Value { return f.Intercept }
	slopeName, slopeForm := "slope", format.Fixed
	if c.Standardised {
		slope, slopeForm = r, format.Unit
		intercept = func(f *stats.Fit) stats.Value {
			if !f.R.OK() {
				return f.R
			}
			return stats.Defined(0)
		}
	} else if c.Study.X.Date {
		slopeName = "slope/day"
	}
	return []figure{
		{"r", r, format.Unit, unitChange, false},
		{"R²", func(f *stats.Fit) stats.Value { return f.RSquared }, format.Unit, unitChange, false},
		{slopeName, slope, slopeForm, format.Change, true},
		{"intercept", intercept, format.Fixed, format.Change, true},
		{"n", func(f *stats.Fit) stats.Value { return stats.Defined(float64(f.N)) }, whole, func(v float64) string { return format.Signed(whole(v)) }, false},
	}
}

// columns is the headings after "now", and a figure's cells under all of them.
func (c FitCard) columns(fig figure, wide bool) (headings, cells []Span) {
	now := fig.of(&c.Study.Fit)
	var other, change, otherName, changeName Span
	if c.Other != nil {
		otherName, other = Span{c.OtherName, purple}, Span{format.Value(fig.of(c.Other), fig.form), purple}
	}
	if c.Before != nil {
		changeName = Span{"change", Muted}
		if before := fig.of(c.Before); before.OK() && now.OK() {
			moved := now.V - before.V
			if math.Abs(moved) < 1e-12*math.Abs(now.V) {
				moved = 0
			}
			change = Span{format.Value(stats.Defined(moved), fig.change), orange}
		}
	}
	value := Span{format.Value(now, fig.form), Strong}
	if c.HideAll || c.HideLine && fig.ofLine {
		value.Text, other, change = "?", Span{}, Span{}
	}
	switch nowName := (Span{"now", Muted}); {
	case wide:
		return []Span{nowName, changeName, otherName}, []Span{value, change, other}
	case c.Before != nil && (c.JustEdited || c.Other == nil):
		return []Span{nowName, changeName}, []Span{value, change}
	default:
		return []Span{nowName, otherName}, []Span{value, other}
	}
}

// Side is the card as a side panel, with more items below it. The card gives up
// its gauges and gaps to make room for them.
func (c FitCard) Side(t *Theme, box Rect, folded bool, below []Item) Widget {
	if folded {
		return Side(box, true, "", append(c.items(box, 0), below...))
	}
	p := &Panel{Box: box, Title: "Fit", More: "…"}
	if t.Present {
		if p.Items = c.largeItems(); p.Height(t) <= box.H+1 {
			p.Items, p.More = append(p.Items, below...), ""
			return p
		}
	}
	p.Items = append(c.items(box, 0), below...)
	spare := box.H - p.Height(t)
	if spare < 2 { // nothing more would fit
		return p
	}
	p.Items = append(c.items(box, spare), below...)
	if s := c.Study; spare > 4 && s.Source != nil && s.Fit.R.OK() && !c.HideAll && !c.HideLine && !c.Standardised {
		// As much of it as fits whole.
		left := box.H - p.Height(t)
		for words := WordItems(s); len(words) > 1; words = words[:len(words)-2] {
			if len((&Panel{Box: box, Items: words}).lines(t)) <= left {
				p.Items = append(p.Items, words...)
				break
			}
		}
	}
	return p
}

// items may take spare rows beyond the figures and the equation.
func (c FitCard) items(side Rect, spare int) []Item {
	var items []Item
	for i, fig := range c.figures() {
		headings, cells := c.columns(fig, side.W >= 44)
		if i == 0 {
			items = append(items, Row{Cells: headings})
		}
		items = append(items, Row{Label: Span{fig.label, Plain}, Short: map[string]string{"intercept": "icpt", "slope/day": "/day"}[fig.label], Cells: cells})
	}
	if spare >= 4 {
		items = append(items, Gap())
	}
	items = append(items, c.equation())
	if spare >= 3 {
		items = append(items, Gap())
	}
	if fit := &c.Study.Fit; spare >= 2 && !c.HideAll {
		items = append(items, Meter{"R²  ", fit.RSquared}, Dial{"r   ", fit.R})
	}
	return items
}

// largeItems is r, the slope and R² in large digits.
func (c FitCard) largeItems() []Item {
	var items []Item
	figures := c.figures()
	for _, fig := range []figure{figures[0], figures[2], figures[1]} {
		headings, cells := c.columns(fig, false)
		large := Large{Label: fig.label, Figure: cells[0].Text}
		if cells[1].Text != "" {
			large.Aside = headings[1].Text + " " + cells[1].Text
		}
		items = append(items, large)
	}
	return append(items, c.equation())
}

func (c FitCard) equation() Item {
	s, fit := c.Study, &c.Study.Fit
	switch missing := s.Missing(fit); {
	case missing != "":
		return Text{missing, Warn}
	case c.HideAll || c.HideLine:
		return Gap()
	case c.Standardised:
		return Text{"z(ŷ) = " + format.Unit(fit.R.V) + "·z(x)", orange}
	case s.X.Date:
		return Text{s.Equation(fit, "days"), orange}
	}
	return Text{s.Equation(fit, "x"), orange}
}

// PointItems describes one row.
func PointItems(s *study.Study, p points.Point) []Item {
	title := "Row " + strconv.Itoa(p.Row+1)
	if label := format.Name(s.Label(p.Row)); label != "" {
		title += " · " + label
	}
	items := append([]Item{Heading(title)}, PlaceItems(s, chart.XY{X: p.X, Y: p.Y})...)
	if !p.InFit() {
		return append(items, Pair("off the line", format.Value(s.Fit.Residual(p.X, p.Y), format.Change)), Text{"dropped from the fit", Muted})
	}
	in := s.Influence(p.Row)
	items = append(items,
		Pair("residual", format.Value(in.Residual, format.Change)),
		Pair("leverage", format.Value(in.Leverage, format.Unit)),
		Pair("Cook's D", format.Value(in.CooksD, format.Fixed)))
	if !in.CooksD.OK() {
		items = append(items, Text{s.Why(in.CooksD.Why, &s.Fit), Muted})
	}
	return items
}

// WordItems reads the fit in words.
func WordItems(s *study.Study) []Item {
	return []Item{Heading("In words"), Text{s.SlopeText(), Plain}, Gap(), Text{s.RSquaredText(), Plain}}
}

// DroppedItems lists the dropped rows, which a crowded chart may not show.
func DroppedItems(s *study.Study) []Item {
	const mostNamed = 5
	if count := s.Set.DroppedCount(); count > mostNamed {
		return []Item{Heading("Dropped"), Text{format.Plural(count, "row"), Plain}}
	}
	items := []Item{Heading("Dropped")}
	for _, row := range s.Set.Dropped() {
		items = append(items, Line{{s.Name(row), Plain}})
	}
	return items
}

// SampleItems says what a sample shows, and credits it.
func SampleItems(sample samples.Sample) []Item {
	heading := "About"
	if sample.Origin != samples.Measured {
		heading = "About: " + string(sample.Origin)
	}
	return []Item{Heading(heading), Text{format.Sentence(sample.Shows), Plain}, Text{sample.Credit, Muted}}
}

// PlaceItems gives a place's x and y under their columns' names.
func PlaceItems(s *study.Study, at chart.XY) []Item {
	return []Item{Pair(s.X.Name, s.X.Show(at.X)), Pair(s.Y.Name, s.Y.Show(at.Y))}
}

// PredictionItems is a prediction with both intervals.
func PredictionItems(s *study.Study, p stats.Prediction, level float64) []Item {
	items := []Item{Heading("Prediction"), Pair(format.Name(s.X.Column), s.X.Plain(p.X)), Pair(format.Name(s.Y.Column), format.Value(p.Y, s.Y.PlainEstimate))}
	if !p.Confidence.OK() {
		return append(items, Text{"no intervals: " + s.Why(p.Confidence.Why, &s.Fit), Muted})
	}
	title := format.Percent(level) + " intervals"
	if s.Edited() {
		title = format.Percent(level) + ", only illustrative"
	}
	return append(items, Text{title, Muted},
		Pair("mean", format.Interval(p.Confidence, s.Y.PlainEstimate)), Pair("one y", format.Interval(p.Prediction, s.Y.PlainEstimate)))
}

// RobustItems is the resistant figures now and for the data as loaded. Each is nil while it is pending.
func RobustItems(now, loaded *study.Robust) []Item {
	rank, slope := Row{Label: Span{"Spearman", Plain}}, Row{Label: Span{"Theil–Sen", Plain}}
	heading, both := Heading("Resistant"), []*study.Robust{now}
	if loaded != now {
		heading, both = "Resistant: now, loaded", append(both, loaded)
	}
	for i, r := range both {
		ink := []Ink{Strong, Muted}[i]
		if r == nil {
			rank.Cells, slope.Cells = append(rank.Cells, Span{Pending, ink}), append(slope.Cells, Span{Pending, ink})
			continue
		}
		estimate := format.Value(r.TheilSen.Slope, format.Fixed)
		if r.TheilSen.Estimated {
			estimate = "≈" + estimate
		}
		rank.Cells, slope.Cells = append(rank.Cells, Span{format.Value(r.Spearman, format.Unit), ink}), append(slope.Cells, Span{estimate, ink})
	}
	rank.CellWidth, slope.CellWidth = 9, 9
	return []Item{heading, rank, slope}
}

// OwnLineItems scores the user's line, and once it is revealed the best one too.
func OwnLineItems(fit *stats.Fit, own stats.Line, revealed bool) []Item {
	best := "?"
	if revealed {
		best = format.Value(fit.SSResidual, format.Fixed)
	}
	return []Item{
		Heading("Your line"), Text{study.Equation(stats.Defined(own.At(0)), own.Slope, "x"), Strong},
		Text{"sum of squared residuals", Muted},
		Pair("yours", format.Value(fit.SumOfSquares(own), format.Fixed)), Pair("least possible", best),
	}
}

// FieldItems is the legend of an influence map.
func FieldItems(t *Theme, field *chart.Field) []Item {
	items := []Item{Heading("One new point moves " + field.Name)}
	for depth := 3; depth >= 1; depth-- {
		step := format.Number(field.Steps[depth-1])
		items = append(items, Line{shadeSample(depth), {" up ", Muted}, shadeSample(-depth), {" down ≥", Muted}, {step, Plain}})
	}
	return append(items, Line{{" " + string(t.glyphs.single[chart.MeanPoint]), Strong}, {"  the mean point", Muted}})
}
