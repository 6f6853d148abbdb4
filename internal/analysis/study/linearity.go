package study

import (
	"math"
	"slices"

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

func (r *remainder) checkLinearity(d *Diagnosis, c *Check) {
	if !r.canJudge(c) {
		return
	}
	clearest, bends := clearestBend(r.curve, r.wave)
	_, seemsToBend := clearestBend(r.shape.Curve(), r.shape.Wave())
	switch {
	case !r.curve.P.OK():
		c.nothingToSay(Untestable, r.curve.P.Why)
	case !seemsToBend:
	case !bends && d.Memory != nil:
		c.cannotTell(BendOfDrift)
	case !bends:
		c.cannotTell(BendOfClusters)
	case r.fanFakesBend():
		c.cannotTell(BendOfSpread)
	default:
		d.found(c, Finding{Kind: Curve, Form: clearest, Size: max(math.Abs(r.curve.Size), math.Abs(r.wave.Size))})
	}
}

// fanFakesBend reports whether the spread is unequal, and the bend gone once
// each point is weighted by it. The tests of a bend suppose an equal spread.
func (r *remainder) fanFakesBend() bool {
	if !r.isUnequal() || r.Fit.N < minForSpread || !r.shape.Wave().P.OK() {
		return false
	}
	if !r.Fit.Model.Plain() { // it has no model of the spread, so the bend must be far beyond chance
		return !fires(r.shape.Curve(), waveAlarm/10) && !fires(r.shape.Wave(), waveAlarm/10)
	}
	spread := fitSpread(r.Set.Sample(maxForSpread))
	if spread == nil {
		return false
	}
	square, cubic, byRank := spread.Bends()
	_, bends := clearestBend(square, cubic)
	return !bends && !fires(byRank, 2*waveAlarm)
}

// checkOrigin finds a line that is held to an origin which the data do not point to.
func (s *Study) checkOrigin(d *Diagnosis, c *Check) {
	free := new(stats.NewFit(s.Set.Moments().Freed()))
	in := free.Infer(DefaultLevel)
	if c := d.Clusters; c != nil && c.Used && free.ResidualSE.V > 0 {
		in = free.InferClustered(DefaultLevel, free.Jackknife(s.samplesBy(c.Grouping)))
	} else if d.Unequal && free.ResidualSE.V > 0 {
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
