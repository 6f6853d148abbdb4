package study

import (
	"math"

	"fulcrum/stats"
)

// Inference is the tests and intervals that suit the data. Sentences, headlines
// and bands all use it.
type Inference struct {
	stats.Inference
	// Classical is the textbook's, which is the same unless Adjusted.
	Classical stats.Inference
	// Pending is set by a caller whose diagnosis is not yet of these very points. No figure should then be shown.
	Pending bool

	study     *Study
	diagnosis *Diagnosis
}

// Infer uses the method that the study's diagnosis chose. It takes constant time.
func (s *Study) Infer(d *Diagnosis, level float64) *Inference {
	in := &Inference{Classical: s.Fit.Infer(level), study: s, diagnosis: d}
	switch {
	case s.IsHeld():
		adjusted := s.partial.Adjusted(level)
		in.Classical.Slope, in.Classical.P = adjusted.ClassicalSlope(), adjusted.ClassicalSlope().P
		in.Inference = in.Classical
		in.Method, in.Slope, in.P = adjusted.Method, adjusted.Slope, adjusted.Slope.P
	case d.Clusters != nil && d.Clusters.Used:
		in.Inference = s.Fit.InferClustered(level, d.Clusters.jackknife)
	case d.Memory != nil:
		in.Inference = s.Fit.InferSerial(level, d.Memory)
	case d.Unequal:
		in.Inference = s.Fit.InferHC3(level, d.shape)
	default:
		in.Inference = in.Classical
	}
	in.NewWeight, in.Classical.NewWeight = d.weights, d.weights
	return in
}

// DoubtsIndependence reports whether neighbouring rows go together, and the method does not allow for it.
func (in *Inference) DoubtsIndependence() bool { return in.diagnosis != nil && in.diagnosis.Has(Runs) }

// Clusters is those of the diagnosis, whether or not the method allows for them; nil if there are none.
func (in *Inference) Clusters() *Clusters { return in.diagnosis.Clusters }

// Adjusted reports whether the method is other than the classical one.
func (in *Inference) Adjusted() bool { return in.Method != stats.Classical }

// FindsSlope reports whether chance would rarely give the slope.
func (in *Inference) FindsSlope() bool {
	return in.Slope.P.OK() && in.Slope.P.V < 1-in.Level
}

// HasBands reports whether the fit has intervals at all.
func (in *Inference) HasBands() bool { return in.study.Fit.ResidualSE.OK() }

// HasPredictionInterval reports whether an interval for one new row means anything. It does not if y has two values.
func (in *Inference) HasPredictionInterval() bool { return !in.study.IsBinary() }

// hc3Disagrees reports whether HC3's standard error exceeds the classical one by more than chance gives, and by a
// quarter.
func hc3Disagrees(shape *stats.Shape, n int) bool { return beyondChance(shape.HC3Ratio(), n) }

func beyondChance(ratio stats.Value, n int) bool {
	return n >= 10 && ratio.OK() && ratio.V > max(1.25, 1+2/math.Sqrt(float64(n))+6/float64(n))
}

// FindsCurve reports whether a curve fits better than a straight line by more than chance would often give.
func (in *Inference) FindsCurve() bool { return in.AgainstLine.V < 1-in.Level }

// Suited is the tests and intervals themselves, to set beside Classical.
func (in *Inference) Suited() *stats.Inference { return &in.Inference }
