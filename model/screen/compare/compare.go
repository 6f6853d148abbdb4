// Package compare splits the data by a group column, or holds other columns fixed.
package compare

import (
	"strings"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Screen implements [ui.Screen].
type Screen struct {
	bench        *workbench.Workbench
	host         *ui.Host
	chooseColumn func(dataset.Role)
	state

	held    heldFixedWork
	pulls   job.Memo[*explain.Groups, []study.GroupPull]
	loaded  *points.Set // what Window was fitted to
	perPage int
}

type state struct {
	Window chart.Window `cbor:"window"`
	View   view         `cbor:"view"`
	First  int          `cbor:"first"`  // the first group on the page
	Table  bool         `cbor:"table"`  // the coefficients take the place of the plots with columns held fixed
	Ranked bool         `cbor:"ranked"` // the table of slopes gives way to the groups in order of influence
}

type view int

const (
	sideBySide view = iota
	together
	groupMeans
	heldFixed
	slopes
	viewCount
)

var viewNames = []string{"side by side", "together", "group means", "held fixed", "slopes"}

var viewHelps = []string{
	"Side by side: a chart for each group",
	"Together: each group's line and the pooled one",
	"Group means: their line beside that of the rows",
	"Held fixed: the slope with other columns controlled for",
	"Slopes: a table of the groups, and a test of equal slopes",
}

// New makes the screen. chooseColumn asks the user which column has a role.
func New(bench *workbench.Workbench, host *ui.Host, chooseColumn func(dataset.Role)) *Screen {
	return &Screen{bench: bench, host: host, chooseColumn: chooseColumn}
}

func (*Screen) Title() string { return "Compare" }

type savedState struct {
	State  state `cbor:"state"`
	OfAxes bool  `cbor:"ofAxes"` // Window was fitted to the workbench's columns
}

func (c *Screen) State() any { return savedState{c.state, c.loaded == c.bench.Study.Loaded} }

func (c *Screen) Adopt(state any) {
	saved := state.(savedState)
	c.state, c.loaded = saved.State, ui.Either(saved.OfAxes, c.bench.Study.Loaded, nil)
}

// The actions that hints and sentences name.
const (
	actGroupColumn    ui.ActionID = "group-column"
	actStopPredicting ui.ActionID = "stop-predicting"
	actRank           ui.ActionID = "rank-groups"
	actView           ui.ActionID = "view"
)

func (c *Screen) Actions(menu ui.Menu) {
	menu.Arrows(actView, "Left and right change the view; up and down, the page", c.steer)
	menu.Private().Unless(c.whyNoColumn).Add(actGroupColumn, "enter", "Choose the column to group by, or to hold fixed",
		c.askColumn)
	menu.Unless(c.whyNotRanked).Add(actRank, "S", "Sort the groups by influence, or go back", c.toggleRanked)
	menu.Add(ui.ActFitAxes, "f", "Fit the axes to the data",
		func() { c.Window, c.held.shown, c.held.shownOf = chart.DataWindow(c.bench.Study.Set), nil, nil })
	menu.When(func() bool { return c.bench.Predicting }).Add(actStopPredicting, "esc", "Stop predicting",
		c.bench.StopPredicting)
	for i, name := range viewNames {
		menu.Add(ui.ActionID(strings.ReplaceAll(name, " ", "-")), "", viewHelps[i], func() { c.View = view(i) })
	}
	c.partialActions(menu)
}

func (c *Screen) steer(s ui.Step) {
	c.View = (c.View + view(s.X) + viewCount) % viewCount
	c.First -= s.Y * c.perPage
	if c.holdsFixed() && c.Table {
		c.held.scroll.Steer(s)
	}
}

func (c *Screen) askColumn() {
	if c.View == heldFixed {
		c.chooseColumn(dataset.RoleControl)
	} else {
		c.chooseColumn(dataset.RoleGroup)
	}
}

// Update implements [ui.Updater].
func (c *Screen) Update() {
	s := c.bench.Study
	if c.loaded != s.Loaded {
		c.loaded, c.Window, c.First = s.Loaded, chart.DataWindow(s.Set), 0
		if s.Analysis.Group == table.None && c.hasControls() {
			c.View = heldFixed
		} else if s.Analysis.Group != table.None && !c.hasControls() && c.View == heldFixed {
			c.View = sideBySide
		}
	}
}

func (c *Screen) Compose(b *ui.Body, area views.Rect) {
	rest := b.AddTabs(area, viewNames, int(c.View), func(i int) { c.View = view(i) })
	b.OnWheel(func(s ui.Step) { c.First -= s.Y * c.perPage })
	c.perPage = 0
	b.Hints = []ui.Hint{
		actView.Across("view"), actGroupColumn.As("group by"), c.bench.DropHint(), c.bench.UndoHint(),
		c.bench.NextHint(),
		actRank.As(ui.Either(c.showsRanks(), "slopes", "by influence")), ui.ActPredict.As("predict"),
		actStopPredicting.As("leave"),
	}
	if c.View == heldFixed {
		b.Hints[1].Label = "hold fixed"
		c.composePartial(b, rest)
	} else {
		c.composeGroups(b, rest)
	}
	if text := c.bench.SelectionText(); text.Long != "" && !c.holdsFixed() {
		b.Tell(text)
	}
}

func (c *Screen) addPlot(b *ui.Body, box views.Rect, drawn chart.Chart) *views.Plot {
	p := b.Plot(box, drawn)
	b.Bins.Fill(p, c.bench.Cost(job.Walk), c.bench.CloudKey(), c.View, c.First)
	c.bench.LetPick(b, p)
	return p
}

// needsColumn says how to get the column that a view is waiting for.
func (c *Screen) needsColumn(area views.Rect, column, samples string) views.Widget {
	return views.Notice(area,
		c.host.Sprintf("Press %s to choose %s. Or press %s and open a sample that has one: %s.", actGroupColumn, column,
			ui.ActOpen, samples))
}
