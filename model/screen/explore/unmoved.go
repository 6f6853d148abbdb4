package explore

import (
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/model/job"
)

// unmovedPoints is every point but the held one, with a fit too near the present one for the charts to tell them apart.
// Among many rows a move shifts no other mark, so their counts serve for step after step.
type unmovedPoints struct {
	study   *explain.Study
	settled *points.Set
	row     int
}

// cloudStudy is the study from which the clouds are counted.
func (e *Screen) cloudStudy() *explain.Study {
	s, held := e.bench.Study, e.heldPoint()
	if held == nil || !held.Moved || e.bench.Cost(job.Walk).Quick() {
		e.unmoved = unmovedPoints{}
		return s
	}
	settled := e.bench.Data.Settled().Set
	if e.unmoved.settled != settled || e.unmoved.row != held.Row || !e.looksTheSame(e.unmoved.study, s) {
		rest := *s
		rest.Set = settled.WithState(points.Rows{held.Row}, points.Deleted)
		e.unmoved = unmovedPoints{&rest, settled, held.Row}
	}
	return e.unmoved.study
}

// looksTheSame reports whether two fits are within a thousandth of the residual chart's height, across the data.
func (e *Screen) looksTheSame(a, b *explain.Study) bool {
	const steps = 6
	span := chart.Range{Min: a.Fit.X.Min, Max: a.Fit.X.Max}
	for i := range steps + 1 {
		x := span.Min + span.Length()*float64(i)/steps
		if !(math.Abs(a.Fit.Fitted(x).V-b.Fit.Fitted(x).V) <= e.Residuals.Length()/1000) {
			return false
		}
	}
	return true
}
