package workbench

import (
	"fulcrum/internal/explain"
	"fulcrum/model/job"
)

// heldFixed is a partial with the study that findings are then about.
type heldFixed struct {
	partial *explain.Partial
	checked *explain.Study
}

func (w *Workbench) hasControls() bool { return w.Study.Analysis.Controls() != nil }

// heldCost is high, since any control may be fitted as groups, and the time grows with the square of their number.
func (w *Workbench) heldCost() job.Cost { return w.Cost(job.Sort) }

func (w *Workbench) holdFixed(cost job.Cost) heldFixed {
	s := w.Study
	if !w.hasControls() {
		return heldFixed{checked: s}
	}
	return w.held.Current(w.host.Jobs, s, cost, func() heldFixed {
		p := s.Partial()
		if p.Why != "" {
			return heldFixed{p, s}
		}
		return heldFixed{p, p.Held()}
	})
}

// Partial is nil while it is pending, and without controls.
func (w *Workbench) Partial() *explain.Partial { return w.holdFixed(w.heldCost()).partial }

// Checked is the study that findings and influence are about: that of the adjusted slope if there is one, and else
// Study. It is nil while it is pending.
func (w *Workbench) Checked() *explain.Study { return w.holdFixed(w.heldCost()).checked }

// Diagnosis is that of Study, which chooses the method of its intervals. It is nil while it is pending.
func (w *Workbench) Diagnosis() *explain.Diagnosis { return w.diagnose(w.Study, w.Cost(job.Pair)) }

// Findings is the diagnosis of Checked. It is nil while it is pending.
func (w *Workbench) Findings() *explain.Diagnosis { return w.diagnose(w.Checked(), w.Cost(job.Pair)) }

func (w *Workbench) diagnose(s *explain.Study, cost job.Cost) *explain.Diagnosis {
	switch s {
	case nil:
		return nil
	case w.Study:
		return w.diagnosis.Current(w.host.Jobs, s, cost, s.Diagnose)
	}
	return w.heldDiagnosis.Current(w.host.Jobs, s, cost, s.Diagnose)
}

// lastFindings starts no work. It may be from before an edit, and is nil if there is none for these columns.
func (w *Workbench) lastFindings() *explain.Diagnosis {
	for _, m := range []*job.Memo[*explain.Study, *explain.Diagnosis]{&w.heldDiagnosis, &w.diagnosis} {
		if s := m.Key(); s != nil && s.Loaded == w.Study.Loaded && s.Analysis == w.Study.Analysis {
			return m.Last()
		}
	}
	return nil
}
