package model

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/dataset"
	"fulcrum/internal/table"
	"fulcrum/views"
)

// simulation is one experiment of the Simulate screen. Each is a plain value
// that can be copied, behind a pointer.
type simulation interface {
	name() string
	controls(*Model) []control
	// proceed is what Enter does, and proceedLabel the footer's word for it.
	proceed(*Model)
	proceedLabel() string
	narration(*Model) string
	compose(m *Model, b *body, area views.Rect)
	// sample is the points that can be opened in Explore; nil if there are none yet.
	sample(*Model) (x, y []float64)
	// restart forgets the results and keeps the settings.
	restart()
	clone() simulation
}

// running is a simulation that is drawing samples by itself.
type running interface {
	isRunning() bool
	advance(*Model)
}

// simulate is the screen of seeded experiments.
type simulate struct {
	m *Model
	simulateState
	tabs views.Tabs
}

type simulateState struct {
	controlRow
	all     []simulation
	current int
}

func newSimulate(m *Model) *simulate {
	return &simulate{m: m, simulateState: simulateState{all: []simulation{newDial(), newGuessing(), newCoverage(), newSpurious(), &lineUp{}}}}
}

func (*simulate) title() string { return "Simulate" }

func (*simulate) showsData() bool { return false }

func (s simulateState) clone() simulateState {
	s.all = slices.Clone(s.all)
	for i, one := range s.all {
		s.all[i] = one.clone()
	}
	return s
}

func (s *simulate) state() any { return s.clone() }

func (s *simulate) adopt(state any) { s.simulateState = state.(simulateState).clone() }

func (s *simulate) shown() simulation { return s.all[s.current] }

func (s *simulate) controls() []control { return s.shown().controls(s.m) }

func (s *simulate) actions() []action {
	m := s.m
	all := []action{
		{id: "proceed", keys: keys("enter", " "), help: "Draw, answer or go on", run: func() { s.shown().proceed(m) }},
		{id: "draw-many", keys: keys("m"), help: "Draw 100 samples", run: func() { s.shown().(*coverage).pending += 100 },
			when: func() bool { _, ok := s.shown().(*coverage); return ok }},
		s.action(s),
		{id: "next-simulation", keys: keys("tab"), help: "The next simulation", run: func() { s.turnTo(s.current + 1) }},
		{id: "previous-simulation", keys: keys("shift+tab"), help: "The previous simulation", run: func() { s.turnTo(s.current - 1) }},
		{id: "new-seed", keys: keys("r"), help: "Start again with the next seed", run: s.reseed},
		{id: "explore-sample", keys: keys("e"), help: "Open this sample in Explore", run: s.exploreSample},
	}
	for i, one := range s.all {
		all = append(all, action{id: "simulate-" + one.name(), help: "Go to the simulation: " + one.name(), run: func() { s.turnTo(i) }})
	}
	return all
}

func (s *simulate) turnTo(i int) { s.current, s.focus = (i+len(s.all))%len(s.all), 0 }

func (s *simulate) reseed() {
	s.m.seed++
	for _, one := range s.all {
		one.restart()
	}
}

func (s *simulate) exploreSample() {
	x, y := s.shown().sample(s.m)
	if x == nil {
		s.m.warn(fmt.Sprintf("There is no sample to open yet; press %s first.", s.m.keyFor("proceed")))
		return
	}
	name := fmt.Sprintf("simulated %s, seed %d", s.shown().name(), s.m.seed)
	s.m.open(dataset.FromColumns(name, table.Numbers("x", x), table.Numbers("y", y)))
}

func (s *simulate) animating() bool {
	r, ok := s.shown().(running)
	return ok && r.isRunning()
}

func (s *simulate) advance() { s.shown().(running).advance(s.m) }

func (s *simulate) compose(area views.Rect) body {
	m, shown := s.m, s.shown()
	b := body{hints: []hint{{"proceed", shown.proceedLabel()}, {"draw-many", "draw 100"}, {"adjust", "settings"},
		{"next-simulation", "next simulation"}, {"explore-sample", "explore it"}, {"new-seed", "rerun"}}}
	top, rest := area.SplitY(1)
	s.tabs = views.Tabs{Box: top, Active: s.current, Note: fmt.Sprintf("simulated, seed %d", m.seed)}
	for _, one := range s.all {
		s.tabs.Names = append(s.tabs.Names, one.name())
	}
	narration := shown.narration(m)
	if m.narrated {
		narration = ""
	}
	layout := views.NewSimulation(m.theme, rest, narration)
	b.add(s.tabs, layout.Story)
	shown.compose(m, &b, layout.Charts)
	b.add(s.controlRow.compose(layout.Controls, s.controls()))
	return b
}

func (s *simulate) mouse(e tea.MouseEvent) {
	if i, ok := s.tabs.At(e.X, e.Y); ok && isClick(e) {
		s.turnTo(i)
	} else if l, ok := s.shown().(*lineUp); ok && isClick(e) {
		l.click(s.m, e.X, e.Y)
	}
	s.controlRow.mouse(s.m.theme, e, s.controls())
}
