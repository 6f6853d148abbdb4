package study

import (
	"slices"

	"fulcrum/internal/points"
	"fulcrum/stats"
)

// shows reports whether the tests of x² and x³ find a bend of this form.
func (f Form) shows(curve, wave stats.Test) bool {
	if f == Wave {
		return fires(wave, waveAlarm)
	}
	return fires(curve, shapeAlarm) && curve.Size > 0 == (f == Valley)
}

// clearestBend prefers the bend that holds more of the residuals' variation.
func clearestBend(square, cubic stats.Test) (Form, bool) {
	bends := []Form{Arch, Valley, Wave}
	if cubic.Size*cubic.Size*(1-square.Size*square.Size) > square.Size*square.Size {
		slices.Reverse(bends)
	}
	for _, b := range bends {
		if b.shows(square, cubic) {
			return b, true
		}
	}
	return 0, false
}

// bendTests tests x² and x³, allowing for the memory of a series.
func (d *Diagnosis) bendTests(shape *stats.Shape) (curve, wave stats.Test) {
	curve, wave = shape.Curve(), shape.Wave()
	if d.Memory == nil {
		return curve, wave
	}
	return curve.Allowing(d.Memory.Curve), wave.Allowing(d.Memory.Wave)
}

func (s *Study) checkLinearity(d *Diagnosis, c *Check) {
	clearest, bends := clearestBend(d.bendTests(d.shape))
	_, seemsToBend := clearestBend(d.shape.Curve(), d.shape.Wave())
	switch p := d.shape.Curve().P; {
	case !p.OK():
		c.nothingToSay(Untestable, p.Why)
	case !seemsToBend:
	case !bends:
		c.cannotTell(BendOfDrift)
	case !s.bendsWithout(d, clearest, s.standingOut(d)):
		c.cannotTell(BendOfRows)
		c.Rows = s.standingOut(d)
	case s.fanFakesBend(d):
		c.cannotTell(BendOfSpread)
	default:
		d.found(c, Finding{Kind: Curve, Form: clearest})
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

func (s *Study) bendsWithout(d *Diagnosis, b Form, rows points.Rows) bool {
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
	if !unequal || s.Fit.N < minForSpread || !d.shape.Wave().P.OK() {
		return false
	}
	if !s.Fit.Model.Plain() { // it has no model of the spread, so the bend must be far beyond chance
		return !fires(d.shape.Curve(), waveAlarm/10) && !fires(d.shape.Wave(), waveAlarm/10)
	}
	spread := fitSpread(s.Set.Sample(maxForSpread))
	if spread == nil {
		return false
	}
	square, cubic, byRank := spread.Bends()
	_, bends := clearestBend(square, cubic)
	return !bends && !fires(byRank, 2*waveAlarm)
}

// checkOrigin finds a line that is held to an origin which the data do not point to.
func (s *Study) checkOrigin(d *Diagnosis, c *Check) {
	free := s.StraightFit()
	in := free.Infer(DefaultLevel)
	if d.Unequal && free.ResidualSE.V > 0 {
		if shape := shapeOf(s.Set, free); shape.HC3Ratio().OK() {
			in = free.InferHC3(DefaultLevel, shape)
		}
	} else if d.Memory != nil {
		in.Intercept = d.Memory.Fit.Apply(in.Intercept, DefaultLevel)
	}
	intercept := in.Intercept
	matters := 1-free.SSResidual.V/s.Fit.SSResidual.V >= minDeparture*minDeparture
	if !matters || !(intercept.P.V < shapeAlarm || free.Exact && free.N > 2) {
		return
	}
	d.found(c, Finding{Kind: Intercept, Size: intercept.Estimate.V})
}
