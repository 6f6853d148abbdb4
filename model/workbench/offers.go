package workbench

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
)

func (w *Workbench) takesOffers() bool { return !w.ViewOnly && w.Shown().Guidance }

// CurveOffer names the key that fits the curve which a finding suggests; "" if none does.
func (w *Workbench) CurveOffer() string {
	name, _ := w.Study.NextCurve(w.Findings())
	if name == "" || !w.takesOffers() {
		return ""
	}
	return w.host.Sprintf("Press %s to try a %s.", ui.ActCurve, name)
}

// LogKeys names the keys of Explore for the logarithms that would suit a line; "" if none would.
func (w *Workbench) LogKeys() string {
	d := w.Findings()
	if d == nil || !w.takesOffers() {
		return ""
	}
	var keys []string
	if d.Logs.X {
		keys = append(keys, w.host.KeyFor("log-x"))
	}
	if d.Logs.Y {
		keys = append(keys, w.host.KeyFor("log-y"))
	}
	return format.List(keys, len(keys))
}

// WeightsKey names the key that takes the weights which a fan suggests; "" if it suggests none.
func (w *Workbench) WeightsKey() string {
	if d := w.Findings(); d == nil || d.WeightPower == 0 || !w.takesOffers() {
		return ""
	}
	return w.host.KeyFor(ui.ActWeigh)
}

// SeriesOffer says how to allow for runs in the order of the rows; "" if none were found, or that order is
// not one of time.
func (w *Workbench) SeriesOffer() string {
	if d := w.Findings(); d == nil || !d.Has(study.Runs) || !d.MayBeSeries || !w.takesOffers() {
		return ""
	}
	return w.host.Sprintf("If the rows are in time order, press %s, f and t.", ui.ActColumns)
}

// Coupling is nil unless y is a change from x, or while that is pending.
func (w *Workbench) Coupling() *changetext.Coupling {
	s := w.Study
	return w.coupling.Current(w.host.Jobs, s, w.Cost(job.Walk),
		func() *changetext.Coupling { return changetext.FindCoupling(s) })
}

// Cause is a column or a scale that would explain any other finding, with the keys that follow it up; empty if there
// is none, or none yet.
func (w *Workbench) Cause() format.Phrase {
	s := w.Study
	if !w.takesOffers() {
		return format.Phrase{}
	}
	if c := w.Coupling(); c != nil {
		return c.Text().Then(w.host.Sprintf("Press %s for the fair chart.", ui.ActFair))
	}
	if found := w.lurker.Current(w.host.Jobs, s, w.Cost(job.Sort), s.Lurker); found != nil {
		return format.Phrasef("%s Press %s and choose %s as the %s.",
			found.Text, w.host.KeyFor(ui.ActColumns), format.Name(s.Column(found.Column).Name), found.Role.Flag())
	}
	if keys := w.LogKeys(); keys != "" {
		return format.Phrasef("%s Press %s to try that.", s.LogsText(w.Findings().Logs), keys)
	}
	return format.Phrase{}
}

// Caution is a doubt about the line's intervals, with the keys that follow it up; "" if there is none, or none yet.
func (w *Workbench) Caution() string {
	if d := w.Findings(); d != nil && d.Has(study.Runs) && w.takesOffers() {
		return explain.Join("Neighbouring rows have like residuals, so the rows may not be independent.",
			w.SeriesOffer())
	}
	if key := w.WeightsKey(); key != "" {
		return w.Study.WeightsOffer(w.Findings()) + " Press " + key + " to try that."
	}
	return ""
}
