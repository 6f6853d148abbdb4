package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/moby/sys/atomicwriter"

	"fulcrum/internal/store/safefile"
)

// version is the stored format that this release writes, and the newest it reads.
const version = 2

// workFolder holds the records, inside the state folder.
const workFolder = "work"

// Store is one user's state folder. It is safe for concurrent use, by several
// processes too.
type Store struct {
	dir    string // "" if the environment names none
	limits limits
}

type limits struct {
	records     int
	totalBytes  int64
	recordBytes int
	dataBytes   int
}

// New finds the state folder. It touches no file.
func New(getenv func(string) string) *Store {
	return &Store{
		dir:    stateFolder(getenv, runtime.GOOS),
		limits: limits{records: 1000, totalBytes: 512 << 20, recordBytes: 128 << 20, dataBytes: 32 << 20},
	}
}

func stateFolder(getenv func(string) string, goos string) string {
	base, below := getenv("HOME"), ".local/state"
	switch xdg := getenv("XDG_STATE_HOME"); {
	case filepath.IsAbs(xdg): // the XDG specification has a relative path ignored
		base, below = xdg, ""
	case goos == "darwin":
		below = "Library/Application Support"
	case goos == "windows":
		base, below = getenv("LOCALAPPDATA"), ""
	}
	if base == "" {
		return ""
	}
	return filepath.Join(base, below, "fulcrum")
}

// Dir returns the state folder, which it creates, private to the user.
func (s *Store) Dir() (string, error) {
	if s.dir == "" {
		return "", errors.New("there is no state folder: set XDG_STATE_HOME")
	}
	return s.dir, makePrivate(s.dir)
}

func (s *Store) workPath(name string) string { return filepath.Join(s.dir, workFolder, name) }

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return safefile.Failure(dir, err)
	}
	if info, err := os.Stat(dir); err == nil && info.Mode().Perm()&0o077 == 0 {
		return nil
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return safefile.Failure(dir, err)
	}
	return nil
}

func writePrivate(path string, content []byte) error {
	if err := atomicwriter.WriteFile(path, content, 0o600); err != nil {
		return safefile.Failure(path, err)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
