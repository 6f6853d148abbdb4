package screen

import (
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// sampled is a second set of screens, on a sample of one study's rows.
type sampled struct {
	of      *explain.Study
	bench   *workbench.Workbench
	screens []ui.Screen
}

// estimate replaces a body that is still working with the same screen on a sample, and says so.
func (s *Set) estimate(body *ui.Body, area views.Rect) {
	size := job.SampleSize(s.Bench.Study.Set.Len())
	if size == 0 || !slices.ContainsFunc(body.Widgets, views.IsWorking) {
		return
	}
	if whole := s.Bench.Study; s.sampled.of != whole {
		bench := workbench.New(workbench.Config{Host: s.host}, whole.Sample(size))
		bench.IsSample = true
		s.sampled = sampled{whole, bench, s.newScreens(bench)}
	}
	bench, screen := s.sampled.bench, s.sampled.screens[s.active]
	bench.Settings, bench.Narration = s.Bench.Settings, s.Bench.Narration
	bench.Enlarged = 0
	screen.Adopt(s.Active().State())
	body.Widgets = LayOut(screen, area)
	text := "≈ Estimated from " + format.Count(bench.Study.Set.Len()) + " random rows. Working on all of them" +
		doc.Pending
	body.Message = doc.Message{Text: text, Ink: doc.Warn}
}

// releaser keeps results as large as the data, which it can work out again.
type releaser interface{ Release() }

// releaseHidden keeps the memory in use to that of the data and one screen.
func (s *Set) releaseHidden() {
	if !s.Bench.IsLarge() {
		return
	}
	for i, screen := range s.screens {
		if r, ok := screen.(releaser); ok && i != s.active {
			r.Release()
		}
	}
}
