// Package overlaytext words what other ways of drawing the data show.
package overlaytext

import (
	"fmt"

	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// What some ways of drawing the data show.
const (
	SignsText = "Each point adds the product of its two z-scores to r: " +
		"positive where x and y lie on the same side of their means, negative where they differ."
	StandardisedText = "In z-scores, standard deviations from the mean, " +
		"the slope is r and the line passes through (0, 0)."
	OriginMapText = "Shades show how far one new point would move the slope. " +
		"The line pivots on the origin, so points far from x = 0 tilt it most."
)

// SwapText compares the fit with the one from before x and y were swapped; "" if they do not differ.
func SwapText(s *explain.Study, old *stats.Fit) string {
	if !old.R.OK() || !s.Fit.R.OK() || old.Exact || !stats.Defined(1/old.Slope.V).OK() {
		return ""
	}
	return fmt.Sprintf("Swapped. r stays at %s, but the line is another: its slope is %s, "+
		"where the old line turned on its side would have %s.",
		format.Unit(s.Fit.R.V), s.SlopeFigure(s.Fit.Slope.V), s.SlopeFigure(1/old.Slope.V))
}

// ManualFitText compares a line fitted by eye with the least-squares line.
func ManualFitText(s *explain.Study, line stats.Line) string {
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
func ManualFitCaption(s *explain.Study, line stats.Line, revealed bool) string {
	caption := "your line: " + s.LineEquation(line) +
		", sum of squares " + format.Value(s.Fit.SumOfSquares(line), format.Number)
	if revealed {
		caption += ";  least squares: " + s.Equation(&s.Fit) + ", " + format.Value(s.Fit.SSResidual, format.Number)
	}
	return caption
}
