// Package report is the analysis without a screen: a [doc.Report] of a study, or of its pairs.
package report

import (
	"fmt"
	"math"

	"fulcrum/internal/analysis/resample"
	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/leaguetext"
	"fulcrum/internal/format"
)

// Options says what to report beyond the usual.
type Options struct {
	Level  float64
	Brief  bool // only the summary, in text and Markdown
	Points bool
	// Progress, if set, is told how many rows of Points have been written.
	Progress func(done, total int64)
	Robust   bool
	Predict  []float64 // in the x column's own units
	Trust
}

// Trust is the results that take long, which the caller works out for the same study. Any may be nil.
type Trust struct {
	Tipping     *tipping.Result
	BeforeAfter *changetext.Result
	Resampling  *resample.Pair
	League      *leaguetext.League
}

// Report is every result that the forms share.
type Report struct {
	study     *explain.Study
	options   Options
	inference *explain.Inference
	diagnosis *explain.Diagnosis
	// checked is the study that the findings are of, with its own diagnosis and inference: that of the adjusted
	// slope, if there is one.
	checked     checked
	findings    []explain.Finding
	dropped     points.Rows
	leftOut     string // set for text and Markdown
	predictions []string
	robust      *resistant.Robust
	groups      *explain.Groups
	partial     *explain.Partial
	coupling    *changetext.Coupling
}

type checked struct {
	study     *explain.Study
	diagnosis *explain.Diagnosis
	inference *explain.Inference
}

// New analyses a study. It walks the data.
func New(s *explain.Study, options Options) (*Report, error) {
	r := &Report{study: s, options: options, diagnosis: s.Diagnose(), dropped: s.Set.Dropped()}
	r.inference = s.Infer(r.diagnosis, options.Level)
	r.checked = checked{s, r.diagnosis, r.inference}
	if s.Analysis.Controls() != nil {
		r.partial = s.Partial()
		if held := r.partial.Held(); held.IsHeld() {
			d := held.Diagnose()
			r.checked = checked{held, d, held.Infer(d, options.Level)}
		}
	}
	for _, x := range options.Predict {
		if math.IsNaN(s.PlottedX(x)) {
			return nil, fmt.Errorf("cannot predict at %s, which has no logarithm", format.Datum(x))
		}
		r.predictions = append(r.predictions, r.inference.PredictionReport(s.PlottedX(x)))
	}
	var ofOthers *explain.Finding
	if s.Analysis.Group != table.None {
		var err error
		r.groups, err = s.Groups()
		if err != nil {
			return nil, err
		}
		ofOthers = r.groups.Finding
	}
	if ofOthers == nil {
		ofOthers = s.Lurker()
	}
	r.findings = r.checked.diagnosis.FindingsWith(ofOthers)
	if r.coupling = changetext.FindCoupling(s); r.coupling != nil {
		r.findings = append([]explain.Finding{*r.coupling.Finding()}, r.findings...)
	}
	if options.Robust {
		r.robust = resistant.NewRobust(&s.Study)
	}
	return r, nil
}
