package explain

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Illustrative marks inference on data that have been edited.
const Illustrative = "The data have been edited or rows dropped, so p-values and intervals are only illustrative."

// Lurking is the reminder that belongs with every correlation.
const Lurking = "Correlation does not show cause: a lurking variable may drive both."

// shift says how a figure changes. grows and shrinks are the verbs for a change in its size.
func shift(name string, from, to stats.Value, form func(float64) string, grows, shrinks string) string {
	switch {
	case !to.OK():
		return "there is no " + strings.TrimPrefix(name, "the ")
	case !from.OK():
		return name + " is " + form(to.V)
	case form(from.V) == form(to.V):
		return name + " stays at " + form(to.V)
	case from.V*to.V < 0:
		return fmt.Sprintf("%s turns from %s to %s", name, format.Signed(form(from.V)), format.Signed(form(to.V)))
	case math.Abs(to.V) < math.Abs(from.V):
		grows = shrinks
	}
	return fmt.Sprintf("%s %s from %s to %s", name, grows, form(from.V), form(to.V))
}

func rShift(from, to stats.Value) string {
	return shift("r", from, to, format.Unit, "strengthens", "weakens")
}

func (s *Study) slopeShift(from, to *stats.Fit) string {
	return s.namedSlopeShift("the slope", from, to)
}

func (s *Study) namedSlopeShift(name string, from, to *stats.Fit) string {
	if !to.Slope.OK() {
		return s.Why(to.Slope.Why, to) + " and no slope exists"
	}
	grows, shrinks := "rises", "falls"
	if from.Slope.V < 0 || to.Slope.V < 0 {
		grows, shrinks = "steepens", "flattens"
	}
	return shift(name, s.Rate(from.Slope), s.Rate(to.Slope), format.Number, grows, shrinks) + s.RateUnit()
}

// Shift says how the slope and r differ between two fits, or what the model has in their place, as a phrase.
func (s *Study) Shift(from, to *stats.Fit) string {
	if !to.Model.HasSlope() {
		return s.curveShift(from, to)
	}
	text := s.slopeShift(from, to)
	switch {
	case !to.Slope.OK():
		return text
	case !to.Model.HasIntercept():
		return text + " and " + s.rSquaredShift(from, to)
	case !to.R.OK():
		return text + " and there is no r: " + s.Why(to.R.Why, to)
	}
	return text + " and " + rShift(from.R, to.R)
}

func (s *Study) contrastText(c study.Contrast, name string) string {
	word := "without "
	if c.With {
		word = "with "
	}
	return word + name + " " + s.Shift(&s.Fit, &c.Fit)
}

// Describe says what kind of point the rows are and what they do to the fit.
func (s *Study) Describe(c study.Contrast) string {
	if len(c.Rows) != 1 {
		return format.Sentence(s.contrastText(c, s.Name(c.Rows...)))
	}
	row := c.Rows[0]
	kind := "dropped"
	switch {
	case c.With:
	case s.Fit.Exists():
		kind = s.standingText(row)
	default:
		return format.Sentence(s.Missing(&s.Fit))
	}
	return format.Sentence(s.Name(row)+" is "+kind) + " " + format.Sentence(s.contrastText(c, "it"))
}

// DroppedText compares the fit with the one that has the dropped rows back.
func (s *Study) DroppedText(c study.Contrast) string {
	return format.Sentence("without " + s.Name(c.Rows...) + " " + s.Shift(&c.Fit, &s.Fit))
}

// association puts r into words.
func (s *Study) association() string {
	strength := map[study.Association]string{
		study.Weak: "weak", study.Moderate: "moderate", study.Strong: "strong", study.Perfect: "perfect",
	}[s.Association()]
	switch {
	case strength == "":
		return "little or no linear association"
	case s.X.Log || s.Y.Log:
		return fmt.Sprintf("a %s %s linear association on the log scale", strength, signName(s.Fit.R.V))
	}
	return fmt.Sprintf("a %s %s linear association", strength, signName(s.Fit.R.V))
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
	text := format.Is("r", format.Unit(r.V)) + ": " + s.association()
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
	text := fmt.Sprintf("the %s accounts for %s of the variation in %s", s.Shape(), format.Percent(s.Fit.RSquared.V), s.Y.onScale())
	if !s.Fit.Model.HasIntercept() {
		text += " about 0"
	}
	return text
}

// RSquaredText reads R².
func (s *Study) RSquaredText() string {
	r2 := s.Fit.RSquared
	if !r2.OK() {
		return format.Sentence("there is no R²: " + s.Why(r2.Why, &s.Fit))
	}
	text := format.Is("R²", format.Unit(r2.V)) + ": " + s.explainedText()
	if !s.Fit.Model.HasIntercept() {
		return text + ", not about its mean, so it cannot be compared with a free line's."
	}
	return text + "."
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
		s.association(), format.Is("r", format.Unit(s.Fit.R.V)), s.explainedText(), format.Is("R²", format.Unit(s.Fit.RSquared.V)))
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

var standings = map[study.Standing]string{
	study.Ordinary:        "not unusually far off the {line} or out in x",
	study.FarOffAndOut:    "far out in x and far off the others' {line}",
	study.FarOff:          "far off the {line}",
	study.WithinFan:       "no outlier, as the spread is wide there",
	study.FarOut:          "far out in x",
	study.PullsLittle:     "no outlier; it has a high Cook's D, yet moves the {line} little",
	study.PullsHard:       "no outlier, but has a strong pull on the {line}",
	study.OffWithinChance: "well off the {line}, but within chance",
}

func (s *Study) standingText(row int) string { return s.fill(standings[s.Standing(row)]) }
