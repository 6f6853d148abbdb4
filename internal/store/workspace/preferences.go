package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"fulcrum/internal/terminal/display"
)

const (
	preferencesFile    = "preferences.json"
	preferencesVersion = 1
)

type storedPreferences struct {
	Version int    `json:"version"`
	Marks   string `json:"marks"`
	Colours string `json:"colours"`
	Theme   string `json:"theme"`
	Still   bool   `json:"still"`
	Unicode bool   `json:"unicode,omitempty"`
}

// Look is the look that the user last chose. Whatever cannot be read of it is taken as no choice.
func (s *Store) Look() display.Choice {
	stored, err := s.readPreferences()
	if err != nil {
		return display.Choice{}
	}
	index := func(names []string, name string) int { return max(0, slices.Index(names, name)) }
	return display.Choice{
		Glyphs:  display.Glyphs(index(display.GlyphsNames, stored.Marks)),
		Colours: display.Colours(index(display.ColoursNames, stored.Colours)),
		Shade:   display.Shade(index(display.ShadeNames, stored.Theme)),
		Still:   stored.Still,
		Unicode: stored.Unicode,
	}
}

// SetLook stores a choice. It leaves alone the file of a newer release.
func (s *Store) SetLook(c display.Choice) error {
	dir, err := s.Dir()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, preferencesFile)
	if stored, _ := s.readPreferences(); stored.Version > preferencesVersion {
		return errors.New("the look is not remembered: " + path + " is from a newer fulcrum")
	}
	content, err := json.Marshal(storedPreferences{
		preferencesVersion, display.GlyphsNames[c.Glyphs], display.ColoursNames[c.Colours],
		display.ShadeNames[c.Shade], c.Still, c.Unicode,
	})
	if err != nil {
		return err
	}
	return writePrivate(path, append(content, '\n'))
}

func (s *Store) readPreferences() (stored storedPreferences, err error) {
	if s.dir == "" {
		return stored, fs.ErrNotExist
	}
	content, err := s.read(filepath.Join(s.dir, preferencesFile))
	if err == nil {
		err = json.Unmarshal(content, &stored)
	}
	return stored, err
}
