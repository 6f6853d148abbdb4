package model

import (
	"errors"
	"maps"
	"slices"

	"fulcrum/internal/dataset"
	"fulcrum/internal/display"
	"fulcrum/internal/lesson"
	"fulcrum/model/class"
	"fulcrum/model/tutor"
)

// Session is a user's work, kept for when their link comes back.
type Session struct {
	State SessionState
	// Sources are the tables that State refers to by index. They never change, and
	// many users share them, so a store would write each only once.
	Sources []*dataset.Source
}

// SessionState is plain data, which encoding/gob can store.
type SessionState struct {
	Datasets []DatasetState // oldest first; the user's own screens show the last
	Progress map[string]lesson.Progress
	Drafts   map[string]string // see tutor.Tutor
	Look     display.Choice
	Place    *Place // nil to start on Explore
}

// DatasetState is a data set as its source and its history.
type DatasetState struct {
	Source   int // in Session.Sources
	Analysis dataset.Analysis
	Edits    []dataset.Edit
	Done     int // the edits in force; the rest can be redone
}

// Place is where a user was.
type Place struct {
	Screens  []byte // see screen.Set.Encode
	Watching class.Watching
	Lesson   *LessonPlace // nil outside a lesson
}

// LessonPlace is a step of a lesson, with its own data and screens.
type LessonPlace struct {
	State   tutor.State
	Data    DatasetState
	Held    int // the place of Data in SessionState.Datasets, or −1 for the lesson's own example
	Screens []byte
}

func (s *Session) store(data *dataset.Dataset) DatasetState {
	source := slices.Index(s.Sources, data.Source())
	if source < 0 {
		source, s.Sources = len(s.Sources), append(s.Sources, data.Source())
	}
	edits, done := data.History()
	return DatasetState{source, data.Analysis(), edits, done}
}

// replay makes a data set again, as far as its edits can be made.
func (s *Session) replay(state DatasetState) *dataset.Dataset {
	data, made := dataset.New(s.Sources[state.Source], state.Analysis), 0
	for made < len(state.Edits) && data.Do(state.Edits[made]) == nil {
		made++
	}
	for range made - state.Done {
		data.Undo()
	}
	return data
}

// Check reports why a session that was read from a file cannot be restored.
func (s *Session) Check() error {
	states := slices.Clone(s.State.Datasets)
	if len(states) == 0 {
		return errors.New("it has no data")
	}
	if place := s.State.Place; place != nil && place.Lesson != nil {
		if place.Lesson.Held >= len(states) {
			return errors.New("its lesson has no data")
		}
		states = append(states, place.Lesson.Data)
	}
	for _, state := range states {
		if state.Source < 0 || state.Source >= len(s.Sources) {
			return errors.New("a table is missing")
		}
		if err := state.Analysis.Check(s.Sources[state.Source].Table); err != nil {
			return err
		}
	}
	return nil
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
	place, set := &Place{Watching: watching}, m.class.OwnScreens()
	var lessonData *dataset.Dataset
	var lessonErr, err error
	if ofLesson, home := m.tutor.Sets(); home != nil {
		lessonData, place.Lesson = ofLesson.Bench.Data, &LessonPlace{State: m.tutor.State()}
		place.Lesson.Screens, lessonErr = ofLesson.Encode()
		set = home
	}
	current := m.class.OwnData(set)
	if current == set.Bench.Data { // otherwise the screens are those of the class plot
		place.Screens, err = set.Encode()
	}

	s := &Session{State: SessionState{Progress: maps.Clone(m.tutor.Progress), Drafts: maps.Clone(m.tutor.Drafts), Look: m.looks.Choice()}}
	isApart := func(d *dataset.Dataset) bool { return d == current || d == lessonData && !d.HasWork() }
	all := append(slices.DeleteFunc(m.library.Datasets(), isApart), current)
	for _, data := range all {
		s.State.Datasets = append(s.State.Datasets, s.store(data))
	}
	if place.Lesson != nil {
		place.Lesson.Data, place.Lesson.Held = s.store(lessonData), slices.Index(all, lessonData)
	}
	if err == nil && lessonErr == nil {
		s.State.Place = place
	}
	return s
}

func (m *Model) restore(s *Session) {
	m.looks.Choose(s.State.Look)
	m.takeProgress(s.State.Progress)
	maps.Copy(m.tutor.Drafts, s.State.Drafts)
	m.class.Return()
	var all []*dataset.Dataset
	for _, state := range s.State.Datasets {
		all = append(all, s.replay(state))
	}
	m.screens.Bench().Show(all[len(all)-1])
	for _, data := range all {
		m.library.Restore(data)
	}
	if place := s.State.Place; place != nil {
		m.restoreScreens(place.Screens)
		if step := place.Lesson; step != nil && m.tutor.Resume(step.State, s.lessonData(all)) {
			m.restoreScreens(step.Screens)
		}
		m.class.ResumeWatching(place.Watching)
	}
	m.host.Say("Welcome back. Your work is as you left it.")
}

func (m *Model) takeProgress(all map[string]lesson.Progress) {
	for name, p := range all {
		m.tutor.Progress[name] = m.tutor.Progress[name].Merge(p)
	}
}

func (s *Session) lessonData(restored []*dataset.Dataset) *dataset.Dataset {
	step := s.State.Place.Lesson
	if step.Held >= 0 {
		return restored[step.Held]
	}
	return s.replay(step.Data)
}

// restoreScreens leaves the screens as they start if their state cannot be read.
func (m *Model) restoreScreens(stored []byte) {
	set := m.screens.Current
	if state, err := set.Decode(stored); err == nil {
		set.Adopt(set.Bench.Data, state)
	}
}
