package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"fulcrum/internal/lesson"
	"fulcrum/internal/safefile"
)

const progressFile, progressLock = "lessons.json", "lessons.lock"

const progressVersion = 1

// lockWait is how long another copy may hold the lock before that is reported.
const lockWait = time.Second

// Progress is how far a lesson has been taken.
type Progress = lesson.Progress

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
	read := make(chan map[string]Progress, 1)
	go func() {
		lessons, _ := s.readProgress()
		read <- lessons
	}()
	select {
	case lessons := <-read:
		return lessons
	case <-time.After(lockWait): // a stalled disk must not hold the first frame back
		return map[string]Progress{}
	}
}

// LateError says that a write is still waiting for a lock.
type LateError struct {
	lock   string
	Result <-chan error // of the write, once it is made
}

func (e *LateError) Error() string { return "another program holds " + e.lock }

// SetProgress merges p with what any copy has stored: progress never goes back.
// If the lock is not free in time it says so, and the progress is stored when it is.
func (s *Store) SetProgress(name string, p Progress) error {
	done := make(chan error, 1)
	go func() { done <- s.mergeProgress(name, p) }()
	select {
	case err := <-done:
		return err
	case <-time.After(lockWait):
		return &LateError{filepath.Join(s.dir, progressLock), done}
	}
}

func (s *Store) mergeProgress(name string, p Progress) error {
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
	lessons[name] = lessons[name].Merge(p)
	content, err := json.Marshal(storedProgress{progressVersion, lessons})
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
		err = checkVersion(content, progressVersion)
	}
	if err != nil {
		return lessons, err
	}
	var stored storedProgress
	if json.Unmarshal(content, &stored) != nil {
		return lessons, errDamaged
	}
	for name, p := range stored.Lessons {
		p.Step = max(0, p.Step)
		lessons[name] = p
	}
	return lessons, nil
}
