package model

import (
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

// Session gathers the work of a model that has been closed.
func (m *Model) Session() *Session {
	place := &Place{Watching: m.class.Watching()}
	var lessonData *dataset.Dataset
	var lessonErr, err error
	m.class.WatchOwnWork()
	if m.tutor.InLesson() {
		lessonData, place.Lesson = m.screens.Bench().Data, &LessonPlace{State: m.tutor.State()}
		place.Lesson.Screens, lessonErr = m.screens.Current.Encode()
		m.tutor.Leave()
		m.class.WatchOwnWork()
	}
	place.Screens, err = m.screens.Current.Encode()

	s, current := &Session{State: SessionState{Progress: m.tutor.Progress, Look: m.looks.Choice()}}, m.screens.Bench().Data
	all := append(slices.DeleteFunc(m.library.Datasets(), func(d *dataset.Dataset) bool { return d == current }), current)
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
	maps.Copy(m.tutor.Progress, s.State.Progress)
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
