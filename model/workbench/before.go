package workbench

import (
	"math"

	"fulcrum/internal/data/dataset"
	"fulcrum/stats"
)

// Fingerprint is stored in place of [Settings.Before], which can be fitted again from the history.
type Fingerprint struct {
	MeanX   stats.Value `cbor:"meanX"`
	MeanY   stats.Value `cbor:"meanY"`
	SSTotal stats.Value `cbor:"ssTotal"`
}

// FingerprintOf is nil for no fit.
func FingerprintOf(fit *stats.Fit) *Fingerprint {
	if fit == nil {
		return nil
	}
	return &Fingerprint{fit.MeanX, fit.MeanY, fit.SSTotal}
}

func (f *Fingerprint) matches(fit *stats.Fit) bool {
	same := func(a, b stats.Value) bool {
		return math.IsNaN(a.V) && !b.OK() || math.Abs(a.V-b.V) <= 1e-12*math.Abs(b.V)
	}
	return same(f.MeanX, fit.MeanX) && same(f.MeanY, fit.MeanY) && same(f.SSTotal, fit.SSTotal)
}

// FitOneEditAway is the fit after an undo or after a redo, whichever has the fingerprint; else nil.
func (w *Workbench) FitOneEditAway(wanted *Fingerprint) *stats.Fit {
	if wanted == nil {
		return nil
	}
	earlier, later := w.Data.Clone(), w.Data.Clone()
	earlier.Undo()
	later.Redo()
	for _, data := range []*dataset.Dataset{earlier, later} {
		if fit := new(stats.NewFit(data.Settled().Set.Moments())); wanted.matches(fit) {
			return fit
		}
	}
	return nil
}
