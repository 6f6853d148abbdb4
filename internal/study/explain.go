package study

import (
	"fmt"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// What some ways of drawing the data show.
const (
	SignsText = "Each point adds the product of its two z-scores to r: " +
		"positive where x and y lie on the same side of their means, negative where they differ."
	StandardisedText = "In z-scores, standard deviations from the mean, the slope is r and the line passes through (0, 0)."
	OriginMapText    = "Shades show how far one new point would move the slope. " +
		"The line pivots on the origin, so points far from x = 0 tilt it most."
)

// SwapText compares the fit with the one from before x and y were swapped; "" if they do not differ.
func (s *Study) SwapText(old *stats.Fit) string {
	if !old.R.OK() || !s.Fit.R.OK() || old.Exact || !stats.Defined(1/old.Slope.V).OK() {
		return ""
	}
	return fmt.Sprintf("Swapped. r stays at %s, but the line is another: its slope is %s, "+
		"where the old line turned on its side would have %s.",
		format.Unit(s.Fit.R.V), s.SlopeFigure(s.Fit.Slope.V), s.SlopeFigure(1/old.Slope.V))
}

// ManualFitExcess is a line's sum of squared residuals as a multiple of the least possible.
func (s *Study) ManualFitExcess(line stats.Line) stats.Value {
	return stats.Defined(s.Fit.SumOfSquares(line).V / s.Fit.SSResidual.V)
}

// ManualFitText compares a line fitted by eye with the least-squares line.
func (s *Study) ManualFitText(line stats.Line) string {
	excess := s.ManualFitExcess(line)
	if !excess.OK() {
		return "The least-squares line is the one line with the smallest sum of squared residuals."
	}
	much := format.Digits(excess.V, 3) + " times"
	if excess.V < 2 {
		much = format.Percent(excess.V-1) + " above"
	}
	return "Your sum of squares is " + much + " the least possible. No line beats the least-squares line."
}

// ManualFitCaption gives a line fitted by eye and, once it is revealed, the least-squares line.
func (s *Study) ManualFitCaption(line stats.Line, revealed bool) string {
	caption := "your line: " + s.LineEquation(line) +
		", sum of squares " + format.Value(s.Fit.SumOfSquares(line), format.Number)
	if revealed {
		caption += ";  least squares: " + s.Equation(&s.Fit) + ", " + format.Value(s.Fit.SSResidual, format.Number)
	}
	return caption
}

// GroupCountText counts the groups and the rows in none. pooled is the figures of all the rows together.
func GroupCountText(g *Groups, pooled string) string {
	text := fmt.Sprintf("%s, from the column %s. Pooled: %s.", format.Plural(len(g.All), "group"), g.Column, pooled)
	if left := len(g.Ungrouped.Rows); left > 0 {
		text += fmt.Sprintf(" In no group: %s.", format.Plural(left, "row"))
	}
	return text
}

// GroupPredictionsText explains the groups' predictions at one x.
func (s *Study) GroupPredictionsText() string {
	return fmt.Sprintf("What each "+s.Shape()+" predicts for %s at one value of %s. "+
		"Where they differ, the same x means different things in different groups.", s.Y.Noun, s.X.Noun)
}

// DoubtsText names the conditions that the checks raise doubts about.
func (d *Diagnosis) DoubtsText() string {
	var seen []string
	for _, check := range d.Checks {
		if check.Verdict == Seen {
			seen = append(seen, strings.ToLower(check.Condition))
		}
	}
	if len(seen) == 0 {
		return "The checks saw no clear problem."
	}
	return "The checks raise doubts about " + format.List(seen, len(seen)) + "."
}
