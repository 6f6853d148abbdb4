package explain

import (
	"fmt"
	"math"

	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Illustrative marks inference on data that have been edited.
const Illustrative = "The data have been edited or rows dropped, so p-values and intervals are only illustrative."

// Lurking is the reminder that belongs with every correlation.
const Lurking = "Correlation does not show cause: a lurking variable may drive both."

// RInWords is r in two words, such as "weak negative"; "" for little or none.
func (s *Study) RInWords() string {
	strength := map[study.Association]string{
		study.Weak: "weak", study.Moderate: "moderate", study.Strong: "strong", study.Perfect: "perfect",
	}[s.Association()]
	if strength == "" {
		return ""
	}
	return strength + " " + signName(s.Fit.R.V)
}

// association puts r into words.
func (s *Study) association() string {
	switch strength := s.RInWords(); {
	case strength == "":
		return "little or no linear association"
	case s.X.Log || s.Y.Log:
		return "a " + strength + " linear association on the log scale"
	default:
		return "a " + strength + " linear association"
	}
}

func signName(v float64) string {
	if v < 0 {
		return "negative"
	}
	return "positive"
}

// RText describes r in words.
func (s *Study) RText() string {
	r := s.Fit.R
	if !r.OK() {
		return format.Sentence("there is no r: " + s.Why(r.Why, &s.Fit))
	}
	text := rIs(&s.Fit) + ": " + s.association()
	if s.Association() == study.Negligible {
		return text + ", though there may be a pattern of another shape."
	}
	verb := "tends"
	if s.X.counted {
		verb = "tend"
	}
	return text + ". " + format.Sentence(fmt.Sprintf("%s %s %s to go with %s %s",
		s.X.direction(1), s.X.Noun, verb, s.Y.direction(r.V), s.Y.Noun))
}

func (s *Study) explainedText() string {
	return fmt.Sprintf("the %s accounts for %s of the variation in %s",
		s.Shape(), format.Percent(s.Fit.RSquared.V), s.Y.onScale())
}

// RSquaredText reads R².
func (s *Study) RSquaredText() string {
	r2 := s.Fit.RSquared
	if !r2.OK() {
		return format.Sentence("there is no R²: " + s.Why(r2.Why, &s.Fit))
	}
	template := "%s: %s."
	if !s.Fit.Model.HasIntercept() {
		template = "%s: %s about 0, not about its mean, so it cannot be compared with a free line's."
	}
	return fmt.Sprintf(template, format.Is("R²", format.Unit(r2.V)), s.explainedText())
}

// StrengthText reads r and R² in one sentence.
func (s *Study) StrengthText() string {
	if !s.Fit.Model.HasR() {
		return s.RSquaredText()
	}
	if !s.Fit.R.OK() {
		return s.RText()
	}
	return fmt.Sprintf("There is %s (%s), and %s (%s).",
		s.association(), rIs(&s.Fit), s.explainedText(), RSquaredIs(&s.Fit))
}

// ScatterText reads the residual standard error, which must be defined.
func (s *Study) ScatterText() string {
	se := study.TypicalMiss(&s.Fit).V
	miss := s.Y.size(se)
	if s.Y.Log {
		factor, _ := format.Apart(math.Pow(10, se), 1, format.Number)
		miss = format.Number(se) + " (a factor of " + factor + ")"
	}
	freedom := format.Plural(s.Fit.DF(), "degree")
	if s.Fit.Model.HasPrecisions() {
		return fmt.Sprintf("A typical miss is %s for a row of average weight (%s). "+
			"The residual standard error, for a weight of 1, is %s on %s of freedom.",
			miss, format.Number(s.Fit.UsualWeight()), format.Number(s.Fit.ResidualSE.V/s.Y.Per.Days), freedom)
	}
	return fmt.Sprintf("The residual standard error, a typical miss, is %s on %s of freedom.", miss, freedom)
}

// RobustTexts gives Spearman's correlation and the Theil–Sen line, beside the fit's own figures if it has them.
func (s *Study) RobustTexts(r *resistant.Robust) []string {
	rank := fmt.Sprintf("Spearman's rank correlation is %s.", format.Unit(r.Spearman.V))
	equation := s.LineEquation(stats.Line{Y0: r.TheilSen.Intercept.V, Slope: r.TheilSen.Slope.V})
	line := fmt.Sprintf("The Theil–Sen line, which is straight and has a free intercept, is %s.", equation)
	if s.Fit.Model.HasR() {
		rank = fmt.Sprintf("Spearman's rank correlation is %s, beside r = %s.",
			format.Unit(r.Spearman.V), format.Value(s.Fit.R, format.Unit))
		line = fmt.Sprintf("The Theil–Sen line is %s, beside a least-squares slope of %s%s.",
			equation, format.Value(s.Rate(s.Fit.Slope), format.Number), s.RateUnit())
	}
	if !r.Spearman.OK() {
		rank = fmt.Sprintf("There is no Spearman's rank correlation: %s.", s.Why(r.Spearman.Why, &s.Fit))
	}
	if !r.TheilSen.Slope.OK() {
		line = fmt.Sprintf("There is no Theil–Sen line: %s.", s.Why(r.TheilSen.Slope.Why, &s.Fit))
	}
	if r.TheilSen.Estimated {
		line += fmt.Sprintf(" Above %d points it is a seeded estimate from a sample of the pairs.",
			stats.TheilSenExactLimit)
	}
	return []string{rank, line}
}
