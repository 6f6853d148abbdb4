package screen

import (
	"reflect"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/store/keyed"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// State is all that a set shows, apart from its data and the terminal's size and
// look. It never changes, so any number of other sets can adopt it.
type State struct {
	Settings  workbench.Settings
	Selection points.Rows
	Active    ui.ScreenID
	screens   map[ui.ScreenID]any
}

// State copies what the user has set.
func (s *Set) State() State {
	state := State{s.Bench.Settings, s.Bench.Selection(), ui.IDOf(s.Active()), map[ui.ScreenID]any{}}
	for _, screen := range s.screens {
		state.screens[ui.IDOf(screen)] = screen.State()
	}
	return state
}

// Adopt shows data as another set showed them.
func (s *Set) Adopt(data *dataset.Dataset, state State) {
	s.GoTo(state.Active)
	s.Bench.Adopt(data, state.Settings, state.Selection)
	for _, screen := range s.screens {
		if own, found := state.screens[ui.IDOf(screen)]; found {
			screen.Adopt(own)
		}
	}
}

// storedSet is a State with each screen's part under its id.
type storedSet struct {
	Settings  workbench.Settings        `cbor:"settings"`
	Before    *workbench.Fingerprint    `cbor:"before"`
	Selection points.Rows               `cbor:"selection"`
	Active    ui.ScreenID               `cbor:"active"`
	Screens   map[ui.ScreenID]keyed.Raw `cbor:"screens"`
}

// Encode stores the set's State.
func (s *Set) Encode() keyed.Raw {
	state := s.State()
	stored := storedSet{
		state.Settings, workbench.FingerprintOf(state.Settings.Before), state.Selection,
		state.Active, map[ui.ScreenID]keyed.Raw{},
	}
	for id, own := range state.screens {
		stored.Screens[id] = keyed.Encode(own)
	}
	return keyed.Encode(stored)
}

// Restore takes on what Encode wrote of the same data, and lists what it cannot read.
// A screen or a setting that was not stored stays as it is.
func (s *Set) Restore(content keyed.Raw) (unread []string) {
	var stored *storedSet
	if err := keyed.Decode(content, &stored); err != nil {
		return []string{"your screens"}
	} else if stored == nil {
		return nil
	}
	state := State{stored.Settings, stored.Selection, stored.Active, map[ui.ScreenID]any{}}
	state.Settings.Before = s.Bench.FitOneEditAway(stored.Before)
	for _, screen := range s.screens {
		part, found := stored.Screens[ui.IDOf(screen)]
		own := reflect.New(reflect.TypeOf(screen.State()))
		own.Elem().Set(reflect.ValueOf(screen.State()))
		if found && keyed.Decode(part, own.Interface()) != nil {
			unread = append(unread, "the "+screen.Title()+" screen")
		} else if found {
			state.screens[ui.IDOf(screen)] = own.Elem().Interface()
		}
	}
	s.Adopt(s.Bench.Data, state)
	return unread
}
