package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"fulcrum/internal/dataset"
	"fulcrum/model"
)

// storedWork is the work file. Each student's part is encoded apart, so that only what has changed is encoded again.
type storedWork struct {
	Version  int
	Students map[int][]byte
}

type storedSession struct {
	State  model.SessionState
	Tables []tableRef
}

type encodedWork struct {
	of      *model.Session
	content []byte
}

// WriteWork replaces the stored work, which is by student, and removes the tables that nothing needs any more.
func (f *Folder) WriteWork(sessions map[int]*model.Session) error {
	stored, encoded, inUse := storedWork{version, map[int][]byte{}}, map[int]encodedWork{}, maps.Clone(f.classTables)
	for number, session := range sessions {
		work := f.work[number]
		if work.of != session {
			content, err := f.encodeSession(session)
			if err != nil {
				return err
			}
			work = encodedWork{session, content}
		}
		stored.Students[number], encoded[number] = work.content, work
		for _, source := range session.Sources {
			inUse[source] = true
		}
	}
	content, err := encode(stored)
	if err == nil {
		err = f.write(workFile, content)
	}
	if err == nil {
		f.work = encoded
		f.keepOnly(inUse)
	}
	return err
}

func (f *Folder) encodeSession(session *model.Session) ([]byte, error) {
	stored := storedSession{State: session.State}
	stored.State.Progress = nil // the class file has it
	for _, source := range session.Sources {
		ref, err := f.storeTable(source)
		if err != nil {
			return nil, err
		}
		stored.Tables = append(stored.Tables, ref)
	}
	return encode(stored)
}

func (f *Folder) keepOnly(inUse map[*dataset.Source]bool) {
	maps.DeleteFunc(f.tables.refs, func(s *dataset.Source, _ tableRef) bool { return !inUse[s] })
	needed := map[string]bool{}
	for _, ref := range f.tables.refs {
		needed[ref.File] = true
	}
	entries, _ := os.ReadDir(filepath.Join(f.path, tablesFolder)) // what stays is tried again
	for _, entry := range entries {
		if !needed[entry.Name()] && !entry.IsDir() {
			_ = os.Remove(filepath.Join(f.path, tablesFolder, entry.Name()))
		}
	}
}

// ReadWork returns the work that can be read, by student, and why any cannot.
func (f *Folder) ReadWork() (map[int]*model.Session, error) {
	path := filepath.Join(f.path, workFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored storedWork
	if err != nil || decode(content, &stored) != nil || stored.Version != version {
		return nil, fmt.Errorf("%s cannot be read, so students have their answers back and not their edits", path)
	}
	sessions := map[int]*model.Session{}
	for number, part := range stored.Students {
		if session, failure := f.decodeSession(part); failure == nil {
			sessions[number] = session
		} else {
			err = errors.Join(err, fmt.Errorf("student %d has their answers back and not their edits: %w", number, failure))
		}
	}
	f.tables.sources = nil
	return sessions, err
}

func (f *Folder) decodeSession(content []byte) (*model.Session, error) {
	var stored storedSession
	if err := decode(content, &stored); err != nil {
		return nil, err
	}
	session := &model.Session{State: stored.State}
	for _, ref := range stored.Tables {
		source, err := f.readTable(ref)
		if err != nil {
			return nil, err
		}
		session.Sources = append(session.Sources, source)
	}
	return session, session.Check()
}
