// Package workbench holds what the screens share: the data, the selection, undo and the current study.
package workbench

import (
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/changetext"
	"fulcrum/internal/explain/charts"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/stats"
)

// Workbench is the data being worked on. A lesson has a workbench of its own, so
// the user's is untouched when it ends.
type Workbench struct {
	Data *dataset.Dataset
	// Study is the analysis of Data as of the last Refresh.
	Study *explain.Study
	Settings
	Limits Limits

	Narration Narration
	// ViewOnly says that this is the teacher's screen, shown to a follower.
	ViewOnly bool
	// IsSample says that these rows stand in for many more, so none may be singled out.
	IsSample bool
	// FitByEye says that the user is placing a line of their own, and has yet to see the best one.
	FitByEye bool
	// LineIsAside says that the screen shows the data without their line.
	LineIsAside bool
	// Typed counts the points that have been typed, so that axes can follow them.
	Typed int

	host      *ui.Host
	policyFor func(*dataset.Dataset) Policy

	beforeEdit dataset.Snapshot // the data that Before is the fit of, if the edit was made here

	selection   points.Rows // never changed in place
	selectionID int
	// selectedByRank is the last selection that was made by influence.
	selectedByRank SelectionKey
	// selectedByTyping is the id of the last selection that came of typing a new point.
	selectedByTyping int

	diagnosis     job.Memo[*explain.Study, *explain.Diagnosis]
	held          job.Memo[*explain.Study, heldFixed]
	heldDiagnosis job.Memo[*explain.Study, *explain.Diagnosis]
	heldContrast  job.Memo[SelectionKey, *study.Contrast]
	name          job.Memo[SelectionKey, string]
	lurker        job.Memo[*explain.Study, *explain.Finding]
	coupling      job.Memo[*explain.Study, *changetext.Coupling]
	contrast      job.Memo[SelectionKey, *study.Contrast]
	groups        job.Memo[*explain.Study, *Groups]
	grouping      job.Memo[groupingKey, *charts.Grouping]
	changes       job.Memo[*explain.Study, string]
	ranking       job.Memo[*explain.Study, []study.Ranked]
}

// Settings is what the user has set, apart from the data and the selection. It is plain data.
type Settings struct {
	Level float64 `cbor:"level"` // of intervals
	Seed  uint64  `cbor:"seed"`  // of the simulations
	// PredictX is in the x column's own units.
	Predicting bool    `cbor:"predicting"`
	PredictX   float64 `cbor:"predictX"`
	Hidden     Hidden  `cbor:"hidden"`
	// Enlarged is the number, from 1, of the active screen's chart that has the whole body; 0 for none.
	Enlarged int `cbor:"enlarged"`
	// Before is the fit before the last edit, and JustEdited says that the user
	// has not yet turned to another point.
	Before     *stats.Fit `cbor:"-"`
	JustEdited bool       `cbor:"justEdited"`
}

// IsEnlarged reports whether one chart has the whole body.
func (s Settings) IsEnlarged() bool { return s.Enlarged > 0 }

// Limits bounds what one user can make the process hold or do. Zero is no limit.
type Limits struct {
	Edits  int // in one data set's history
	People int // in an experiment, or points in a simulated sample
	Cells  int // in a pasted table
	Rows   int // a history may name ten times as many
}

// Sizes keeps the sample sizes that are within the limit.
func (l Limits) Sizes(all ...int) []int {
	return slices.DeleteFunc(all, func(n int) bool { return l.People > 0 && n > l.People })
}

// Config is what every workbench of one user starts with.
type Config struct {
	Host   *ui.Host
	Level  float64
	Seed   uint64
	Limits Limits
	// PolicyFor gives the policy of data that are shared with others, and nil for the user's own. It may be nil.
	PolicyFor func(*dataset.Dataset) Policy
}

// New starts work on data.
func New(config Config, data *dataset.Dataset) *Workbench {
	return &Workbench{
		Data: data, Study: explain.New(data.Now()), Settings: Settings{Level: config.Level, Seed: config.Seed},
		Limits: config.Limits, host: config.Host, policyFor: config.PolicyFor, selectionID: 1,
	}
}

// Show turns to other data.
func (w *Workbench) Show(data *dataset.Dataset) {
	w.Data, w.Before, w.Predicting = data, nil, false
	w.setSelection(nil)
	w.Refresh()
}

// Adopt takes on the data, settings and selection of another workbench.
func (w *Workbench) Adopt(data *dataset.Dataset, settings Settings, selection points.Rows) {
	w.Data, w.Settings = data, settings
	if !slices.Equal(selection, w.selection) {
		w.setSelection(selection)
	}
	w.Refresh()
}

// Refresh fits the data if they have changed, and deselects rows that are gone.
func (w *Workbench) Refresh() {
	now := w.Data.Now()
	if now.Set == w.Study.Set && now.Analysis == w.Study.Analysis && now.Source == w.Study.Source {
		return
	}
	w.Study = explain.New(now)
	gone := func(row int) bool { return !now.Set.At(row).Visible() }
	if slices.ContainsFunc(w.selection, gone) {
		w.setSelection(slices.DeleteFunc(slices.Clone(w.selection), gone))
	}
}

// Cost is that of taking a step for each row.
func (w *Workbench) Cost(step job.Step) job.Cost { return step.Times(w.Study.Set.Len()) }

// IsLarge is [job.IsLarge] of the data.
func (w *Workbench) IsLarge() bool { return job.IsLarge(w.Study.Set.Len()) }

// SetAnalysis plots other columns or scales, or says why it cannot.
func (w *Workbench) SetAnalysis(a dataset.Analysis) {
	if w.host.Fail(a.Check(w.Study.Source.Table)) {
		return
	}
	old := w.Study
	if old.Analysis.X != a.X {
		w.Predicting = false
	}
	w.Data.SetAnalysis(a)
	w.Refresh()
	if w.Study.Loaded == old.Loaded {
		return
	}
	w.Before = nil
	if rows := w.Study.NotPositive(); len(rows) > 0 {
		w.host.Warn(explain.NotPositiveText(rows))
	}
}

// ChangesText says how the points differ from the original data, such as "1 added, 2 moved".
// After a very long history it is worked out in the background, and may be one edit behind.
func (w *Workbench) ChangesText() string {
	s := w.Study
	_, done := w.Data.History()
	saved := &s.Source.Table.Saved
	text, _ := w.changes.Get(w.host.Jobs, s, job.Sort.Times(done+len(saved.Moved)+len(saved.Added)), s.ChangesText)
	if last := w.changes.Key(); last == nil || last.Source != s.Source {
		return ""
	}
	return text
}

// Status is ChangesText and the count of rows left out, those of them that there are.
func (w *Workbench) Status() (phrases []string) {
	for _, phrase := range []string{w.ChangesText(), w.Study.LeftOutCount()} {
		if phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}
