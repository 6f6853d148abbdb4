package views

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// WorkViews names the views of the Work screen.
func WorkViews() []string {
	return []string{"deviations", "z-scores", "residuals", "formulas", "variation"}
}

// WorkMessage says what the sums of one of the three tables are for.
func WorkMessage(view int, s *explain.Study) string {
	f := &s.Fit
	if missing := s.Missing(f); missing != "" {
		return format.Sentence("there is " + missing)
	}
	n := func(v stats.Value) string {
		return format.Value(v, func(v float64) string { return format.Digits(v, 6) })
	}
	if !f.Model.Plain() {
		return fmt.Sprintf("%s (%s). No other such %s gives the last column a smaller sum.", s.Equation(f), s.FitName(), s.Shape())
	}
	switch view {
	case 0:
		return fmt.Sprintf("x is %s, with mean x̄ = %s; y is %s, with mean ȳ = %s. The last three sums give r = %s and the slope, %s.",
			s.X.Name, n(f.MeanX), s.Y.Name, n(f.MeanY), format.Unit(f.R.V), s.SlopeFigure(f.Slope.V))
	case 1:
		return fmt.Sprintf("A z-score is a deviation over the standard deviation (%s for x, %s for y). "+
			"r is the sum of the products over n - 1 = %d: %s.",
			n(f.SDX), n(f.SDY), f.N-1, format.Unit(f.R.V))
	}
	return fmt.Sprintf("%s. The residuals add up to 0, and no other line gives their squares a smaller sum.", s.Equation(f))
}

// Formulas is the calculation step by step, ending with a row's residual.
func Formulas(box Rect, s *explain.Study, row int) *Panel {
	p := &Panel{Box: box, Title: "x is " + s.X.Name + ", y is " + s.Y.Name, Note: s.Count()}
	for _, step := range s.Steps(row) {
		if step.Name != "" && box.H >= 26 {
			p.Items = append(p.Items, Gap())
		}
		p.Items = append(p.Items, formula(step))
	}
	return p
}

// formula is a step with its name in the margin, and its result in bold.
type formula explain.Step

func (s formula) lines(t *Theme, width int) (lines []line) {
	margin := 13
	if width < 60 {
		margin = 1
		if s.Name != "" {
			lines = Line{{s.Name, Key}}.lines(t, width)
		}
		s.Name = ""
	}
	parts := t.wrap(s.Formula, width-margin)
	for i, part := range parts {
		spans := []Span{{s.Name + spaces(margin-t.width(s.Name)), Key}, {part, Plain}}
		if at := strings.LastIndex(part, "= "); i == len(parts)-1 && at >= 0 {
			spans = append(spans[:1], Span{part[:at+2], Plain}, Span{part[at+2:], Strong})
		}
		lines, s.Name = append(lines, line{spans: spans}), ""
	}
	return lines
}

// Variation is total = explained + unexplained as a bar, over the ANOVA and coefficient tables.
func Variation(box Rect, s *explain.Study, in *explain.Inference) *Panel {
	f := &s.Fit
	p := &Panel{Box: box, Title: "Variation in " + s.Y.Name, Note: s.Count()}
	if f.RSquared.OK() {
		p.Items = []Item{Text{s.VariationText(), Plain}, split(f.RSquared.V)}
	} else {
		p.Items = []Item{Text{s.RSquaredText(), Warn}}
	}
	if s.ModelText() != "" {
		p.Items = append(p.Items, Text{s.ModelText(), Muted})
	}
	p.Items = append(p.Items, Heading("Analysis of variance"), grid(s.ANOVATable(&in.Classical)),
		Heading("Coefficients"), grid(in.CoefficientTable()))
	if in.Slope.P.OK() && !in.Pending {
		p.Items = append(p.Items, Text{in.OneSidedText(), Plain})
	}
	figures := fmt.Sprintf("residual standard error %s; adjusted R² %s",
		s.Y.Per.Name.Amount(format.Fixed(f.ResidualSE.V/s.Y.Per.Days)), format.Value(f.AdjRSquared, format.Unit))
	if f.Model.HasR() {
		figures += fmt.Sprintf("; %s interval for r %s", format.Percent(in.Level), format.Interval(in.RCI, format.Unit))
	}
	p.Items = append(p.Items, Gap(), Text{figures, Plain})
	if s.Edited() {
		p.Items = append(p.Items, Text{explain.Illustrative, Warn})
	}
	return p
}

// split is the explained share of a bar, and the rest.
type split float64

func (share split) lines(t *Theme, width int) []line {
	solid, light := "█", "░"
	if t.ASCII {
		solid, light = "#", "."
	}
	filled := int(math.Round(float64(share) * float64(width)))
	explained, rest := format.Split(float64(share))
	left, right := "explained "+explained, "unexplained "+rest
	return []line{
		{spans: []Span{{strings.Repeat(solid, filled), fitInk}, {strings.Repeat(light, width-filled), pointInk}}},
		{spans: []Span{{left, fitInk}, {spaces(max(1, width-t.width(left+right))), Plain}, {right, pointInk}}},
	}
}
