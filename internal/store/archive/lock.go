package archive

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// A class is taken to be served if its lock stays held, or its mark changes, within patience.
const (
	patience  = time.Second
	markEvery = patience / 5
)

var errHeld = errors.New("held")

// openLocked is replaced by tests.
var openLocked = lockedfile.OpenFile

// Hold keeps other programs from serving or deleting the class, until Release or the end of this one.
func (f *Folder) Hold() (err error) {
	path := filepath.Join(f.path, lockFile)
	f.release, err = holdByLock(path)
	if errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported) {
		f.release, err = holdByMark(path)
	}
	if errors.Is(err, errHeld) {
		return fmt.Errorf("class %s is still being served; end it first", f.ID)
	}
	return err
}

// Release ends a Hold.
func (f *Folder) Release() {
	if f != nil && f.release != nil {
		f.release()
		f.release = nil
	}
}

func holdByLock(path string) (release func(), err error) {
	taken, gaveUp := make(chan error), make(chan struct{})
	var lock *lockedfile.File
	go func() {
		var err error
		lock, err = openLocked(path, os.O_RDWR|os.O_CREATE, 0o600)
		select {
		case taken <- err:
		case <-gaveUp:
			if err == nil {
				lock.Close()
			}
		}
	}()
	select {
	case err := <-taken:
		if err != nil {
			return nil, err
		}
		return func() { lock.Close() }, nil
	case <-time.After(patience):
		close(gaveUp)
		return nil, errHeld
	}
}

// holdByMark is for a file system that has no locks. The holder keeps writing a new mark in the file, and empties it
// at the end. A mark that stays the same is a dead program's. This needs no clock or process in common between hosts.
func holdByMark(path string) (release func(), err error) {
	if before, _ := os.ReadFile(path); len(before) > 0 {
		time.Sleep(patience)
		if after, _ := os.ReadFile(path); len(after) > 0 && !bytes.Equal(before, after) {
			return nil, errHeld
		}
	}
	mark := func() error { // in place, so that the file is never seen empty
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		_, err = file.WriteString(rand.Text())
		return errors.Join(err, file.Close())
	}
	if err := mark(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-time.After(markEvery):
				_ = mark() // a failing disk is reported when the class is written
			case <-ctx.Done():
				_ = os.Truncate(path, 0) // or else the next holder only waits a little
				return
			}
		}
	}()
	return func() {
		stop()
		<-stopped
	}, nil
}
