package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"fulcrum/internal/lesson"
	"fulcrum/internal/store/safefile"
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
	Drafts  map[string]string   `json:"drafts,omitempty"` // by lesson and question
}

func noProgress() storedProgress {
	return storedProgress{progressVersion, map[string]Progress{}, map[string]string{}}
}

// Lessons returns the progress of each lesson that was begun, and the answers that were typed but not given.
// Both are empty if the file cannot be used; [Store.SetProgress] then says why.
func (s *Store) Lessons() (progress map[string]Progress, drafts map[string]string) {
	if s.dir == "" {
		return nil, nil
	}
	read := make(chan storedProgress, 1)
	go func() {
		stored, _ := s.readProgress()
		read <- stored
	}()
	select {
	case stored := <-read:
		return stored.Lessons, stored.Drafts
	case <-time.After(lockWait): // a stalled disk must not hold the first frame back
		return nil, nil
	}
}

// LateError says that a write is still waiting for a lock.
type LateError struct {
	lock   string
	Result <-chan error // of the write, once it is made
}

func (e *LateError) Error() string { return "another program holds " + e.lock }

// SetProgress merges p with what any copy has stored: progress never goes back.
func (s *Store) SetProgress(name string, p Progress) error {
	return s.changeProgress(func(stored storedProgress) { stored.Lessons[name] = stored.Lessons[name].Merge(p) })
}

// SetDrafts replaces some drafts. One that is "" is forgotten.
func (s *Store) SetDrafts(drafts map[string]string) error {
	return s.changeProgress(func(stored storedProgress) {
		maps.Copy(stored.Drafts, drafts)
		maps.DeleteFunc(stored.Drafts, func(_, text string) bool { return text == "" })
	})
}

// changeProgress says so if the lock is not free in time, and makes the change when it is.
func (s *Store) changeProgress(change func(storedProgress)) error {
	done := make(chan error, 1)
	go func() { done <- s.changeUnderLock(change) }()
	select {
	case err := <-done:
		return err
	case <-time.After(lockWait):
		return &LateError{filepath.Join(s.dir, progressLock), done}
	}
}

// progressTurn keeps this program's own writes apart where the file system has no locks, as on some NFS homes.
var progressTurn sync.Mutex

// openLocked is replaced by tests.
var openLocked = lockedfile.OpenFile

func (s *Store) changeUnderLock(change func(storedProgress)) error {
	dir, err := s.Dir()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, progressFile)
	switch lock, err := openLocked(filepath.Join(dir, progressLock), os.O_RDWR|os.O_CREATE, 0o600); {
	case err == nil:
		defer lock.Close()
	case errors.Is(err, syscall.ENOLCK), errors.Is(err, errors.ErrUnsupported):
		progressTurn.Lock()
		defer progressTurn.Unlock()
	default:
		return safefile.Failure(path, err)
	}
	stored, err := s.readProgress()
	if err != nil {
		return unusable(path, err)
	}
	change(stored)
	content, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return writePrivate(path, append(content, '\n'))
}

// readProgress returns maps even with an error.
func (s *Store) readProgress() (storedProgress, error) {
	all := noProgress()
	content, err := s.read(filepath.Join(s.dir, progressFile))
	if errors.Is(err, fs.ErrNotExist) {
		return all, nil
	}
	if err == nil {
		err = checkVersion(content, progressVersion)
	}
	if err != nil {
		return all, err
	}
	var stored storedProgress
	if json.Unmarshal(content, &stored) != nil {
		return all, errDamaged
	}
	for name, p := range stored.Lessons {
		p.Step = max(0, p.Step)
		all.Lessons[name] = p
	}
	maps.Copy(all.Drafts, stored.Drafts)
	return all, nil
}
