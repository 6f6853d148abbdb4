package explain

import (
	"cmp"
	"fmt"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// What the two kinds of weighting mean, for wherever one is chosen.
const (
	WeightsHelp = "Weights say how precise each row is. Use them when y is an average or a rate: " +
		"weigh it by the number behind it. " +
		"Counts there would overstate the certainty."
	CountsHelp = "A count says that a row stands for so many cases, each with exactly this x and y, " +
		"as in a frequency table. " +
		"If y is an average, use weights: counts would overstate the certainty."
)

// Shape is "line" or "curve".
func (s *Study) Shape() string {
	if !s.Fit.Model.HasSlope() {
		return "curve"
	}
	return "line"
}

// shapes has, for each model without its weights, its name and its label on a chart.
var shapes = map[stats.Model]struct{ name, label string }{
	{}:             {"straight line", ""},
	{Degree: 2}:    {"parabola", "parabola"},
	{Degree: 3}:    {"cubic", "cubic"},
	{Origin: true}: {"line through the origin", "through 0"},
}

func unweighted(m stats.Model) stats.Model {
	m.Weights = stats.Unweighted
	return m
}

// weightings has, for each, what is done to the rows, what a prediction is for, and what a row may lack.
var weightings = map[stats.Weighting]struct{ verb, newRow, lacking string }{
	stats.Unweighted: {"", "one new row", "x or y"},
	stats.Precision:  {"weighted", "one new row of average weight", "x, y or a weight above 0"},
	stats.Frequency:  {"counted", "one new case", "x, y or a count above 0"},
}

// ShapeName names a model apart from its weights.
func ShapeName(m stats.Model) string { return shapes[unweighted(m)].name }

// FitLabel names the fit on a chart; "" for the plain line.
func (s *Study) FitLabel() string {
	return cmp.Or(shapes[unweighted(s.Fit.Model)].label, weightings[s.Fit.Model.Weights].verb)
}

// WeightName is the name of the column of weights or counts, which must be chosen.
func (s *Study) WeightName() string { return s.ColumnName(s.Analysis.WeightColumn()) }

// FitName names the chosen fit: "parabola, weighted by people". It is "" for the plain line.
func (s *Study) FitName() string {
	m := s.Fit.Model
	var parts []string
	if !m.HasR() {
		parts = append(parts, ShapeName(m))
	}
	if s.IsWeighted() {
		parts = append(parts, weightings[m.Weights].verb+" by "+s.WeightName())
	}
	return strings.Join(parts, ", ")
}

// WhyPlainOnly says that a feature, such as "the tipping point", is not for the chosen fit; "" if that is the plain
// line.
func (s *Study) WhyPlainOnly(feature string) string {
	if s.Fit.Model.Plain() {
		return ""
	}
	return fmt.Sprintf("%s is only for the plain line, and another fit is chosen (%s)", feature, s.FitName())
}

// UnadjustedText goes with a result that takes no account of the control columns; "" if none is chosen.
func (s *Study) UnadjustedText() string {
	if s.Analysis.Controls() == nil {
		return ""
	}
	return "Nothing is held fixed here: this uses " + s.X.Noun + " alone."
}

// ControlsText says whether the study's results hold the control columns fixed; "" if none is chosen.
func (s *Study) ControlsText() string {
	if s.IsHeld() {
		return "This is about the adjusted slope, with the controls held fixed."
	}
	return s.UnadjustedText()
}

// ModelText says what the chosen fit changes in the figures; "" for the plain line.
func (s *Study) ModelText() string { return Join(s.WeightsText(), s.originText()) }

// WeightsText says how the rows are weighted or counted; "" if they are not.
func (s *Study) WeightsText() string {
	switch s.Fit.Model.Weights {
	case stats.Precision:
		figures := "the means, r and R²"
		if !s.Fit.Model.HasR() {
			figures = "the means and R²"
		}
		return fmt.Sprintf("Rows are weighted by %s, as a measure of their precision; %s are weighted too.",
			s.WeightName(), figures)
	case stats.Frequency:
		return fmt.Sprintf("By %s, the %s stand for %s, each with exactly its row's x and y. "+
			"If y is an average, that overstates the certainty: use weights.",
			s.WeightName(), format.Plural(s.Fit.N, "row"), format.Plural(s.Fit.Cases(), "case"))
	}
	return ""
}

func (s *Study) originText() string {
	if s.Fit.Model.HasIntercept() {
		return ""
	}
	return "The line is held to the origin, so its R² measures variation about 0, not about the mean, " +
		"and cannot be compared with a free line's."
}

// RSquaredName is "R²", or says that it is taken about 0.
func (s *Study) RSquaredName() string { return rSquaredName(s.Fit.Model) }

func rSquaredName(m stats.Model) string {
	if !m.HasIntercept() {
		return "R² about 0"
	}
	return "R²"
}

// Strength is a fit's r or, where the model has none, its R².
func (s *Study) Strength(f *stats.Fit) (name string, value stats.Value) {
	if f.Model.HasR() {
		return "r", f.R
	}
	return s.RSquaredName(), f.RSquared
}

// Figures is a fit's r and R², those that it has: "r = 0.807", "R² = 0.651".
func (s *Study) Figures(f *stats.Fit) (figures []string) {
	if f.R.OK() {
		figures = append(figures, rIs(f))
	}
	if f.RSquared.OK() {
		figures = append(figures, RSquaredIs(f))
	}
	return figures
}

// PivotName names the point that the line turns about.
func (s *Study) PivotName() string {
	if s.Fit.Model.HasIntercept() {
		return "the mean point"
	}
	return "the origin"
}

func rIs(f *stats.Fit) string { return format.Is("r", format.Unit(f.R.V)) }

// RSquaredIs gives a fit's R², which must be defined: "R² = 0.651".
func RSquaredIs(f *stats.Fit) string {
	return format.Is(rSquaredName(f.Model), format.Unit(f.RSquared.V))
}

// NeededText names the values without which a row is left out: "x or y".
func (s *Study) NeededText() string { return weightings[s.Fit.Model.Weights].lacking }
