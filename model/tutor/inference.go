package tutor

import (
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/workbench"
	"fulcrum/stats"
)

// addInferenceFacts gives tests and intervals as the screens and the report show them, which is
// adjusted where the residuals call for it, and with classical_ as a textbook's formulas give them.
func addInferenceFacts(f lesson.Facts, bench *workbench.Workbench) {
	settled := func() *explain.Inference {
		if in := bench.Inference(); !in.Pending {
			return in
		}
		return nil
	}
	add := func(name string, form func(float64) string, value func(*stats.Inference) stats.Value) {
		f[name] = lesson.Later(settled, func(in *explain.Inference) lesson.Fact { return lesson.Figure(value(in.Suited()), form) })
		f.Figure("classical_"+name, form, func() stats.Value { return value(new(bench.Study.Fit.Infer(bench.Level))) })
	}
	addEnds := func(name string, form func(float64) string, interval func(*stats.Inference) stats.Interval) {
		add(name+"_low", form, func(in *stats.Inference) stats.Value { return endOf(interval(in), interval(in).Low) })
		add(name+"_high", form, func(in *stats.Inference) stats.Value { return endOf(interval(in), interval(in).High) })
	}
	add("t", format.Number, func(in *stats.Inference) stats.Value { return in.Slope.T })
	add("df", format.Datum, func(in *stats.Inference) stats.Value { return stats.Defined(in.DF) })
	add("slope_p", format.P, func(in *stats.Inference) stats.Value { return in.Slope.P })
	add("slope_se", format.Number, func(in *stats.Inference) stats.Value { return in.Slope.SE })
	add("intercept_se", format.Number, func(in *stats.Inference) stats.Value { return in.Intercept.SE })
	addEnds("slope", format.Number, func(in *stats.Inference) stats.Interval { return in.Slope.CI })
	addEnds("intercept", format.Number, func(in *stats.Inference) stats.Interval { return in.Intercept.CI })
	addEnds("r", format.Unit, func(in *stats.Inference) stats.Interval { return in.RCI })
	addEnds("confidence", format.Number, func(in *stats.Inference) stats.Interval {
		if p, ok := bench.Prediction(in); ok {
			return p.Confidence
		}
		return stats.Interval{Why: stats.NoPoints}
	})
}

func endOf(interval stats.Interval, end float64) stats.Value {
	if !interval.OK() {
		return lesson.NoValue()
	}
	return stats.Defined(end)
}
