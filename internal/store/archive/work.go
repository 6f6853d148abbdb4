package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/store/archive/format1"
	"fulcrum/internal/store/keyed"
)

// A work file that cannot be read whole is kept under its name and unreadEnding.
const workFile, workFileOfVersion1, unreadEnding = "work.cbor", "work.gob", ".unread"

// Work is one student's edits and screens. It never changes.
type Work struct {
	State keyed.Raw
	// Sources are the tables that State refers to by index.
	Sources []*dataset.Source
}

type storedWork struct {
	Version  int            `cbor:"version"`
	Students map[int][]byte `cbor:"students"` // each is a storedStudent
}

type storedStudent struct {
	State  keyed.Raw  `cbor:"state"`
	Tables []tableRef `cbor:"tables"`
}

// WriteWork replaces the stored work, which is by student, and removes the tables that nothing needs any more.
func (f *Folder) WriteWork(all map[int]*Work) error {
	stored, inUse := storedWork{version, map[int][]byte{}}, maps.Clone(f.classTables)
	for number, work := range all {
		student := storedStudent{State: work.State}
		for _, source := range work.Sources {
			ref, err := f.storeTable(source)
			if err != nil {
				return err
			}
			student.Tables, inUse[source] = append(student.Tables, ref), true
		}
		stored.Students[number] = keyed.Encode(student)
	}
	if err := f.write(workFile, keyed.Encode(stored)); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(f.path, workFileOfVersion1)) // it is not read again
	f.keepOnly(inUse)
	return nil
}

func (f *Folder) keepOnly(inUse map[*dataset.Source]bool) {
	maps.DeleteFunc(f.refs, func(s *dataset.Source, _ tableRef) bool { return !inUse[s] })
	if unread, _ := fs.Glob(os.DirFS(f.path), "*"+unreadEnding); unread != nil { // it may need any table
		return
	}
	needed := map[string]bool{}
	for _, ref := range f.refs {
		needed[ref.File] = true
	}
	entries, _ := os.ReadDir(filepath.Join(f.path, tablesFolder)) // what stays is tried again
	for _, entry := range entries {
		if !needed[entry.Name()] && !entry.IsDir() {
			_ = os.Remove(filepath.Join(f.path, tablesFolder, entry.Name()))
		}
	}
}

// ReadWork returns the work that can be read and passes check, by student, and why any does not.
// It then keeps a copy of the file, which the next write would replace.
func (f *Folder) ReadWork(check func(*Work) error) (map[int]*Work, error) {
	for _, name := range []string{workFile, workFileOfVersion1} {
		path := filepath.Join(f.path, name)
		content, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, errors.Join(err, os.Rename(path, path+unreadEnding))
		}
		all, err := f.decodeWork(content, name == workFileOfVersion1, check)
		if err != nil {
			err = errors.Join(fmt.Errorf("%w; the file is kept as %s", err, path+unreadEnding),
				f.write(name+unreadEnding, content))
		}
		clear(f.sources)
		return all, err
	}
	return nil, nil
}

func (f *Folder) decodeWork(content []byte, ofVersion1 bool, check func(*Work) error) (all map[int]*Work, err error) {
	stored := storedWork{Version: 1}
	if ofVersion1 {
		stored.Students, err = format1.Students(content)
	} else {
		err = keyed.Decode(content, &stored)
	}
	if err != nil || stored.Version > version {
		return nil, errors.New("students have their answers back, but their edits cannot be read")
	}
	all = map[int]*Work{}
	for _, number := range slices.Sorted(maps.Keys(stored.Students)) {
		work, failure := f.decodeStudent(stored.Students[number], stored.Version)
		if failure == nil {
			failure = check(work)
		}
		if failure == nil {
			all[number] = work
		} else {
			err = errors.Join(err, fmt.Errorf("student %d has their answers back and not their edits: %w",
				number, failure))
		}
	}
	return all, err
}

func (f *Folder) decodeStudent(content []byte, ofVersion int) (*Work, error) {
	var stored storedStudent
	if err := decode(content, ofVersion, format1.Student, &stored); err != nil {
		return nil, err
	}
	work := &Work{State: stored.State}
	for _, ref := range stored.Tables {
		source, err := f.readTable(ref, ofVersion)
		if err != nil {
			return nil, err
		}
		work.Sources = append(work.Sources, source)
	}
	return work, nil
}

// decode reads a value of any version.
func decode(content []byte, ofVersion int, fromVersion1 func([]byte) ([]byte, error), into any) (err error) {
	if ofVersion == 1 {
		if content, err = fromVersion1(content); err != nil {
			return err
		}
	}
	return keyed.Decode(content, into)
}
