package model

import (
	"fulcrum/model/screen/compare"
	"fulcrum/model/screen/diagnose"
	"fulcrum/model/screen/explore"
	"fulcrum/model/screen/lessons"
	"fulcrum/model/screen/mean"
	"fulcrum/model/screen/pairs"
	"fulcrum/model/screen/simulate"
	"fulcrum/model/screen/work"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// newScreens lists the screens in the order of their tabs. Each is given only what it needs.
func (m *Model) newScreens(bench *workbench.Workbench) []ui.Screen {
	return []ui.Screen{
		explore.New(bench, m.host),
		mean.New(bench, m.host),
		diagnose.New(bench, m.host),
		compare.New(bench, m.host, m.columns.Ask),
		work.New(bench, m.host),
		simulate.New(bench, m.host, m.library.Open),
		lessons.New(m.host, m.tutor),
		pairs.New(bench, m.host, func() { m.screens.Current.GoTo(ui.Explore) }),
	}
}
