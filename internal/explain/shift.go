package explain

import (
	"math"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// fromTo is a figure's name, a verb, and its values before and after.
var fromTo = format.Phrase{Long: "%s %s from %s to %s", Short: "%s %s %s → %s"}

// figure is how sentences speak of one. grows and shrinks are the verbs for a change in its size.
type figure struct {
	article, name  string
	form           func(float64) string
	grows, shrinks string
}

var (
	plainR   = figure{"", "r", format.Unit, "strengthens", "weakens"}
	partialR = figure{"the ", "partial r", format.Unit, "strengthens", "weakens"}
)

func (f figure) shift(from, to stats.Value) format.Phrase {
	name, before, after := f.article+f.name, f.form(from.V), f.form(to.V)
	switch {
	case !to.OK():
		return format.Words("there is no " + f.name)
	case !from.OK():
		return format.Words(name + " is " + after)
	case before == after:
		return format.Words(name + " stays at " + after)
	case from.V*to.V < 0:
		return fromTo.Fill(name, "turns", format.Signed(before), format.Signed(after))
	case math.Abs(to.V) < math.Abs(from.V):
		return fromTo.Fill(name, f.shrinks, before, after)
	}
	return fromTo.Fill(name, f.grows, before, after)
}

// SlopeNoun names the study's slope. With controls there are two, and it says which.
func (s *Study) SlopeNoun() string {
	switch {
	case s.IsHeld():
		return "adjusted slope"
	case s.Analysis.Controls() != nil:
		return "unadjusted slope"
	}
	return "slope"
}

func (s *Study) slopeShift(from, to *stats.Fit) format.Phrase {
	if !to.Slope.OK() {
		return format.Words(s.Why(to.Slope.Why, to) + " and no slope exists")
	}
	slope := figure{"the ", s.SlopeNoun(), format.Number, "rises", "falls"}
	if from.Slope.V < 0 || to.Slope.V < 0 {
		slope.grows, slope.shrinks = "steepens", "flattens"
	}
	return format.Phrasef("%s%s", slope.shift(s.Rate(from.Slope), s.Rate(to.Slope)), s.RateUnit())
}

func (s *Study) rSquaredShift(from, to *stats.Fit) format.Phrase {
	return figure{"", s.RSquaredName(), format.Unit, "rises", "falls"}.shift(from.RSquared, to.RSquared)
}

// Shift says how the slope and r differ between two fits, or what the model has in their place, as a phrase.
func (s *Study) Shift(from, to *stats.Fit) format.Phrase {
	if !to.Model.HasSlope() {
		return s.curveShift(from, to)
	}
	slope := s.slopeShift(from, to)
	switch {
	case s.IsHeld() && !to.Slope.OK():
		return format.Words("there is no adjusted slope")
	case s.IsHeld():
		return format.Phrase{Long: slope.Long + " and " + partialR.shift(from.R, to.R).Long, Short: slope.Short}
	case !to.Slope.OK():
		return slope
	case !to.Model.HasR():
		return format.Phrasef("%s and %s", slope, s.rSquaredShift(from, to))
	case !to.R.OK():
		return format.Phrasef("%s and there is no r: %s", slope, s.Why(to.R.Why, to))
	}
	return format.Phrasef("%s and %s", slope, plainR.shift(from.R, to.R))
}

func (s *Study) curveShift(from, to *stats.Fit) format.Phrase {
	if !to.Exists() {
		return format.Words("there is no curve: " + s.Why(to.Why, to))
	}
	switch rSquared, gap := s.rSquaredShift(from, to), study.LargestGap(from, to); {
	case !from.Exists():
		return rSquared
	case gap == 0:
		return format.Phrasef("the curve stays where it is and %s", rSquared)
	case s.Y.Log:
		return format.Phrasef("the curve moves by up to a factor of %s and %s",
			format.Number(math.Pow(10, gap)), rSquared)
	default:
		return format.Phrasef("the curve moves by up to %s and %s", s.Y.size(gap), rSquared)
	}
}

// toggled says what comes of dropping some rows or, if they are dropped, of having them back.
func toggled(areDropped bool, rows string, shift format.Phrase) format.Phrase {
	if areDropped {
		return format.Phrasef("with %s %s", rows, shift)
	}
	return format.Phrasef("without %s %s", rows, shift)
}

func (s *Study) contrastText(c study.Contrast, name string) format.Phrase {
	return toggled(c.With, name, s.Shift(&s.Fit, &c.Fit))
}

// DescribeAs says what kind of point the rows of this name are, and what they do to the fit.
func (s *Study) DescribeAs(c study.Contrast, name string) format.Phrase {
	kind := "dropped"
	switch {
	case len(c.Rows) != 1:
		return s.contrastText(c, name).Sentence()
	case c.With:
	case s.IsHeld() && !s.Set.At(c.Rows[0]).InFit():
		return format.Phrasef("%s lacks a value of a control, so it has no part in the adjusted slope", name).Sentence()
	case s.IsHeld():
		kind = s.fill(standings[s.Standing(c.Rows[0])], "{out}", "x or a control")
		return format.Phrase{Long: "With the controls held fixed, %s is %s. %s", Short: "%s is %s. %s"}.
			Fill(name, kind, s.contrastText(c, "it").Sentence()).Sentence()
	case s.Fit.Exists():
		kind = s.fill(standings[s.Standing(c.Rows[0])], "{out}", "x")
	default:
		return format.Words(s.Missing(&s.Fit)).Sentence()
	}
	return format.Phrasef("%s is %s. %s", name, kind, s.contrastText(c, "it").Sentence()).Sentence()
}

var standings = map[study.Standing]string{
	study.Ordinary:        "not unusually far off the {line} or out in {out}",
	study.FarOffAndOut:    "far out in {out} and far off the others' {line}",
	study.FarOff:          "far off the {line}",
	study.WithinFan:       "no outlier, as the spread is wide there",
	study.FarOut:          "far out in {out}",
	study.PullsLittle:     "no outlier; it pulls on the {line}, yet moves it little",
	study.PullsHard:       "no outlier, but has a strong pull on the {line}",
	study.OffWithinChance: "well off the {line}, but within chance",
}

// DroppedText compares the fit with the one that has the dropped rows back.
func (s *Study) DroppedText(c study.Contrast) string {
	return toggled(false, s.Name(c.Rows...), s.Shift(&c.Fit, &s.Fit)).Sentence().Long
}

// MovingText says what the move of a row has done so far. before is the fit from before it. For a curve,
// it says how much more that follows the row than a line would, within the data and beyond them.
func (s *Study) MovingText(row int, before *stats.Fit) format.Phrase {
	p := s.Set.At(row)
	if s.Fit.Model.HasSlope() || !p.InFit() || !s.Fit.Exists() || !before.Exists() {
		return format.Phrasef("Moving %s: %s.", s.Name(row), s.Shift(before, &s.Fit))
	}
	line, lineBefore := s.StraightFit(), stats.NewFit(before.Straight())
	w, far := s.Set.Weight(row), s.Beyond(p.X)
	swing := func(from, to *stats.Fit) string {
		if s.Y.Log {
			return "×" + format.Digits(math.Pow(10, to.Line.At(far)-from.Line.At(far)), 3)
		}
		return s.Y.Change(to.Line.At(far) - from.Line.At(far))
	}
	return format.Phrasef("The curve follows %s of a move in row %d, a line %s. "+
		"Beyond the data, at %s, the curve has moved %s, a line %s.",
		format.Percent(min(1, s.Fit.Leverage(p.X, w))), row+1, format.Percent(min(1, line.Leverage(p.X, w))),
		s.X.PlainEstimate(far), swing(before, &s.Fit), swing(&lineBefore, line))
}
