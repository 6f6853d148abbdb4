package screen

import (
	"slices"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// estimate replaces a body that is still working with the same screen on a sample, and says so.
func (s *Set) estimate(body *ui.Body, area views.Rect) {
	size := job.SampleSize(s.Bench.Study.Set.Len())
	if size == 0 || !slices.ContainsFunc(body.Widgets, views.IsWorking) {
		return
	}
	if s.sampleOf != s.Bench.Study {
		s.sample, s.sampleOf = s.switcher.newSet(s.Bench.Study.Sample(size)), s.Bench.Study
	}
	bench := s.sample.Bench
	bench.Settings, bench.Narration = s.Bench.Settings, s.Bench.Narration
	bench.Enlarged, bench.IsSample = 0, true
	s.sample.screens[s.active].Adopt(s.Active().State())
	body.Widgets = s.sample.LayOut(s.active, area)
	body.Warn("≈ Estimated from " + format.Count(bench.Study.Set.Len()) + " random rows. Working on all of them" +
		doc.Pending)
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
			s.bins[i].EndPage(true)
		}
	}
}
