package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"fulcrum/internal/safefile"
)

const progressFile, progressLock = "lessons.json", "lessons.lock"

// Progress is how far a lesson has been taken.
type Progress struct {
	Step     int  `json:"step"` // the furthest reached, from 0
	Finished bool `json:"finished"`
}

type storedProgress struct {
	Version int                 `json:"version"`
	Lessons map[string]Progress `json:"lessons"`
}

// Progress returns the progress of each lesson that was begun. It is empty if the
// file cannot be used; [Store.SetProgress] then says why.
func (s *Store) Progress() map[string]Progress {
	if s.dir == "" {
		return map[string]Progress{}
	}
	lessons, _ := s.readProgress()
	return lessons
}

// SetProgress merges p with what any copy has stored: progress never goes back.
func (s *Store) SetProgress(lesson string, p Progress) error {
	dir, err := s.Dir()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, progressFile)
	lock, err := lockedfile.OpenFile(filepath.Join(dir, progressLock), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return safefile.Failure(path, err)
	}
	defer lock.Close()
	lessons, err := s.readProgress()
	if err != nil {
		return unusable(path, err)
	}
	old := lessons[lesson]
	lessons[lesson] = Progress{max(old.Step, p.Step), old.Finished || p.Finished}
	content, err := json.Marshal(storedProgress{version, lessons})
	if err != nil {
		return err
	}
	return writePrivate(path, append(content, '\n'))
}

// readProgress returns a map even with an error.
func (s *Store) readProgress() (map[string]Progress, error) {
	lessons := map[string]Progress{}
	content, err := s.read(filepath.Join(s.dir, progressFile))
	if errors.Is(err, fs.ErrNotExist) {
		return lessons, nil
	}
	if err == nil {
		err = checkVersion(content)
	}
	if err != nil {
		return lessons, err
	}
	var stored storedProgress
	if json.Unmarshal(content, &stored) != nil {
		return lessons, errDamaged
	}
	for name, p := range stored.Lessons {
		lessons[name] = Progress{max(0, p.Step), p.Finished}
	}
	return lessons, nil
}
