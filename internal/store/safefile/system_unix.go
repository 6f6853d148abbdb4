//go:build unix

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// isHeld is never so here: an open file can be replaced.
func isHeld(error) bool { return false }

// syncFolder makes a rename last through a power cut. Some file systems cannot
// sync a folder, and some folders cannot be opened, so only a failing disk is an error.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err == nil {
		defer folder.Close()
		err = folder.Sync()
	}
	if errors.Is(err, syscall.EIO) || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	return nil
}

// hold locks a file until it is closed or the process ends. Where there are no locks, isReleased is never true.
func hold(lock *os.File) { _ = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }

func isReleased(path string) bool {
	lock, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer lock.Close()
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

func isOwn(info fs.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }

// copyAccess gives a new file the owner, group and permissions of the old one at path.
func copyAccess(file *os.File, path string, old fs.FileInfo) error {
	owner := old.Sys().(*syscall.Stat_t)
	_ = file.Chown(-1, int(owner.Gid)) // only to one of the user's own groups
	now, err := file.Stat()
	if err != nil {
		return err
	}
	mode, sameGroup := old.Mode().Perm(), now.Sys().(*syscall.Stat_t).Gid == owner.Gid
	if !sameGroup {
		mode = withoutGroup(mode)
	}
	if !copyAccessList(file, path, sameGroup) {
		mode &= 0o700
	}
	// A disk with one fixed mode, such as a memory stick, may refuse even to set that mode.
	if err := file.Chmod(mode); err != nil && now.Mode().Perm() != mode {
		return err
	}
	_ = file.Chown(int(owner.Uid), -1) // only root may
	return nil
}

// withoutGroup is the mode for a file whose group changes. People then move
// between "group" and "others", so each gets only what both had.
func withoutGroup(mode fs.FileMode) fs.FileMode {
	both := mode >> 3 & mode & 0o7
	return mode&0o700 | both<<3 | both
}
