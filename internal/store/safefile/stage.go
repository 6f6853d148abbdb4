package safefile

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const (
	contentName = "content"
	lockName    = "lock"
	// abandonedAfter is how long a stage must lie unchanged if no lock can show that its writer is gone.
	abandonedAfter = 24 * time.Hour
)

var stageName = regexp.MustCompile(`^\.fulcrum-save-[0-9a-f]{8}-[0-9]+$`)

// stage is a private folder beside the target, in which the content is written.
// Its writer takes the lock before it creates the content, and holds it to the end.
type stage struct {
	folder string
	lock   *os.File
}

// stagePrefix tells this machine's stages from others', since a lock on a network disk may not reach across.
func stagePrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf(".fulcrum-save-%08x-", crc32.ChecksumIEEE([]byte(host)))
}

func newStage(parent string) (*stage, error) {
	folder, err := os.MkdirTemp(parent, stagePrefix())
	if err != nil {
		return nil, err
	}
	s := &stage{folder: folder}
	s.lock, err = os.OpenFile(filepath.Join(folder, lockName), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		s.remove()
		return nil, err
	}
	hold(s.lock)
	return s, nil
}

func (s *stage) content() string { return filepath.Join(s.folder, contentName) }

// fill writes and syncs the content, with the access of the old file at target if there is one.
func (s *stage) fill(target string, old fs.FileInfo, write func(io.Writer) error) error {
	file, err := os.OpenFile(s.content(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if old != nil {
		if err := copyAccess(file, target, old); err != nil {
			return err
		}
	}
	if err := write(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// remove deletes only what a stage is known to hold. Whatever stays is left for the next write.
func (s *stage) remove() {
	_ = os.Remove(s.content())
	if s.lock != nil {
		_ = s.lock.Close()
	}
	_ = os.Remove(filepath.Join(s.folder, lockName))
	_ = os.Remove(s.folder)
}

// clearLeftovers removes the stages of writes that were killed.
func clearLeftovers(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !stageName.MatchString(entry.Name()) {
			continue
		}
		s := stage{folder: filepath.Join(parent, entry.Name())}
		if info, err := entry.Info(); err == nil && isOwn(info) && s.isAbandoned(info) {
			s.remove()
		}
	}
}

func (s *stage) isAbandoned(folder fs.FileInfo) bool {
	old, lock := time.Since(folder.ModTime()) > abandonedAfter, filepath.Join(s.folder, lockName)
	if _, err := os.Lstat(lock); err != nil {
		return old
	}
	_, err := os.Lstat(s.content())
	started := err == nil && strings.HasPrefix(folder.Name(), stagePrefix())
	return (started || old) && isReleased(lock)
}
