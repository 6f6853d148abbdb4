package study

import (
	"fmt"
	"slices"

	"fulcrum/internal/points"
	"fulcrum/stats"
)

// bend is a way in which residuals can leave the line.
type bend struct {
	form  string
	shows func(curve, wave stats.Test) bool
}

func curves(sign float64) func(curve, wave stats.Test) bool {
	return func(curve, _ stats.Test) bool { return fires(curve, shapeAlarm) && curve.Size*sign > 0 }
}

var (
	arch   = bend{"an arch: the line runs too high at both ends and too low in the middle", curves(-1)}
	valley = bend{"a valley: the line runs too low at both ends and too high in the middle", curves(1)}
	wave   = bend{
		"an S: the line runs too high at one end and too low at the other, with the reverse between",
		func(_, wave stats.Test) bool { return fires(wave, waveAlarm) },
	}
)

// clearestBend prefers the bend that holds more of the residuals' variation.
func clearestBend(square, cubic stats.Test) (bend, bool) {
	bends := []bend{arch, valley, wave}
	if cubic.Size*cubic.Size*(1-square.Size*square.Size) > square.Size*square.Size {
		slices.Reverse(bends)
	}
	for _, b := range bends {
		if b.shows(square, cubic) {
			return b, true
		}
	}
	return bend{}, false
}

// bendTests tests x² and x³, on the effective rows of a series with memory.
func (d *Diagnosis) bendTests(shape *stats.Shape) (curve, wave stats.Test) {
	curve, wave = shape.Curve(), shape.Wave()
	if d.memory == nil {
		return curve, wave
	}
	return curve.Discounted(d.memory.EffectiveRows(3) - 3), wave.Discounted(d.memory.EffectiveRows(4) - 4)
}

func (s *Study) checkLinearity(d *Diagnosis, c *Check) {
	clearest, bends := clearestBend(d.bendTests(d.shape))
	_, seemsToBend := clearestBend(d.shape.Curve(), d.shape.Wave())
	switch p := d.shape.Curve().P; {
	case !p.OK():
		c.nothingToSay(Reason(p.Why))
	case !seemsToBend:
		c.notSeen("No clear bend in the residuals.")
	case !bends:
		c.cannotTell("The residuals bend, but no more than a drifting series does by chance")
	case !s.bendsWithout(d, clearest, s.standingOut(d)):
		c.cannotTell(fmt.Sprintf("The residuals bend, but not clearly without %s", s.Name(s.standingOut(d)...)))
	case s.fanFakesBend(d):
		c.cannotTell("The residuals bend, but no more than their unequal spread gives by chance")
	default:
		d.found(c, Finding{Kind: Curve, Text: s.bendText(clearest)})
	}
}

// standingOut lists the rows that could fake a bend: those of the first finding
// that names any and, if the data can spare them, the two most influential.
func (s *Study) standingOut(d *Diagnosis) points.Rows {
	for _, f := range d.Findings {
		switch {
		case len(f.Rows) == 0:
		case s.Fit.N >= 20 && len(d.Influential) >= 2:
			return points.RowsOf(append([]int{d.Influential[0].Row, d.Influential[1].Row}, f.Rows...)...)
		default:
			return f.Rows
		}
	}
	return nil
}

func (s *Study) bendsWithout(d *Diagnosis, b bend, rows points.Rows) bool {
	if len(rows) == 0 {
		return true
	}
	shape := s.shapeWithout(rows)
	return shape != nil && b.shows(d.bendTests(shape))
}

// fanFakesBend reports whether the spread is unequal, and the bend gone once
// each point is weighted by it. The tests of a bend suppose an equal spread.
func (s *Study) fanFakesBend(d *Diagnosis) bool {
	unequal := fires(d.shape.Fan(), shapeAlarm) || hc3Disagrees(d.shape, s.Fit.N)
	if !unequal || s.Fit.N < fewestForSpread || !d.shape.Wave().P.OK() {
		return false
	}
	if !s.Fit.Model.Plain() { // it has no model of the spread, so the bend must be far beyond chance
		return !fires(d.shape.Curve(), waveAlarm/10) && !fires(d.shape.Wave(), waveAlarm/10)
	}
	spread := fitSpread(s.Set.Sample(mostForSpread))
	if spread == nil {
		return false
	}
	square, cubic, byRank := spread.Bends()
	_, bends := clearestBend(square, cubic)
	return !bends && !fires(byRank, 2*waveAlarm)
}
