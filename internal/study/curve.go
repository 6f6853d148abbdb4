package study

import (
	"fmt"
	"math"
	"strings"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

var powerSigns = [...]string{2: "²", 3: "³"}

// perPower is the coefficient of x to the j as it is shown: in the periods of dates.
func (s *Study) perPower(j int, v float64) float64 {
	return v * math.Pow(s.X.Per.Days, float64(j)) / s.Y.Per.Days
}

// curveText reads a curve by its course over the data.
func (s *Study) curveText() string {
	f := &s.Fit
	stops := []float64{f.X.Min}
	for _, x := range f.TurningPoints() {
		if f.X.Min < x && x < f.X.Max {
			stops = append(stops, x)
		}
	}
	stops = append(stops, f.X.Max)
	at := func(x float64) string {
		place := s.X.amount(x)
		if x != f.X.Min && x != f.X.Max {
			place = s.X.EstimateWithUnit(x)
		}
		return s.Y.EstimateWithUnit(f.Fitted(x).V) + " at " + place
	}
	var legs []string
	for i, x := range stops[1:] {
		verb := "rises"
		if f.Line.At(x) < f.Line.At(stops[i]) {
			verb = "falls"
		}
		legs = append(legs, verb+" to "+at(x))
	}
	if f.Y.Constant() {
		return "The curve is level."
	}
	return fmt.Sprintf("Along %s, the predicted %s starts from %s and %s.",
		s.X.Noun, s.Y.quantity(), at(f.X.Min), strings.Join(legs, ", then "))
}

// AgainstLineText tests a curve against the straight line, and gives the R² of both.
func (in *Inference) AgainstLineText() string {
	s, p := in.study, in.AgainstLine
	if !p.OK() {
		return format.Sentence("the curve cannot be tested against a line: " + s.Why(p.Why, &s.Fit))
	}
	verdict := "fits no better than a straight line, beyond what chance would give"
	if p.V < 1-in.Level {
		verdict = "fits better than a straight line, by more than chance would often give"
	}
	curve, line := format.Apart(s.Fit.RSquared.V, s.StraightFit().RSquared.V, format.Unit)
	text := fmt.Sprintf("the %s %s (%s; R² %s against the line's %s)", ShapeName(s.Fit.Model), verdict, format.PIs(p.V), curve, line)
	if in.Adjusted() {
		text = in.Allowance() + ", " + text
	}
	return format.Sentence(text)
}

// termRows is the rows of a coefficient table for each power of x.
func (in *Inference) termRows(of *stats.Inference, suffix string) (rows [][]string) {
	s, x := in.study, in.study.X.term("x")
	if s.X.Date { // the first row has its origin
		x = s.X.Per.Name.Many()
	}
	for j := 1; j <= int(s.Fit.Model.Degree); j++ {
		rows = append(rows, coefficientRow(x+powerSigns[j]+suffix, of.Term(j, s.X.origin), s.perPower(j, 1)))
	}
	return rows
}

// Beyond is the x, a quarter of the data's width past the end nearer to a place, at which a curve's extrapolation is shown.
func (s *Study) Beyond(near float64) float64 {
	x, quarter := s.Fit.X, s.Fit.X.Max/4-s.Fit.X.Min/4
	if near-x.Min < x.Max-near {
		return x.Min - quarter
	}
	return x.Max + quarter
}

// FollowText says how much more a curve follows a row that is being moved than a line would, within the data
// and beyond them. before is the fit from before the move.
func (s *Study) FollowText(row int, before *stats.Fit) string {
	p, line, lineBefore := s.Set.At(row), s.StraightFit(), stats.NewFit(before.Straight())
	if !p.InFit() || !s.Fit.Exists() || !before.Exists() {
		return format.Sentence("moving " + s.Name(row) + ": " + s.Shift(before, &s.Fit))
	}
	w, far := s.Set.Weight(row), s.Beyond(p.X)
	swing := func(from, to *stats.Fit) string {
		if s.Y.Log {
			return "×" + format.Digits(math.Pow(10, to.Line.At(far)-from.Line.At(far)), 3)
		}
		return s.Y.Change(to.Line.At(far) - from.Line.At(far))
	}
	return fmt.Sprintf("The curve follows %s of a move in row %d, a line %s. Beyond the data, at %s, the curve has moved %s, a line %s.",
		format.Percent(min(1, s.Fit.Leverage(p.X, w))), row+1, format.Percent(min(1, line.Leverage(p.X, w))),
		s.X.PlainEstimate(far), swing(before, &s.Fit), swing(&lineBefore, line))
}

// curveShift is Shift for a curve.
func (s *Study) curveShift(from, to *stats.Fit) string {
	if !to.Exists() {
		return "there is no curve: " + s.Why(to.Why, to)
	}
	text := s.rSquaredShift(from, to)
	if !from.Exists() {
		return text
	}
	const steps = 64
	var most float64
	low, high := max(from.X.Min, to.X.Min), min(from.X.Max, to.X.Max)
	for i := range steps + 1 {
		x := low + (high-low)*float64(i)/steps
		most = max(most, math.Abs(to.Line.At(x)-from.Line.At(x)))
	}
	if most <= 1e-12*(from.Y.Max-from.Y.Min) {
		return "the curve stays where it is and " + text
	}
	gap := s.Y.size(most)
	if s.Y.Log {
		gap = "a factor of " + format.Number(math.Pow(10, most))
	}
	return "the curve moves by up to " + gap + " and " + text
}

func (s *Study) rSquaredShift(from, to *stats.Fit) string {
	return shift(s.RSquaredName(), from.RSquared, to.RSquared, format.Unit, "rises", "falls")
}

func (s *Study) bendText(b bend) string {
	if !s.Fit.Model.HasSlope() {
		return fmt.Sprintf("The data bend in a way that the %s does not follow: the residuals still run above and below it in turn.",
			ShapeName(s.Fit.Model))
	}
	return "The data bend. The residuals form " + b.form + "."
}

// checkOrigin finds a line that is held to an origin which the data do not point to.
func (s *Study) checkOrigin(d *Diagnosis, c *Check) {
	free := s.StraightFit()
	in := free.Infer(DefaultLevel)
	if d.unequal && free.ResidualSE.V > 0 {
		if shape := shapeOf(s.Set, free); shape.HC3Ratio().OK() {
			in = free.InferHC3(DefaultLevel, shape)
		}
	} else if d.memory != nil {
		in = free.InferSerial(DefaultLevel, d.memory.EffectiveRows(2))
	}
	intercept := in.Intercept
	matters := 1-free.SSResidual.V/s.Fit.SSResidual.V >= smallestDeparture*smallestDeparture
	if !matters || !(intercept.P.V < shapeAlarm || free.Exact && free.N > 2) {
		return
	}
	d.found(c, Finding{Kind: Intercept, Text: fmt.Sprintf(
		"The data do not point to the origin: a free line has an intercept of %s, so holding it at 0 tilts the slope.",
		s.Y.estimate(intercept.Estimate.V))})
}

// NextCurve names the curve that a finding of a bend suggests, with its degree; "" if it suggests none.
func (s *Study) NextCurve(d *Diagnosis) (name string, degree uint8) {
	degree = max(2, s.Fit.Model.Degree+1)
	if d == nil || !d.Has(Curve) || d.Logs.Any() || degree > stats.MaxDegree {
		return "", 0
	}
	return ShapeName(stats.Model{Degree: degree}), degree
}
