package views

import (
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// SolutionItems is each value of y that is solved for, with its x and the interval.
func SolutionItems(s *explain.Study, in *explain.Inference) (items []Item) {
	for _, at := range in.Solutions() {
		x := s.X.Resolving(at.Interval)
		items = append(items, Heading("Solved for "+s.Y.Plain(at.Y)), Pair(format.Name(x.Column), format.Value(at.X, x.PlainEstimate)))
		switch {
		case at.Interval.OK():
			items = append(items, intervalRow(in, format.Percent(in.Level), format.Interval(at.Interval, x.PlainEstimate)))
		case at.X.OK():
			items = append(items, Text{"no interval", Warn})
		}
		if at.Extrapolation {
			items = append(items, Text{"outside the data", Warn})
		} else if in.LeavesData(at) {
			items = append(items, Text{"interval leaves the data", Warn})
		}
		if at.Interval.OK() && !in.Pending && in.PredictionCaution() != "" {
			items = append(items, Text{"interval unreliable", Warn})
		} else if at.Interval.OK() && s.Edited() {
			items = append(items, Text{"only illustrative", Muted})
		}
	}
	return items
}

// curveItems is a curve's test against the straight line.
func curveItems(s *explain.Study, in *explain.Inference) []Item {
	if !in.AgainstLine.OK() {
		return nil
	}
	items := []Item{Heading("Against a line"), intervalRow(in, "p, "+explain.MethodName(in.Method), format.P(in.AgainstLine.V))}
	if s.Edited() {
		items = append(items, Text{"only illustrative", Muted})
	}
	return items
}

// modelFigures puts what a curve or a line through the origin has in the places of r, R², the slope and the intercept.
func (c FitCard) modelFigures(plain []figure) []figure {
	s, rSquared, slope, count := c.Study, plain[1], plain[2], plain[4]
	miss := figure{"typ. miss", "miss", func(f *stats.Fit) stats.Value {
		miss := study.TypicalMiss(f)
		miss.V /= s.Y.Per.Days
		return miss
	}, format.Fixed, format.Change, true}
	if !s.Fit.Model.HasIntercept() {
		rSquared.label, rSquared.short = s.RSquaredName(), "R² (0)"
		return []figure{slope, miss, rSquared, count}
	}
	ofLine := rSquared
	ofLine.label, ofLine.short = "a line's R²", "line R²"
	ofLine.of = func(f *stats.Fit) stats.Value { return stats.NewFit(f.Straight()).RSquared }
	return []figure{rSquared, miss, ofLine, count}
}

// Coefficients is the table of the model with columns held fixed, and what to know in reading it.
func Coefficients(box Rect, s *explain.Study, p *explain.Partial, level float64) *Panel {
	panel := &Panel{Box: box, Title: "Coefficients, classical", Note: "n = " + format.Count(p.Plain.N), More: "…"}
	if s.Edited() {
		panel.Note += ", only illustrative"
	}
	if p.Why != "" {
		panel.Items = []Item{Text{p.Text(), Warn}}
		return panel
	}
	panel.Items = []Item{Text{p.SlopeText(level), Plain}, Gap(), grid(p.Table(level))}
	for _, note := range []Text{{p.CollinearText(), Warn}, {p.BasesText(), Muted}, {s.WeightsText(), Muted}} {
		if note.Text != "" {
			panel.Items = append(panel.Items, note)
		}
	}
	return panel
}

// AdjustedSlope is one line with the adjusted slope and its interval, and the unadjusted slope if there is room. p must have one.
func AdjustedSlope(box Rect, s *explain.Study, p *explain.Partial, level float64) Widget {
	slope, label := p.Adjusted(level).Slope, format.Percent(level)
	if s.Edited() {
		label = "illustrative " + label
	}
	return Strip{box, []Item{Flow{
		{{"adjusted " + s.SlopeName() + " ", Muted}, {format.Value(s.Rate(slope.Estimate), format.Fixed), Strong}},
		{{label + " ", Muted}, {s.RateInterval(slope.CI, format.Number), Plain}},
		{{"unadjusted ", Muted}, {format.Value(s.Rate(p.Plain.Slope), format.Fixed), Plain}},
	}}}
}

// curveLines breaks a curve's equation between its terms.
func (e equationText) curveLines(t *Theme, width int) (lines []line) {
	var texts []string
	depth, start := 0, 0
	for i, r := range e.Text + " + " {
		depth += map[rune]int{'(': 1, ')': -1}[r]
		rest := (e.Text + " + ")[i:]
		if depth > 0 || !strings.HasPrefix(rest, " + ") && !strings.HasPrefix(rest, " - ") {
			continue
		}
		if last := len(texts) - 1; last >= 0 && t.width(t.text(texts[last]+e.Text[start:i])) <= width {
			texts[last] += e.Text[start:i]
		} else {
			texts = append(texts, strings.TrimSpace(e.Text[start:i]))
		}
		start = i
	}
	for _, text := range texts {
		lines = append(lines, Text{text, e.Ink}.lines(t, width)...)
	}
	return lines
}
