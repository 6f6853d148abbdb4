package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"fulcrum/internal/dataset"
	"fulcrum/internal/lesson"
	"fulcrum/model"
)

// Lesson is a lesson as it was set, so that the class does not depend on its files.
type Lesson struct {
	Name string             `json:"name"`
	Text string             `json:"text"`
	Data map[int]lessonData `json:"data,omitempty"` // by step
}

type lessonData struct {
	Table    tableRef        `json:"table"`
	Analysis json.RawMessage `json:"analysis"`
}

func (stored Lesson) parse() (*lesson.Lesson, error) {
	l, err := lesson.Parse(stored.Name, []byte(stored.Text))
	if err == nil {
		l.Name = stored.Name
	}
	return l, err
}

func (f *Folder) storeLesson(l *lesson.Lesson) (Lesson, error) {
	stored := Lesson{Name: l.Name, Text: string(l.Text), Data: map[int]lessonData{}}
	for i, s := range l.Steps {
		if s.File == nil {
			continue
		}
		ref, err := f.storeTable(s.File.Source())
		if err != nil {
			return stored, err
		}
		analysis, err := json.Marshal(s.File.Analysis())
		if err != nil {
			return stored, err
		}
		stored.Data[i], f.lessonTables[s.File.Source()] = lessonData{ref, analysis}, true
	}
	return stored, nil
}

// ReadLesson makes a stored lesson again, with its data.
func (f *Folder) ReadLesson(stored Lesson) (*lesson.Lesson, error) {
	l, err := stored.parse()
	if err != nil {
		return nil, err
	}
	for i := range l.Steps {
		data, has := stored.Data[i]
		if !has {
			continue
		}
		source, err := f.readTable(data.Table)
		if err != nil {
			return nil, err
		}
		analysis := dataset.Plotting(0, 1) // a role that was not stored has no column
		if err := errors.Join(json.Unmarshal(data.Analysis, &analysis), analysis.Check(source.Table)); err != nil {
			return nil, err
		}
		l.Steps[i].File = dataset.New(source, analysis)
	}
	return l, nil
}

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
	stored, encoded, inUse := storedWork{version, map[int][]byte{}}, map[int]encodedWork{}, maps.Clone(f.lessonTables)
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
