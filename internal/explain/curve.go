package explain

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
	f, stops := &s.Fit, s.Course()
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
func (in *Inference) AgainstLineText() string { return format.Sentence(in.againstLine()) }

func (in *Inference) againstLine() string {
	s, p := in.study, in.AgainstLine
	if !p.OK() {
		return "the curve cannot be tested against a line: " + s.Why(p.Why, &s.Fit)
	}
	template := "the %s fits no better than a straight line, beyond chance (%s; " +
		"R² %s against the line's %s)"
	if in.FindsCurve() {
		template = "the %s fits better than a straight line, by more than chance would often give (%s; " +
			"R² %s against the line's %s)"
	}
	curve, line := format.Apart(s.Fit.RSquared.V, stats.NewFit(s.Fit.Unbent()).RSquared.V, format.Unit)
	return in.withAllowance(fmt.Sprintf(template, ShapeName(s.Fit.Model), format.PIs(p.V), curve, line))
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

// NextCurve names the curve that a finding of a bend suggests, with its degree; "" if it suggests none, or d is nil.
func (s *Study) NextCurve(d *Diagnosis) (name string, degree uint8) {
	if d == nil || d.NextDegree == 0 {
		return "", 0
	}
	return ShapeName(stats.Model{Degree: d.NextDegree}), d.NextDegree
}
