package explain

import (
	"fmt"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// What the two kinds of weighting mean, for wherever one is chosen.
const (
	WeightsHelp = "Weights say how precise each row is. Use them when y is an average or a rate: weigh it by the number behind it. " +
		"Counts there would overstate the certainty."
	CountsHelp = "A count says that a row stands for so many cases, each with exactly this x and y, as in a frequency table. " +
		"If y is an average, use weights: counts would overstate the certainty."
)

// Shape is "line" or "curve".
func (s *Study) Shape() string {
	if !s.Fit.Model.HasSlope() {
		return "curve"
	}
	return "line"
}

// ShapeName names a model apart from its weights.
func ShapeName(m stats.Model) string {
	switch {
	case m.Origin:
		return "line through the origin"
	case !m.HasSlope():
		return map[uint8]string{2: "parabola", 3: "cubic"}[m.Degree]
	}
	return "straight line"
}

// WeightName is the name of the column of weights or counts, which must be chosen.
func (s *Study) WeightName() string { return format.Name(s.Column(s.Analysis.WeightColumn()).Name) }

// FitName names the chosen fit: "parabola, weighted by people". It is "" for the plain line.
func (s *Study) FitName() string {
	m := s.Fit.Model
	if m.Plain() {
		return ""
	}
	var parts []string
	if !m.HasR() {
		parts = append(parts, ShapeName(m))
	}
	if s.IsWeighted() {
		verb := map[stats.Weighting]string{stats.Precision: "weighted", stats.Frequency: "counted"}[m.Weights]
		parts = append(parts, verb+" by "+s.WeightName())
	}
	return strings.Join(parts, ", ")
}

// WhyPlainOnly says that a feature, such as "the tipping point", is not for the chosen fit; "" if that is the plain line.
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
		return fmt.Sprintf("Rows are weighted by %s, as a measure of their precision; %s are weighted too.", s.WeightName(), figures)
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
func (s *Study) RSquaredName() string {
	if !s.Fit.Model.HasIntercept() {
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
		figures = append(figures, format.Is("r", format.Unit(f.R.V)))
	}
	if f.RSquared.OK() {
		figures = append(figures, format.Is(s.RSquaredName(), format.Unit(f.RSquared.V)))
	}
	return figures
}

// FitLabel names the fit on a chart; "" for the plain line.
func (s *Study) FitLabel() string {
	switch m := s.Fit.Model; {
	case !m.HasSlope():
		return ShapeName(m)
	case m.Origin:
		return "through 0"
	}
	return map[stats.Weighting]string{stats.Precision: "weighted", stats.Frequency: "counted"}[s.Fit.Model.Weights]
}

// PivotName names the point that the line turns about.
func (s *Study) PivotName() string {
	if s.Fit.Model.HasIntercept() {
		return "the mean point"
	}
	return "the origin"
}
