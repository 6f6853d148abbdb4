package model

import (
	"errors"
	"maps"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/store/keyed"
	"fulcrum/internal/terminal/display"
	"fulcrum/model/class"
	"fulcrum/model/tutor"
)

// Session is a user's work, kept for when their link comes back. It never changes.
type Session struct {
	State keyed.Raw // a sessionState
	// Sources are the tables that State refers to by index. Many users share them, so a store writes each only once.
	Sources []*dataset.Source
}

type sessionState struct {
	Datasets []datasetState    `cbor:"datasets"` // oldest first; the user's own screens show the last
	Drafts   map[string]string `cbor:"drafts"`   // see tutor.Tutor
	Look     display.Choice    `cbor:"look"`
	Place    place             `cbor:"place"`
}

// datasetState is a data set as its source and its history.
type datasetState struct {
	Source   int              `cbor:"source"` // in Session.Sources
	Analysis dataset.Analysis `cbor:"analysis"`
	Edits    []dataset.Edit   `cbor:"edits"`
	Done     int              `cbor:"done"` // the edits in force; the rest can be redone
}

// UnmarshalCBOR gives no column to a role that was not stored.
func (d *datasetState) UnmarshalCBOR(content []byte) error {
	type fields datasetState // without this method
	d.Analysis = dataset.Plotting(0, 1)
	return keyed.Decode(content, (*fields)(d))
}

// place is where a user was.
type place struct {
	Screens  keyed.Raw      `cbor:"screens"` // see screen.Set.Encode
	Watching class.Watching `cbor:"watching"`
	Lesson   *lessonPlace   `cbor:"lesson"` // nil outside a lesson
}

// lessonPlace is a step of a lesson, with its own data and screens.
type lessonPlace struct {
	State   tutor.State  `cbor:"state"`
	Data    datasetState `cbor:"data"`
	Held    int          `cbor:"held"` // the place of Data in Datasets, or −1 for the lesson's own example
	Screens keyed.Raw    `cbor:"screens"`
}

func (s *Session) store(data *dataset.Dataset) datasetState {
	source := slices.Index(s.Sources, data.Source())
	if source < 0 {
		source, s.Sources = len(s.Sources), append(s.Sources, data.Source())
	}
	edits, done := data.History()
	return datasetState{source, data.Analysis(), edits, done}
}

// replay makes a data set again, as far as its edits can be made, and lists what is lost.
func (s *Session) replay(state datasetState) (data *dataset.Dataset, lost []string) {
	data = dataset.New(s.Sources[state.Source], state.Analysis)
	made := 0
	for made < len(state.Edits) && data.Do(state.Edits[made]) == nil {
		made++
	}
	for range made - state.Done {
		data.Undo()
	}
	if made < len(state.Edits) {
		lost = []string{format.Plural(len(state.Edits)-made, "edit") + " to " + data.Source().Name}
	}
	return data, lost
}

// WithoutPlace is the same work, to be opened on Explore.
func (s *Session) WithoutPlace() *Session {
	state, _ := s.decode() // restore reports it
	state.Place = place{}
	return &Session{keyed.Encode(state), s.Sources}
}

// Check reports why a session that was read from a file cannot be restored.
func (s *Session) Check() error {
	_, err := s.decode()
	return err
}

func (s *Session) decode() (state sessionState, err error) {
	if err := keyed.Decode(s.State, &state); err != nil {
		return state, err
	}
	all := slices.Clone(state.Datasets)
	if len(all) == 0 {
		return state, errors.New("it has no data")
	}
	if step := state.Place.Lesson; step != nil {
		if step.Held >= len(all) {
			return state, errors.New("its lesson has no data")
		}
		all = append(all, step.Data)
	}
	for _, data := range all {
		if data.Source < 0 || data.Source >= len(s.Sources) {
			return state, errors.New("a table is missing")
		}
		err = errors.Join(err, data.Analysis.Check(s.Sources[data.Source].Table))
	}
	return state, err
}

// Session gathers the work of a model that has been closed.
func (m *Model) Session() *Session {
	watching := m.class.Watching()
	m.class.WatchOwnWork()
	return m.gather(watching)
}

// Checkpoint gathers the work of a model that is running, and leaves it as it is.
func (m *Model) Checkpoint() *Session {
	m.changed = false
	return m.gather(m.class.Watching())
}

// ChangedSinceCheckpoint reports whether anything may have.
func (m *Model) ChangedSinceCheckpoint() bool { return m.changed }

func (m *Model) gather(watching class.Watching) *Session {
	s, set := &Session{}, m.class.OwnScreens()
	state := sessionState{Drafts: m.tutor.Drafts, Look: m.looks.Choice(), Place: place{Watching: watching}}
	ofLesson, home := m.tutor.Sets()
	var lessonData *dataset.Dataset
	if home != nil {
		set, lessonData = home, ofLesson.Bench.Data
	}
	current := m.class.OwnData(set)
	if current == set.Bench.Data { // otherwise the screens are those of the class plot
		state.Place.Screens = set.Encode()
	}
	isApart := func(d *dataset.Dataset) bool { return d == current || d == lessonData && !d.HasWork() }
	all := append(slices.DeleteFunc(m.library.Datasets(), isApart), current)
	for _, data := range all {
		state.Datasets = append(state.Datasets, s.store(data))
	}
	if home != nil {
		state.Place.Lesson = &lessonPlace{m.tutor.State(), s.store(lessonData), slices.Index(all, lessonData),
			ofLesson.Encode()}
	}
	s.State = keyed.Encode(state)
	return s
}

// restore brings back all that it can, and tells the user of anything else.
func (m *Model) restore(s *Session) {
	state, err := s.decode()
	if m.host.Fail(err) {
		return
	}
	m.looks.Choose(state.Look)
	maps.Copy(m.tutor.Drafts, state.Drafts)
	m.class.Return()
	var all []*dataset.Dataset
	var lost []string
	replay := func(stored datasetState) *dataset.Dataset {
		data, lostEdits := s.replay(stored)
		all, lost = append(all, data), append(lost, lostEdits...)
		return data
	}
	for _, stored := range state.Datasets {
		replay(stored)
	}
	m.screens.Bench().Show(all[len(all)-1])
	for _, data := range all {
		m.library.Restore(data)
	}
	lost = append(lost, m.screens.Current.Restore(state.Place.Screens)...)
	if step := state.Place.Lesson; step != nil {
		if step.Held < 0 {
			step.Held = len(all)
			replay(step.Data)
		}
		if m.tutor.Resume(step.State, all[step.Held]) {
			lost = append(lost, m.screens.Current.Restore(step.Screens)...)
		} else {
			lost = append(lost, "your place in the lesson")
		}
	}
	m.class.ResumeWatching(state.Place.Watching)
	if lost == nil {
		m.host.Say("Welcome back. Your work is as you left it.")
	} else {
		m.host.Warn("Welcome back. Your work is as you left it, except for " + format.And(lost) +
			", which could not be read.")
	}
}
