package screen

import (
	"iter"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/table"
	"fulcrum/internal/explain"
	"fulcrum/model/job"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// Set is a workbench with one of each screen, of which one is active.
type Set struct {
	Bench *workbench.Workbench
	ui.Explorer

	host          *ui.Host
	screens       []ui.Screen
	actions       [][]ui.Action // by screen
	sharedActions []ui.Action   // on charts and on points
	bins          []job.Bins    // by screen
	active        int
	// The area and body of the last Compose.
	area views.Rect
	last ui.Body

	switcher *Switcher
	// sample is a second set, on a sample of the rows of sampleOf.
	sample   *Set
	sampleOf *explain.Study
}

// Switcher knows which set is on show. A lesson, or following the teacher, puts another there for a while.
type Switcher struct {
	Current *Set

	Config workbench.Config
	// NewScreens makes one of each.
	NewScreens func(*workbench.Workbench) []ui.Screen
}

// Bench is the workbench on show.
func (s *Switcher) Bench() *workbench.Workbench { return s.Current.Bench }

// ShowNew puts a fresh set of screens on show, with these data, or with none if data is nil.
func (s *Switcher) ShowNew(data *dataset.Dataset) *Set {
	if data == nil {
		empty := table.New(table.Numbers("x", nil), table.Numbers("y", nil))
		data = dataset.New(&dataset.Source{Kind: dataset.Drawn, Name: dataset.Blank, Table: empty},
			dataset.Plotting(0, 1))
	}
	s.Current = s.newSet(data)
	return s.Current
}

func (s *Switcher) newSet(data *dataset.Dataset) *Set {
	set := &Set{Bench: workbench.New(s.Config, data), host: s.Config.Host, switcher: s}
	set.screens = s.NewScreens(set.Bench)
	set.Explorer = set.screens[0].(ui.Explorer)
	for _, screen := range set.screens {
		set.actions = append(set.actions, ui.Declare(screen.Title(), screen.Actions))
		set.bins = append(set.bins, job.Bins{Runner: set.host.Jobs})
	}
	onPoints := func(menu ui.Menu) { set.Bench.Actions(menu.When(set.ShowsData)) }
	set.sharedActions = append(ui.Declare("Charts", set.ChartActions), ui.Declare("Points", onPoints)...)
	return set
}

// All lists the screens in the order of their tabs.
func (s *Set) All() []ui.Screen { return s.screens }

// Active is the screen on show.
func (s *Set) Active() ui.Screen { return s.screens[s.active] }

// Tab is the place of the active screen in All.
func (s *Set) Tab() int { return s.active }

// On reports whether a screen is the active one.
func (s *Set) On(id ui.ScreenID) bool { return ui.IDOf(s.Active()) == id }

func (s *Set) index(id ui.ScreenID) int {
	return slices.IndexFunc(s.screens, func(screen ui.Screen) bool { return ui.IDOf(screen) == id })
}

// GoTo makes a screen the active one, and reports whether there is such a screen.
func (s *Set) GoTo(id ui.ScreenID) bool {
	i := s.index(id)
	if i >= 0 && i != s.active {
		s.active, s.Bench.Enlarged = i, 0
		if s.Bench.IsLarge() {
			s.host.Jobs.Released()
		}
	}
	return i >= 0
}

// Each yields the screens that implement one of ui's optional interfaces.
func Each[T any](s *Set) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, screen := range s.screens {
			if able, ok := screen.(T); ok && !yield(able) {
				return
			}
		}
	}
}

// Actions lists the active screen's actions, and those that screens share.
func (s *Set) Actions() (ofScreen, shared []ui.Action) { return s.actions[s.active], s.sharedActions }

// ActionsByScreen lists each screen's own actions, in the order of All.
func (s *Set) ActionsByScreen() [][]ui.Action { return s.actions }

// ShowsData reports whether the active screen is showing the workbench's data.
func (s *Set) ShowsData() bool {
	shower, ok := s.Active().(ui.DataShower)
	return !ok || shower.ShowsData()
}

// ShowsRows reports whether the active screen is showing the workbench's data, or the rest of their table.
func (s *Set) ShowsRows() bool {
	_, showsTable := s.Active().(ui.TableShower)
	return showsTable || s.ShowsData()
}

// Animating reports whether the active screen is moving by itself.
func (s *Set) Animating() bool {
	a, ok := s.Active().(ui.Animator)
	return ok && a.Animating()
}

// Advance plays the next frame of an animation, if there is one.
func (s *Set) Advance() {
	if s.Animating() {
		s.Active().(ui.Animator).Advance()
	}
}

// FinishAnimation jumps to where the active screen's animation would end.
func (s *Set) FinishAnimation() {
	for s.Animating() {
		s.Advance()
	}
}

// Still reports whether nothing is animating or being dragged.
func (s *Set) Still() bool { return !s.MouseDown() && !s.Animating() }
