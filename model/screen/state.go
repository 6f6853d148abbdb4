package screen

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"

	"fulcrum/internal/dataset"
	"fulcrum/internal/points"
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

// Encode stores the set's State as bytes. It uses gob, since JSON has no NaN or infinity.
func (s *Set) Encode() ([]byte, error) {
	var stored bytes.Buffer
	encoder, state := gob.NewEncoder(&stored), s.State()
	err := encoder.Encode(state)
	for _, screen := range s.screens {
		err = errors.Join(err, encoder.Encode(state.screens[ui.IDOf(screen)]))
	}
	return stored.Bytes(), err
}

// Decode reads what Encode wrote for the same list of screens.
func (s *Set) Decode(stored []byte) (State, error) {
	decoder, state := gob.NewDecoder(bytes.NewReader(stored)), State{screens: map[ui.ScreenID]any{}}
	if err := decoder.Decode(&state); err != nil {
		return State{}, err
	}
	for _, screen := range s.screens {
		own := reflect.New(reflect.TypeOf(screen.State()))
		if err := decoder.DecodeValue(own); err != nil {
			return State{}, fmt.Errorf("%s: %w", screen.Title(), err)
		}
		state.screens[ui.IDOf(screen)] = own.Elem().Interface()
	}
	return state, nil
}
